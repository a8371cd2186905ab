"""A plot in the DOT language, with everything already in its place, so that nothing is laid out.

Places are in points, and run down the page from zero. What a move put there has the class
`at-TIME`. Each style has a shape or a dash of its own as well as a colour.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import count, pairwise
from typing import NamedTuple

from ..syntax.numbers import rounded
from ..viewing import Plot, Point, Series
from .style import BLUE, FONT, GREEN, INK, LINE, MUTED, ORANGE, PANEL, VERMILION
from .text import label, row, wrap

WIDTH, MOST_TIMED = 440, 600
_TALL, _STRIP, _INSET, _SPARSE = 300, 72, 10, 30

Place = tuple[float, float]


class Look(NamedTuple):
    """A marker `size` points across, if it has a `shape`, and a line, if it has a `dash`."""

    colour: str
    shape: str = ""
    size: float = 0
    dash: str = ""
    pen: float = 1.1
    fill: str = ""
    arrows: bool = False


LOOKS = {
    "cloud": Look("#c3cbd4", "speck", 2.4),
    "frontier": Look(INK, "square", 2.6, "solid", 0.9),
    "baseline": Look(LINE, dash="dotted", pen=1.5),
    "first": Look(BLUE, "circle", 6.5, "solid", arrows=True),
    "second": Look(VERMILION, "triangle", 9, "dashed", fill="white", arrows=True),
    "course": Look(BLUE, "circle", 4, "solid"),
    "own": Look(VERMILION, "triangle", 10, fill="white"),
    "chosen": Look(GREEN, "circle", 15, pen=2.2, fill="none"),
    "better": Look(INK, "star", 16, pen=0.8, fill=ORANGE),
}
_TINTED = {
    "grid": Look("#e9edf1", dash="solid", pen=0.6),
    "tick": Look(INK),
    "frame": Look(PANEL["color"], dash="solid"),
}
_UNTINTED = {
    "cloud": Look(INK, "speck", 0.9),
    "grid": Look(INK),
    "frame": Look(INK, dash="solid", pen=0.5),
    "tick": Look(INK, dash="solid", pen=0.5),
}
"""In black and white, what was pale is fine instead, and ticks stand for the grid."""


class Axis(NamedTuple):
    """The values from `low` to `high`. They are exact, since a float's range could overflow."""

    low: Fraction
    high: Fraction
    ticks: dict[Fraction, str]

    def place(self, value: float | Fraction, start: float, end: float) -> float:
        if math.isinf(value):
            return end if value > 0 else start
        share = float((Fraction(value) - self.low) / (self.high - self.low))
        return start + _INSET + share * (end - start - 2 * _INSET)


def axis(values: Iterable[float], most: int) -> Axis:
    """An axis that holds the values, with ticks 1, 2 or 5 times a power of ten apart.

    >>> [*axis([0.03, 0.98], 5).ticks.values()]
    ['0.2', '0.4', '0.6', '0.8']
    """
    finite = [value for value in values if math.isfinite(value)] or [0, 1]
    low, high = Fraction(repr(min(finite))), Fraction(repr(max(finite)))
    if high - low <= abs(high) / 10**10:  # too close for the ticks to tell apart
        room = abs(high) / 10 or 1
        low, high = low - room, high + room
    least = (high - low) / most
    if all(type(value) is int for value in finite):
        least = max(least, Fraction(1))
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times >= least)
    ticks = (step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1))
    return Axis(low, high, {tick: rounded(tick) for tick in ticks})


