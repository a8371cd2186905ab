"""Pictures as plain data, and the ones that every family can have.

`view` has the three kinds: a `Graph`, a `Table` and a `Plot`. A `Drawing` makes one from a trace,
or a `Frame` for each time. `commitments` and `state_graph` serve any game, and `pages` makes a
table with a row for each time, and cuts a long one.
"""

from .frames import Drawing, Frame, drawings
from .view import Cell, Edge, Focus, Graph, Node, Panel, Plot, Point, Series, Table, View

__all__ = [
    "Cell",
    "Drawing",
    "Edge",
    "Focus",
    "Frame",
    "Graph",
    "Node",
    "Panel",
    "Plot",
    "Point",
    "Series",
    "Table",
    "View",
    "drawings",
]
