"""Where a sentence names a value of an issue that lists its values."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...deals.language.setup import Named
from ...deals.proposal import Value
from ...syntax.numbers import Number
from ..figures import Figure, figures
from ..phrases import Match
from ..sentences import Sentence, number
from ..vocabulary import table
from .menu import Menu, kind, words_of

_REACH = 4
"""How many words may part a yes-or-no issue from its `with` or `without`."""
_LARGE = 100
"""A smaller number is too common to be taken for an offer by its size alone."""


class Choice(NamedTuple):
    """A value in a sentence. A `bare` one, such as a yes-or-no issue's name, needs a cue."""

    issue: str
    value: Value
    start: int
    end: int
    bare: bool = False


class _Scene(NamedTuple):
    """A sentence, the issue that each of its words names, and the issues lately spoken of."""

    words: Sequence[str]
    titles: Mapping[int, str]
    discussed: Sequence[str]
    menu: Menu

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else "."

    def is_plain(self, at: int) -> bool:
        """Whether a word has a meaning of its own, as a noun has."""
        return self.word(at).isalpha() and self.word(at) not in kind("small")

    def in_view(self, at: int) -> list[str]:
        """The issues that a word may be about, the likeliest first."""

        def distance(to: int) -> tuple[bool, int, int]:
            return "," in self.words[min(at, to) : max(at, to)], abs(to - at), -to

        return [*(self.titles[k] for k in sorted(self.titles, key=distance)), *self.discussed]


def chosen(
    sentence: Sentence,
    text: str,
    names: Sequence[Match[Named]],
    discussed: Sequence[str],
    menu: Menu,
) -> list[Choice]:
    """The values named, in order. `discussed` has the issues lately spoken of, the last first."""
    titles = {k: issue for (issue, value), s, e in names if value is None for k in range(s, e)}
    scene, found = _Scene(sentence.words, titles, discussed, menu), list[Choice]()
    for (issue, value), start, end in names:
        if value is not None and issue in menu.values:
            found += _named(Choice(issue, value, start, end), scene)
    taken = {k for each in found for k in range(each.start, each.end)}
    for figure in figures(sentence, text) if menu.numbers else ():
        if figure.start not in taken:
            found += _numbered(figure, scene)
    valued = {each.issue for each in found}
    for (issue, value), start, end in names:
        if value is None and issue not in valued:
            found += _with_or_without(issue, start, end, scene)
    return sorted(found, key=lambda each: each.start)


def _named(choice: Choice, scene: _Scene) -> list[Choice]:
    """A name that several issues list goes to the one in view."""
    issue, value, start, end, _ = choice
    word, before = scene.word(start), scene.word(start - 1)
    if issue in scene.menu.switches and word == str(value).lower():
        return []
    if before in kind("degree") or (word.isalpha() and scene.word(end) in ("my", "our")):
        return []  # `pretty standard`, `express my thanks`
    owners = [each for each, values in scene.menu.values.items() if value in values]
    if end - start == 1 and word in kind("small"):  # as in `plan a`
        owners = [each for each in owners if each == scene.titles.get(start - 1 - (before in ":="))]
    elif len(owners) > 1 and word in words_of(str(value)):
        owners = [each for each in scene.in_view(start) if each in owners]
    else:
        owners = [issue]
    describes = end - start == 1 and scene.is_plain(end) and issue not in scene.titles.values()
    return [Choice(owner, value, start, end, describes) for owner in owners[:1]]


def _with_or_without(issue: str, start: int, end: int, scene: _Scene) -> list[Choice]:
    """A yes or a no, by the few words before an issue's name."""
    yes, no = scene.menu.switches.get(issue) or (None, scene.menu.nothings.get(issue))
    if no is None or (yes is None and (scene.word(end) == "to" or scene.is_plain(end + 1))):
        return []
    if (scene.word(end), scene.word(end + 1)) == ("-", "free"):
        return [Choice(issue, no, start, end + 2)]
    for k in reversed(range(max(0, start - _REACH), start)):
        word = scene.word(k)
        if word in kind("lacking") or f"{word} {scene.word(k + 1)}" in kind("parting"):
            return [Choice(issue, no, start if "or" in scene.words[k:start] else k, end)]
        if word in kind("having") and yes is not None:
            return [Choice(issue, yes, k, end)]
        if word in kind("owning"):
            return []
        if word not in ("a", "an", "the", "any", "or") and not scene.is_plain(k):
            break
    return [] if yes is None else [Choice(issue, yes, start, end, bare=True)]


