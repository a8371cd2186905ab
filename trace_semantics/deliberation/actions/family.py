"""The protocols `action-persuasion` and `action-deliberation`, with their stores and views."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...dialogue import Change, Family, Framework, Move, Protocol, Trace
from ...viewing.commitments import folded
from . import points
from .game import ActionDeliberation, ActionPersuasion, game
from .language import ActionLanguage
from .views import views


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    return {**folded(trace, at, agents), **game(trace).agreed(trace.state(at))}


def _changes(trace: Trace) -> Iterable[Change]:
    return (c for s in trace.steps if s.after is not s.before for c in s.after.changes)


def _remarks(trace: Trace) -> Iterable[str]:
    return () if game(trace).persuades else points.standing(game(trace).rules, trace.state())


def _framework(trace: Trace) -> Framework:
    return points.framework(game(trace).setup, trace)


def _as_deals(trace: Trace) -> Iterable[Move]:
    return points.as_deals(game(trace).setup, trace)


_FAMILY = Family(
    "deliberation",
    _stores,
    _changes,
    views,
    remarks=_remarks,
    framework=_framework,
    as_deals=_as_deals,
)
PROTOCOLS = [
    Protocol(ActionPersuasion(ActionLanguage("action-persuasion")), _FAMILY),
    Protocol(ActionDeliberation(ActionLanguage("action-deliberation")), _FAMILY),
]
