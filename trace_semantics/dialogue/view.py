"""Pictures as plain data. A family says what to show, and `render` decides how it looks."""

from collections.abc import Mapping
from typing import NamedTuple


class Node(NamedTuple):
    """`key` is unique in its panel, and the same from one time to the next."""

    key: str
    label: str
    style: str = "plain"


class Edge(NamedTuple):
    """An arrow between the keys of two nodes."""

    source: str
    target: str
    style: str = "plain"
    label: str = ""


class Panel(NamedTuple):
    """One framed graph. `note` says what was left out."""

    title: str
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    note: str = ""


class Graph(NamedTuple):
    """Panels in rows of `columns`. `legend` says what each style means here."""

    title: str
    panels: tuple[Panel, ...]
    legend: Mapping[str, str]
    columns: int = 2


View = Graph
