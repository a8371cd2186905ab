"""Additive utilities as numbers: what one outcome is worth, and what each change from it gains.

>>> undominated([((3, 1), "a"), ((1, 1), "b"), ((1, 3), "c")])
[((3, 1), 'a'), ((1, 3), 'c')]
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import ge, itemgetter
from typing import NamedTuple, TypeVar

from ...syntax.numbers import Number, centre, error, tolerance
from ..proposal import Domain, Range, Stamped, Terms, Value, values
from .private import Private

T = TypeVar("T")
Gains = tuple[Number, ...]
Menu = list[tuple[Gains, Value]]
Best = tuple[Number, dict[str, Value]]
"""A total gain, and the outcome that gives it."""

GAINS = itemgetter(0)
"""Those of a point, which comes with what leads to it."""
EASE = Fraction(1, 20)
"""The part of a party's slack that may go to undo rounding along a line."""


class Line(NamedTuple):
    """An issue along which each party gains a fixed amount for each unit."""

    issue: str
    domain: Range
    slopes: Gains


class Scenario(NamedTuple):
    issues: tuple[tuple[str, Domain], ...]
    parties: tuple[Private, ...]
    now: int

    def worth(self, outcome: dict[str, Value]) -> Gains:
        offer = Stamped(Terms(outcome), self.now)
        return tuple(party.value(offer, self.now) for party in self.parties)


class Survey(NamedTuple):
    """`errors` has the most by which a root or logarithm may have put each party's values out."""

    origin: dict[str, Value]
    base: Gains
    lines: list[Line]
    menus: dict[str, Menu]
    errors: Gains

    def slacks(self, floors: Gains) -> Gains:
        """How far below its floor each party still ties. One with exact values has none."""
        # Just inside the tolerance, so that rounding cannot turn what is found into a loss.
        return tuple(
            0.9999 * tolerance(floor) if float in (type(base), type(floor)) else most + error(floor)
            for base, floor, most in zip(self.base, floors, self.errors, strict=True)
        )


# The dialogues of a corpus tend to share a few scenarios.
@lru_cache(maxsize=64)
def survey(scenario: Scenario, straight: Sequence[str]) -> Survey:
    """The `straight` issues as lines, and the others as menus of what each value gains."""
    issues = dict(scenario.issues)
    origin = {issue: d.low if isinstance(d, Range) else d[0] for issue, d in issues.items()}
    first = scenario.worth(origin)
    base, errors = tuple(map(centre, first)), list(map(error, first))

    def effect(issue: str, value: Value) -> Gains:
        worth = scenario.worth({**origin, issue: value})
        errors[:] = map(max, errors, map(error, worth))
        return tuple(centre(a) - b for a, b in zip(worth, base, strict=True))

    def line(issue: str, domain: Range) -> Line:
        width, gains = domain.high - domain.low, effect(issue, domain.high)
        return Line(issue, domain, tuple(Fraction(g) / width if width else 0 for g in gains))

    lines = [line(k, d) for k, d in issues.items() if k in straight and isinstance(d, Range)]
    menus = {
        issue: undominated({effect(issue, v): v for v in values(domain)[::-1]}.items())
        for issue, domain in issues.items()
        if issue not in straight
    }
    return Survey(origin, base, lines, menus, tuple(errors))


def undominated(points: Iterable[tuple[Gains, T]]) -> list[tuple[Gains, T]]:
    """Drop points that another is as good as throughout. With two parties, all of them."""
    kept: list[tuple[Gains, T]] = []
    for point in sorted(points, key=GAINS, reverse=True):
        # In this order the last kept is the one rival for two parties, and a likely one for more.
        if not kept or not all(map(ge, kept[-1][0], point[0])):
            kept.append(point)
    return kept
