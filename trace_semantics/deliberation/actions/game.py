"""`action-persuasion` and `action-deliberation`. A move that breaks a rule has no effect."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, ClassVar, Self

from ...dialogue import (
    Breach,
    Change,
    Check,
    Framework,
    Move,
    Outcome,
    Protocol,
    Trace,
    Views,
    offering,
)
from ...dialogue.envelope import show_move, with_listener
from ...syntax import Declaration, InputError, Scanner
from ...syntax.declarations import named
from ...viewing import Frame
from ...viewing.commitments import commitment_frames, folded
from ..protocol import Deliberation
from . import points, views
from .clauses import Clause, text
from .policy import Policy
from .rules import Rules, State
from .setup import KEYWORDS, PERSONAL, Setup, parse_setup
from .syntax import ACTS, parse_move, show_said

MOST_TRIED = 60
"""How many literals are tried, in looking for the moves to offer in place of an illegal one."""


@dataclass(frozen=True)
class Actions(Deliberation[State]):
    """Each move but `say` holds a `Said`."""

    setup: Setup = field(default_factory=Setup)
    sensible: bool = field(default=False, compare=False)
    """Whether `moves` are only those of sensible agents, as they are for `explore`."""

    acts = ACTS
    keywords = KEYWORDS
    envelope = ("listener",)
    questions: ClassVar[Mapping[str, str]] = {}
    persuades: ClassVar[bool]

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.setup, self.setup.proponent if self.persuades else None)

    @cached_property
    def _policy(self) -> Policy:
        return Policy(self.rules)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return self._set_up(parse_setup(agents, declarations))

    def adopt(self, other: Protocol[Any]) -> Self:
        return self._set_up(other.setup) if isinstance(other, Actions) else super().adopt(other)

    def _set_up(self, setup: Setup) -> Self:
        if self.persuades and setup.proponent is None:
            raise InputError("a persuasion needs a proponent", hint="declare proponent: AGENT")
        if self.persuades and (agent := setup.proponent) not in setup.favours:
            hint = f"declare favours {self.quoted(str(agent))}: OPTION"
            raise InputError(f"the proponent, {agent}, favours nothing", hint=hint)
        return replace(self, agents=tuple(setup.knows), setup=setup)

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, PERSONAL)

    def declarations(self) -> Iterable[str]:
        return self.setup.lines(self.quoted)

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        return parse_move(scanner)

    def content(self, act: str, value: Any) -> Any:
        """An act with reasons is given as "CONCLUSION since REASONS"."""
        word = {"since": "", "concede-since": "concede"}.get(act, act)
        if act == "concede-since":  # a table has the whole move, since it starts with no such word
            scanner = Scanner(str(value))
            value = scanner.rest() if scanner.keyword("concede") else value
        said = super().content(word, value)
        if bool(said.reasons) != act.endswith("since"):
            raise InputError(
                f"{act} takes {'LITERAL' if said.reasons else 'LITERAL since REASONS'}"
            )
        return said

    def show(self, move: Move) -> str:
        return show_said(move)

    def addressed(self, move: Move) -> Move:
        return with_listener(move, self.agents, needed=move.act == "since")

    def start(self, moves: Sequence[Move]) -> State:
        return self.rules.start()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        if breaches := offering(self.rules.breaches(state, move), self._open(state, move)):
            return state, breaches
        return self.rules.after(state, move), ()

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        deal = state.deal and points.name(state.deal)
        details = {"deal": deal, **self._agreed(state)}
        if state.deal is None:
            return Outcome("open", None, "still open", details), ()
        return Outcome("deal", state.ended, f"deal on {text(state.deal)}", details), ()

    def _agreed(self, state: State) -> dict[str, list[str]]:
        return {} if self.persuades else {"agreed_rule": list(map(str, state.conditions))}

    def _open(self, state: State, move: Move) -> Iterator[str]:
        agent = str(move.speaker)
        if state.ended is None:
            literals = chain([move.content.literal], self._literals(state, agent))
            for each in self.rules.about(state, move.time, agent, islice(literals, MOST_TRIED)):
                yield show_move(each, self)
            yield f"{self.quoted(agent)} -> …: … since …"

    def _literals(self, state: State, agent: str) -> Iterator[Clause]:
        """What has been said, what the agent wishes of each option, and the facts that it knows."""
        yield from state.recent
        for option in self.setup.options:
            yield self.setup.acceptable(option)
            for wish in self.setup.wished(agent, option):
                yield from (wish, wish.opposite)
        yield from (clause for clause in self.setup.knows[agent] if clause.is_fact)

    def moves(self, state: State, time: int) -> Iterable[Move]:
        """The legal moves with no reasons, about the literals at hand; the rest are endless."""
        if self.sensible:
            return self.choices(state, time)
        about = self.rules.about
        return (m for a in self.agents for m in about(state, time, a, self._literals(state, a)))

    def finite(self, moves: Sequence[Move]) -> Self:
        return replace(self, sensible=True)

    def position(self, state: State, time: int) -> Hashable:
        return state.position

    def choices(self, state: State, time: int) -> Sequence[Move]:
        return self._policy.choices(state, time)

    def checks(self, trace: Trace, *, every_step: bool = False) -> Iterable[Check]:
        return ()

    def remarks(self, trace: Trace) -> Iterable[str]:
        return () if self.persuades else points.standing(self.rules, trace.state())

    def stores(self, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
        return {**folded(trace, at, agents), **self._agreed(trace.state(at))}

    def changes(self, trace: Trace) -> Iterable[Change]:
        return (c for s in trace.steps if s.after is not s.before for c in s.after.changes)

    def as_deals(self, trace: Trace) -> Iterable[Move]:
        return points.as_deals(self.setup, trace)

    def framework(self, trace: Trace) -> Framework:
        return points.framework(self.setup, trace)

    def views(self) -> Views:
        return views.views(self.rules)

    def frames(self, trace: Trace, view: str) -> Iterable[Frame]:
        return commitment_frames(trace) if view == "commitments" else super().frames(trace, view)


class ActionPersuasion(Actions):
    """The proponent says what it likes; the others keep to their own criteria."""

    name = "action-persuasion"
    persuades = True


class ActionDeliberation(Actions):
    """Everyone keeps to their own criteria, and each concession extends the agreed rule."""

    name = "action-deliberation"
    persuades = False
