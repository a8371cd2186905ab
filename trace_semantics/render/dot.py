"""A view in the DOT language. Ids are generated, so a name can only ever be a label."""

from typing import Any

from ..dialogue import Edge, Node, Panel, View
from . import style
from .ranks import groups, lengths, struts, upward
from .text import label, row, superscript, wrap

LEGEND = "cluster_legend"


def panel_name(number: int) -> str:
    return f"cluster_{number}"


def to_dot(view: View) -> str:
    """One cluster for each panel, packed in order into rows, and one for the legend."""
    from graphviz import Digraph

    title = row(wrap(view.title, 64, 3), 17, style.INK, bold=True)
    graph = Digraph("view", node_attr=dict(style.NODE), edge_attr=dict(style.EDGE))
    graph.attr(label=label(title, row(wrap(view.note, 90, 4), 12, style.MUTED)), labelloc="t")
    graph.attr(rankdir="BT", nodesep="0.3", ranksep="0.36", pad="0.2", fontname=style.FONT)
    graph.attr(pack="16", packmode=f"array_ib{view.columns}")
    # rankdir=BT turns the packing over too, so the rows are written from the bottom up.
    if entries := legend(view):
        with graph.subgraph(name=LEGEND) as cluster:
            cluster.attr(label="", peripheries="0")
            _legend(cluster, entries)
        _fill(graph, "legend", view.columns - 1)
    for start in reversed(range(0, len(view.panels), view.columns)):
        panels = view.panels[start : start + view.columns]
        for number, panel in enumerate(panels, start):
            with graph.subgraph(name=panel_name(number)) as cluster:
                _panel(cluster, panel, f"p{number}n")
        _fill(graph, "panel", view.columns - len(panels))
    return str(graph.source)


def legend(view: View) -> dict[str, str]:
    """The meanings of the styles that the view uses."""
    items: list[Node | Edge] = [node for panel in view.panels for node in panel.nodes]
    items += [edge for panel in view.panels for edge in panel.edges]
    used = {item.style for item in items} | {"new" for item in items if item.new}
    return {name: meaning for name, meaning in view.legend.items() if name in used}


def _fill(graph: Any, prefix: str, cells: int) -> None:
    """Nothing to see, in the cells that complete a row."""
    for number in range(cells):
        graph.node(f"{prefix}_gap{number}", "", shape="point", style="invis")


def _node_label(node: Node) -> str:
    lines = wrap(node.label, 24, 8 if "\n" in node.label else 4)
    if node.stamp is not None:
        lines[-1] += superscript(node.stamp)
    return label(row(lines, 14, style.INK), row(wrap(node.detail, 28, 2), 10, style.MUTED))


def _panel(cluster: Any, panel: Panel, prefix: str) -> None:
    title = row(wrap(panel.title, 36, 3), 13, style.INK, bold=True)
    heading = label(title, row(wrap(panel.note, 48, 6), 10, style.MUTED))
    # Under rankdir=BT a cluster's "b" is its top.
    cluster.attr(label=heading, labelloc="b", margin="12", **style.PANEL)
    ids = {node.key: f"{prefix}{number}" for number, node in enumerate(panel.nodes)}
    for node in panel.nodes:
        cluster.node(ids[node.key], _node_label(node), **style.node(node.style, node.new))
    if not panel.nodes:
        empty = label(row(["(empty)"], 12, style.MUTED))
        cluster.node(prefix, empty, shape="plaintext", style="")
    rising = upward(panel)
    longer = lengths(rising)
    for edge in panel.edges:
        attributes = style.edge(edge.style, edge.new)
        if edge in rising:
            attributes["weight"] = "300"  # outweighs the pull of the frame, which slants arrows
        if edge in longer:
            attributes["minlen"] = str(longer[edge])
        if edge.style == "dropped" and edge not in rising:
            attributes["constraint"] = "false"
        text = label(row(wrap(edge.label, 20, 2), 10, style.MUTED))
        cluster.edge(ids[edge.source], ids[edge.target], text or None, **attributes)
    for low, high in struts(panel, rising):
        cluster.edge(ids[low], ids[high], style="invis", weight="300")
    for group in groups(ids, (edge for edge in panel.edges if edge.style == "level")):
        if len(group) > 1:
            with cluster.subgraph() as rank:
                rank.attr(rank="same")
                for key in group:
                    rank.node(ids[key])


def _legend(cluster: Any, entries: dict[str, str]) -> None:
    """A node's style is shown on its own meaning; an edge's runs from a point to its meaning."""
    for number, (name, meaning) in enumerate(entries.items()):
        key, text = f"key{number}", label(row(wrap(meaning, 60, 2), 11, style.INK))
        if name in style.EDGES:
            with cluster.subgraph() as rank:
                rank.attr(rank="same")
                rank.node(f"{key}tail", "", shape="point", style="invis", width="0", height="0")
                rank.node(key, text, shape="plaintext", style="", margin="0.05,0", height="0.26")
                rank.edge(f"{key}tail", key, **style.edge(name))
        else:
            look = style.node("plain", new=True) if name == "new" else style.node(name)
            cluster.node(key, text, **{"margin": "0.08,0.02", "height": "0.26", **look})
        if number:
            cluster.edge(key, f"key{number - 1}", style="invis")
