"""Each kind of figure. Colours are Okabe and Ito's, and never the only thing that tells."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, ScalarFormatter

from ...syntax.wording import counted
from ...viewing.figures import Concessions, Figure, Matchups, Nothing, Outcomes, Rates
from ..style import BLUE, GREEN, ORANGE, PURPLE, VERMILION
from .lettering import Lettering
from .paper import EDGE, LINE, WIDTH, Paper, paper

_COLOURS = (BLUE, VERMILION, GREEN, "black", PURPLE, ORANGE, "#56b4e9", "#777777")
_DASHES = ("-", "--", "-.", ":") * 2
_LOOKS: list[dict[str, Any]] = [
    {"color": colour, "marker": marker, "linestyle": dashes}
    for colour, marker, dashes in zip(_COLOURS, "os^DvPX*", _DASHES, strict=True)
]
_FILLS: list[dict[str, Any]] = [
    {"facecolor": colour, "hatch": hatch, "edgecolor": "black", "linewidth": 0.4}
    for colour, hatch in zip(
        (BLUE, ORANGE, "white", "#56b4e9", "#dddddd", PURPLE),
        ("", "/////", "", "xxxxx", ".....", "\\" * 5),
        strict=True,
    )
]
_NAME, _RIGHT = 1.2, WIDTH - 0.14
"""The most room for a name beside a panel, and where panels end."""
_LINES, _BARS, _PLAYERS = 60, 40, 14
"""What fits on a page: lines of rates, bars of endings, and players against each other."""


def _largest(sizes: Mapping[str, int], most: int) -> tuple[list[str], str]:
    """In their own order, with a sentence if any are left out."""
    kept = set(sorted(sizes, key=lambda name: -sizes[name])[:most])
    cut = f"The {most} largest of {len(sizes):,} groups are drawn." * (len(sizes) > most)
    return [name for name in sizes if name in kept], cut


def _margin(sheet: Paper, names: Sequence[str]) -> tuple[list[str], float]:
    labels = sheet.lettering.labels(names, _NAME)
    return labels, max(map(sheet.lettering.inches, labels)) + 0.1


def _rows(axes: Axes, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def _rates(sheet: Paper, rates: Rates) -> None:
    alone = len(rates.groups) == 1
    if alone:  # then the measures are the rows of one panel
        [group], cut = rates.groups, ""
        names = list(rates.panels)
        panels = {group: {name: of[group] for name, of in rates.panels.items()}}
    else:
        panels = dict(rates.panels)  # type: ignore[arg-type]
        fits = [max(1, _LINES // math.ceil(len(panels) / across) - 3) for across in (2, 3)]
        names, cut = _largest(rates.groups, fits[len(rates.groups) > fits[0]])
    across = 1 if alone else min(len(panels), 2 + (len(rates.groups) > fits[0]))
    labels, left = _margin(sheet, names)
    gap, height = 0.2, LINE * len(names)
    width = (_RIGHT - left + gap) / across - gap
    titles = list(panels)
    for start in range(0, len(titles), across):
        row = titles[start : start + across]
        heads = [sheet.lettering.wrapped(title, width + 0.14) for title in row]
        for k, head in enumerate(heads):
            sheet.write(left + k * (width + gap) + width / 2, head, ha="center")
        sheet.down += LINE * (1 + max(head.count("\n") for head in heads))
        for k, title in enumerate(row):
            axes = sheet.axes(left + k * (width + gap), width, height)
            _rows(axes, [""] * len(names) if k else labels)
            axes.tick_params(axis="y", pad=4)
            axes.set_xlim(0, 100)
            axes.set_xticks(range(0, 101, 25 if width > 1.4 else 50))
            axes.grid()
            for y, name in enumerate(names):
                if rate := panels[title].get(name):
                    if rate.low is not None and rate.high is not None:
                        axes.plot([100 * rate.low, 100 * rate.high], [y, y], color=BLUE)
                    axes.plot(100 * rate.value, y, "o", color=BLUE, clip_on=False, zorder=3)
        sheet.down += height + 0.24
    gaps = any(name not in panel for panel in panels.values() for name in names)
    sheet.note(
        "Percent that end so, or pass the check, with 95% intervals.",
        "No dot: nothing to judge." * gaps,
        cut,
    )


def _concessions(sheet: Paper, found: Concessions) -> None:
    sizes = {name: curve[0].of for name, curve in found.curves.items()}
    names, cut = _largest(sizes, len(_LOOKS))
    marks = [Line2D([], [], **look) for look in _LOOKS[: len(names)]]
    sheet.key(marks, [f"{name} ({sizes[name]:,})" for name in names])
    axes, banded = sheet.axes(0.55, _RIGHT - 0.55, 1.8), len(names) <= 4
    for name, look in zip(names, _LOOKS, strict=False):
        curve = found.curves[name]
        axes.plot(found.offers, [each.value for each in curve], **look)
        if banded and curve[0].low is not None:
            low, high = ([getattr(each, end) for each in curve] for end in ("low", "high"))
            if len(curve) == 1:
                axes.vlines(1, low, high, color=look["color"])
            axes.fill_between(found.offers, low, high, color=look["color"], alpha=0.13, linewidth=0)
    axes.axhline(0, color="black", linewidth=0.6, zorder=1)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(xlabel="offers made", ylabel="own gain from own latest offer")
    axes.grid(axis="y")
    sheet.down += 1.8 + 0.36
    sheet.note(
        f"Means{' with 95% intervals' * banded} (agents in brackets). 0 is no deal, and 100% the",
        "largest gain or loss in an agent's offers and ending.",
        "One that stops keeps its last offer.",
        f"Only {found.again:.0%} made a second." * (found.again < 0.25),
        f"Left out: {counted(found.flat, 'agent')} with nothing at stake." * bool(found.flat),
        cut,
    )


def _matchups(sheet: Paper, found: Matchups) -> None:
    sizes = Counter[str]()
    for (player, opponent), cell in found.cells.items():
        sizes.update({player: cell.of, opponent: 0})
    names, cut = _largest(dict(sorted(sizes.items())), _PLAYERS)
    labels, left = _margin(sheet, names)
    side = min((WIDTH - EDGE - left) / len(names), 0.7)
    worded, counts = side >= 0.22, side >= 0.36
    sheet.paragraph(f"{found.title} (%) of the {found.field} at the left against the one below")
    sheet.down += 0.04
    tall = min(side, 0.36) * len(names)
    axes, shade = sheet.axes(left, side * len(names), tall), colormaps["cividis"]
    for y, player in enumerate(names):
        for x, opponent in enumerate(names):
            if (met := found.cells.get((player, opponent))) is None:
                continue
            colour = shade(min(max(float(met.value), 0.0), 1.0))
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=colour, ec="white", lw=0.8))
            if worded:
                text = f"{round(100 * met.value):.4g}".replace("-", "−")
                ink = "white" if met.value < 0.47 else "black"
                text += f"\n({met.of})" * counts
                axes.text(x, y, text, ha="center", va="center", color=ink)
    _rows(axes, labels)
    longest = left - 0.1
    upright = longest > side - 0.04
    axes.set_xticks(range(len(names)), labels, rotation=90 * upright)
    axes.set_xlim(-0.5, len(names) - 0.5)
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    sheet.down += tall + (longest if upright else LINE) + 0.12
    if not worded:
        scale = sheet.axes(0.65, 2, 0.08)
        scale.bar(range(0, 100, 5), 1, 5, align="edge", color=[shade(k / 19) for k in range(20)])
        scale.set(xlim=(0, 100), ylim=(0, 1), yticks=[])
        sheet.down += 0.3
    blank = any((a, b) not in found.cells for a in names for b in names)
    sheet.note("Agents counted are in brackets." * counts, "Blank: none to count." * blank, cut)


def _endings(sheet: Paper, endings: Mapping[str, Mapping[str, int]]) -> str:
    sizes = {name: sum(counts.values()) for name, counts in endings.items()}
    names, cut = _largest(sizes, _BARS)
    totals = sum((Counter(endings[name]) for name in names), Counter[str]())
    order = [status for status, _ in totals.most_common()]
    own = len(order) if len(order) <= len(_FILLS) else len(_FILLS) - 1
    kinds = {status: [status] for status in order[:own]}
    kinds |= {"other endings": order[own:]} if order[own:] else {}
    sheet.key([Patch(**fill) for fill in _FILLS[: len(kinds)]], list(kinds))
    labels, left = _margin(sheet, [f"{name} ({sizes[name]:,})" for name in names])
    height = (LINE if len(names) > 8 else 0.16) * len(names)
    axes, done = sheet.axes(left, _RIGHT - 0.05 - left, height), [0.0] * len(names)
    for statuses, fill in zip(kinds.values(), _FILLS, strict=False):
        parts = [sum(endings[n].get(status, 0) for status in statuses) / sizes[n] for n in names]
        axes.barh(range(len(names)), parts, 0.72, done, clip_on=False, **fill)
        done = [a + b for a, b in zip(done, parts, strict=True)]
    _rows(axes, labels)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
    sheet.down += height + 0.26
    return cut


def _outcomes(sheet: Paper, found: Outcomes) -> None:
    cut = _endings(sheet, found.endings)
    if not found.bins:
        sheet.note(cut, "No deal between two agents has known gains, so only endings are drawn.")
        return
    meant = len(found.means) <= len(_LOOKS)
    point: dict[str, Any] = {"linestyle": "", "ms": 5.5, "mec": "white", "mew": 0.5}
    looks = [look | point for look in _LOOKS]
    if meant:
        sheet.key([Line2D([], [], **look) for look in looks[: len(found.means)]], list(found.means))
    axes, most = sheet.axes(0.8, 2, 2), max(found.bins.values())
    xs, ys = zip(*found.bins, strict=True)
    low, high = min(0, *xs, *ys), max(found.step, *xs, *ys)
    ends = low - (high - low) / 14, high + (high - low) / 14
    widest = min(12, 1.5 * 2 * 72 * found.step / (ends[1] - ends[0]))
    areas = [widest**2 * count / most for count in found.bins.values()]
    axes.scatter(xs, ys, areas, "#cccccc", edgecolors="#888888", linewidths=0.4)
    for mean, look in zip(found.means.values() if meant else (), looks, strict=False):
        axes.plot(*mean, **look)
    for axis, line, side in zip(
        (axes.xaxis, axes.yaxis), (axes.axvline, axes.axhline), found.sides, strict=True
    ):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(PercentFormatter(1) if found.scaled else EngFormatter(sep=""))
        if not found.scaled and high - low < 1000:
            axis.set_major_formatter(ScalarFormatter())
        axis.set_label_text(f"gain to {sheet.lettering.fitted(side, 1.5)}")
        line(0, color="black", linewidth=0.6, zorder=0.9)
    axes.set(xlim=ends, ylim=ends)
    sheet.down += 2 + 0.36
    sheet.note(
        f"Deals' gains over no deal: bins with area by count (at most {most:,})"
        f"{', and means' * meant}.",
        "The games differ in scale, so 100% is each one's largest gain or loss to a side, "
        "from its own offers or the deal."
        if found.scaled
        else "Units are the log's own.",
        cut,
    )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | Sequence):
        for part in value.items() if isinstance(value, Mapping) else value:
            yield from _texts(part)


def drawn(figure: Figure, form: str) -> bytes:
    """As `pdf`, `svg` or `png`."""
    lettering = Lettering(_texts(figure), its_own_fonts=form == "svg")
    if lettering.lacking:
        letters = "".join(sorted(lettering.lacking)[:10])
        advice = "so the figure has their codes; install one, or write .svg"
        warnings.warn(f"no font here has the letters {letters}, {advice}", stacklevel=3)
    with paper(lettering, type(figure).__name__) as sheet:
        match figure:
            case Nothing(why):
                sheet.paragraph(f"Nothing to draw: {why}.")
            case Rates():
                _rates(sheet, figure)
            case Concessions():
                _concessions(sheet, figure)
            case Matchups():
                _matchups(sheet, figure)
            case Outcomes():
                _outcomes(sheet, figure)
        return sheet.saved(form)


def inline(figure: Figure) -> str:
    """An SVG element for a page, without the style sheet and ids that would reach beyond it."""
    svg = drawn(figure, "svg").decode()
    svg = re.sub("<style.*?</style>", "", svg[svg.index("<svg") :], count=1, flags=re.DOTALL)
    return re.sub(r'(?<=<g) id="\w+(\.\w+)*"', "", svg)
