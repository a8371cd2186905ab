"""A table's rows, gathered by dialogue without holding the table in memory."""

import csv
import marshal
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from ...syntax import InputError, Place
from ..cells import folded, text_of
from ..dlg.reader import MAX_MOVES
from ..source import Source, json_line, require_text
from ..spreadsheet import unguarded

VERSION = 1
COLUMNS = (
    *("dialogue", "time", "speaker", "act", "content", "text"),
    *("listener", "target", "derived", "comment", "declarations", "tracesem"),
)

_UNITS = ("dialogue", "dialog", "conversation", "negotiation", "session", "episode", "game")
_ALSO = {
    "dialogue": [unit + end for unit in _UNITS for end in ("", "_id", " id", "id")],
    "time": ["turn", "step", "timestamp"],
}
_MOST_TITLE_ROWS, _LONGEST_CELL = 30, 2**24

Row = tuple[int, Any]
"""A line's number, and its cells, its JSON text, or a 1-tuple of what is wrong with it."""


class Layout(NamedTuple):
    """How to read a row. JSON Lines have no delimiter, and their keys may vary."""

    source: str
    delimiter: str
    header: tuple[str, ...]
    renamed: Mapping[str, str]
    first_line: int = 1

    def name(self, header: str) -> str:
        return self.renamed.get(key := folded(header), key)

    def theirs(self, name: str) -> str:
        """The table's own header for a column."""
        return next((h.strip() for h in self.header if self.name(h) == name), name)

    def records(self, rows: Iterable[Row]) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each row's cells that are not empty, under our names."""
        names = [self.name(header) for header in self.header] if self.delimiter else []
        for line, raw in rows:
            if isinstance(raw, tuple):
                raise InputError(raw[0], Place(self.source, line))
            if not self.delimiter:
                if not isinstance(record := json_line(raw, self.source, line), dict):
                    raise InputError("this row is not a JSON object", Place(self.source, line))
                cells = [(self.name(key), cell) for key, cell in record.items()]
            elif "".join(raw[len(names) :]).strip():
                message = f"this row has {len(raw)} cells, and the header {len(names)}"
                hint = f"a cell that holds {self.delimiter!r} takes double quotes"
                raise InputError(message, Place(self.source, line), hint)
            else:
                require_text("".join(raw), self.source, line)
                cells = list(zip(names, map(unguarded, raw), strict=False))
            yield line, {k: v for k, v in cells if k and v not in (None, "") and v == v}


def _renamed(header: Collection[str], columns: Mapping[str, str]) -> dict[str, str]:
    """Our name for each header that has another. A pair may be written either way round."""
    present, renamed = {folded(name) for name in header}, {}
    for ours, theirs in ((folded(a), folded(b)) for a, b in columns.items()):
        if (ours in COLUMNS) == (theirs in COLUMNS):
            backwards = theirs not in present and ours in present
        else:
            backwards = theirs in COLUMNS
        ours, theirs = (theirs, ours) if backwards else (ours, theirs)
        renamed[theirs] = ours
        if theirs in present:
            renamed.setdefault(ours, f"{ours} column")
    for ours, others in _ALSO.items():
        if ours not in present and ours not in renamed.values():
            found = (name for name in others if name in present and name not in renamed)
            renamed.update(dict.fromkeys(islice(found, 1), ours))
    return renamed


def _headers(source: Source) -> Iterator[tuple[int, str, list[str]]]:
    """What might be the header: its last line, its delimiter and its cells."""
    lines = source.head.split("\n")
    if _is_json(source):
        keys: dict[str, Any] = {}
        for text in lines:
            with suppress(InputError):
                keys |= record if isinstance(record := json_line(text, "", 0), dict) else {}
        yield 0, "", list(keys)
        return
    filled = ((n, text) for n, text in enumerate(lines, 1) if text.strip(",; \t"))
    for number, text in islice(filled, _MOST_TITLE_ROWS):
        for delimiter in ",;\t|":
            yield number, delimiter, next(_reader([text], delimiter, strict=False))


def _is_json(source: Source) -> bool:
    return source.is_json and source.suffix not in (".csv", ".tsv")


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    return csv.reader(lines, delimiter=delimiter, strict=strict)


