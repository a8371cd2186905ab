"""Offers and limits on an issue that is a range of numbers, such as a price.

`figures` finds the numbers, and `mentions` the cues beside them. Here each gets a role and a value
that makes sense in the talk so far, and the one that is most plainly offered is the offer.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..syntax import quote
from ..syntax.numbers import Number, numeral
from .mentions import Mention, Scale, in_units, mentions, scales
from .phrases import phrases
from .said import Said, Span, Talk, Turn
from .sentences import Sentence
from .vocabulary import table

_NEAR, _FAR = 2.5, 6
"""How many times smaller or larger than the offers a bare number may be, and a clear offer."""


class _Standing(NamedTuple):
    """What has been offered on one issue, as the speaker sees it."""

    mine: Number | None
    theirs: Number | None
    my_first: Number | None
    their_first: Number | None
    opening: Number | None

    @property
    def known(self) -> list[Number]:
        return [value for value in self if value is not None]

    @property
    def side(self) -> int:
        """1 if the speaker began above the other, -1 if below, and 0 if there is no telling."""
        if self.my_first is None or self.their_first is None:
            return 0
        return (self.my_first > self.their_first) - (self.my_first < self.their_first)


class _Reading(NamedTuple):
    """With no value, it is a bid that cannot be made out."""

    issue: str
    role: str
    value: Number | None
    span: Span


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    if not (own := scales(talk.topic)):
        return []
    standings = {scale.issue: _standing(scale.issue, turn.speaker, talk) for scale in own}
    readings, priced = list[_Reading](), [scale for scale in own if scale.unit == "money"] or own
    for sentence in sentences:
        for mention in mentions(sentence, turn.text, talk.topic, own):
            readings += _readings(mention, standings)
        if turn.in_full and len(priced) == 1:
            readings += _references(sentence, priced[0], standings[priced[0].issue])
    best = [_best(readings, issue, standing) for issue, standing in standings.items()]
    chosen = [each for each in best if each]
    limits = _limits(readings, chosen, standings)
    return [*limits, *(_offer(chosen, standings) if turn.in_full else ())]


def _standing(issue: str, speaker: str, talk: Talk) -> _Standing:
    other = talk.offerer
    if other == speaker:
        other = next((agent for agent in talk.latest if agent != speaker), None)
    opener = next(iter(talk.first), None)
    offers = [
        record.get(agent or "", {})
        for record in (talk.latest, talk.first)
        for agent in (speaker, other)
    ]
    values = [terms.get(issue) for terms in (*offers, talk.first.get(opener or "", {}))]
    return _Standing(*(None if isinstance(value, str) else value for value in values))


def _role(mention: Mention) -> str:
    """Of the cues on its two sides, the one that comes first in `precedence`."""
    cues = mention.before, mention.after
    return next((role for role in table("amounts")["precedence"] if role in cues), "bare")


def _readings(mention: Mention, standings: dict[str, _Standing]) -> Iterator[_Reading]:
    role, span = _role(mention), mention.sentence.span()
    if role == "aside" or not _is_amount(mention):
        return
    found = [
        (scale, _values(mention, role, scale, standings[scale.issue])) for scale in mention.scales
    ]
    found = [(scale, values) for scale, values in found if values]
    if len(found) > 1:
        found = [(s, values) for s, values in found if values[0] is None or values[0] in s.range]
    if len(found) > 1 and not mention.figure.unit:
        found = [
            (s, values) for s, values in found if s.unit == "money" and mention.adjacent
        ] or found
    for scale, values in found:
        sure = len(found) == len(values) == 1 and role != "vague"
        yield _Reading(scale.issue, role, values[0] if sure else None, span)


def _is_amount(mention: Mention) -> bool:
    """With no unit or name, a number may count anything, so it needs more to show for it."""
    figure = mention.figure
    if mention.marked:
        return True
    if figure.spelt and figure.readings[0] < 3:  # `this one`, `the two`
        return False
    if mention.before == "label":
        return False
    return mention.after != "noun" or (mention.adjacent and figure.readings[0] >= 20)


def _values(mention: Mention, role: str, scale: Scale, standing: _Standing) -> list[Number | None]:
    """What it may come to on this issue: nothing, if it makes no sense there."""
    readings = in_units(mention.figure, scale)
    share = mention.figure.unit == "percent" and scale.unit == "money"
    if role in ("less", "more") and scale.unit != "percent":
        if share or not _in_scale(readings[0], standing, 1.4) or role == "less":
            return _moved(readings[0], role, share, standing)
    if share or role == "more":
        return [] if share else [None]
    cued = role != "bare" and (mention.adjacent or mention.after not in ("", "noun"))
    if scale.unit == "money" and standing.known:
        far = _FAR if cued and mention.marked else _FAR / 1.5 if cued else _NEAR
        fitting = [value for value in readings if _in_scale(value, standing, far)]
        if not cued and not mention.marked:
            fitting = [value for value in fitting if _is_between(value, standing, 0.6)]
        fitting = fitting or _shorthand(readings[0], standing) * cued
    elif cued or mention.marked or standing.known or len(mention.sentence.words) < 4:
        fitting = list(readings)
    else:
        fitting = []
    inside = [value for value in fitting if scale.range.low <= value <= scale.range.high]
    return [*(inside or (fitting if cued and (mention.marked or standing.known) else ()))]


def _in_scale(value: Number, standing: _Standing, times: float) -> bool:
    known = standing.known
    return bool(known) and min(known) / times <= value <= max(known) * min(times, 3)


def _is_between(value: Number, standing: _Standing, slack: float) -> bool:
    """Whether it lies among the offers. Where only one side has spoken, there is more room."""
    low, high = min(standing.known), max(standing.known)
    slack = slack if low == high else slack / 4
    return low * (1 - slack) <= value <= high * (1 + slack / 2)


def _shorthand(value: Number, standing: _Standing) -> list[Number]:
    """Between 1700 and 2000, `can you do 18?` means 1800."""
    return [
        value * by for by in (100, 1000) if value > 3 and _is_between(value * by, standing, 0.3)
    ]


def _moved(by: Number, role: str, share: bool, standing: _Standing) -> list[Number | None]:
    """`$5 off` comes off the higher of the two offers, and `another 20` goes on the lower."""
    offers = [value for value in (standing.mine, standing.theirs) if value is not None]
    if not offers:
        return []
    base = max(offers) if role == "less" else min(offers)
    if role == "more" and (share or standing.side >= 0):  # a charge for something else, perhaps
        return [] if share else [None]
    step = Fraction(base) * Fraction(by) / 100 if share else by
    return [base - step if role == "less" else base + step] if step < base else []


def _references(sentence: Sentence, scale: Scale, standing: _Standing) -> Iterator[_Reading]:
    """Offers with no number: `split the difference`, `I will pay your asking price`."""
    mine, theirs, words = standing.mine, standing.theirs, sentence.words
    for label, start, _ in phrases("amounts", "references").find(words):
        if set(words[max(0, start - 5) : start]) & {"not", "never", "no"}:
            continue
        if label == "middle" and mine is not None and theirs is not None and mine != theirs:
            yield _Reading(scale.issue, label, Fraction(mine + theirs) / 2, sentence.span())
        elif label == "asking" and standing.opening is not None:
            yield _Reading(scale.issue, "reference", max(standing.known), sentence.span())


def _best(readings: Sequence[_Reading], issue: str, standing: _Standing) -> _Reading | None:
    """The most plainly offered; of equals, the last that is new."""
    ranks = table("amounts")["ranks"]
    own = [each for each in readings if each.issue == issue]
    refused = {each.value for each in own if each.role == "refused"}
    offered = [
        each
        for each in own
        if each.role in ranks and (each.value not in refused or ranks[each.role] > ranks["bare"])
    ]
    return max(
        reversed(offered),
        key=lambda each: (ranks[each.role], each.value not in standing.known),
        default=None,
    )


def _offer(chosen: Sequence[_Reading], standings: dict[str, _Standing]) -> list[Said]:
    if not chosen:
        return []
    span = min(each.span[0] for each in chosen), max(each.span[1] for each in chosen)
    terms = {each.issue: _plain(each.value) for each in chosen if each.value is not None}
    if len(terms) < len(chosen):
        return [Said("unread", span)]
    accepts = all(
        each.role == "accepted" and each.value == standings[each.issue].theirs for each in chosen
    )
    return [Said("accept" if accepts else "propose", span, terms)]


def _plain(value: Number) -> Number:
    return int(value) if value == int(value) else value


def _limits(
    readings: Sequence[_Reading], chosen: Sequence[_Reading], standings: dict[str, _Standing]
) -> list[Said]:
    """The last on each side of each issue. A last word takes its side from the offers."""
    found = dict[tuple[str, int], Said]()
    for issue, role, value, span in readings:
        side = table("amounts")["limits"].get(role)
        if side is None or value is None:
            continue
        standing = standings[issue]
        if not side and standing.theirs is not None:
            side = (value > standing.theirs) - (value < standing.theirs)
        offer = next((each.value for each in chosen if each.issue == issue), None)
        if side and side != -standing.side and (offer is None or (offer - value) * side >= 0):
            statement = (
                f"limit {quote(issue)} {'>=' if side > 0 else '<='} {numeral(_plain(value))}"
            )
            found[issue, side] = Said("state", span, statement=statement)
    return list(found.values())
