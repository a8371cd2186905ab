"""Hints that keep a panel's arrows pointing up and its width readable."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..category import Category
from ..syntax.wording import width
from ..viewing import Edge, Panel

ONE_ROW, ROW_WIDTH = 80, 60
"""In columns of text: the width at which loose nodes are folded, and to which."""
_FAN = 4


def groups(keys: Iterable[str], edges: Iterable[Edge]) -> list[list[str]]:
    """The connected parts, each in the order of `keys`."""
    pairs = [pair for a, b, *_ in edges for pair in ((a, b), (b, a))]
    joined = Category.generated(keys, pairs)
    parts: dict[int, list[str]] = {}
    for at, (key, row) in enumerate(zip(joined.objects, joined.rows, strict=True)):
        parts.setdefault(row | 1 << at, []).append(key)
    return list(parts.values())


def upward(panel: Panel) -> list[Edge]:
    """The edges that set heights: every arrow, and each dropped one that closes no cycle."""
    keys = [node.key for node in panel.nodes]
    kept = [edge for edge in panel.edges if edge.style not in ("level", "dropped")]
    for edge in panel.edges:
        if edge.style == "dropped":
            order = Category.generated(keys, ((e.source, e.target) for e in kept))
            if (edge.target, edge.source) not in order:
                kept.append(edge)
    return kept


def levels(edges: Iterable[Edge]) -> dict[str, int] | None:
    """The length of the longest path to each of their ends; `None` if they have a cycle.

    >>> levels([Edge("a", "c"), Edge("a", "b"), Edge("b", "c")]), levels([Edge("a", "a")])
    ({'a': 0, 'b': 1, 'c': 2}, None)
    """
    onward, waiting = defaultdict[str, list[str]](list), dict[str, int]()
    for edge in edges:
        onward[edge.source].append(edge.target)
        waiting[edge.target] = waiting.get(edge.target, 0) + 1
    found = {key: 0 for key in onward if key not in waiting}
    for key in (queue := list(found)):
        for target in onward[key]:
            waiting[target] -= 1
            if not waiting[target]:
                found[target] = found[key] + 1
                queue.append(target)
    return None if any(waiting.values()) else found


def lengths(edges: Sequence[Edge]) -> dict[Edge, int]:
    """Longer edges for some leaves of a wide fan, so that they stand in several rows.

    Not in an order, where a leaf on a higher row would seem to be preferred.
    """
    if not any(edge.style in ("attack", "support") for edge in edges):
        return {}
    degree = Counter(key for edge in edges for key in edge[:2])
    leaves, longer = Counter[tuple[str, bool]](), {}
    for edge in edges:
        for leaf, hub in (edge.source, edge.target), (edge.target, edge.source):
            if degree[leaf] == 1 and degree[hub] > _FAN:
                longer[edge] = 1 + leaves[hub, leaf == edge.source] % -(-degree[hub] // _FAN)
                leaves[hub, leaf == edge.source] += 1
    return longer


def folded(panel: Panel) -> list[list[int]]:
    """Rows of the nodes that no edge touches, by number, if one row of them would be too wide.

    No deal and future prospects stay out, on the lowest level, so they are above nothing.
    """
    linked = {key for edge in panel.edges for key in edge[:2]}
    sizes = {
        number: min(24, max(map(width, node.label[:200].split("\n")))) + 5
        for number, node in enumerate(panel.nodes)
        if node.key not in linked and node.style not in ("baseline", "goal")
    }
    if sum(sizes.values()) <= ONE_ROW:
        return []
    loose, across = list(sizes), max(2, ROW_WIDTH // max(sizes.values()))
    return [loose[at : at + across] for at in range(0, len(loose), across)]
