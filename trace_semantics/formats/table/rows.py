"""A table's rows, gathered by dialogue without holding the table in memory."""

import csv
import json
import marshal
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, suppress
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from ...syntax import InputError, Place
from ..cells import folded, text_of
from ..dlg.reader import MAX_MOVES
from ..format import Reading
from ..source import Source, json_line, require_text
from ..spreadsheet import unguarded
from ..torn import is_torn_json, left_out
from .ending import ending, known_acts, telling

VERSION = 1
COLUMNS = (
    *("dialogue", "time", "speaker", "act", "content", "text"),
    *("listener", "target", "derived", "comment", "declarations", "tracesem"),
)
ORIGINS = ("message", "span", "named", "unread")
"""Where a move was found. These are ours only in a table that `convert` wrote."""

UNITS = ("dialogue", "dialog", "conversation", "negotiation", "session", "episode", "game")
_ALSO = {
    "dialogue": [unit + end for unit in UNITS for end in ("", "_id", " id", "id")],
    "time": ["turn", "step", "timestamp"],
}
SPOKEN = {
    "speaker": (
        *("speaker", "speaker_id", "speaker_name", "sender", "author", "from", "agent", "name"),
        *("role", "who", "participant", "player", "party", "user"),
    ),
    "text": ("text", "message", "content", "utterance", "msg", "body", "value", "words"),
    "dialogue": (*_ALSO["dialogue"], "chat", "chat_id", "thread", "thread_id"),
}
"""The usual headers in a table of talk, the likeliest first."""
_LIKE_ACTS = frozenset({"action", "move", "move_type", "act_type", "performative"})
_MOST_TITLE_ROWS, _LONGEST_CELL = 30, 2**28
_ROWS_ABOVE = 50
_BAD_BYTES = re.compile("[\udc80-\udcff]+")

Row = tuple[int, Any]
"""A line's number, and its cells, its JSON text, or a 1-tuple of what is wrong with it.

A warning about the table comes as a row on line 0.
"""


class Layout(NamedTuple):
    """How to read a row. JSON Lines have no delimiter, and their keys may vary."""

    source: str
    delimiter: str
    header: tuple[str, ...]
    renamed: Mapping[str, str]
    first_line: int = 1
    ids: tuple[str, ...] = ()
    """Our names for the columns that name the dialogue."""
    acts: tuple[str, ...] = ()
    """The names in `--acts`."""
    talk: bool = False
    """Whether its rows are messages, in which the moves are yet to be found."""

    def id(self, record: Mapping[str, Any]) -> str:
        """A row's dialogue; nothing if a part of its id is missing."""
        parts = [text_of(record.get(name)) for name in self.ids]
        if len(parts) < 2 or not all(parts):
            return parts[0] if len(parts) == 1 else ""
        return "+".join(part.replace("\\", "\\\\").replace("+", "\\+") for part in parts)

    def name(self, header: str) -> str:
        return self.renamed.get(key := folded(header), key)

    def theirs(self, name: str) -> str:
        """The table's own header for a column."""
        return next((" ".join(h.split()) for h in self.header if self.name(h) == name), name)

    def records(self, rows: Iterable[Row]) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each row's cells that are not empty, under our names."""
        names = [self.name(header) for header in self.header] if self.delimiter else []
        for line, raw in (row for row in rows if row[0]):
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


def _renamed(header: Collection[str], columns: Mapping[str, str], talk: bool) -> dict[str, str]:
    """Our name for each header that has another. A pair may be written either way round."""
    present, renamed = {folded(name) for name in header}, {}
    for ours, theirs in ((folded(a), folded(b)) for a, b in columns.items()):
        if (ours in COLUMNS) == (theirs in COLUMNS):
            backwards = theirs not in present and ours in present
        else:
            backwards = theirs in COLUMNS
        ours, theirs = (theirs, ours) if backwards else (ours, theirs)
        renamed[theirs] = ours
        if theirs in present or (ours == "dialogue" and "+" in theirs):
            renamed.setdefault(ours, f"{ours} column")
    for ours, others in {**_ALSO, **(SPOKEN if talk else {})}.items():
        if ours not in present and ours not in renamed.values():
            found = (name for name in others if name in present and name not in renamed)
            renamed.update(dict.fromkeys(islice(found, 1), ours))
    return renamed


