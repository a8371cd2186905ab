"""Where a sentence names a value of an issue that lists its values."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from ..deals.language.setup import Named
from ..deals.proposal import Range, Value
from ..syntax.numbers import Number
from .phrases import Match, Words, lexicon
from .said import Topic
from .sentences import number, sentences
from .vocabulary import table

_ARTICLES = ("a", "an", "the", "any")
_REACH = 4
"""How many words may part an issue's name from its value."""
_LONG = 6
"""A slip in a shorter word too often makes another word."""
_LARGE = 100
"""A smaller number is too common to be taken for an offer by its size alone."""


class Mention(NamedTuple):
    """A value in a sentence. A `bare` one, such as a yes-or-no issue's name, needs a cue to count."""

    issue: str
    value: Value
    start: int
    end: int
    bare: bool = False


@cache
def kind(name: str) -> frozenset[str]:
    return frozenset(table("choices")["words"][name])


@cache
def _units() -> dict[str, str]:
    units = {word: unit for unit, words in table("choices")["units"].items() for word in words}
    return units | dict.fromkeys(kind("money"), "money")


def _words(name: str) -> list[str]:
    return [word for each in sentences(name) for word in each.words if word.isalpha()]


def _slips(word: str) -> Iterator[str]:
    """The word with an inner letter dropped, doubled or swapped with the next."""
    for k in range(1, len(word) - 1) if len(word) >= _LONG else ():
        yield word[:k] + word[k + 1 :]
        yield word[:k] + word[k] + word[k:]
        yield word[:k] + word[k + 1] + word[k] + word[k + 2 :]


def _inflections(word: str) -> Iterator[str]:
    """`deliver` and `delivered` for `delivery`, and `insured` for `insurance`."""
    for ending in ("ing", "ance", "ion", "ment", "ed", "y", "e", ""):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _REACH:
            yield from (stem + other for other in ("", "e", "ed", "ing"))
            return


class Menu:
    """A topic's listed issues, by kind."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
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
        self.nothings = {
            issue: value
            for issue, values in self.values.items()
            for value in values
            if value in (0, "none") and issue not in self.switches
        }
        """The value that `no deposit` or `without a warranty` means."""
        self.lexicon = lexicon(topic)

    @cached_property
    def titles(self) -> dict[str, list[str]]:
        """The words in each issue's names."""
        more = dict(self.topic.words)
        return {
            issue: _words(" ".join((issue, *more.get((issue, None), ())))) for issue in self.values
        }

    @cached_property
    def units(self) -> dict[str, set[str]]:
        """The units that each issue is named for."""
        return {
            issue: {_units()[word] for word in words if word in _units()}
            for issue, words in self.titles.items()
        }

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The declared word that each slip or inflection stands for."""
        titles = [word for words in self.titles.values() for word in words]
        names = [str(value) for values in self.values.values() for value in values]
        names += [name for _, more in self.topic.words for name in more]
        names += [issue for issue, _ in self.topic.issues]
        declared = [word for name in names for word in _words(name)]
        meant = {slip: word for word in declared for slip in _slips(word)}
        meant |= {form: word for word in titles for form in _inflections(word)}
        units = table("choices")["units"]
        meant |= {short: word for word in titles for short in units.get(_units().get(word), ())}
        return meant | {word: word for word in declared}

    def lists(self, *named: Mention) -> bool:
        return all(each.value in self.values[each.issue] for each in named)

    def names(self, words: Words) -> list[Match[Named]]:
        return self.lexicon.find([self.spellings.get(word, word) for word in words])


menu = lru_cache(maxsize=64)(Menu)


def mentions(
    words: Words, names: Sequence[Match[Named]], menu: Menu, discussed: Sequence[str]
) -> list[Mention]:
    """The values named, in order. `discussed` has the issues lately spoken of, the last first."""
    titles = {k: issue for (issue, value), s, e in names if value is None for k in range(s, e)}
    found = [each for name in names if (each := _named(name, words, menu, titles, discussed))]
    taken = {k for _, start, end in names for k in range(start, end)}
    for at, word in enumerate(words) if menu.numbers else ():
        if at not in taken and number(word) is not None and not word.startswith("00"):
            found += _numbered(_figure(words, at, titles), menu, titles, discussed)
    valued = {each.issue for each in found}
    for (issue, value), start, end in names:
        if value is None and issue in menu.nothings and issue not in valued:
            found += _lacked(issue, menu.nothings[issue], words, start, end)
    return sorted(found, key=lambda each: each.start)


def _nearest(titles: Mapping[int, str], at: int) -> list[str]:
    return [titles[k] for k in sorted(titles, key=lambda k: (abs(k - at), -k))]


def _named(
    name: Match[Named],
    words: Words,
    menu: Menu,
    titles: Mapping[int, str],
    discussed: Sequence[str],
) -> Mention | None:
    (issue, value), start, end = name
    if issue not in menu.values:
        return None
    if value is None:
        return _switched(issue, words, start, end, menu) if issue in menu.switches else None
    if issue in menu.switches and words[start] == str(value).lower():
        return None
    owners = [each for each, values in menu.values.items() if value in values]
    if end - start == 1 and words[start] in kind("small"):  # as in `plan a`
        linked = start - 1 - (words[start - 1] in (":", "is"))
        owners = [each for each in owners if each == titles.get(linked)]
    elif len(owners) > 1 and words[start] in _words(str(value)):
        owners = [each for each in (*_nearest(titles, start), *discussed) if each in owners]
    else:
        owners = [issue]
    return Mention(owners[0], value, start, end) if owners else None


def _switched(issue: str, words: Words, start: int, end: int, menu: Menu) -> Mention | None:
    """A yes or a no, by the few words before the issue's name."""
    yes, no = menu.switches[issue]
    for k in reversed(range(max(0, start - _REACH), start)):
        word = words[k]
        if word in kind("lacking") or " ".join(words[k : k + 2]) in kind("parting"):
            return Mention(issue, no, k, end)
        if word in kind("having"):
            return Mention(issue, yes, k, end)
        if word in kind("owning"):
            return None
        if word not in _ARTICLES and (word in kind("small") or not word.isalpha()):
            break
    return Mention(issue, yes, start, end, bare=True)


