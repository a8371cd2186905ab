"""The stages of an MHP dialogue, move by move."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...dialogue import Step, Trace
from ...viewing import Cell, Focus, Frame, Table
from ...viewing.pages import latest, pages
from .state import STAGES


def stages(trace: Trace, focus: Focus) -> Table:
    """Each move's stage among the eight."""
    return latest(_spoken(trace.until(focus.at)), partial(_table, trace))


def stage_frames(trace: Trace) -> Iterator[Frame]:
    return pages(_spoken(trace.steps), partial(_table, trace))


def _spoken(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.move.act != "say"]


def _table(trace: Trace, steps: Sequence[Step]) -> Table:
    return Table(
        "Stages",
        ("time", "move", *STAGES),
        tuple(_row(trace, step) for step in steps),
        {"marked": "the move's stage", "chosen": "the decision", "rejected": "an illegal move"},
        times=tuple(step.move.time for step in steps),
    )


def _row(trace: Trace, step: Step) -> tuple[Cell, ...]:
    move, before, after, breaches = step
    listener = f" → {move.listener}" if move.listener else ""
    text = f"{move.speaker}{listener}: {trace.protocol.language.show(move)}"
    mark = Cell("", "chosen" if after.decided and not before.decided else "marked")
    marks = (mark if stage == after.stage and not breaches else Cell() for stage in STAGES)
    return Cell(str(move.time)), Cell(text, "rejected" if breaches else "plain"), *marks
