"""Views"""

from .frames import Frame
from .view import Cell, Edge, Focus, Graph, Node, Panel, Plot, Point, Series, Table, View

__all__ = [
    "Cell",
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
]
