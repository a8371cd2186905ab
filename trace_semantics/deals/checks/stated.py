"""The check `pareto-stated`: Definition 5 over every outcome, going only by what was said."""

from collections.abc import Iterable, Sequence

from ...dialogue import Finding, Judgement, Observer, Referee, Trace
from ...syntax.wording import listing
from ..proposal import Proposal, show, to_json
from ..stores.order import Above
from ..stores.statements import Statement
from ..utility.private import Missing
from .bargaining import Stated
from .pareto import Conclusion, common, conclusion

_NAME = "pareto-stated"
_SPELT_OUT = 4


class ParetoStated(Observer):
    acts, judges_endings = (), True

    def __init__(self, name: str, referee: Referee) -> None:
        self.stated = referee.shared(Stated)

    def close(self, trace: Trace) -> Judgement | None:
        if not any(order.spoke_of_issues for order in self.stated.statements.values()):
            return None
        if not (result := trace.derived(conclusion)) or (deal := result.ending.deal) is None:
            return None
        if result.one_sided:
            return None
        every, setup = self.stated.including(trace.steps[-1].move), self.stated.game.setup
        orders = [every[name] for name in result.names]
        if not all(order.states_anything() for order in orders):
            return Judgement(_NAME, (), [])
        from ..stores.consensus import better_for_all

        made = [offer.proposal for offer in trace.state().last_made()]
        parties = [Above(order, deal, made) for order in orders]
        try:
            better = common(parties)
            if better is None and (better := better_for_all(setup, parties)) and setup.constrained:
                raise Missing("only some outcomes are allowed, and the better ones may not be")
        except Missing as fact:
            return Judgement(_NAME, (result.unknown(_NAME, fact),), result.names)
        if better is None:
            return Judgement(_NAME, (), result.names)
        chains = [Above(order, deal, [better]).chain(better) for order in orders]
        return Judgement(_NAME, (_finding(result, deal, better, chains),), result.names)


def _finding(
    result: Conclusion, deal: Proposal, better: Proposal, chains: Sequence[Sequence[Statement]]
) -> Finding:
    reasons = (f"{a} prefers {_cited(c)}" for a, c in zip(result.names, chains, strict=True))
    message = (
        f"By what everyone has said, {show(better)} beats the deal, {show(deal)}: "
        f"{'; '.join(reasons)}."
    )
    evidence = tuple(sorted({link.time for chain in chains for link in chain}))
    where, details = (None, result.ending.time, result.line), {"better": to_json(better)}
    return Finding(_NAME, "fails", "Definition 5", *where, evidence, message, details)


def _cited(chain: Iterable[Statement]) -> str:
    told = [f"{show(link.more)} over {show(link.less)} (time {link.time})" for link in chain]
    return listing(told, most=_SPELT_OUT)
