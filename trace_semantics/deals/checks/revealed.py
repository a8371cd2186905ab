"""Revealed preference: could one strict private order make an agent serious and sincere?

Each move demands arrows of that order, which exists just if they form no cycle. No arrow leads to
ND until the agent withdraws, so a cycle is closed by a change of mind (TS8) or by the withdrawal,
and only then is anything searched. A shortest cycle has no chord, so it needs each of its moves.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ...dialogue import Finding, Move
from ..proposal import Proposal, Stamped, show
from ..stores.statements import Acyclic, Reversal, Statement, Statements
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
        self._stated: dict[tuple[str, object], Move] = {}
        """The first move to make each statement. They have no cycle, so they all stand."""
        self._record = Acyclic()
        self._chosen: Statements | None = None
        """Its own statements, kept apart only once such others are mixed with them."""

    def keep_apart(self) -> None:
        """Note a statement that reveals nothing here: a derived one, or one about issues."""
        if self._chosen is None:
            self._chosen = Statements()
            for move in self._stated.values():
                self._chosen.hear(move, self.monotonic)

    def hear(self, move: Move, reversal: Reversal | None, *, keep: bool) -> list[Finding]:
        """A `prefer`, `propose` or `accept`, with what it reversed in the public store."""
        if self._chosen:
            reversal = self._chosen.hear(move, self.monotonic, keep=keep)
        if reversal:
            cycle = [link.less for link in (reversal.dropped, *reversal.chain)]
            conflict = self._against_prefer if move.act == "prefer" else self._against_offer
            return self._refute(move, conflict(move, cycle), keep)
        offer = move.act == "propose" and self.monotonic
        if keep and (offer or move.act == "prefer"):
            self._stated.setdefault((move.act, move.content), move)
        if keep and move.act != "prefer":
            self._wanted.setdefault(move.content, move)
        if keep and offer:
            self._offers.setdefault(move.content, move.time)
        return []

    def withdraw(self, move: Move, forgone: Sequence[Stamped], *, keep: bool) -> list[Finding]:
        """S1: nothing that it walks away from is above ND."""
        made, clues = dict(forgone), []
        if both := [proposal for proposal in self._wanted if proposal in made]:
            start = end = both[0]
        elif chain := self._first_statements().chain_between(self._wanted, made):
            start, clues, end = chain[0].less, self._clues(chain), chain[-1].more
        else:
            return []
        first = self._wanted[start]
        rule, doing = ("S2", "proposing") if first.act == "propose" else ("S3", "accepting")
        wanted = Clue(first.time, rule, f"{doing} {show(start)} puts it above no deal")
        reveals = f"withdrawing puts no deal above {show(end)}, offered at time {made[end]}"
        return self._refute(move, [wanted, *clues, Clue(move.time, "S1", reveals)], keep)

    def _first_statements(self) -> Statements:
        """The record of `_stated`, which is brought up to date only when it is searched."""
        record = self._record
        for move in islice(self._stated.values(), len(record.prefers) + len(record.offers), None):
            record.hear(move, self.monotonic)
        return record

    def _against_prefer(self, move: Move, cycle: list[Proposal]) -> list[Clue]:
        less, more = move.content
        chain = self._first_statements().chain_between([more], [less], cycle)
        return self._clues([*chain, Statement(less, more, move.time, "TS5")])

    def _against_offer(self, move: Move, cycle: list[Proposal]) -> list[Clue]:
        offers, again = self._offers, move.content
        if again in offers:
            last = next(reversed(offers))
            earlier = self._clues([Statement(last, again, offers[last], "TS7")])
            return [*earlier, _below(move.time, again, last)]
        offered = filter(offers.__contains__, cycle)
        chain = self._first_statements().chain_between(offered, [again], cycle)
        return self._clues([*chain, Statement(again, chain[0].less, move.time, "TS7")])

    def _clues(self, chain: Iterable[Statement]) -> list[Clue]:
        """What each link reveals. One under TS7 takes two moves: an offer and a later one."""
        clues = []
        for less, more, time, rule in chain:
            if rule == "TS5":
                clues.append(Clue(time, "TS15", f"it says that {show(more)} is above {show(less)}"))
            else:
                reveals = f"proposing {show(more)} puts it above any later offer"
                clues += Clue(self._offers[more], "TS18", reveals), _below(time, less, more)
        return clues

    def _refute(self, move: Move, clues: list[Clue], keep: bool) -> list[Finding]:
        self.refuted, clues = keep, sorted(clues)
        told = [f"at time {clue.time}, {clue.reveals}" for clue in clues]
        if len(told) > _SPELT_OUT:
            told[3:-3] = [f"{len(told) - 6} more moves carry the chain on"]
        message = f"No fixed ranking explains {move.speaker}'s moves: {'; '.join(told)}."
        where = move.speaker, move.time, move.line, tuple(clue.time for clue in clues)
        details = {"conflict": [clue._asdict() for clue in clues]}
        return [Finding("rationalisable", "fails", clues[-1].rule, *where, message, details)]


def _below(time: int, less: Proposal, more: Proposal) -> Clue:
    return Clue(time, "TS18", f"proposing {show(less)} puts it below {show(more)}")
