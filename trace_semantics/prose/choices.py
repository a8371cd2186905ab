"""Offers and preferences on issues that list their values."""

from collections.abc import Sequence

from .said import Said, Talk, Turn
from .sentences import Sentence


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    return []
