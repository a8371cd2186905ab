"""The laws of categories and functors, checked without trusting whoever built them.

Each object has an identity, each path has a composite, and a functor sends arrows to arrows:

>>> print(next(violations(Category.of("a", []))))
identity: a has no identity
>>> chain = Category.generated("abc", [("a", "b"), ("b", "c")])
>>> is_lawful(chain), is_lawful(Category.of("abc", [*chain.hasse(), *zip("abc", "abc")]))
(True, False)
>>> print(next(violations(Functor(chain, chain, {"a": "b", "b": "a", "c": "c"}))))
functor: a → b has no image b → a
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from .ascent import is_order, preserves
from .bitsets import members, spanning
from .functor import Functor
from .thin import Category, T

if TYPE_CHECKING:
    from .natural import NaturalTransformation
    from .tabulated import TabulatedCategory

    Structure = (
        Category[Any] | TabulatedCategory | Functor[Any, Any] | NaturalTransformation[Any, Any]
    )

_NOTHING = object()
_SMALL = 12
_is_small_order = lru_cache(maxsize=1024)(is_order)
"""The small stores of a corpus come in few shapes, and the answer depends on the rows alone."""


class Violation(NamedTuple):
    """A broken law, and the objects or arrows that show it."""

    law: str
    witness: tuple[Hashable, ...]
    message: str

    def __str__(self) -> str:
        return f"{self.law}: {self.message}"


def violations(structure: Structure) -> Iterator[Violation]:
    """Witnesses against the laws, lazily. There is one at least if any law is broken.

    The laws are `identity`, `composition`, `typing`, `unit`, `associativity`, `functor` and
    `component`. A functor's source and target are taken to be categories: check them first.
    """
    if isinstance(structure, Category):
        return _thin(structure)
    if isinstance(structure, Functor):
        return _functor(structure)
    from .natural import NaturalTransformation

    if isinstance(structure, NaturalTransformation):
        return _natural(structure)
    return _tabulated(structure)


def is_lawful(structure: Structure) -> bool:
    """Whether `violations` finds nothing."""
    return next(violations(structure), None) is None


def is_partial_order(category: Category[Any]) -> bool:
    """Whether it has neither `violations` nor `two_way_arrows`, found in one pass."""
    test = _is_small_order if len(category.rows) <= _SMALL else is_order
    return _has_identities(category) and test(category.rows)


def _has_identities(category: Category[Any]) -> bool:
    return category.identities == (1 << len(category.objects)) - 1


def two_way_arrows(category: Category[T]) -> Iterator[tuple[T, T]]:
    """Different objects with arrows both ways: lawful in a category, but not in an order."""
    rows, objects = category.rows, category.objects
    if is_order(rows):
        return
    sizes = [row.bit_count() for row in rows]
    # In a category, objects that reach each other reach equally many.
    peers: dict[int, int] = defaultdict(int)
    for a, row in enumerate(rows):
        if row & peers[sizes[a]]:
            for b in members(row & peers[sizes[a]]):
                if rows[b] >> a & 1:
                    yield objects[b], objects[a]
        if row:
            peers[sizes[a]] |= 1 << a


def _thin(category: Category[Any]) -> Iterator[Violation]:
    objects, rows = category.objects, category.rows
    if lacking := category.identities ^ (1 << len(objects)) - 1:
        for item in (objects[position] for position in members(lacking)):
            yield Violation("identity", (item,), f"{item} has no identity")
    if is_order(rows):
        return
    sizes = [row.bit_count() for row in rows]
    escapes: dict[int, list[int]] = {0: []}
    for position, row in enumerate(rows):
        if row not in escapes:
            escapes[row] = [b for b in spanning(row, rows, sizes) if rows[b] | row != row]
        for middle in escapes[row]:
            for end in members(rows[middle] & ~row & ~(1 << position)):
                a, b, c = objects[position], objects[middle], objects[end]
                message = f"{a} → {b} and {b} → {c} have no composite {a} → {c}"
                yield Violation("composition", (a, b, c), message)


def _functor(functor: Functor[Any, Any]) -> Iterator[Violation]:
    source, target, image = functor.source, functor.target, functor.objects
    places = [target.index.get(image.get(item, _NOTHING), -1) for item in source.objects]
    if -1 in places:
        for item in (item for item, place in zip(source.objects, places, strict=True) if place < 0):
            yield Violation("functor", (item,), f"{item} has no image in the target")
        return
    if not any(source.rows):
        return
    if _has_identities(target) and preserves(source.rows, places, target.rows):
        return
    sizes = [row.bit_count() for row in source.rows]

    @cache
    def nearest(row: int) -> dict[Hashable, Hashable]:
        ends = (source.objects[b] for b in spanning(row, source.rows, sizes))
        return {image[end]: end for end in ends}

    for a, row in zip(source.objects, source.rows, strict=True):
        for b in nearest(row).values():
            if (image[a], image[b]) not in target:
                message = f"{a} → {b} has no image {image[a]} → {image[b]}"
                yield Violation("functor", (a, b), message)


def _natural(transformation: NaturalTransformation[Any, Any]) -> Iterator[Violation]:
    if faults := [*_functor(transformation.source), *_functor(transformation.target)]:
        yield from faults
        return
    for item, (a, b) in transformation.components.items():
        if (a, b) not in transformation.source.target:
            yield Violation("component", (item,), f"{item} needs an arrow {a} → {b}")


def _tabulated(category: TabulatedCategory) -> Iterator[Violation]:
    # The equations mean nothing until every arrow that they name is in place.
    faults = list(_structure(category))
    yield from faults or _equations(category)


def _successors(category: TabulatedCategory) -> dict[Hashable, list[Hashable]]:
    leaving = defaultdict(list)
    for name, (source, _) in category.arrows.items():
        leaving[source].append(name)
    return {name: leaving[target] for name, (_, target) in category.arrows.items()}


def _structure(category: TabulatedCategory) -> Iterator[Violation]:
    arrows, objects = category.arrows, set(category.objects)
    for name, ends in arrows.items():
        if not objects.issuperset(ends):
            yield Violation("typing", (name,), f"{name} does not join two objects")
    for item in category.objects:
        if tuple(arrows.get(category.identities.get(item), ())) != (item, item):
            yield Violation("identity", (item,), f"{item} has no identity from itself to itself")
    for f, successors in _successors(category).items():
        for g in successors:
            if (f, g) not in category.composites:
                yield Violation("composition", (f, g), f"{f} then {g} has no composite")
    for (f, g), h in category.composites.items():
        if f not in arrows or g not in arrows or arrows[f][1] != arrows[g][0]:
            yield Violation("typing", (f, g), f"{f} then {g} is not a path")
        elif tuple(arrows.get(h, ())) != (arrows[f][0], arrows[g][1]):
            message = f"{f} then {g} is {h}, which is no arrow {arrows[f][0]} → {arrows[g][1]}"
            yield Violation("typing", (f, g, h), message)


def _equations(category: TabulatedCategory) -> Iterator[Violation]:
    then, successors = category.composites, _successors(category)
    for f, (source, target) in category.arrows.items():
        for pair in (category.identities[source], f), (f, category.identities[target]):
            if then[pair] != f:
                yield Violation("unit", pair, f"{pair[0]} then {pair[1]} is {then[pair]}, not {f}")
        for g in successors[f]:
            for h in successors[g]:
                left, right = then[then[f, g], h], then[f, then[g, h]]
                if left != right:
                    message = f"({f}, {g}), {h} is {left}, but {f}, ({g}, {h}) is {right}"
                    yield Violation("associativity", (f, g, h), message)
