"""A message as sentences of plain words.

>>> [" ".join(each.words) for each in sentences("Can't u do $1.2k? That's 2/3 off!")]
['can not you do $ 1200 ?', 'that is 2 / 3 off !']
"""

import re
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, chain, compress, count, repeat
from typing import NamedTuple

from ..syntax.numbers import Number, exact, numeral
from .said import Span
from .vocabulary import table

LONGEST = 120
"""A sentence is cut after this many words, so that nothing done to one is slow."""

_APOSTROPHES = "'’‘`´ʼ′＇"
_STRAIGHT = str.maketrans(dict.fromkeys(_APOSTROPHES, "'"))
_TOKEN = re.compile(
    rf"([^\W\d_]+(?:[{_APOSTROPHES}][^\W\d_]+)*"
    r"|(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18})(?:\.\d{1,6})?(?: ?[kK]\b)?"
    r"|[.!?]+|\n|\S)"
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
    if token[0].isdecimal():
        digits = token.replace(",", "").rstrip(" kK")
        thousands = token[-1] in "kK"
        plain = digits.isdecimal() and not thousands
        return (digits if plain else numeral(exact(digits) * (1000 if thousands else 1)),)
    word = token[:40].lower().translate(_STRAIGHT)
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
    """Every message passes through here, so the work on each token is left to built-in loops."""
    parts = _TOKEN.split(text)
    spelt, edges = list(map(_spelt, parts[1::2])), list(accumulate(map(len, parts)))
    words, places = (
        tuple(chain.from_iterable(spelt)),
        tuple(zip(edges[::2], edges[1::2], strict=False)),
    )
    if len(words) > len(places):
        places = tuple(chain.from_iterable(map(repeat, places, map(len, spelt))))
    found, start = list[Sentence](), 0
    for stop in (*compress(count(1), map(_ENDS.__contains__, words)), len(words)):
        while start < stop:
            end = min(start + LONGEST, stop)
            while end < stop and places[end] == places[end - 1]:  # `don't` is not cut in two
                end += 1
            if end - start > 1 or words[start] not in _ENDS:
                found.append(Sentence(words[start:end], places[start:end]))
            start = end
    return found


def number(word: str) -> Number | None:
    """The value of a numeral, or of one word such as `two`."""
    if word[0].isdecimal():
        return int(word) if word.isdecimal() else Fraction(word)
    return table("spelling")["numbers"].get(word)  # type: ignore[no-any-return]
