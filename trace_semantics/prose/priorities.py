"""Which of the items matters more to a speaker.

A place in the order, or a comparison, settles its pairs outright. Every other claim only adds
weight to an item, and a pair is implied once its items lie far enough apart.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product

from ..deals.proposal import Range
from ..syntax import quote
from .claims import PLACES, Claim, claims
from .clauses import clauses
from .leanings import Leaning, Pair
from .phrases import Match, lexicon
from .said import Said, Span, Talk, Topic, Turn
from .sentences import Sentence
from .vocabulary import table


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    items = talk.topic.items
    if len(items) < 2:
        return []
    own = talk.leanings[turn.speaker]
    before = talk.said[-1][0].speaker if talk.said else turn.speaker
    heard = talk.leanings[before] if before != turn.speaker else Leaning()
    found = list(_claims(sentences, talk.topic, own, heard))
    if not found:
        return []
    outright: dict[Pair, Span] = {}
    placed: tuple[str, ...] = ()
    for claim, span in found:
        for pair in _settled(claim, placed, items, own):
            outright.pop((pair[1], pair[0]), None)
            outright[pair] = span
            own.state(pair, outright=True)
        placed = (*placed, *claim.items) if claim.kind in ("top", "second") else placed
    spans = _weigh(found, own)
    return [
        *(_said(pair, span, derived=False) for pair, span in outright.items()),
        *(_said(pair, span, derived=True) for pair, span in _implied(items, own, spans)),
    ]


def _said(pair: Pair, span: Span, *, derived: bool) -> Said:
    statement = f"prefer {quote(pair[0])} over {quote(pair[1])}"
    return Said("state", span, statement=statement, derived=derived)


@lru_cache(maxsize=64)
def _units(topic: Topic) -> Mapping[str, int]:
    return {k: int(v.high) for k, v in topic.issues if k in topic.items and isinstance(v, Range)}


def _claims(
    sentences: Sequence[Sentence], topic: Topic, own: Leaning, heard: Leaning
) -> Iterator[tuple[Claim, Span]]:
    names, units = lexicon(topic), _units(topic)
    meant, named, asked = heard.named if len(heard.named) == 1 else (), {}, ""
    made: list[Claim] = []
    for sentence in sentences:
        found = [Match(k, a, b) for (k, _), a, b in names.find(sentence.words) if k in units]
        parts = list(clauses(sentence, found, units))
        for clause in parts:
            asks = sentence.asks and clause is parts[-1]
            if asks or "asks" in clause.cues:
                asked = next((place for place in PLACES if place in clause.cues), asked)
            for claim in claims(clause, meant, asks=asks):
                if claim.kind in ("named", "need") and heard.asked and not made:
                    claim = claim._replace(kind=heard.asked if claim.kind == "named" else "need")
                if claim.kind == "then" and made and made[-1].kind in ("top", "second", "first"):
                    claim = claim._replace(kind="second")
                made.append(claim)
                yield claim, sentence.span()
            if clause.lists:
                meant = tuple(mention.item for mention in clause.lists[0])
                named |= dict.fromkeys(meant)
    own.named, own.asked = tuple(named), asked


def _settled(claim: Claim, placed: Sequence[str], items: Sequence[str], own: Leaning) -> list[Pair]:
    rest = [item for item in items if item not in claim.items]
    if claim.kind == "top":
        return list(product(claim.items, rest))
    if claim.kind == "bottom":
        return list(product(rest, claim.items))
    if claim.kind == "second" and placed:
        return list(product(claim.items, (item for item in rest if item not in placed)))
    return [(high, low) for high, low in product(claim.items, claim.below) if high != low]


def _weigh(found: Sequence[tuple[Claim, Span]], own: Leaning) -> Mapping[str, Span]:
    weights, spans = table("priorities")["weights"], {}
    for claim, span in found:
        if weight := weights["claims"].get(claim.kind):
            times = 1 if own.weights else weights["opening"]
            for item in claim.items:
                own.weights[item] += weight * times
                spans[item] = span
    return spans


def _implied(
    items: Sequence[str], own: Leaning, spans: Mapping[str, Span]
) -> Iterator[tuple[Pair, Span]]:
    margin = table("priorities")["weights"]["margin"]
    for pair in permutations(items, 2):
        high, low = pair
        span = spans.get(high) or spans.get(low)
        apart = own.weights[high] - own.weights[low] >= margin
        if span and apart and pair not in own.pairs and not own.ranks(low, high):
            own.state(pair, outright=False)
            yield pair, span
