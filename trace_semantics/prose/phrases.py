"""Finding labelled phrases among words, in time linear in the words.

A pattern is words with spaces between. `a|b` is either, `a_b` joins two words into one choice,
a last `?` makes a place optional, and `@name` is any pattern of a named class.

>>> found = Phrases({"yes": ["that is|sounds very? @good"]}, {"good": ["fine", "all right"]})
>>> found.find("well that sounds all right".split())
[Match(label='yes', start=1, end=5)]
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress, count
from typing import Generic, NamedTuple, TypeVar

from ..deals.language.setup import Named
from ..deals.proposal import Range
from .said import Topic
from .sentences import sentences
from .vocabulary import table

Label = TypeVar("Label")
Words = tuple[str, ...]
Classes = Mapping[str, Sequence[str]]


class Match(NamedTuple, Generic[Label]):
    label: Label
    start: int
    end: int


Places = tuple[str | Words, ...]
"""What is left of a pattern. A tuple among them is one word, to be taken as it is."""


def _steps(places: Places, classes: Classes) -> Iterator[tuple[str | None, Places]]:
    """Each word that may come next, with what is then left; `None` if the pattern may end here."""
    if not places:
        yield None, ()
        return
    place, rest = places[0], places[1:]
    if not isinstance(place, str):
        yield place[0], rest
        return
    if len(place) > 1 and place.endswith("?"):
        place = place[:-1]
        yield from _steps(rest, classes)
    for choice in place.split("|"):
        if choice.startswith("@"):
            for pattern in classes[choice[1:]]:
                yield from _steps((*pattern.split(), *rest), classes)
        else:
            yield from _steps((*zip(choice.split("_")), *rest), classes)


class _Node(Generic[Label]):
    """The patterns that fit the words so far. Written out, they would be far too many."""

    def __init__(self, patterns: Iterable[tuple[Label, Places]], classes: Classes) -> None:
        self.patterns, self.classes = patterns, classes

    @cached_property
    def opened(self) -> tuple[Label | None, dict[str, "_Node[Label]"]]:
        """The label of a phrase that ends here, and where each next word leads."""
        onward = defaultdict[str | None, dict[tuple[Label, Places], None]](dict)
        for label, places in self.patterns:
            for word, rest in _steps(places, self.classes):
                onward[word][label, rest] = None
        ended, _ = next(iter(onward[None]), (None, ()))
        return ended, {word: _Node(left, self.classes) for word, left in onward.items() if word}


class Phrases(Generic[Label]):
    """A tree of words, grown as it is used. Of two labels for one phrase, the first keeps it."""

    def __init__(
        self, patterns: Mapping[Label, Iterable[str | Words]], classes: Classes | None = None
    ) -> None:
        """A tuple of words is taken as it is, so that a user's name is never a pattern."""
        every: list[tuple[Label, Places]] = [
            (label, tuple(pattern.split() if isinstance(pattern, str) else zip(pattern)))
            for label, listed in patterns.items()
            for pattern in listed
        ]
        self._firsts = _Node(every, classes or {}).opened[1]

    def at(self, words: Sequence[str], start: int) -> Match[Label] | None:
        """The longest phrase that starts here."""
        onward, found, end, size = self._firsts, None, start, len(words)
        while end < size and (node := onward.get(words[end])):
            label, onward = node.opened
            end += 1
            if label is not None:
                found = label, start, end
        # This is the hottest line of all reading, and a named tuple's own constructor is slow.
        return tuple.__new__(Match, found) if found else None

    def find(self, words: Sequence[str]) -> list[Match[Label]]:
        """From left to right, the longest at each place, with none overlapping."""
        found: list[Match[Label]] = []
        free, firsts = 0, self._firsts
        if firsts.keys().isdisjoint(words):
            return found
        for start in compress(count(), map(firsts.__contains__, words)):
            if start >= free and (match := self.at(words, start)):
                found.append(match)
                free = match[2]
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
