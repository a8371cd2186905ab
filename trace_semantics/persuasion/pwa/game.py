"""The protocol `pwa`. An illegal move changes nothing."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Self

from ...dialogue import Breach, Move, Outcome, Searchable, Step, Trace, offering
from ...dialogue.envelope import show_move
from ...dialogue.said import Said
from ...syntax import InputError
from ...syntax.formulas import Formula, complement
from ...syntax.wording import listing
from ..replies import Reply, System, said_by
from .language import PWALanguage
from .objections import objection
from .procedure import State, Support, after, committed, opening

STATE_WORK = 2000
"""What it counts towards the limit on work to explore one move, besides the reasoning."""


class PWA(System[PWALanguage, State], Searchable[PWALanguage, State]):
    """The first agent is White, who opens."""

    amended = True

    def start(self, absent: Collection[str] = ()) -> State:
        if self.language.setup.topic is None:
            raise InputError("pwa needs a topic", hint="declare it, as in `topic: safe`")
        return opening(self.language.setup, self.language.setup.topic)

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        if breach := objection(state, move):
            lines = (show_move(other, self.language) for other in self.moves(state, move.time))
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
        return tuple((t.kind, t.agent, t.formula) for t in state.agenda), frozenset(state.made)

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

    def subjects(self, step: Step) -> tuple[Formula, ...]:
        return () if step.after is step.before else committed(step.move)

    def holds(self, state: State, agent: str, formula: Formula) -> bool:
        return formula in state.stores[agent]

    def replies(self, trace: Trace) -> Iterator[Reply]:
        """Conceding a member of a set concedes a part of that move."""
        sets = set()
        for move, before, _, _ in effective(trace):
            target = before.agenda[0].target
            if isinstance(move.content, Support) and move.content.members[1:]:
                sets.add(move.time)
            yielding = "concession" if target in sets else "surrender"
            yield Reply(move, target, yielding if move.act == "concede" else "attack")

    def said(self, trace: Trace) -> Iterator[Said]:
        """A claimed set is an argument for the formula that was challenged."""
        for move, before, _, _ in effective(trace):
            task = before.agenda[0]
            said = said_by(move, self.language.show(move), task.target)
            if isinstance(move.content, Support):
                said = said._replace(kind="since", formula=task.formula)
                said = said._replace(premises=tuple(move.content.members))
            yield said


def effective(trace: Trace) -> Iterator[Step]:
    return (step for step in trace.steps if step.after is not step.before)
