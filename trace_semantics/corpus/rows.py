"""An audit's rows as a file."""

import csv
import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..formats.options import PathLike
from ..formats.output import writing
from ..formats.spreadsheet import guarded
from ..syntax import InputError, Place
from .records import Part, Record

MAX_COLUMNS = 2000
_DELIMITERS = {".csv": ",", "": ",", ".tsv": "\t", ".jsonl": None, ".ndjson": None}
_AS_JSON = frozenset({dict, bool})
_json = json.JSONEncoder(ensure_ascii=False).encode


def delimiter(path: PathLike) -> str | None:
    """What the file's extension asks for; `None` for JSON Lines."""
    if (suffix := Path(path).suffix.lower()) not in _DELIMITERS:
        raise InputError(f"cannot tell a format from {path}", hint="end it with .csv, .tsv, .jsonl")
    return _DELIMITERS[suffix]


_guarded = lru_cache(maxsize=1024)(guarded)  # most cells are one of a few words


def _cells(values: Iterable[Any]) -> list[Any]:
    return [
        _guarded(v) if isinstance(v, str) else _json(v) if type(v) in _AS_JSON else v
        for v in values
    ]


def columns(records: Iterable[Record], per: str, path: PathLike | None = None) -> list[str]:
    """Their names in order. Only those for a file are limited in number."""
    groups: list[dict[str, Any]] = [{} for _ in Part._fields]
    for record in records:
        for part in record.parts(per):
            for group, cells in zip(groups, part, strict=True):
                group.update(cells)
        if path is not None and sum(map(len, groups)) > MAX_COLUMNS:
            message = f"these rows would have more than {MAX_COLUMNS:,} columns"
            raise InputError(message, Place(str(path)), "use --per agent, or write .jsonl")
    names = (name for group in groups[:-1] for name in group)
    return list(dict.fromkeys(["id", "source", *names, "outcome", "warnings", "error"]))


def write_rows(records: Callable[[], Iterable[Record]], per: str, path: PathLike) -> None:
    between, rows = delimiter(path), (row for record in records() for row in record.rows(per))
    with writing(path) as file:
        if between is None:
            file.writelines(_json(row) + "\n" for row in rows)
            return
        names, writer = columns(records(), per, path), csv.writer(file, delimiter=between)
        writer.writerow(_cells(names))
        writer.writerows(_cells(map(row.get, names)) for row in rows)
