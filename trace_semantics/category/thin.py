"""Finite thin categories: at most one arrow from any object to another.

Composites are arrows, and the Hasse arrows generate them all again:

>>> chain = Category.generated("abc", [("a", "b"), ("b", "c")])
>>> list(chain.arrows())
[('a', 'b'), ('a', 'c'), ('b', 'c')]
>>> Category.generated("abc", chain.hasse()) == chain
True
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import Generic, TypeVar

from .bitsets import closure, members, spanning

T = TypeVar("T", bound=Hashable)


class Category(Generic[T]):
    """Objects and arrows, where an arrow is a pair `(source, target)`.

    Build one with `generated` or `of`. `(a, b) in category` asks for an arrow.
    """

    __slots__ = ("identities", "index", "objects", "rows")

    def __init__(self, objects: Iterable[T], rows: Sequence[int], identities: int = -1) -> None:
        self.objects = tuple(objects)
        self.index = dict(zip(self.objects, count()))
        self.rows = tuple(rows)
        self.identities = identities & (1 << len(self.objects)) - 1

    @classmethod
    def of(cls, objects: Iterable[T], arrows: Iterable[tuple[T, T]]) -> Category[T]:
        """Exactly these arrows, with no identity or composite added."""
        index = {item: position for position, item in enumerate(dict.fromkeys(objects))}
        rows, identities = [0] * len(index), 0
        for source, target in arrows:
            for end in (source, target):
                if end not in index:
                    raise ValueError(f"the arrow {source} → {target} ends at {end}, not an object")
            if source == target:
                identities |= 1 << index[source]
            else:
                rows[index[source]] |= 1 << index[target]
        return cls(index, rows, identities)

    @classmethod
    def generated(cls, objects: Iterable[T], arrows: Iterable[tuple[T, T]] = ()) -> Category[T]:
        """The least category with these arrows: all identities and composites are added."""
        given = cls.of(objects, arrows)
        return cls(given.objects, closure(given.rows))

    def __contains__(self, arrow: tuple[T, T]) -> bool:
        source, target = self.index.get(arrow[0]), self.index.get(arrow[1])
        if source is None or target is None:
            return False
        return bool((self.identities if source == target else self.rows[source]) >> target & 1)

    def above(self, source: T) -> list[T]:
        """The other objects to which `source` has an arrow."""
        return [self.objects[target] for target in members(self.rows[self.index[source]])]

    def arrows(self) -> Iterator[tuple[T, T]]:
        """Every arrow but the identities."""
        return ((source, target) for source in self.objects for target in self.above(source))

    def hasse(self) -> Iterator[tuple[T, T]]:
        """Arrows enough to generate the rest: in a partial order, those that are no composite."""
        sizes, known = [row.bit_count() for row in self.rows], {0: list[int]()}

        def covers(row: int) -> list[int]:
            size, composites = row.bit_count(), 0
            nearest = list(spanning(row, self.rows, sizes))
            for target in nearest:
                if sizes[target] < size:  # on a cycle the rows are as long, and the arrow stays
                    composites |= self.rows[target]
            return sorted(target for target in nearest if not composites >> target & 1)

        for source, row in zip(self.objects, self.rows, strict=True):
            if row not in known:
                known[row] = covers(row)
            for target in known[row]:
                yield source, self.objects[target]

    def restricted(self, objects: Iterable[T]) -> Category[T]:
        """The full subcategory on these objects."""
        kept = dict.fromkeys(objects)
        places = [self.index.get(item, len(self.rows)) for item in kept]
        moved = [(1 << at, 1 << to) for to, at in enumerate(places)]

        def renumbered(bits: int) -> int:
            return bits and sum([new for old, new in moved if bits & old])

        rows = (*self.rows, 0)  # the last for any that is no object here
        return Category(kept, [renumbered(rows[at]) for at in places], renumbered(self.identities))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Category):
            return NotImplemented
        if self.objects == other.objects:
            return (self.rows, self.identities) == (other.rows, other.identities)
        return self.index.keys() == other.index.keys() and self == other.restricted(self.objects)

    def __hash__(self) -> int:
        return hash(frozenset(self.objects))

    def __repr__(self) -> str:
        arrows = sum(row.bit_count() for row in self.rows)
        return f"<Category: {len(self.objects)} objects, {arrows} arrows besides identities>"
