"""CaSiNo's records, in the forms that its authors, `datasets` and pandas save."""

import ast
import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from warnings import catch_warnings

from ...syntax import InputError
from ..source import MAX_BYTES, Source, require_text
from .shapes import first_objects

_COLUMNS = frozenset({"chat_logs", "participant_info"})
_MOST_TITLE_ROWS = 10
# Strings are matched whole, so that nothing inside one is taken for NumPy's notation.
_NUMPY = (
    r"""(?s)(?P<item>'(?:[^'\\]|\\.)*+'?+|"(?:[^"\\]|\\.)*+"?+|[}\])])(?P<gap>\s++(?=['"{\[a]))?"""
    r"|\b(?:array|np\.\w++)(?=\()|\bdtype=[^()]*+|\b(?P<nan>nan)\b"
)


def holds_records(source: Source) -> bool:
    if source.packing:
        return source.packing == "Parquet" and _COLUMNS.issubset(source.columns)
    if "chat_logs" not in source.head or "mturk_agent_" not in source.head:
        return False
    if not source.is_json:
        return _header(source) is not None
    return any("participant_info" in record for record in first_objects(source, "chat_logs"))


def records(source: Source) -> Iterator[tuple[int | None, Any]]:
    """Each record and its line, if it has one. One that cannot be read comes as its error."""
    if not source.packing and not source.is_json and (header := _header(source)):
        yield from _rows(source, *header)
        return
    for line, record in source.records():
        match record:
            case {"chat_logs": dict(logs), "participant_info": dict(people)} if (
                logs and logs.keys() == people.keys()
            ):  # pandas writes JSON by columns unless told otherwise
                for row in logs:
                    yield line, {k: v.get(row) for k, v in record.items() if isinstance(v, dict)}
            case _:
                yield line, record


def _header(source: Source) -> tuple[int, str, list[str]] | None:
    """A table's header: its line, its delimiter and its cells."""
    for line, text in enumerate(source.head.split("\n")[:_MOST_TITLE_ROWS], 1):
        for delimiter in ",;\t|":
            cells = [cell.strip(' "').lower() for cell in text.split(delimiter)]
            if _COLUMNS.issubset(cells):
                return line, delimiter, cells
    return None


def _rows(source: Source, top: int, delimiter: str, header: list[str]) -> Iterator[tuple[int, Any]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    with source.opened(newline="") as file:
        for _ in range(top):
            file.readline()
        reader, line = csv.reader(file, delimiter=delimiter), top + 1
        while True:
            try:
                if (cells := next(reader, None)) is None:
                    return
                if require_text("".join(cells), str(source.path), line).strip():
                    yield line, dict(zip(header, cells, strict=False))
            except csv.Error as error:
                yield line, source.error(f"this row cannot be read: {error}", line=line)
            except InputError as error:
                yield line, error
            line = top + reader.line_num + 1


def nested(record: Any, column: str) -> Any:
    """A cell's lists and mappings. A table has them as JSON, or as Python or NumPy print them."""
    cell = record[column]
    if not isinstance(cell, str):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    try:
        with catch_warnings(action="ignore"):  # of escapes that Python does not know
            return ast.literal_eval(re.sub(_NUMPY, _as_literal, cell.strip()))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise InputError(f"{column} is cut short, or is not plain data: {cell!r:.60}") from None


def _as_literal(found: re.Match[str]) -> str:
    """NumPy parts items by spaces alone, and wraps them in the names of their types."""
    if found["item"]:
        return found["item"] + ("," if found["gap"] else "")
    return "None" if found["nan"] else ""
