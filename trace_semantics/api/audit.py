"""Checking a corpus: one row for each dialogue."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

from ..dialogue import InputError
from ..formats.source import Entry
from .check import check
from .corpus import entries
from .options import Options, PathLike
from .output import replacing
from .protocols import check_names

Row = dict[str, Any]


def audit(paths: PathLike | Iterable[PathLike], **options: Unpack[Options]) -> Iterator[Row]:
    """A row for each dialogue. One that cannot be read has an `error`, and costs no other."""
    return map(_row, entries(paths, options))


def _row(entry: Entry) -> Row:
    row: Row = {"id": entry.id, "source": entry.source}
    try:
        result = check(entry.load())
    except InputError as error:
        return {**row, "error": str(error)}
    transcript, outcome = result.trace.transcript, result.outcome
    utilities = transcript.protocol.measures(result.trace).get("utilities", {})
    rules = (f.rule for f in result.findings if f.verdict == "fails" and f.rule)
    row |= {
        "outcome": outcome.status,
        "deal": outcome.details.get("deal"),
        "moves": len(transcript.moves),
        **result.checks,
        "vacuous": " ".join(result.vacuous),
        "rules": " ".join(dict.fromkeys(rule.replace(" ", "-") for rule in rules)),
        **{f"{agent}.utility": value for agent, value in utilities.items()},
    }
    for name, value in transcript.fields.items():
        row[f"field.{name}" if name in (*row, *result.checks, "error") else name] = value
    return row


def _cell(value: Any) -> Any:
    if isinstance(value, dict):
        import json

        return json.dumps(value, ensure_ascii=False)
    # A spreadsheet would run text that starts like a formula.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value


def write_rows(rows: Sequence[Row], path: PathLike) -> None:
    """Write rows as CSV."""
    present = dict.fromkeys(key for row in rows for key in row)
    first = [
        "id",
        "source",
        "outcome",
        "deal",
        "moves",
        *(c for c in check_names() if c in present),
    ]
    columns = [
        *dict.fromkeys([*first, "vacuous", "rules", *(k for k in present if k != "error")]),
        "error",
    ]
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
