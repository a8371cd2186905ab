"""Finite lattices, given by their order.

>>> grades = Lattice.chain("none", "some", "much")
>>> grades.join("none", "some"), grades.top
('some', 'much')
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise
from typing import Generic, TypeVar

V = TypeVar("V", bound=Hashable)


@dataclass(frozen=True)
class Lattice(Generic[V]):
    """Elements and the pairs a ≤ b, exactly as given: `violations` says if that is a lattice."""

    elements: tuple[V, ...]
    order: frozenset[tuple[V, V]]

    @classmethod
    def of(cls, elements: Iterable[V], leq: Callable[[V, V], bool]) -> Lattice[V]:
        """The elements, ordered by a test."""
        items = tuple(dict.fromkeys(elements))
        return cls(items, frozenset((a, b) for a in items for b in items if leq(a, b)))

    @classmethod
    def generated(cls, elements: Iterable[V], pairs: Iterable[tuple[V, V]]) -> Lattice[V]:
        """The least reflexive and transitive order in which a ≤ b for each pair."""
        above = {element: {element} for element in elements}
        for low, high in pairs:
            if low not in above or high not in above:
                raise ValueError(f"{low!r} ≤ {high!r} names something that is not an element")
            above[low].add(high)
        for middle in above:
            for row in above.values():
                if middle in row:
                    row |= above[middle]
        return cls.of(above, lambda a, b: b in above[a])

    @classmethod
    def chain(cls, *elements: V) -> Lattice[V]:
        """A total order, least first."""
        return cls.generated(elements, pairwise(elements))

    def _repr_svg_(self) -> str | None:
        from .hasse import svg

        return svg({"": self})

    def leq(self, a: V, b: V) -> bool:
        return (a, b) in self.order

    def join(self, a: V, b: V) -> V:
        """The least upper bound; `ValueError` if there is none."""
        try:
            return self._with_above[self._above[a] & self._above[b]]
        except KeyError:
            raise ValueError(f"{a!r} and {b!r} have no join here") from None

    def meet(self, a: V, b: V) -> V:
        """The greatest lower bound; `ValueError` if there is none."""
        try:
            return self.dual.join(a, b)
        except ValueError:
            raise ValueError(f"{a!r} and {b!r} have no meet here") from None

    @cached_property
    def top(self) -> V:
        return reduce(self.join, self.elements)

    @cached_property
    def bottom(self) -> V:
        return reduce(self.meet, self.elements)

    @cached_property
    def dual(self) -> Lattice[V]:
        """The same elements, upside down."""
        return Lattice(self.elements, frozenset((b, a) for a, b in self.order))

    def covers(self) -> Iterator[tuple[V, V]]:
        """The edges of the Hasse diagram: a < b with nothing between."""
        for a in self.elements:
            for b in self.elements:
                if a != b and self._above[a] & self.dual._above[b] == {a, b}:
                    yield a, b

    @cached_property
    def _above(self) -> dict[V, frozenset[V]]:
        return {a: frozenset(b for b in self.elements if self.leq(a, b)) for a in self.elements}

    @cached_property
    def _with_above(self) -> dict[frozenset[V], V]:
        return {above: element for element, above in self._above.items()}
