"""The words on either side of a number that tell what is being done with it.

>>> cue_before("sorry , i can not go below".split())
('floor', True)
"""

from collections.abc import Sequence

from ..phrases import Match, phrases
from ..vocabulary import table

REACH = 9
"""How many words may lie between a number and the cue before it."""
_NESTING = 3
"""How many words may lie between a cue and one that it governs."""


def cue_before(lead: Sequence[str]) -> tuple[str, bool]:
    """The last cue in the clause, and whether it leads straight up to the number."""
    if cue := _adjacent(lead):
        return _governed(cue, lead), True
    for cue in reversed(phrases("amounts", "before").find(lead)):
        if cue.label == "break" or len(lead) - cue.end > REACH:
            break
        if cue.label in table("amounts")["reaching"]:
            return _governed(cue, lead), False
    return "", False


def _adjacent(lead: Sequence[str]) -> Match[str] | None:
    """Of the cues with only hedges after them, the last to end, at its longest."""
    near = len(lead)
    while near and lead[near - 1] in table("amounts")["hedges"]:
        near -= 1
    every = (phrases("amounts", "before").at(lead, start) for start in range(len(lead)))
    close = [cue for cue in every if cue and cue.end >= near]
    cue = max(close, key=lambda cue: (cue.label != "linked", cue.end), default=None)
    return None if cue is None or cue.label == "break" else cue


def _governed(cue: Match[str], lead: Sequence[str]) -> str:
    """A cue may fall under one before it, as `go down to` does under `I can't`."""
    label, start = cue.label, cue.start
    earlier = phrases("amounts", "before").find(lead[: start + 1])  # two may share a subject
    for outer in reversed([each for each in earlier if each.start < start]):
        own_subject = lead[start] in ("i", "we")
        gap = 0 if own_subject else REACH if label == "linked" else _NESTING
        if outer.label == "break" or start - outer.end > gap:
            break
        label = table("amounts")["within"].get(outer.label, {}).get(label, label)
        if own_subject and label == cue.label:
            break
        start = outer.start
    return label


def cue_after(words: Sequence[str], start: int) -> str:
    """The cue that follows, past `for it` and the like. A word that is not known may be a noun."""
    cues, end = phrases("amounts", "after"), start
    while (cue := cues.at(words, end)) and cue.label == "skip":
        end = cue.end
    if cue:
        return cue.label
    known = end > start or end == len(words) or not words[end].isalpha()
    return "" if known or words[end] in table("amounts")["followers"] else "noun"
