"""The protocols `action-persuasion` and `action-deliberation`, with their stores and views."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...dialogue import Change, Family, Protocol, Trace
from ...viewing.commitments import folded
from ..glossary import ACTIONS
from .game import Actions, game
from .grounds import COMMITMENTS, said
from .language import ActionLanguage
from .points import as_deals, framework, standing
from .views import views


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    return {**folded(trace, at, agents), **game(trace).agreed(trace.state(at))}


def _changes(trace: Trace) -> Iterable[Change]:
    return (c for s in trace.steps if s.after is not s.before for c in s.after.changes)


_FAMILY = Family(
    "deliberation",
    _stores,
    _changes,
    views,
    remarks=standing,
    framework=framework,
    said=said,
    as_deals=as_deals,
    glossary=ACTIONS,
    commitments=COMMITMENTS,
)
PROTOCOLS = [
    Protocol(Actions(ActionLanguage("action-persuasion"), persuades=True), _FAMILY),
    Protocol(Actions(ActionLanguage("action-deliberation")), _FAMILY),
]
