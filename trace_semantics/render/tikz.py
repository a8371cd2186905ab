"""Graphviz's drawing operations as TikZ, so that whatever it can draw can go in a paper.

The operations are those of its `xdot` format, read from its JSON output.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import style
from .latex import definitions, escape

Operation = Mapping[str, Any]

LONGEST_SIDE = 14_000
"""In points. TeX's lengths end at 16,383, and a PDF's pages at 14,400."""

# Graphviz's JSON garbles text with a backslash. This is as wide, and no label can hold it.
_BACKSLASH = "/\u2069"
_LAYERS = ("_draw_", "_tdraw_", "_hdraw_", "_ldraw_", "_tldraw_", "_hldraw_")
_NAMES = {
    "#ffffff": "White",
    "#000000": "Black",
    **{
        colour: name.title().replace("_", "")
        for name, colour in vars(style).items()
        if name.isupper() and isinstance(colour, str) and colour.startswith("#")
    },
}
_DASHES = {"solid": "", "dashed": "ts dashed", "dotted": "dotted"}
_BOLD = 1

_OPENING = r"""\begin{tikzpicture}[x=1bp, y=1bp, line width=1bp,
  ts dashed/.style={dash pattern=on 5bp off 2bp},
  ts text/.style={anchor=base, inner sep=0pt,
    font=\normalfont\sffamily\fontsize{10}{12}\selectfont}]
% Text that would be wider than its room is narrowed.
\def\tsfit#1#2{\sbox0{#2}\ifdim\wd0>#1\resizebox{#1}{\height}{\usebox0}\else\usebox0\fi}"""

DOCUMENT = r"""\documentclass{article}
\usepackage{tikz}
\begin{document}
\setbox0=\hbox{%%
%s}
%% The page is the picture, with no margin.
\ifdefined\pdfpagewidth\else\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
\pdfpagewidth=\wd0 \pdfpageheight=\dimexpr\ht0+\dp0\relax \hoffset=-1in \voffset=-1in
\shipout\box0
\end{document}
"""
"""A whole LaTeX file, whose one page is the picture."""


def to_tikz(source: str, draw: Callable[[str], bytes]) -> str:
    """A `tikzpicture` of some DOT, which `draw` turns into Graphviz's JSON."""
    graph = json.loads(draw(source.replace("\\\\", _BACKSLASH)), strict=False)
    xs, ys = zip(*next(op["points"] for op in graph["_draw_"] if op["op"] == "P"), strict=True)
    canvas = _Canvas(min(1, LONGEST_SIDE / max(max(xs) - min(xs), max(ys) - min(ys))))
    corners = canvas.point((min(xs), min(ys))), canvas.point((max(xs), max(ys)))
    body = "\n".join(line for operations in _layers(graph) for line in canvas.paint(operations))
    lines = [
        r"% Drawn by tracesem. Needs \usepackage{tikz}.",
        _OPENING,
        *definitions(body),
        *(rf"\definecolor{{{n}}}{{HTML}}{{{c[1:].upper()}}}" for c, n in canvas.colours.items()),
        rf"\useasboundingbox {' rectangle '.join(corners)};",
        body,
        r"\end{tikzpicture}%",
    ]
    return "\n".join(lines) + "\n"


def _layers(graph: Mapping[str, Any]) -> Iterator[Sequence[Operation]]:
    """From the back: the graph, its clusters, then the nodes, with each edge after its ends."""
    objects, clusters = graph.get("objects", []), graph["_subgraph_cnt"]
    rest = sorted(
        [*objects[clusters:], *graph.get("edges", [])],
        key=lambda item: max(item["tail"], item["head"]) if "tail" in item else item["_gvid"],
    )
    for item in graph, *objects[:clusters], *rest:
        side = _side(item)
        yield [{**op, "side": side} for layer in _LAYERS for op in item.get(layer, ())]


def _side(item: Mapping[str, Any]) -> int:
    """-1 or 1 for a node whose one line is flush left or right, which the operations do not say."""
    lines = [op for op in item.get("_ldraw_", ()) if op["op"] == "T"]
    if len(lines) != 1 or "width" not in item:
        return 0
    offset = _middle(lines[0]) - float(item["pos"].split(",")[0])
    return (offset > 1) - (offset < -1)