def layout(source: Source, columns: Mapping[str, str]) -> Layout:
    """Find the header, which is the first row that names a speaker and an act."""
    nearest: tuple[tuple[int, int], list[str], list[str]] = ((-1, 0), [], [])
    for line, delimiter, header in _headers(source):
        renamed = _renamed(header, columns)
        found = Layout(str(source.path), delimiter, tuple(header), renamed, line + 1)
        names = [name for name in map(found.name, header) if name]
        if missing := [name for name in ("speaker", "act") if name not in names]:
            if (score := (2 - len(missing), len(names))) > nearest[0]:
                nearest = score, missing, header
            continue
        place, hint = Place(found.source, line), f"it has {', '.join(map(str.strip, header))}"
        if delimiter and (twice := [name for name in names if names.count(name) > 1]):
            raise InputError(f"this table has two columns called {twice[0]}", place)
        for theirs, ours in renamed.items():
            if ours not in names and theirs not in COLUMNS and (delimiter or ours in COLUMNS[:2]):
                raise InputError(f"--columns names {theirs}, which is no column here", place, hint)
        return found
    _, missing, header = nearest
    missing = missing or ["speaker", "act"]
    hint = f"it has {', '.join(header)[:200]}; name one with --columns {missing[0]}=HEADER"
    raise source.error(f"this table has no {' or '.join(missing)} column", hint)


def _delimited(file: Iterator[str], table: Layout) -> Iterator[tuple[str, Row]]:
    names = [table.name(header) for header in table.header]
    key = names.index("dialogue") if "dialogue" in names else len(names) + MAX_MOVES
    taken, again, line = list[str](), deque[str](), table.first_line
    header, file = list(table.header), islice(file, line - 1, None)

    def lines() -> Iterator[str]:
        while text := again.popleft() if again else next(file, ""):
            taken.append(text)
            yield text

    while True:
        try:
            for cells in _reader(lines(), table.delimiter):
                if "".join(cells).strip() and cells != header:
                    yield unguarded(cells[key]) if key < len(cells) else "", (line, cells)
                line += len(taken)
                taken.clear()
            return
        except csv.Error:  # go on from the next line, which an open quotation may have swallowed
            cells = taken[0].split(table.delimiter)
            fault = 'a quotation in this row is not closed properly (within a cell, write " as "")'
            yield cells[key].strip('"') if key < len(cells) else "", (line, (fault,))
            again.extendleft(reversed(taken[1:]))
            line += 1
            taken.clear()


def _json_lines(file: Iterator[str], table: Layout) -> Iterator[tuple[str, Row]]:
    keys = [header for header in table.header if table.name(header) == "dialogue"]
    for line, text in enumerate(file, 1):
        if text.strip():
            try:
                record = json_line(text, "", line)
                id = next((text_of(record[key]) for key in keys if key in record), "")
            except (InputError, TypeError):
                named = keys and re.search(rf'"{re.escape(keys[0])}"\s*:\s*("[^"]*"|\d+)', text)
                id = named[1].strip('"') if named else ""
            yield id, (line, text)


def _runs(source: Source, table: Layout) -> Iterator[tuple[bytes, bytes]]:
    """Neighbouring rows of one dialogue. A row that names none counts against the one above."""
    last, run = source.id, list[Row]()
    with source.opened(newline="") as file:
        for id, row in (_delimited if table.delimiter else _json_lines)(file, table):
            if (id := id.strip() or last) != last or len(run) > MAX_MOVES:
                if run:
                    yield last.encode(errors="replace"), marshal.dumps(run)
                last, run = id, []
            run.append(row)
    if run:
        yield last.encode(errors="replace"), marshal.dumps(run)


def dialogues(source: Source, table: Layout) -> Iterator[tuple[str, list[Row]]]:
    """Each dialogue's rows, in the order in which the dialogues first appear."""
    import sqlite3

    # A database with no name is a temporary file, which is made only once the cache is full.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.execute("create table runs (id, rows)")
            database.executemany("insert into runs values (?, ?)", _runs(source, table))
            database.execute("create index ids on runs (id)")
            firsts = database.execute("select id from runs group by id order by min(rowid)")
            query = "select rows from runs where id = ? order by rowid"
            for (id,) in firsts:
                runs = (marshal.loads(rows) for (rows,) in database.execute(query, (id,)))
                yield id.decode(), list(islice(chain.from_iterable(runs), MAX_MOVES + 1))
        except sqlite3.Error as error:
            hint = "TMPDIR must name a folder with room for it"
            raise source.error(f"cannot sort this table: {error}", hint) from None
