"""Asking HiGHS, through scipy, about a linear program. It works in floats, so it only advises."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from fractions import Fraction
from threading import Lock
from typing import Any, NamedTuple

from .simplex import ONE, Box, Row, evaluate

MAX_NODES = 2_000
_SECONDS = 20  # a last resort: the limit on nodes is the one that every machine meets alike
_FARTHEST = 10**9
_ONE_AT_A_TIME = Lock()


class Advice(NamedTuple):
    """A point, if one was found, and whether HiGHS ruled out any that is better."""

    point: list[Fraction] | None
    complete: bool


def _clipped(number: Fraction, limit: int) -> float:
    return float(max(Fraction(-limit), min(number, Fraction(limit))))


def _scaled(rows: Sequence[Row], origin: Sequence[Fraction], units: Sequence[Fraction]) -> Any:
    """A matrix with each row's greatest coefficient 1, and the rows' values at the origin."""
    import numpy

    matrix, constants = numpy.zeros((len(rows), len(units))), numpy.zeros(len(rows))
    for i, row in enumerate(rows):
        terms = {j: a * units[j] for j, a in row.items() if j < len(units) and j != ONE}
        scale = max(map(abs, terms.values()), default=0) or Fraction(1)
        matrix[i, list(terms)] = [float(a / scale) for a in terms.values()]
        constants[i] = _clipped(evaluate(row, origin) / scale, 10**18)
    return matrix, constants


def basis(
    gains: Sequence[Row], choices: Sequence[Row], objective: Row, box: Box
) -> tuple[list[int], list[int]]:
    """With fractions allowed: the variables, then each gain, by how surely they are in the best
    basis; and those that are at their upper bounds."""
    import numpy
    from scipy.optimize import linprog  # type: ignore[import-untyped, unused-ignore]

    origin, units = [low for low, _ in box], [high - low for low, high in box]
    matrix, constants = _scaled([objective, *gains, *choices], origin, units)
    upper, equal = slice(1, len(gains) + 1), slice(len(gains) + 1, None)
    system = -matrix[upper], constants[upper], matrix[equal], -constants[equal]
    found = linprog(-matrix[0], *system, bounds=(0, 1), method="highs-ds")
    if not found.success:
        return [*range(len(box), len(box) + len(gains)), *range(len(box))], []
    costs = abs(numpy.r_[found.lower.marginals + found.upper.marginals, found.ineqlin.marginals])
    room = numpy.r_[numpy.minimum(found.x, 1 - found.x), found.slack]
    size = numpy.r_[found.x, found.slack]
    order = numpy.lexsort((-size, -room, costs))
    return order.tolist(), numpy.flatnonzero(found.x > 0.5).tolist()


def best_whole(
    gains: Sequence[Row],
    choices: Sequence[Row],
    objective: Row,
    box: Box,
    whole: Collection[int],
    near: Sequence[Fraction],
    nodes: int = MAX_NODES,
) -> Advice:
    """The best point at which no gain is negative, each choice is 0, and these are integers."""
    import numpy
    from scipy.optimize import milp

    # Measured from near the answer, the numbers are small and floats lose little.
    origin = [Fraction(round(near[j])) if j in whole else near[j] for j in range(len(box))]
    units = [Fraction(1 if j in whole else high - low or 1) for j, (low, high) in enumerate(box)]
    ends = [[(e - x) / u for e in pair] for pair, x, u in zip(box, origin, units, strict=True)]
    bounds = numpy.array([[_clipped(e, _FARTHEST) for e in p] for p in ends])
    matrix, constants = _scaled([objective, *gains, *choices], origin, units)
    tops = numpy.r_[[numpy.inf] * len(gains), -constants[len(gains) + 1 :]]
    with _silenced():
        found = milp(
            -1000 * matrix[0],  # so that its absolute gap, which scipy cannot set, is far smaller
            integrality=[j in whole for j in range(len(box))],
            bounds=(bounds[:, 0], bounds[:, 1]),
            constraints=(matrix[1:], -constants[1:], tops),
            options={"node_limit": nodes, "time_limit": _SECONDS, "mip_rel_gap": 0},
        )
    complete = found.status in (0, 2) and bool(abs(bounds).max() < _FARTHEST)
    if found.x is None:
        return Advice(None, complete)
    steps = [round(x) if j in whole else Fraction(x) for j, x in enumerate(found.x.tolist())]
    return Advice([x + u * s for x, u, s in zip(origin, units, steps, strict=True)], complete)


@contextmanager
def _silenced() -> Iterator[None]:
    """Some builds of HiGHS print debugging lines past `sys.stdout`, which would spoil our JSON."""
    with _ONE_AT_A_TIME, ExitStack() as stack:
        with suppress(OSError):
            stack.callback(os.close, saved := os.dup(1))
            stack.callback(os.dup2, saved, 1)
            os.dup2(stack.enter_context(open(os.devnull, "wb")).fileno(), 1)
        yield
