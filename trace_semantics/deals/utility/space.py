"""Searching the outcomes that the issues allow for one that is better all round.

With additive utilities the search goes issue by issue, and keeps only the partial outcomes that
no other beats and that could still leave every party whole. Issues in which every utility is a
straight line are solved for, not listed.

Larger problems go to `program`.

A deal is off the frontier if a trade between issues would leave nobody worse off:

>>> import trace_semantics as ts
>>> text = '''
... issue x: 0..1
... issue y: 0..1
... utility ann: 2 * x - y
... utility bob: 2 * y - x
... ann: propose {x: %d, y: %d}
... bob: accept
... '''
>>> [ts.check(ts.loads(text % deal)).checks["pareto-space"] for deal in [(0, 0), (1, 1)]]
['fails', 'holds']
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from operator import add, ge, sub
from typing import NamedTuple

from ...dialogue.budget import Budget
from ...syntax.numbers import Number, centre, simplest
from ..proposal import Domain, Issues, Range, Terms, Value, size, values
from .linear import interval, maximise_first
from .private import Missing, Private
from .readable import shortened
from .shape import shape
from .survey import EASE, GAINS, Best, Gains, Line, Menu, Scenario, Survey, survey, undominated

MAX_STEPS = 2_000_000
MAX_LISTED = 50_000
_QUICK_STEPS = 150_000
_MOST_COLUMNS = 5_000
_SHORT_RANGE = 100
_FEW_LINES = 2

Choice = tuple[Value, ...]
Partial = list[tuple[Gains, Choice]]
"""Outcomes in which only the first few issues are settled."""


def too_long() -> Missing:
    return Missing(f"the search for a better outcome passed its limit of {MAX_STEPS:,} steps")


class Found(NamedTuple):
    """An outcome; and the greatest total gain, if it gave up a little of that to be readable."""

    outcome: Terms
    most: Number | None = None


def listed(issues: Issues) -> Iterator[Terms]:
    """Every outcome; or an even sample and then `Missing`, where there are too many."""
    sizes = [size(domain) for domain in issues.values()]
    total = math.inf if None in sizes else math.prod(filter(None, sizes))
    each = MAX_LISTED if total <= MAX_LISTED else max(2, int((MAX_LISTED / 5) ** (1 / len(sizes))))
    choices = product(*(_sample(domain, each) for domain in issues.values()))
    yield from (Terms(zip(issues, choice, strict=True)) for choice in islice(choices, MAX_LISTED))
    if total > MAX_LISTED:
        many = "a continuum of" if None in sizes else f"more than {MAX_LISTED:,}"
        raise Missing(
            f"there are {many} outcomes, a sample held none better, and the rest can be ruled "
            "out only for additive utilities that are linear in each continuous or very long issue"
        )


def _sample(domain: Domain, count: int) -> Sequence[Value]:
    total = size(domain)
    if total is not None:
        options = values(domain)
        if total <= count:
            return options
        return [options[step * (total - 1) // (count - 1)] for step in range(count)]
    assert isinstance(domain, Range)
    steps = 10 ** int(math.log10(count - 1))  # so that each is a short decimal
    width = Fraction(domain.high - domain.low) / steps
    return [simplest(Fraction(domain.low) + width * step) for step in range(steps + 1)]


def is_additive(issues: Issues, parties: Sequence[Private]) -> bool:
    """Whether `best_improvement` applies."""
    for party in parties:
        if party.utility is None or not (form := shape(party.utility)).additive:
            return False
        if form.curved and any((size(issues[i]) or math.inf) > MAX_LISTED for i in form.curved):
            return False
    return True


def best_improvement(
    issues: Issues, parties: Sequence[Private], floors: Gains, now: int, *, strict: bool
) -> Found | None:
    """The outcome of greatest total utility that leaves no party below its floor.

    If `strict`, one that merely ties for everyone need not be found.
    """
    return _best(scenario_of(issues, parties, now), strict, *floors)


def efficient(
    issues: Issues, parties: Sequence[Private], now: int, budget: Budget
) -> tuple[list[Gains], list[Line]]:
    """The utilities that nothing beats while each line stays at its low end, and those lines."""
    scenario = scenario_of(issues, parties, now)
    try:
        found = _surveyed(scenario, _few_lines(scenario), Budget(_QUICK_STEPS, too_long))
    except Missing:
        long = [k for k, d in _straight(scenario).items() if (size(d) or math.inf) > _SHORT_RANGE]
        found = _surveyed(scenario, long, Budget(MAX_STEPS, too_long))
    best = _frontier(found.base, [*found.menus.values()], (math.inf,) * len(parties), budget)
    return [gains for gains, _ in best], found.lines


def scenario_of(issues: Issues, parties: Sequence[Private], now: int) -> Scenario:
    timeless = all(party.utility.timeless for party in parties if party.utility)
    return Scenario(tuple(issues.items()), tuple(parties), 0 if timeless else now)


def _listing(scenario: Scenario, straight: Sequence[str]) -> int:
    """How many values there are to list, apart from those of these issues."""
    return sum(size(domain) or 0 for issue, domain in scenario.issues if issue not in straight)


def _surveyed(scenario: Scenario, straight: Sequence[str], budget: Budget) -> Survey:
    budget.spend(10 * len(scenario.parties) * _listing(scenario, straight))
    return survey(scenario, tuple(straight))


# The dialogues of a corpus tend to end in a few ways.
@lru_cache(maxsize=512, typed=True)
def _best(scenario: Scenario, strict: bool, *floors: Number) -> Found | None:
    lines, best = _searched(scenario, floors, strict=strict)
    if best is None:
        return None
    if not (strict and any(line.domain.continuous for line in lines)):
        return Found(Terms(best[1]))
    short = shortened(scenario, floors, lines, best[1])
    return Found(Terms(short), None if short == best[1] else best[0])


def _searched(scenario: Scenario, floors: Gains, *, strict: bool) -> tuple[list[Line], Best | None]:
    """Issue by issue if that is quick, else by the solver, else issue by issue at length."""
    few = _few_lines(scenario)

    def by_issues(steps: int) -> tuple[list[Line], Best | None]:
        found = _surveyed(scenario, few, budget := Budget(steps, too_long))
        return found.lines, _by_issues(found, floors, budget, strict=strict)

    if len(few) <= _FEW_LINES:
        with suppress(Missing):
            return by_issues(_QUICK_STEPS)
    if _listing(scenario, straight := list(_straight(scenario))) <= _MOST_COLUMNS:
        from .program import Program

        found = survey(scenario, tuple(straight))
        with suppress(Missing):
            return found.lines, Program(found, floors, strict=strict).best()
    return by_issues(MAX_STEPS)


def _by_issues(found: Survey, floors: Gains, budget: Budget, *, strict: bool) -> Best | None:
    origin, base, lines, menus, _ = found
    slacks = found.slacks(floors)
    start = tuple(a - centre(b) + s for a, b, s in zip(base, floors, slacks, strict=True))
    best: Best | None = None
    slack = any(slacks)
    for gains, choice in _frontier(start, [*menus.values()], _reach(lines, len(base)), budget):
        # A loss within the slack counts as none, but the slack buys no movement along a line.
        level = tuple(map(_less, gains, slacks))
        if lines and slack:
            end = _despite_rounding(lines, level, slacks, budget, strict=strict)
        else:
            end = _along(lines, level, budget)
        if end and (best is None or end[0] > best[0]):
            best = end[0], {**origin, **dict(zip(menus, choice, strict=True)), **end[1]}
    return best


def _less(gain: Number, slack: Number) -> Number:
    return 0 if 0 <= gain < slack else gain - slack


def _despite_rounding(
    lines: Sequence[Line], gains: Gains, slacks: Gains, budget: Budget, *, strict: bool
) -> Best | None:
    """`_along`, where rounding may have closed a region with no width, or cut off a whole step."""

    def eased(times: int) -> Best | None:
        pairs = ((Fraction(g), Fraction(s)) for g, s in zip(gains, slacks, strict=True))
        return _along(lines, tuple(gain + times * EASE * slack for gain, slack in pairs), budget)

    if not (once := eased(1)) or not lines[0].domain.continuous:
        return once
    # A gain that grows in step with the easing is only rounding, though an exact party feels it.
    if strict and (twice := eased(2)) and once[0] <= 4 * (twice[0] - once[0]):
        return None
    return plain if (plain := eased(0)) and 2 * plain[0] >= once[0] else once


def _straight(scenario: Scenario) -> dict[str, Range]:
    """The issues in which every utility is a straight line."""
    utilities = (party.utility for party in scenario.parties if party.utility)
    curved = {issue for utility in utilities for issue in shape(utility).curved}
    return {k: v for k, v in scenario.issues if isinstance(v, Range) and k not in curved}


def _few_lines(scenario: Scenario) -> list[str]:
    """What `_along` solves for: the continuous issues or, failing those, the longest range."""
    ranges = _straight(scenario)
    if continuous := [issue for issue, domain in ranges.items() if domain.continuous]:
        return continuous
    long = {issue: n for issue, domain in ranges.items() if (n := size(domain) or 0) > _SHORT_RANGE}
    return [max(long, key=long.__getitem__)] if long else []


def _reach(lines: Sequence[Line], parties: int) -> Gains:
    """The most that each party could gain along the lines."""
    return tuple(
        sum(max(0, line.slopes[party]) * (line.domain.high - line.domain.low) for line in lines)
        for party in range(parties)
    )


def _frontier(start: Gains, options: Sequence[Menu], reach: Gains, budget: Budget) -> Partial:
    needs = [tuple(-most for most in reach)]
    for menu in reversed(options):
        most = map(max, zip(*map(GAINS, menu), strict=True))
        needs.append(tuple(map(sub, needs[-1], most)))
    partial: Partial = [(start, ())]
    for menu, need in zip(options, reversed(needs[:-1]), strict=True):
        budget.spend(len(partial) * len(menu))
        extended = _extended_for_two if len(need) == 2 else _extended
        partial = undominated(extended(partial, menu, need).items())
    return partial


def _extended(partial: Partial, menu: Menu, need: Gains) -> dict[Gains, Choice]:
    """Each partial outcome with each value of one more issue, if it meets every party's need."""
    viable: dict[Gains, Choice] = {}
    for gains, choice in partial:
        for extra, value in menu:
            total = tuple(map(add, gains, extra))
            if total[0] < need[0]:  # a menu starts with what the first party likes best
                break
            if total not in viable and all(map(ge, total, need)):
                viable[total] = (*choice, value)
    return viable


