"""Small pieces of English for messages."""

from collections.abc import Iterable


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = [str(item) for item in items] or ["nobody"]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """`1 move`, `2,000 moves`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
