"""Squaring up a laid-out graph: equal frames in rows, and the legend in lines below.

Graphviz sizes each frame to its contents, which leaves a table of panels ragged.
Lengths are in points, and y grows upwards.
"""

from collections.abc import Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from .dot import LEGEND, TRAY, panel_name

_GAP, _MARGIN, _SAMPLE, _LINE, _NARROWEST = 12, 10, 30, 34, 550
_RING = 8 / 72
"""What a second outline adds to a node's size, in inches."""


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


def arrange(graph: Any, columns: int) -> tuple[float, float]:
    """Move everything in a laid-out `AGraph` to its place, and give the width and height."""
    found = (graph.get_subgraph(panel_name(number)) for number in count())
    panels = list(takewhile(lambda panel: panel is not None, found))
    boxes = [_box(panel) for panel in panels]
    widths = [max(b.width for b in boxes[at::columns]) for at in range(min(columns, len(boxes)))]
    title_width, title_height = _label_size(graph)
    needed = sum(widths) + _GAP * (len(widths) - 1)
    legend = graph.get_subgraph(LEGEND)
    width = max(needed, title_width, 1 if legend is None else _NARROWEST)
    widths = [each + (width - needed) / len(widths) for each in widths]
    y = 0.0 if legend is None else _flow(legend, width)
    for start in reversed(range(0, len(panels), columns)):
        x, height = 0.0, max(box.height for box in boxes[start : start + columns])
        for panel, box, across in zip(panels[start:], boxes[start:], widths, strict=False):
            _place(panel, box, _Box(x, y, x + across, y + height))
            x += across + _GAP
        y += height + _GAP
    graph.delete_nodes_from([node for node in graph.nodes() if "_gap" in node])
    for node in graph.nodes():
        if node.attr.get("peripheries") == "2":  # or the second pass would add the ring again
            node.attr.update({key: float(node.attr[key]) - _RING for key in ("width", "height")})
    graph.graph_attr.update(
        bb=f"0,0,{width},{y + title_height}", lp=f"{width / 2},{y + title_height / 2}"
    )
    return width, y + title_height


def _box(cluster: Any) -> _Box:
    return _Box(*map(float, cluster.graph_attr["bb"].split(",")))


def _label_size(graph: Any) -> tuple[float, float]:
    width, height = (72 * float(graph.graph_attr.get(key) or 0) for key in ("lwidth", "lheight"))
    return width, height


def _place(panel: Any, old: _Box, new: _Box) -> None:
    """Give a panel a new frame, with its heading at the top and its contents centred."""
    dx = (new.left + new.right - old.left - old.right) / 2
    dy = (new.bottom + new.top - old.bottom - old.top) / 2
    for item in (*panel.nodes(), *panel.edges()):
        for key in "pos", "lp":
            if item.attr.get(key):
                item.attr[key] = _shifted(item.attr[key], dx, dy)
    if (tray := panel.get_subgraph(panel.name + TRAY)) is not None:
        left, bottom, right, top = _box(tray)
        corners = f"{left + dx},{bottom + dy},{right + dx},{top + dy}"
        tray.graph_attr.update(bb=corners, lp=_shifted(tray.graph_attr["lp"], dx, dy))
    heading = new.top - _MARGIN / 2 - _label_size(panel)[1] / 2
    panel.graph_attr.update(bb=",".join(map(str, new)), lp=f"{new.left + new.width / 2},{heading}")


def _shifted(points: str, dx: float, dy: float) -> str:
    """Graphviz's points, moved.

    >>> _shifted("e,1,2 3,4", 10, 20)
    'e,11.00,22.00 13.00,24.00'
    """
    fields = (point.split(",") for point in points.split())
    return " ".join(
        ",".join([*end, f"{float(x) + dx:.2f}", f"{float(y) + dy:.2f}"]) for *end, x, y in fields
    )


def _flow(legend: Any, width: float) -> float:
    """Set the legend's entries in centred lines from the bottom up, and give their height."""
    for edge in legend.edges():
        edge.attr["pos"] = ""  # so that it is drawn afresh, straight
    lines: list[list[Any]] = [[]]
    for node in legend.nodes():
        if not node.endswith("tail"):
            if lines[-1] and _span(legend, [*lines[-1], node]) > width:
                lines.append([])
            lines[-1].append(node)
    for number, line in enumerate(reversed(lines)):
        x, y = (width - _span(legend, line)) / 2, (number + 0.4) * _LINE
        for node in line:
            if legend.has_node(f"{node}tail"):
                tail = legend.get_node(f"{node}tail")
                indent = 0 if tail.attr["style"] == "invis" else _SAMPLE - _MARGIN / 2
                tail.attr["pos"] = f"{x + indent},{y}"
            x += _span(legend, [node])
            node.attr["pos"] = f"{x - 36 * float(node.attr['width'])},{y}"
            x += _GAP
    legend.graph_attr["bb"] = f"0,0,{width},{len(lines) * _LINE}"
    return len(lines) * _LINE + _GAP / 2


def _span(legend: Any, nodes: Sequence[Any]) -> float:
    samples = sum(_SAMPLE for node in nodes if legend.has_node(f"{node}tail"))
    return samples + sum(72 * float(node.attr["width"]) + _GAP for node in nodes) - _GAP
