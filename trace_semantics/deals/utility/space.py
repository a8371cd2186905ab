"""Searching the outcomes that the issues allow for one that is better all round.

With additive utilities the search goes issue by issue, and keeps only the partial outcomes that
no other beats and that could still leave every party whole. Issues in which every utility is a
straight line are solved for, not listed.

The frontier is what nothing beats for both parties:

>>> undominated([((3, 1), "a"), ((1, 1), "b"), ((1, 3), "c")])
[((3, 1), 'a'), ((1, 3), 'c')]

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
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from operator import add, ge
from typing import NamedTuple, TypeVar

from ...dialogue.budget import Budget
from ...syntax import quote
from ...syntax.numbers import TOLERANCE, Number, simplest
from ..proposal import Domain, Issues, Range, Stamped, Terms, Value, size, values
from .linear import interval, maximise_first
from .private import Missing, Private
from .shape import shape

MAX_STEPS = 2_000_000
MAX_LISTED = 50_000
_SHORT_RANGE = 100

T = TypeVar("T")
Gains = tuple[Number, ...]
Choice = tuple[Value, ...]
Menu = list[tuple[Gains, Value]]


def too_long() -> Missing:
    return Missing(f"the search for a better outcome passed its limit of {MAX_STEPS:,} steps")


class Line(NamedTuple):
    """An issue along which each party gains a fixed amount for each unit."""

    issue: str
    domain: Range
    slopes: Gains


class Scenario(NamedTuple):
    issues: tuple[tuple[str, Domain], ...]
    parties: tuple[Private, ...]
    now: int


class Survey(NamedTuple):
    """What one outcome is worth, and what each change from it gains. `spent` is in steps."""

    origin: dict[str, Value]
    base: Gains
    lines: list[Line]
    menus: dict[str, Menu]
    spent: float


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
    shapes = [shape(party.utility) for party in parties if party.utility]
    if len(shapes) < len(parties) or not all(form.additive for form in shapes):
        return False
    curved = {issue for form in shapes for issue in form.curved}
    return all((size(issues[issue]) or math.inf) <= MAX_LISTED for issue in curved)


def best_improvement(
    issues: Issues, parties: Sequence[Private], floors: Gains, now: int
) -> Terms | None:
    """The outcome of greatest total utility that leaves no party below its floor."""
    return _best(_scenario(issues, parties, now), floors)


def efficient(
    issues: Issues, parties: Sequence[Private], now: int, budget: Budget
) -> tuple[list[Gains], list[Line]]:
    """The utilities that nothing beats while each line stays at its low end, and those lines."""
    _, base, lines, menus, _ = _survey(_scenario(issues, parties, now))
    found = _frontier(base, [*menus.values()], (math.inf,) * len(base), budget)
    return [gains for gains, _ in found], lines


def _scenario(issues: Issues, parties: Sequence[Private], now: int) -> Scenario:
    timeless = all(shape(party.utility).timeless for party in parties if party.utility)
    return Scenario(tuple(issues.items()), tuple(parties), 0 if timeless else now)


# The dialogues of a corpus tend to share a few scenarios, and to end in a few ways.
@lru_cache(maxsize=64)
def _survey(scenario: Scenario) -> Survey:
    issues, parties, now = dict(scenario.issues), scenario.parties, scenario.now
    origin = {issue: d.low if isinstance(d, Range) else d[0] for issue, d in issues.items()}

    def utilities(outcome: dict[str, Value]) -> Gains:
        offer = Stamped(Terms(outcome), now)
        return tuple(party.value(offer, now) for party in parties)

    base, budget = utilities(origin), Budget(MAX_STEPS, too_long)

    def effect(issue: str, value: Value) -> Gains:
        budget.spend(10 * len(parties))
        return tuple(a - b for a, b in zip(utilities({**origin, issue: value}), base, strict=True))

    lines = []
    for issue, domain in _straight(issues, parties).items():
        width = domain.high - domain.low
        slopes = (Fraction(gain) / width if width else 0 for gain in effect(issue, domain.high))
        lines.append(Line(issue, domain, tuple(slopes)))
    listed_issues = [issue for issue in issues if all(issue != line.issue for line in lines)]
    for issue in listed_issues:
        if (size(issues[issue]) or 0) > MAX_STEPS:
            raise Missing(f"{quote(issue)} has too many values to search beside the other issues")
    menus = {
        issue: undominated([*{effect(issue, v): v for v in values(issues[issue])[::-1]}.items()])
        for issue in listed_issues
    }
    return Survey(origin, base, lines, menus, budget.spent)


@lru_cache(maxsize=512)
def _best(scenario: Scenario, floors: Gains) -> Terms | None:
    origin, base, lines, menus, spent = _survey(scenario)
    budget = Budget(MAX_STEPS, too_long, spent)
    # Just inside the tolerance, so that rounding cannot turn what is found here into a loss.
    # A party with exact values gets none, and its sums stay exact.
    slacks = [
        TOLERANCE * (1 - 1e-4) if float in map(type, pair) else 0
        for pair in zip(base, floors, strict=True)
    ]
    start = tuple(a - b + slack for a, b, slack in zip(base, floors, slacks, strict=True))
    stepped = not all(line.domain.continuous for line in lines)
    best: tuple[Number, dict[str, Value]] | None = None
    for gains, choice in _frontier(start, [*menus.values()], _reach(lines, len(base)), budget):
        # A loss within the slack counts as none, but the slack buys no movement along a line.
        level = tuple(0 if 0 <= g < s else g - s for g, s in zip(gains, slacks, strict=True))
        found = _along(lines, level, budget)
        if any(slacks) and lines and (not found or found[0] <= TOLERANCE or stepped):
            # Rounding may have closed a region that has no width, or cut off a whole step.
            eased = tuple(g + s / 1000 if s else g for g, s in zip(level, slacks, strict=True))
            found = _along(lines, eased, budget)
            if found and found[0] <= TOLERANCE:
                continue  # only rounding, which a party with exact values would take for a gain
        if found and (best is None or found[0] > best[0]):
            best = found[0], {**origin, **dict(zip(menus, choice, strict=True)), **found[1]}
    return Terms(best[1]) if best else None


def _straight(issues: Issues, parties: Sequence[Private]) -> dict[str, Range]:
    """The issues to solve for: the continuous ones or, failing those, the longest integer one."""
    curved = {issue for party in parties if party.utility for issue in shape(party.utility).curved}
    ranges = {k: v for k, v in issues.items() if isinstance(v, Range) and k not in curved}
    if continuous := {issue: domain for issue, domain in ranges.items() if domain.continuous}:
        return continuous
    long = {issue: n for issue, domain in ranges.items() if (n := size(domain) or 0) > _SHORT_RANGE}
    longest = max(long, key=long.__getitem__, default=None)
    return {longest: ranges[longest]} if longest else {}


def _reach(lines: Sequence[Line], parties: int) -> Gains:
    """The most that each party could gain along the lines."""
    return tuple(
        sum(max(0, line.slopes[party]) * (line.domain.high - line.domain.low) for line in lines)
        for party in range(parties)
    )


def _frontier(
    start: Gains, options: Sequence[Menu], reach: Gains, budget: Budget
) -> list[tuple[Gains, Choice]]:
    needs = [tuple(-most for most in reach)]
    for menu in reversed(options):
        most = map(max, zip(*(gains for gains, _ in menu), strict=True))
        needs.append(tuple(need - gain for need, gain in zip(needs[-1], most, strict=True)))
    partial: list[tuple[Gains, Choice]] = [(start, ())]
    for menu, need in zip(options, reversed(needs[:-1]), strict=True):
        budget.spend(len(partial) * len(menu))
        viable: dict[Gains, Choice] = {}
        for gains, choice in partial:
            for extra, value in menu:
                total = tuple(map(add, gains, extra))
                if total not in viable and all(map(ge, total, need)):
                    viable[total] = (*choice, value)
        partial = undominated(list(viable.items()))
    return partial


def undominated(points: list[tuple[Gains, T]]) -> list[tuple[Gains, T]]:
    """Drop points that another is as good as throughout. With two parties, all of them."""
    points.sort(key=lambda point: point[0], reverse=True)
    kept: list[tuple[Gains, T]] = []
    for point in points:
        # In this order the last kept is the one rival for two parties, and a likely one for more.
        if not kept or not all(map(ge, kept[-1][0], point[0])):
            kept.append(point)
    return kept


def _along(
    lines: Sequence[Line], gains: Gains, budget: Budget
) -> tuple[Number, dict[str, Value]] | None:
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
