"""A stack of games, each of one part or more. Only the top one hears a move.

A part sees its own moves at their times in the transcript, and nothing else. So it takes no other
game's move for a turn, and its trace is that of those moves replayed alone.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from rpds import HashTrieMap

from ..dialogue import Breach, Game, Move, Outcome, Protocol, Step
from ..dialogue.commitments import Commitment
from ..dialogue.trace import Latecomer
from ..syntax import InputError
from ..theories.history import advanced
from .language import Games, Languages, unwrapped
from .switches import BEGIN, OUTER, RESUME

Kind = TypeVar("Kind", bound=Game[Any, Any])


class Part(NamedTuple):
    """One part of a game that began at a time; the outermost, at 0."""

    game: str
    since: int
    place: int


class Seat(NamedTuple):
    """Where a part stands. Its `legal` moves are kept only for a user's further rule."""

    state: Any
    last: Move | None = None
    legal: HashTrieMap[int, Move] = HashTrieMap()


class Level(NamedTuple):
    game: str
    since: int
    seats: tuple[Seat, ...]
    outer: Level | None = None

    def outwards(self) -> Iterator[Level]:
        level: Level | None = self
        while level:
            yield level
            level = level.outer


class State(NamedTuple):
    level: Level
    left: HashTrieMap[str, Level]
    """The latest episode of each game that is over."""
    heard: tuple[tuple[Part, Step], ...] = ()
    """The parts' own steps for the move that led here."""
    public: Any = None
    """The public theories, kept only if the outcome goes by them."""
    private: Any = None
    """Beliefs that a concession changes. They belong to the agents, and outlast any one game."""
    absent: frozenset[str | Latecomer] = frozenset()

    @property
    def outermost(self) -> Level:
        *_, level = self.level.outwards()
        return level


def heard(step: Step) -> tuple[tuple[Part, Step], ...]:
    """The steps that the parts took for one step of the whole."""
    return () if step.after is step.before else step.after.heard


