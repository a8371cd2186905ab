"""The stages of an MHP dialogue, in words and move by move."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from textwrap import fill
from typing import Any

from ...dialogue import Step, Trace
from ...viewing import Cell, Drawing, Focus, Frame, Table
from ...viewing.commitments import COMMITMENTS
from ...viewing.pages import Timed, latest, pages, timeline, without_talk
from .state import STAGES

MOST_RUNS = 40


def _stages(trace: Trace) -> Iterator[tuple[int, str]]:
    """Talk and illegal moves belong to no stage."""
    return ((s.move.time, s.after.stage) for s in trace.steps if s.after is not s.before)


def details(trace: Trace) -> Mapping[str, Any]:
    return {"stages": [{"time": time, "stage": stage} for time, stage in _stages(trace)]}


def remarks(trace: Trace) -> Iterable[str]:
    runs = []
    for stage, run in groupby(_stages(trace), lambda each: each[1]):
        first, *rest = (time for time, _ in run)
        runs.append(f"{stage}_{first}–{rest[-1]}" if rest else f"{stage}_{first}")
    more = f", and {len(runs) - MOST_RUNS:,} more" if runs[MOST_RUNS:] else ""
    text = fill(f"Stages: {', '.join(runs[:MOST_RUNS])}{more}.", 100)
    return [text.replace("_", " ")] if runs else []  # a stage and its times stay on one line


def views(game: object) -> Mapping[str, Drawing]:
    return {"stages": Drawing(stages, (), _stage_frames), "commitments": COMMITMENTS}


def stages(trace: Trace, focus: Focus) -> Table:
    """Each move's stage among the eight."""
    return latest(without_talk(trace.until(focus.at)), partial(_table, trace))


def _stage_frames(trace: Trace) -> Iterator[Frame]:
    return pages(without_talk(trace.steps), partial(_table, trace))


def _table(trace: Trace, steps: Sequence[Step]) -> Table:
    legend = {"marked": "the move's stage", "chosen": "the decision", "rejected": "an illegal move"}
    return timeline("Stages", ("move", *STAGES), [_row(trace, step) for step in steps], legend)


def _row(trace: Trace, step: Step) -> Timed:
    move, before, after, breaches = step
    listener = f" → {move.listener}" if move.listener else ""
    text = f"{move.speaker}{listener}: {trace.protocol.language.show(move)}"
    mark = Cell("", "chosen" if after.decided and not before.decided else "marked")
    marks = (mark if stage == after.stage and not breaches else Cell() for stage in STAGES)
    return move.time, (Cell(text, "rejected" if breaches else "plain"), *marks)
