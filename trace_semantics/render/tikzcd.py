r"""A graph as a `tikzcd` environment, set out to be edited by hand.

>>> nodes = Node("a", "tea"), Node("b", "R&D"), Node("c", "coffee", stamp=3)
>>> panel = Panel("", nodes, (Edge("a", "b"), Edge("a", "c")))
>>> print(to_tikzcd(Graph("", (panel,), {})), end="")
% Needs \usepackage{amsmath, tikz-cd}.
\begin{tikzcd}[column sep=small]
  \text{R{\&}D} &                                  & \text{coffee}^{3} \\
                & \text{tea} \arrow[ul] \arrow[ur]
\end{tikzcd}
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd, isqrt
from statistics import fmean

from ..category import Category
from ..syntax import InputError
from ..viewing import Chart, Edge, Graph, Node, Panel, View
from .latex import definitions, escape
from .ranks import groups, upward

MOST_NODES = 200
Place = tuple[int, int]
"""A row, from the top, and a column."""

_ARROWS = {
    "dropped": "dashed",
    "level": "equal",
    "faint": "gray",
    "marked": "thick",
    "attack": "-|",
    "line": "dash",
    "broken": "dash, dashed",
}


def to_tikzcd(view: View) -> str:
    """Panels stand side by side."""
    if isinstance(view, Chart):
        panels: Sequence[Panel] = [Panel("", tuple(spot.node for spot in view.spots), view.edges)]
    elif isinstance(view, Graph):
        panels = view.panels
    else:
        hint = "draw it to a .tikz file"
        raise InputError("tikz-cd is for objects and arrows, not for a table or a plot", hint=hint)
    if (count := sum(len(panel.nodes) for panel in panels)) > MOST_NODES:
        raise InputError(f"tikz-cd has room for {MOST_NODES} objects, and this has {count:,}")
    if isinstance(view, Chart):
        places = [_as_charted(view)]
    else:
        places = _side_by_side([_by_parts(panel, view.downward) for panel in panels], 1)
    cells = {at[n.key]: [_object(n)] for p, at in zip(panels, places, strict=True) for n in p.nodes}
    arrows = [
        (at[e.source], at[e.target], e)
        for p, at in zip(panels, places, strict=True)
        for e in p.edges
    ]
    joined = {(start, end) for start, end, _ in arrows}
    for start, end, edge in arrows:
        blocked = any(place in cells for place in _between(start, end))
        bend = 45 if blocked else 15 if (end, start) in joined else 0
        cells[start].append(_arrow(start, end, edge, bend))
    if len(panels) > 1:
        under = 1 + max((row for row, _ in cells), default=0)
        for panel, at in zip(panels, places, strict=True):
            if columns := [column for _, column in at.values()]:
                cells[under, (min(columns) + max(columns)) // 2] = [_text(panel.title)]
    body = "\n".join(_grid({place: " ".join(parts) for place, parts in cells.items()}))
    notes = [line for panel in panels for line in panel.note.splitlines()]
    if isinstance(view, Chart):
        notes.append(f"To the right is more {view.x}, and upwards more {view.y}.")
    lines = [
        r"% Needs \usepackage{amsmath, tikz-cd}.",
        *(f"% {escape(text)}" for text in (view.title, *notes) if text),
        *definitions(body),
        r"\begin{tikzcd}[column sep=small]",
        body or "  {}",
        r"\end{tikzcd}",
    ]
    return "\n".join(lines) + "\n"


def _as_charted(chart: Chart) -> dict[str, Place]:
    xs, ys = sorted({s.x for s in chart.spots}), sorted({s.y for s in chart.spots}, reverse=True)
    return {spot.node.key: (ys.index(spot.y), xs.index(spot.x)) for spot in chart.spots}


def _by_parts(panel: Panel, downward: bool) -> dict[str, Place]:
    """Each connected part has its own columns, and objects with no arrow are stacked in a few."""
    parts = groups((node.key for node in panel.nodes), panel.edges)
    placed = [_layered(part, upward(panel), panel.edges, downward) for part in parts if part[1:]]
    alone = [part[0] for part in parts if not part[1:]]
    tall = max([isqrt(len(alone)), *(row + 1 for part in placed for row, _ in part.values())])
    placed.append({key: (n % tall, n // tall) for n, key in enumerate(alone)})
    return {key: place for part in _side_by_side(placed, 0) for key, place in part.items()}


def _layered(
    keys: Sequence[str], rising: Sequence[Edge], edges: Sequence[Edge], downward: bool
) -> dict[str, Place]:
    """Each node over the middle of those below it. Every second column is used, to centre rows."""
    rising = [edge for edge in rising if edge.source in keys]
    order = Category.generated(keys, (edge[:2] for edge in rising))
    below = {
        b: [a for a in order.objects if (a, b) in order and (b, a) not in order]
        for b in order.objects
    }
    heights: dict[str, int] = {}
    for key in sorted(below, key=lambda key: len(below[key])):
        heights[key] = max((heights[low] + 1 for low in below[key]), default=0)
    for key in (key for key in keys if not below[key]):  # as near as may be to what is above it
        heights[key] = min((heights[high] - 1 for high in keys if key in below[high]), default=0)
    ties = [edge[:2] for edge in edges if edge.style == "level" and edge.source in keys]
    for a, b in (*ties, *reversed(ties)):
        heights[a] = heights[b] = max(heights[a], heights[b])
    levels = [[key for key in below if heights[key] == h] for h in sorted(set(heights.values()))]
    widest, places = max(map(len, levels), default=0), dict[str, Place]()

    def pull(key: str) -> float:
        under = [places[e.source][1] for e in rising if e.target == key and e.source in places]
        return fmean(under or [widest - 1])

    for height, level in enumerate(levels):
        row = height if downward else len(levels) - 1 - height
        ordered = enumerate(sorted(level, key=pull))
        places |= {key: (row, widest - len(level) + 2 * number) for number, key in ordered}
    used = sorted({column for _, column in places.values()})
    return {key: (row, used.index(column)) for key, (row, column) in places.items()}


def _side_by_side(panels: Sequence[Mapping[str, Place]], gap: int) -> list[dict[str, Place]]:
    """With their last rows level, and `gap` empty columns between."""
    depths = [max((row for row, _ in panel.values()), default=0) for panel in panels]
    placed, left = [], 0
    for panel, depth in zip(panels, depths, strict=True):
        down = max(depths) - depth
        placed.append({key: (row + down, column + left) for key, (row, column) in panel.items()})
        left = max((column + 1 + gap for _, column in placed[-1].values()), default=left)
    return placed


def _between(start: Place, end: Place) -> Iterator[Place]:
    down, across = end[0] - start[0], end[1] - start[1]
    parts = gcd(down, across)
    return ((start[0] + down * n // parts, start[1] + across * n // parts) for n in range(1, parts))


def _text(text: str) -> str:
    """tikz-cd reads `&` and `"` itself, and `escape` leaves neither bare."""
    return rf"\text{{{escape(' '.join(text.split()))}}}"


def _object(node: Node) -> str:
    if node.style == "dot":
        return r"\bullet"
    text = _text(node.label)
    if node.stamp is not None:
        text += f"^{{{node.stamp}}}" if node.raised else rf"\;(t = {node.stamp})"
    text = rf"\boxed{{{text}}}" if node.style in ("chosen", "marked") else text
    return rf"\underset{{{_text(node.detail)}}}{{{text}}}" if node.detail else text


def _arrow(start: Place, end: Place, edge: Edge, bend: int) -> str:
    down, across = end[0] - start[0], end[1] - start[1]
    way = "u" * -down + "d" * down + "l" * -across + "r" * across
    options = [way or "loop right", _ARROWS.get(edge.style), way and bend and f"bend left={bend}"]
    options.append(edge.label and f'"{{{_text(edge.label)}}}"')
    return rf"\arrow[{', '.join(option for option in options if option)}]"


def _grid(cells: Mapping[Place, str]) -> Iterable[str]:
    """Rows whose `&` signs line up."""
    widths, rows = defaultdict[int, int](int), defaultdict[int, dict[int, str]](dict)
    for (row, column), text in cells.items():
        widths[column], rows[row][column] = max(widths[column], len(text)), text
    last = max(rows, default=-1)
    for number in range(last + 1):
        texts = rows[number]
        padded = (texts.get(c, "").ljust(widths[c]) for c in range(max(texts, default=0) + 1))
        yield f"  {' & '.join(padded)}".rstrip() + r" \\" * (number < last)
