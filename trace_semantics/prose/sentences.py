"""A message as sentences of plain words.

>>> [" ".join(each.words) for each in sentences("Can't u do $1.2k? That's 2/3 off!")]
['can not you do $ 1200 ?', 'that is 2 / 3 off !']
"""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from ..syntax.numbers import Number, exact, numeral
from .said import Span
from .vocabulary import table

LONGEST = 120
"""A sentence is cut after this many words, so that nothing done to one is slow."""

_TOKEN = re.compile(
    r"(?P<number>(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,6})?)(?P<thousands> ?k\b)?"
    r"|[^\W\d_]+(?:['’`][^\W\d_]+)*|[.!?]+|\n|\S",
    re.I,
)
_ENDS = frozenset(".!?")


class Sentence(NamedTuple):
    """Words in small letters and usual spelling, with numerals and punctuation among them."""

    words: tuple[str, ...]
    places: tuple[Span, ...]

    @property
    def asks(self) -> bool:
        return self.words[-1] == "?"

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where some of its words stand in the message; by default, all."""
        return self.places[start][0], self.places[(end or len(self.words)) - 1][1]


@cache
def _spellings() -> dict[str, tuple[str, ...]]:
    return {odd: tuple(usual.split()) for odd, usual in table("spelling")["words"].items()}


@lru_cache(maxsize=1 << 14)
def _spelt(token: str) -> tuple[str, ...]:
    word = token.lower().replace("’", "'").replace("`", "'")
    if word[0] in ".!?\n":
        return ("?" if "?" in word else "!" if "!" in word else ".",)
    if word in _spellings():
        return _spellings()[word]
    for ending, meaning in table("spelling")["endings"].items():
        if word.endswith(ending) and word != ending:
            stem = word.removesuffix(ending)
            return (*_spellings().get(stem, (stem,)), meaning)
    return (word,)


def sentences(text: str) -> list[Sentence]:
    found, words, places = list[Sentence](), list[str](), list[Span]()
    for match in _TOKEN.finditer(text):
        if digits := match["number"]:
            digits = digits.replace(",", "")
            plain = digits.isdecimal() and not match["thousands"]
            new = (
                digits if plain else numeral(exact(digits) * (1000 if match["thousands"] else 1)),
            )
        else:
            new = _spelt(match[0][:40])  # type: ignore[assignment]
        words += new
        places += [match.span()] * len(new)
        if new[0] in _ENDS or len(words) >= LONGEST:
            if len(words) > 1 or new[0] not in _ENDS:
                found.append(Sentence(tuple(words), tuple(places)))
            words, places = [], []
    return [*found, Sentence(tuple(words), tuple(places))] if words else found


def number(word: str) -> Number | None:
    """The value of a numeral, or of one word such as `two`."""
    if word[0].isdecimal():
        return int(word) if word.isdecimal() else Fraction(word)
    return table("spelling")["numbers"].get(word)  # type: ignore[no-any-return]
