"""A graph in the DOT language. Ids are generated, so a name can only ever be a label."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ..syntax.wording import width
from ..viewing import Cell, Edge, Graph, Node, Panel
from . import style
from .ranks import folded, groups, lengths, upward
from .text import label, row, superscript, wrap

LEGEND, TRAY = "cluster_legend", "_tray"
_SPACING = {"nodesep": "0.3", "ranksep": "0.36"}
_ZEROS = str.maketrans("123456789¹²³⁴⁵⁶⁷⁸⁹", "0" * 9 + "⁰" * 9)

Blank = tuple[str, bool, str, str]
"""What a node's size depends on: its style, whether it is new, and its text with digits as 0."""


def panel_name(number: int) -> str:
    return f"cluster_{number}"


def titled(title: str, note: str) -> Any:
    """An empty graph under a heading."""
    from .source import Source

    heading = row(wrap(title, 64, 3), 17, style.INK, bold=True)
    graph = Source("view", node_attr=dict(style.NODE), edge_attr=dict(style.EDGE))
    graph.attr(label=label(heading, row(wrap(note, 90, 4), 12, style.MUTED)), labelloc="t")
    graph.attr(pad="0.2", fontname=style.FONT)
    return graph


def to_dot(view: Graph) -> str:
    """One cluster for each panel, packed in order into rows, and one for the legend."""
    graph = titled(view.title, view.note)
    graph.attr(rankdir="TB" if view.downward else "BT", **_SPACING)
    # When Graphviz packs, it leaves the labels of edges in a heap in a corner.
    if not any(edge.label for panel in view.panels for edge in panel.edges):
        graph.attr(pack="16", packmode=f"array_ib{view.columns}")
    rows = [*range(0, len(view.panels), view.columns), None]
    # rankdir=BT turns the packing over too, so the rows are then written from the bottom up.
    for start in rows if view.downward else reversed(rows):
        if start is None:
            _legend(graph, view)
            continue
        panels = view.panels[start : start + view.columns]
        for number, panel in enumerate(panels, start):
            with graph.subgraph(name=panel_name(number)) as cluster:
                _panel(cluster, panel, f"p{number}n", view.downward)
                _tray(cluster, panel, f"p{number}n", view.downward)
        _fill(graph, "panel", view.columns - len(panels))
    return str(graph.source)


def panel_to_dot(panel: Panel, downward: bool) -> str:
    """One panel alone, for its layout: nodes are `n0`, `n1`, …, and edges `ne0`, `ne1`, …."""
    graph = titled("", "")
    graph.attr(rankdir="TB" if downward else "BT", **{**_SPACING, "ranksep": "0.3"})
    with graph.subgraph(name="cluster") as cluster:
        _panel(cluster, panel, "n", downward)
        _tray(cluster, panel, "n", downward)
    return str(graph.source)


def blank(node: Node) -> Blank:
    lines, small = ("\n".join(part).translate(_ZEROS) for part in node_lines(node))
    return node.style, node.new, lines, small


def blanks_to_dot(blanks: Sequence[Blank]) -> str:
    """Nodes alone, for their sizes."""
    graph = titled("", "")
    for number, (name, new, lines, small) in enumerate(blanks):
        text = _lettered(lines.split("\n"), small.split("\n"))
        graph.node(f"n{number}", text, **style.node(name, new))
    return str(graph.source)


def legend(meanings: Mapping[str, str], items: Sequence[Node | Edge | Cell]) -> dict[str, str]:
    """The meanings of the styles that these use."""
    used = {item.style for item in items} | {"new" for item in items if item.new}
    return {name: meaning for name, meaning in meanings.items() if name in used}


def _fill(graph: Any, prefix: str, cells: int) -> None:
    """Nothing to see, in the cells that complete a row."""
    for number in range(cells):
        graph.node(f"{prefix}_gap{number}", "", shape="point", style="invis")


@lru_cache(maxsize=16_384)  # a page meets the same node in frame after frame
def node_lines(node: Node) -> tuple[list[str], list[str]]:
    """The lines of a node's label, and of its small print."""
    if node.style == "dot":
        return [], []
    room = (32, 16) if node.whole else (24, 8 if "\n" in node.label else 4)
    lines = wrap(node.label, *room)
    detail = node.detail
    if node.stamp is not None and node.raised:
        lines[-1] += superscript(node.stamp)
    elif node.stamp is not None:
        detail = f"t={node.stamp}, {detail}" if detail else f"t={node.stamp}"
    return lines, wrap(detail, 40 if node.whole else 28, 2 + node.whole + detail.count("\n"))


