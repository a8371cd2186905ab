"""Finite categories given by named arrows and a composition table.

A monoid is a category with one object. Addition modulo 2 has the unit 0, and not 1:

>>> from .laws import is_lawful
>>> arrows = {0: ("*", "*"), 1: ("*", "*")}
>>> sums = {(f, g): (f + g) % 2 for f in arrows for g in arrows}
>>> [is_lawful(TabulatedCategory(["*"], arrows, {"*": unit}, sums)) for unit in arrows]
[True, False]
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class TabulatedCategory:
    """A would-be category, which need not be thin.

    `arrows` gives each arrow's source and target, `identities` each object's identity arrow,
    and `composites[f, g]` the arrow "f, then g".
    """

    objects: Sequence[Hashable]
    arrows: Mapping[Hashable, tuple[Hashable, Hashable]]
    identities: Mapping[Hashable, Hashable]
    composites: Mapping[tuple[Hashable, Hashable], Hashable]
