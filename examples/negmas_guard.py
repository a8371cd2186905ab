"""A NegMAS buyer that asks a monitor before each move. Run: python examples/negmas_guard.py

The buyer is careless: it would take any offer with express delivery, and it bids up without
looking at the price. The guard stops each move that would break a check.
"""

from negmas import (
    AspirationNegotiator,
    LinearAdditiveUtilityFunction,
    ResponseType,
    SAOMechanism,
    SAONegotiator,
    make_issue,
)

import trace_semantics as ts

PRICES = range(80, 121)
ISSUES = [make_issue(list(PRICES), "price"), make_issue(["standard", "express"], "delivery")]


def terms(outcome):
    return {issue.name: value for issue, value in zip(ISSUES, outcome, strict=True)}


def utility(of_price, express, reserved):
    values = [{price: of_price(price) for price in PRICES}, {"standard": 0, "express": express}]
    return LinearAdditiveUtilityFunction(values, [1, 1], issues=ISSUES, reserved_value=reserved)


class GuardedBuyer(SAONegotiator):
    monitor: ts.Monitor
    bid = 80

    def attempt(self, act, content=None):
        """Make the move, unless it would break something. An unknown verdict stops nothing."""
        findings = self.monitor.would_break(self.name, act, content)
        if faults := [finding for finding in findings if finding.verdict == "fails"]:
            print(f"stopped ({', '.join(f.check for f in faults)}): {faults[0].message}")
            return False
        self.monitor.push(self.name, act, content)
        return True

    def respond(self, state, source=None):
        offer = terms(state.current_offer)
        self.monitor.push("seller", "propose", offer)
        if offer["delivery"] == "express" and self.attempt("accept"):
            return ResponseType.ACCEPT_OFFER
        return ResponseType.REJECT_OFFER

    def propose(self, state, dest=None):
        for price in min(self.bid + 8, PRICES[-1]), self.bid:
            if self.attempt("propose", terms((price, "express"))):
                self.bid = price
                return price, "express"
        return None


def main():
    mechanism = SAOMechanism(issues=ISSUES, n_steps=8)
    seller = AspirationNegotiator(name="seller", aspiration_type="linear")
    buyer = GuardedBuyer(name="buyer")
    mechanism.add(seller, ufun=utility(lambda price: price - 80, express=2, reserved=10))
    mechanism.add(buyer, ufun=utility(lambda price: 120 - price, express=5, reserved=25))
    monitor = buyer.monitor = ts.Monitor(ts.load(mechanism))  # agents, issues and utilities

    agreement = mechanism.run().agreement
    if monitor.outcome.status == "open":  # the buyer did not hear the last move
        monitor.push(*(("seller", "accept") if agreement else (None, "end", "time ran out")))

    print(f"\nNegMAS: {agreement}\nmonitor: {monitor.outcome}")
    result = monitor.result()
    for name, verdict in result.checks.items():
        print(f"  {name}: {verdict}")
    return result


if __name__ == "__main__":
    main()
