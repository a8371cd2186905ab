"""The last line of a log that was cut off while it was being written."""

import json
from collections import deque

from .source import Source


def left_out(line: int | None) -> str:
    return f"line {line}, the file's last, is cut off, and is left out"


def is_torn_json(text: str) -> bool:
    """Whether the last of some JSON Lines stops early, as against being whole and wrong."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        unfinished = error.msg.startswith("Unterminated") or error.pos >= len(text.rstrip())
        return unfinished or not text.rstrip().endswith("}")
    except (RecursionError, ValueError):
        return False
    return False


def ends_torn(source: Source) -> bool:
    """Whether a file of JSON Lines does. This reads all of it."""
    with source.opened() as lines:
        return any(map(is_torn_json, deque(filter(str.strip, lines), 1)))
