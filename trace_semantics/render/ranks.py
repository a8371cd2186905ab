"""Hints that keep a panel's arrows pointing up and its width readable."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from ..category import Category
from ..syntax.wording import width
from ..viewing import Edge, Panel

ONE_ROW, ROW_WIDTH = 64, 48
"""In columns of text: the width at which unconnected parts are folded, and to which."""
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


def lengths(edges: Sequence[Edge]) -> dict[Edge, int]:
    """Longer edges for some leaves of a wide fan, so that they stand in several rows."""
    degree = Counter(key for edge in edges for key in edge[:2])
    leaves, longer = Counter[tuple[str, bool]](), {}
    for edge in edges:
        for leaf, hub in (edge.source, edge.target), (edge.target, edge.source):
            if degree[leaf] == 1 and degree[hub] > _FAN:
                longer[edge] = 1 + leaves[hub, leaf == edge.source] % -(-degree[hub] // _FAN)
                leaves[hub, leaf == edge.source] += 1
    return longer


def struts(panel: Panel, rising: Sequence[Edge], downward: bool) -> Iterator[tuple[str, str]]:
    """Invisible arrows that fold the unconnected parts into rows, the largest parts on top."""
    sizes = {n.key: min(24, max(map(width, n.label[:200].split("\n")))) + 5 for n in panel.nodes}
    level = [edge for edge in panel.edges if edge.style == "level"]
    heights = _heights(sizes, rising, level)
    parts = [sorted(part, key=heights.__getitem__) for part in groups(sizes, panel.edges)]
    parts.sort(key=len, reverse=True)
    spans = list(accumulate(_span(part, sizes, heights) for part in parts))
    if not parts or spans[-1] <= ONE_ROW:
        return
    across = max(2, bisect_right(spans, ROW_WIDTH))
    # Each part hangs from the shortest column so far, so tall parts have short ones beside them.
    columns = parts[:across]
    depth = [1 + heights[part[-1]] for part in columns]
    for part in parts[across:]:
        at = depth.index(min(depth))
        yield (columns[at][-1], part[0]) if downward else (part[-1], columns[at][0])
        columns[at] = part
        depth[at] += 1 + heights[part[-1]]


def _span(part: Sequence[str], sizes: Mapping[str, int], heights: Mapping[str, int]) -> int:
    """The width of a part's widest level."""
    levels = Counter[int]()
    for key in part:
        levels[heights[key]] += sizes[key]
    return max(levels.values())


def _heights(keys: Iterable[str], rising: Sequence[Edge], level: Sequence[Edge]) -> dict[str, int]:
    """The length of the longest path up to each node."""
    heights = dict.fromkeys(keys, 0)
    steps = [(e.source, e.target, 1) for e in rising]
    steps += [step for a, b, *_ in level for step in ((a, b, 0), (b, a, 0))]
    for _ in heights:
        for low, high, rise in steps:
            heights[high] = max(heights[high], heights[low] + rise)
    return heights