class Canvas:
    """Marks, lines and text, each drawn over those before it. `y` is how far the page is filled."""

    def __init__(self, looks: Mapping[str, Look]) -> None:
        from .source import Source

        fixed = {"label": "", "fontname": FONT, "margin": "0", "width": "0", "height": "0"}
        self.graph = Source("view", node_attr=fixed, edge_attr={"arrowsize": "0.6"})
        self.graph.attr(layout="nop2", pad="0.14")
        self.looks, self.y = looks, 0.0
        self._ids, self._anchor = count(), ""

    def _node(self, at: Place, **attributes: str) -> str:
        name, self._anchor = f"n{next(self._ids)}", ""
        self.graph.node(name, pos=_pos(at), **attributes)
        return name

    def mark(self, at: Place, look: Look, time: int | None = None) -> None:
        if look.shape == "speck":  # a stroke, since pygraphviz warns of more than 1,000 nodes
            ends = [(at[0] + side * look.size / 2, at[1]) for side in (-1, 1)]
            self.line(ends, Look(look.colour, dash="solid", pen=look.size), time)
        elif look.shape:
            size, fill = f"{look.size / 72:.3f}", look.fill or look.colour
            filled = {} if fill == "none" else {"style": "filled", "fillcolor": fill}
            self._node(
                at, shape=look.shape, width=size, height=size, fixedsize="true",
                color=look.colour, penwidth=str(look.pen), **filled, **_when(time),
            )  # fmt: skip

    def line(self, places: Sequence[Place], look: Look, time: int | None = None) -> None:
        """A loop on an unseen node, whose spline is given. A run of lines shares the node."""
        if not look.dash or len(set(places)) < 2:
            return
        head, length = "", math.dist(*places[-2:])
        if look.arrows and length > 18:
            (x, y), (u, v) = places[-2:]
            tip, base = ((u + (x - u) * d / length, v + (y - v) * d / length) for d in (5, 11))
            head, places = f"e,{_pos(tip)} ", [*places[:-1], base]
        spline = [places[0], *(at for a, b in pairwise(places) for at in (a, b, b))]
        self._anchor = anchor = self._anchor or self._node(places[0], shape="point", style="invis")
        self.graph.edge(
            anchor, anchor, pos=head + " ".join(map(_pos, spline)), color=look.colour,
            dir="forward" if head else "none", style=look.dash, penwidth=str(look.pen),
            **_when(time),
        )  # fmt: skip

    def text(
        self, text: str, at: Place, room: float, align: str, size: int = 11, colour: str = INK
    ) -> None:
        """One line, in a box that is `room` wide and has its centre at the place."""
        cell = row([text], size, colour, bold=size > 12)
        if cell := cell.replace("<td>", f'<td align="{align}" width="{room:.0f}">', 1):
            self._node(at, label=label(cell), shape="plain")

    def paragraph(self, text: str, size: int, most: int, align: str, colour: str = INK) -> None:
        columns = int(WIDTH / size / (0.66 if size > 12 else 0.56))
        for line in _wrapped(text, columns, most) if text else ():
            self.text(line, (WIDTH / 2, self.y - size * 0.65), WIDTH, align, size, colour)
            self.y -= size * 1.3


def _wrapped(text: str, columns: int, most: int) -> list[str]:
    """Fewer to a line where the letters are broad, since nothing makes room for them."""
    extra = sum(0.7 if c in "MWmw@%" else 0.25 * c.isupper() for c in text)
    return wrap(text, round(columns / (1 + extra / (len(text) or 1))), most)


def _pos(at: Place) -> str:
    return f"{at[0]:.1f},{at[1]:.1f}"


def _when(time: int | None) -> dict[str, str]:
    return {} if time is None else {"class": f"at-{time}"}


def plot_to_dot(view: Plot, black_and_white: bool = False) -> str:
    """The title, a frame for each strip over the one x axis, the legend and the note."""
    series, shortened = _shortened(view.series)
    strips: dict[str, list[Series]] = {}
    for one in series:
        strips.setdefault(one.strip or view.y, []).append(one)
    strips = strips or {view.y: []}
    tall, ticks = (_TALL, 8) if len(strips) == 1 else (_STRIP, 5)
    ys = [axis((p.y for one in strip for p in one.points), ticks) for strip in strips.values()]
    left = 8 + 6.5 * max((len(text) for y in ys for text in y.ticks.values()), default=0)
    xs = [p.x for one in series for p in one.points]
    x = axis(xs, 8)
    if max(map(len, x.ticks.values())) > 6:
        x = axis(xs, 3)

    canvas = Canvas(LOOKS | (_UNTINTED if black_and_white else _TINTED))
    canvas.paragraph(view.title, 15, 3, "center")
    for (name, strip), y in zip(strips.items(), ys, strict=True):
        canvas.y -= 6
        canvas.paragraph(name, 12, 2, "left")
        _strip(canvas, strip, x, y, left, tall)
    for tick, text in x.ticks.items():
        canvas.text(text, (x.place(tick, left, WIDTH), canvas.y - 9), 1, "center", 10, MUTED)
    canvas.y -= 18
    canvas.paragraph(view.x, 12, 2, "center")
    _legend(canvas, series)
    canvas.paragraph(f"{view.note} {shortened}".strip(), 10, 12, "left", MUTED)
    return str(canvas.graph.source)


