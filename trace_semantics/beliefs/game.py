"""The protocol `agree-to-disagree`. There are no turns, and an illegal move changes nothing."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from ..dialogue import Breach, Move, Outcome, Searchable, Trace, offering
from ..dialogue.envelope import show_move
from ..syntax import InputError
from .language import BeliefLanguage
from .objections import Hearing, objection
from .observed import Observed, ended
from .rules import Side, Standpoint, options, persuaded, updated
from .syntax import show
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

    def standpoint(self, state: State) -> Standpoint:
        beliefs, sides = state
        return Standpoint(beliefs[self.speaker], self.desires, sides[self.side], sides[self.back])


class AgreeToDisagree(Searchable[BeliefLanguage, State]):
    amended = True
    most_states = 500_000

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.language, self.as_printed)  # without its caches

    def set_up(self, language: BeliefLanguage) -> Any:
        return (Observed if language.observed else type(self))(language, self.as_printed)

    @property
    def universe(self) -> Universe:
        return self.language.setup.universe

    @cached_property
    def channels(self) -> Mapping[tuple[str, str], Channel]:
        """Nothing can be said between two agents unless one has desires about the other."""
        at, desires = {agent: k for k, agent in enumerate(self.agents)}, self.language.setup.desires
        pairs = {pair for x, y in desires for pair in ((x, y), (y, x))}
        sides = {p: k for k, p in enumerate(sorted(pairs, key=lambda p: (at[p[0]], at[p[1]])))}
        wanted = {pair: self.universe.set_of(desires.get(pair, ())) for pair in sides}
        return {
            (x, y): Channel(at[x], at[y], k, sides[y, x], wanted[x, y])
            for (x, y), k in sides.items()
        }

    def believes(self, state: State, agent: str) -> int:
        return state.beliefs[self.agents.index(agent)]

    def standpoint(self, state: State, x: str, y: str) -> Standpoint:
        if channel := self.channels.get((x, y)):
            return channel.standpoint(state)
        return Standpoint(self.believes(state, x), 0, Side(), Side())

    def start(self, absent: Collection[str] = ()) -> State:
        universe, first = self.universe, self.language.setup.beliefs
        beliefs = tuple(universe.add(0, universe.set_of(first.get(a, ()))) for a in self.agents)
        return State(beliefs, (Side(),) * len(self.channels))

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        universe, x, y, content = self.universe, str(move.speaker), str(move.listener), move.content
        hearing = Hearing(universe, self.standpoint(state, x, y), x, y, self.as_printed)
        if breach := objection(hearing, move.act, content):
            own = (other for other in self.moves(state, move.time) if other.speaker == x)
            return state, offering([breach], (show_move(other, self.language) for other in own))
        item = universe.term_set(content) if move.act == "disagree" else universe.set_of([content])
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
            for act, item, _ in self._options(channel.standpoint(state)):
                contents = self.universe.terms_in if act == "disagree" else self.universe.listed
                yield Move(time, x, act, contents(item)[0], listener=y)

    def successors(self, state: State, time: int) -> Iterator[State]:
        for channel in self.channels.values():
            for option in self._options(channel.standpoint(state)):
                yield self._after(state, channel, *option)

    def ending(self, state: State, time: int) -> object:
        """A monitor asks at every move, and one legal move shows that the dialogue is open."""
        for channel in self.channels.values():
            if any(options(self.universe, channel.standpoint(state), self.as_printed)):
                return None
        return super().ending(state, time)

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        universe = self.universe
        unmet = [
            f"{x} -> {y}: {show(p)}"
            for (x, y), channel in self.channels.items()
            for p in universe.listed(channel.standpoint(state).wanted)
        ]
        if any(self.moves(state, time + 1)):
            return Outcome("open", None, "still open", {"unmet": unmet}), ()
        disputed = unsettled = 0
        for (x, a), (y, b) in combinations(zip(self.agents, state.beliefs, strict=True), 2):
            if terms := universe.disputes(a, b):
                _, _, mine, theirs = self.standpoint(state, x, y)
                disputed |= terms
                unsettled |= terms & ~(mine.agreed & theirs.agreed)
        named = ([*map(show, universe.terms_in(terms))] for terms in (disputed, unsettled))
        return ended(next(named), next(named), time, unmet), ()


def game(trace: Trace) -> AgreeToDisagree:
    """The game of a trace of this family."""
    if not isinstance(trace.protocol.game, AgreeToDisagree):
        raise InputError(f"{trace.protocol.name} has no belief theories")
    return trace.protocol.game
