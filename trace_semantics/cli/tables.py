"""Tables in columns, for a terminal."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

import click

from ..corpus.layouts import Section
from ..syntax.wording import width
from . import screen


def show(sections: Iterable[Section], room: int | None) -> None:
    """Each after an empty line. Text in a last column is folded to the `room`, if there is any."""
    for section in sections:
        click.echo("\n" + "\n".join(_lines(section, room)))


def _folded(rows: list[list[str]], room: int) -> Iterator[list[str]]:
    """With the text of the last column broken into lines that fit."""
    from textwrap import wrap

    used = sum(max(map(width, column)) + 2 for column in list(zip(*rows, strict=True))[:-1])
    for *cells, text in rows:
        first, *more = wrap(text, max(24, room - used), break_on_hyphens=False) or [""]
        yield [*cells, first]
        yield from ([""] * len(cells) + [line] for line in more)


def _lines(section: Section, room: int | None) -> Iterator[str]:
    head = list(zip_longest(*(heading.split("\n") for heading in section.headings), fillvalue=""))
    rows = [[screen.safe(cell) for cell in row] for row in (*head, *section.rows)]
    if room and len(section.headings) - 1 in section.textual:
        rows = list(_folded(rows, room))
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        gaps = (" " * (w - width(cell)) for cell, w in zip(row, widths, strict=True))
        cells = (
            cell + gap if k in section.textual else gap + cell
            for k, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        yield click.style("  ".join(cells).rstrip(), bold=number < len(head) or None)
