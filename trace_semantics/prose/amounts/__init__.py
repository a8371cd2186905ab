"""Offers and limits on an issue that is a range of numbers, such as a price.

`mentions` finds the issue of each number, `cues` what is said around it, and
`standing` what it comes to. Here each gets a role, and the most plainly offered is the offer.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...syntax import quote
from ...syntax.numbers import Number, compare, numeral
from ..answers import tenor
from ..phrases import phrases
from ..said import Said, Talk, Turn
from ..sentences import Sentence
from ..vocabulary import table
from .cues import cue_before
from .mentions import Mention, Scale, in_units, mentions, scales
from .standing import Standing, values

Standings = dict[str, Standing]
_OPENING = 2
"""So many words may come before a figure that is said for its own sake: `ok, 500`."""
_NEAR = 50
"""A limit within one part in so many of the other's offer is still an offer."""
_MANY = 20
"""In `I can do 300 delivered` the number is a price, and in `I can take 4 chairs` it is not."""


class _Reading(NamedTuple):
    """With no value, it is a bid that cannot be made out."""

    issue: str
    role: str
    value: Number | None
    sentence: Sentence
    plain: bool = False
    """Whether the words offer or accept just this value, beyond doubt."""
    cue: str = ""


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    if not (own := scales(talk.topic)):
        return []
    standings = {scale.issue: Standing.of(scale.issue, turn.speaker, talk) for scale in own}
    readings, priced = list[_Reading](), [scale for scale in own if scale.unit == "money"] or own
    for sentence in sentences:
        for mention in mentions(sentence, turn.text, talk.topic, own):
            readings += _readings(mention, standings)
        if turn.in_full and len(priced) == 1:
            readings += _references(sentence, priced[0], standings[priced[0].issue])
    offered = _in_the_foreground(_less_mere_limits(readings, standings), sentences, standings)
    best = [_best(offered, issue, standing) for issue, standing in standings.items()]
    chosen = [each for each in best if each]
    limits = _limits(readings, chosen, standings)
    return [*limits, *(_offer(chosen, readings, standings) if turn.in_full else ())]


def _less_mere_limits(readings: Sequence[_Reading], standings: Standings) -> list[_Reading]:
    """`My max is 70` offers 70, but not to one who asks 45, nor beside `I offer 40`."""
    limits = table("amounts")["limits"]
    plain = {each.issue: each.value for each in readings if each.plain and each.role == "offer"}

    def is_mere(limit: _Reading) -> bool:
        standing, offer = standings[limit.issue], plain.get(limit.issue)
        if limit.role not in limits or limit.value is None:
            return False
        side = limits[limit.role] or standing.side() or compare(offer or 0, limit.value)
        bounds = limit.role != "last" or {*limit.sentence.words} & {*table("amounts")["bounding"]}
        if bounds and offer is not None and (offer - limit.value) * side > 0:
            return True
        gap = limit.value - (standing.theirs or 0)
        near = max(gap, -gap) * _NEAR < limit.value
        return _overbids(limit, standing) and limit.cue != "offer" and not near

    return [each for each in readings if not is_mere(each)]


def _in_the_foreground(
    readings: Sequence[_Reading], sentences: Sequence[Sentence], standings: Standings
) -> Sequence[_Reading]:
    """`I was hoping for 80, but it's a deal` offers nothing, nor does `deal, my limit was 100`."""
    background = table("amounts")["background"]
    answering = [each for each in readings if standings[each.issue].theirs is not None]
    moot = {each for each in answering if _overbids(each, standings[each.issue])}
    if not (moot or any(each.role in background["withdraw"] for each in answering)):
        return readings
    if not (does := tenor(sentences)):
        return readings
    return [each for each in readings if each.role not in background[does] and each not in moot]


def _overbids(reading: _Reading, standing: Standing) -> bool:
    """Whether it would give the other side more than it asks, and is not plainly offered."""
    if reading.value is None or standing.theirs is None or reading.role in ("offer", "accepted"):
        return False
    side = standing.side() or table("amounts")["limits"].get(reading.role, 0)
    return bool((reading.value - standing.theirs) * side < 0)


def _role(mention: Mention) -> str:
    """Of the cues on its two sides, the one that comes first in `precedence`."""
    vocabulary, before, after = table("amounts"), mention.before, mention.after
    cues = before, vocabulary["within"].get(before, {}).get(after, after)
    role = next((role for role in vocabulary["precedence"] if role in cues), "bare")
    bygone = role == "cost" and any(word in vocabulary["bygone"] for word in mention.sentence.words)
    last = mention.sentence.words[mention.figure.end - 1]
    attributive = after == "noun" and last in vocabulary["attributive"]
    return "aside" if bygone or attributive else role


def _readings(mention: Mention, standings: Standings) -> Iterator[_Reading]:
    """One for each issue that it may be on. If there are several, none has a value."""
    role = _role(mention)
    added = mention.sentence.words[mention.figure.start - 1] in ("and", "plus")
    if role == "aside" or (role == "later" and not added) or not _is_amount(mention, role):
        return
    every = ((on, values(mention, role, on, standings[on.issue])) for on in mention.scales)
    found = [(scale, own) for scale, own in every if own]
    if len(found) > 1:
        found = [(scale, own) for scale, own in found if own[0] is None or own[0] in scale.range]
    if len(found) > 1 and not mention.figure.unit:  # any other amount would have its unit
        unit = "count" if mention.after == "noun" else "money"
        found = [(scale, own) for scale, own in found if scale.unit == unit] or found
    for scale, own in found:
        sure = len(found) == len(own) == 1 and not mention.spread and role != "later"
        if not (sure and _is_echo(mention, role, own[0], standings[scale.issue])):
            plain = own[0] in in_units(mention.figure, scale) and _is_plain(mention, role)
            yield _Reading(
                scale.issue, role, own[0] if sure else None, mention.sentence, plain, mention.before
            )