def _lacked(issue: str, nothing: Value, words: Words, start: int, end: int) -> list[Mention]:
    before = start - 1 - (words[start - 1] in _ARTICLES)
    lacks = before >= 0 and words[before] in kind("lacking")
    return [Mention(issue, nothing, before, end)] if lacks and "to" not in words[end:] else []


class _Figure(NamedTuple):
    """A number, with what the words around it tell."""

    amount: Number
    start: int
    end: int
    unit: str | None
    labels: list[str]
    """The issues named right beside it, the likelier first."""
    counts: bool
    """Whether it seems to count something that is no issue."""


def _figure(words: Words, at: int, titles: Mapping[int, str]) -> _Figure:
    padded, amount, end = (*words, *"." * _REACH), number(words[at]) or 0, at + 1
    if padded[end] in kind("thousand"):
        amount, end = amount * 1000, end + 1
    last = end + (padded[end] == "-")
    if padded[end] == "or" and number(padded[end + 1]) is not None:  # `9 or 10 days` share a unit
        last = end + 2
    unit = "money" if padded[at - 1] in kind("money") else _units().get(padded[last])
    after = last + (padded[last] in _units() and last not in titles)
    plain = padded[after].isalpha() and padded[after] not in kind("small")
    if kind("beside") & {padded[after], padded[after + (padded[after] == "of")]}:
        return _Figure(amount, at, end, None, [], True)
    following = titles.get(after) or (titles.get(after + 1) if plain else None)
    if not following and padded[after] in ("for", "in", "of", "as"):
        following = titles.get(after + 1 + (padded[after + 1] == "the"))
    before = at - 1
    while before not in titles and (padded[before] in kind("links") | kind("money")):
        before -= 1
    preceding = titles.get(before) or (titles.get(before - 1) if before < at - 1 else None)
    labels = [issue for issue in (following, preceding) if issue]
    pronoun = words[at] == "one" and not following
    return _Figure(amount, at, end, unit, labels, not unit and (plain or pronoun))


def _numbered(
    figure: _Figure, menu: Menu, titles: Mapping[int, str], discussed: Sequence[str]
) -> list[Mention]:
    """The issue beside the number; else one that lists it; else one that it is the size for."""
    amount, unit = figure.amount, figure.unit
    able = [i for i in menu.numbers if not unit or not menu.units[i] or unit in menu.units[i]]
    able = [i for i in able if unit in menu.units[i]] or able
    scales = (1, 1000) if unit in (None, "money") and 0 < amount < 1000 else (1,)
    readings = [(issue, amount * scale) for scale in scales for issue in able]
    exact = [(issue, value) for issue, value in readings if value in menu.numbers[issue]]
    near = [(issue, value) for issue, value in readings if _is_near(value, menu.numbers[issue])]
    fitting = [each for each in exact + near if each[0] in figure.labels]
    fitting.sort(key=lambda each: (each not in exact, figure.labels.index(each[0])))
    if not fitting and not _is_anothers(figure, menu):
        in_view = [*_nearest(titles, figure.start), *discussed]
        large = amount >= _LARGE or unit == "money"
        sized = [(i, v) for i, v in near if v == amount >= _LARGE or unit in menu.units[i]]
        sized += [(i, v) for i, v in near if [i] == in_view[:1] and unit in (None, "percent")]
        fitting = [each for each in exact or sized if unit != "money" or each[1] >= _LARGE]
        if figure.counts and not (large and exact):
            return []
        ranged = unit is None and any(_is_within(amount, each) for each in menu.ranges)
        if ranged:
            fitting = [each for each in fitting if each in exact and [each[0]] == in_view[:1]]
        elif len({issue for issue, _ in fitting}) > 1:
            fitting = [each for issue in in_view for each in fitting if each[0] == issue]
    doubtful = not (exact or unit or figure.labels or amount >= _LARGE)
    return [Mention(*each, figure.start, figure.end, doubtful) for each in fitting[:1]]


def _is_near(value: Number, listed: Sequence[Number]) -> bool:
    return min(listed) <= 2 * value and value <= 2 * max(listed)


def _is_within(amount: Number, bounds: Range) -> bool:
    return bounds.low <= amount <= bounds.high


def _is_anothers(figure: _Figure, menu: Menu) -> bool:
    """Whether it belongs to a range or an item, which other readers see to."""
    labelled = any(issue not in menu.values for issue in figure.labels)
    return labelled or (figure.unit == "money" and bool(menu.ranges))
