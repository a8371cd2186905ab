"""Telling the tables that `audit` and `convert` wrote from a user's own."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...syntax import InputError
from ..source import Source
from .rows import COLUMNS

_HEADS = (
    ["id", "source", "outcome", "deal", "moves"],
    ["id", "source", "agent", "role", "model", "outcome"],
)
"""How an audit's row starts, for a dialogue and for an agent."""
_NONE_READ = ["id", "source", "outcome", "warnings", "error"]


def is_audit_rows(source: Source) -> bool:
    if header := _header(source):
        return header == _NONE_READ or (_has_head(header) and {"warnings", "error"} <= {*header})
    failures = False
    for row in _objects(source):
        if list(row) != ["id", "source", "error"]:
            return _has_head(list(row)) and {"vacuous", "rules"} <= row.keys()
        failures = True
    return failures


def is_converted(source: Source) -> bool:
    first = next(_objects(source), {})
    return _header(source) == list(COLUMNS) or {"tracesem", "declarations"} <= first.keys()


def _has_head(names: list[str]) -> bool:
    return any(names[: len(head)] == head for head in _HEADS)


def _header(source: Source) -> list[str]:
    """The first line's cells. A spreadsheet may have saved them again, in its own way."""
    with suppress(InputError):
        if not source.is_json:
            header = source.head.partition("\n")[0]
            if header.startswith(("id", '"id"', "dialogue", '"dialogue"')):
                return [cell.strip('"') for cell in re.split("[,;\t]", header)] + _tail(source)
    return []


def _tail(source: Source) -> list[str]:
    """The last two cells of a header that a line break in a field's name has split."""
    first, _, rest = source.head.partition("\n")
    split = first.count('"') % 2 and re.search(r"[,\t]warnings[,\t]error$", rest, re.M)
    return ["warnings", "error"] if split else []


def _objects(source: Source) -> Iterator[dict[str, Any]]:
    """The first rows of JSON Lines, as far as they are objects."""
    with suppress(InputError, ValueError, RecursionError):
        for line in re.finditer(".+", source.head if source.is_lines else ""):
            if not isinstance(row := json.loads(line[0]), dict):
                return
            yield row
