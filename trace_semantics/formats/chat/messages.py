"""A chat as every format gives it, and a move as every reader finds it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...prose.reasoning import THOUGHTS, patterns

_REASONING, _UNOPENED = patterns(THOUGHTS)


class Call(NamedTuple):
    """A call of a tool. Its arguments are as the log has them: a mapping, or JSON text."""

    name: str
    arguments: Any = None


class Message(NamedTuple):
    """One turn of a chat, the result of a tool, or a refusal. Instructions are none of these."""

    speaker: str
    text: str = ""
    calls: tuple[Call, ...] = ()
    number: int = 0
    """Its place among all the log's messages, from 1."""
    line: int | None = None
    role: str = ""
    """`assistant` for a model's turn, `tool` for a result (whose `speaker` is the tool's name)."""
    model: str = ""
    refusal: bool = False


class Chat(NamedTuple):
    """`data` is whatever else the log says of it, and `doubts` what the format passed over."""

    id: str
    source: str
    messages: Sequence[Message]
    data: Mapping[str, Any] = {}
    doubts: Sequence[str] = ()


class Found(NamedTuple):
    """A move in a message. One that cannot be read has a `fault`, and is kept as talk."""

    act: str
    content: Any = None
    span: str = ""
    to: str | int | None = None
    fault: str = ""


def public(text: str) -> str:
    """The text without a model's private reasoning.

    >>> public("<think>Ask for 90?</think>I want 80.")
    'I want 80.'
    """
    return _UNOPENED.sub("", _REASONING.sub("", text)) if "<" in text else text


def blanked(text: str) -> str:
    """A whole file with the lines of each closed piece of reasoning left empty."""
    return _REASONING.sub(lambda m: "\n" * m[0].count("\n") if m[2] else m[0], text)
