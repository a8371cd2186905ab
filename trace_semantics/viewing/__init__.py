"""Pictures as plain data, and the ones that every family can have.

`view` has the four kinds: a `Graph`, a `Table`, a `Plot` and a `Chart`. In `frames`, a `Drawing`
makes one from a trace, or a `Frame` for each time. `commitments` and `state_graph` serve any game,
`strategy` any with winners, and `diamond` any bilattice. `pages` makes a table with a row for each
time, and cuts a long one. `figures` has what is drawn of a corpus.
"""

from .frames import Drawing, Frame, drawings
from .view import (
    Cell,
    Chart,
    Edge,
    Focus,
    Graph,
    Node,
    Panel,
    Plot,
    Point,
    Series,
    Spot,
    Table,
    View,
)

__all__ = [
    "Cell",
    "Chart",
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
    "Spot",
    "Table",
    "View",
    "drawings",
]
