"""A sentence about items as cues and lots. A lot is so many of something: `two of the hats`."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...deals.language.setup import Named
from ...deals.proposal import Range
from ...syntax.numbers import Number
from ..phrases import Phrases, lexicon, phrases
from ..said import Topic
from ..sentences import number
from ..vocabulary import table

_GROUPS = frozenset({"rest", "everything", "everything_but"})
_AMOUNTS = frozenset({"number", "a", "two", "all", "all_but", "none", "half", "remaining", "some"})
_DEFINITE = frozenset({"the", "your"})
_BEFORE_A_NAME = (
    _AMOUNTS | _DEFINITE | {"more", "another", "fewer", "out_of", "part", "filler", "extra"}
)


class Lot(NamedTuple):
    """`of` is `item`, `each`, `rest` or `everything`; `it` for an item named before; or
    `unknown` for so many of what is no item.

    `amount` is `number`, `all`, `all_but`, `half`, `remaining`, `more`, `fewer` or `some`. With no
    amount said it is `plural` for `the hats`, `the` for `the sand`, and `bare` for `sand`.
    """

    of: str
    item: str = ""
    amount: str = "all"
    many: Number = 0
    out_of: Number = 0
    yours: bool = False
    """Whether it is called the hearer's already, as in `your two hats`."""

    def units(self, total: int) -> Number:
        """How many it is, of so many in all. That may be no whole number, or too many."""
        if self.amount == "number":
            return Fraction(self.many * total) / self.out_of if self.out_of else self.many
        if self.amount == "half":
            return Fraction(total, 2)
        return total - self.many if self.amount == "all_but" else total


class Mark(NamedTuple):
    """A label of the vocabulary; or `item`, `number`, `part`, `lot`, `stop` or unknown `word`."""

    kind: str
    item: str = ""
    many: Number = 0
    plural: bool = False
    lot: Lot = Lot("")


class Stock(NamedTuple):
    """What there is to divide, and the names for it."""

    totals: Mapping[str, int]
    names: Phrases[Named]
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
def _mistyped(word: str, after: str, spellings: tuple[tuple[str, str], ...]) -> str:
    """The item that a word stands for. A short one must come after a count to be taken for one."""
    if len(word) < {"number": 3, "all": 4, "the": 5}.get(after, 7):
        return ""
    shortened = after == "number" and len(word) > 3
    meant = {
        item
        for name, item in spellings
        if name[:1] == word[0]
        if _one_slip(word, name)
        or _one_slip(word, f"{name}s")
        or (shortened and name.startswith(word))
    }
    return meant.pop() if len(meant) == 1 else ""


def _count(words: Sequence[str], at: int) -> tuple[Mark, int] | None:
    """`7`, `twenty five`, `two dozen`; or `2 or 3`, which is only some."""
    multiples = table("shares")["multiples"]
    first, second, third = (*words[at : at + 3], ".", ".")[:3]
    count = 1 if first == "a" and second in multiples else number(first)
    if count is None:
        return None
    if second in multiples:
        return Mark("number", many=count * multiples[second]), at + 2
    if second == "or" and number(third) is not None:
        return Mark("some"), at + 3
    unit, end = (third, at + 3) if second == "-" else (second, at + 2)
    if count >= 20 and (first + unit).isalpha() and 0 < (ones := number(unit) or 0) < 10:
        return Mark("number", many=count + ones), end
    return Mark("number", many=count), at + 1


def _mark(words: Sequence[str], at: int, after: str, goods: Stock) -> tuple[Mark, int]:
    """What starts here, and where it ends. The longest wins, and a declared name wins a tie."""
    word, name, cue = words[at], goods.names.at(words, at), phrases("shares").at(words, at)
    reach = cue.end if cue else 0
    if name and name.label[0] in goods.totals and name.end >= reach:
        return Mark("item", name.label[0], plural=words[name.end - 1][-1] == "s"), name.end
    if (count := _count(words, at)) and count[1] >= reach:
        return count
    if cue:
        return Mark(cue.label), cue.end
    if word in (parts := table("shares")["parts"]):
        return Mark("part", many=parts[word]), at + 1
    joined = "".join(words[at : at + 2])
    if (name := goods.names.at([joined], 0)) and name.label[0] in goods.totals:
        return Mark("item", name.label[0], plural=joined[-1] == "s"), at + 2
    if item := _mistyped(word, after, goods.spellings):
        return Mark("item", item, plural=word[-1] == "s"), at + 1
    return Mark("word" if word[0].isalpha() else "stop"), at + 1


