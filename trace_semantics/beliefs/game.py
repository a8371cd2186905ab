"""The protocol `agree-to-disagree`. There are no turns, and an illegal move changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, ClassVar, NamedTuple, Self

from bilattice import Term

from ..dialogue import Breach, Change, Check, Move, Outcome, Protocol, Trace, Views, offering
from ..dialogue.envelope import show_move, with_listener
from ..syntax import Declaration, InputError, Scanner
from ..syntax.declarations import named
from ..syntax.wording import listing
from ..viewing import Focus, Frame
from .objections import Hearing, objection
from .rules import Side, Standpoint, options, persuaded, updated
from .setup import KEYWORDS, Setup, parse_setup, show_setup
from .syntax import parse_proposition, parse_term, show
from .universe import Universe


class State(NamedTuple):
    """Each agent's beliefs, and a side for each channel, in the protocol's order."""

    beliefs: tuple[int, ...]
    sides: tuple[Side, ...]


class Channel(NamedTuple):
    """From a speaker to a listener, as positions in a state. `back` is the way back."""

    speaker: int
    listener: int
    side: int
    back: int
    desires: int


@dataclass(frozen=True)
class AgreeToDisagree(Protocol[State]):
    """`offer`, `grant` and `deny` hold a proposition, and `disagree` a term."""

    setup: Setup = field(default_factory=Setup)

    name = "agree-to-disagree"
    family = "beliefs"
    amended = True
    most_states = 500_000
    acts = ("offer", "grant", "deny", "disagree", "say")
    keywords = KEYWORDS
    questions: ClassVar[Mapping[str, str]] = {
        "awareness": "Was every disagreement that an agent believed in a real one?"
    }
    envelope = ("listener",)

    @property
    def universe(self) -> Universe:
        return self.setup.universe

    @cached_property
    def channels(self) -> Mapping[tuple[str, str], Channel]:
        """Nothing can be said between two agents unless one has desires about the other."""
        at, desires = {agent: k for k, agent in enumerate(self.agents)}, self.setup.desires
        pairs = {pair for x, y in desires for pair in ((x, y), (y, x))}
        sides = {p: k for k, p in enumerate(sorted(pairs, key=lambda p: (at[p[0]], at[p[1]])))}
        return {
            (x, y): Channel(
                at[x], at[y], k, sides[y, x], self.universe.set_of(desires.get((x, y), ()))
            )
            for (x, y), k in sides.items()
        }

    def believes(self, state: State, agent: str) -> int:
        return state.beliefs[self.agents.index(agent)]

    def standpoint(self, state: State, x: str, y: str) -> Standpoint:
        if channel := self.channels.get((x, y)):
            return _standpoint(state, channel)
        return Standpoint(self.believes(state, x), 0, Side(), Side())

    # Syntax

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return replace(self, agents=agents, setup=parse_setup(agents, declarations))

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterator[str]:
        return named(declarations, KEYWORDS)

    def declarations(self) -> Iterable[str]:
        return show_setup(self.setup, self.quoted)

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act = scanner.choice("an act", self.acts)
        if act == "say":
            return act, None
        return act, parse_term(scanner) if act == "disagree" else parse_proposition(scanner)

    def show(self, move: Move) -> str:
        return move.act if move.content is None else f"{move.act} {show(move.content)}"

    def addressed(self, move: Move) -> Move:
        return with_listener(move, self.agents, needed=move.act != "say")

    # The game

    def start(self, moves: Sequence[Move]) -> State:
        first = (self.universe.set_of(self.setup.beliefs.get(agent, ())) for agent in self.agents)
        beliefs = tuple(self.universe.add(0, held) for held in first)
        return State(beliefs, (Side(),) * len(self.channels))

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        universe, x, y, content = self.universe, str(move.speaker), str(move.listener), move.content
        hearing = Hearing(universe, self.standpoint(state, x, y), x, y, self.as_printed)
        if breach := objection(hearing, move.act, content):
            own = (other for other in self.moves(state, move.time) if other.speaker == x)
            return state, offering([breach], (show_move(other, self) for other in own))
        item = (
            universe.term_set(content) if isinstance(content, Term) else universe.set_of([content])
        )
        side = updated(universe, hearing.x.mine, move.act, item)
        return self._after(state, self.channels[x, y], move.act, item, side), ()

    def _after(self, state: State, channel: Channel, act: str, item: int, side: Side) -> State:
        beliefs, sides = state
        if act == "offer":
            y = channel.listener
            beliefs = (*beliefs[:y], persuaded(self.universe, beliefs[y], item), *beliefs[y + 1 :])
        return State(beliefs, (*sides[: channel.side], side, *sides[channel.side + 1 :]))

    @cached_property
    def _options(self) -> Callable[[Standpoint], list[tuple[str, int, Side]]]:
        @lru_cache(maxsize=1 << 12)
        def found(x: Standpoint) -> list[tuple[str, int, Side]]:
            legal = options(self.universe, x, self.as_printed)
            return [(act, item, updated(self.universe, x.mine, act, item)) for act, item in legal]

        return found

    def moves(self, state: State, time: int) -> Iterator[Move]:
        for (x, y), channel in self.channels.items():
            for act, item, _ in self._options(_standpoint(state, channel)):
                contents = self.universe.terms_in if act == "disagree" else self.universe.listed
                yield Move(time, x, act, contents(item)[0], listener=y)

    def successors(self, state: State, time: int) -> Iterator[State]:
        for channel in self.channels.values():
            for option in self._options(_standpoint(state, channel)):
                yield self._after(state, channel, *option)

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        universe = self.universe
        unmet = [
            f"{x} -> {y}: {show(p)}"
            for (x, y), channel in self.channels.items()
            for p in universe.listed(_standpoint(state, channel).wanted)
        ]
        if any(self.moves(state, time + 1)):
            return Outcome("open", None, "still open", {"unmet": unmet}), ()
        disputed = unsettled = 0
        for (x, a), (y, b) in combinations(zip(self.agents, state.beliefs, strict=True), 2):
            if terms := universe.disputes(a, b):
                _, _, mine, theirs = self.standpoint(state, x, y)
                disputed |= terms
                unsettled |= terms & ~(mine.agreed & theirs.agreed)
        about = listing(map(show, universe.terms_in(unsettled or disputed)))
        if unsettled:
            status, summary = "disagreement", f"ended in disagreement about {about}"
        elif disputed:
            status, summary = "agreed-to-disagree", f"agreed to disagree about {about}"
        else:
            status, summary = "agreement", "ended with no disagreement"
        return Outcome(status, time, summary, {"unmet": unmet}), ()

    # The modules below read traces of this class, so they are imported late.

    def checks(self, trace: Trace, *, every_step: bool = False) -> Iterable[Check]:
        from .awareness import awareness

        return [awareness(trace)]

    def measures(self, trace: Trace) -> Mapping[str, Any]:
        from .awareness import disagreements

        return {"disagreements": [found.to_json() for found in disagreements(trace)]}

    def remarks(self, trace: Trace) -> Iterable[str]:
        from .awareness import disagreements

        return map(str, disagreements(trace))

    def stores(self, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
        from .constructs import mental_state

        return {"agents": {agent: mental_state(trace, agent, at) for agent in agents}}

    def changes(self, trace: Trace) -> Iterable[Change]:
        from .constructs import changes

        return changes(trace)

    def views(self) -> Views:
        from .views import VIEWS

        return VIEWS

    def frames(self, trace: Trace, view: str) -> Iterable[Frame]:
        if view == "states":  # exploring is too slow to repeat for each time
            return [Frame(None, self.views()[view](trace, Focus(trace.transcript.end, ())))]
        return super().frames(trace, view)


def _standpoint(state: State, channel: Channel) -> Standpoint:
    beliefs, sides = state
    x, _, side, back, desires = channel
    return Standpoint(beliefs[x], desires, sides[side], sides[back])


def game(trace: Trace) -> AgreeToDisagree:
    """The protocol of a trace of this family."""
    if not isinstance(trace.protocol, AgreeToDisagree):
        raise InputError(f"{trace.protocol.name} has no belief theories")
    return trace.protocol
