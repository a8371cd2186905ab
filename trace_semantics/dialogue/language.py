"""What can be declared and said under a protocol, from and to text."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from ..syntax import Declaration, InputError, Scanner, quote
from ..syntax.scanner import KEYWORDS
from .transcript import Embedded, Move

Kind = TypeVar("Kind", bound="Language")

if TYPE_CHECKING:
    from ..syntax.formulas import Formula


@dataclass(frozen=True)
class Language(ABC):
    """The words of the protocol `name`, with the agents and declarations of one transcript."""

    name: str
    agents: tuple[str, ...] = ()

    acts: ClassVar[tuple[str, ...]]
    keywords: ClassVar[tuple[str, ...]]
    """The words that start its declarations."""
    later_keywords: ClassVar[tuple[str, ...]] = ()
    """Those that an agent may also be called, since it once could. A name, or `: yes`, follows."""
    envelope: ClassVar[tuple[str, ...]] = ()
    """Which of `listener` and `target` its moves may have."""

    @abstractmethod
    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        """This language, with these declarations."""

    @abstractmethod
    def declarations(self) -> Iterable[str]:
        """The lines that `declare` would read back."""

    @abstractmethod
    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        """Read a move's act and content."""

    @abstractmethod
    def show(self, move: Move) -> str:
        """A move's act and content, as `parse` would read them back."""

    def grounds(self, act: str, scanner: Scanner) -> tuple[Formula, ...]:
        """Read what a move is said to rest on, if that comes after its content."""
        return ()

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        """Those whom the declarations make agents though they never speak."""
        return ()

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        """Warnings about what can be read, but looks like a slip of the hand."""
        return ()

    def quoted(self, agent: str) -> str:
        """An agent's name as a transcript has it."""
        return quote(agent, KEYWORDS.union(self.keywords))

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

    def addressed(self, move: Move) -> Move:
        """The move with its listener or target checked, and filled in where only one can be."""
        return move

    def after(self, move: Move) -> Self:
        """The language in which the next move is read."""
        return self

    def part(self, kind: type[Kind]) -> Kind | None:
        """This language if it is of a kind, or the one of that kind among those side by side."""
        return self if isinstance(self, kind) else None

    def owns(self, move: Move) -> bool:
        """Whether a move is in the words of this part, and not of a game beside or within it."""
        return move.act in self.acts and type(move.content) is not Embedded

    def through(self, act: str, read: Callable[[Language], Any]) -> Any:
        """An act's content, as `read` finds it in the language of the part that has the act."""
        return read(self)

    def adopt(self, other: Language) -> Self:
        """This language, with the declarations of another of its family."""
        if type(other) is type(self):
            return replace(other, name=self.name)
        raise InputError(f"a dialogue under {other.name} cannot be replayed under {self.name}")
