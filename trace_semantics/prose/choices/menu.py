"""A topic's listed issues, by kind, and the ways in which people write their names."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from ...deals.language.setup import Named
from ...deals.proposal import Range
from ..phrases import Match, Words, lexicon, phrases
from ..said import Topic
from ..sentences import sentences
from ..vocabulary import table

_LONG, _STEM = 6, 4
"""A slip in a shorter word, or an ending on a shorter stem, too often makes another word."""


@cache
def kind(name: str) -> frozenset[str]:
    """One of the vocabulary's lists of single words."""
    return frozenset(table("choices")["words"][name])


def words_of(*names: str) -> list[str]:
    text = " ".join(names).replace("_", " ")
    return [word for each in sentences(text) for word in each.words if word.isalpha()]


def _slips(word: str) -> Iterator[str]:
    """The word with an inner letter dropped, doubled or swapped with the next."""
    for k in range(1, len(word) - 1) if len(word) >= _LONG else ():
        yield word[:k] + word[k + 1 :]
        yield word[:k] + word[k] + word[k:]
        yield word[:k] + word[k + 1] + word[k] + word[k + 2 :]


def _inflections(word: str) -> list[str]:
    """`deliver` and `delivered` for `delivery`, and `insured` for `insurance`."""
    endings = table("choices")["endings"]
    stem = next((word.removesuffix(e) for e in endings["noun"] if word.endswith(e)), word)
    forms = [stem + ending for ending in endings["verb"]] if len(stem) >= _STEM else []
    return [form for form in forms if len(form) >= _LONG]  # a park is not parking


class Menu:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.lexicon = topic, lexicon(topic)
        self.ranges = [
            d for issue, d in topic.issues if isinstance(d, Range) and issue not in topic.items
        ]
        self.values = {issue: d for issue, d in topic.issues if not isinstance(d, Range)}
        self.numbers = {
            issue: numbers
            for issue, values in self.values.items()
            if (numbers := [value for value in values if not isinstance(value, str)])
        }
        self.switches = {
            issue: (yes, no)
            for issue, values in self.values.items()
            if len(values) == 2
            for yes, no in (values, values[::-1])
            if str(yes).lower() in kind("yes") and str(no).lower() in kind("no")
        }
        """The yes and the no of each issue that has only those."""
        self.nothings = {
            issue: value
            for issue, values in self.values.items()
            for value in values
            if value in (0, "none") and issue not in self.switches
        }
        """The value that `no deposit` or `without a warranty` means."""

    @cached_property
    def _titles(self) -> dict[str, list[str]]:
        """The words in each issue's names."""
        more = dict(self.topic.words)
        return {issue: words_of(issue, *more.get((issue, None), ())) for issue in self.values}

    @cached_property
    def units(self) -> dict[str, set[str]]:
        """The units that each issue is named for, if any."""
        return {
            issue: {unit.label for unit in phrases("amounts", "units").find(words)}
            for issue, words in self._titles.items()
        }

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """The declared word that each slip or inflection stands for."""
        declared = words_of(
            *(issue for issue, _ in self.topic.issues),
            *(str(value) for values in self.values.values() for value in values),
            *(name for _, names in self.topic.words for name in names),
        )
        meant = {slip: word for word in declared for slip in _slips(word)}
        for words in self._titles.values():
            meant |= {form: word for word in words for form in _inflections(word)}
        return meant | {word: word for word in declared}

    def names(self, words: Words) -> list[Match[Named]]:
        return self.lexicon.find([self._spellings.get(word, word) for word in words])


menu = lru_cache(maxsize=64)(Menu)
