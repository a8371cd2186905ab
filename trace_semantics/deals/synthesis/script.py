"""Proposition 3, made constructive: moves that leave each agent with a given order.

Each proposal is made once, so that no vote can pass, and then each agent states its Hasse arrows.
Ranking a proposal against itself states nothing, and puts it in the speaker's store.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import Any

from ...category import Category
from ..proposal import Proposal
from .proposers import Orders, neighbours, proposers

Pair = tuple[Proposal, Proposal]
Row = tuple[str, str, Any]


def script(orders: Orders, *, monotonic: bool) -> list[Row]:
    """The moves, where anyone may speak at any time."""
    offers = proposers(orders, monotonic=monotonic)
    rows: list[Row] = [(agent, "propose", p) for agent in orders for p in offers[agent]]
    for agent, order in orders.items():
        rows += [(agent, "prefer", pair) for pair in _ranking(order, offers[agent], monotonic)]
    return rows


def script_in_turns(orders: Orders) -> list[Row]:
    """The moves, in rotation. A new offer clears the votes, so each may make all of its own."""
    speakers = {agent: order for agent, order in orders.items() if order.objects}
    turns = [
        [(agent, "propose", p) for p in order.objects]
        + [(agent, "prefer", pair) for pair in order.hasse()]
        for agent, order in speakers.items()
    ]
    idle = [(agent, "prefer", order.objects[:1] * 2) for agent, order in speakers.items()]
    rows: list[Row] = [
        row or wait for turn in zip_longest(*turns) for row, wait in zip(turn, idle, strict=True)
    ]
    # An agent with nothing to say could not take its turns, so it comes in when all is said.
    return rows + [(agent, "enter", None) for agent in orders if rows and agent not in speakers]


def _ranking(order: Category[Proposal], offers: Sequence[Proposal], monotonic: bool) -> list[Pair]:
    pairs, offered = list(order.hasse()), set(offers)
    if monotonic and all((later, earlier) in order for earlier, later in pairwise(offers)):
        pairs = [pair for pair in pairs if not offered.issuperset(pair)]  # TS7 has said these
    elif monotonic:
        pairs = [*_unsaying(neighbours(order), offers[0]), *pairs]
    named = offered.union(*pairs)
    return pairs + [(p, p) for p in order.objects if p not in named]


def _unsaying(linked: Mapping[Proposal, Sequence[Proposal]], root: Proposal) -> Iterator[Pair]:
    """Statements along Hasse arrows, either way, that drop all that TS7 stated among them.

    While a spanning tree points at x, nothing older can stand above x (TS8). So point the tree at
    its root, and then walk the top round it, which takes one statement for each step.
    """
    tour, tree, seen = [], [], {root}
    path = [(root, iter(linked[root]))]
    while path:
        here, onward = path[-1]
        there = next((p for p in onward if p not in seen), None)
        if there is None:
            path.pop()
            tour += [(here, parent) for parent, _ in path[-1:]]
        else:
            seen.add(there)
            tree.append((there, here))
            tour.append((here, there))
            path.append((there, iter(linked[there])))
    yield from tree
    yield from tour
