"""Acceptances, rejections and walking away. What a word such as `ok` does depends on its place."""

from collections.abc import Mapping, Sequence

from .phrases import phrases
from .said import Said, Span, Talk, Turn
from .sentences import Sentence

_ANSWERS = ("accept", "assent", "reject", "dissent", "withdraw")
_OPENING = 4
"""A bare yes or no answers only from among a message's first few words."""


def answered(
    turn: Turn, sentences: Sequence[Sentence], talk: Talk, offer: Said | None
) -> list[Said]:
    """All that a message does but its statements, given the offer that it seems to make."""
    cues = _cues(sentences)
    if offer:
        agrees = offer.act == "propose" and "accept" in cues and _was_offered(offer, turn, talk)
        return [offer._replace(act="accept") if agrees else offer]
    if "withdraw" in cues and "condition" not in cues:
        return [Said("withdraw", cues["withdraw"])]
    if talk.offerer in (None, turn.speaker):
        return []
    fresh = _follows_offer(turn, talk)
    if "accept" in cues and cues["accept"] >= cues.get("reject", (0, 0)):
        return [Said("accept", cues["accept"])]
    if span := cues.get("reject") or cues.get("withdraw") or (fresh and cues.get("dissent")):
        return [Said("reject", span)] if fresh or not _is_agreed(talk) else []
    if fresh and "assent" in cues:
        return [Said("accept", cues["assent"])]
    if "settled" in cues:
        return [Said("accept", cues["settled"], derived=True)]
    return []


def _cues(sentences: Sequence[Sentence]) -> Mapping[str, Span]:
    """The last sentence to have each kind of cue. A question answers nothing."""
    found, before = dict[str, Span](), 0
    for sentence in sentences:
        words = sentence.words
        asked_from = _question_start(words) if sentence.asks else len(words)
        for label, start, _ in phrases("answers").find(words):
            if label in ("assent", "dissent") and before + start >= _OPENING:
                continue
            if label not in _ANSWERS or start < asked_from:
                found[label] = sentence.span()
        before += len(words)
    return found


def _question_start(words: Sequence[str]) -> int:
    """In `deal, when can you come?` only the last clause asks."""
    return max((k for k, word in enumerate(words) if word in (",", "-", ";")), default=0)


def _was_offered(offer: Said, turn: Turn, talk: Talk) -> bool:
    theirs = (terms for agent, terms in talk.latest.items() if agent != turn.speaker)
    return any(offer.terms.items() <= terms.items() for terms in theirs)


def _follows_offer(turn: Turn, talk: Talk) -> bool:
    """Whether another's offer came since the speaker last spoke."""
    for earlier, found in reversed(talk.said[-3:]):
        if earlier.speaker == turn.speaker:
            return False
        if any(said.act == "propose" for said in found):
            return True
    return False


def _is_agreed(talk: Talk) -> bool:
    acts = [said.act for _, found in talk.said[-8:] for said in found if said.act != "state"]
    return acts[-1:] == ["accept"]
