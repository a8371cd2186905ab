"""`action-persuasion` and `action-deliberation`. A move that breaks a rule has no effect."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Self, cast

from ...dialogue import Breach, Move, Outcome, Searchable, Trace, offering
from ...dialogue.envelope import show_move
from ...syntax import InputError
from .clauses import Clause, option_name, text
from .language import ActionLanguage
from .policy import Policy
from .rules import Rules, State
from .setup import Setup

MOST_TRIED = 60
"""How many literals are tried, in looking for the moves to offer in place of an illegal one."""


@dataclass(frozen=True)
class Actions(Searchable[ActionLanguage, State]):
    """Everyone keeps to their own criteria, and each concession extends the agreed rule."""

    persuades: bool = False
    """Whether instead there is no agreed rule, and a proponent says what it likes."""
    sensible: bool = field(default=False, compare=False)
    """Whether `moves` are only those of sensible agents, as they are for `explore`."""

    most_states = 5_000

    @property
    def setup(self) -> Setup:
        return self.language.setup

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.setup, self.setup.proponent if self.persuades else None)

    @cached_property
    def _policy(self) -> Policy:
        return Policy(self.rules)

    def set_up(self, language: ActionLanguage) -> Self:
        setup = language.setup
        if self.persuades and setup.proponent is None:
            raise InputError("a persuasion needs a proponent", hint="declare proponent: AGENT")
        if self.persuades and (agent := setup.proponent) not in setup.favours:
            hint = f"declare favours {language.quoted(str(agent))}: OPTION"
            raise InputError(f"the proponent, {agent}, favours nothing", hint=hint)
        return super().set_up(language)

    def start(self, absent: Collection[str] = ()) -> State:
        return self.rules.start()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        if breaches := offering(self.rules.breaches(state, move), self._open(state, move)):
            return state, breaches
        return self.rules.after(state, move), ()

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        deal = state.deal and option_name(state.deal)
        details = {"deal": deal, **self.agreed(state)}
        if state.deal is None:
            return Outcome("open", None, "still open", details), ()
        return Outcome("deal", state.ended, f"deal on {text(state.deal)}", details), ()

    def ending(self, state: State, time: int) -> int | None:
        return state.ended

    def agreed(self, state: State) -> dict[str, list[str]]:
        return {} if self.persuades else {"agreed_rule": list(map(str, state.conditions))}

    def _open(self, state: State, move: Move) -> Iterator[str]:
        agent = str(move.speaker)
        if state.ended is None:
            literals = chain([move.content.literal], self._literals(state, agent))
            for each in self.rules.about(state, move.time, agent, islice(literals, MOST_TRIED)):
                yield show_move(each, self.language)
            yield f"{self.language.quoted(agent)} -> …: … since …"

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


def game(trace: Trace) -> Actions:
    return cast(Actions, trace.protocol.game)
