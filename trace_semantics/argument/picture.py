"""A reply tree as a panel of a graph, for any family that has one."""

from collections.abc import Callable, Sequence

from ..syntax.wording import counted
from ..viewing import Edge, Node, Panel
from .tree import Link, labels

MOST_NODES = 20
LEGEND = {
    "chosen": "in",
    "rejected": "out",
    "tentative": "gives way; neither in nor out",
    "attack": "attacks",
    "support": "surrenders",
    "arrow": "concedes a part",
    "faint": "through moves left out",
}
_NODES = {True: ("chosen", "in"), False: ("rejected", "out"), None: ("tentative", "")}
_EDGES = {"attack": "attack", "surrender": "support", "support": "support"}


def reply_panel(links: Sequence[Link], describe: Callable[[int], tuple[str, str]]) -> Panel:
    """The tree with its roots on top. Keys are times; `describe` gives a text and its speaker."""
    status, kept = labels(links), _kept(links)
    nodes, edges = [], []
    nearest: dict[int | None, tuple[int | None, int]] = {None: (None, 0)}
    for key, target, kind in links:
        above, skipped = nearest[target]
        nearest[key] = (key, 0) if key in kept else (above, skipped + 1)
        if key not in kept:
            continue
        (text, speaker), (style, word) = describe(key), _NODES[status.get(key)]
        nodes.append(Node(str(key), text, style, key, f"{word or kind} ({speaker})"))
        if above is not None and skipped:
            edges.append(Edge(str(key), str(above), "faint", counted(skipped, "move")))
        elif above is not None:
            label = "supports" if kind == "support" else ""
            edges.append(Edge(str(key), str(above), _EDGES.get(kind, "arrow"), label))
    note = f"{len(kept)} of {len(links):,} moves: the first, the latest and their targets"
    return Panel("", tuple(nodes), tuple(edges), note if len(kept) < len(links) else "")


def _kept(links: Sequence[Link]) -> set[int]:
    kept = {link.key for link in links[:1]}
    for key, target, _ in reversed(links):
        if len(more := kept | {key, key if target is None else target}) > MOST_NODES:
            break
        kept = more
    return kept