def _labels(figure: Figure, scene: _Scene) -> list[str]:
    """The issues named right beside a number, the likelier first."""
    end, before = figure.end, figure.start - 1
    end += scene.word(end) == "-"
    places = [figure.end - 1, end, end + scene.is_plain(end)]
    if scene.word(end) in ("for", "in", "of", "as"):
        places.append(end + 1 + (scene.word(end + 1) == "the"))
    while before not in scene.titles and scene.word(before) in kind("links"):
        before -= 1
    places += [before, before - (before < figure.start - 1 and scene.is_plain(before))]
    return [scene.titles[k] for k in places if k in scene.titles]


def _readings(figure: Figure, menu: Menu) -> Iterator[tuple[str, Number]]:
    """What it may come to on each issue that its unit allows: 90 may be 90,000, and a year 12."""
    unit = figure.unit
    part, parts = table("amounts")["parts"].get(unit, (unit, 1))
    named = [issue for issue in menu.numbers if {unit, part} & menu.units[issue]]
    for issue in named or [i for i in menu.numbers if not (unit and menu.units[i])]:
        factors: Sequence[int] = (1, 1000) if unit in ("", "money") else (1, parts)
        if named:
            factors = (1,) if unit in menu.units[issue] else (parts,)
        for value in (amount * factor for factor in factors for amount in figure.readings):
            if unit != "money" or value >= _LARGE or not menu.ranges:
                yield issue, int(value) if value == int(value) else value


def _numbered(figure: Figure, scene: _Scene) -> list[Choice]:
    """The issue beside the number; else one that lists it; else one that it is the size for."""
    start, end, word = figure.start, figure.end, scene.word
    if word(end) == "or" and number(word(end + 1)) is not None:  # `9 or 10 days` share their noun
        figure = figure._replace(end=end + 2)
    if _is_beside_the_point(figure, scene):
        return []
    numbers, labels = scene.menu.numbers, _labels(figure, scene)
    readings = list(_readings(figure, scene.menu))
    exact = [(issue, value) for issue, value in readings if value in numbers[issue]]
    near = [(issue, value) for issue, value in readings if _is_near(value, numbers[issue])]
    fitting = [each for some in (exact, near) for i in labels for each in some if each[0] == i]
    if not fitting and all(issue in scene.menu.values for issue in labels):
        fitting = _unlabelled(figure, exact, near, scene)
    doubtful = not (exact or figure.unit or labels or figure.readings[0] >= _LARGE)
    return [Choice(issue, value, start, end, doubtful) for issue, value in fitting[:1]]


def _is_beside_the_point(figure: Figure, scene: _Scene) -> bool:
    """As in `2 years ago`, `ten years of experience` and `$50 off`."""
    following = scene.word(figure.end + (scene.word(figure.end) == "of"))
    if following == "off" and figure.unit == "percent":
        return False
    return following in kind("beside") or scene.word(figure.start).startswith("00")


def _unlabelled(
    figure: Figure,
    exact: Sequence[tuple[str, Number]],
    near: Sequence[tuple[str, Number]],
    scene: _Scene,
) -> list[tuple[str, Number]]:
    """With no issue named beside it, a number that a range could take is left to that range."""
    amount, unit, menu = figure.readings[0], figure.unit, scene.menu
    in_view = scene.in_view(figure.start)
    counts = unit == "other" or (not unit and scene.is_plain(figure.end))
    pronoun = not unit and scene.word(figure.start) == "one" and amount == 1
    if pronoun or (counts and not (exact and amount >= _LARGE)):
        return []
    if unit in ("", "money") and any(each.low <= amount <= each.high for each in menu.ranges):
        return [(issue, value) for issue, value in exact if [issue] == in_view[:1]]
    sized = [(i, value) for i, value in near if value == amount >= _LARGE or unit in menu.units[i]]
    sized += [(i, value) for i, value in near if [i] == in_view[:1] and unit in ("", "percent")]
    fitting = list(exact) or (sized if unit != "money" or not menu.ranges else [])
    if len({issue for issue, _ in fitting}) > 1:
        return [each for issue in in_view for each in fitting if each[0] == issue]
    return fitting


def _is_near(value: Number, listed: Sequence[Number]) -> bool:
    return min(listed) <= 2 * value and value <= 2 * max(listed)
