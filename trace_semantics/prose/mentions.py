"""What a sentence does with each number: which issue it is on, and the cues on either side."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..deals.language.setup import Named
from ..deals.proposal import Range
from .figures import Figure, figures
from .phrases import Match, Phrases, lexicon, phrases
from .said import Topic
from .sentences import Sentence, sentences
from .vocabulary import table

_REACH = 9
"""How many words may lie between a number and the cue or the issue's name before it."""
_NESTING = 3
"""How many words may lie between a cue and one that it governs."""


class Scale(NamedTuple):
    """An issue that is a range, and the unit that its names suggest, if any."""

    issue: str
    range: Range
    unit: str


class Mention(NamedTuple):
    figure: Figure
    sentence: Sentence
    scales: tuple[Scale, ...]
    """The issues that it may be on."""
    marked: bool
    """Whether a unit or an issue's name shows that it is on one of them."""
    before: str
    after: str
    adjacent: bool
    """Whether the cue before it leads straight up to it."""
    spread: bool
    """Whether it is one of two, as in `40-50` and `40 or 50`."""


def scales(topic: Topic) -> tuple[Scale, ...]:
    ranges = [(i, d) for i, d in topic.issues if isinstance(d, Range) and i not in topic.items]
    words = dict(topic.words) if ranges else {}
    return tuple(
        Scale(issue, domain, _unit((issue, *words.get((issue, None), ())), len(ranges) == 1))
        for issue, domain in ranges
    )


@lru_cache(maxsize=256)
def _unit(names: tuple[str, ...], alone: bool) -> str:
    """`delivery_days` is in days, and `rent` in money, as is a lone issue that tells nothing."""
    text = " , ".join(names).replace("_", " ").replace("-", " ")
    words = [word for each in sentences(text) for word in each.words]
    kinds = [match.label for match in phrases("amounts", "kinds").find(words)]
    units = [m.label for m in phrases("amounts", "units").find(words) if m.label != "other"]
    if "money" in kinds and "percent" not in units:
        return "money"
    return next(iter(units + kinds), "money" if alone else "")


def mentions(
    sentence: Sentence, text: str, topic: Topic, own: Sequence[Scale]
) -> Iterator[Mention]:
    if not (found := list(figures(sentence, text))):
        return
    words, names, floor = sentence.words, lexicon(topic), 0
    spread = set[int]()
    for k, (first, second) in enumerate(pairwise(found)):
        if _is_spread(first, second, words):
            found[k] = first._replace(unit=first.unit or second.unit)
            spread |= {k, k + 1}
    for k, figure in enumerate(found):
        start, floor = max(floor, figure.start - 2 * _REACH), figure.end
        lead = words[start : figure.start]
        figure, on, marked = _placed(figure, words, lead, names, own)
        if on:
            before, adjacent = cue_before(lead)
            after = _after(words, figure)
            yield Mention(figure, sentence, on, marked, before, after, adjacent, k in spread)


def _is_spread(first: Figure, second: Figure, words: Sequence[str]) -> bool:
    """`From 40 to 50` is a move, and the dash in `$40 - 3 days` only parts two things."""
    link, lead = words[first.end], words[first.start - 1 : first.start]
    if second.start != first.end + 1 or (first.unit and second.unit not in ("", first.unit)):
        return False
    if link == "and":
        return "between" in lead
    rises = first.readings < second.readings or link == "or"
    return link in table("amounts")["spreads"] and rises and "from" not in lead


