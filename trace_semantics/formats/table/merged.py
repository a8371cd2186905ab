"""Noticing that the rows under one id are those of several dialogues."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ...dialogue import Move
from ..cells import text_of
from .rows import COLUMNS, UNITS

_GROUPS = "|".join((*UNITS, "group", "pair", "dyad", "match", "trial", "run", "room", "chat"))
_NAMES_A_DIALOGUE = re.compile(rf"(?:.*[._ ])?(?:{_GROUPS})[._ ]?(?:id|no|nr|num|number|code)?")

Said = tuple[Move, dict[str, Any]]


def splitting(said: Sequence[Said], issues: Collection[str]) -> Iterator[str]:
    """The columns that seem to tell dialogues apart, among these moves and their rows."""
    for name in said[0][1] if said else ():
        if name in COLUMNS or name in issues or not all(name in row for _, row in said):
            continue
        parts = defaultdict[str, list[Said]](list)
        for each in said:
            parts[text_of(each[1][name])].append(each)
        if len(parts) < 2:
            continue
        voices = max(len({move.speaker for move, _ in part} - {None}) for part in parts.values())
        if voices > 1 and (
            _NAMES_A_DIALOGUE.fullmatch(name)
            or _restarts(parts.values())
            or (voices == 2 and _goes_on(parts.values()))
        ):
            yield name


def _restarts(parts: Collection[list[Said]]) -> bool:
    """Whether each part has its own times, and all start at the same one."""
    times = [[text_of(row.get("time")) for _, row in part] for part in parts]
    return len({each[0] for each in times}) == 1 and all(len({*t}) == len(t) for t in times)


def _goes_on(parts: Collection[list[Said]]) -> bool:
    """Whether one part closes, and another has an offer after that."""
    lasts = [part[-1][0] for part in parts]
    closed = min((move.time for move in lasts if move.act in ("accept", "end")), default=None)
    moves = (move for part in parts for move, _ in part)
    return closed is not None and any(m.act == "propose" and m.time > closed for m in moves)