def _shortened(series: Sequence[Series]) -> tuple[list[Series], str]:
    """What can be drawn, with long paths thinned, and a note if any is."""
    timed = [sum(point.time is not None for point in one.points) for one in series]
    run = 2 * math.ceil(sum(timed) / MOST_TIMED)
    kept, note = [], ""
    for one, many in zip(series, timed, strict=True):
        points = [p for p in one.points if not (math.isnan(p.x) or math.isnan(p.y))]
        if run > 2 and many > _SPARSE:
            # Every nth point would fall in step with the turns, and could show just one speaker.
            runs = (points[start : start + run] for start in range(0, len(points), run))
            shown = {pick(some, key=lambda p: p.y) for some in runs for pick in (min, max)}
            points = [p for p in points if p in shown or p in (points[0], points[-1])]
            note = f"Long paths are shortened to the highest and lowest of every {run:,} points."
        if points:
            kept.append(one._replace(points=tuple(points)))
    return kept, note


def _strip(canvas: Canvas, series: list[Series], x: Axis, y: Axis, left: float, tall: int) -> None:
    top = canvas.y - 3
    canvas.y = bottom = top - tall

    def place(point: Point) -> Place:
        return x.place(point.x, left, WIDTH), y.place(point.y, bottom, top)

    grid, notch, frame = (canvas.looks[name] for name in ("grid", "tick", "frame"))
    for tick in x.ticks:
        across = x.place(tick, left, WIDTH)
        canvas.line([(across, bottom), (across, top)], grid)
        canvas.line([(across, bottom), (across, bottom + 4)], notch)
    for tick, text in y.ticks.items():
        up = y.place(tick, bottom, top)
        canvas.line([(left, up), (WIDTH, up)], grid)
        canvas.line([(left, up), (left + 4, up)], notch)
        canvas.text(text, (left / 2 - 2, up), left - 4, "right", 10, MUTED)
    canvas.line([(left, top), (WIDTH, top), (WIDTH, bottom), (left, bottom), (left, top)], frame)

    # The lines of paths go under all their markers, so that no path hides another.
    marks = []
    for one in series:
        look, places = canvas.looks[one.style], [place(point) for point in one.points]
        times = [point.time for point in one.points]
        if any(time is not None for time in times):
            if len(places) > _SPARSE:
                look = look._replace(size=look.size * 0.65, pen=0.7, arrows=False)
            thread = look._replace(pen=0.3) if len(places) > 3 * _SPARSE else look
            for ends, time in zip(pairwise(places), times[1:], strict=True):
                canvas.line(ends, thread, time)
            marks += [(at, look, time) for at, time in zip(places, times, strict=True)]
        else:
            canvas.line(places, look)
            if not look.dash or len(places) <= 2 * _SPARSE:  # or they would only thicken the line
                for at in {(a // 2, b // 2): (a, b) for a, b in places}.values():
                    canvas.mark(at, look)
    for mark in marks:
        canvas.mark(*mark)


def _legend(canvas: Canvas, series: Sequence[Series]) -> None:
    """In two columns, with a row to itself for a long name."""
    canvas.y -= 6
    free = False  # whether the last row has room on its right
    keys = dict.fromkeys((one.name, one.style) for one in series if one.name)
    for name, style in sorted(keys, key=lambda key: len(_wrapped(key[0], 30, 2))):
        lines, look = _wrapped(name, 66, 4), canvas.looks[style]._replace(arrows=False)
        short = len(_wrapped(name, 30, 2)) == 1
        left = WIDTH / 2 if free and short else 0
        canvas.y += 19 if left else 0
        free, room = short and not left, (WIDTH / 2 if short else WIDTH) - 38
        canvas.line([(left, canvas.y - 9), (left + 32, canvas.y - 9)], look)
        canvas.mark((left + 16, canvas.y - 9), look)
        for line in lines:
            canvas.text(line, (left + 38 + room / 2, canvas.y - 9), room, "left")
            canvas.y -= 14
        canvas.y -= 5
    canvas.y -= 4
