"""Offers and limits on an issue that is a range of numbers, such as a price."""

from collections.abc import Sequence

from .said import Said, Talk, Turn
from .sentences import Sentence


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    return []
