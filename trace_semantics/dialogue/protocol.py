"""The one interface behind every dialogue game (Prakken's Definition 1)."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from ..syntax import Declaration, InputError, Scanner, quote, suggestion
from ..syntax.scanner import KEYWORDS, composed
from ..viewing import Focus, Frame, View
from ..viewing.frames import sampled
from .breach import Breach
from .finding import Check, Outcome
from .transcript import Move, tidy

if TYPE_CHECKING:
    from pathlib import Path

    from .trace import Referee, Trace

State = TypeVar("State")
Views = Mapping[str, Callable[["Trace", Focus], View]]


class Change(NamedTuple):
    """Something that a move added to or dropped from a store, and the rule that says so."""

    time: int
    agent: str | None
    store: str
    change: str
    item: str
    rule: str


class Framework(NamedTuple):
    """Numbered arguments, each described by JSON values, and which defeats which."""

    arguments: Mapping[int, Mapping[str, Any]]
    defeats: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Protocol(ABC, Generic[State]):
    """The rules of a game, set up for some agents with a transcript's declarations.

    States are immutable and hashable, and a step never copies the history.
    """

    agents: tuple[str, ...] = ()
    as_printed: bool = False

    name: ClassVar[str]
    family: ClassVar[str]
    """Such as `deals`. Protocols of one family can read one another's dialogues."""
    acts: ClassVar[tuple[str, ...]]
    keywords: ClassVar[tuple[str, ...]]
    """The words that start its declarations."""
    questions: ClassVar[Mapping[str, str]]
    """Each of its checks, and in plain words the question to which `holds` is a yes."""
    collective: ClassVar[tuple[str, ...]] = ()
    """The checks for which no one agent is to blame."""
    envelope: ClassVar[tuple[str, ...]] = ()
    """Which of `listener` and `target` its moves may have."""
    amended: ClassVar[bool] = False
    """Whether we depart from its paper, so that `as_printed` makes a difference."""
    most_states: ClassVar[int] = 50_000
    """The default limit in exploring: lower where a state costs more, for a quick refusal."""
    store_names: ClassVar[tuple[str, ...]] = ("commitments",)
    """Each agent's stores, where they are those of `dialogue.commitments`."""

    # Reading and writing.

    @abstractmethod
    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        """This protocol, set up with these declarations."""

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        """Those whom the declarations make agents though they never speak."""
        return ()

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        """Warnings about what can be read, but looks like a slip of the hand."""
        return ()

    @abstractmethod
    def declarations(self) -> Iterable[str]:
        """The lines that `declare` would read back."""

    @property
    def file(self) -> Path | None:
        """Where its rules were read from, if they are a user's own."""
        return None

    @property
    def file_as_given(self) -> Path | None:
        """The file as the user named it, while that still leads there from the working folder."""
        return self.file

    def quoted(self, agent: str) -> str:
        """An agent's name as a transcript has it."""
        return quote(agent, KEYWORDS.union(self.keywords))

    @abstractmethod
    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        """Read a move's act and content."""

    def parse_arguments(self, act: str, scanner: Scanner) -> Any:
        """Read the content in the notation `ACT(time, agent, …)`, from after the agent."""
        raise scanner.error(f"{self.name} has no notation of this form", 0, "write AGENT: MOVE")

    def content(self, act: str, value: Any) -> Any:
        """A move's content from a Python value; by default, from its text in a transcript."""
        scanner = Scanner(act if value is None else f"{act} {value}")
        content = self.parse(scanner)[1]
        if scanner.at < len(scanner.text):
            raise scanner.expected("the end of the move")
        return content

    def move(
        self, time: int, speaker: str | None, act: str, value: Any = None, to: Any = None
    ) -> Move:
        """A move from Python values. The value of `say` or `end` is its words.

        `to` is the listener's name, or the time of the move that this one replies to.
        """
        if (act := str(act).lower()) not in self.acts:
            raise InputError(f"{act} is not an act", hint=suggestion(act, self.acts))
        speaker, to = (composed(x, self.agents) if isinstance(x, str) else x for x in (speaker, to))
        if act != "end" and speaker not in self.agents:
            raise InputError(
                f"{speaker} is not an agent", hint=suggestion(str(speaker), self.agents)
            )
        part = "target" if isinstance(to, int) else "listener"
        if to is not None and part not in self.envelope:
            raise InputError(f"moves under {self.name} have no {part}")
        if part == "target" and (to is True or not 1 <= to < time):
            raise InputError(f"a reply at time {time} needs an earlier time, and {to} is none")
        if act in ("say", "end"):
            move = Move(time, speaker if act == "say" else None, act, None, tidy(str(value or "")))
        else:
            move = Move(time, speaker, act, self.content(act, value))
        return self.addressed(move if to is None else move._replace(**{part: to}))

    @abstractmethod
    def show(self, move: Move) -> str:
        """A move's act and content, as `parse` would read them back."""

    def addressed(self, move: Move) -> Move:
        """The move with its listener or target checked, and filled in where only one can be."""
        return move

    def adopt(self, other: Protocol[Any]) -> Self:
        """This protocol, with the declarations of another of its family."""
        raise InputError(f"a dialogue under {other.name} cannot be replayed under {self.name}")

    def with_options(self, *, monotonic: bool = False, as_printed: bool = False) -> Self:
        """This protocol with TS7 added, or read as its paper prints it."""
        if monotonic:
            raise InputError(f"--monotonic is for deal protocols, and this is {self.name}")
        return replace(self, as_printed=True) if as_printed else self

    # The game.

    @abstractmethod
    def start(self, moves: Sequence[Move]) -> State:
        """The state before any of these moves."""

    @abstractmethod
    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        """The next state, and the rules that the move breaks."""

    @abstractmethod
    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        """The outcome and the unmet duties, if the input ends at this time."""

    @abstractmethod
    def moves(self, state: State, time: int) -> Iterable[Move]:
        """The legal moves that could come at this time, where they are finite."""

    # Searching and playing.

    def finite(self, moves: Sequence[Move]) -> Self:
        """This protocol with what it needs to list `moves`, after a dialogue of these."""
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

    # Judging a dialogue.

    @abstractmethod
    def checks(self, trace: Trace, *, every_step: bool = False) -> Iterable[Check]:
        """The family's checks that apply, besides `legal`."""

    def referee(self) -> Referee:
        """What decides `checks` move by move, for a monitor. By default it runs them afresh."""
        from .trace import Rechecker

        return Rechecker(self)

    def measures(self, trace: Trace) -> Mapping[str, Any]:
        """The family's own keys in a result, as JSON values."""
        return {}

    def columns(self, trace: Trace, checks: Sequence[Check]) -> Mapping[str, Any]:
        """The family's own columns in a dialogue's row of an audit."""
        return {}

    def agent_columns(self, trace: Trace) -> Mapping[str, Mapping[str, Any]]:
        """The family's own columns in each agent's row."""
        return {}

    def remarks(self, trace: Trace) -> Iterable[str]:
        """What `measures` has to say to a reader, a paragraph at a time."""
        return ()

    # Showing a dialogue.

    @abstractmethod
    def stores(self, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
        """The stores at a time as JSON values, with each agent's under `agents`."""

    @abstractmethod
    def changes(self, trace: Trace) -> Iterable[Change]:
        """What each move added to or dropped from the stores."""

    def framework(self, trace: Trace) -> Framework:
        """The dialogue's arguments and defeats, for an argumentation solver."""
        raise InputError(f"a dialogue under {self.name} has no arguments to export")

    @abstractmethod
    def views(self) -> Views:
        """The family's pictures by name, the default first. A docstring says what each shows."""

    def frames(self, trace: Trace, view: str) -> Iterable[Frame]:
        """A view over time, for a page. With no frames, the page leaves the view out."""
        return sampled(trace, self.views()[view])
