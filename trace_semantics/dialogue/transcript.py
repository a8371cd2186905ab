"""What was said: moves, and the transcript that holds them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..syntax.formulas import Formula
    from .protocol import Protocol


class Move(NamedTuple):
    """One utterance. `content` is the protocol's own; an event such as `end` has no speaker.

    A `derived` move was never uttered: a reader worked it out from the rules of the log's game.
    """

    time: int
    speaker: str | None
    act: str
    content: Any = None
    words: str = ""
    listener: str | None = None
    target: int | None = None
    comment: str = ""
    line: int | None = None
    derived: bool = False
    message: int | None = None
    """Which message of a chat it was found in, from 1."""
    span: str = ""
    """The part of that message on which it rests."""
    unread: bool = False
    """Whether this `say` seems to have been some other move, which could not be read."""
    named: Any = None
    """The terms that its message itself names, if only none, where it was read as prose."""
    grounds: tuple["Formula", ...] = ()
    """What a proposal or an acceptance is said to rest on: the formulas after `given`."""


class Embedded(NamedTuple):
    """The content of a move in the words of a game that is played within another."""

    game: str
    content: Any

    def __str__(self) -> str:
        return str(self.content)


def from_prose(moves: Iterable[Move]) -> bool:
    """Whether their words were read. Only a reader of prose fills in `named`, if with no terms."""
    return any(move.named is not None for move in moves)


def tidy(words: str) -> str:
    """Spoken words as a transcript keeps them, with no space around any line."""
    lines = words.strip().splitlines()
    return lines[0] if len(lines) == 1 else "\n".join(map(str.strip, lines))


@dataclass(frozen=True)
class Transcript:
    """A protocol with its declarations, and the moves made under it.

    `fields` is data for `audit`, and `warnings` what the reader had doubts about. `lines` is the
    source text, where there is one, for findings to quote.
    """

    protocol: "Protocol"
    moves: tuple[Move, ...] = ()
    id: str = "dialogue"
    fields: Mapping[str, str] = field(default_factory=dict)
    comment: str = ""
    source: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    lines: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def agents(self) -> tuple[str, ...]:
        return self.protocol.agents

    @property
    def end(self) -> int:
        """The time of the last move, or 0."""
        return self.moves[-1].time if self.moves else 0