def _marks(words: Sequence[str], goods: Stock) -> Iterator[Mark]:
    at, mark = 0, Mark("stop")
    while at < len(words):
        mark, at = _mark(words, at, mark.kind, goods)
        only_one = mark.item and goods.totals[mark.item] == 1  # `the hat` is then all the hats
        yield mark._replace(plural=True) if only_one else mark
    yield Mark("stop")


def _numbers_first(marks: list[Mark]) -> list[Mark]:
    """`hats: 2, balls: 1` as `2 hats, 1 balls`. Every name must be followed by its number."""
    turned, at = list[Mark](), 0
    while at < len(marks):
        if marks[at].kind != "item":
            turned.append(marks[at])
            at += 1
            continue
        after = at + 1 + (marks[at + 1].kind in ("colon", "filler"))
        if marks[after].kind != "number" or (turned and turned[-1].kind in _AMOUNTS | _DEFINITE):
            return marks
        turned += marks[after], marks[at]
        at = after + 1
    return turned


def _amount(before: Sequence[Mark], plural: bool) -> tuple[str, Number, Number]:
    """What the words before a name say of how many."""
    kinds = {mark.kind for mark in before}
    counts = [mark.many for mark in before if mark.kind == "number"]
    counts = counts or ([2] if "two" in kinds else [1] if kinds & {"a", "another"} else [])
    wholes = counts[1:] if "out_of" in kinds else [m.many for m in before if m.kind == "part"]
    for kind in ("some", "half"):
        if kind in kinds:
            return kind, 0, 0
    for kind in ("all_but", "more", "another", "fewer"):
        if kind in kinds:
            return (kind.replace("another", "more"), counts[0], 0) if counts else ("some", 0, 0)
    if counts:
        return "number", counts[0], wholes[0] if wholes else 0
    if "none" in kinds:
        return "number", 0, 0
    for kind in ("remaining", "all"):
        if kind in kinds:
            return kind, 0, 0
    if wholes or ("extra" in kinds and not plural):
        return "some", 0, 0
    return "plural" if plural else "the" if kinds & _DEFINITE else "bare", 0, 0


def _lot(marks: Sequence[Mark], start: int) -> tuple[Lot | None, int]:
    """The lot that starts here, if one does, and where it or the words that are none end."""
    end = start
    while marks[end].kind in _BEFORE_A_NAME:
        if end > start and marks[end - 1].kind == marks[end].kind == "number":
            break
        end += 1
    before, head = marks[start:end], marks[end]
    if not before and head.kind in ("word", "stop"):
        return None, end
    kinds, amount = {mark.kind for mark in before}, _amount(before, head.plural)
    onward = [mark.kind for mark in marks[end + 1 : end + 3]]
    if head.kind in _GROUPS:
        return Lot(head.kind), end + 1
    if head.kind in ("item", "each", "them"):
        return Lot(head.kind.replace("them", "it"), head.item, *amount, "your" in kinds), end + 1
    if head.kind == "all_of_it":
        return Lot("it"), end + 1
    if head.kind == "each_one" and onward == ["filler", "item"]:  # `two each of hats and balls`
        return Lot("item", marks[end + 2].item, *amount), end + 3
    if head.kind == "word" and before[-1].kind == "number" and onward[0] == "item":
        return Lot("item", marks[end + 1].item, *amount), end + 2  # `two red hats`
    if head.kind == "word" and "number" in kinds and onward[0] in ("comma", "and", "stop"):
        return Lot("unknown"), end + 1
    if kinds & {"number", "remaining", "all", "half"} and head.kind not in ("word", "things"):
        return Lot("it", "", *amount), end
    return None, end


def lots(words: Sequence[str], goods: Stock) -> list[Mark]:
    """The cues and lots of a sentence, in order, and then a `stop`."""
    marks, found, at = _numbers_first(list(_marks(words, goods))), list[Mark](), 0
    while at < len(marks):
        lot, end = _lot(marks, at)
        while lot and marks[end].kind in ("filler", "things"):
            end += 1
        if lot and _is_held_back(found[-2:], lot):
            whole, _ = found[-2:]
            lot = whole.lot._replace(amount="all_but", many=lot.many)
            del found[-2:]
        if lot:
            found.append(Mark("lot", lot=lot))
        elif marks[at].kind in ("more", "fewer"):
            found.append(Mark("ranked"))
        else:
            found.append(Mark("word") if end > at else marks[at])
        at = max(end, at + 1)
    return found


def _is_held_back(before: Sequence[Mark], lot: Lot) -> bool:
    """As the last words of `all the hats but one` are."""
    kinds = [mark.kind for mark in before]
    follows = kinds in (["lot", "but"], ["lot", "except"]) and before[0].lot.amount == "all"
    return follows and bool(before[0].lot.item) and (lot.of, lot.amount) == ("it", "number")
