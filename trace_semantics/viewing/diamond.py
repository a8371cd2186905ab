"""A bilattice as one double Hasse diagram: truth grows to the right, and knowledge upwards.

>>> [(spot.node.label, spot.x, spot.y) for spot in diamond(FOUR).spots]
[('t (true)', 2.0, 1), ('f (false)', 0.0, 1), ('u (unknown)', 1.0, 0), ('i (inconsistent)', 1.0, 2)]
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from bilattice import FOUR, Belnap, Bilattice, Lattice

from ..syntax import InputError
from ..syntax.wording import listing
from .view import Chart, Edge, Node, Spot

MOST_VALUES, MOST_NAMES = 64, 4
MEANINGS: Mapping[Hashable, str] = dict(
    zip(FOUR.values, ("true", "false", "unknown", "inconsistent"), strict=True)
)


def diamond(
    bilattice: Bilattice[Any] = FOUR,
    marked: Mapping[Any, Sequence[str]] | None = None,
    title: str = "",
) -> Chart:
    """`marked` gives the names, such as agents or terms, to write at each value."""
    if (count := len(bilattice.values)) > MOST_VALUES:
        raise InputError(f"a picture has room for {MOST_VALUES} values, and this has {count:,}")
    keys = {value: str(number) for number, value in enumerate(bilattice.values)}
    by_truth, by_knowledge = list(bilattice.truth.covers()), list(bilattice.knowledge.covers())
    xs, ys = _heights(bilattice.truth, by_truth), _heights(bilattice.knowledge, by_knowledge)
    spots = []
    for value, key in keys.items():
        # Values of equal heights share the room of one, so every line still runs the right way.
        crowd = [other for other in keys if (xs[other], ys[other]) == (xs[value], ys[value])]
        aside = (crowd.index(value) + 0.5) / len(crowd) - 0.5
        node = _node(key, value, (marked or {}).get(value, ()))
        spots.append(Spot(node, xs[value] + aside, ys[value]))
    both = set(map(frozenset, by_truth)) & set(map(frozenset, by_knowledge))
    lines = {
        frozenset((a, b)): Edge(keys[a], keys[b], "line" if {a, b} in both else "broken")
        for a, b in (*by_truth, *by_knowledge)
    }
    legend = {"broken": "a step in only one of the orders"}
    return Chart(title, "truth", "knowledge", tuple(spots), tuple(lines.values()), legend)


def _heights(order: Lattice[Any], covers: Sequence[tuple[Any, Any]]) -> dict[Any, int]:
    """The length of the longest chain up to each element."""
    heights = dict.fromkeys(order.elements, 0)
    for _ in heights:
        for low, high in covers:
            heights[high] = max(heights[high], heights[low] + 1)
    return heights


def _node(key: str, value: Hashable, names: Sequence[str]) -> Node:
    name = f"{value} ({MEANINGS[value]})" if isinstance(value, Belnap) else str(value)
    if not names:
        return Node(key, name)
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1:,} others"]
    return Node(key, f"{name}\n{listing(names)}", "marked")
