"""Numbers as people write and say them, each with its sign of money or its unit.

>>> from .sentences import sentences
>>> text = "Two grand, or fifteen hundred and fifty at 5:30, less 10%"
>>> [(each.readings, each.unit) for each in figures(sentences(text)[0], text)]
[((2000,), 'money'), ((1550,), ''), ((10,), 'percent')]
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..syntax.numbers import Number
from .phrases import phrases
from .sentences import Sentence, number
from .vocabulary import table

_WRITTEN = re.compile(
    r"(?P<code>\d{3}\)?[-. ]\d{3}[-. ]\d{4}|\d{1,4}(?:[:/]\d{1,4}|-\d\d-\d+){1,2})"
    r"|(?P<grouped>\d{1,3}"
    r"(?:(?:[ \u00a0\u202f'’]\d{3}){1,4}|(?:\.\d{3}){2,4}|\.\d{3}(?=,\d))(?!\d))"
    r"(?:[.,](?P<cents>\d\d)(?!\d))?"
    r"|(?P<whole>[1-9]\d{0,2}(?=\.\d{3})|\d{1,9}(?=,))[.,](?P<part>\d{1,3})(?![\dk]|[.,]\d)",
    re.I,
)
"""What the tokenizer cuts up or may misread: times and dates, `1 200`, `1.200` and `12,50`."""


class Figure(NamedTuple):
    """Its place is among a sentence's words, and takes in its unit."""

    readings: tuple[Number, ...]
    """More than one if it is ambiguous, as `1.200` and `two fifty` are."""
    start: int
    end: int
    unit: str = ""
    """A key of `units` in the vocabulary, if it has any."""


def figures(sentence: Sentence, text: str) -> Iterator[Figure]:
    words, free = sentence.words, 0
    for start, word in enumerate(words):
        if word == "a" and words[start - 1 : start] in (("in",), ("within",)):  # `in a week`
            found = _with_unit(Figure((1,), start, start + 1), sentence)
            yield from [found] if found.unit else []
        if start < free or (number(word) is None and word not in _scales()):
            continue
        if word in _scales() and not _opens_a_number(words, start):
            continue
        found = _written(sentence, start, text) if word[0].isdecimal() else _spoken(words, start)
        found = _with_cents(_with_unit(found, sentence), words)
        free = found.end
        if found.readings and (found.unit or not _is_part_of_a_name(found, sentence)):
            yield found


def _scales() -> dict[str, int]:
    return table("amounts")["scales"]  # type: ignore[no-any-return]


def _opens_a_number(words: Sequence[str], at: int) -> bool:
    """`A thousand` and `another hundred` do; `the grand total` and `a few hundred` do not."""
    before = words[at - 1] if at else ""
    return before == "a" or (
        words[at] == "hundred" and before not in table("amounts")["indefinite"]
    )


def _written(sentence: Sentence, start: int, text: str) -> Figure:
    words, places = sentence
    match = _WRITTEN.match(text, places[start][0])
    end = start + 1
    while match and end < len(words) and places[end][0] < match.end():
        end += 1
    scale = _scales().get(words[end]) if end < len(words) else None
    if match and match["code"]:
        return Figure((), start, end)
    if match and match["grouped"]:
        whole = int(re.sub(r"\D", "", match["grouped"]))
        return Figure((whole + Fraction(int(match["cents"] or 0), 100),), start, end)
    if match and not (match[0][-4:-3] == "," or scale):
        decimal = Fraction(f"{match['whole']}.{match['part']}")
        return Figure((decimal, int(match["whole"] + match["part"])), start, end)
    value = number(words[start]) or 0
    return Figure((value * (scale or 1),), start, end + bool(scale))


