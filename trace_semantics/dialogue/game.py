"""The rules of a dialogue game (Prakken's Definition 1): a start, a step, and a close."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from ..syntax import InputError
from .breach import Breach
from .finding import Outcome
from .language import Language
from .transcript import Move

Words = TypeVar("Words", bound=Language)
State = TypeVar("State")
Kind = TypeVar("Kind", bound="Game[Any, Any]")


@dataclass(frozen=True)
class Game(ABC, Generic[Words, State]):
    """States are immutable and hashable, and a step never copies the history."""

    language: Words
    as_printed: bool = False

    amended: ClassVar[bool] = False
    """Whether we depart from its paper, so that `as_printed` makes a difference."""
    unlisted: ClassVar[str] = "an agent may bring up any formula"
    """Why its moves cannot be listed, unless it is `Searchable`."""

    @property
    def name(self) -> str:
        return self.language.name

    @cached_property
    def agents(self) -> tuple[str, ...]:
        return self.language.agents

    def set_up(self, language: Words) -> Self:
        """This game with these agents and declarations, or an error if it cannot serve them."""
        return replace(self, language=language)

    def with_concessions(self) -> Self:
        """This game with TS7 added."""
        raise InputError(f"--monotonic is for deal protocols, and this is {self.name}")

    @abstractmethod
    def start(self, absent: Collection[str] = ()) -> State:
        """The state before any move, with these agents yet to enter."""

    @abstractmethod
    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        """The next state, and the rules that the move breaks."""

    @abstractmethod
    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        """The outcome and the unmet duties, if the input ends at this time."""

    def ending(self, state: State, time: int) -> object:
        """Something that says how the dialogue has ended, if it stops here; otherwise `None`."""
        outcome, _ = self.close(state, time)
        return None if outcome.time is None else outcome

    def ends(self, before: State, after: State, time: int) -> bool:
        """Whether a step brings an ending, or another one."""
        return (now := self.ending(after, time)) is not None and now != self.ending(before, time)

    def embedding(self, state: State, begin: Move) -> State:
        """The state in which this game waits while another is played within it."""
        return state

    def suspended(self, state: State) -> bool:
        """Whether an embedded game is in force."""
        return False

    def part(self, kind: type[Kind]) -> Kind | None:
        """This game if it is of a kind, or the one of that kind among those side by side."""
        return self if isinstance(self, kind) else None

    def state_of(self, part: "Game[Any, Any]", state: State) -> Any:
        """Where a `part` stands."""
        return state


class Searchable(Game[Words, State]):
    """A game whose legal moves can be listed, so that it can be explored, compared and played."""

    most_states: ClassVar[int] = 50_000
    """The default limit in exploring: lower where a state costs more, for a quick refusal."""

    @abstractmethod
    def moves(self, state: State, time: int) -> Iterable[Move]:
        """The legal moves that could come at this time."""

    def finite(self, moves: Sequence[Move]) -> Self:
        """This game with what it needs to list `moves`, after a dialogue of these."""
        return self

    @property
    def unbounded(self) -> bool:
        """Whether its positions are known to be infinitely many, even after `finite`."""
        return False

    def successors(self, state: State, time: int) -> Iterable[State]:
        """The state after each of `moves`, in the same order."""
        return (self.step(state, move)[0] for move in self.moves(state, time))

    def position(self, state: State, time: int) -> Hashable:
        """What the rest of the game depends on: the state, less its record of when and how."""
        return state

    def choices(self, state: State, time: int) -> Sequence[Move]:
        """The moves that an agent would choose from, when it plays for itself."""
        return list(self.moves(state, time))