def _placed(
    figure: Figure,
    words: Sequence[str],
    lead: Sequence[str],
    names: Phrases[Named],
    own: Sequence[Scale],
) -> tuple[Figure, tuple[Scale, ...], bool]:
    """The issues that its unit allows, narrowed by the name that follows it or leads up to it."""
    by_name = {scale.issue: scale for scale in own}
    fitting = tuple(scale for scale in own if _suits(figure.unit, scale))
    if name := _name_after(figure, words, names):
        if (scale := by_name.get(name.label[0])) and (scale in fitting or figure.unit == "other"):
            end = name.end if name.start <= figure.end else figure.end
            return figure._replace(end=end), (scale,), True
        if not scale and name.start <= figure.end and figure.unit != "money":
            return figure, (), False
    for name in names.find(lead)[-1:]:
        between = lead[name.end :]
        linked = all(word in table("amounts")["links"] for word in between)
        scale = by_name.get(name.label[0])
        if scale in fitting and scale and (linked or (figure.unit and len(fitting) > 1)):
            return figure, (scale,), True
        if not scale and linked and name.label[1] is None and _is_listed(figure, between):
            return figure, (), False
    exact = tuple(scale for scale in fitting if scale.unit == figure.unit != "")
    return figure, exact or fitting, bool(figure.unit)


def _is_listed(figure: Figure, between: Sequence[str]) -> bool:
    """`Salary of $900` is on the salary, but `the chairs for $900` is on the price."""
    return not {"for", "at"} & {*between} and (figure.unit != "money" or "of" in between)


def _name_after(figure: Figure, words: Sequence[str], names: Phrases[Named]) -> Match[Named] | None:
    """As in `5 crates`, `10 day delivery` and `$80 for the deposit`."""
    if figure.unit and (name := names.at(words, figure.end - 1)):
        return name
    link = phrases("amounts", "naming").at(words, figure.end)
    return names.at(words, figure.end) or (names.at(words, link.end) if link else None)


def _suits(unit: str, scale: Scale) -> bool:
    """A percentage may be taken off a price."""
    if unit in _days():
        return scale.unit in (*_days(), "time")
    if unit == "percent":
        return scale.unit in ("percent", "money", "")
    return unit in ("", scale.unit) or (not scale.unit and unit != "other")


def _days() -> Mapping[str, int]:
    return table("amounts")["days"]  # type: ignore[no-any-return]


def in_units(figure: Figure, scale: Scale) -> tuple[int | Fraction | float, ...]:
    """Its readings in the issue's unit. If that is not declared, `2 weeks` may be 2 or 14."""
    if figure.unit not in _days() or figure.unit == scale.unit:
        return figure.readings
    smaller, factor = table("amounts")["parts"].get(figure.unit, ("", 1))
    if scale.unit == smaller:
        return tuple(value * factor for value in figure.readings)
    if scale.unit in _days():
        ratio = Fraction(_days()[figure.unit], _days()[scale.unit])
        return tuple(value * ratio for value in figure.readings)
    return tuple(dict.fromkeys(value * by for value in figure.readings for by in (1, factor)))


def cue_before(lead: Sequence[str]) -> tuple[str, bool]:
    """The last cue in the clause. One that needs the number next to it is passed over if not."""
    vocabulary = table("amounts")
    cues = phrases("amounts", "before").find(lead)
    for label, start, end in reversed(cues):
        adjacent = all(word in vocabulary["hedges"] for word in lead[end:])
        if label == "break" or len(lead) - end > _REACH:
            break
        if adjacent or label in vocabulary["reaching"]:
            return _within(label, [cue for cue in cues if cue.end <= start], start), adjacent
    return "", False


def _within(label: str, earlier: Sequence[Match[str]], start: int) -> str:
    """A cue may fall under one just before it: `I can't` `go down to`, `you said` `you'd take`."""
    for outer in reversed(earlier):
        if outer.label == "break" or start - outer.end > _NESTING:
            break
        label, start = table("amounts")["within"].get(outer.label, {}).get(label, label), outer.start
    return label


def _after(words: Sequence[str], figure: Figure) -> str:
    """The cue that follows, past `for it` and the like. A word that is not known may be a unit."""
    cues, end = phrases("amounts", "after"), figure.end
    while (cue := cues.at(words, end)) and cue.label == "skip":
        end = cue.end
    if cue:
        return cue.label
    known = end > figure.end or end == len(words) or not words[end].isalpha()
    return "" if known or words[end] in table("amounts")["followers"] else "noun"
