"""Maximising over a few linear inequalities exactly, by Fourier-Motzkin elimination."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

Inequality = tuple[Fraction, ...]
"""`(c, a1, …, an)` for c + a1·x1 + … + an·xn ≥ 0."""


def interval(
    inequalities: Iterable[Inequality], known: Sequence[Fraction] = ()
) -> tuple[Fraction, Fraction] | None:
    """The values of the last variable, given the others. It must be bounded both ways."""
    lows, highs = list[Fraction](), list[Fraction]()
    for constant, *slopes, last in inequalities:
        rest = constant + sum(a * x for a, x in zip(slopes, known, strict=True))
        if last:
            (lows if last > 0 else highs).append(-rest / last)
        elif rest < 0:
            return None
    return (max(lows), min(highs)) if max(lows) <= min(highs) else None


def _eliminate(inequalities: set[Inequality], spend: Callable[[int], None]) -> set[Inequality]:
    lower = [row for row in inequalities if row[-1] > 0]
    upper = [row for row in inequalities if row[-1] < 0]
    spend(20 * len(lower) * len(upper) + len(inequalities))
    rows = [row[:-1] for row in inequalities if not row[-1]]
    rows += [
        tuple(a / low[-1] - b / high[-1] for a, b in zip(low[:-1], high[:-1], strict=True))
        for low in lower
        for high in upper
    ]
    tightest: dict[Inequality, Fraction] = {}
    for constant, *slopes in rows:
        scale = max(map(abs, slopes)) or 1
        direction = tuple(slope / scale for slope in slopes)
        tightest[direction] = min(constant / scale, tightest.get(direction, constant / scale))
    return {(constant, *direction) for direction, constant in tightest.items()}


def maximise_first(
    inequalities: Iterable[Inequality], spend: Callable[[int], None]
) -> list[Fraction] | None:
    """A solution whose first variable is greatest, and whose others are midway in their room."""
    stages = [set(inequalities)]
    while len(next(iter(stages[-1]))) > 2:
        stages.append(_eliminate(stages[-1], spend))
    point: list[Fraction] = []
    for stage in reversed(stages):
        room = interval(stage, point)
        if room is None:
            return None
        point.append((room[0] + room[1]) / 2 if point else room[1])
    return point
