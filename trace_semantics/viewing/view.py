"""Pictures as plain data. A family says what to show, and `render` decides how it looks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Focus(NamedTuple):
    """What a picture is to show: a time, some agents, and perhaps one term."""

    at: float
    agents: Sequence[str]
    term: str | None = None

    @property
    def time(self) -> str:
        """`at`, for a title."""
        return str(self.at).removesuffix(".0")


class Node(NamedTuple):
    """`key` is unique in its panel, and the same from one time to the next.

    The styles are those of `render.style.NODES`. `detail` is small print, and `new` marks what the
    last move added. `stamp` is a time: a superscript if `raised`, and else part of the small print,
    since on a formula or a number it would read as an exponent. A `whole` label is a sentence,
    which gets the room to be read to its end.
    """

    key: str
    label: str
    style: str = "plain"
    stamp: int | None = None
    detail: str = ""
    new: bool = False
    raised: bool = True
    whole: bool = False


class Edge(NamedTuple):
    """An arrow between the keys of two nodes, drawn upwards unless its graph is `downward`.

    The styles are those of `render.style.EDGES`. `level` has no direction and no head.
    """

    source: str
    target: str
    style: str = "arrow"
    label: str = ""
    new: bool = False


class Panel(NamedTuple):
    """One framed graph. `note` says what was left out."""

    title: str
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    note: str = ""


class Graph(NamedTuple):
    """Panels in rows of `columns`. `legend` says what each style, and `new`, means here.

    One picture of a whole dialogue has a `walk`: the key of its node from each time on, if drawn.
    """

    title: str
    panels: tuple[Panel, ...]
    legend: Mapping[str, str]
    columns: int = 2
    note: str = ""
    downward: bool = False
    walk: tuple[tuple[int, str], ...] = ()


class Cell(NamedTuple):
    """Text in a table, in one of the styles of a node. One that is `cut` leaves some items out."""

    text: str = ""
    style: str = "plain"
    new: bool = False
    whole: bool = False
    cut: bool = False


class Held(NamedTuple):
    """An item that belongs in a column's cells from one time, and `until` just before another."""

    column: int
    text: str
    since: int
    until: int | None = None


class Table(NamedTuple):
    """Rows of cells under headings. The first cell of each row names it.

    A table that follows the dialogue has `times`, one for each row. Cells that are lists read
    better `flush` left. `held` lets a page open the cells that are cut, here and in later frames.
    """

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    legend: Mapping[str, str]
    note: str = ""
    times: tuple[int, ...] = ()
    flush: bool = False
    held: tuple[Held, ...] = ()


class Point(NamedTuple):
    """A place on a plot, whose edges are at infinity. One that a move put there has its `time`."""

    x: float
    y: float
    time: int | None = None


class Series(NamedTuple):
    """Points that the legend calls `name`, in one of the styles of `render.plot`.

    Series that name a `strip` share a frame of their own, with that name for its y axis.
    """

    name: str
    style: str
    points: tuple[Point, ...]
    strip: str = ""


class Plot(NamedTuple):
    """Series over two axes, which `x` and `y` name."""

    title: str
    x: str
    y: str
    series: tuple[Series, ...]
    note: str = ""


class Spot(NamedTuple):
    """A node, and how many steps it lies along each axis."""

    node: Node
    x: float
    y: float


class Chart(NamedTuple):
    """A graph whose places have a meaning, along two axes that `x` and `y` name."""

    title: str
    x: str
    y: str
    spots: tuple[Spot, ...]
    edges: tuple[Edge, ...]
    legend: Mapping[str, str]
    note: str = ""


View = Graph | Table | Plot | Chart


def spans_time(view: View) -> bool:
    """Whether it shows many times at once, so that a page only has to mark the current one."""
    if isinstance(view, Table):
        return bool(view.times)
    return bool(view.walk) if isinstance(view, Graph) else isinstance(view, Plot)
