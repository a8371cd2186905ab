"""The table of a corpus's dialogues: a column for each thing that any of them has."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...corpus.records import Record

MOST_FIELDS = 24
"""Agents with names of their own bring fields of their own, so the rarer ones share a column."""
_OTHERS = "other fields"


def _cell(value: Any) -> Any:
    """JSON has no infinity, and a deal's terms are shown as text."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name}: {each}" for name, each in value.items()) or None
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return None if value == "" else value


def _ours(record: Record) -> dict[str, Any]:
    """A check with nothing to judge is not shown as passed."""
    head, verdicts, values, _, notes = record.dialogue
    idle = dict.fromkeys(values.get("vacuous", "").split(), "vacuous")
    return {"id": record.id, **head, **verdicts, **idle, **values, **notes}


def listing(
    records: Sequence[Record], checks: Sequence[str], values: Sequence[str]
) -> tuple[list[str], list[list[Any]]]:
    """The columns and the rows. A log's field never stands in for one of ours."""
    first, middle = ("id", "outcome", "deal"), ("moves", *checks, "rules", *values)
    taken = {*first, *middle, _OTHERS, "error"}
    logs = [
        {
            f"field.{name}" if name in taken else name: text
            for name, text in record.dialogue.fields.items()
            if text != "" and not name.startswith("tracesem.")
        }
        for record in records
    ]
    counts = Counter(name for fields in logs for name in fields)
    common = {name for name, _ in counts.most_common(MOST_FIELDS)}
    models = [name for name in counts if name in common and name.rpartition(".")[2] == "model"]
    rest = [name for name in counts if name in common and name not in models]
    wanted = [*first, *models, *middle, *rest, _OTHERS, "error"]
    rows = []
    for record, fields in zip(records, logs, strict=True):
        others = {name: text for name, text in fields.items() if name not in common}
        cells = {k: v for k, v in _ours(record).items() if k in taken} | fields | {_OTHERS: others}
        rows.append([_cell(cells.get(name)) for name in wanted])
    kept = [k for k in range(len(wanted)) if any(row[k] is not None for row in rows)]
    return [wanted[k] for k in kept], [[row[k] for k in kept] for row in rows]
