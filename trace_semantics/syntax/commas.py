"""Commas between digits, which may part two items or lie within one number."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

Mark = Literal["thousands", "decimal"]

_DIGITS = r"\d++(?:\.\d++)*+"
# Numbers with only commas between. One before a colon is a table's next key, so it is left out.
_RUN = rf"(?<!\w)(?<![^.]\.){_DIGITS}(?:,[-+−]?{_DIGITS}(?!\s*[:：]))+"
# No list pads only some of its items, so a group such as 000 gives away any way of grouping.
_THOUSANDS = r"(?!0)\d{1,3}(?:(?:,\d{3})+(?:\.\d+)?|(?:,\d+)*,0\d\d(?:[,.]\d+)*)"
_DECIMAL = r"(?:\d+|\d{1,3}(?:\.\d{3})+),\d+"


@lru_cache(maxsize=1)
def marks(line: str) -> Mapping[int, Mark]:
    """Where the first comma is in each run of numbers that could be one number, and as what.

    >>> marks("1,200 or 1,5 but not 0,100,200")
    {1: 'thousands', 10: 'decimal'}
    """
    return {
        run.start() + run[0].index(","): "thousands" if thousands else "decimal"
        for run in re.finditer(_RUN, line.replace("，", ","))
        if (thousands := re.fullmatch(_THOUSANDS, run[0])) or re.fullmatch(_DECIMAL, run[0])
    }
