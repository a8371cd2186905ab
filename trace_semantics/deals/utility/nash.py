"""Nash's bargaining solution: the outcome with the greatest product of gains over no deal.

A price of 50 splits this surplus evenly:

>>> import trace_semantics as ts
>>> setup = ts.loads('''
... agents: seller, buyer
... issue price: 0..1000
... utility seller: price - 40
... utility buyer: 60 - price
... seller: propose {price: 53}
... ''').protocol.game.setup
>>> solutions(setup.issues, list(setup.privates.values()), (0, 0), 1)
((10, 10),)
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import ge

from ...dialogue.budget import Budget
from ...syntax.numbers import Number, centre, compare, simplest
from ..proposal import Issues, size
from . import space
from .private import Missing, Private
from .survey import Gains, Line, Scenario, undominated

MAX_STEPS = 500_000
_HALVINGS = 64
"""Of a continuous issue that three or more parties care about: past what a float can show."""


def solutions(
    issues: Issues, parties: Sequence[Private], floors: Gains, now: int
) -> tuple[Gains, ...]:
    """The gains over `floors` at each solution; none if the outcomes cannot all be searched."""
    return _solutions(space.scenario_of(issues, parties, now), *floors)


# The dialogues of a corpus tend to share a few scenarios.
@lru_cache(maxsize=512, typed=True)
def _solutions(scenario: Scenario, *floors: Number) -> tuple[Gains, ...]:
    issues, parties, now = dict(scenario.issues), scenario.parties, scenario.now
    budget = Budget(MAX_STEPS, space.too_long)
    try:
        if not space.is_additive(issues, parties):
            if math.prod(size(d) or math.inf for d in issues.values()) > space.MAX_LISTED:
                return ()
            worths = (scenario.worth(dict(terms.values)) for terms in space.listed(issues))
            return _greatest((_over(worth, floors) for worth in worths), len(parties))
        points, lines = space.efficient(issues, parties, now, budget)
        starts = [_over(point, floors) for point in points]
        return _greatest(_candidates(starts, lines, budget), len(parties))
    except (Missing, OverflowError):
        return ()


def _over(worth: Gains, floors: Gains) -> Gains:
    pairs = zip(worth, floors, strict=True)
    return tuple(centre(a) - centre(b) if compare(a, b) else 0 for a, b in pairs)


def _greatest(points: Iterable[Gains], parties: int) -> tuple[Gains, ...]:
    """No deal is always a candidate. Where every product is 0, the unbeaten points tie."""
    viable = {point: math.prod(point) for point in points if min(point) >= 0}
    viable[(0,) * parties] = 0
    if most := max(viable.values()):
        return tuple(p for p, product in viable.items() if not compare(Fraction(product) / most, 1))
    few = [point for point, _ in undominated(viable.items())]
    Budget(MAX_STEPS, space.too_long).spend(len(few) ** 2 * (parties > 2))
    return tuple(
        p for p in few if parties < 3 or not any(q != p and all(map(ge, q, p)) for q in few)
    )


def _length(line: Line) -> Number:
    return line.domain.high - line.domain.low


def _moved(start: Gains, line: Line, step: Number) -> Gains:
    moved = (gain + slope * step for gain, slope in zip(start, line.slopes, strict=True))
    return tuple(simplest(x) if isinstance(x, Fraction) else x for x in moved)


def _candidates(starts: list[Gains], lines: Sequence[Line], budget: Budget) -> Iterator[Gains]:
    """Points that include every solution, given the best points with each line at its low end."""
    contested = []
    for line in lines:
        if min(line.slopes) >= 0:
            starts = [_moved(start, line, _length(line)) for start in starts]
        elif max(line.slopes) > 0:
            contested.append(line)
    whole = sorted((line for line in contested if not line.domain.continuous), key=_length)
    solved = [line for line in contested if line.domain.continuous] or whole[-1:]
    for line in (line for line in whole if line not in solved):
        budget.spend(10 * len(starts) * (_length(line) + 1))
        steps = range(int(_length(line)) + 1)
        starts = [p for p, _ in undominated((_moved(s, line, k), k) for s in starts for k in steps)]
    if not solved:
        yield from starts
    for start in starts:
        for corner, line in _edges(start, solved):
            yield from _peaks(corner, line, budget)


def _edges(start: Gains, lines: Sequence[Line]) -> Iterator[tuple[Gains, Line]]:
    """The frontier along some lines. The first of two parties gives up the cheapest first."""
    if len(lines) < 2:
        yield from ((start, line) for line in lines)
        return
    if len(start) > 2:
        raise Missing("three or more parties contest several continuous issues")
    for line in lines:
        start = _moved(start, line, _length(line) * (line.slopes[0] > 0))
    for line in sorted(lines, key=lambda line: line.slopes[1] / Fraction(line.slopes[0])):
        if line.slopes[0] > 0:
            line = line._replace(slopes=tuple(-slope for slope in line.slopes))
        yield start, line
        start = _moved(start, line, _length(line))


def _peaks(start: Gains, line: Line, budget: Budget) -> list[Gains]:
    """The best points of a line on which nobody loses. The product has one peak there."""
    budget.spend(10 * len(start))
    start = tuple(Fraction(gain) for gain in start)
    zeros = [(Fraction(-g) / Fraction(s), s) for g, s in zip(start, line.slopes, strict=True) if s]
    low = max([Fraction(0), *(zero for zero, slope in zeros if slope > 0)])
    high = min([Fraction(_length(line)), *(zero for zero, slope in zeros if slope < 0)])
    if low > high or any(g < 0 for g, s in zip(start, line.slopes, strict=True) if not s):
        return []
    if low < high and any(not g and not s for g, s in zip(start, line.slopes, strict=True)):
        return _level(start, line, low, high, budget)
    peak = _peak([zero for zero, _ in zeros], low, high, budget)
    if line.domain.continuous:
        return [_moved(start, line, peak)]
    return [_moved(start, line, step) for step in {math.floor(peak), math.ceil(peak)}]


def _level(start: Gains, line: Line, low: Number, high: Number, budget: Budget) -> list[Gains]:
    """A party gains nothing anywhere on this line, so all of it ties."""
    if line.domain.continuous:
        raise Missing("a continuum of outcomes may tie")
    budget.spend(10 * (high - low))
    return [_moved(start, line, step) for step in range(math.ceil(low), math.floor(high) + 1)]


def _peak(zeros: Sequence[Fraction], low: Fraction, high: Fraction, budget: Budget) -> Fraction:
    """Where a product of straight lines with these zeros is greatest."""
    if len(zeros) == 2:
        return min(max(low, (zeros[0] + zeros[1]) / 2), high)
    halvings = _HALVINGS + int(high - low).bit_length() if low < high else 0
    budget.spend(halvings * len(zeros))
    for _ in range(halvings):
        middle = (low + high) / 2
        rising = sum(1 / (middle - zero) for zero in zeros) > 0
        low, high = (middle, high) if rising else (low, middle)
    return simple if low <= (simple := low.limit_denominator()) <= high else low