def _middle(text: Operation) -> float:
    return float(text["pt"][0] + text["width"] * {"l": 0.5, "c": 0, "r": -0.5}[text["align"]])


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


@dataclass
class _Pen:
    """What earlier operations on the same object have set."""

    colour: str = "#000000"
    fill: str = "#000000"
    width: float = 1
    dash: str = ""
    size: float = 14
    face: int = 0

    def set(self, operation: Operation) -> None:
        match operation:
            case {"op": "c", "color": colour}:
                self.colour = colour
            case {"op": "C", "color": colour}:
                self.fill = colour
            case {"op": "F", "size": size}:
                self.size = size
            case {"op": "t", "fontchar": face}:
                self.face = face
            case {"op": "S", "style": name}:
                self.dash = _DASHES.get(name, self.dash)
                if width := re.fullmatch(r"setlinewidth\((.*)\)", name):
                    self.width = float(width[1])


@dataclass
class _Canvas:
    """Writes TikZ at a scale, and names the colours that it meets."""

    scale: float
    colours: dict[str, str] = field(default_factory=dict)

    def length(self, points: float) -> str:
        return _number(points * self.scale)

    def point(self, point: Sequence[float]) -> str:
        return f"({self.length(point[0])},{self.length(point[1])})"

    def paint(self, operations: Iterable[Operation]) -> Iterator[str]:
        pen = _Pen()
        for operation in operations:
            kind = operation["op"]
            if kind == "T":
                yield self._text(operation, pen)
            elif kind not in "EePpBbL":
                pen.set(operation)
            elif options := self._stroke(pen) + self._ink("fill", pen.fill) * (kind in "EPB"):
                yield rf"\path[{', '.join(options)}] {self._path(operation)};"

    def _ink(self, use: str, colour: str) -> list[str]:
        """Nothing, for a transparent colour."""
        rgb, opacity = colour[:7], int(colour[7:] or "ff", 16) / 255
        if not opacity:
            return []
        name = self.colours.setdefault(rgb, f"ts{_NAMES.get(rgb, rgb[1:].upper())}")
        return [f"{use}={name}", *[f"{use} opacity={_number(opacity)}"] * (opacity < 1)]

    def _stroke(self, pen: _Pen) -> list[str]:
        if not pen.width or not (options := self._ink("draw", pen.colour)):
            return []
        if (width := self.length(pen.width)) != "1":
            options.append(f"line width={width}bp")
        return [*options, pen.dash] if pen.dash else options

    def _path(self, operation: Operation) -> str:
        kind = operation["op"].lower()
        if kind == "e":
            *centre, across, up = operation["rect"]
            return f"{self.point(centre)} ellipse ({self.length(across)} and {self.length(up)})"
        points = [self.point(point) for point in operation["points"]]
        if kind == "b":
            curves = zip(points[::3], points[1::3], points[2::3], points[3::3], strict=False)
            return points[0] + "".join(
                f" -- {d}" if (a, c) == (b, d) else f"\n  .. controls {b} and {c} .. {d}"
                for a, b, c, d in curves
            )
        return " -- ".join([*points, "cycle"] if kind == "p" else points)

    def _text(self, operation: Operation, pen: _Pen) -> str:
        """Within the room that Graphviz measured, since TeX's font is not the same."""
        room, side = operation["width"], operation["side"]
        x, y = _middle(operation) + side * room / 2, operation["pt"][1]
        text = operation["text"].replace(_BACKSLASH, "\\")
        face = r"\bfseries\boldmath " * bool(pen.face & _BOLD)
        # Computer Modern comes in few sizes, so one size is scaled.
        zoom = pen.size / 10
        options = ["ts text", *self._ink("text", pen.colour), f"scale={self.length(zoom)}"]
        options += [f"anchor=base {'east' if side > 0 else 'west'}"] * abs(side)
        fitted = rf"\tsfit{{{_number(max(room, 1) / zoom)}bp}}{{{face}{escape(text)}}}"
        remark = f" % {text}" if r"\tschar" in fitted else ""
        return rf"\node[{', '.join(options)}] at {self.point((x, y))} {{{fitted}}};{remark}"
