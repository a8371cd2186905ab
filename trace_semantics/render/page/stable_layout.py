"""One layout for a run of panels, so that a node stays put from one step to the next.

A sheet is the union of the panels in its run. A new one starts when the union would leave too
many gaps, or could not keep every arrow pointing up.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...category import Category
from ...syntax.wording import width
from ...viewing import Edge, Node, Panel
from ..dot import node_lines, sheet_to_dot
from ..layout import positions

SPARE = 3
"""How many more nodes a sheet may have than the largest of its panels."""

Slot = tuple[str, str, bool]


def slot(edge: Edge) -> Slot:
    """An arrow keeps its place when its style changes, as when it is dropped."""
    return edge.source, edge.target, edge.style == "level"


def runs(panels: Iterable[Panel]) -> Iterator[tuple[Panel, list[Panel]]]:
    """Each sheet, with the consecutive panels that are drawn on it."""
    sheet, largest = Panel("", (), ()), 0
    run: list[Panel] = []
    for panel in panels:
        if run and panel == run[-1]:
            run.append(panel)
            continue
        both, largest = _union(sheet, panel), max(largest, len(panel.nodes))
        if run and (len(both.nodes) > largest + SPARE or _tangled(both, sheet, panel)):
            yield sheet, run
            both, largest, run = _union(Panel("", (), ()), panel), len(panel.nodes), []
        sheet = both
        run.append(panel)
    yield sheet, run


def _room(node: Node) -> tuple[bool, int, int, bool]:
    lines = [line for part in node_lines(node) for line in part if line]
    return node.style != "dot", len(lines), max(map(width, lines), default=0), node.style != "plain"


def _union(sheet: Panel, panel: Panel) -> Panel:
    nodes = {node.key: node for node in sheet.nodes}
    for node in panel.nodes:
        known = nodes.setdefault(node.key, node)
        if known != node and _room(node) > _room(known):
            nodes[node.key] = node
    edges = {slot(edge): edge for edge in sheet.edges}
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


def _tangled(both: Panel, sheet: Panel, panel: Panel) -> bool:
    looping = _looping(both)
    return bool(looping and looping - _looping(panel) - _looping(sheet))


def geometry(sheet: Panel, downward: bool) -> dict[str, Any]:
    """A sheet's size, the box of each node and the curve of each edge, with y growing downwards."""
    if not sheet.nodes:
        return {"size": [0, 0], "nodes": [], "edges": []}
    placed = positions(sheet_to_dot(sheet, downward))
    found = {item["name"]: item for item in placed["objects"]}
    lines = {edge["id"]: edge for edge in placed.get("edges", ()) if edge.get("id")}
    left, bottom, right, top = map(float, found["cluster"]["bb"].split(","))

    def points(text: str) -> list[float]:
        pairs: Sequence[Any] = [point.split(",")[-2:] for point in text.split()]
        return [round(v, 1) for x, y in pairs for v in (float(x) - left, top - float(y))]

    def box(node: dict[str, Any]) -> list[float]:
        return [*points(node["pos"]), *(round(72 * float(node[k])) for k in ("width", "height"))]

    def curve(edge: dict[str, Any]) -> list[list[float]]:
        """The Bézier points, the tip of the head, and the middle of the label."""
        path = edge.get("pos", "").split(";")[0]
        tip, path = path.split(" ", 1) if path.startswith("e,") else ("", path)
        return [points(path), points(tip), points(edge.get("lp", ""))]

    return {
        "size": [round(right - left), round(top - bottom)],
        "nodes": [box(found[f"n{number}"]) for number in range(len(sheet.nodes))],
        "edges": [curve(lines.get(f"ne{number}", {})) for number in range(len(sheet.edges))],
    }