def _headers(source: Source) -> Iterator[tuple[int, str, list[str]]]:
    """What might be the header: its last line, its delimiter and its cells."""
    if source.packing == "Parquet":
        yield 0, "", list(source.columns)
        return
    lines = source.head.split("\n")
    if _is_json(source):
        keys: dict[str, Any] = {}
        for text in lines:
            with suppress(InputError):
                keys |= record if isinstance(record := json_line(text, "", 0), dict) else {}
        yield 0, "", list(keys)
        return
    filled = (n for n, text in enumerate(lines) if text.strip(",; \t"))
    for start in islice(filled, _MOST_TITLE_ROWS):
        for delimiter in ",;\t|":
            rows = _reader((f"{text}\n" for text in islice(lines, start, None)), delimiter)
            try:
                cells = next(rows)
            except csv.Error:
                yield start + 1, delimiter, next(_reader([lines[start]], delimiter, strict=False))
            else:
                yield start + 1 + sum(cell.count("\n") for cell in cells), delimiter, cells


def _is_json(source: Source) -> bool:
    return source.is_json and source.suffix not in (".csv", ".tsv")


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    return csv.reader(lines, delimiter=delimiter, strict=strict)


def layout(source: Source, reading: Reading) -> Layout:
    """Find the header, which is the first row that names a speaker and an act, or else text."""
    nearest: tuple[tuple[int, int], list[str], list[str]] = ((-1, 0), [], [])
    tries = ((talk, each) for talk in (False, True) for each in _headers(source))
    for talk, (line, delimiter, header) in tries:
        renamed = _renamed(header, reading.columns, talk)
        found = Layout(str(source.path), delimiter, tuple(header), renamed, line + 1)
        names = [name for name in map(found.name, header) if name]
        if talk and not _is_talk(names, reading):
            continue
        if not talk and (missing := [name for name in ("speaker", "act") if name not in names]):
            if (score := (2 - len(missing), len(names))) > nearest[0]:
                nearest = score, missing, header
            continue
        require_text("".join(header), found.source, line)
        place, hint = Place(found.source, line), f"it has {_shown(header)}"
        if delimiter and (twice := [name for name in names if names.count(name) > 1]):
            raise InputError(f"this table has two columns called {twice[0]}", place)
        ids: tuple[str, ...] = ("dialogue",) if "dialogue" in names else ()
        for theirs, ours in renamed.items():
            if ours in names or theirs in COLUMNS or ours == f"{theirs} column":
                continue
            absent = [theirs]
            if ours == "dialogue" and "+" in theirs:
                ids = tuple(map(found.name, theirs.split("+")))
                absent = [name for name in ids if name not in names]
            if absent and (delimiter or ours in COLUMNS[:2]):
                message = f"--columns names {absent[0]}, which is no column here"
                raise InputError(message, place, hint)
        return found._replace(ids=ids, talk=talk, acts=tuple(map(folded, chain(*reading.acts))))
    _, missing, header = nearest
    missing = missing or ["speaker", "act"]
    hint = f"it has {_shown(header)[:200]}; name one with --columns {missing[0]}=HEADER"
    if "act" in missing:
        hint += ", or a column of talk with --columns text=HEADER"
    raise source.error(f"this table has no {' or '.join(missing)} column", hint)


def _is_talk(names: Collection[str], reading: Reading) -> bool:
    """A table of moves whose act column has another name must not pass for talk."""
    asked = reading.patterns or reading.reader or "text" in reading.columns
    moves = (reading.acts or _LIKE_ACTS.intersection(names)) and not asked
    return "speaker" in names and "text" in names and "act" not in names and not moves


def _shown(header: Sequence[str]) -> str:
    return " ".join(", ".join(map(str.strip, header)).split())


def _delimited(file: Iterator[str], table: Layout) -> Iterator[tuple[str, Row]]:
    names = [table.name(header) for header in table.header]
    keys = [(name, names.index(name)) for name in table.ids]
    taken, again, line = list[str](), deque[str](), table.first_line
    header, file = list(table.header), islice(file, line - 1, None)
    above = deque[list[str]](maxlen=_ROWS_ABOVE)

    def lines() -> Iterator[str]:
        while text := again.popleft() if again else next(file, ""):
            taken.append(text)
            yield text

    def id(cells: Sequence[str]) -> str:
        return table.id({name: unguarded(cells[at]) for name, at in keys if at < len(cells)})

    def swallowed_rows() -> bool:
        """Whether an open quotation took in later rows, and not just more of its own text."""
        at, acts = telling(names), known_acts(names, above, table.acts)
        rows = (text.split(table.delimiter) for text in taken[1:])
        return any(len(row) > max(at, 1) and folded(row[at]) in acts for row in rows)

    while True:
        try:
            for cells in _reader(lines(), table.delimiter):
                if "".join(cells).strip() and cells != header:
                    state = "whole"
                    if not taken[-1].endswith(("\n", "\r")):
                        state = ending(cells, names, above, known_acts(names, above, table.acts))
                    if state == "torn":
                        yield id(cells[:-1]), (0, left_out(line))
                        return
                    yield id(cells), (line, cells)
                    if state == "doubtful":
                        doubt = f"line {line} ends the file with no line break, and may be cut off"
                        yield id(cells), (0, doubt)
                    above.append(cells)
                line += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            cells = next(_reader([taken[0].rstrip("\r\n")], table.delimiter, strict=False))
            if "end of data" in str(error) and not swallowed_rows():
                yield id(cells[:-1]), (0, left_out(line))
                return
            # Go on from the next line, which an open quotation may have swallowed.
            fault = 'a quotation in this row is not closed properly (within a cell, write " as "")'
            yield (
                id([cell.strip('"') for cell in taken[0].split(table.delimiter)]),
                (line, (fault,)),
            )
            again.extendleft(reversed(taken[1:]))
            line += 1
            taken.clear()


