"""What a number comes to, given the offers so far: `$5 off`, `18` for 1800, or no price at all."""

from fractions import Fraction
from typing import NamedTuple

from ...syntax.numbers import Number
from ..said import Talk
from ..vocabulary import table
from .mentions import Mention, Scale, in_units

_SHORT = 5
"""A sentence of so few words is about its number."""
_LOOSE, _CUED, _PLAIN = 2.5, 4, 6
"""How many times smaller than the offers a price may be, by how clearly it is offered."""


class Standing(NamedTuple):
    """What has been offered on one issue, as the speaker sees it."""

    mine: Number | None
    theirs: Number | None
    my_first: Number | None
    their_first: Number | None

    @classmethod
    def of(cls, issue: str, speaker: str, talk: Talk) -> "Standing":
        other = talk.offerer
        if other == speaker:
            other = next((agent for agent in talk.latest if agent != speaker), None)
        offered = (
            record.get(agent or "", {}).get(issue)
            for record in (talk.latest, talk.first)
            for agent in (speaker, other)
        )
        return cls(*(None if isinstance(value, str) else value for value in offered))

    @property
    def known(self) -> list[Number]:
        return [value for value in self if value is not None]

    @property
    def listed(self) -> Number | None:
        """The asking price: the higher of the first offers."""
        return max((v for v in (self.my_first, self.their_first) if v is not None), default=None)

    def side(self, now: Number | None = None) -> int:
        """1 if the speaker began above the other, -1 if below, and 0 if there is no telling."""
        mine, theirs = self.my_first, self.their_first
        if mine is None or mine == theirs:  # a first offer may have taken over the other's value
            mine = now
        return 0 if mine is None or theirs is None else (mine > theirs) - (mine < theirs)

    def spans(self, value: Number, below: float, above: float) -> bool:
        """Whether it is at most so many times less than the least offer, or more than the most."""
        known = self.known
        return bool(known) and min(known) / below <= value <= max(known) * above


def values(mention: Mention, role: str, scale: Scale, standing: Standing) -> list[Number | None]:
    """Nothing if it makes no sense on this issue, and `None` if it is a bid of unknown size."""
    readings = in_units(mention.figure, scale)
    share = mention.figure.unit == "percent" and scale.unit == "money"
    if role in ("less", "off-list", "more") and scale.unit != "percent":
        return _moved(readings[0], role, share, standing)
    if share:
        return []
    cued = role not in ("bare", "linked") or len(mention.sentence.words) <= _SHORT
    if scale.unit == "money" and standing.known:
        fitting = _in_scale(mention, role, cued, standing)
    else:
        fitting = list(readings) if cued or mention.marked or role == "linked" else []
    inside = [value for value in fitting if value is None or value in scale.range]
    # A figure with no unit is not forced on one of several issues, outside that issue's range.
    led = mention.adjacent and (len(mention.scales) == 1 or scale.unit == "money")
    clear = (cued and (mention.marked or led)) or (
        scale.unit == "money" and standing.known and mention.marked
    )
    return [*(inside or (fitting if clear else ()))]


def _in_scale(mention: Mention, role: str, cued: bool, standing: Standing) -> list[Number | None]:
    readings, plain = mention.figure.readings, role == "offer" and mention.adjacent
    below: float
    above: float
    if mention.marked:
        below, above = (_PLAIN, 3) if cued else (_LOOSE, 2)
    elif cued:
        below, above = _CUED, 3 if plain else 1.5
    else:
        below, above = _LOOSE if len(set(standing.known)) == 1 else 1.2, 1.1
    if fitting := [value for value in readings if standing.spans(value, below, above)]:
        return [*fitting]
    firm = mention.adjacent and role in table("amounts")["firm"]
    if firm and readings[0] > max(standing.known):
        return [readings[0]] if mention.marked or mention.after != "noun" else []
    if plain and not mention.marked and mention.after != "noun" and readings[0] > 3:
        longer = (readings[0] * by for by in (100, 1000))  # `can you do 18?`, for 1800
        if fitting := [value for value in longer if standing.spans(value, 1.3, 1)]:
            return [*fitting]
    # So low a figure may be no price, but if it is plainly offered it must not pass unnoticed.
    alone = len(mention.scales) == 1 and len(mention.sentence.words) <= _SHORT + 1
    return [None] if plain and alone and mention.after != "noun" else []


def _moved(by: Number, role: str, share: bool, standing: Standing) -> list[Number | None]:
    """`$5 off` comes off the higher of the two offers, and `another 20` goes on the lower."""
    offers = [value for value in (standing.mine, standing.theirs) if value is not None]
    if not offers or standing.listed is None:
        return []
    if role == "more":  # from a seller, it may be a charge for something else
        base = min(offers)
        return [] if share or by >= base else [base + by if standing.side() < 0 else None]
    base = standing.listed if share or role == "off-list" else max(offers)
    step = Fraction(base) * Fraction(by) / 100 if share else by
    if not share and base / 2 < step < base:  # `I can come down 180`, with `to` left out
        return [None]
    return [base - step] if step < base else []
