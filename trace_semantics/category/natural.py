"""Natural transformations between functors of thin categories.

Every square commutes there, so F ⇒ G exists just when each F(a) → G(a) does, and is unique:

>>> from .thin import Category
>>> chain = Category.generated([1, 2, 3], [(1, 2), (2, 3)])
>>> same, up = Functor.inclusion(chain, chain), Functor(chain, chain, {1: 2, 2: 3, 3: 3})
>>> NaturalTransformation(same, up).components
{1: (1, 2), 2: (2, 3), 3: (3, 3)}

They compose, and a functor's transformation to itself is a unit:

>>> rise = NaturalTransformation(same, up)
>>> rise.then(NaturalTransformation(up, up)) == rise
True
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic

from .functor import Functor, S, T, U


@dataclass(frozen=True)
class NaturalTransformation(Generic[S, T]):
    """A claim of an arrow `source(a)` → `target(a)` for each a; `violations` tests it."""

    source: Functor[S, T]
    target: Functor[S, T]

    def __post_init__(self) -> None:
        f, g = self.source, self.target
        if (f.source, f.target) != (g.source, g.target):
            raise ValueError("a natural transformation joins functors between the same categories")

    @property
    def components(self) -> dict[S, tuple[T, T]]:
        return {a: (self.source(a), self.target(a)) for a in self.source.source.objects}

    def then(self, other: NaturalTransformation[S, T]) -> NaturalTransformation[S, T]:
        """The vertical composite: F ⇒ G, then G ⇒ H."""
        if self.target != other.source:
            raise ValueError("the first transformation does not end where the second starts")
        return NaturalTransformation(self.source, other.target)

    def beside(self, other: NaturalTransformation[Any, U]) -> NaturalTransformation[S, U]:
        """The horizontal composite: of F ⇒ G and H ⇒ K, it is (F, then H) ⇒ (G, then K)."""
        return NaturalTransformation(self.source.then(other.source), self.target.then(other.target))
