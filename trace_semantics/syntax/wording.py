"""Small pieces of English for messages, and the room that a text takes."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from unicodedata import category, east_asian_width


def listing(items: Iterable[object], conjunction: str = "and", most: int | None = None) -> str:
    """`a`, `a and b`, `a, b and c`. Past `most` items, the last place counts the rest.

    >>> listing("abcde", most=3)
    'a, b and 3 more'
    """
    texts = [str(item) for item in items] or ["nobody"]
    if most is not None and len(texts) > most:
        texts[most - 1 :] = [f"{len(texts) - most + 1:,} more"]
    *first, last = texts
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """`1 move`, `2,000 moves`. Python prints no more than 4,300 digits, and nobody reads 100."""
    if count >= 10**100:
        return f"about {Decimal(count):.2e} {noun}s"
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(text: str, names: Iterable[str] = ()) -> str:
    """With a full stop, and with a capital unless it starts with one of these names.

    >>> sentence("still open", ["s"]), sentence("olga won", ["olga"])
    ('Still open.', 'olga won.')
    """
    named = any(text.startswith(name) and not text[len(name) :][:1].isalnum() for name in names)
    return f"{text[:1] if named else text[:1].upper()}{text[1:].removesuffix('.')}."


def clipped(text: str, most: int) -> str:
    """At most `most` characters, of which the last is … if any are left out."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    """In columns: two for an ideograph, none for an accent or a joiner.

    >>> width("寿司"), width("e\u0301")
    (4, 1)
    """
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Cf"))
