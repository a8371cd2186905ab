"""Plain tables, as CSV, TSV, JSON Lines or Parquet: one row for each move, or each message."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from ...dialogue import Transcript
from ...syntax import InputError
from ..cells import PROPOSING, folded, text_of
from ..format import Entry, Reading
from ..setup import fields_read
from ..source import Source
from .records import Dialogue, Inferred
from .rows import COLUMNS, SPOKEN, Layout, Row, dialogues, layout

_SAMPLE = 200
"""How many dialogues show which columns are issues, where none is declared."""
_HEADER = re.compile(r'(?:[^"\n]++|"[^"]*+")*+')
_DECLARES = re.compile(r"^\s*(?:issue|item)\b", re.I | re.M)


def recognises(source: Source) -> bool:
    if source.suffix in (".csv", ".tsv") or source.packing == "Parquet":
        return True
    if source.suffix in (".dlg", ".gz"):
        return False
    first = source.head.lstrip().partition("\n")[0].strip().lower()
    if source.is_json:
        lines = source.suffix in (".jsonl", ".ndjson") or '"speaker"' in first
        return lines and first.startswith("{") and first != "{"
    if first.count('"') % 2 and (header := _HEADER.match(source.head.lstrip())):
        first = header[0].lower()
    cells = {cell.strip(' "') for cell in re.split(r"[,;|\t]", first)}
    talk = all(cells.intersection(SPOKEN[name]) for name in ("speaker", "text"))
    return (talk or {"speaker", "act"} <= set(re.split(r'[,;|"\s]+', first))) and ":" not in first


def outgrows_a_chat(source: Source, reading: Reading) -> bool:
    """Whether rows that pass for one chat's messages have ids or fields that only a table reads."""
    if source.is_lines or source.packing == "Parquet":
        with suppress(InputError):
            rows = (row for _, row in source.records() if isinstance(row, dict))
            first = next(rows, {})
            if any(isinstance(cell, list | dict) for cell in first.values()):
                return False
            table = layout(source, reading)
            names = {key: table.name(key) for key in table.header}
            read = {name.rpartition(".")[2] for name in fields_read(reading)} - {"model"}
            if read & {*names.values()} or reading.columns.keys() & COLUMNS:
                return True
            keys = [key for key, name in names.items() if name in table.ids]
            return any(row.get(key) != first.get(key) for row in rows for key in keys)
    return False


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    table = layout(source, reading)
    found = dialogues(source, table)
    if not (sample := list(islice(found, _SAMPLE))):
        raise source.error("this table has a header and no rows")
    inferred = Inferred()
    if not table.talk and not (reading.setup and _DECLARES.search(reading.setup.text)):
        inferred = _inferred(list(_sampled(sample, table, reading)), fields_read(reading))
    for id, rows in chain(sample, found):
        yield Entry(id, table.source, partial(_transcript, id, rows, table, inferred, reading))


def _transcript(
    id: str, rows: list[Row], table: Layout, inferred: Inferred, reading: Reading
) -> Transcript:
    if table.talk:
        from .talk import Talk

        return Talk(id, rows, table, inferred, reading).transcript()
    return Dialogue(id, rows, table, inferred, reading).transcript()


class _Seen(NamedTuple):
    dialogue: str
    speaker: str
    act: str
    opens: bool
    cells: dict[str, Any]


def _sampled(
    sample: Sequence[tuple[str, list[Row]]], table: Layout, reading: Reading
) -> Iterator[_Seen]:
    pairs = [(folded(a), folded(b)) for a, b in reading.acts]
    acts = dict([*((b, a) for a, b in pairs if a in PROPOSING), *pairs])
    acts = {a: b for a, b in acts.items() if a not in PROPOSING or b in PROPOSING}
    for id, rows in sample:
        with suppress(InputError):  # the dialogue will report it
            for line, record in table.records(rows[:_SAMPLE]):
                act, speaker = folded(record.get("act", "")), text_of(record.get("speaker"))
                cells = {k: text for k, v in record.items() if (text := text_of(v))}
                yield _Seen(id, speaker, acts.get(act, act), line == rows[0][0], cells)


def _inferred(rows: Sequence[_Seen], fields: Collection[str]) -> Inferred:
    """An issue is filled in on proposals, and is empty on moves that name no proposal."""
    offers = [row for row in rows if row.act == "propose" and "content" not in row.cells]
    offers = [row for row in offers if row.cells.keys() - COLUMNS]
    names = dict.fromkeys(name for row in offers for name in row.cells if name not in COLUMNS)
    read, sure, unsure = {name.rpartition(".")[2] for name in fields}, [], []
    for name in (name for name in names if name not in read and name not in fields):
        filled, held = [row for row in rows if name in row.cells], defaultdict(set)
        for row in filled:
            held[row.dialogue, row.speaker].add(row.cells[name])
        if any(row.act not in PROPOSING for row in filled):
            continue
        if len(filled) < len(rows):
            if all(row.opens for row in offers) or not all(row.opens for row in filled):
                sure.append(name)
        elif any(len(values) > 1 for values in held.values()):
            unsure.append(name)
    if unsure and len(sure + unsure) > 1:
        return Inferred((), tuple(names))
    return Inferred(tuple(sure + unsure), tuple(names))
