"""The stages of an MHP dialogue, move by move."""

from collections.abc import Iterator, Sequence

from ...dialogue import Cell, Focus, Frame, Step, Table, Trace, Views
from ...dialogue.commitments import MOST_ROWS, commitments
from .state import STAGES


def stages(trace: Trace, focus: Focus) -> Table:
    """Each move's stage among the eight."""
    steps = _spoken(trace.until(focus.at))
    return _table(trace, steps[-MOST_ROWS:], len(steps))


def stage_frames(trace: Trace) -> Iterator[Frame]:
    """A long table is cut into pages, so that every move has its row."""
    steps = _spoken(trace.steps)
    for at in range(0, len(steps), MOST_ROWS):
        time = None if len(steps) <= MOST_ROWS else steps[at].move.time if at else 0
        yield Frame(time, _table(trace, steps[at : at + MOST_ROWS], len(steps)))


def _spoken(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.move.act != "say"]


def _table(trace: Trace, steps: Sequence[Step], total: int) -> Table:
    times = tuple(step.move.time for step in steps)
    part = len(steps) < total
    return Table(
        "Stages",
        ("time", "move", *STAGES),
        tuple(_row(trace, step) for step in steps),
        {"marked": "the move's stage", "chosen": "the decision", "rejected": "an illegal move"},
        f"Times {times[0]} to {times[-1]} only: {len(steps)} of {total:,} rows." if part else "",
        times,
    )


def _row(trace: Trace, step: Step) -> tuple[Cell, ...]:
    move, before, after, breaches = step
    listener = f" → {move.listener}" if move.listener else ""
    text = f"{move.speaker}{listener}: {trace.protocol.show(move)}"
    mark = Cell("", "chosen" if after.decided and not before.decided else "marked")
    marks = (mark if stage == after.stage and not breaches else Cell() for stage in STAGES)
    return Cell(str(move.time)), Cell(text, "rejected" if breaches else "plain"), *marks


VIEWS: Views = {"stages": stages, "commitments": commitments}
