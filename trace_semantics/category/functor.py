"""Functors between thin categories, which their action on objects determines.

Functors compose, and the inclusion of a category in itself is a unit:

>>> letters, digits = Category.generated("ab", [("a", "b")]), Category.generated([1, 2], [(1, 2)])
>>> rank = Functor(letters, digits, {"a": 1, "b": 2})
>>> Functor.inclusion(letters, letters).then(rank) == rank
True
>>> rank.then(Functor.inclusion(digits, digits)) == rank
True
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from .thin import Category

S = TypeVar("S", bound=Hashable)
T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


@dataclass(frozen=True)
class Functor(Generic[S, T]):
    """A map of objects that claims to send each arrow to an arrow; `violations` tests it."""

    source: Category[S]
    target: Category[T]
    objects: Mapping[S, T]

    @staticmethod
    def inclusion(source: Category[S], target: Category[S]) -> Functor[S, S]:
        """The functor that sends each object to itself."""
        return Functor(source, target, {item: item for item in source.objects})

    def __call__(self, item: S) -> T:
        return self.objects[item]

    def then(self, other: Functor[T, U]) -> Functor[S, U]:
        """The composite: this functor, then `other`."""
        if self.target != other.source:
            raise ValueError("the first functor does not end where the second starts")
        images = {a: other(b) for a, b in self.objects.items() if b in other.objects}
        return Functor(self.source, other.target, images)
