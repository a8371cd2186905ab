"""The order of locutions: by the transitions, then by `start`, then as in the file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush
from typing import Any

from .graph import Doubts, Graph

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
Arrows = Mapping[str, Sequence[str]]


def in_turn(graph: Graph, locutions: Sequence[str], listed: Any, doubts: Doubts) -> list[str]:
    """`listed` is the map's own list of locutions, which has their times."""
    types, targets = graph.types, graph.targets
    transitions = [id for id, type in types.items() if type == "TA"]
    # A transition is a node here too, so one between many locutions costs only its edges.
    after = {id: [t for t in targets[id] if types[t] == "TA"] for id in locutions}
    after |= {id: [t for t in targets[id] if types[t] == "L"] for id in transitions}
    timed = _by_start(graph, locutions, listed)
    if len(order := _sorted(ranked := [*transitions, *timed], after)) < len(ranked):
        # A cycle is entered from outside if it can be, and else at its earliest locution.
        cut = _closing([*order, *timed], after)
        doubts["transitions form a cycle, which is cut at node"] += (b for _, b in cut)
        order = _sorted(ranked, {a: [b for b in after[a] if (a, b) not in cut] for a in after})
    return [id for id in order if types[id] == "L"]


def _by_start(graph: Graph, locutions: Sequence[str], listed: Any) -> list[str]:
    """One with no time stays after the one that is before it in the file."""
    rows = listed if isinstance(listed, list) else ()
    starts = {
        str(row.get("nodeID")): start
        for row in rows
        if isinstance(row, dict) and (start := row.get("start")) not in (None, "")
    }
    keys, last = {}, list[float]()
    for id in locutions:
        if (start := starts.get(id, graph.nodes[id].get("start"))) is not None:
            last = list(map(float, _NUMBER.findall(str(start)))) or last
        keys[id] = last
    return sorted(locutions, key=keys.__getitem__)


def _sorted(ranked: Sequence[str], after: Arrows) -> list[str]:
    """Each time the first of those that wait for no other. It stops short at a cycle."""
    rank, waiting = {id: k for k, id in enumerate(ranked)}, dict.fromkeys(ranked, 0)
    for later in after.values():
        for id in later:
            waiting[id] += 1
    heapify(ready := [rank[id] for id, count in waiting.items() if not count])
    order = []
    while ready:
        order.append(first := ranked[heappop(ready)])
        for id in after[first]:
            waiting[id] -= 1
            if not waiting[id]:
                heappush(ready, rank[id])
    return order


def _closing(roots: Iterable[str], after: Arrows) -> dict[tuple[str, str], None]:
    """The arrows that lead back up a depth-first path. Without them there is no cycle."""
    on_path, back = dict[str, bool](), dict[tuple[str, str], None]()
    for root in (root for root in roots if root not in on_path):
        path, on_path[root] = [(root, iter(after[root]))], True
        while path:
            here, rest = path[-1]
            if (there := next(rest, None)) is None:
                on_path[path.pop()[0]] = False
            elif there not in on_path:
                path.append((there, iter(after[there])))
                on_path[there] = True
            elif on_path[there]:
                back[here, there] = None
    return back
