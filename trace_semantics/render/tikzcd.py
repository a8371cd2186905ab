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
from math import gcd
from statistics import fmean

from ..category import Category
from ..syntax import InputError
from ..viewing import Chart, Edge, Graph, Node, Panel, View
from .latex import MACROS, escape
from .ranks import upward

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
    "image": "mapsto, dotted",
}


def to_tikzcd(view: View, links: Sequence[tuple[str, str]] = ()) -> str:
    """Panels stand side by side. `links` map the keys of the first panel to those of the second."""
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
        places = _side_by_side([_layered(panel, view.downward) for panel in panels])
    cells = {at[n.key]: [_object(n)] for p, at in zip(panels, places, strict=True) for n in p.nodes}
    arrows = [
        (at[e.source], at[e.target], e) for p, at in zip(panels, places, strict=True) for e in p.edges
    ]
    arrows += [(places[0][a], places[1][b], Edge(a, b, "image")) for a, b in links]
    joined = {(start, end) for start, end, _ in arrows}
    for start, end, edge in arrows:
        blocked = (end, start) in joined or any(place in cells for place in _between(start, end))
        cells[start].append(_arrow(start, end, edge, blocked))
    if len(panels) > 1:
        under = 1 + max((row for row, _ in cells), default=0)
        for panel, at in zip(panels, places, strict=True):
            if columns := [column for _, column in at.values()]:
                cells[under, (min(columns) + max(columns)) // 2] = [_text(panel.title)]
    body = "\n".join(_grid({place: " ".join(parts) for place, parts in cells.items()}))
    notes = [line for panel in panels for line in panel.note.splitlines()]
    lines = [
        r"% Needs \usepackage{amsmath, tikz-cd}.",
        *(f"% {escape(text)}" for text in (view.title, *notes) if text),
        *(definition for name, definition in MACROS.items() if name in body),
        r"\begin{tikzcd}[column sep=small]",
        body or "  {}",
        r"\end{tikzcd}",
    ]
    return "\n".join(lines) + "\n"


def _as_charted(chart: Chart) -> dict[str, Place]:
    xs, ys = sorted({s.x for s in chart.spots}), sorted({s.y for s in chart.spots}, reverse=True)
    return {spot.node.key: (ys.index(spot.y), xs.index(spot.x)) for spot in chart.spots}


def _layered(panel: Panel, downward: bool) -> dict[str, Place]:
    """Each node over the middle of those below it. Every second column is used, to centre rows."""
    rising = upward(panel)
    order = Category.generated((n.key for n in panel.nodes), (edge[:2] for edge in rising))
    below = {b: [a for a in order.objects if (a, b) in order and (b, a) not in order] for b in order.objects}
    heights: dict[str, int] = {}
    for key in sorted(below, key=lambda key: len(below[key])):
        heights[key] = max((heights[low] + 1 for low in below[key]), default=0)
    ties = [edge[:2] for edge in panel.edges if edge.style == "level"]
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


def _side_by_side(panels: Sequence[Mapping[str, Place]]) -> list[dict[str, Place]]:
    """With their last rows level, and an empty column between."""
    depths = [max((row for row, _ in panel.values()), default=0) for panel in panels]
    placed, left = [], 0
    for panel, depth in zip(panels, depths, strict=True):
        down = max(depths) - depth
        placed.append({key: (row + down, column + left) for key, (row, column) in panel.items()})
        left = max((column + 2 for _, column in placed[-1].values()), default=left)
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
        text += f"^{{{node.stamp}}}" if node.raised else _text(f"(time {node.stamp})").replace("{", "{ ", 1)
    return rf"\boxed{{{text}}}" if node.style in ("chosen", "marked") else text


def _arrow(start: Place, end: Place, edge: Edge, blocked: bool) -> str:
    down, across = end[0] - start[0], end[1] - start[1]
    way = "u" * -down + "d" * down + "l" * -across + "r" * across
    options = [way or "loop above", _ARROWS.get(edge.style), way and blocked and "bend left=20"]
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
