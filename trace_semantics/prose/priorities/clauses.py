"""A sentence as clauses, each with its cues to a priority and its lists of items."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from ...syntax.numbers import Number
from ..phrases import Match, phrases
from ..sentences import Sentence, number

_AMOUNTS = frozenset(("all", "much", "extra", "little", "none"))
_BREAKS = frozenset(("comma", "pause", "stop", "if", "then"))
_VERBS = frozenset(
    ("need", "take", "give", "give_me", "give_you", "spare", "top", "bottom", "second")
)
_OPENED = _VERBS | {"items", "than"}
_SUBJECTS = frozenset(("me", "you", "asks", "asks_you"))
_IN_A_LIST = _AMOUNTS | {"comma", "also", "order"}
_HEADINGS = frozenset(("top", "most", "second", "third", "bottom", "least", "order"))
_REACH = 4
"""The most words from an item back to its amount, or to the item before it in a list."""


class Mention(NamedTuple):
    item: str
    amount: str


class Clause(NamedTuple):
    """Among its cues, `items` stands for each of its lists."""

    opener: str
    cues: list[str]
    lists: list[list[Mention]]
    others: int = 0
    """How many of its words are neither cues nor items."""


def clauses(
    sentence: Sentence, items: Sequence[Match[str]], units: Mapping[str, int]
) -> list[Clause]:
    marks = _marks(sentence.words, items)
    names = {start: item for item, start, _ in items}
    clause, k = Clause("", [], []), 0
    found, others, done = list[Clause](), 0, 0
    while k < len(marks):
        cue, start, _ = marks[k]
        others += start - done
        if cue == "items":
            places = _list(sentence.words, marks, k, opens=_OPENED.isdisjoint(clause.cues))
            listed = [_mention(sentence.words, marks, p, names, units) for p in places]
            clause.lists.append(_spread(listed))
            k = places[-1]
        elif cue in _BREAKS or cue == "back" or (cue in _SUBJECTS and _is_whole(clause)):
            if clause.cues:
                _add(found, Clause(clause.opener, clause.cues, clause.lists, others))
            others = 0
            kept = clause.opener if cue == "comma" and not clause.cues else cue
            clause = Clause(kept, [], [])
        if cue not in _BREAKS:
            clause.cues.append(cue)
        done = marks[k].end
        k += 1
    if clause.cues:
        others += len(sentence.words) - done
        _add(found, Clause(clause.opener, clause.cues, clause.lists, others))
    return found


def _add(found: list[Clause], clause: Clause) -> None:
    if found and clause.opener in ("comma", "pause") and _completes(last := found[-1], clause):
        cues, lists = last.cues + clause.cues, last.lists + clause.lists
        found[-1] = Clause(last.opener, cues, lists, last.others + clause.others)
    else:
        found.append(clause)


def _completes(first: Clause, second: Clause) -> bool:
    """As in `my top priority: tea`, `above all, I need tea` or `tea, for me, is the main thing`."""
    if first.lists:
        hangs = first.cues in (["items"], ["items", "for_me"]) and not second.lists
        return second.cues == ["order"] or (hangs and second.cues[0] in ("is", "for_me"))
    if _HEADINGS.isdisjoint(first.cues) or "it" in first.cues:
        return False
    return second.cues == ["items"] or (first.cues == ["top"] and not first.others)


def _marks(words: Sequence[str], items: Sequence[Match[str]]) -> list[Match[str]]:
    """Items and cues in order. An item's name is never a cue."""
    rest = list(words)
    for _, start, end in items:
        rest[start:end] = ["ITEM", *[" "] * (end - start - 1)]
    marks = [mark for mark in phrases("priorities").find(rest) if mark.label != "neutral"]
    marks += [Match("items", start, end) for _, start, end in items]
    return sorted(marks, key=itemgetter(1))


def _is_whole(clause: Clause) -> bool:
    """Whether a verb has had its items, so that another subject starts another clause."""
    if not clause.lists or clause.cues[-1] in ("than", "over", "under"):
        return False
    return not _VERBS.isdisjoint(clause.cues[: clause.cues.index("items")])


def _list(
    words: Sequence[str], marks: Sequence[Match[str]], first: int, *, opens: bool
) -> list[int]:
    """Where a list's items are. In `I need tea and rice is no use`, rice is not of the list."""
    places, joined = [first], False
    for k in range(first + 1, len(marks)):
        cue = marks[k].label
        if cue == "items":
            gap = marks[k].start - marks[places[-1]].end
            after = marks[k + 1].label if k + 1 < len(marks) else ""
            parted = after in ("second", "third") or (after in ("is", "not") and not opens)
            word = words[marks[k].start - 1]
            counted = marks[k - 1].label != "items" or word == ">" or number(word) is not None
            if parted or gap > (_REACH + 2 if joined else int(counted)):
                break
            places.append(k)
            joined = False
        elif cue not in _IN_A_LIST:
            break
        joined |= cue == "comma"
    return places


def _spread(listed: list[Mention]) -> list[Mention]:
    """`Extra tea and rice` is extra rice too."""
    if len(listed) > 1 and (amount := listed[0].amount) in ("extra", "all"):
        return [Mention(item, own or amount) for item, own in listed]
    return listed


def _mention(
    words: Sequence[str],
    marks: Sequence[Match[str]],
    place: int,
    names: Mapping[int, str],
    units: Mapping[str, int],
) -> Mention:
    start = marks[place].start
    item, since, amount = names[start], max(start - _REACH, 0), ""
    for mark in reversed(marks[max(place - 2, 0) : place]):
        if mark.label not in _AMOUNTS or mark.end <= since:
            since = max(since, mark.end)
            break
        amount = mark.label
    for word in words[since:start]:
        if (count := number(word)) is not None:
            return Mention(item, _amount(count, units[item]))
    return Mention(item, amount)


def _amount(count: Number, units: int) -> str:
    if count >= units:
        return "all"
    return "much" if 2 * count > units else "little" if count else "none"
