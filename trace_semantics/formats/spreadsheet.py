"""Keeping text as text in a spreadsheet, which would run a cell that starts like a formula.

>>> [guarded(cell) for cell in ("=1+1", "-5", "'=a", 7)]
["'=1+1", '-5', "''=a", 7]
>>> unguarded("''=a")
"'=a"
"""

import re
from typing import Any

_FORMULA = re.compile(r"'*\s*[-=+@]")
"""What a spreadsheet would run, after any apostrophes that keep it from doing so."""
_NUMBER = re.compile(r"\s*[-+][\d.]+")


def guarded(cell: Any) -> Any:
    """The cell, with an apostrophe before text that is a formula and not just a signed number."""
    if not isinstance(cell, str) or cell[:1].isalnum():
        return cell
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    """The inverse of `guarded`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
