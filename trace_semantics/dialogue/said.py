"""What a move says, in the terms that all games with arguments share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from ..syntax.formulas import Formula

Effect = Literal["claim", "concede", "retract"]
Kind = Literal[Effect, "since", "why", "question"]


class Said(NamedTuple):
    """A move that took effect. For an argument, `since`, the `formula` is its conclusion."""

    time: int
    speaker: str
    text: str
    kind: Kind
    formula: Formula
    premises: tuple[Formula, ...] = ()
    target: int | None = None
    """The move that it replies to."""
