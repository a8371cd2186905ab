"""Hasse diagrams as SVG, with which lattices show themselves in a notebook.

A line is drawn for each cover, and for no composite:

>>> from bilattice import Lattice
>>> svg({"grades": Lattice.chain("none", "some", "much")}).count("<path")
2
"""

from collections.abc import Hashable, Mapping, Sequence
from html import escape
from statistics import fmean
from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width

if TYPE_CHECKING:
    from .lattice import Lattice

MOST_ELEMENTS = 64
_LONGEST, _LETTER, _ROW, _BOX, _GAP = 24, 8.5, 56, 26, 16
_INK, _LINE = "#1f2933", "#52606d"


def svg(orders: Mapping[str, "Lattice[Any]"]) -> str | None:
    """Each order under its title, greatest at the top; nothing, if one is empty or too large."""
    if not all(0 < len(order.elements) <= MOST_ELEMENTS for order in orders.values()):
        return None
    parts, width, height = [], 0.0, 0.0
    for title, order in orders.items():
        body, across, down = _diagram(title, order)
        parts.append(f'<g transform="translate({width:g})">{body}</g>')
        width, height = width + across, max(height, down)
    return _document(parts, width, height)


def listed(texts: Sequence[str]) -> str:
    """Lines of text, for a theory, which has no order to draw."""
    lines = [_label(text, 80) for text in texts[:MOST_ELEMENTS]]
    if more := len(texts) - len(lines):
        lines.append(f"… and {more:,} more")
    parts = [
        f'<text x="{_GAP / 2:g}" y="{_BOX * row}" text-anchor="start">{escape(line)}</text>'
        for row, line in enumerate(lines, 1)
    ]
    return _document(parts, max(map(_width, lines)), _BOX * len(lines) + _GAP)


def _document(parts: Sequence[str], width: float, height: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" font-family="monospace" font-size="14"'
        f' text-anchor="middle" fill="{_INK}"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(parts)}</svg>"
    )


def _label(element: Hashable, longest: int = _LONGEST) -> str:
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(element))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _width(text: str) -> float:
    return _GAP + _LETTER * sum(1 + (east_asian_width(c) in "WF") for c in text)


def _rows(order: "Lattice[Any]", covers: list[tuple[Any, Any]]) -> list[list[Any]]:
    """From the bottom up, with each element over the middle of those that it covers."""
    below = {b: [low for low, high in covers if high == b] for b in order.elements}
    height: dict[Any, int] = {}
    for b in sorted(below, key=lambda b: sum(order.leq(a, b) for a in below)):
        height[b] = max((height[a] + 1 for a in below[b] if a in height), default=0)
    rows = [[a for a in below if height[a] == level] for level in range(max(height.values()) + 1)]
    x: dict[Any, float] = {}
    for row in rows:
        row.sort(key=lambda b: fmean([x[a] for a in below[b] if a in x] or [0]))
        x |= {a: place - (len(row) - 1) / 2 for place, a in enumerate(row)}
    return rows


def _diagram(title: str, order: "Lattice[Any]") -> tuple[str, float, float]:
    covers = list(order.covers())
    rows, labels = _rows(order, covers), {a: _label(a) for a in order.elements}
    pitch = max(map(_width, labels.values())) + _GAP
    width = max(pitch * max(map(len, rows)), _width(title)) + 2 * _GAP
    top = _ROW if title else _BOX
    at = {
        a: (width / 2 + pitch * (place - (len(row) - 1) / 2), top + _ROW * depth)
        for depth, row in enumerate(reversed(rows))
        for place, a in enumerate(row)
    }
    parts = [f'<text x="{width / 2:g}" y="24" font-weight="bold">{escape(title)}</text>']
    for low, high in covers:
        (x1, y1), (x2, y2) = at[low], at[high]
        # A line that skips a row bows, or it could seem to stop at an element on the way.
        bow = pitch * (y1 - y2 > _ROW)
        start, end = f"{x1:g},{y1 - _BOX / 2:g}", f"{x2:g},{y2 + _BOX / 2:g}"
        middle = f"{(x1 + x2) / 2 + (bow if x1 + x2 >= width else -bow):g},{(y1 + y2) / 2:g}"
        parts.append(f'<path d="M{start} Q{middle} {end}" fill="none" stroke="{_LINE}"/>')
    for a, (x, y) in at.items():
        across = _width(labels[a])
        parts.append(
            f'<rect x="{x - across / 2:g}" y="{y - _BOX / 2:g}" width="{across:g}" height="{_BOX}"'
            f' rx="8" fill="white" stroke="{_LINE}"/>'
            f'<text x="{x:g}" y="{y + 5}">{escape(labels[a])}</text>'
        )
    return "".join(parts), width, top + _ROW * (len(rows) - 1) + _BOX