def _spoken(words: Sequence[str], start: int) -> Figure:
    """`A thousand two hundred and fifty-five`, or `twelve fifty` as prices are said."""
    total: Number = 0
    group: Number = 0
    room: Number = 100
    end = at = start
    while at < len(words):
        word, value = words[at], number(words[at])
        if (scale := _scales().get(word)) and (not total or scale < room or scale == 100):
            group, room = (group or 1) * scale, scale
            total, group = (total + group, 0) if scale > 100 else (total, group)
        elif value is not None and not word[0].isdecimal() and value < room:
            group, room = group + value, 10 if value >= 20 else 0
        elif value and value >= 10 and not word[0].isdecimal() and not total and group < 100:
            rest = _spoken(words[at : at + 3], 0)
            cents = rest.readings[0]
            readings = (group * 100 + cents, group + Fraction(cents) / 100)
            return Figure(readings, start, at + rest.end)
        elif at == end and (word == "-" or (word == "and" and room >= 100)):
            at += 1
            continue
        else:
            break
        end = at = at + 1
    return _with_halves(words, total + group, start, end)


def _with_halves(words: Sequence[str], value: Number, start: int, end: int) -> Figure:
    """`Half a million`, `a grand and a half` and `two and a half thousand`."""
    if words[start] in _scales() and words[start - 1 : start] == ("a",):
        start -= 1
        if words[start - 1 : start] == ("half",):
            value, start = Fraction(value) / 2, start - 1
    if words[end : end + 3] == ("and", "a", "half"):
        value, end = value + Fraction(_scales().get(words[end - 1], 1), 2), end + 3
        if end < len(words) and words[end] in _scales():
            value, end = value * _scales()[words[end]], end + 1
    return Figure((value,), start, end)


def _is_currency(word: str) -> bool:
    is_sign = len(word) == 1 and unicodedata.category(word) == "Sc"
    return is_sign or word in table("amounts")["currencies"]


def _with_unit(figure: Figure, sentence: Sentence) -> Figure:
    words, (_, start, end, *_) = sentence.words, figure
    unit = phrases("amounts", "units").at(words, end + (words[end : end + 1] == ("-",)))
    if start and _is_currency(words[start - 1]) and not _ends_a_figure(sentence, start - 1):
        end = unit.end if unit and unit.label == "money" else end
        return figure._replace(start=start - 1, end=end, unit="money")
    signed = end < len(words) and _is_currency(words[end])
    if signed and (
        end + 1 == len(words) or not _touches(sentence, end + 1) or _touches(sentence, end)
    ):
        return figure._replace(end=end + 1, unit="money")
    if unit:
        return figure._replace(end=unit.end, unit=unit.label)
    return (
        figure._replace(unit="money")
        if words[end - 1] == "grand" and words[start] != "a"
        else figure
    )


def _with_cents(figure: Figure, words: Sequence[str]) -> Figure:
    """`Five dollars and fifty cents`."""
    at = figure.end + (words[figure.end : figure.end + 1] == ("and",))
    if figure.unit != "money" or "cents" not in words[at + 1 : at + 4] or not number(words[at]):
        return figure
    end = words.index("cents", at)
    cents = Fraction(sum(number(word) or 0 for word in words[at:end])) / 100
    return figure._replace(readings=tuple(each + cents for each in figure.readings), end=end + 1)


def _touches(sentence: Sentence, at: int) -> bool:
    """Whether a word or numeral follows the word before it with no space."""
    places = sentence.places
    return places[at - 1][1] == places[at][0] and (
        sentence.words[at].isalnum() or _is_currency(sentence.words[at])
    )


def _ends_a_figure(sentence: Sentence, at: int) -> bool:
    return at > 0 and sentence.words[at - 1][0].isdecimal() and _touches(sentence, at)


def _is_part_of_a_name(figure: Figure, sentence: Sentence) -> bool:
    """As in `mp3` and `#4`, but not in `for40`."""
    if not (figure.start and _touches(sentence, figure.start)):
        return False
    before = sentence.words[figure.start - 1]
    return before == "#" or (before.isalpha() and before not in table("amounts")["links"])
