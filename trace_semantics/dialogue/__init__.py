"""The words that every family of dialogue games shares."""

from .breach import Breach, offering
from .errors import InputError, Place, suggestion
from .finding import Check, Finding, Outcome, Verdict
from .frames import Frame
from .protocol import Change, Declaration, Framework, Protocol, Views
from .scanner import Scanner, quote
from .trace import Step, Trace, replay
from .transcript import Move, Transcript
from .view import Cell, Edge, Focus, Graph, Node, Panel, Plot, Point, Series, Table, View

__all__ = [
    "Breach",
    "Cell",
    "Change",
    "Check",
    "Declaration",
    "Edge",
    "Finding",
    "Focus",
    "Frame",
    "Framework",
    "Graph",
    "InputError",
    "Move",
    "Node",
    "Outcome",
    "Panel",
    "Place",
    "Plot",
    "Point",
    "Protocol",
    "Scanner",
    "Series",
    "Step",
    "Table",
    "Trace",
    "Transcript",
    "Verdict",
    "View",
    "Views",
    "offering",
    "quote",
    "replay",
    "suggestion",
]
