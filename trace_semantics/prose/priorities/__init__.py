"""Which of the items matters more to a speaker.

A place in the order, or a comparison, settles its pairs outright. Every other claim only adds
weight to an item, and a pair is implied if its items lie far enough apart when the talk is over.

`clauses` finds the cues of a sentence, `claims` what each clause claims, and `messages` what they
come to in the light of the message before.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from operator import attrgetter
from typing import NamedTuple

from ...syntax import quote
from ..leanings import Claim, Ground, Leaning, Pair, Prompt
from ..said import Said, Span, Talk, Turn
from ..sentences import Sentence
from ..vocabulary import table
from .messages import Claimed, claimed

_WISHES = frozenset(
    verb + amount for verb in ("need", "take") for amount in ("", "_extra", "_much", "_all")
) | {"top", "named"}
_WAIVERS = frozenset(("spare", "bottom", "third", "give", "give_all", "give_extra", "take_none"))
_OF_ATTENTION = frozenset(("raised", "alone", "leading", "trailing"))
_OF_POSITION = frozenset(("opening", "opening_echo", "echo", "later")) | _OF_ATTENTION
_MARGIN = 0.8
"""How far apart two items must lie, in log odds, for their order to be implied."""
_FADING = 0.3
"""Each message about items counts less than the last, as later ones are mostly concessions."""


class Hint(NamedTuple):
    """A reason to move an item up or down, by `strength` times the weight of its kind."""

    kind: str
    item: str
    strength: float
    span: Span


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    """What a message says outright. Its hints are weighed, and wait for `implied`."""
    items = talk.topic.items
    if len(items) < 2:
        return []
    found, hints = evidence(turn, sentences, talk)
    own, outright = talk.leanings[turn.speaker], dict[Pair, Span]()
    for hint in hints:
        _weigh(hint, len(talk.said), own)
    for claim, span in found:
        for high, low in _settled(claim, items, own):
            outright.pop((low, high), None)
            outright[high, low] = span
            own.state(high, low)
    return [_said(pair, span, derived=False) for pair, span in outright.items()]


def implied(talk: Talk) -> Iterator[tuple[int, Said]]:
    """Each pair that the whole talk bears out, with the turn of its strongest ground.

    Nothing said outright may go against it. Two items of which a speaker says the same are not
    ordered by which of them it names first.
    """
    for own in talk.leanings.values():
        pairs = permutations(talk.topic.items, 2)
        gaps = {(high, low): own.weights[high] - own.weights[low] for high, low in pairs}
        for high, low in sorted(gaps, key=gaps.__getitem__, reverse=True):
            if gaps[high, low] < _MARGIN:
                break
            sides = (high, True), (low, False)
            grounds = [own.grounds[side] for side in sides if side in own.grounds]
            settled = (high, low) in own.pairs or own.ranks(low, high)
            if grounds and own.kinds[high] != own.kinds[low] and not settled:
                own.state(high, low)
                _, turn, span = max(grounds)
                yield turn, _said((high, low), span, derived=True)


def evidence(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> tuple[Claimed, list[Hint]]:
    """A message's claims and their hints. The speaker's leaning takes note of the message."""
    own = talk.leanings[turn.speaker]
    before = talk.said[-1][0].speaker if talk.said else turn.speaker
    heard = talk.leanings[before].prompt if before != turn.speaker else Prompt()
    found, own.prompt = claimed(sentences, talk.topic, heard)
    if not (found or own.prompt.named):
        return found, []
    kinds = dict(_kinds(found, heard))
    wishes = [
        (item, span) for claim, span in found if claim.kind in _WISHES for item in claim.items
    ]
    if wishes and not own.has_wished:
        # A speaker's very first wish tells most, unless it only takes up what the other named.
        (first, span), own.has_wished = wishes[0], True
        kinds["opening_echo" if first in heard.named else "opening", first] = span
    kinds |= dict.fromkeys(_attention(found, own), (0, 0))
    strength = 1 / (1 + _FADING * own.messages)
    own.messages += 1
    return found, [Hint(kind, item, strength, span) for (kind, item), span in kinds.items()]


def _attention(found: Claimed, own: Leaning) -> Iterator[tuple[str, str]]:
    """People bring up first, and dwell on, what they care about, in whatever words."""
    waived = {item for claim, _ in found if claim.kind in _WAIVERS for item in claim.items}
    named = own.prompt.named
    for k, item in enumerate(named):
        if item not in waived:
            yield "trailing" if k else "leading" if named[1:] else "alone", item
            if not (k or own.messages):
                yield "raised", item


def _weigh(hint: Hint, turn: int, own: Leaning) -> None:
    """Where an item is named adds weight, but only a claim is a ground for a statement."""
    kind, item, strength, span = hint
    weight = strength * table("priority_weights").get(kind, 0)
    own.weights[item] += weight
    if kind not in _OF_POSITION:
        own.kinds[item].add(kind)
        side, ground = (item, weight > 0), Ground(abs(weight), turn, span)
        own.grounds[side] = max(ground, own.grounds.get(side, ground), key=attrgetter("force"))


def _kinds(found: Claimed, heard: Prompt) -> Iterator[tuple[tuple[str, str], Span]]:
    for claim, span in found:
        for item in claim.items:
            echo = ("echo",) if claim.kind in _WISHES and item in heard.named else ()
            for kind in (claim.kind, *claim.shades, *echo):
                yield (kind, item), span
        for item in claim.below:
            yield ("under", item), span


def _said(pair: Pair, span: Span, *, derived: bool) -> Said:
    return Said("state", span, {}, f"prefer {quote(pair[0])} over {quote(pair[1])}", derived)


def _settled(claim: Claim, items: Sequence[str], own: Leaning) -> list[Pair]:
    """A second or later place settles something only once the places above it are known."""
    kind, its = claim.kind, claim.items
    if kind == "over":
        return [(high, low) for high, low in product(its, claim.below) if high != low]
    if kind == "order":
        return list(combinations(its, 2))
    if kind == "top" and "also" in claim.shades and own.placed:  # no change of mind, but a tie
        return [(high, low) for high, low in product(its, items) if low not in (*its, *own.placed)]
    if kind == "bottom" or (kind == "third" and len(items) == 3):
        return [(high, low) for high, low in product(items, its) if high not in its]
    if kind == "top":
        own.placed = ()
    elif kind not in ("second", "third", "next") or not own.placed or own.placed[0] in its:
        return []
    above = [item for item in own.placed[: 1 if kind == "second" else None] if item not in its]
    own.placed = (*above, *its)
    return list(product(its, [item for item in items if item not in own.placed]))
