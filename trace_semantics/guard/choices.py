"""The contents to try for each act, and the search for offers on which no check would fail."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise, product
from math import ceil, floor, prod
from typing import Any

from ..deals.games.state import State
from ..deals.language.moves import DealLanguage
from ..deals.language.setup import Setup
from ..deals.notation import to_proposal
from ..deals.proposal import Domain, Proposal, Range, Terms, Value, size, to_json, values
from ..syntax import InputError
from ..syntax.numbers import Number, plain, simplest
from ..syntax.wording import listing

MOST_TRIED = 5_000
"""Up to this many outcomes, each is tried."""
MOST_RANGES = 100
"""Beyond that, a numeric issue is searched, for at most so many values of the others."""
_SAMPLES = 64

Faults = Callable[[Proposal], Hashable]
"""The rules that an offer would break; nothing if it would pass."""


def examples(language: DealLanguage, state: State) -> dict[str, list[Any]]:
    """For each act, contents of which one is legal if any is."""
    setup, latest = language.setup, [state.latest.proposal] if state.latest else []
    issues = setup.issues
    corners = [Terms({k: ends(d)[end] for k, d in issues.items()}) for end in (0, -1) if issues]
    ranges = [(issue, d) for issue, d in issues.items() if isinstance(d, Range)]
    limits = [(issue, "<=", d.high) for issue, d in ranges if issue not in setup.items]
    ranked: list[Any] = [setup.items[:2]] if setup.items[1:] else []
    for issue in issues.keys() - setup.items if len(issues) > 1 else ():
        ranked.append(tuple({issue: ends(issues[issue])[end]} for end in (0, -1)))
    return {
        "propose": [*setup.proposals, *corners] or ["another"],
        "accept": [None],
        "reject": [None],
        "prefer": [language.content("prefer", p) for p in ranked[:1]] + [(p, p) for p in latest],
        "limit": [language.content("limit", limit) for limit in limits[:1]],
        "withdraw": [None],
        "enter": [None],
        "say": [None],
    }


def ends(domain: Domain) -> tuple[Value, Value]:
    return (domain[0], domain[-1]) if isinstance(domain, tuple) else (domain.low, domain.high)


def passing(setup: Setup, state: State, given: Mapping[str, Any], faults: Faults) -> list[Any]:
    """The offers that pass, with the widest numeric issue that is not given as `(low, high)`."""
    if not setup.issues:
        ranked = (
            key for p in setup.privates.values() for o in p.orders for key in o.no_better.objects
        )
        made = (offer.proposal for offer in state.last_made())
        named = dict.fromkeys((*setup.proposals, *ranked, *made))
        return [to_json(p) for p in named if isinstance(p, str | Terms) and not faults(p)]
    issues = dict(setup.issues)
    if given:
        fixed = to_proposal(given, issues, whole=False)
        assert isinstance(fixed, Terms)
        issues |= {issue: (value,) for issue, value in fixed}
    lines = {issue: _Line(d) for issue, d in issues.items() if isinstance(d, Range)}
    widest = max(lines, key=lambda issue: len(lines[issue].steps[: 10**15]), default=None)
    others = {issue: domain for issue, domain in issues.items() if issue != widest}
    count = prod(size(domain) or MOST_TRIED + 1 for domain in others.values())
    every = count * (len(lines[widest].steps[: MOST_TRIED + 1]) if widest else 1) <= MOST_TRIED
    if not every and (not widest or count > MOST_RANGES):
        free = listing((issue for issue, d in others.items() if size(d) != 1), "or", most=6)
        raise InputError("there are too many offers to list", hint=f"give a value for {free}")
    found = list[Any]()
    for chosen in product(*map(values, others.values())):
        terms = dict.fromkeys(issues, 0) | dict(zip(others, chosen, strict=True))
        shown = to_json(Terms(terms))
        if widest is None:
            found += [] if faults(Terms(terms)) else [shown]
            continue
        # Under TS7 an earlier offer can fail all by itself, so each is tried.
        earlier = [p.values.get(widest) for p in state.made if isinstance(p, Terms)]
        ranges = lines[widest].ranges(terms, widest, faults, None if every else earlier)
        found += ({**shown, widest: each} for each in ranges)
    return found


class _Line:
    """A numeric issue in steps: whole numbers, or else hundredths or finer."""

    def __init__(self, domain: Range) -> None:
        self.domain, self.unit = domain, Fraction(1, 100 if domain.continuous else 1)
        while domain.continuous and 0 < domain.high - domain.low < 100 * self.unit:
            self.unit /= 10
        self.steps = range(floor(domain.low / self.unit), ceil(domain.high / self.unit) + 1)

    def at(self, step: int) -> Number:
        return min(max(simplest(step * self.unit), self.domain.low), self.domain.high)

    def ranges(
        self, terms: Mapping[str, Value], issue: str, faults: Faults, marks: Sequence[Any] | None
    ) -> Iterator[tuple[Any, Any]]:
        """Try each step; or the marks and a sample, and bisect wherever the faults change."""
        test = cache(lambda step: faults(Terms({**terms, issue: self.at(step)})))
        first, last = self.steps[0], self.steps[-1]
        tried = set(self.steps if marks is None else ())
        tried |= {first + (last - first) * k // _SAMPLES for k in range(_SAMPLES + 1)}
        for mark in marks or ():
            if isinstance(mark, int | Fraction):
                near = floor(mark / self.unit)
                tried |= {step for step in (near - 1, near, near + 1) if first <= step <= last}
        gaps = list(pairwise(sorted(tried)))
        for low, high in gaps:
            if high - low > 1 and test(low) != test(high):
                tried.add(middle := (low + high) // 2)
                gaps += (low, middle), (middle, high)
        for fails, stretch in groupby(sorted(tried), lambda step: bool(test(step))):
            if not fails:
                steps = list(stretch)
                yield plain(self.at(steps[0])), plain(self.at(steps[-1]))
