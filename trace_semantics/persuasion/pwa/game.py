"""The protocol `pwa`. An illegal move changes nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...dialogue import Breach, Change, Framework, Move, Outcome, Step, Trace, offering
from ...dialogue.envelope import show_move
from ...syntax import Declaration, InputError, Scanner
from ...syntax.declarations import named
from ...syntax.wording import listing
from ..formulas import Formula, complement
from ..language import Persuasion, Reply
from .classical import MAX_CLAUSES, clause_counts
from .framework import framework
from .logic import Logic
from .objections import objection
from .procedure import State, Support, after, committed, opening
from .setup import KEYWORDS, PERSONAL, Setup, parse_setup, show_setup

STATE_WORK = 2000
"""What it counts towards the limit on work to explore one move, besides the reasoning."""


@dataclass(frozen=True)
class PWA(Persuasion[State]):
    """`claim` holds a formula or a `Support`. The first agent is White, who opens."""

    setup: Setup = field(default_factory=Setup)

    name = "pwa"
    acts = ("claim", "why", "concede", "say")
    keywords = KEYWORDS
    amended = True

    # Syntax

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return replace(self, agents=agents, setup=parse_setup(agents, declarations, self.formula))

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, PERSONAL)

    def declarations(self) -> Iterable[str]:
        return show_setup(self.setup, self.quoted)

    def formula(self, scanner: Scanner) -> Formula:
        start, formula = scanner.at, super().formula(scanner)
        if max(clause_counts(formula)) > MAX_CLAUSES:
            message = f"this formula or its negation is over the limit of {MAX_CLAUSES} clauses"
            raise scanner.error(message, start, "split it into smaller formulas")
        return formula

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        ahead = copy(scanner)
        if ahead.keyword("claim") and ahead.take("{"):
            scanner.keyword("claim")
            return "claim", Support(self.formulas(scanner))
        return super().parse(scanner)

    def content(self, act: str, value: Any) -> Any:
        """A support may be given as a list of its members."""
        if isinstance(value, list | tuple) and not isinstance(value, Formula):
            value = Support(tuple(value))
        return super().content(act, value)

    # The game

    def start(self, moves: Sequence[Move]) -> State:
        if self.setup.topic is None:
            raise InputError("pwa needs a topic", hint="declare it, as in `topic: safe`")
        return opening(self.setup, self.setup.topic)

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        if breach := objection(state, move):
            lines = (show_move(other, self) for other in self.moves(state, move.time))
            return state, offering([breach], lines)
        return after(state, move, self.as_printed), ()

    def moves(self, state: State, time: int) -> Iterator[Move]:
        return (Move(time, state.agenda[0].agent, *option) for option in state.options)

    def finite(self, moves: Sequence[Move]) -> Self:
        """A copy, so that each exploration is replayed afresh and has the whole limit on work."""
        return replace(self)

    def successors(self, state: State, time: int) -> Iterator[State]:
        for move in self.moves(state, time):
            state.logic.budget.spend(STATE_WORK)
            yield after(state, move, self.as_printed)

    def position(self, state: State, time: int) -> Hashable:
        return tuple(task[:3] for task in state.agenda), frozenset(state.made)

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        """Nobody wins. What both are committed to is agreed."""
        both = frozenset.intersection(*state.stores.values())
        details = {"agreed": (agreed := sorted(map(str, both)))}
        if state.agenda:
            return Outcome("open", None, "still open", details), ()
        topic = state.setup.topic
        if topic and both & {topic, complement(topic)}:
            return Outcome("agreement", state.time, f"agreed on {listing(agreed)}", details), ()
        summary = f"ended without agreement on {topic}"
        summary += f" but agreed on {listing(agreed)}" if agreed else ""
        return Outcome("no-agreement", state.time, summary, details), ()

    # Reading a trace

    def changes(self, trace: Trace) -> Iterator[Change]:
        for move, before, _, _ in _effective(trace):
            for formula in committed(move):
                if formula not in before.stores[move.speaker]:
                    where = move.time, move.speaker, "commitments"
                    yield Change(*where, "added", str(formula), move.act)

    def replies(self, trace: Trace) -> Iterator[Reply]:
        """Conceding a member of a set concedes a part of that move."""
        sets = set()
        for move, before, _, _ in _effective(trace):
            target = before.agenda[0].target
            if isinstance(move.content, Support) and move.content.members[1:]:
                sets.add(move.time)
            yielding = "concession" if target in sets else "surrender"
            yield Reply(move, target, yielding if move.act == "concede" else "attack")

    def framework(self, trace: Trace) -> Framework:
        return framework(_effective(trace), Logic(self.setup.levels))


def _effective(trace: Trace) -> Iterator[Step]:
    return (step for step in trace.steps if step.after is not step.before)
