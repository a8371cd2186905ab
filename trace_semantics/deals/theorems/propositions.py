"""McBurney and Parsons' propositions as claims about one case."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from ...dialogue import Trace
from ..checks import laws, pareto
from ..proposal import FP, ND, Object, Stamped
from ..stores.categories import (
    private_objects,
    private_store,
    public_objects,
    public_store,
    rules,
    stamps,
    statements,
    ties,
)
from . import hypotheses as given
from .cases import Bounds
from .hypotheses import ending, rivals, taste
from .search import Claim, Condition, Each


def _lawful(trace: Trace, agent: str) -> bool:
    """Proposition 1. Each earlier time is the end of another case."""
    faults = laws.unlawful(trace, agent, trace.transcript.end, statements(trace, agent))
    return next(faults, None) is None


def _obeys_rules(trace: Trace, agent: str) -> bool:
    """Proposition 2: the stores that were built are as the rules say, at the last move."""
    public = public_store(trace, agent)
    if not trace.steps:
        return not public.objects  # TS1
    step, now, private = trace.steps[-1], trace.transcript.end, private_store(trace, agent)
    move = step.move
    own = set(stamps(step)) if move.speaker == agent else set()
    heard = stamps(step) if move.act == "propose" else ()
    stated = []
    if own and move.act == "prefer":
        stated = [tuple(Stamped(proposal, now) for proposal in move.content)]  # TS5
    elif own and move.act == "propose" and rules(trace).monotonic:
        offers = (m for m in trace.transcript.moves if m.speaker == agent and m.act == "propose")
        earlier = (Stamped(m.content, m.time) for m in offers if m.content != move.content)
        stated = [(*own, offer) for offer in earlier]  # TS7
    tied = [] if trace.protocol.game.as_printed else ties(trace, agent)
    return (
        set(public.objects) == own.union(public_objects(trace, agent, now - 1))  # TS2, TS3, TS8
        and all((less, more) in public for less, more in stated)
        and own.issubset(private_objects(trace, agent, now - 0.5))  # TS10
        and {ND, FP, *heard, *public.objects}.issubset(private.objects)  # TS11, TS13, TS14
        and all(  # TS15, TS16, TS18
            (less, more) in private or any(less in tie and more in tie for tie in tied)
            for less, more in public.arrows()
        )
        and not any((more, less) in private for less, more in private.arrows())  # TS19
    )


def _is(item: Object, proposal: object) -> bool:
    return isinstance(item, Stamped) and item.proposal == proposal


def _considered(trace: Trace, agent: str) -> bool:
    """Proposition 4."""
    end = ending(trace)
    stores = private_objects(trace, agent, end.time - 0.5), public_objects(trace, agent, end.time)
    held = all(any(_is(item, end.deal) for item in store) for store in stores)
    return held or agent not in end.parties


def _no_arrow_to(better: Callable[[Object, int], bool]) -> Each:
    """Half of Proposition 5, just before the deal and at it."""

    def test(trace: Trace, agent: str) -> bool:
        end = ending(trace)
        stores = (private_store(trace, agent, end.time - ago) for ago in (0.5, 0))
        return agent not in end.parties or not any(
            _is(less, end.deal) and better(more, end.time)
            for store in stores
            for less, more in store.arrows()
        )

    def key(trace: Trace, agent: str) -> Hashable:
        end = ending(trace)
        return end.time, end.deal, end.parties

    return Each(test, key)


_not_below_no_deal = _no_arrow_to(lambda item, _: item is ND)
_not_below_future = _no_arrow_to(lambda item, now: isinstance(item, Stamped) and item.time > now)


def optimal(trace: Trace) -> bool:
    """Definition 5, as the check `pareto-public` decides it."""
    result, agreed = pareto.conclusion(trace), ending(trace).deal
    assert result and agreed is not None
    records = {agent: statements(trace, agent) for agent in result.names}
    return not pareto.outranked_in_public(result, agreed, records).findings


def opposed(trace: Trace) -> bool:
    """Proposition 6's other side: if a party prefers a rival, another prefers the deal to it."""
    end = ending(trace)
    signs = ({taste(trace, a, end.deal, rival) for a in end.parties} for rival in rivals(trace))
    return all(1 in each or -1 not in each for each in signs)


class Proposition(NamedTuple):
    """A claim, where it is tried, and within what bounds unless others are asked for."""

    name: str
    text: str
    protocol: str
    bounds: Bounds
    given: tuple[Condition, ...]
    conclusion: Condition

    def claim(self, *, as_printed: bool) -> Claim:
        printed = [given.no_stated_tie] if as_printed and given.sincere in self.given else []
        return Claim((*self.given, *printed), self.conclusion)

    def mended(self, name: str, *extra: Condition) -> "Proposition":
        """The same claim under extra hypotheses."""
        text, assumed = _MENDS[name], (*self.given, *extra)
        return self._replace(name=f"{self.name}+{name}", text=text, given=assumed)


_MENDS = {
    "no-bluff": "The same, if nobody proposes what it finds worse than no deal.",
    "willing": "The same, if each agent could seriously accept what it proposes.",
    "candid": "The same, if each party states which rivals it prefers.",
    "forthcoming": "The same, if each party states which rivals it finds as good or better.",
    "strict": "The same, if no party states a preference for a rival that only ties.",
    "content": "As with strict, if the accepter also finds the deal as good as its own proposals.",
}


def _propositions() -> Iterator[Proposition]:
    serious = (given.deal, given.serious, given.sincere)
    latest = (given.deal, given.accepts_latest, given.serious, given.sincere)

    on = "monotonic", Bounds(moves=3)
    yield Proposition("1", "Every store is a category.", *on, (), Each(_lawful))
    text = "The stores of sincere agents obey the rules of the semantics."
    yield Proposition("2", text, *on, (given.sincere,), Each(_obeys_rules))

    on = "general", Bounds(moves=4, futures=1)
    text = "Each party held the deal privately before it was agreed, and holds it publicly."
    yield Proposition("4", text, *on, serious, Each(_considered))
    text = "No party prefers no deal to the deal."
    claim = Proposition("5-no-deal", text, *on, serious, _not_below_no_deal)
    yield from (claim, claim.mended("no-bluff", given.no_bluff))
    text = "No party prefers a future deal to the deal."
    claim = Proposition("5-future", text, *on, (*serious, given.expectant), _not_below_future)
    yield from (claim, claim.mended("willing", given.willing))

    for suffix, bounds in ("", Bounds(moves=5, futures=1)), ("-three", Bounds(agents=3, moves=5)):
        on = "monotonic", bounds
        text = "If the deal is Pareto-optimal, each rival that a party prefers is opposed."
        forward = Proposition(f"6-forward{suffix}", text, *on, (*latest, optimal), opposed)
        yield from (forward, forward.mended("candid", given.candid))
        yield forward.mended("forthcoming", given.forthcoming)
        text = "If each rival that a party prefers is opposed, the deal is Pareto-optimal."
        backward = Proposition(f"6-backward{suffix}", text, *on, (*latest, opposed), optimal)
        yield from (backward, backward.mended("strict", given.strict))

    on = "zeuthen", Bounds(moves=5, futures=1)
    text = "A deal under Zeuthen's protocol is Pareto-optimal."
    claim = Proposition("7", text, *on, serious, optimal)
    yield from (claim, claim.mended("strict", given.strict))
    yield claim.mended("content", given.strict, given.content)


PROPOSITIONS = {proposition.name: proposition for proposition in _propositions()}
