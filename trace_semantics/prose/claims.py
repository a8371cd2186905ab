"""What each clause claims about its speaker's own priorities."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .clauses import Clause, Mention

PLACES = ("second", "bottom", "top")
_PERSONS = {"me": "me", "you": "you", "asks": "you", "heard": "you"}
_COMPARING = frozenset(("than", "over", "under"))
_VALUING = frozenset(("need", "more", "less", "is", "top"))
_OF_A_FRAGMENT = frozenset(("items", "much", "extra", "also", "is", "it", "me", "for_me"))
_OPPOSITE = {"take": "give", "give": "take"}


class Claim(NamedTuple):
    """Its kind is a place, `over` (the items of `below`), `then`, `named`, or has a weight."""

    kind: str
    items: tuple[str, ...]
    below: tuple[str, ...] = ()


def claims(clause: Clause, meant: tuple[str, ...], *, asks: bool) -> Iterator[Claim]:
    """`meant` are the items that `it` would stand for."""
    cues = clause.cues
    person = next((_PERSONS[cue] for cue in cues if cue in _PERSONS), "")
    own = person != "you" and "heard" not in cues and (person == "me" or "for_you" not in cues)
    items = _names(clause.lists[0]) if clause.lists else meant if "it" in cues else ()
    if own and not asks and clause.opener != "if":
        if compared := _compared(clause):
            yield compared
            return
        if items and (kind := _kind(clause)):
            yield Claim(kind, items)
            return
    if clause.lists:
        yield from _shares(clause, person)


def _names(listed: Sequence[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([mention.item for mention in listed]))


def _compared(clause: Clause) -> Claim | None:
    cues = clause.cues
    if len(clause.lists) < 2 or _COMPARING.isdisjoint(cues) or _VALUING.isdisjoint(cues):
        return None
    first = cues.index("items")
    second = cues.index("items", first + 1)
    if _COMPARING.isdisjoint(cues[first:second]) or "give" in cues[:first]:
        return None
    high, low = map(_names, clause.lists[:2])
    before = cues[:second]
    if "not" in before:
        return Claim("over", low, high) if "under" in before else None
    if "less" in before or "none" in before:
        return Claim("over", low, high)
    return None if "under" in before else Claim("over", high, low)


def _kind(clause: Clause) -> str:
    """What a clause says of its items as a whole, whatever their amounts."""
    cues = clause.cues
    denied = "not" in cues
    for place in PLACES:
        if place in cues and "give" not in cues:
            return place if not denied else "spare" if place == "top" else "unsure"
    if not clause.lists:
        return ""
    if "less" in cues or "spare" in cues:
        return "need" if denied else "spare"
    if "more" in cues or "need" in cues:
        return "spare" if denied else "need" if "more" in cues else ""
    if "first" in cues:
        return "first"
    if _OF_A_FRAGMENT.issuperset(cues) and not any(m.amount for m in clause.lists[0]):
        return "then" if clause.opener == "then" else "named"
    return ""


def _shares(clause: Clause, person: str) -> Iterator[Claim]:
    """To ask for most of an item, or to give most of it away, hints at its worth."""
    cues = clause.cues
    if "not" in cues:
        return
    verb = next((cue for cue in cues if cue in ("need", "take", "give")), "")
    if "for_you" in cues and verb != "need":
        verb = "give"
    elif "for_me" in cues and verb != "need":
        verb = "take"
    elif person == "you" and verb == "need":
        return
    elif person == "you" and verb == "give":
        verb = "take"
    elif person == "you" and verb == "take" and "me" not in cues and "you" in cues:
        verb = "give"
    if not verb:
        return
    for item, amount in clause.lists[0]:
        if amount == "none":
            yield Claim("take" if verb == "give" else "give", (item,))
        else:
            yield Claim(f"{verb}_little" if amount == "little" else verb, (item,))
