"""The search as a linear program: HiGHS proposes, and exact arithmetic decides.

There is a variable for the distance along each line, one from 0 to 1 for each value on a menu, and
after those one for each party's gain.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count

from ...dialogue.budget import Budget
from ...syntax.numbers import centre, simplest
from . import highs
from .private import Missing
from .simplex import ONE, Box, Row, Tableau, evaluate
from .survey import EASE, Best, Gains, Survey

_STEPS, _PROOF_STEPS = 1_500_000, 250_000
_FINEST = 10**7
_ZERO, _UNIT = Fraction(0), Fraction(1)
Point = list[Fraction]


def undecided() -> Missing:
    return Missing("the search for a better outcome passed its limit of steps")


class Program:
    """No party below its floor, for the greatest total gain. If `strict`, there must be some."""

    def __init__(self, survey: Survey, floors: Gains, *, strict: bool) -> None:
        self.survey, self.strict = survey, strict
        lines, menus = survey.lines, survey.menus.values()
        columns = [line.slopes for line in lines] + [g for menu in menus for g, _ in menu]
        self.box = [(_ZERO, Fraction(line.domain.high - line.domain.low)) for line in lines]
        self.box += [(_ZERO, _UNIT)] * (len(columns) - len(lines))
        self.fluid = {j for j, line in enumerate(lines) if line.domain.continuous}
        self.whole = set(range(len(columns))) - self.fluid
        index = count(len(lines))
        self.choices = [{ONE: -_UNIT, **{next(index): _UNIT for _ in menu}} for menu in menus]
        self.eases = [Fraction(slack) * EASE for slack in survey.slacks(floors)]
        self.gains: list[Row] = [
            {j: Fraction(column[i]) for j, column in enumerate(columns) if column[i]}
            | {ONE: Fraction(base) - Fraction(centre(floor)) + self.eases[i]}
            for i, (base, floor) in enumerate(zip(survey.base, floors, strict=True))
        ]
        totals = {
            j: sum((g.get(j, _ZERO) for g in self.gains), _ZERO) for j in range(ONE, len(columns))
        }
        self.total: Row = {j: a for j, a in totals.items() if a}
        self._gain_box = [
            (_ZERO, abs(g[ONE]) + sum(abs(a) * self.box[j][1] for j, a in g.items() if j != ONE))
            for g in self.gains
        ]
        likeliest, raised = highs.basis(self.gains, self.choices, self.total, self.box)
        equations = [{**g, len(columns) + i: -_UNIT} for i, g in enumerate(self.gains)]
        budget = Budget(_STEPS, undecided)
        self.tableau = Tableau([*equations, *self.choices], self.total, likeliest, budget)
        self.tableau.prefer(raised)

    def best(self) -> Best | None:
        """The best outcome; `None` if there is none; `Missing` if that cannot be settled."""
        point = self._relaxed(self.box)
        if point and self._fractional(point):
            point = self._whole(point)
        return self._outcome(self._without_ease(point)) if point else None

    def _relaxed(self, box: Box, rival: Point | None = None) -> Point | None:
        """The best point with fractions allowed, if it is good enough and beats the rival."""
        least = evaluate(self.total, rival) if rival else _ZERO if self.strict else None
        point = self.tableau.maximise([*box, *self._gain_box], least)
        if point and self.strict and evaluate(self.total, point) <= self._noise():
            return None
        return point

    def _noise(self) -> Fraction:
        """The gain that easing the floors could buy by itself, going by their shadow prices."""
        costs, eases = self.tableau.objective, enumerate(self.eases, len(self.box))
        prices = (e * (1 + (abs(costs.get(j, _ZERO)) if self.fluid else 0)) for j, e in eases)
        return 4 * sum(prices, _ZERO)

    def _fractional(self, point: Point) -> list[int]:
        return [j for j in self.whole if point[j].denominator > 1]

    def _pinned(self, point: Point) -> Box:
        return [(point[j],) * 2 if j in self.whole else ends for j, ends in enumerate(self.box)]

    def _whole(self, near: Point) -> Point | None:
        """HiGHS's best point in whole numbers, then a proof, by branching, that none is better."""
        advice = highs.best_whole(self.gains, self.choices, self.total, self.box, self.whole, near)
        best = advice.point and self._relaxed(self._pinned(advice.point))
        budget = self.tableau.budget
        budget.limit = budget.spent + (_PROOF_STEPS if best or self._trusts(advice) else _STEPS)
        waiting = [self.box]
        with suppress(Missing):
            while waiting:
                point = self._relaxed(box := waiting[-1], best)
                waiting.pop()
                if point and (split := self._fractional(point)):
                    j = min(
                        split, key=lambda j: (box[j][1] - box[j][0], abs(2 * (point[j] % 1) - 1))
                    )
                    below = Fraction(math.floor(point[j]))
                    halves = [(box[j][0], below), (below + 1, box[j][1])]
                    halves = halves if 2 * (point[j] - below) > 1 else halves[::-1]
                    waiting += ([*box[:j], half, *box[j + 1 :]] for half in halves)
                elif point:
                    best = point
        if waiting and not best and not self._trusts(advice):
            raise undecided()
        budget.limit = budget.spent + _STEPS
        return best

    def _trusts(self, advice: highs.Advice) -> bool:
        """Whether HiGHS found nothing better, among numbers coarse enough for floats to part."""
        exact = (row for row, ease in zip(self.gains, self.eases, strict=True) if not ease)
        if not advice.complete or not _coarse([a for r in exact for j, a in r.items() if j != ONE]):
            return False
        if advice.point is None:
            return True
        largest = max((abs(a) for j, a in self.total.items() if j != ONE), default=_ZERO)
        gain = evaluate(self.total, advice.point) - sum(self.eases)
        return self.strict and gain <= largest / _FINEST

    def _without_ease(self, point: Point) -> Point:
        """The same choices with every party fully whole, unless rounding has left no room."""
        if not (self.fluid and any(self.eases)):
            return point
        floors = [(e, max(e, top)) for e, (_, top) in zip(self.eases, self._gain_box, strict=True)]
        least = evaluate(self.total, point) / 2
        return self.tableau.maximise([*self._pinned(point), *floors], least) or point

    def _outcome(self, point: Point) -> Best:
        outcome, at = dict(self.survey.origin), iter(point)
        for line in self.survey.lines:
            outcome[line.issue] = simplest(Fraction(line.domain.low) + next(at))
        for issue, menu in self.survey.menus.items():
            [outcome[issue]] = [value for _, value in menu if next(at)]
        return evaluate(self.total, point) - sum(self.eases), outcome


def _coarse(numbers: Sequence[Fraction]) -> bool:
    """Whether they are all modest multiples of one unit."""
    scale = math.lcm(*(number.denominator for number in numbers))
    multiples = [abs(int(number * scale)) for number in numbers]
    return max(multiples, default=0) <= _FINEST * math.gcd(*multiples)
