"""AIF JSON as AIFdb and OVA save it, bare or within xAIF's wrapper."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from ...dialogue import Transcript
from ...dialogue.keeping import keeping
from ...syntax import InputError, Place
from ..format import Entry, Reading, expecting, unreadable
from ..source import Source

_TYPES = ("I", "L", "YA", "TA", "RA", "CA", "MA")
_ENOUGH = 20


def _unwrapped(record: Any) -> Any:
    return record.get("AIF", record.get("aif", record)) if isinstance(record, dict) else record


def _is_map(record: Any) -> bool:
    """Other graphs have `nodes` and `edges` too."""
    if not (isinstance(record, dict) and isinstance(nodes := record.get("nodes"), list)):
        return False
    marked = (isinstance(n, dict) and ("nodeID" in n or n.get("type") in _TYPES) for n in nodes)
    return any(marked) if nodes else record.get("edges") == []


def recognises(source: Source) -> bool:
    records = islice(source.records(), _ENOUGH) if source.may_have("nodes") else ()
    return any(_is_map(_unwrapped(each)) for _, each in records)


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    several = source.is_lines or isinstance(source.json, list)
    for position, (line, record) in enumerate(source.records(), 1):
        id = f"{source.path.stem}-{position}" if several else source.path.stem
        id = "stdin" + id[1:] if name == "-" else id
        if isinstance(record, InputError):
            yield unreadable(id, name, record)
        else:
            yield Entry(id, name, partial(_transcript, record, id, name, line, reading))


def _transcript(record: Any, id: str, source: str, line: int | None, how: Reading) -> Transcript:
    from .moves import discussion

    nodes = record.get("nodes") if isinstance(record := _unwrapped(record), dict) else None
    with expecting(f"map {id}", source), keeping(len(nodes) if isinstance(nodes, list) else 0):
        try:
            protocol, moves, warnings = discussion(record, how.speakers)
        except InputError as error:
            raise InputError(error.message, Place(source, line), error.hint) from None
    return Transcript(protocol, moves, id, source=source, warnings=warnings)
