"""Which of the items matters more to a speaker.

A place in the order, or a comparison, settles its pairs outright. Every other claim only adds
weight to an item, and a pair is implied once its items lie far enough apart.

`clauses` finds the cues of a sentence, `claims` what each clause claims, and `messages` what they
come to in the light of the message before.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from ...syntax import quote
from ..leanings import Claim, Leaning, Pair, Prompt
from ..said import Said, Span, Talk, Turn
from ..sentences import Sentence
from ..vocabulary import table
from .messages import Claimed, claimed

_WISHES = frozenset(
    verb + amount for verb in ("need", "take") for amount in ("", "_extra", "_much", "_all")
) | {"top", "named"}
_OF_POSITION = frozenset(("opening", "opening_echo", "echo", "later"))
_MARGIN = 1.1
"""How far apart two items must lie, in log odds, for their order to be implied."""
_FADING = 0.4
"""Each message of hints counts less than the one before, as later ones are mostly concessions."""


class Hint(NamedTuple):
    """A reason to move an item up or down, by `strength` times the weight of its kind."""

    kind: str
    item: str
    strength: float
    span: Span


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    items = talk.topic.items
    if len(items) < 2:
        return []
    found, hints = evidence(turn, sentences, talk)
    if not found:
        return []
    own, outright = talk.leanings[turn.speaker], dict[Pair, Span]()
    for claim, span in found:
        for high, low in _settled(claim, items, own):
            outright.pop((low, high), None)
            outright[high, low] = span
            own.state(high, low)
    return [
        *[_said(pair, span, derived=False) for pair, span in outright.items()],
        *[_said(pair, span, derived=True) for pair, span in _implied(hints, items, own)],
    ]


def evidence(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> tuple[Claimed, list[Hint]]:
    """A message's claims and their hints. The speaker's leaning takes note of the message."""
    own = talk.leanings[turn.speaker]
    before = talk.said[-1][0].speaker if talk.said else turn.speaker
    heard = talk.leanings[before].prompt if before != turn.speaker else Prompt()
    found, own.prompt = claimed(sentences, talk.topic, heard)
    if not found:
        return found, []
    kinds = dict(_kinds(found, heard))
    wishes = [
        (item, span) for claim, span in found if claim.kind in _WISHES for item in claim.items
    ]
    if wishes and not own.has_wished:
        # A speaker's very first wish tells most, unless it only takes up what the other named.
        (first, span), own.has_wished = wishes[0], True
        kinds["opening_echo" if first in heard.named else "opening", first] = span
    strength = 1 / (1 + _FADING * own.messages)
    own.messages += 1
    return found, [Hint(kind, item, strength, span) for (kind, item), span in kinds.items()]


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


def _implied(
    hints: Sequence[Hint], items: Sequence[str], own: Leaning
) -> Iterator[tuple[Pair, Span]]:
    """Each new pair that the hints bear out, and that nothing stated so far goes against.

    Two items of which a message says the same are not ordered by which of them it names first.
    """
    fitted, weights = table("priority_weights"), own.weights
    spans: dict[str, Span] = {}
    said: dict[str, set[str]] = {}
    for kind, item, strength, span in hints:
        weights[item] = weights.get(item, 0) + strength * fitted.get(kind, 0)
        spans.setdefault(item, span)
        if kind not in _OF_POSITION:
            said.setdefault(item, set()).add(kind)
    for pair in permutations(items, 2):
        high, low = pair
        if pair in own.pairs or weights.get(high, 0) - weights.get(low, 0) < _MARGIN:
            continue
        if said.get(high) != said.get(low) and not own.ranks(low, high):
            own.state(high, low)
            yield pair, spans.get(high) or spans[low]
