"""A reply tree as a panel of a graph, for any family that has one."""

from collections.abc import Callable, Collection, Container, Sequence

from ..dialogue.said import Said
from ..syntax.formulas import typeset
from ..syntax.wording import counted
from ..viewing import Edge, Node, Panel
from .attacks import framework_of, labels_of
from .tree import Link, labels

MOST_NODES, MOST_EDGES = 20, 36
LEGEND = {
    "chosen": "in",
    "rejected": "out",
    "tentative": "gives way; neither in nor out",
    "attack": "attacks",
    "support": "surrenders",
    "marked": "supports",
    "arrow": "concedes a part",
    "faint": "through moves left out",
}
SAID_LEGEND = {
    **LEGEND,
    "plain": "undecided",
    "support": "gives way to",
    "arrow": "replies, with no attack",
}
_STYLES = {"in": "chosen", "out": "rejected", "undecided": "plain"}
_NODES = {True: ("chosen", "in"), False: ("rejected", "out"), None: ("tentative", "")}
_EDGES = {"attack": "attack", "surrender": "support", "support": "support"}


def argument_map(
    links: Sequence[Link], node: Callable[[Link], Node], label: Callable[[Link], str] | None = None
) -> Panel:
    """The tree with its roots on top, given each link's node and the label on its edge."""
    kept, nodes, edges = _kept(links), dict[int, Node](), []
    nearest: dict[int | None, tuple[int | None, int]] = {None: (None, 0)}
    for link in links:
        above, skipped = nearest[link.target]
        nearest[link.key] = (link.key, 0) if link.key in kept else (above, skipped + 1)
        if link.key not in kept:
            continue
        nodes[link.key] = node(link)._replace(raised=False)
        if above is not None:
            direct = _EDGES.get(link.kind, "arrow"), label(link) if label else ""
            style, text = ("faint", counted(skipped, "move")) if skipped else direct
            edges.append(Edge(nodes[link.key].key, nodes[above].key, style, text))
    note = f"{len(kept)} of {len(links):,} moves: the first, the latest and their targets"
    return Panel("", tuple(nodes.values()), tuple(edges), note if len(kept) < len(links) else "")


def reply_panel(links: Sequence[Link], describe: Callable[[int], tuple[str, str]]) -> Panel:
    """A map of what is in and out. Keys are times; `describe` gives a text and its speaker."""
    status = labels(links)

    def node(link: Link) -> Node:
        (text, speaker), (style, word) = describe(link.key), _NODES[status.get(link.key)]
        detail = f"{word or link.kind} ({speaker})"
        return Node(str(link.key), typeset(text), style, link.key, detail)

    return argument_map(links, node)


def said_panel(links: Sequence[Link], moves: Sequence[Said]) -> Panel:
    """A reply tree, with the attacks, supports and labels that come from what its moves say."""
    status, at = labels_of(moves), {said.time: said for said in moves}

    def node(link: Link) -> Node:
        said = at[link.key]
        word = link.kind if link.yields else status[link.key]
        style = _STYLES.get(word, "tentative")
        return Node(str(link.key), typeset(said.text), style, link.key, f"{word} ({said.speaker})")

    panel = argument_map(links, node)
    shown = framework_of([at[int(each.key)] for each in panel.nodes])
    yielding = {str(link.key) for link in links if link.yields}
    edges = {
        edge[:2]: edge if edge.style == "faint" or edge.source in yielding else Edge(*edge[:2])
        for edge in panel.edges
    }
    related = dict.fromkeys(shown.supports, "marked")
    related |= dict.fromkeys(shown.defeats, "attack")
    replies = {(link.key, link.target) for link in links if link.key in shown.arguments}
    drawn, note = _legible(related, replies), panel.note
    if len(drawn) < len(related):
        more = f"{len(drawn)} of their {len(related)} attacks and supports"
        note = f"{note}; {more}" if note else more
    for a, b in drawn:
        label = "gives up" * (str(a) in yielding)
        edges[str(a), str(b)] = Edge(str(a), str(b), related[a, b], label)
    return panel._replace(edges=tuple(edges.values()), note=note)


def _legible(
    related: Collection[tuple[int, int]], replies: Container[tuple[int, int | None]]
) -> list[tuple[int, int]]:
    """Of too many, the replies, and each move's bearing on the nearest earlier one."""
    if len(related) <= MOST_EDGES:
        return list(related)
    nearest = {a: b for a, b in sorted(related) if b < a}
    return [(a, b) for a, b in related if (a, b) in replies or nearest.get(a) == b]


def _kept(links: Sequence[Link]) -> set[int]:
    kept = {link.key for link in links[:1]}
    for key, target, _ in reversed(links):
        if len(more := kept | {key, key if target is None else target}) > MOST_NODES:
            break
        kept = more
    return kept
