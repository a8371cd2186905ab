"""An auction as logs have it: bidders name rising prices, and the highest bid wins.

In its state, `table` is the highest bid, a proposal's `support` is the bids that stand at it, and
`against` holds the seller's refusal of the highest. `latest` is the seller's asking price until a
bid follows it, and `previous` the highest bid, so that a bare `accept` means the right one.
"""

from collections.abc import Hashable, Iterator
from functools import cached_property

from ...dialogue import Breach, Move, Outcome
from ...syntax.numbers import compare
from ..prices import price
from ..proposal import Proposal, show
from .general import subject
from .state import Ending, Offer, Standing, State, including, without
from .unvoted import Unvoted

_SELLERS = ("seller", "auctioneer")


def _change(new: Proposal, old: Proposal) -> int:
    """How the price moves. Where none can be read it is taken to rise, and the reader warns."""
    a, b = price(new), price(old)
    return int(new != old) if a is None or b is None else compare(a, b)


def _leading(state: State, bid: Offer | None) -> State:
    return state._replace(table=bid, latest=bid or state.latest, previous=bid, against=())


class Bids(Unvoted):
    @cached_property
    def sellers(self) -> tuple[str, ...]:
        """Those called seller or auctioneer, else the one whose utility rises with the price."""
        named = tuple(a for name in _SELLERS for a in self.agents if a.casefold() == name)
        gaining = tuple(filter(self._gains_by_price, self.agents))
        return named or (gaining if len(gaining) == 1 else ())

    def _gains_by_price(self, agent: str) -> bool:
        utility = self.setup.private(agent).utility
        slopes = utility.weighted.slopes if utility and utility.weighted else ()
        only = len(self.setup.issues) == 1
        return sum(slope for issue, slope in slopes if only or issue.lower() == "price") > 0

    def _sells(self, state: State, agent: str) -> bool:
        """With no seller known, anyone might be who has named no price but the opening one."""
        if self.sellers:
            return agent in self.sellers
        times = [(t, a) for standing in state.made.values() for a, t in standing.proposers]
        leads = state.table is not None and state.table.agent == agent
        return not leads and all(a != agent for _, a in sorted(times)[1:])

    def _asking(self, state: State) -> Offer | None:
        return state.latest if state.latest and state.latest.agent in self.sellers else None

    def _takes_asking_price(self, state: State, proposal: Proposal, agent: str) -> bool:
        asking = self._asking(state)
        return asking is not None and asking.proposal == proposal and agent not in self.sellers

    def objection(self, state: State, move: Move, agent: str) -> Breach | None:
        if move.act == "propose":
            return self.unfit(state, Offer(move.content, agent, move.time))
        if move.act != "accept":
            return None
        proposal, top = subject(state, move), state.table
        if self._takes_asking_price(state, proposal, agent):
            return None
        accepts = f"{agent} accepts {show(proposal)}"
        if top is None:
            return Breach(self.name, f"{accepts}, but no bid stands.")
        if top.proposal != proposal:
            message = f"{accepts}, but the highest bid is {show(top.proposal)}."
        elif not self._sells(state, agent) and (agent != top.agent or state.against):
            message = f"{accepts}, but only the seller may close the sale to {top.agent}."
        else:
            return None
        return Breach(self.name, message, (top.time,))

    def unfit(self, state: State, offer: Offer) -> Breach | None:
        new, top, asking = offer.proposal, state.table, self._asking(state)
        if top and _change(new, top.proposal) <= 0:
            message = f"The price must rise, but {show(new)} follows {show(top.proposal)}."
            return Breach(self.name, message, (top.time,))
        opening = None if top or offer.agent in self.sellers else asking
        if opening and _change(new, opening.proposal) < 0:
            message = f"{show(new)} is below the opening price, {show(opening.proposal)}."
            return Breach(self.name, message, (opening.time,))
        return None

    def open_offers(self, state: State, agent: str) -> Iterator[Offer]:
        if offer := state.table if agent in self.sellers else self._asking(state):
            yield offer

    def effect(self, state: State, move: Move) -> State:
        time, agent = move.time, move.speaker
        if agent is None:
            unsold = Ending(time, cause=move.words or "no bid stood")
            return state._replace(ending=self.ending(state, time) or unsold)
        if move.act != "withdraw":
            return super().effect(state, move)
        present = tuple(a for a in state.present if a != agent)
        state = state._replace(present=present, left=(*state.left, (agent, time)))
        if agent in self.sellers[:1] or set(present) <= set(self.sellers):
            return state._replace(ending=Ending(time, cause=f"{agent} withdrew"))
        return self.recount(state, time) if state.table and state.table.agent == agent else state

    def propose(self, state: State, offer: Offer) -> State:
        proposal, agent, time = offer
        proposers, support = state.made.get(proposal, Standing())
        asks = agent in self.sellers
        support = support if asks else including(support, agent, time)
        made = state.made.insert(proposal, Standing(including(proposers, agent, time), support))
        state = state._replace(made=made)
        return state._replace(latest=offer) if asks else _leading(state, offer)

    def accept(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        if self._takes_asking_price(state, proposal, agent) or (top := state.table) is None:
            return self.propose(state, Offer(proposal, agent, time))
        parties = {top.agent, *(self.sellers[:1] or (agent,))}
        ordered = tuple(a for a in self.agents if a in parties)
        return state._replace(ending=Ending(time, proposal, ordered, evidence=(top.time, time)))

    def reject(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        """The seller refuses the highest bid; a bidder takes back its own, or else just passes."""
        highest = state.table is not None and state.table.proposal == proposal
        if agent in self.sellers:
            return state._replace(against=((agent, time),)) if highest else state
        proposers, support = state.made[proposal]
        made = state.made.insert(proposal, Standing(proposers, without(support, agent)))
        state = state._replace(made=made)
        return self.recount(state, time) if highest and agent in dict(support) else state

    def recount(self, state: State, time: int) -> State:
        """The highest bid has gone. Of those that stand, the latest is the next highest."""
        present = set(state.present)
        bids = (Offer(p, a, t) for p, s in state.made.items() for a, t in s.support if a in present)
        if top := max(bids, key=lambda bid: bid.time, default=None):
            return _leading(state, top)
        made = (Offer(p, a, t) for p, s in state.made.items() for a, t in s.proposers)
        asked = (offer for offer in made if offer.agent in self.sellers)
        opening = min(asked, key=lambda offer: offer.time, default=None)
        return _leading(state._replace(latest=opening), None)

    def ending(self, state: State, time: int) -> Ending | None:
        if state.ending or (top := state.table) is None:
            return state.ending
        if state.against:
            return Ending(time, cause=f"{state.against[0][0]} refused the highest bid")
        parties = tuple(a for a in self.agents if a == top.agent or a in self.sellers[:1])
        return Ending(time, top.proposal, parties, evidence=(top.time,))

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        outcome, breaches = super().close(state, time)
        winner = state.table.agent if state.table and outcome.status == "deal" else None
        summary = f"{outcome.summary}, won by {winner}" if winner else outcome.summary
        details = {**outcome.details, "winner": winner}
        return Outcome(outcome.status, outcome.time, summary, details), breaches

    def position(self, state: State, time: int) -> Hashable:
        """With no known seller, the parties to a sale do not tell which of them won it."""
        sold = state.ending is not None and state.ending.deal is not None
        return super().position(state, time), state.table.agent if sold and state.table else None

    def one_sided(self, ending: Ending) -> bool:
        return not self.sellers and len(ending.parties) < 2
