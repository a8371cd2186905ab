"""The claims of a whole message, read in the light of the message that it answers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from ...deals.language.setup import Named
from ...deals.proposal import Range
from ..leanings import Claim, Prompt
from ..phrases import Match, Phrases, lexicon
from ..said import Span, Topic
from ..sentences import Sentence
from ..vocabulary import table
from .claims import PLACE_CUES, claims, names, place
from .clauses import Clause, clauses

Claimed = Sequence[tuple[Claim, Span]]

_PLACES = ("top", "second", "third", "next", "bottom")
_WANTS = ("need", "need_extra", "need_much")
_REPEATABLE = frozenset((*_PLACES, *_WANTS, "over", "spare"))


def claimed(sentences: Sequence[Sentence], topic: Topic, heard: Prompt) -> tuple[Claimed, Prompt]:
    known, units = _declared(topic)
    made: list[tuple[Claim, Span]] = []
    meant, named, last, asked = heard.named, dict[str, None](), None, None
    for sentence in sentences:
        found = [Match(k, a, b) for (k, _), a, b in known.find(sentence.words) if k in units]
        if not (found or _telling().find(sentence.words)):
            last = last if sentence.asks else None
            continue
        parts, count = clauses(sentence, found, units), len(made)
        asks_throughout = _opens_asking(sentence, parts)
        for clause in parts:
            asks = asks_throughout or (sentence.asks and clause is parts[-1])
            if sentence is sentences[0] and not (made or asks or clause.lists):
                made += [(claim, sentence.span()) for claim in _agreed(clause, heard)]
            for claim in claims(clause, meant if len(meant) == 1 else (), asks=asks):
                made.append((_following(claim, clause, made, heard.asked), sentence.span()))
            if clause.lists:
                meant = names(clause.lists[0])
                named |= dict.fromkeys(meant)
        if len(made) > count:
            last = made[-1][0]
        elif not sentence.asks:
            last = None
        if sentence.asks or asks_throughout:
            asked = _asked(sentence, parts, last) or asked
    return made, Prompt(tuple(named), last if last and last.kind in _REPEATABLE else None, asked)


@lru_cache(maxsize=64)
def _declared(topic: Topic) -> tuple[Phrases[Named], Mapping[str, int]]:
    """The names of the issues, and the units of each item."""
    ranges = {issue: domain for issue, domain in topic.issues if isinstance(domain, Range)}
    return lexicon(topic), {item: int(ranges[item].high) for item in topic.items}


@cache
def _telling() -> Phrases[str]:
    """A sentence that names no item is worth reading only if it has one of these."""
    known = table("priorities")
    cues = (*PLACE_CUES, "same", "yes", "back")
    return Phrases({cue: known["phrases"][cue] for cue in cues}, known["classes"])


def _opens_asking(sentence: Sentence, parts: Sequence[Clause]) -> bool:
    """`Is tea…` asks even with no question mark, and `what I need is…` does not even with one."""
    first = sentence.words[0]
    if first not in table("priorities")["asking"] or not parts or parts[0].cues[0] == "me":
        return False
    return sentence.asks or parts[0].cues[0] in ("is", "asks", "asks_you")


def _agreed(clause: Clause, heard: Prompt) -> Iterator[Claim]:
    """`Same here`, or a `yes` to `is tea your top priority?`"""
    if "same" in clause.cues and heard.claimed:
        yield heard.claimed
    elif clause.cues == ["yes"] and heard.asked and len(heard.asked.items) == 1:
        yield heard.asked


def _following(claim: Claim, clause: Clause, before: Claimed, asked: Claim | None) -> Claim:
    """A bare item takes its place from the question that it answers, or from the item before."""
    if before:
        previous = before[-1][0]
        if claim.kind == "then" and previous.kind in _PLACES[:-1]:
            return Claim("next", claim.items)
        if claim.kind == "then" and previous.kind == "over":
            return Claim("over", previous.below, claim.items)
        return claim
    wants = claim.kind in _WANTS and len(clause.lists[0]) == 1 and "also" not in clause.cues
    if not asked or not (claim.kind == "named" or (wants and asked.kind == "top")):
        return claim
    if len(asked.items) < 2:
        return Claim(asked.kind, claim.items)
    others = tuple(item for item in asked.items if item not in claim.items)
    if len(others) == len(asked.items) or asked.kind not in ("top", "bottom"):
        return claim
    high, low = (claim.items, others) if asked.kind == "top" else (others, claim.items)
    return Claim("over", high, low)


def _asked(sentence: Sentence, parts: Sequence[Clause], last: Claim | None) -> Claim | None:
    """`What do you need most?`, `do you prefer tea or rice?`, or `and you?` after a claim."""
    if parts and "back" in parts[-1].cues:
        return Claim(last.kind, ()) if last and last.kind in _PLACES else None
    for k, clause in enumerate(parts):
        if "me" in clause.cues:
            continue
        items = names([each for part in parts[k:] for listed in part.lists for each in listed])
        values = "greater" in clause.cues or "need" in clause.cues
        chooses = values and len(items) > 1 and "or" in sentence.words
        if kind := place(clause) or "top" * chooses:
            return Claim(kind, items)
    return None
