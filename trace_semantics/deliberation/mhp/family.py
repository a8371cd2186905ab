"""The protocol `mhp`, with its stores, stages and views."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...dialogue import Change, Family, Measure, Protocol, Result, Step, Trace
from ...dialogue.commitments import Commitment, Commitments, always
from ...syntax.formulas import atom
from ...viewing.commitments import folded
from ..glossary import STAGES
from .deals import as_deals, parties
from .game import MHP
from .sentences import MHPLanguage, Sentence
from .views import details, remarks, views


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    stage = trace.state(at).stage
    return folded(trace, at, agents) | ({"stage": stage} if stage else {})


def _changes(trace: Trace) -> Iterator[Change]:
    for move, before, state, _ in trace.steps:
        for change, entry in state.effects if state is not before else ():
            yield Change(move.time, move.speaker, "commitments", change, str(entry), move.act)


def _made(game: MHP, step: Step) -> Iterator[Commitment]:
    """A fact goes by its name, so that another game can speak of it; the rest by their text."""
    for change, entry in step.after.effects if step.after is not step.before else ():
        is_fact = isinstance(entry, Sentence) and entry.type == "fact"
        term = atom(entry.name if is_fact else str(entry))
        yield Commitment(str(step.move.speaker), term, "claim" if change == "added" else "retract")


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
    commitments=Commitments(_made, formulas=always),
)
PROTOCOLS = [Protocol(MHP(MHPLanguage("mhp")), _FAMILY)]
