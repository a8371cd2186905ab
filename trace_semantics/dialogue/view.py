"""Pictures as plain data. A family says what to show, and `render` decides how it looks."""

from collections.abc import Mapping
from typing import NamedTuple


class Node(NamedTuple):
    """`key` is unique in its panel, and the same from one time to the next.

    The styles are `plain`, `chosen`, `baseline`, `goal` and `tentative`. `stamp` is a time, set
    as a superscript; `detail` is a line of small print; `new` marks what the last move added.
    """

    key: str
    label: str
    style: str = "plain"
    stamp: int | None = None
    detail: str = ""
    new: bool = False


class Edge(NamedTuple):
    """An arrow between the keys of two nodes, drawn upwards.

    The styles are `arrow`, `dropped`, and `level`, which has no direction and no head.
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
    """Panels in rows of `columns`. `legend` says what each style, and `new`, means here."""

    title: str
    panels: tuple[Panel, ...]
    legend: Mapping[str, str]
    columns: int = 2
    note: str = ""


View = Graph