class Together(Game[Languages, State]):
    """The outcome is that of the first part of the outermost game."""

    unlisted = "games are played together, and only one at a time can be searched"

    @cached_property
    def games(self) -> Games:
        return {
            name: tuple(part.with_options(as_printed=self.as_printed) for part in parts)
            for name, parts in self.language.games.items()
        }

    @property
    def amended(self) -> bool:  # type: ignore[override]
        return any(part.game.amended for part in self.language.parts)

    def protocol(self, part: Part) -> Protocol:
        return self.games[part.game][part.place]

    def part(self, kind: type[Kind]) -> Kind | None:
        return next(filter(None, (each.game.part(kind) for each in self.games[OUTER])), None)

    def state_of(self, part: Game[Any, Any], state: State) -> Any:
        pairs = zip(self.games[OUTER], state.outermost.seats, strict=True)
        return next(seat.state for each, seat in pairs if each.game is part)

    def suspended(self, state: State) -> bool:
        return state.level.outer is not None

    def with_concessions(self) -> Self:
        parts = list(self.language.games[OUTER])
        for place, part in enumerate(parts):
            try:
                parts[place] = part.with_options(monotonic=True)
            except InputError:
                continue
            games = {**self.language.games, OUTER: tuple(parts)}
            return self.set_up(replace(self.language, games=games))
        return super().with_concessions()

    def start(self, absent: Collection[str | Latecomer] = ()) -> State:
        outside = [agent for agent in self.agents if agent in absent]
        seats = tuple(Seat(part.game.start(outside)) for part in self.games[OUTER])
        public = advanced(None, self.initial(), 0) if self._decide else None
        fallible = (p for p in self.language.parts if p.family.commitments.may_lie(p.game))
        minds = (p.family.commitments.beliefs(p.game, p.game.start()) for p in fallible)
        level = Level(OUTER, 0, seats)
        return State(level, HashTrieMap(), (), public, next(minds, None), frozenset(absent))

    def absent_from(self, state: State, since: int) -> list[str]:
        """Those who are yet to enter the episode that began then."""
        return [agent for agent in self.agents if Latecomer(agent, since) in state.absent]

    @cached_property
    def _decide(self) -> Callable[[Any, int], Outcome] | None:
        return self.games[OUTER][0].family.commitments.outcome

    def initial(self, game: str = OUTER) -> Iterator[Commitment]:
        return (c for part in self.games[game] for c in part.family.commitments.initial(part.game))

    def made(self, step: Step) -> Iterator[Commitment]:
        if step.move.act == BEGIN:
            yield from self.initial(step.move.content)
        for part, own in heard(step):
            protocol = self.protocol(part)
            yield from protocol.family.commitments.made(protocol.game, own)

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        after, breaches = self._played(state, move)
        if after is state:
            return after, breaches
        step = Step(move, state, after, breaches)
        if self._decide:
            after = after._replace(public=advanced(state.public, self.made(step), move.time))
        if state.private and move.act == "concede":
            from ..theories.public import convinced

            after = after._replace(private=convinced(state.private, self.made(step)))
        return after, breaches

    def _played(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == BEGIN:
            return self._begin(state, move), ()
        if move.act == RESUME:
            return self._resume(state, move)
        level, (game, own) = state.level, unwrapped(move)
        steps = {
            place: _step(part, seat, own)
            for place, (part, seat) in enumerate(self._seated(level))
            if move.act in part.language.acts and (game == level.game or move.act in ("say", "end"))
        }
        if not steps:
            return state, (self._out_of_force(level, game, move),)
        # Only talk can reach several parts. It is legal if any allows it.
        steps = {k: step for k, step in steps.items() if _allowed(step)} or dict(
            [min(steps.items())]
        )
        seats = list(level.seats)
        for place, step in steps.items():
            legal = seats[place].legal
            if self.games[level.game][place].rule and _allowed(step):
                legal = legal.insert(len(legal), own)
            seats[place] = Seat(step.after, own, legal)
        told = tuple((Part(level.game, level.since, k), step) for k, step in steps.items())
        breaches = tuple(breach for step in steps.values() for breach in step.breaches)
        return state._replace(level=level._replace(seats=tuple(seats)), heard=told), breaches

    def _seated(self, level: Level) -> Iterator[tuple[Protocol, Seat]]:
        return zip(self.games[level.game], level.seats, strict=True)

    def _begin(self, state: State, move: Move) -> State:
        waiting = tuple(
            seat._replace(state=part.game.embedding(seat.state, move))
            for part, seat in self._seated(state.level)
        )
        absent = self.absent_from(state, move.time)
        fresh = tuple(Seat(part.game.start(absent)) for part in self.games[move.content])
        outer = state.level._replace(seats=waiting)
        return state._replace(level=Level(move.content, move.time, fresh, outer), heard=())

    def _resume(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        level = state.level
        if level.outer is None:
            message = f"{move.speaker} resumes, but no game is suspended."
            return state, (Breach(RESUME, message),)
        left = state.left.insert(level.game, level._replace(outer=None))
        return state._replace(level=level.outer, left=left, heard=()), tuple(self._unmet(level))

    def _out_of_force(self, level: Level, game: str, move: Move) -> Breach:
        owners = (p.name for p in self.language.parts if move.act in p.language.acts)
        name = next((p.name for p in self.games[game] if move.act in p.language.acts), None)
        what = f"{move.act} is a move of {name or next(owners, 'another game')}"
        if name and level.outer and any(each.game == game for each in level.outer.outwards()):
            message = f"{what}, which is suspended: {level.game} began at time {level.since}."
            return Breach("suspended", message, (level.since,))
        return Breach("not-begun", f"{what}, which is not being played.")

    def _unmet(self, level: Level) -> Iterator[Breach]:
        """A part's duties are charged to its own last move."""
        for part, (state, last, _) in self._seated(level):
            unmet = part.game.close(state, last.time)[1] if last else ()
            yield from (breach._replace(blames=breach.blames or last) for breach in unmet)

    def _first(self, state: State) -> tuple[Game[Any, Any], Any, int]:
        seat = state.outermost.seats[0]
        return self.games[OUTER][0].game, seat.state, seat.last.time if seat.last else 0

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        game, own, end = self._first(state)
        unmet = (breach for level in state.level.outwards() for breach in self._unmet(level))
        outcome = self._decide(state.public, time) if self._decide else game.close(own, end)[0]
        return outcome, tuple(unmet)

    def ending(self, state: State, time: int) -> object:
        game, own, end = self._first(state)
        return game.ending(own, end)


def _allowed(step: Step) -> bool:
    return all(breach.blames for breach in step.breaches)


def _step(part: Protocol, seat: Seat, move: Move) -> Step:
    after, breaches = part.game.step(seat.state, move)
    if part.rule and not breaches and (breach := part.rule(move, _Earlier(seat.legal))):
        after, breaches = seat.state, (breach,)
    return Step(move, seat.state, after, breaches)


class _Earlier(Sequence[Move]):
    """Numbered moves as a sequence, without copying them."""

    def __init__(self, moves: HashTrieMap[int, Move]) -> None:
        self.moves = moves

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, index: Any) -> Any:
        found = range(len(self))[index]
        return [self.moves[n] for n in found] if isinstance(found, range) else self.moves[found]
