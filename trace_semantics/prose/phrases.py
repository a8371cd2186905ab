"""Finding labelled phrases among words, in time linear in the words.

A pattern is words with spaces between. `a|b` is either, `a_b` joins two words into one choice,
a last `?` makes a place optional, and `@name` is any pattern of a named class.

>>> found = Phrases({"yes": ["that is|sounds very? @good"]}, {"good": ["fine", "all right"]})
>>> found.find("well that sounds all right".split())
[Match(label='yes', start=1, end=5)]
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from ..deals.language.setup import Named
from ..deals.proposal import Range
from .said import Topic
from .sentences import sentences
from .vocabulary import table

Label = TypeVar("Label")
Words = tuple[str, ...]


class Match(NamedTuple, Generic[Label]):
    label: Label
    start: int
    end: int


def _expanded(pattern: str, classes: Mapping[str, Sequence[str]]) -> list[Words]:
    found: list[Words] = [()]
    for place in pattern.split():
        optional = len(place) > 1 and place.endswith("?")
        choices: list[Words] = [()] if optional else []
        for choice in (place[:-1] if optional else place).split("|"):
            if choice.startswith("@"):
                choices += (
                    words for each in classes[choice[1:]] for words in _expanded(each, classes)
                )
            else:
                choices.append(tuple(choice.split("_")))
        found = [start + choice for start in found for choice in choices]
    return found


class Phrases(Generic[Label]):
    """A tree of words. Where two labels have the same phrase, the first keeps it."""

    def __init__(
        self,
        patterns: Mapping[Label, Iterable[str | Words]],
        classes: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """A tuple of words is taken as it is, so that a user's name is never a pattern."""
        self._tree: dict[str | None, Any] = {}
        for label, listed in patterns.items():
            for pattern in listed:
                for words in (
                    _expanded(pattern, classes or {}) if isinstance(pattern, str) else [pattern]
                ):
                    node = self._tree
                    for word in words:
                        node = node.setdefault(word, {})
                    node.setdefault(None, label)

    def at(self, words: Sequence[str], start: int) -> Match[Label] | None:
        """The longest phrase that starts here."""
        node, found = self._tree, None
        for end in range(start, len(words)):
            if (node := node.get(words[end])) is None:  # type: ignore[assignment]
                break
            if None in node:
                found = Match(node[None], start, end + 1)
        return found

    def find(self, words: Sequence[str]) -> list[Match[Label]]:
        """From left to right, the longest at each place, with none overlapping."""
        found, free, tree = list[Match[Label]](), 0, self._tree
        for start, word in enumerate(words):
            if word in tree and start >= free and (match := self.at(words, start)):
                found.append(match)
                free = match.end
        return found


@cache
def phrases(file: str, section: str = "phrases") -> Phrases[str]:
    """One section of a vocabulary file, with the file's `classes`."""
    return Phrases(table(file)[section], table(file).get("classes"))


def _forms(name: str) -> Iterator[Words]:
    """A name as people write it: singular or plural, and with its parts joined or apart."""
    words = tuple(w for each in sentences(re.sub(r"[-_]", " ", name)) for w in each.words)
    for *first, last in (
        {words, ("".join(words),), tuple(" - ".join(words).split())} if words else ()
    ):
        lasts = {
            last,
            f"{last}s",
            f"{last}es",
            re.sub("y$", "ies", last),
            re.sub("ies$", "y", last),
        }
        lasts |= {last.removesuffix("s"), last.removesuffix("es")} if len(last) > 3 else set()
        yield from ((*first, each) for each in sorted(lasts))


@lru_cache(maxsize=256)
def _lexicon(names: tuple[tuple[Named, tuple[str, ...]], ...]) -> Phrases[Named]:
    return Phrases({named: [form for name in own for form in _forms(name)] for named, own in names})


def lexicon(topic: Topic) -> Phrases[Named]:
    """The issues and their named values, by their declared names and `words`."""
    names: dict[Named, tuple[str, ...]] = {(issue, None): (issue,) for issue, _ in topic.issues}
    for issue, domain in topic.issues:
        values = () if isinstance(domain, Range) else domain
        names |= {(issue, value): (value,) for value in values if isinstance(value, str)}
    for named, words in topic.words:
        names[named] = (*names.get(named, ()), *words)
    return _lexicon(tuple(names.items()))
