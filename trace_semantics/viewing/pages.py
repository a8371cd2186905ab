"""Tables with a row for each time: the last rows for a picture, and every page for a report."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from ..dialogue import Step
from .frames import Frame, evenly
from .view import Cell, Held, Table

MOST_ROWS = 40

Row = TypeVar("Row")
Timed = tuple[int, Sequence[Cell]]


def without_talk(steps: Iterable[Step]) -> list[Step]:
    return [step for step in steps if step.move.act != "say"]


def timeline(
    title: str, headings: Sequence[str], rows: Sequence[Timed], legend: Mapping[str, str]
) -> Table:
    """A table whose first column is the time of each row."""
    cells = tuple((Cell(str(time)), *rest) for time, rest in rows)
    return Table(title, ("time", *headings), cells, legend, times=tuple(time for time, _ in rows))


def latest(rows: Sequence[Row], table: Callable[[Sequence[Row]], Table]) -> Table:
    """The table of as many of the last rows as fit."""
    return _noted(table(rows[-MOST_ROWS:]), len(rows))


def pages(
    rows: Sequence[Row],
    table: Callable[[Sequence[Row]], Table],
    most: int | None = None,
    held: Sequence[Held] = (),
) -> Iterator[Frame]:
    """A frame for each page of rows; or for at most `most` pages, evenly spaced."""
    starts = range(0, len(rows), MOST_ROWS)
    for at in evenly(starts, most) if most else starts:
        page = _noted(table(rows[at : at + MOST_ROWS]), len(rows))
        page = page if at else page._replace(held=tuple(held))
        yield Frame(None if len(starts) == 1 else page.times[0] if at else 0, page)


def _noted(table: Table, total: int) -> Table:
    if len(times := table.times) == total:
        return table
    note = f"Times {times[0]} to {times[-1]} only: {len(times)} of {total:,} rows."
    return table._replace(note=f"{note} {table.note}".rstrip())
