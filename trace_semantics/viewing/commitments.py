"""Stores that are sets of items: their contents and their table, both from a family's `changes`.

A family names its stores in `store_names`. What is held from the start is added at time 0.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ..dialogue import Change, Trace
from ..syntax.wording import clipped
from .frames import Drawing, Frame
from .pages import Timed, latest, pages, timeline, without_talk
from .view import Cell, Focus, Held, Table

MOST_STORES, CELL_ROOM = 6, 110
_LEGEND = {
    "new": "bold: changed by this move",
    "marked": "lost a commitment",
    "rejected": "an illegal move",
}


def folded(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    """What `Family.stores` returns: each agent's stores at a time, the oldest item first."""
    names = trace.protocol.family.store_names
    held = {agent: {name: dict[str, None]() for name in names} for agent in agents}
    for change in trace.protocol.family.changes(trace):
        if change.time <= at and change.agent in held:
            _apply(change, held[change.agent][change.store])
    return {"agents": {a: {k: list(v) for k, v in own.items()} for a, own in held.items()}}


def _apply(change: Change, items: dict[str, None]) -> None:
    if change.change == "added":
        items[change.item] = None
    else:
        del items[change.item]


def commitments(trace: Trace, focus: Focus) -> Table:
    """What each agent is committed to after each move."""
    rows = [row for row in _rows(trace, focus.agents) if row[0] <= focus.at]
    return latest(rows, partial(_table, trace, focus.agents))


def commitment_frames(trace: Trace) -> Iterator[Frame]:
    """A long table is cut into pages, so that every move has its row."""
    rows = list(_rows(trace, agents := trace.protocol.agents))
    cut = any(cell.cut for _, cells in rows for cell in cells)
    return pages(rows, partial(_table, trace, agents), held=_held(trace) if cut else ())


def _held(trace: Trace) -> list[Held]:
    """Each item once, the newest first: to list each cell's own would take quadratic room."""
    stores = _stores(trace, trace.protocol.agents)[:MOST_STORES]
    columns: dict[tuple[str | None, str], int] = {store: k for k, store in enumerate(stores, 2)}
    held, places = list[Held](), dict[tuple[int, str], int]()
    for change in trace.protocol.family.changes(trace):
        if column := columns.get((change.agent, change.store)):
            if change.change != "added":
                at = places.pop((column, change.item))
                held[at] = held[at]._replace(until=change.time)
            elif places.setdefault((column, change.item), len(held)) == len(held):
                held.append(Held(column, change.item, change.time))
    return held[::-1]


def _stores(trace: Trace, agents: Sequence[str]) -> list[tuple[str, str]]:
    return [(agent, store) for agent in agents for store in trace.protocol.family.store_names]


def _table(trace: Trace, agents: Sequence[str], rows: Sequence[Timed]) -> Table:
    stores = _stores(trace, agents)
    headings = ["move", *(f"{agent}'s {store}" for agent, store in stores[:MOST_STORES])]
    table = timeline("Commitments, the newest first", headings, rows, _LEGEND)
    note = f"The first {MOST_STORES} of {len(stores)} stores; choose with --agent."
    return table._replace(note=note) if len(stores) > MOST_STORES else table


def _rows(trace: Trace, agents: Sequence[str]) -> Iterator[Timed]:
    held = {store: dict[str, None]() for store in _stores(trace, agents)[:MOST_STORES]}
    changes = defaultdict[int, list[Change]](list)
    for change in trace.protocol.family.changes(trace):
        changes[change.time].append(change)

    def row(time: int, move: Cell) -> Timed:
        cells = [move]
        for store, items in held.items():
            own = [change for change in changes[time] if (change.agent, change.store) == store]
            for change in own:
                _apply(change, items)
            lost = any(change.change != "added" for change in own)
            cells.append(
                _newest(items)._replace(style="marked" if lost else "plain", new=bool(own))
            )
        return time, cells

    if changes[0]:
        yield row(0, Cell("at the start"))
    for move, _, _, breaches in without_talk(trace.steps):
        if move.speaker:
            target = f" [{move.target}]" if move.target else ""
            text = f"{move.speaker}{target}: {trace.protocol.language.show(move)}"
            yield row(move.time, Cell(text, "rejected" if breaches else "plain"))


def _newest(items: dict[str, None]) -> Cell:
    """As many as fit in a cell, and a count of the rest."""
    shown: list[str] = []
    for item in islice(reversed(items), CELL_ROOM):
        if shown and sum(len(text) + 2 for text in shown) + len(item) > CELL_ROOM:
            break
        shown.append(clipped(item, CELL_ROOM))
    rest = len(items) - len(shown)
    joint = "; " if any(", " in text for text in shown) else ", "  # a rule has commas of its own
    text = joint.join([*shown, *[f"and {rest:,} more"] * bool(rest)])
    return Cell(text, cut=bool(rest) or any(item not in items for item in shown))


COMMITMENTS = Drawing(commitments, frames=commitment_frames)
