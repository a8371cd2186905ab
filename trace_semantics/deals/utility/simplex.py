"""Confirming a linear program's optimum in exact arithmetic, and mending it if it is slightly off.

Every variable has two bounds, so any basis gives a proven bound on the objective, and the dual
simplex method can go on from it. From a solver's basis that takes few steps, or none.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count

from ...dialogue.budget import Budget

Row = dict[int, Fraction]
"""A coefficient for each variable that has one, and a constant under `ONE`."""
Box = Sequence[tuple[Fraction, Fraction]]
ONE = -1
_PATIENCE, _OVERHEAD = 200, 50


def evaluate(row: Row, point: Sequence[Fraction]) -> Fraction:
    terms = (a if j == ONE else a * point[j] for j, a in row.items() if j == ONE or point[j])
    return sum(terms, Fraction(0))


class Tableau:
    """Equations `row = 0` and an objective, solved for the likeliest variables that will serve."""

    def __init__(
        self, equations: Sequence[Row], objective: Row, likeliest: Iterable[int], budget: Budget
    ) -> None:
        self.rows, self.objective = [dict(row) for row in equations], dict(objective)
        self.basis: dict[int, int] = {}
        self.budget, self._raised = budget, set[int]()
        for variable in likeliest:
            free = (i for i, row in enumerate(self.rows) if variable in row and i not in self.basis)
            if (index := min(free, key=lambda i: len(self.rows[i]), default=None)) is not None:
                self._pivot(index, variable)

    def prefer(self, raised: Iterable[int]) -> None:
        """Start these variables at their upper bounds, where the objective does not care."""
        self._raised = set(raised)

    def maximise(self, box: Box, least: Fraction | None = None) -> list[Fraction] | None:
        """The best point in the box; `None` if there is none, or none that is above `least`."""
        for step in count():
            self.budget.spend(_OVERHEAD + sum(map(len, self.rows)))
            self._raised.update(j for j, cost in self.objective.items() if cost > 0)
            self._raised.difference_update(j for j, cost in self.objective.items() if cost < 0)
            point = [ends[j in self._raised] for j, ends in enumerate(box)]
            if least is not None and evaluate(self.objective, point) <= least:
                break
            faults = []
            for index, j in self.basis.items():
                point[j] = Fraction(0)
                point[j] = -evaluate(self.rows[index], point)
                if excess := point[j] - min(max(point[j], box[j][0]), box[j][1]):
                    faults.append((j, index, excess))
            if not faults:
                return point
            # The worst fault is the quicker way, and Bland's rule the one that cannot cycle.
            hurried = step < _PATIENCE
            leaving, index, excess = max(faults, key=lambda f: abs(f[2]) if hurried else -f[0])
            if (entering := self._entering(index, excess, box, hurried=hurried)) is None:
                break
            (self._raised.add if excess > 0 else self._raised.discard)(leaving)
            self._pivot(index, entering)
        return None

    def _entering(self, index: int, excess: Fraction, box: Box, *, hurried: bool) -> int | None:
        """The cheapest variable that can take up an excess, once cheaper ones are used up."""
        row, left = self.rows[index], abs(excess)
        helpful = [
            (abs(self.objective.get(j, 0) / a), j)
            for j, a in row.items()
            if j not in (ONE, self.basis[index])
            and box[j][0] != box[j][1]
            and ((a > 0) == (excess > 0)) != (j in self._raised)
        ]
        for _, j in sorted(helpful):
            left -= abs(row[j]) * (box[j][1] - box[j][0])
            if left <= 0 or not hurried:
                return j
            self._raised ^= {j}
        return None

    def _pivot(self, index: int, variable: int) -> None:
        scale = self.rows[index][variable]
        pivot = self.rows[index] = {j: a / scale for j, a in self.rows[index].items()}
        self.basis[index] = variable
        cost = len(pivot) * (1 + scale.denominator.bit_length() // 256)
        for row in (*self.rows, self.objective):
            if row is not pivot and (factor := row.get(variable)):
                self.budget.spend(cost, on_credit=True)
                for j, a in pivot.items():
                    if value := row.get(j, 0) - factor * a:
                        row[j] = value
                    else:
                        row.pop(j, None)
