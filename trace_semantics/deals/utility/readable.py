"""A better outcome in few digits. The best one is often a fraction that no decimal can write."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from ...syntax.numbers import compare, simplest
from ..proposal import Value
from .survey import Gains, Line, Scenario

_NEARLY = Fraction(9_999, 10_000)
_SHORT, _LONGEST = 6, 15
_CORNERS, _REACH, _NODES = 64, 1000, 50
Outcome = dict[str, Value]


def is_short(value: Value, digits: int = _LONGEST) -> bool:
    """Whether it is a name, an integer, or a decimal of at most so many figures."""
    if isinstance(value, str | int):
        return True
    ratio = Fraction(value)
    return (ratio * Fraction(10) ** max(0, digits - _figures(ratio))).denominator == 1


def _figures(number: Fraction) -> int:
    """How many figures come before the point; less than 0 if zeros follow it."""
    size = math.log10(abs(number.numerator) or 1) - math.log10(number.denominator)
    return math.floor(size) + 1


def shortened(scenario: Scenario, floors: Gains, lines: Sequence[Line], best: Outcome) -> Outcome:
    """An outcome in short decimals that is exactly an improvement, with nearly all of the best's
    gain if that can be had; failing any, the best itself."""
    lines = [line for line in lines if line.domain.continuous and any(line.slopes)]
    if all(is_short(best[line.issue], _SHORT) for line in lines):
        return best

    def gain(outcome: Outcome) -> Fraction:
        pairs = list(zip(scenario.worth(outcome), floors, strict=True))
        signs = [compare(*pair) for pair in pairs]
        total = sum(Fraction(value) - Fraction(floor) for value, floor in pairs)
        return Fraction(total if min(signs) >= 0 < max(signs) else 0)

    widest = max(_figures(Fraction(line.domain.high - line.domain.low)) for line in lines)
    finest = min(_figures(Fraction(line.domain.high - line.domain.low)) for line in lines)
    grids = [Fraction(10) ** -n for n in range(min(0, -widest), _LONGEST - max(finest, -80))]
    grids = [grid for grid in grids if grid <= 1]
    enough, found, most = gain(best) * _NEARLY, best, Fraction(0)
    for stage, grid in enumerate(grids):
        tries = _corners(lines, best, grid)
        # The solver is slow to load, so plain rounding has a start of several digits.
        solved = [] if stage + finest < _SHORT else [grid]
        for candidates in (tries, *(_solved(scenario, floors, lines, best, g) for g in solved)):
            for outcome in candidates:
                if (total := gain(outcome)) > most:
                    found, most = outcome, total
            if most and most >= enough:
                return found
    return found


def _corners(lines: Sequence[Line], best: Outcome, grid: Fraction) -> Iterator[Outcome]:
    """The best, with each long value rounded down or up."""
    options = {}
    for issue, domain, _ in lines:
        value = Fraction(best[issue])
        if value not in (domain.low, domain.high):
            ends = (simplest(way(value / grid) * grid) for way in (math.floor, math.ceil))
            options[issue] = sorted({min(max(end, domain.low), domain.high) for end in ends})
    for choice in islice(product(*options.values()), _CORNERS):
        yield {**best, **dict(zip(options, choice, strict=True))}


def _solved(
    scenario: Scenario, floors: Gains, lines: Sequence[Line], best: Outcome, grid: Fraction
) -> Iterator[Outcome]:
    """The best point on the grid nearby, for where the room between the floors is narrow."""
    from . import highs
    from .simplex import ONE, Row

    start = next(_corners(lines, best, grid))
    box = [
        (
            Fraction(max(-_REACH, math.ceil((Fraction(low) - Fraction(start[issue])) / grid))),
            Fraction(min(_REACH, math.floor((Fraction(high) - Fraction(start[issue])) / grid))),
        )
        for issue, low, high in ((k.issue, k.domain.low, k.domain.high) for k in lines)
    ]
    gains: list[Row] = [
        {j: Fraction(line.slopes[i]) * grid for j, line in enumerate(lines)}
        | {ONE: Fraction(value) - Fraction(floor)}
        for i, (value, floor) in enumerate(zip(scenario.worth(start), floors, strict=True))
    ]
    total = {j: Fraction(sum(row[j] for row in gains)) for j in gains[0]}
    origin = [Fraction(0)] * len(lines)
    if steps := highs.best_whole(gains, [], total, box, range(len(lines)), origin, _NODES).point:
        moved = zip((line.issue for line in lines), steps, strict=True)
        yield start | {k: simplest(Fraction(start[k]) + step * grid) for k, step in moved}
