"""The words that every family of dialogue games shares."""

from .breach import Breach, offering
from .finding import Check, Finding, Outcome, Verdict
from .protocol import Change, Framework, Protocol, Views
from .trace import Step, Trace, replay
from .transcript import Move, Transcript

__all__ = [
    "Breach",
    "Change",
    "Check",
    "Finding",
    "Framework",
    "Move",
    "Outcome",
    "Protocol",
    "Step",
    "Trace",
    "Transcript",
    "Verdict",
    "Views",
    "offering",
    "replay",
]