def _extended_for_two(partial: Partial, menu: Menu, need: Gains) -> dict[Gains, Choice]:
    """The same, spelt out for the usual case, in which it is much the faster."""
    viable: dict[Gains, Choice] = {}
    first_needs, second_needs = need
    for (a, b), choice in partial:
        for (more_a, more_b), value in menu:
            if (first := a + more_a) < first_needs:
                break
            if (second := b + more_b) >= second_needs and (first, second) not in viable:
                viable[first, second] = (*choice, value)
    return viable


def _along(lines: Sequence[Line], gains: Gains, budget: Budget) -> Best | None:
    """The best total from here along the lines, and where; `None` if someone must lose."""
    if not lines:
        return (sum(gains), {}) if min(gains) >= 0 else None
    budget.spend(10 * len(gains))
    rows = [(gain, *(line.slopes[i] for line in lines)) for i, gain in enumerate(gains)]
    total = [Fraction(sum(column)) for column in zip(*rows, strict=True)]
    for index, line in enumerate(lines):
        unit = [int(other == index) for other in range(len(lines))]
        rows += [(0, *unit), (line.domain.high - line.domain.low, *(-x for x in unit))]
    exact = [tuple(Fraction(number) for number in row) for row in rows]
    if lines[0].domain.continuous:
        zero, one = Fraction(0), Fraction(1)
        system = [(row[0], zero, *row[1:]) for row in exact]
        system += [(total[0], -one, *total[1:]), (zero, one, *[zero] * len(lines))]
        point = maximise_first(system, budget.spend)
        if point is None:
            return None
        ends = zip(lines, point[1:], strict=True)
        return point[0], {line.issue: simplest(Fraction(line.domain.low) + x) for line, x in ends}
    room = interval(exact)
    if room is None or (low := math.ceil(room[0])) > (high := math.floor(room[1])):
        return None
    step = high if total[1] > 0 else low if total[1] < 0 else (low + high) // 2
    return total[0] + total[1] * step, {lines[0].issue: lines[0].domain.low + step}
