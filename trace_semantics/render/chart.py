"""A chart in the DOT language: its nodes where the view put them, between two labelled axes."""

from itertools import combinations
from typing import Any

from ..syntax.wording import width
from ..viewing import Chart, Node
from . import style
from .dot import extent, legend, node_label
from .text import label, row, wrap

_STEP, _GAP = 84, 18
"""In points: the least length of one step along an axis, and the least room between nodes."""


def chart_to_dot(view: Chart) -> str:
    from .source import Source

    graph = Source("view", node_attr=dict(style.NODE), edge_attr=dict(style.EDGE))
    graph.attr(layout="nop2", pad="0.2", splines="line", outputorder="edgesfirst")
    sizes = [_size(spot.node) for spot in view.spots] or [(0, 0)]
    wide, tall = (max(lengths) for lengths in zip(*sizes, strict=True))
    apart = [abs(a.x - b.x) for a, b in combinations(view.spots, 2) if a.y == b.y and a.x != b.x]
    up = max(_STEP, tall + 2 * _GAP)
    across = max(up, (wide + _GAP) / min(apart, default=1))
    left, low = wide / 2 + _GAP, tall / 2 + _GAP
    ids = {spot.node.key: f"n{number}" for number, spot in enumerate(view.spots)}
    for node, x, y in view.spots:
        at = f"{left + x * across:.1f},{low + y * up:.1f}"
        graph.node(ids[node.key], node_label(node), pos=at, **style.node(node.style, node.new))
    for edge in view.edges:
        graph.edge(ids[edge.source], ids[edge.target], **style.edge(edge.style))
    right = 2 * left + across * max((spot.x for spot in view.spots), default=0)
    top = 2 * low + up * max((spot.y for spot in view.spots), default=0)
    _arrow(graph, "x", (0, 0), (right, 0), "arrow")
    _arrow(graph, "y", (0, 0), (0, top), "arrow")
    _text(graph, "x_name", right / 2, -14, row([view.x], 13, style.INK))
    _text(graph, "y_name", 0, top + 12, row([view.y], 13, style.INK))
    title, note = wrap(view.title, 48, 3), wrap(view.note, 72, 4)
    heading = row(title, 17, style.INK, bold=True), row(note, 12, style.MUTED)
    _text(graph, "title", right / 2, top + 30 + 10 * len(title) + 7 * len(note), *heading)
    used = legend(view.legend, [*(spot.node for spot in view.spots), *view.edges])
    for number, (name, meaning) in enumerate(used.items()):
        y, words = -46 - 28 * number, row([meaning], 11, style.INK)
        if any(edge.style == name for edge in view.edges):
            end = right / 2 - 2.8 * width(meaning)
            _arrow(graph, f"key{number}", (end - 36, y), (end - 4, y), name)
            _text(graph, f"key{number}", right / 2, y, words)
        else:
            at = f"{right / 2:.1f},{y}"
            graph.node(f"key{number}", label(words), pos=at, height="0.26", **style.node(name))
    return str(graph.source)


def _size(node: Node) -> tuple[float, float]:
    """Enough for its text, which Graphviz has yet to measure."""
    lines, columns = extent(node)
    return 20 + 7.5 * columns, 12 + 16 * lines


def _text(graph: Any, name: str, x: float, y: float, *rows: str) -> None:
    if text := label(*rows):
        graph.node(name, text, pos=f"{x:.1f},{y:.1f}", shape="plain", style="")


def _arrow(
    graph: Any, name: str, tail: tuple[float, float], head: tuple[float, float], look: str
) -> None:
    for end, (x, y) in ("tail", tail), ("head", head):
        graph.node(f"{name}_{end}", "", pos=f"{x:.1f},{y:.1f}", **style.UNSEEN)
    graph.edge(f"{name}_tail", f"{name}_head", **style.edge(look))
