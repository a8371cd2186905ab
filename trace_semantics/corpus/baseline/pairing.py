"""Which dialogues of two corpora belong together. They are sorted on disk, so memory stays flat."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ...formats.source import Source
from ...syntax import InputError, suggestion
from ..records import Record

_BY_PLACE = """
CREATE TABLE lone (run INTEGER PRIMARY KEY, place);
INSERT INTO lone SELECT rowid, place || row_number() OVER (PARTITION BY side, place ORDER BY rowid)
    FROM runs WHERE key IN (SELECT key FROM runs GROUP BY key HAVING min(side) = max(side));
UPDATE runs SET key = (SELECT place FROM lone WHERE run = runs.rowid)
    WHERE rowid IN (SELECT run FROM lone);
"""
"""Dialogues that no id pairs are paired by their place, and in order where it is shared."""
_IN_ORDER = """
SELECT min(rowid) OVER (PARTITION BY key) AS first, rowid FROM runs ORDER BY first, rowid
"""
_RUN = "SELECT side, record FROM runs WHERE rowid = ?"


class Corpus(NamedTuple):
    records: Callable[[], Iterable[tuple[str, Record]]]
    """Each with the id that it had before ids were made distinct."""
    paths: Sequence[str]


class Match(NamedTuple):
    """The dialogues of each side that share a key. One that lacks a field has no `key`."""

    key: str | None
    new: Sequence[Record]
    old: Sequence[Record]


def _places(corpus: Corpus) -> Iterator[tuple[Record, str]]:
    """Where each lies below the paths given, whatever those are called."""
    top, last, file, name = os.path.commonpath(list(map(os.path.abspath, corpus.paths))), "", "", ""
    for id, record in corpus.records():
        if record.source != last:
            last, name = record.source, Source(Path(record.source)).id
            file = os.path.splitext(os.path.relpath(last, top))[0]
        named = id.startswith(name) and not id[len(name) :][:1].isalnum()
        yield record, ascii((file, named, id.removeprefix(name) if named else id))


def _cells(record: Record) -> dict[str, str]:
    """With one side judged, that agent's own fields count too."""
    (row,) = record.rows("dialogue")
    own = record.rows("agent")[0] if "agent" in record.dialogue.head else {}
    texts = {name: str(cell).strip() for name, cell in (own | row).items() if cell is not None}
    return {name: text for name, text in texts.items() if text}


def _key(record: Record, fields: Sequence[str]) -> list[str] | None:
    cells = _cells(record) if fields else {}
    return [cells[f] for f in fields] if all(f in cells for f in fields) else None


def require_fields(corpus: Corpus, fields: Sequence[str], where: str) -> None:
    known = set[str]()
    for _, record in corpus.records():
        known.update(_cells(record))
        if known.issuperset(fields):
            return
    field = next(each for each in fields if each not in known)
    of_agents = sorted(name for name in known if name.endswith(f".{field}"))
    hint = f"did you mean {of_agents[0]}?" if of_agents else suggestion(field, sorted(known))
    raise InputError(f"no dialogue {where} has the field {field} to pair by", hint=hint)


def matches(new: Corpus, old: Corpus, fields: Sequence[str]) -> Iterator[Match]:
    """Every dialogue once, in the order of the new ones: by these fields, or else by id."""
    import sqlite3

    def runs() -> Iterator[tuple[int, str, str, bytes]]:
        for side, corpus in enumerate((new, old)):
            for record, place in _places(corpus):
                key = (_key(record, fields) or (side, record.id)) if fields else record.id
                yield side, ascii(key), place, pickle.dumps(record)

    with closing(sqlite3.connect("")) as disk:
        disk.execute("CREATE TABLE runs (side, key, place, record)")
        disk.executemany("INSERT INTO runs VALUES (?, ?, ?, ?)", runs())
        disk.execute("CREATE INDEX keys ON runs (key, side)")
        disk.executescript("" if fields else _BY_PLACE)
        for _, rows in groupby(disk.execute(_IN_ORDER), itemgetter(0)):
            sides: tuple[list[Record], list[Record]] = [], []
            for _, run in rows:
                side, stored = disk.execute(_RUN, [run]).fetchone()
                sides[side].append(pickle.loads(stored))
            first = (sides[0] or sides[1])[0]
            key = _key(first, fields) if fields else [first.id]
            yield Match(None if key is None else ", ".join(key), *sides)
