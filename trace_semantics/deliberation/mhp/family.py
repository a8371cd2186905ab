"""The protocol `mhp`, with its stores, stages and views."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...dialogue import Change, Family, Measure, Protocol, Result, Trace
from ...viewing.commitments import folded
from ..glossary import STAGES
from .deals import as_deals, parties
from .game import MHP
from .sentences import MHPLanguage
from .views import details, remarks, views


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    stage = trace.state(at).stage
    return folded(trace, at, agents) | ({"stage": stage} if stage else {})


def _changes(trace: Trace) -> Iterator[Change]:
    for move, before, state, _ in trace.steps:
        for change, entry in state.effects if state is not before else ():
            yield Change(move.time, move.speaker, "commitments", change, str(entry), move.act)


def _action(result: Result) -> Any:
    return result.outcome.details["action"]


def _last_stage(result: Result) -> Any:
    return result.trace.state().stage


_MEASURES = (
    Measure("action", "the action decided on", _action),
    Measure("last_stage", "the last stage reached", _last_stage),
)
_FAMILY = Family(
    "deliberation",
    _stores,
    _changes,
    views,
    measures=_MEASURES,
    details=details,
    remarks=remarks,
    as_deals=as_deals,
    parties=parties,
    glossary=STAGES,
)
PROTOCOLS = [Protocol(MHP(MHPLanguage("mhp")), _FAMILY)]
