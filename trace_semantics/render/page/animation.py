"""The frames of one view as JSON values, for the page's script to draw."""

from collections.abc import Hashable, Sequence
from itertools import zip_longest
from typing import Any

from ...viewing import Frame, Graph, Panel, Plot, Table, View
from ..dot import edge_lines, node_lines
from ..picture import inline_svg
from .stable_layout import geometry, runs, slot

Json = dict[str, Any]


def animation(frames: Sequence[Frame]) -> Json:
    """`frames` name their `panels` by number, and those their `sheets`, so nothing is repeated."""
    graphs = [view for _, view in frames if isinstance(view, Graph)]
    downward = any(graph.downward for graph in graphs)
    sheets: list[Json] = []
    panels: dict[tuple[int, Panel], int] = {}
    unions: list[Panel] = []
    tracks: list[list[int]] = []
    for track in zip_longest(*(graph.panels for graph in graphs), fillvalue=Panel("", (), ())):
        tracks.append([])
        for sheet, run in runs(track):
            tracks[-1] += [panels.setdefault((len(sheets), panel), len(panels)) for panel in run]
            sheets.append(geometry(sheet, downward))
            unions.append(sheet)
    numbers = iter(zip(*tracks, strict=True))
    return {
        "sheets": sheets,
        "panels": [_panel(panel, number, unions[number]) for number, panel in panels],
        "frames": [
            {"time": time, **_frame(view, next(numbers, ()) if isinstance(view, Graph) else ())}
            for time, view in frames
        ],
    }


def _frame(view: View, panels: Sequence[int]) -> Json:
    if isinstance(view, Plot):
        return {"svg": inline_svg(view), "title": view.title}
    common = {"title": view.title, "note": view.note, "legend": dict(view.legend)}
    if isinstance(view, Table):
        return {**common, "headings": view.headings, "rows": view.rows, "times": view.times}
    return {**common, "columns": view.columns, "panels": panels[: len(view.panels)]}


def _panel(panel: Panel, number: int, sheet: Panel) -> Json:
    at: dict[Hashable, int] = {node.key: k for k, node in enumerate(sheet.nodes)}
    at |= {slot(edge): k for k, edge in enumerate(sheet.edges)}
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
