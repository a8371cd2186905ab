"""Finding an outcome that every party's stated order puts above a deal, without listing any.

For each party, what is above the deal is what its order of issues reaches from a few bases. Given a
base for each, every issue is settled by itself, and the items by one flow of units.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import cast

from ...dialogue.budget import Budget
from ..language.setup import Setup
from ..proposal import Range, Terms, Value
from ..utility.private import Missing
from .flows import route
from .issue_order import IssueOrder, is_outcome
from .order import Above

MAX_STEPS = 1_000_000

Options = dict[str, list[Value]]
Choice = tuple[tuple[Terms, ...], Options]
"""A base for each party so far, and each issue's values that are at or above them all."""


def _too_long() -> Missing:
    return Missing(f"the search of the stated orders passed its limit of {MAX_STEPS:,} steps")


def better_for_all(setup: Setup, parties: Sequence[Above]) -> Terms | None:
    """Where there are items, the parties are the two agents, in order."""
    deal, orders = parties[0].deal, [party.issues for party in parties]
    budget = Budget(MAX_STEPS, _too_long)
    for bases, options in _choices(setup, parties, budget):
        values = {issue: found[0] for issue, found in options.items()}
        if any(base != deal for base in bases):
            budget.spend(sum(len(order.above) for order in orders))
            counts = _between(setup, bases, orders) if setup.items else {}
        else:
            values = {issue: found[-1] for issue, found in options.items()}
            counts = _swapped(setup, bases[0], orders) if setup.items else {}
        if counts is not None:
            merged = {**values, **counts}
            if (outcome := Terms({issue: merged[issue] for issue in setup.issues})) != deal:
                return outcome
    return None


def _choices(setup: Setup, parties: Sequence[Above], budget: Budget) -> Iterator[Choice]:
    ranked = {issue or value for party in parties for issue, value in party.issues.above}
    fixed = [issue for issue in setup.issues if issue not in ranked]
    kinds = defaultdict[Hashable, list[list[Terms]]](lambda: [[] for _ in parties])
    for index, party in enumerate(parties):
        for base in filter(is_outcome, party.bases):
            total = sum(int(base[item]) for item in setup.items)
            kinds[total, *(base[issue] for issue in fixed)][index].append(base)
    issues = [issue for issue in setup.issues if issue not in setup.items]
    for bases in filter(all, kinds.values()):
        waiting: list[Choice] = [((), {})]
        while waiting:
            chosen, options = waiting.pop()
            if len(chosen) == len(parties):
                yield chosen, options
                continue
            order = parties[len(chosen)].issues
            for base in reversed(bases[len(chosen)]):
                budget.spend(len(setup.issues))
                left = {issue: _rising(order, issue, base, options.get(issue)) for issue in issues}
                if all(left.values()):
                    waiting.append(((*chosen, base), left))


def _rising(order: IssueOrder, issue: str, base: Terms, among: list[Value] | None) -> list[Value]:
    reached = order.upward((issue, base[issue]))
    if among is None:
        return [value for _, value in reached]
    return [value for value in among if (issue, value) in reached]


def _stock(setup: Setup) -> dict[str, int]:
    return {item: int(cast(Range, setup.issues[item]).high) for item in setup.items}


def _between(
    setup: Setup, bases: Sequence[Terms], orders: Sequence[IssueOrder]
) -> dict[str, int] | None:
    """Counts that the first agent's trades reach from its base, and the second's from its own.

    What one gains the other loses, so the second's trades lead on from those counts to its base.
    """
    stock = _stock(setup)
    surplus = {(0, item): int(bases[0][item]) for item in stock}
    surplus |= {(1, item): -int(bases[1][item]) for item in stock}
    capacity, every = {((0, i), (1, i)): units for i, units in stock.items()}, sum(stock.values())
    for layer, order in enumerate(orders):
        for (_, low), (_, high) in order.trades():
            capacity[(layer, str(low)), (layer, str(high))] = every
    flow = route(surplus, capacity)
    return None if flow is None else {item: flow.get(((0, item), (1, item)), 0) for item in stock}


def _swapped(setup: Setup, deal: Terms, orders: Sequence[IssueOrder]) -> dict[str, int]:
    """The deal's counts after a ring of swaps, if there is one: each gives a unit for a better."""
    counts, stock = {item: int(deal[item]) for item in setup.items}, _stock(setup)
    held = counts, {item: stock[item] - counts[item] for item in stock}
    wants = {
        (giver, item): [
            (1 - giver, str(better))
            for _, better in orders[giver].upward((None, item))
            if better != item and held[1 - giver][str(better)]
        ]
        for giver in (0, 1)
        for item in stock
        if held[giver][item]
    }
    for giver, item in min((_ring(wants, start) for start in wants), key=lambda r: (not r, len(r))):
        counts[item] += 1 if giver else -1
    return counts


def _ring(
    wants: Mapping[tuple[int, str], Sequence[tuple[int, str]]], start: tuple[int, str]
) -> list[tuple[int, str]]:
    """A shortest cycle through `start`; empty if there is none."""
    paths, seen = [[start]], {start}
    for path in paths:
        if start in wants[path[-1]]:
            return path
        paths += ([*path, ahead] for ahead in wants[path[-1]] if ahead not in seen)
        seen.update(wants[path[-1]])
    return []
