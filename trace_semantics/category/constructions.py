"""New categories from old. Each result is a category that carries its own witnesses.

>>> ann = Category.generated("abc", [("a", "b"), ("b", "c")])
>>> bob = Category.generated("abc", [("a", "c"), ("c", "b")])

The meet has what all have, and the join what any has. Each absorbs the other:

>>> list(meet(ann, bob).arrows())
[('a', 'b'), ('a', 'c')]
>>> join(ann, meet(ann, bob)) == ann == meet(ann, join(ann, bob))
True
>>> [is_lawful(functor) for functor in meet(ann, bob).inclusions]
[True, True]

The opposite of the opposite is the original:

>>> opposite(opposite(ann)) == ann
True

A pair of functors into the factors is one functor into the product:

>>> square, same = product(ann, ann), Functor.inclusion(ann, ann)
>>> [square.pair(same, same).then(projection) == same for projection in square.projections]
[True, True]
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from math import prod
from typing import Any, TypeVar

from .functor import Functor, S
from .laws import is_lawful, violations
from .tabulated import TabulatedCategory
from .thin import Category, T

MAX_PRODUCT = 20_000
Reversible = TypeVar("Reversible", Category[Any], TabulatedCategory, Functor[Any, Any])


class Bound(Category[T]):
    """A category below or above some others, with the inclusions that show it, in their order."""

    def __init__(self, made: Category[T], others: Sequence[Category[T]], *, below: bool) -> None:
        super().__init__(made.objects, made.rows)
        self._others, self._below = others, below

    @property
    def inclusions(self) -> tuple[Functor[T, T], ...]:
        ends = ((self, other) if self._below else (other, self) for other in self._others)
        return tuple(itertools.starmap(Functor.inclusion, ends))


class Product(Category[tuple[Any, ...]]):
    """Tuples of objects, with an arrow wherever every factor has one."""

    def __init__(self, made: Category[tuple[Any, ...]], factors: Sequence[Category[Any]]) -> None:
        super().__init__(made.objects, made.rows)
        self._factors = list(factors)

    @property
    def projections(self) -> tuple[Functor[tuple[Any, ...], Any], ...]:
        return tuple(
            Functor(self, factor, {item: item[place] for item in self.objects})
            for place, factor in enumerate(self._factors)
        )

    def pair(self, first: Functor[S, Any], *rest: Functor[S, Any]) -> Functor[S, tuple[Any, ...]]:
        """The one functor into the product whose projections are these."""
        legs, source = (first, *rest), first.source
        if [leg.target for leg in legs] != self._factors or any(g.source != source for g in rest):
            raise ValueError("a pair takes one functor into each factor, all from one category")
        return Functor(source, self, {a: tuple(leg(a) for leg in legs) for a in source.objects})


def require_thin(*categories: object) -> None:
    """Constructions work on the Hasse arrows, which stand for the rest only under the laws."""
    for category in categories:
        if not isinstance(category, Category):
            raise TypeError(f"this takes a thin Category, not {type(category).__name__}")
        if not is_lawful(category):
            raise ValueError(f"this is not a category: {next(violations(category))}")


def _rows_over(objects: Sequence[T], category: Category[T]) -> list[int]:
    """The arrows between some of its objects, renumbered without listing the composites."""
    whole = Category.generated((*objects, *category.objects), category.hasse())
    mask = (1 << len(objects)) - 1
    return [row & mask for row in whole.rows[: len(objects)]]


def subcategory(
    category: Category[T], objects: Iterable[T], arrows: Iterable[tuple[T, T]] | None = None
) -> Bound[T]:
    """These objects with every arrow between them, or with just what `arrows` generate."""
    require_thin(category)
    kept = list(dict.fromkeys(objects))
    for item in kept:
        if item not in category.index:
            raise ValueError(f"{item} is not an object of the category")
    if arrows is None:
        return Bound(Category(kept, _rows_over(kept, category)), [category], below=True)
    for a, b in (given := list(arrows)):
        if (a, b) not in category:
            raise ValueError(f"{a} → {b} is not an arrow of the category")
    return Bound(Category.generated(kept, given), [category], below=True)


def meet(first: Category[T], *rest: Category[T]) -> Bound[T]:
    """The greatest common subcategory: the objects and arrows that all have."""
    require_thin(*(parts := (first, *rest)))
    objects = [item for item in first.objects if all(item in part.index for part in rest)]
    rows = _rows_over(objects, first)
    for part in rest:
        rows = [a & b for a, b in zip(rows, _rows_over(objects, part), strict=True)]
    return Bound(Category(objects, rows), parts, below=True)


def join(first: Category[T], *rest: Category[T]) -> Bound[T]:
    """The least category that includes all. Where they conflict, it has arrows both ways."""
    require_thin(*(parts := (first, *rest)))
    objects = (item for part in parts for item in part.objects)
    made = Category.generated(objects, (arrow for part in parts for arrow in part.hasse()))
    return Bound(made, parts, below=False)


def opposite(structure: Reversible) -> Reversible:
    """A category with every arrow turned round, or the same functor between the opposites."""
    if isinstance(structure, Functor):
        return Functor(opposite(structure.source), opposite(structure.target), structure.objects)
    if isinstance(structure, TabulatedCategory):
        arrows = {name: (b, a) for name, (a, b) in structure.arrows.items()}
        composites = {(g, f): h for (f, g), h in structure.composites.items()}
        return TabulatedCategory(structure.objects, arrows, structure.identities, composites)
    require_thin(structure)
    return Category.generated(structure.objects, ((b, a) for a, b in structure.hasse()))


def product(*factors: Category[Any]) -> Product:
    """The product. That of no categories has one object, the empty tuple."""
    require_thin(*factors)
    if (size := prod(len(factor.objects) for factor in factors)) > MAX_PRODUCT:
        raise ValueError(f"the product has {size:,} objects, and the limit is {MAX_PRODUCT:,}")
    every = [factor.objects for factor in factors]
    # An arrow is a composite of arrows that each move in one factor.
    steps = (
        ((*before, a, *after), (*before, b, *after))
        for place, factor in enumerate(factors)
        for a, b in factor.hasse()
        for before in itertools.product(*every[:place])
        for after in itertools.product(*every[place + 1 :])
    )
    return Product(Category.generated(itertools.product(*every), steps), factors)
