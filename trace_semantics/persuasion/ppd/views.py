"""PPD's table: what each turn adds to the four stores, and drops from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, product

from ...dialogue import Change, Step, Trace
from ...syntax.formulas import typeset
from ...syntax.wording import clipped
from ...viewing import Cell, Drawing, Focus, Frame, Table
from ...viewing.pages import Timed, latest, pages, without_talk
from ...viewing.view import Held
from .language import STORES

MOST_MOVES, MOST_LINES, _LONGEST = 6, 12, 80
"""A longer turn goes on in the next row, and a fuller cell counts the rest."""

_LEGEND = {"plain": "+ added, − dropped", "rejected": "an illegal move"}


def commitments(trace: Trace, focus: Focus) -> Table:
    """What each turn adds to each player's assertions and concessions, and drops from them."""
    agents = focus.agents or trace.protocol.agents
    return latest(list(_rows(trace, agents, focus.at, MOST_MOVES)), partial(_table, agents))


def _frames(trace: Trace) -> Iterator[Frame]:
    """A page steps from move to move, so there each has a row."""
    agents = trace.protocol.agents
    rows = list(_rows(trace, agents, trace.transcript.end, 1))
    columns = dict(enumerate(product(agents, STORES), 2))
    cut = {(time, *columns[k]): k for time, row in rows for k, cell in enumerate(row) if cell.cut}
    held = [
        Held(column, f"{_sign(change)} {typeset(change.item)}", change.time, change.time + 1)
        for change in trace.protocol.family.changes(trace)
        if (column := cut.get((change.time, change.agent or "", change.store)))
    ]
    return pages(rows, partial(_table, agents), held=held)


def _table(agents: Sequence[str], rows: Sequence[Timed]) -> Table:
    headings = "turn", "moves", *(f"{agent}'s {store}" for agent in agents for store in STORES)
    cells, times = tuple(tuple(row) for _, row in rows), tuple(time for time, _ in rows)
    return Table("What each turn adds and drops", headings, cells, _LEGEND, times=times, flush=True)


def _rows(trace: Trace, agents: Sequence[str], at: float, most: int) -> Iterator[Timed]:
    """A row is timed by its last move."""
    changes = defaultdict[tuple[int, str | None, str], list[Change]](list)
    for change in trace.protocol.family.changes(trace):
        changes[change.time, change.agent, change.store].append(change)

    def effects(times: Sequence[int]) -> Iterator[Cell]:
        for agent in agents:
            for store in STORES:
                yield _effect([change for time in times for change in changes[time, agent, store]])

    start = list(effects([0]))
    if any(cell.text for cell in start):
        yield 0, (Cell(), Cell("at the start"), *start)
    moves = (step for step in without_talk(trace.until(at)) if step.move.speaker)
    for (number, speaker), turn in groupby(moves, _turn):
        steps = list(turn)
        for part in (steps[first : first + most] for first in range(0, len(steps), most)):
            times = [step.move.time for step in part]
            said = "\n".join(_said(trace, step) for step in part)
            style = "rejected" if any(step.breaches for step in part) else "plain"
            yield times[-1], (Cell(f"{number}: {speaker}"), Cell(said, style), *effects(times))


def _turn(step: Step) -> tuple[str, str | None]:
    return "too late" if step.after.stopped else str(step.after.turn.number), step.move.speaker


def _said(trace: Trace, step: Step) -> str:
    text = clipped(typeset(trace.protocol.language.show(step.move)), _LONGEST)
    return f"{step.move.time}. {text}{' (illegal)' * bool(step.breaches)}"


def _effect(changes: Sequence[Change]) -> Cell:
    """What is dropped is never among the lines left out."""
    dropped = [change for change in changes if change.change != "added"]
    if rest := len(changes[MOST_LINES:]):
        changes = [*dropped, *(c for c in changes if c.change == "added")][:MOST_LINES]
    lines = [f"{_sign(c)} {clipped(typeset(c.item), _LONGEST)}" for c in changes]
    cut = bool(rest) or any(line.endswith("…") for line in lines)
    return Cell("\n".join(lines + [f"and {rest:,} more"] * bool(rest)), cut=cut)


def _sign(change: Change) -> str:
    return "+" if change.change == "added" else "−"


TURNS = Drawing(commitments, frames=_frames)