def extent(node: Node) -> tuple[int, int]:
    """How many lines and columns its text takes."""
    lines = [line for part in node_lines(node) for line in part if line]
    return len(lines), max(map(width, lines), default=0)


def edge_lines(edge: Edge) -> list[str]:
    return wrap(edge.label, 20, 3)


def node_label(node: Node) -> str:
    return _lettered(*node_lines(node))


def _lettered(lines: list[str], small: list[str]) -> str:
    return label(row(lines, 14, style.INK), row(small, 10, style.MUTED))


def _panel(cluster: Any, panel: Panel, prefix: str, downward: bool) -> None:
    title = row(wrap(panel.title, 40, 3), 13, style.INK, bold=True)
    heading = label(title, row(wrap(panel.note, 48, 6), 10, style.MUTED))
    # Under rankdir=BT a cluster's "b" is its top.
    cluster.attr(label=heading, labelloc="t" if downward else "b", margin="12", **style.PANEL)
    ids = {node.key: f"{prefix}{number}" for number, node in enumerate(panel.nodes)}
    for node in panel.nodes:
        cluster.node(ids[node.key], node_label(node), **style.node(node.style, node.new))
    if not panel.nodes:
        empty = label(row(["(empty)"], 12, style.MUTED))
        cluster.node(prefix, empty, shape="plaintext", style="")
    rising = upward(panel)
    longer = lengths([edge for edge in rising if edge.style not in ("faint", "marked")])
    ranking = set(rising)
    for number, edge in enumerate(panel.edges):
        attributes = {"id": f"{prefix}e{number}", **style.edge(edge.style, edge.new)}
        if edge in ranking and edge.style != "faint":
            attributes["weight"] = "300"  # outweighs the pull of the frame, which slants arrows
        if edge in longer:
            attributes["minlen"] = str(longer[edge])
        if edge.style == "dropped" and edge not in ranking:
            attributes["constraint"] = "false"
        text = label(row(edge_lines(edge), 10, style.MUTED))
        cluster.edge(ids[edge.source], ids[edge.target], text or None, **attributes)
    for group in groups(ids, (edge for edge in panel.edges if edge.style == "level")):
        if len(group) > 1:
            with cluster.subgraph() as rank:
                rank.attr(rank="same")
                for key in group:
                    rank.node(ids[key])


def _tray(cluster: Any, panel: Panel, prefix: str, downward: bool) -> None:
    """Loose nodes that have to be wrapped get a frame, which says that heights mean nothing."""
    if not (rows := folded(panel)):
        return
    with cluster.subgraph(name=cluster.name + TRAY) as tray:
        caption = label(row(["no arrows here: in no order"], 10, style.MUTED))
        tray.attr(label=caption, margin="8", **style.TRAY)
        for numbers in rows:
            for number in numbers:
                tray.node(f"{prefix}{number}")
        for above, below in pairwise(rows):
            for ends in zip(above, below, strict=False):
                tail, head = ends if downward else ends[::-1]
                tray.edge(f"{prefix}{tail}", f"{prefix}{head}", style="invis", weight="300")


def _legend(graph: Any, view: Graph) -> None:
    nodes = [node for panel in view.panels for node in panel.nodes]
    edges = [edge for panel in view.panels for edge in panel.edges]
    if not (entries := legend(view.legend, [*nodes, *edges])):
        return
    of_nodes, of_edges = {node.style for node in nodes}, {edge.style for edge in edges}
    with graph.subgraph(name=LEGEND) as cluster:
        cluster.attr(label="", peripheries="0")
        for number, (name, meaning) in enumerate(entries.items()):
            _entry(cluster, f"key{number}", name, meaning, name in of_nodes, name in of_edges)
            if number:
                ends = f"key{number - 1}", f"key{number}"
                cluster.edge(*(ends if view.downward else ends[::-1]), style="invis")
    _fill(graph, "legend", view.columns - 1)


def _entry(cluster: Any, key: str, name: str, meaning: str, node: bool, edge: bool) -> None:
    """A node's style is shown on its own meaning; an edge or a dot stands before its meaning."""
    look = {"shape": "plaintext", "style": "", "margin": "0.05,0"}
    if name == "new" or (node and name != "dot"):
        own = style.node("plain", new=True) if name == "new" else style.node(name)
        look = {"margin": "0.08,0.02", **own}
    cluster.node(key, label(row(wrap(meaning, 60, 2), 11, style.INK)), height="0.26", **look)
    if edge or name == "dot":
        with cluster.subgraph() as rank:
            rank.attr(rank="same")
            rank.node(f"{key}tail", "", **(style.UNSEEN if edge else style.node(name)))
            rank.edge(f"{key}tail", key, **(style.edge(name) if edge else {"style": "invis"}))
