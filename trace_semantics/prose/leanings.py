"""What one speaker has so far let on about its order of the items."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

Pair = tuple[str, str]
"""An item, and one that matters less."""


class Claim(NamedTuple):
    """Its kind is a place in the order, or `over` (the items `below`), or some weaker hint."""

    kind: str
    items: tuple[str, ...]
    below: tuple[str, ...] = ()
    shades: tuple[str, ...] = ()
    """What makes a wish count for more or less: `really`, say, or coming later in a list."""


class Prompt(NamedTuple):
    """What a message leaves for its reply to refer to."""

    named: tuple[str, ...] = ()
    """The items that it spoke of, which `it` may stand for."""
    claimed: Claim | None = None
    """What it last said, if that was a claim, which `same here` repeats."""
    asked: Claim | None = None
    """The place that it asked about, with the items that the question named."""


class Ground(NamedTuple):
    """Words that move an item up or down, and how far."""

    force: float
    turn: int
    span: tuple[int, int]


@dataclass
class Leaning:
    """Its size depends on the items alone, however long the talk."""

    pairs: set[Pair] = field(default_factory=set)
    placed: tuple[str, ...] = ()
    """The head of the order, as far as it was said outright."""
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    kinds: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The kinds of claim made of each item."""
    grounds: dict[tuple[str, bool], Ground] = field(default_factory=dict)
    """The strongest for an item (`True`), and against it."""
    messages: int = 0
    """How many of the speaker's messages were about the items."""
    has_wished: bool = False
    prompt: Prompt = field(default_factory=Prompt)

    def ranks(self, high: str, low: str) -> bool:
        """Whether a chain of stated pairs leads down from one item to the other."""
        seen, reached = set[str](), {high}
        while reached and low not in reached:
            seen |= reached
            reached = {below for above, below in self.pairs if above in reached} - seen
        return bool(reached)

    def state(self, high: str, low: str) -> None:
        self.pairs.discard((low, high))
        self.pairs.add((high, low))
