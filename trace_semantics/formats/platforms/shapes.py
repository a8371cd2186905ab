"""Telling a platform's log by its shape, since any chat or table may mention its keys."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..source import Source

_ENOUGH = 20


def first_objects(source: Source, key: str) -> Iterator[dict[str, Any]]:
    """Those of a JSON file's first records that have this key."""
    if source.may_have(key):
        for _, record in islice(source.records(), _ENOUGH):
            if isinstance(record, dict) and key in record:
                yield record
