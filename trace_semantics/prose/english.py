"""Reading English by rule: offline, the same every time, and from the declarations alone."""

from collections import defaultdict
from collections.abc import Sequence

from . import amounts, choices, priorities, shares
from .answers import answered
from .said import Said, Talk, Topic, Turn
from .sentences import sentences

_READERS = (amounts.read, shares.read, choices.read, priorities.read)


def read(topic: Topic, turns: Sequence[Turn]) -> list[list[Said]]:
    """What each turn says: its statements, and then its offer or its answer."""
    talk, every = Talk(topic), list[list[Said]]()
    for turn in turns:
        every.append(heard(turn, talk))
        talk.add(turn, every[-1])
    hinted = defaultdict[int, list[Said]](list)
    for place, said in priorities.implied(talk):
        hinted[place].append(said)
    return [hinted[place] + found for place, found in enumerate(every)]


def heard(turn: Turn, talk: Talk) -> list[Said]:
    """What one turn says, after the talk so far. What it only implies must wait for the rest."""
    parts = sentences(turn.text)
    found = [said for reader in _READERS for said in reader(turn, parts, talk)]
    stated = [said for said in found if said.act == "state"]
    offer = _joined([said for said in found if said.act != "state"])
    return stated + (answered(turn, parts, talk, offer) if turn.in_full else [])


def _joined(parts: Sequence[Said]) -> Said | None:
    """One offer from what each reader found of its own issues. If any part is unread, all is."""
    if not parts:
        return None
    span = min(part.span[0] for part in parts), max(part.span[1] for part in parts)
    acts = {part.act for part in parts}
    terms = {issue: value for part in parts for issue, value in part.terms.items()}
    if "unread" in acts:
        return Said("unread", span)
    guessed = frozenset(issue for part in parts for issue in part.guessed)
    rivals = frozenset(term for part in parts for term in part.rivals)
    act = "propose" if "propose" in acts else parts[0].act
    return Said(act, span, terms, guessed=guessed, rivals=rivals)
