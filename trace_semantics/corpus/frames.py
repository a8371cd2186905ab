"""An audit's rows as a pandas data frame."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

from ..syntax import InputError
from .records import SUMMED, Record, lent
from .rows import columns

_NUMERIC = {"utility", "no_deal", "worth", *(m.name for m in SUMMED if m.summary == "mean")}
_BOOLEAN = {"deal_possible", "outvoted"}
_COUNTS = {"time", "target", "moves", "talk", "unread", "rounds"}


def _dtype(name: str, cells: list[Any]) -> str | None:
    """Our columns have one type, whatever a corpus happens to hold. `None` leaves it to pandas."""
    kinds, last = set(map(type, cells)) - {type(None)}, name.rpartition(".")[2]
    if kinds == {bool} or (not kinds and last in _BOOLEAN):
        return "boolean"
    if kinds <= {int} and last in _COUNTS:
        return "Int64" if None in cells else "int64"
    return "float64" if kinds <= {int, float} and (kinds or last in _NUMERIC) else None


def frame(records: Callable[[], Iterable[Record]], per: str) -> Any:
    try:
        pandas = import_module("pandas")
    except ImportError:
        hint = "pip install pandas, or write the rows to a .csv file"
        raise InputError("a data frame needs pandas", hint=hint) from None
    table: dict[str, list[Any]] = {name: [] for name in columns(records(), per)}
    for row in (lent(row) for record in records() for row in record.rows(per)):
        for name, cells in table.items():
            cells.append(row.get(name))
    return pandas.DataFrame(
        {name: pandas.Series(cells, dtype=_dtype(name, cells)) for name, cells in table.items()}
    )
