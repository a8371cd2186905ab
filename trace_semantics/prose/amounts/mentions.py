"""What a sentence does with each number: which issue it is on, and the cues on either side."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...deals.language.setup import Named
from ...deals.proposal import Range
from ..figures import Figure, figures
from ..phrases import Match, Phrases, lexicon, phrases
from ..said import Topic
from ..sentences import Sentence, sentences
from ..vocabulary import table
from .cues import REACH, cue_after, cue_before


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
    spread, priced = set[int](), any(figure.unit == "money" for figure in found)
    for k, (first, second) in enumerate(pairwise(found)):
        if _is_spread(first, second, words):
            found[k] = first._replace(unit=first.unit or second.unit)
            spread |= {k, k + 1}
    for k, figure in enumerate(found):
        lead = words[max(floor, figure.start - 2 * REACH) : figure.start]
        if not figure.unit and lead and lead[-1] in table("amounts")["ordering"]:
            figure = figure._replace(unit="count")
        figure, on, marked = _placed(figure, words, lead, names, own)
        if priced and not marked:  # in `$40 for 50`, the second is no price
            on = tuple(scale for scale in on if scale.unit == "count") or on
        if on and (marked or words[figure.start : figure.end] != ("one",)):  # `this one`
            floor = figure.end
            before, adjacent = cue_before(_unnamed(lead, names, own, on))
            after = cue_after(words, figure.end)
            yield Mention(figure, sentence, on, marked, before, after, adjacent, k in spread)


def _is_spread(first: Figure, second: Figure, words: Sequence[str]) -> bool:
    """`From 40 to 50` is a move, and the dash in `$40 - 3 days` only parts two things."""
    link, lead = words[first.end], words[first.start - 1 : first.start]
    if second.start != first.end + 1 or (first.unit and second.unit not in ("", first.unit)):
        return False
    if link == "and":
        return "between" in lead
    rises = first.readings < second.readings or link == "or"
    return link in table("amounts")["spreads"] and rises and not {"from", "by"} & {*lead}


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
        scale = by_name.get(name.label[0])
        if scale and (scale in fitting or not scale.unit or figure.unit == "other"):
            return figure._replace(end=name.end), (scale,), True
        if not scale and name.start <= figure.end and figure.unit != "money":
            return figure, (), False
        if not scale and name.label[1] is None:  # `for delivery` is then no side payment
            figure = figure._replace(end=name.end)
    for name in names.find(lead)[-1:]:
        between = lead[name.end :]
        linked = all(word in table("amounts")["links"] for word in between)
        scale = by_name.get(name.label[0])
        if (
            scale
            and (scale in fitting or not scale.unit)
            and (linked or (figure.unit and len(fitting) > 1))
        ):
            return figure, (scale,), True
        if not scale and linked and name.label[1] is None and _is_listed(figure, between):
            return figure, (), False
    exact = tuple(scale for scale in fitting if scale.unit == figure.unit != "")
    return figure, exact or fitting, bool(figure.unit)


def _unnamed(
    lead: Sequence[str], names: Phrases[Named], own: Sequence[Scale], on: Sequence[Scale]
) -> Sequence[str]:
    """The cues speak of a `price`, and a deposit is no side payment if it is an issue."""
    for (issue, _), start, end in reversed(names.find(lead)):
        if not any(scale.issue == issue and scale not in on for scale in own):
            lead = (*lead[:start], "price", *lead[end:])
    return lead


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
