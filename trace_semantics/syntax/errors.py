"""The one error for input that cannot be used, with its place."""

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """Where something was written. Lines and columns count from 1; `text` is the line."""

    source: str = ""
    line: int | None = None
    column: int | None = None
    text: str = ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.source, self.line, self.column) if part)


NOWHERE = Place()


class InputError(ValueError):
    """A file, value or option that cannot be used: what is wrong, where, and what would help."""

    def __init__(self, message: str, place: Place = NOWHERE, hint: str = "") -> None:
        super().__init__(message, place, hint)
        self.message, self.place, self.hint = message, place, hint

    def __str__(self) -> str:
        text = f"{self.message} ({self.hint})" if self.hint else self.message
        return f"{self.place}: {text}" if str(self.place) else text


class RunError(InputError):
    """No dialogue is at fault, and the next would fare no better, so it ends a run over many."""


_MOST_CHOICES = 30
"""Enough for all the protocols, formats or checks, which no command lists otherwise."""


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` most looks like a slip for."""
    from difflib import get_close_matches

    folded = {choice.casefold()[:80]: choice for choice in choices}
    matches = get_close_matches(word.casefold()[:80], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A hint for a word that is none of the choices."""
    choices = list(choices)
    if (match := closest(word, choices, 0.65)) is not None:  # at 0.6, seller is user
        return f"did you mean {match}?"
    more = ", …" if len(choices) > _MOST_CHOICES else ""
    return f"choose from {', '.join(choices[:_MOST_CHOICES])}{more}" if choices else ""
