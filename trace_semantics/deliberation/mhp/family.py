"""The protocol `mhp`, with its stores, stages and views."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import fill
from typing import Any

from ...dialogue import Change, Family, Measure, Move, Protocol, Result, Trace
from ...viewing import Drawing
from ...viewing.commitments import COMMITMENTS, folded
from .deals import as_deals
from .game import MHP
from .sentences import MHPLanguage
from .views import stage_frames, stages

MOST_RUNS = 40


def _stages(trace: Trace) -> Iterator[tuple[int, str]]:
    """Talk and illegal moves belong to no stage."""
    return ((s.move.time, s.after.stage) for s in trace.steps if s.after is not s.before)


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    stage = trace.state(at).stage
    return folded(trace, at, agents) | ({"stage": stage} if stage else {})


def _changes(trace: Trace) -> Iterator[Change]:
    for move, before, state, _ in trace.steps:
        for change, entry in state.effects if state is not before else ():
            yield Change(move.time, move.speaker, "commitments", change, str(entry), move.act)


def _details(trace: Trace) -> Mapping[str, Any]:
    return {"stages": [{"time": time, "stage": stage} for time, stage in _stages(trace)]}


def _remarks(trace: Trace) -> Iterable[str]:
    runs = []
    for stage, run in groupby(_stages(trace), lambda each: each[1]):
        first, *rest = (time for time, _ in run)
        runs.append(f"{stage}_{first}–{rest[-1]}" if rest else f"{stage}_{first}")
    more = f", and {len(runs) - MOST_RUNS:,} more" if runs[MOST_RUNS:] else ""
    text = fill(f"Stages: {', '.join(runs[:MOST_RUNS])}{more}.", 100)
    return [text.replace("_", " ")] if runs else []  # a stage and its times stay on one line


def _parties(trace: Trace) -> tuple[str, ...]:
    """One who is declared and never comes has no vote."""
    speakers = {step.move.speaker for step in trace.steps}
    return tuple(agent for agent in trace.protocol.agents if agent in speakers)


def _as_deals(trace: Trace) -> Iterable[Move]:
    return as_deals(trace, _parties(trace))


def _views(game: MHP) -> Mapping[str, Drawing]:
    return {"stages": Drawing(stages, (), stage_frames), "commitments": COMMITMENTS}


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
    _views,
    (),
    _MEASURES,
    _details,
    _remarks,
    None,
    _as_deals,
    _parties,
)
PROTOCOLS = [Protocol(MHP(MHPLanguage("mhp")), _FAMILY)]
