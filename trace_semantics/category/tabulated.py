"""Finite categories given by named arrows and a composition table."""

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