def _is_plain(mention: Mention, role: str) -> bool:
    """`I'll pay 60` is, and so is `$60.`, but not `up to 60` or `around 60`."""
    words, start = mention.sentence.words, mention.figure.start
    before = phrases("amounts", "looseness").find(words[:start])
    if any(match.label == "loose" and match.end == start for match in before):
        return False
    if role in ("bare", "linked"):
        return start <= _OPENING and mention.marked and not mention.sentence.asks
    return role in table("amounts")["plain"]


def _is_amount(mention: Mention, role: str) -> bool:
    """With no unit or name, a number may count anything, so it needs more to show for it."""
    value = mention.figure.readings[0]
    if mention.marked:
        return True
    if mention.before == "label":
        return False
    article = mention.sentence.words[mention.figure.start] == "a"  # `a grand piano`
    counts = any(scale.unit == "count" for scale in mention.scales)
    offered = mention.adjacent and role == "offer" and (value >= _MANY or counts) and not article
    return mention.after != "noun" or offered


def _is_echo(mention: Mention, role: str, value: Number | None, standing: Standing) -> bool:
    """To name the other's figure is to accept it, so `500?` and `it is listed at 500` must not."""
    if role == "asked":
        return value in (standing.theirs, standing.their_first)
    if value != standing.theirs or role not in table("amounts")["ranks"]:
        return False
    words, start = mention.sentence.words, mention.figure.start
    buried = start > _OPENING and words[start - 1].isalpha()
    passing = mention.sentence.asks or (buried and tenor([mention.sentence]) != "accept")
    objects = phrases("amounts", "objections").find(words)
    return bool(objects) or (role in ("bare", "linked") and passing)


def _references(sentence: Sentence, scale: Scale, standing: Standing) -> Iterator[_Reading]:
    """Offers with no number: `split the difference`, `I will pay your asking price`."""
    words, mine, theirs = sentence.words, standing.mine, standing.theirs
    named = {"asking": standing.listed, "theirs": theirs, "their-first": standing.their_first}
    for label, start, _ in phrases("amounts", "references").find(words):
        opens = start <= 1 or not words[start - 1].isalnum()
        if not opens and cue_before(words[:start])[0] not in ("offer", "accepted"):
            continue
        if label == "middle" and mine is not None and theirs is not None and mine != theirs:
            middle = Fraction(mine + theirs) / 2
            yield _Reading(scale.issue, label, middle if middle in scale.range else None, sentence)
        elif named.get(label) is not None:
            yield _Reading(scale.issue, label, named[label], sentence)
        elif label == "unclear":
            yield _Reading(scale.issue, label, None, sentence)


def _best(readings: Sequence[_Reading], issue: str, standing: Standing) -> _Reading | None:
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


def _offer(
    chosen: Sequence[_Reading], readings: Sequence[_Reading], standings: Standings
) -> list[Said]:
    if not chosen:
        return []
    span = (
        min(each.sentence.span() for each in chosen)[0],
        max(each.sentence.span() for each in chosen)[1],
    )
    terms = {each.issue: _plain(each.value) for each in chosen if each.value is not None}
    if len(terms) < len(chosen):
        return [Said("unread", span)]
    accepts = all(
        each.role == "accepted" and each.value == standings[each.issue].theirs for each in chosen
    )
    # An offer is plain if it is so anywhere in the message: `I offer 50. I can't go above 50.`
    guessed = frozenset(terms) - {
        r.issue for r in readings if r.plain and r.value == terms.get(r.issue)
    }
    ranks = table("amounts")["ranks"]
    rivals = frozenset(
        (r.issue, r.value) for r in readings if r.role in ranks and r.value is not None
    )
    return [Said("accept" if accepts else "propose", span, terms, guessed=guessed, rivals=rivals)]


def _plain(value: Number) -> Number:
    return int(value) if value == int(value) else value


def _limits(
    readings: Sequence[_Reading], chosen: Sequence[_Reading], standings: Standings
) -> list[Said]:
    """The last on each side of each issue. It is held against its speaker, so all must agree."""
    found, vocabulary = dict[tuple[str, int], Said](), table("amounts")
    offers = {each.issue: each.value for each in chosen}
    for issue, role, value, sentence, _, cue in readings:
        if role not in vocabulary["limits"] or value is None:
            continue
        offer = offers.get(issue)
        standing, side = standings[issue], vocabulary["limits"][role]
        # A limit that is not itself offered may lie beyond the ask, so its words tell the side.
        offered = offer == value or cue == "offer" or (not side and offer is None)
        own_side = standing.side(value if offered else None)
        own_side *= role != "budget"
        side = side or own_side or (0 if offer is None else compare(offer, value))
        if side and side != -own_side and (offer is None or (offer - value) * side >= 0):
            bound = f"{'>=' if side > 0 else '<='} {numeral(_plain(value))}"
            soft = any(word in vocabulary["softeners"] for word in sentence.words)
            found[issue, side] = Said(
                "state", sentence.span(), statement=f"limit {quote(issue)} {bound}", derived=soft
            )
    return list(found.values())
