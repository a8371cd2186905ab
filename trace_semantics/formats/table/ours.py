"""Telling the tables that `audit` and `convert` wrote from a user's own."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ...syntax import InputError
from ..source import Source
from .rows import COLUMNS

_HEADS = (
    ["id", "source", "outcome", "deal", "moves"],
    ["id", "source", "agent", "role", "model", "outcome"],
)
"""How an audit's row starts, for a dialogue and for an agent."""
_OF_MOVE = ["id", "source", "time", "speaker", "role", "model", "act", "move", "words", "derived"]
_NONE_READ = (["id", "source", "outcome", "warnings", "error"], [*_HEADS[0], "error"])


def is_audit_rows(source: Source) -> bool:
    if header := _header(source):
        return header in _NONE_READ or _is_audited(header)
    failures = False
    for row in _objects(source):
        if list(row) != ["id", "source", "error"]:
            return _is_audited(list(row))
        failures = True
    return failures


def is_audit_table(source: Source) -> bool:
    """Its groups' sizes are followed by a measure, with its interval; or it is of changes."""
    header = []
    with suppress(InputError):
        header = _cells(source.head.partition("\n")[0].strip())
    return header[:5] == ["measure", "difference", "low", "high", "p"] or any(
        size in ("agents", "dialogues")
        and header[k + 2 : k + 5] == [f"{name}_{end}" for end in ("low", "high", "of")]
        for k, (size, name) in enumerate(pairwise(header))
    )


def is_converted(source: Source) -> bool:
    first = next(_objects(source), {})
    return (
        _header(source)[: len(COLUMNS)] == list(COLUMNS)
        or {"tracesem", "declarations"} <= first.keys()
    )


def _is_audited(names: list[str]) -> bool:
    if names[: len(_OF_MOVE)] == _OF_MOVE:
        return True
    return {"vacuous", "rules"} <= {*names} and any(names[: len(head)] == head for head in _HEADS)


def _header(source: Source) -> list[str]:
    """The first line's cells. A spreadsheet may have saved them again, in its own way."""
    with suppress(InputError):
        if not source.is_json:
            header = source.head.partition("\n")[0]
            if header.startswith(("id", '"id"', "dialogue", '"dialogue"')):
                return _cells(header)
    return []


def _cells(line: str) -> list[str]:
    return [cell.strip('"') for cell in re.split("[,;\t]", line)]


def _objects(source: Source) -> Iterator[dict[str, Any]]:
    """The first rows of JSON Lines, as far as they are objects."""
    with suppress(InputError, ValueError, RecursionError):
        for line in re.finditer(".+", source.head if source.is_lines else ""):
            if not isinstance(row := json.loads(line[0]), dict):
                return
            yield row
