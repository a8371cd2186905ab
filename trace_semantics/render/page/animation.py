"""The frames of one view as JSON values, for the page's script to draw.

A run of panels shares one layout, that of their union, so that a node stays put from one step to
the next. A new run starts when the union would leave too many gaps, or could not keep every arrow
pointing up.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from ...category import Category
from ...syntax.wording import width
from ...viewing import Chart, Edge, Frame, Graph, Node, Panel, Plot, Table, View
from ...viewing.view import spans_time
from ..dot import TRAY, edge_lines, node_lines, panel_to_dot
from ..layout import positions
from ..picture import inline_svg

SPARE = 3
"""How many more nodes a shared layout may have than the largest of its panels."""

Json = dict[str, Any]
Slot = tuple[str, str, bool]


def animation(frames: Sequence[Frame]) -> Json:
    """`frames` name their `panels` by number, and those their shared layouts, the `sheets`."""
    graphs = [view for _, view in frames if isinstance(view, Graph)]
    downward = any(graph.downward for graph in graphs)
    panels: dict[tuple[int, Panel], int] = {}
    layouts: list[Panel] = []
    tracks: list[list[int]] = []
    for track in zip_longest(*(graph.panels for graph in graphs), fillvalue=Panel("", (), ())):
        tracks.append([])
        for shared_layout, run in runs(track):
            tracks[-1] += [panels.setdefault((len(layouts), panel), len(panels)) for panel in run]
            layouts.append(shared_layout)
    numbers = iter(zip(*tracks, strict=True))
    return {
        "sheets": [geometry(layout, downward) for layout in layouts],
        "panels": [_panel(panel, number, layouts[number]) for number, panel in panels],
        "frames": [
            {"time": time, **_frame(view, next(numbers, ()) if isinstance(view, Graph) else ())}
            for time, view in frames
        ],
    }


def _frame(view: View, panels: Sequence[int]) -> Json:
    """The title of a view that spans time stops short of it, for the page to add the current."""
    title, spans = view.title, spans_time(view)
    if spans:
        timed = re.fullmatch(r"(.* time )[\d.]+", title, re.DOTALL)
        title = timed[1] if timed else f"{title}, at time "
    common = {"title": title, "note": view.note, "spans": spans}
    if isinstance(view, Plot | Chart):
        return {**common, "svg": inline_svg(view._replace(title="", note=""))}
    common["legend"] = dict(view.legend)
    if isinstance(view, Table):
        return common | {key: getattr(view, key) for key in ("headings", "rows", "times", "held")}
    panels = panels[: len(view.panels)]
    return {**common, "columns": view.columns, "panels": panels, "walk": view.walk}


def _panel(panel: Panel, number: int, shared_layout: Panel) -> Json:
    at: dict[Hashable, int] = {node.key: k for k, node in enumerate(shared_layout.nodes)}
    at |= {slot(edge): k for k, edge in enumerate(shared_layout.edges)}
    return {
        "sheet": number,
        "title": panel.title,
        "note": panel.note,
        "nodes": [[at[n.key], n.key, n.style, n.new, n.stamp, *node_lines(n)] for n in panel.nodes],
        "edges": [
            [at[slot(e)], e.source, e.target, e.style, e.new, e.label and edge_lines(e)]
            for e in panel.edges
        ],
    }


def slot(edge: Edge) -> Slot:
    """An arrow keeps its place when its style changes, as when it is dropped."""
    return edge.source, edge.target, edge.style == "level"


def runs(panels: Iterable[Panel]) -> Iterator[tuple[Panel, list[Panel]]]:
    """Each shared layout, as one panel, with the consecutive panels that are drawn on it."""
    shared_layout, largest = Panel("", (), ()), 0
    run: list[Panel] = []
    for panel in panels:
        if run and panel == run[-1]:
            run.append(panel)
            continue
        both, largest = _union(shared_layout, panel), max(largest, len(panel.nodes))
        if run and (len(both.nodes) > largest + SPARE or _tangled(both, shared_layout, panel)):
            yield shared_layout, run
            both, largest, run = _union(Panel("", (), ()), panel), len(panel.nodes), []
        shared_layout = both
        run.append(panel)
    yield shared_layout, run


def _room(node: Node) -> tuple[bool, int, int, bool]:
    lines = [line for part in node_lines(node) for line in part if line]
    return node.style != "dot", len(lines), max(map(width, lines), default=0), node.style != "plain"


def _union(layout: Panel, panel: Panel) -> Panel:
    nodes = {node.key: node for node in layout.nodes}
    for node in panel.nodes:
        known = nodes.setdefault(node.key, node)
        if known != node and _room(node) > _room(known):
            nodes[node.key] = node
    edges = {slot(edge): edge for edge in layout.edges}
    for edge in panel.edges:
        if edge.style != "dropped" or slot(edge) not in edges:
            edges[slot(edge)] = edge
    return Panel("", tuple(nodes.values()), tuple(edges.values()))


def _looping(panel: Panel) -> set[Slot]:
    """The arrows that lie on a cycle, so that one of them has to point down."""
    standing = [slot(edge) for edge in panel.edges if edge.style != "dropped"]
    pairs = [(a, b) for a, b, _ in standing] + [(b, a) for a, b, level in standing if level]
    reach = Category.generated((node.key for node in panel.nodes), pairs)
    return {(a, b, level) for a, b, level in standing if not level and (b, a) in reach}


def _tangled(both: Panel, layout: Panel, panel: Panel) -> bool:
    looping = _looping(both)
    return bool(looping and looping - _looping(panel) - _looping(layout))


def geometry(layout: Panel, downward: bool) -> Json:
    """Its size, the box of each node and the curve of each edge, with y growing downwards."""
    if not layout.nodes:
        return {"size": [0, 0], "nodes": [], "edges": []}
    placed = positions(panel_to_dot(layout, downward))
    found = {item["name"]: item for item in placed["objects"]}
    lines = {edge["id"]: edge for edge in placed.get("edges", ()) if edge.get("id")}
    tray = found.get("cluster" + TRAY)
    left, bottom, right, top = map(float, found["cluster"]["bb"].split(","))

    def points(text: str) -> list[float]:
        pairs: Sequence[Any] = [point.split(",")[-2:] for point in text.split()]
        return [round(v, 1) for x, y in pairs for v in (float(x) - left, top - float(y))]

    def box(node: Json) -> list[float]:
        return [*points(node["pos"]), *(round(72 * float(node[k])) for k in ("width", "height"))]

    def curve(edge: Json) -> list[list[float]]:
        """The Bézier points, the tip of the head, and the middle of the label."""
        path = edge.get("pos", "").split(";")[0]
        tip, path = path.split(" ", 1) if path.startswith("e,") else ("", path)
        return [points(path), points(tip), points(edge.get("lp", ""))]

    return {
        "tray": points(" ".join(re.findall("[^,]+,[^,]+", tray["bb"]))) if tray else [],
        "size": [round(right - left), round(top - bottom)],
        "nodes": [box(found[f"n{number}"]) for number in range(len(layout.nodes))],
        "edges": [curve(lines.get(f"ne{number}", {})) for number in range(len(layout.edges))],
    }