def _json_lines(file: Iterator[str], table: Layout) -> Iterator[tuple[str, Row]]:
    keys = {key: name for key in table.header if (name := table.name(key)) in table.ids}
    filled = ((line, text) for line, text in enumerate(file, 1) if text.strip())
    for (line, text), (later, _) in pairwise(chain(filled, [(0, "")])):
        try:
            record = json_line(text, "", line)
            yield table.id({n: record[k] for k, n in keys.items() if k in record}), (line, text)
        except (InputError, TypeError):
            id = table.id({n: found for k, n in keys.items() if (found := _salvaged(k, text))})
            yield id, (0, left_out(line)) if not later and is_torn_json(text) else (line, text)


def _salvaged(key: str, text: str) -> Any:
    """A key's value in a line that is not JSON, if that much of it is whole."""
    found = re.search(rf'"{re.escape(key)}"\s*:\s*("(?:[^"\\]|\\.)*+"|[\d.]+(?=\s*[,}}]))', text)
    with suppress(ValueError):
        return found and json.loads(found[1])
    return None


def _damaged(id: str, other: str) -> bool:
    """Whether `id` is the other, but for a bad byte."""
    start, *rest = (id,) if id.isascii() else _BAD_BYTES.split(id)
    if len(rest) != 1 or not 0 <= len(other) - len(start + rest[0]) <= 1:
        return False
    return other.startswith(start) and other.endswith(rest[0])


def _lines(source: Source) -> AbstractContextManager[Iterator[str]]:
    """Parquet comes as JSON Lines, so that one set of rules serves both."""
    if source.packing != "Parquet":
        return source.opened(newline="")
    from ..values import as_json

    def cell(value: Any) -> Any:
        is_map = value and isinstance(value, list) and isinstance(value[0], tuple)
        return dict(value) if is_map else value

    return closing(
        as_json({k: cell(v) for k, v in row.items() if not k.startswith("__index_level_")})
        for _, row in source.records()
    )


def _runs(
    source: Source, table: Layout, doubts: list[tuple[str, Row]]
) -> Iterator[tuple[bytes, bytes]]:
    """Neighbouring rows of one dialogue. A row that names none counts against the one above."""
    last, run = source.id, list[Row]()
    with _lines(source) as file:
        for id, row in (_delimited if table.delimiter else _json_lines)(file, table):
            if not row[0]:
                doubts.append((id, row))
                continue
            if not id or (run and _damaged(id, last)):
                id = last
            elif _damaged(last, id):
                last = id
            if id != last or len(run) > MAX_MOVES:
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
            doubts: list[tuple[str, Row]] = []
            database.executemany("insert into runs values (?, ?)", _runs(source, table, doubts))
            database.execute("create index ids on runs (id)")
            for named, row in doubts:  # with its own dialogue if that has rows, or else the last
                database.execute(
                    "insert into runs select id, ? from runs "
                    "order by id = ? desc, rowid desc limit 1",
                    (marshal.dumps([row]), named.encode(errors="replace")),
                )
            firsts = database.execute("select id from runs group by id order by min(rowid)")
            query = "select rows from runs where id = ? order by rowid"
            for (id,) in firsts:
                runs = (marshal.loads(rows) for (rows,) in database.execute(query, (id,)))
                yield id.decode(), list(islice(chain.from_iterable(runs), MAX_MOVES + 1))
        except sqlite3.Error as error:
            hint = "TMPDIR must name a folder with room for it"
            raise source.error(f"cannot sort this table: {error}", hint) from None
