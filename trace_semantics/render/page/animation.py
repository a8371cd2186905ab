"""The frames of one view as JSON values, for the page's script to draw.

A run of panels shares one layout, that of their union, so that a node stays put from one step to
the next. A new run starts when the union would leave too many gaps, or could not keep every arrow
pointing up.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count, zip_longest

from ...category import Category
from ...viewing import Chart, Edge, Frame, Graph, Node, Panel, Plot, Table, View
from ...viewing.view import spans_time
from ..dot import edge_lines, extent, node_lines
from ..picture import inline_svg
from ..ranks import levels
from .geometry import Json, Sheet, geometries

SPARE = 3
"""How many more nodes a shared layout may have than the largest of its panels."""

Slot = tuple[str, str, bool]


def animation(frames: Sequence[Frame]) -> Json:
    """`frames` name their `panels` by number, and those their `nodes` and their `sheets`."""
    graphs = [view for _, view in frames if isinstance(view, Graph)]
    downward = any(graph.downward for graph in graphs)
    panels: dict[tuple[int, Panel], int] = {}
    sheets: list[Sheet] = []
    tracks: list[list[int]] = []
    for track in zip_longest(*(graph.panels for graph in graphs), fillvalue=Panel("", (), ())):
        tracks.append([])
        for sheet in runs(track):
            tracks[-1] += [panels.setdefault((len(sheets), p), len(panels)) for p in sheet.run]
            sheets.append(sheet)
    numbers = iter(zip(*tracks, strict=True))
    places = [_places(sheet.layout) for sheet in sheets]
    nodes = defaultdict[Node, int](count().__next__)
    return {
        "sheets": geometries(sheets, downward),
        "panels": [_panel(panel, number, places[number], nodes) for number, panel in panels],
        "nodes": [[n.key, n.style, n.new, n.stamp, *node_lines(n)] for n in nodes],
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


def _places(layout: Panel) -> dict[Hashable, int]:
    at: dict[Hashable, int] = {node.key: k for k, node in enumerate(layout.nodes)}
    return at | {slot(edge): k for k, edge in enumerate(layout.edges)}


def _panel(
    panel: Panel, number: int, at: Mapping[Hashable, int], nodes: Mapping[Node, int]
) -> Json:
    """An edge has the places of its ends, as `unfold` in the script expects."""
    return {
        "sheet": number,
        "title": panel.title,
        "note": panel.note,
        "nodes": [[at[node.key], nodes[node]] for node in panel.nodes],
        "edges": [
            [at[slot(e)], at[e.source], at[e.target], e.style, e.new, e.label and edge_lines(e)]
            for e in panel.edges
        ],
    }


def slot(edge: Edge) -> Slot:
    """An arrow keeps its place when its style changes, as when it is dropped."""
    return edge.source, edge.target, edge.style == "level"


def runs(panels: Iterable[Panel]) -> Iterator[Sheet]:
    shared_layout, largest = Panel("", (), ()), 0
    run: list[Panel] = []
    for panel in panels:
        if run and panel == run[-1]:
            run.append(panel)
            continue
        both, largest = _union(shared_layout, panel), max(largest, len(panel.nodes))
        if run and (len(both.nodes) > largest + SPARE or _tangled(both, shared_layout, panel)):
            yield Sheet(shared_layout, run)
            both, largest, run = _union(Panel("", (), ()), panel), len(panel.nodes), []
        shared_layout = both
        run.append(panel)
    yield Sheet(shared_layout, run)


def _room(node: Node) -> tuple[bool, int, int, bool]:
    return node.style != "dot", *extent(node), node.style != "plain"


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
    if all(edge.style != "level" for edge in both.edges) and levels(both.edges) is not None:
        return False
    looping = _looping(both)
    return bool(looping and looping - _looping(panel) - _looping(layout))
