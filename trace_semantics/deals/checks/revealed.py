"""Revealed preference: could one strict private order make an agent serious and sincere?

Each move demands arrows of that order, which exists just if they form no cycle. No arrow leads to
ND until the agent withdraws, so a cycle is closed by a change of mind (TS8) or by the withdrawal,
and only then is anything searched. A shortest cycle has no chord, so it needs each of its moves.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ...dialogue import Finding, Move
from ..proposal import Proposal, Stamped, show
from ..stores.statements import Reversal, Statements
from ..utility.private import Private

_SPELT_OUT = 8


class Clue(NamedTuple):
    """A move, and what it reveals as part of a conflict."""

    time: int
    rule: str
    reveals: str


def undeclared(private: Private) -> bool:
    """Whether nothing declared bears on the agent's order. A no-deal value alone does not."""
    return not (private.orders or private.utility or private.expects)


class Revealed:
    """What one agent's own moves demand of its order, up to their first conflict."""

    def __init__(self, monotonic: bool) -> None:
        self.monotonic = monotonic
        self.refuted = False
        self._wanted: dict[Proposal, Move] = {}
        """The first move to put each proposal above ND (S2, S3)."""
        self._offers: dict[Proposal, int] = {}
        """When each was first proposed, under TS7. Each is below all those before it."""
        self._above: dict[Proposal, dict[Proposal, int]] = {}
        self._chosen: Statements | None = None
        """Its own statements, kept apart only once derived ones are mixed with them."""

    def derived(self) -> None:
        """Note a statement that the agent never chose to make, and so reveals nothing."""
        if self._chosen is None:
            self._chosen = Statements()
            said: dict[int, tuple[Proposal, ...]] = {t: (p,) for p, t in self._offers.items()}
            for less, above in self._above.items():
                said |= {time: (less, more) for more, time in above.items()}
            for time, sides in sorted(said.items()):
                (self._chosen.prefer if sides[1:] else self._chosen.propose)(time, *sides)

    def hear(self, move: Move, reversal: Reversal | None, *, keep: bool) -> list[Finding]:
        """A `prefer`, `propose` or `accept`, with what it reversed in the public store."""
        time, _, act, content = move[:4]
        offer = act == "propose" and self.monotonic
        if self._chosen and act == "prefer":
            reversal = self._chosen.prefer(time, content[0], content[1], keep=keep)
        elif self._chosen and offer:
            reversal = self._chosen.propose(time, content, keep=keep)
        if reversal:
            links = (reversal.dropped, *reversal.chain)
            cycle = dict.fromkeys(link.less for link in links)
            conflict = self._against_offer if offer else self._against_prefer
            return self._refute(move, conflict(move, cycle), keep)
        if keep and act == "prefer":
            self._above.setdefault(content[0], {}).setdefault(content[1], time)
        elif keep:
            self._wanted.setdefault(content, move)
            if offer:
                self._offers.setdefault(content, time)
        return []

    def withdraw(self, move: Move, forgone: Sequence[Stamped], *, keep: bool) -> list[Finding]:
        """S1: nothing that it walks away from is above ND."""
        made = dict(forgone)
        if (path := self._path(self._wanted, made, None)) is None:
            return []
        start, clues, end = path
        time, _, act = self._wanted[start][:3]
        rule, doing = ("S2", "proposing") if act == "propose" else ("S3", "accepting")
        wanted = Clue(time, rule, f"{doing} {show(start)} puts it above no deal")
        reveals = f"withdrawing puts no deal above {show(end)}, offered at time {made[end]}"
        return self._refute(move, [wanted, *clues, Clue(move.time, "S1", reveals)], keep)

    def _against_prefer(self, move: Move, cycle: Collection[Proposal]) -> list[Clue]:
        less, more = move.content
        path = self._path([more], [less], cycle)
        assert path is not None
        return [*path[1], _preferring(move.time, less, more)]

    def _against_offer(self, move: Move, cycle: Collection[Proposal]) -> list[Clue]:
        offers, again = self._offers, move.content
        if again in offers:
            last = next(reversed(offers))
            return [*self._conceding(offers[last], last, again), _below(move.time, again, last)]
        path = self._path(filter(offers.__contains__, cycle), [again], cycle)
        assert path is not None
        return [*path[1], *self._conceding(move.time, again, path[0])]

    def _conceding(self, time: int, less: Proposal, more: Proposal) -> list[Clue]:
        reveals = f"proposing {show(more)} puts it above any later offer"
        return [Clue(self._offers[more], "TS18", reveals), _below(time, less, more)]

    def _path(
        self,
        starts: Iterable[Proposal],
        goals: Collection[Proposal],
        among: Collection[Proposal] | None,
    ) -> tuple[Proposal, list[Clue], Proposal] | None:
        """A shortest way up from a start to a goal. TS7 leads to each earlier offer only once."""
        offers = self._offers
        route: dict[Proposal, Proposal | None] = dict.fromkeys(starts)
        unseen = sorted((p for p in among or offers if p in offers), key=lambda p: -offers[p])
        queue = list(route)
        for less in queue:
            if less in goals:
                return *self._retraced(route, less), less
            above = [p for p in self._above.get(less, ()) if among is None or p in among]
            while unseen and offers[unseen[-1]] < offers.get(less, 0):
                above.append(unseen.pop())
            for more in above:
                if more not in route:
                    route[more] = less
                    queue.append(more)
        return None

    def _retraced(
        self, route: Mapping[Proposal, Proposal | None], more: Proposal
    ) -> tuple[Proposal, list[Clue]]:
        clues = []
        while (less := route[more]) is not None:
            if time := self._above.get(less, {}).get(more):
                clues.append(_preferring(time, less, more))
            else:
                clues += self._conceding(self._offers[less], less, more)
            more = less
        return more, clues

    def _refute(self, move: Move, clues: list[Clue], keep: bool) -> list[Finding]:
        self.refuted, clues = keep, sorted(clues)
        told = [f"at time {clue.time}, {clue.reveals}" for clue in clues]
        if len(told) > _SPELT_OUT:
            told[3:-3] = [f"{len(told) - 6} more moves carry the chain on"]
        message = f"No one strict order explains {move.speaker}'s moves: {'; '.join(told)}."
        where = move.speaker, move.time, move.line, tuple(clue.time for clue in clues)
        details = {"conflict": [clue._asdict() for clue in clues]}
        return [Finding("rationalisable", "fails", clues[-1].rule, *where, message, details)]


def _preferring(time: int, less: Proposal, more: Proposal) -> Clue:
    return Clue(time, "TS15", f"it says that {show(more)} is above {show(less)}")


def _below(time: int, less: Proposal, more: Proposal) -> Clue:
    return Clue(time, "TS18", f"proposing {show(less)} puts it below {show(more)}")
