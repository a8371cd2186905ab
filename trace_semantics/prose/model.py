"""Having a language model do the reading."""

from collections.abc import Sequence

from .said import Said, Topic, Turn


def read(topic: Topic, turns: Sequence[Turn], model: str) -> list[list[Said]]:
    raise NotImplementedError
