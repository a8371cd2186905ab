"""The words that every family of dialogue games shares."""

from .errors import InputError, Place, suggestion
from .finding import Check, Finding, Outcome, Verdict
from .protocol import Breach, Change, Declaration, Protocol
from .scanner import Scanner, quote
from .trace import Step, Trace, replay
from .transcript import Move, Transcript
from .view import Edge, Graph, Node, Panel, View

__all__ = [
    "Breach",
    "Change",
    "Check",
    "Declaration",
    "Edge",
    "Finding",
    "Graph",
    "InputError",
    "Move",
    "Node",
    "Outcome",
    "Panel",
    "Place",
    "Protocol",
    "Scanner",
    "Step",
    "Trace",
    "Transcript",
    "Verdict",
    "View",
    "quote",
    "replay",
    "suggestion",
]
