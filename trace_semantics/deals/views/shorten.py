"""Choosing the few objects of a large store that are worth drawing."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from ...category import Category

T = TypeVar("T", bound=Hashable)

MOST_TIED = 4
"""Ties stand side by side, so more of them would make a panel too wide."""


def extremes(category: Category[T]) -> list[T]:
    """The object with the most above it, and a greatest of those; none if there is no arrow."""
    if not any(category.rows):
        return []

    def count_above(item: T) -> int:
        return category.rows[category.index[item]].bit_count()

    lowest = max(category.objects, key=count_above)
    return [lowest, min(category.above(lowest), key=count_above)]


def shorten(
    category: Category[T],
    most: int,
    essential: Iterable[T],
    latest: Iterable[T],
    ties: Sequence[Sequence[T]] = (),
) -> Category[T]:
    """The full subcategory on the essential objects, the extremes, and the latest that fit."""
    group = {item: number for number, tied in enumerate(ties) for item in tied}
    kept = dict.fromkeys(item for item in essential if item in category.index)
    taken = Counter(group.get(item) for item in kept)
    for item in chain(extremes(category), latest):
        if len(kept) >= most:
            break
        if item not in kept and (item not in group or taken[group[item]] < MOST_TIED):
            kept[item] = None
            taken[group.get(item)] += 1
    return category.restricted(sorted(kept, key=category.index.__getitem__))
