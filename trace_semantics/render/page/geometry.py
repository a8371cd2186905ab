"""Where the nodes and edges of a shared layout stand, in points, with y growing downwards.

A long negotiation has thousands of layouts, and nearly all are a chain or have no arrows. Those
are placed here, from the sizes of their nodes. Graphviz lays out the rest.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ...viewing import Node, Panel
from ..dot import TRAY, Blank, blank, blanks_to_dot, panel_to_dot
from ..layout import positions
from ..ranks import folded, levels

_GAP, _MARGIN, _TRAY_MARGIN, _CAPTION, _HEAD = 22, 12, 8, 20, 8
_AT_ONCE = 100

Json = dict[str, Any]
Size = tuple[int, int]
Cells = Mapping[int, tuple[int, int]]
"""The column and the row of each node, by its number."""


class Sheet(NamedTuple):
    """A shared layout, as one panel, and the consecutive panels that are drawn on it."""

    layout: Panel
    run: Sequence[Panel]


def geometries(sheets: Sequence[Sheet], downward: bool) -> list[Json]:
    """For each sheet: its size, the box of each node, the curve of each edge, and any tray."""
    grids = [_grid(sheet, downward) for sheet in sheets]
    size = _sizes(n for s, grid in zip(sheets, grids, strict=True) if grid for n in s.layout.nodes)
    return [
        _on_grid(layout, grid, size) if grid else _by_graphviz(layout, downward)
        for (layout, _), grid in zip(sheets, grids, strict=True)
    ]


class _Grid(NamedTuple):
    cells: Cells
    tray: bool = False


def _grid(sheet: Sheet, downward: bool) -> _Grid | None:
    """A tray alone, or a chain in one column with the loose nodes beside its foot."""
    nodes = sheet.layout.nodes
    if rows := folded(sheet.layout):
        cells = {at: (x, y) for y, row in enumerate(rows) for x, at in enumerate(row)}
        return _Grid(cells, tray=True) if len(cells) == len(nodes) else None
    if not nodes or (chain := _chained(sheet)) is None:
        return None
    loose = [node.key for node in nodes if node.key not in chain]
    foot, way = (0, 1) if downward else (max(chain.values(), default=0), -1)
    places = {key: (x, foot) for x, key in enumerate(loose)}
    places |= {key: (len(loose), foot + way * level) for key, level in chain.items()}
    return _Grid({at: places[node.key] for at, node in enumerate(nodes)})


def _chained(sheet: Sheet) -> dict[str, int] | None:
    """How far along the arrows each node lies, if every panel is one chain of plain arrows.

    Two nodes on one level are then never drawn together, and an arrow passes only over gaps.
    """
    if (level := levels(sheet.layout.edges)) is None:
        return None
    for panel in sheet.run:
        chain = sorted([n.key for n in panel.nodes if n.key in level], key=level.__getitem__)
        if {edge[:2] for edge in panel.edges} != set(pairwise(chain)):
            return None
        if any(edge.label or edge.style not in ("arrow", "marked") for edge in panel.edges):
            return None
    return level


def _sizes(nodes: Iterable[Node]) -> dict[Node, Size]:
    """As Graphviz measures them, once for all nodes that differ only in their digits."""
    blanks = {node: blank(node) for node in dict.fromkeys(nodes)}
    kinds, sizes = list(dict.fromkeys(blanks.values())), dict[Blank, Size]()
    for start in range(0, len(kinds), _AT_ONCE):
        some = kinds[start : start + _AT_ONCE]
        sizes.update(zip(some, map(_size, positions(blanks_to_dot(some))["objects"]), strict=True))
    return {node: sizes[kind] for node, kind in blanks.items()}


def _size(node: Json) -> Size:
    return round(72 * float(node["width"])), round(72 * float(node["height"]))


def _on_grid(layout: Panel, grid: _Grid, size: Mapping[Node, Size]) -> Json:
    placed = [(*grid.cells[at], *size[node]) for at, node in enumerate(layout.nodes)]
    inset = _MARGIN + _TRAY_MARGIN * grid.tray
    xs, right = _centres([(x, width) for x, _, width, _ in placed], inset)
    ys, bottom = _centres([(y, tall) for _, y, _, tall in placed], inset + _CAPTION * grid.tray)
    boxes = [[xs[x], ys[y], width, tall] for x, y, width, tall in placed]
    box = {node.key: each for node, each in zip(layout.nodes, boxes, strict=True)}
    tray = [_MARGIN, bottom + _TRAY_MARGIN, right + _TRAY_MARGIN, _MARGIN]
    return {
        "tray": tray if grid.tray else [],
        "size": [right + inset, bottom + inset],
        "nodes": boxes,
        "edges": [_upright(box[edge.source], box[edge.target]) for edge in layout.edges],
    }


def _centres(extents: Sequence[tuple[int, int]], start: int) -> tuple[list[int], int]:
    """The middles of columns or rows, each as wide as the widest in it, and where the last ends."""
    widest = [width for _, width in sorted(dict(sorted(extents)).items())]
    starts = list(accumulate((width + _GAP for width in widest), initial=start))
    return [at + width // 2 for at, width in zip(starts, widest, strict=False)], starts[-1] - _GAP


def _upright(source: Sequence[int], target: Sequence[int]) -> list[list[int]]:
    """A straight arrow between two boxes of one column."""
    x, way = source[0], 1 if target[1] > source[1] else -1
    tail, tip = source[1] + way * (source[3] // 2), target[1] - way * (target[3] // 2 + 1)
    neck = tip - way * _HEAD
    return [[x, tail, x, tail, x, neck, x, neck], [x, tip], []]


def _by_graphviz(layout: Panel, downward: bool) -> Json:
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
        return [*points(node["pos"]), *_size(node)]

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
