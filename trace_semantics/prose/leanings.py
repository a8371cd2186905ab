"""What one speaker has so far let on about its order of the items."""

from collections import Counter
from dataclasses import dataclass, field

Pair = tuple[str, str]
"""An item, and one that matters less."""


@dataclass
class Leaning:
    """Its size depends on the items alone, however long the talk."""

    weights: Counter[str] = field(default_factory=Counter)
    pairs: dict[Pair, bool] = field(default_factory=dict)
    """Each pair that was stated, and whether it was said outright."""
    named: tuple[str, ...] = ()
    """The items that the speaker's last message spoke of, which `it` may stand for."""
    asked: str = ""
    """The place in the order that its last message asked about."""
    claimed: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The kind and the items of its last message's claims, which `same here` repeats."""

    def ranks(self, high: str, low: str) -> bool:
        """Whether a chain of stated pairs leads down from one item to the other."""
        seen, reached = set[str](), {high}
        while reached and low not in reached:
            seen |= reached
            reached = {below for above, below in self.pairs if above in reached} - seen
        return bool(reached)

    def state(self, pair: Pair, *, outright: bool) -> None:
        self.pairs.pop((pair[1], pair[0]), None)
        self.pairs[pair] = outright
