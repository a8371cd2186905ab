"""The figures of a corpus as plain data, whose size does not grow with the corpus."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Estimate(NamedTuple):
    """A rate or a mean of `of` rows, with its 95% interval if it has one."""

    value: float
    of: int
    low: float | None = None
    high: float | None = None


class Nothing(NamedTuple):
    """Stands for a figure that has nothing to show."""

    why: str


class Rates(NamedTuple):
    """Each panel has a title and a rate for each group. Groups are given with their sizes."""

    groups: Mapping[str, int]
    panels: Mapping[str, Mapping[str, Estimate]]


class Concessions(NamedTuple):
    """Each group's mean after so many `offers`. `flat` agents had nothing at stake, and the
    fraction `again` of the others made more than one offer."""

    offers: Sequence[int]
    curves: Mapping[str, Sequence[Estimate]]
    flat: int
    again: float


class Matchups(NamedTuple):
    """A fraction for each player and opponent."""

    title: str
    field: str
    cells: Mapping[tuple[str, str], Estimate]


class Outcomes(NamedTuple):
    """How each group's rows ended; and the two sides' gains from deals, in bins and as means.

    A bin is `step` wide. `scaled` gains are fractions of each deal's stake, and others are in the
    log's units.
    """

    endings: Mapping[str, Mapping[str, int]]
    sides: tuple[str, str]
    bins: Mapping[tuple[float, float], int]
    means: Mapping[str, tuple[float, float]]
    step: float
    scaled: bool


Figure = Nothing | Rates | Concessions | Matchups | Outcomes
