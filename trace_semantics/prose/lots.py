"""A sentence about items as cues and lots. A lot is so many of something: `two of the hats`."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..deals.proposal import Range
from ..syntax.numbers import Number
from .phrases import Phrases, lexicon, phrases
from .said import Topic
from .sentences import number

_GROUPS = frozenset({"rest", "everything", "everything_but", "nothing"})
_AMOUNTS = frozenset({"number", "a", "two", "all", "all_but", "none", "half", "remaining", "some"})
_BEFORE_A_NAME = _AMOUNTS | {"the", "more", "another", "fewer", "out_of", "filler", "extra"}


class Lot(NamedTuple):
    """`of` is `item`, `each`, `rest`, `everything`, `nothing`, or `it` for an item named before.

    `amount` is `number`, `all`, `all_but`, `half`, `remaining`, `more`, `fewer` or `some`. With no
    amount said it is `plural` for `the hats`, `the` for `the sand`, and `bare` for `sand`.
    """

    of: str
    item: str = ""
    amount: str = "all"
    count: Number = 0
    out_of: Number = 0


class Mark(NamedTuple):
    """A label of the vocabulary; or `item`, `number`, `lot` or an unknown `word`."""

    kind: str
    item: str = ""
    count: Number = 0
    plural: bool = False
    lot: Lot = Lot("nothing")


class Stock(NamedTuple):
    """What there is to divide, and the names for it."""

    totals: Mapping[str, int]
    names: Phrases[tuple[str, str | None]]
    spellings: tuple[tuple[str, str], ...]


@lru_cache(maxsize=64)
def stock(topic: Topic) -> Stock:
    ranges = {name: domain for name, domain in topic.issues if isinstance(domain, Range)}
    totals = {item: int(ranges[item].high) for item in topic.items}
    names = [(item, item) for item in totals]
    names += [(word, item) for (item, _), words in topic.words if item in totals for word in words]
    return Stock(totals, lexicon(topic), tuple((name.lower(), item) for name, item in names))


def _one_slip(typed: str, name: str) -> bool:
    """Whether one letter is added, dropped, changed or swapped with the next."""
    same = next((k for k, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    if same is None:
        return abs(len(typed) - len(name)) == 1
    a, b = typed[same:], name[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


@lru_cache(maxsize=1 << 12)
def _mistyped(word: str, spellings: tuple[tuple[str, str], ...]) -> str:
    meant = {
        item
        for name, item in spellings
        if name[0] == word[0] and (_one_slip(word, name) or _one_slip(word, f"{name}s"))
    }
    return meant.pop() if len(meant) == 1 else ""


def _marks(words: Sequence[str], goods: Stock) -> Iterator[Mark]:
    cues, at, counted = phrases("shares"), 0, False
    while at < len(words):
        word, name, cue = words[at], goods.names.at(words, at), cues.at(words, at)
        end = at + 1
        if name and name.label[0] in goods.totals and not (cue and cue.end > name.end):
            mark, end = Mark("item", name.label[0], plural=words[name.end - 1][-1] == "s"), name.end
        elif (count := number(word)) is not None and not (cue and cue.end > end):
            mark = Mark("number", count=count)
        elif cue:
            mark, end = Mark(cue.label), cue.end
        elif (whole := goods.names.at(["".join(words[at : at + 2])], 0)) and (
            whole.label[0] in goods.totals
        ):
            mark, end = Mark("item", whole.label[0]), at + 2
        elif len(word) > (2 if counted else 6) and (item := _mistyped(word, goods.spellings)):
            mark = Mark("item", item, plural=word[-1] == "s")
        else:
            mark = Mark("word" if word[0].isalpha() else "stop")
        yield mark._replace(plural=True) if goods.totals.get(mark.item) == 1 else mark
        at, counted = end, mark.kind in ("number", "the", "all")


def _amount(before: Sequence[Mark], plural: bool) -> tuple[str, Number, Number]:
    """What the words before a name say of how many."""
    kinds = [mark.kind for mark in before]
    counts = [mark.count for mark in before if mark.kind == "number"]
    counts += [2] if "two" in kinds else [1] if "a" in kinds else []
    if "some" in kinds:
        return "some", 0, 0
    if "half" in kinds:
        return "half", 0, 0
    if "another" in kinds:
        return "more", counts[0] if counts else 1, 0
    for kind in ("all_but", "more", "fewer"):
        if kind in kinds:
            return (kind, counts[0], 0) if counts else ("some", 0, 0)
    if counts:
        return "number", counts[0], counts[1] if "out_of" in kinds and counts[1:] else 0
    if "none" in kinds:
        return "number", 0, 0
    for kind in ("remaining", "all"):
        if kind in kinds:
            return kind, 0, 0
    if "extra" in kinds and not plural:
        return "extra", 0, 0
    return "plural" if plural else "the" if "the" in kinds else "bare", 0, 0


def _lot(marks: Sequence[Mark], start: int) -> tuple[Lot | None, int]:
    """The lot that starts here, if one does, and where it or the words that are none end."""
    end = start
    while marks[end].kind in _BEFORE_A_NAME:
        if marks[end].kind == "number" and end > start and marks[end - 1].kind == "number":
            break
        end += 1
    before, head = marks[start:end], marks[end]
    kinds = {mark.kind for mark in before}
    amount = _amount(before, head.plural)
    if head.kind == "item":
        return Lot("item", head.item, *amount), end + 1
    if head.kind in _GROUPS:
        return Lot(head.kind), end + 1
    if head.kind == "each":
        return Lot("each", "", *amount), end + 1
    if head.kind == "them":
        return Lot("it", "", *amount), end + 1
    if head.kind == "all_of_it":
        return Lot("it"), end + 1
    if head.kind == "each_one" and [m.kind for m in marks[end + 1 : end + 3]] == ["filler", "item"]:
        return Lot("item", marks[end + 2].item, *amount), end + 3  # `two each of hats and balls`
    if kinds & {"number", "remaining", "all", "half"} and head.kind not in ("word", "things"):
        return Lot("it", "", *amount), end
    return None, end


def _numbers_first(marks: list[Mark]) -> list[Mark]:
    """`hats: 2, balls: 1` as `2 hats, 1 balls`. Every name must be followed by its number."""
    turned, at = list[Mark](), 0
    while at < len(marks):
        if marks[at].kind == "item":
            after = at + 1 + (marks[at + 1].kind in ("colon", "filler"))
            if marks[after].kind != "number" or (at and marks[at - 1].kind == "the"):
                return marks
            if turned and turned[-1].kind in _AMOUNTS:
                return marks
            turned += marks[after], marks[at]
            at = after + 1
        else:
            turned.append(marks[at])
            at += 1
    return turned


def lots(words: Sequence[str], goods: Stock) -> list[Mark]:
    """The cues and lots of a sentence, in order."""
    marks = _numbers_first([*_marks(words, goods), Mark("stop")])
    found, at = list[Mark](), 0
    while at < len(marks):
        lot, end = _lot(marks, at)
        if lot:
            while marks[end].kind in ("filler", "things"):
                end += 1
        found.append(Mark("lot", lot=lot) if lot else Mark("word") if end > at else marks[at])
        at = max(end, at + 1)
    return found


def units(lot: Lot, total: int) -> Number:
    """How many a lot is, of so many in all. It may be no whole number, or too many."""
    if lot.amount == "number":
        return Fraction(lot.count * total, lot.out_of) if lot.out_of else lot.count
    if lot.amount == "half":
        return Fraction(total, 2)
    return total - lot.count if lot.amount == "all_but" else total
