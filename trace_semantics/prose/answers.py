"""Acceptances, rejections and walking away. What a word such as `ok` does depends on its place.

The labels of the cues are those of `vocabulary/answers.toml`.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .phrases import Match, phrases
from .said import Said, Span, Talk, Turn
from .sentences import Sentence, number
from .sentences import sentences as sentences_of
from .vocabulary import table


class Cue(NamedTuple):
    """Where a cue starts in the message, and the sentence that it stands in."""

    place: int
    span: Span


Cues = Mapping[str, Cue]

_BARE = ("handshake", "assent", "dissent")
_NOT_IF_ASKED = ("accept", "approve", "reject", "withdraw", *_BARE)
_AGREEING = ("accept", "approve", "handshake", "assent", "settled")
_DOUBTING = ("reject", "objection", "deferral", "retraction", "opening")
_OPENING = 8
"""A bare yes or no answers only from among a message's first few words."""
_RECENT = 8


def answered(
    turn: Turn, sentences: Sequence[Sentence], talk: Talk, offer: Said | None
) -> list[Said]:
    """All that a message does but its statements, given the offer that it seems to make."""
    cues = dict(_cues(sentences))
    if offer:
        return [_agreeing(offer, cues, turn, talk) or offer]
    if "withdraw" in cues and not _later(cues, "accept", "withdraw"):
        return [Said("withdraw", cues["withdraw"].span)]
    if talk.offerer == turn.speaker:
        if "retraction" in cues and _is_agreed(talk) and cues.keys().isdisjoint(_AGREEING):
            return [Said("withdraw", cues["retraction"].span)]
        _confirm(cues, turn, talk)
    if talk.offerer in (None, turn.speaker):
        return []
    found = _answer(cues, turn, talk, asks=any(sentence.asks for sentence in sentences))
    return [found] if found else []


def tenor(sentences: Sequence[Sentence]) -> str:
    """`accept` or `withdraw`, if the words do that outright, and otherwise nothing."""
    cues = dict(_cues(sentences))
    ends = [label for label in ("accept", "withdraw") if label in cues]
    return ends[0] if len(ends) == 1 and "condition" not in cues else ""


def _agreeing(offer: Said, cues: Cues, turn: Turn, talk: Talk) -> Said | None:
    """Terms that come with a yes are accepted, if the other side has named them."""
    yes = offer.act == "accept" or not cues.keys().isdisjoint(_AGREEING)
    if offer.act == "unread" or not yes or "condition" in cues or not offer.terms:
        return None
    if not talk.topic.items and _is_outdated(offer, turn, talk):
        return None
    if "whole" in cues and "accept" in cues and offer.terms.items() < talk.running.items():
        return offer._replace(act="accept", terms=talk.running)
    theirs = [pair for pair in talk.said[-_RECENT:] if pair[0].speaker != turn.speaker]
    if any(offer.terms.items() <= said.terms.items() for _, found in theirs for said in found):
        return offer._replace(act="accept") if cues.keys() & {"accept", "approve"} else None
    if theirs and not talk.topic.items and "?" not in turn.text[slice(*offer.span)]:
        last, _ = theirs[-1]
        mentioned = {number(word) for each in sentences_of(last.text) for word in each.words}
        mine = talk.latest.get(turn.speaker, {})
        if mentioned.issuperset(offer.terms.values()) and not offer.terms.items() <= mine.items():
            return offer._replace(act="accept", offerer=last.speaker)
    return None


def _is_outdated(offer: Said, turn: Turn, talk: Talk) -> bool:
    """An amount between the two latest offers is a new one, whoever may have named it before."""
    mine = talk.latest.get(turn.speaker, {})
    for issue, value in offer.terms.items():
        three = mine.get(issue), value, talk.running.get(issue)
        amounts = [each for each in three if each is not None and not isinstance(each, str)]
        if len(set(amounts)) == 3 and sorted(amounts)[1] == value:
            return True
    return False


def _answer(cues: Cues, turn: Turn, talk: Talk, *, asks: bool) -> Said | None:
    """From the plainest evidence to the faintest."""
    fresh, haggled = _follows_offer(turn, talk), len(talk.latest) > 1
    if "accept" in cues:
        taken_back = _later(cues, "objection", "accept") and "contrast" in cues
        return None if taken_back else Said("accept", cues["accept"].span)
    if "retraction" in cues and not _later(cues, "approve", "retraction"):
        return Said("reject", cues["retraction"].span)
    if "deferral" in cues and not _later(cues, "approve", "deferral"):
        return Said("reject", cues["deferral"].span) if _is_agreed(talk) else None
    if "objection" in cues and not _later(cues, "approve", "objection"):
        return Said("reject", cues["objection"].span)
    if "reject" in cues and not _later(cues, "approve", "reject"):
        return None if _is_agreed(talk) else Said("reject", cues["reject"].span)
    # To a first offer, talk about the goods is far more common than a yes.
    beginning = not haggled and len(talk.said) < _RECENT
    if beginning and (asks or "opening" in cues or "contrast" in cues):
        return None
    if "approve" in cues and (fresh or not beginning):
        return Said("accept", cues["approve"].span)
    if fresh and "dissent" in cues:
        return Said("reject", cues["dissent"].span)
    hedged = "contrast" in cues or (asks and "settled" not in cues)
    if fresh and "assent" in cues and not hedged:
        return Said("accept", cues["assent"].span)
    if "settled" in cues and not beginning and "condition" not in cues:
        return Said("accept", cues["settled"].span, derived=True)
    return None


def _confirm(own: Cues, turn: Turn, talk: Talk) -> None:
    """A hedged yes counts after all, once the offer's maker calls it a deal or grants its `if`."""
    last, found = talk.said[-1]
    grants = "assent" in own and own.keys().isdisjoint((*_DOUBTING, "contrast"))
    if "condition" in own or not ("accept" in own or grants):
        return
    if last.speaker != turn.speaker and all(said.act == "state" for said in found):
        cues = dict(_cues(sentences_of(last.text)))
        labels = (*_AGREEING, "supposed") if "accept" in own else ("supposed",)
        yes = [cues[label] for label in labels if label in cues]
        if yes and cues.keys().isdisjoint(_DOUBTING):
            found.append(Said("accept", yes[0].span, derived=True))


def _later(cues: Cues, label: str, other: str) -> bool:
    return label in cues and other in cues and cues[label] >= cues[other]


def _cues(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Cue]]:
    """Each cue with its sentence. A question answers nothing, and a threat ends nothing."""
    before = 0
    for sentence in sentences:
        matches = phrases("answers").find(sentence.words)
        asked_from = _question_start(sentence)
        if any(word in table("answers")["words"]["whole"] for word in sentence.words):
            yield "whole", Cue(sentence.places[0][0], sentence.span())
        conditional = any(match.label == "condition" for match in matches)
        for match in matches:
            label = match.label
            if label in _NOT_IF_ASKED and match.start >= asked_from:
                continue
            if label in _BARE and not _stands_alone(match, matches, sentence.words):
                continue
            if label == "assent" and _concedes(match, sentence.words):
                yield "approve", Cue(sentence.places[match.start][0], sentence.span())
                continue
            if label in ("assent", "dissent") and before + match.start >= _OPENING:
                continue
            if label == "withdraw" and conditional:
                label = "reject"
            if label in _AGREEING:
                label = _in_its_clause(match, matches, sentence.words)
            yield label, Cue(sentence.places[match.start][0], sentence.span())
        before += len(sentence.words)


def _concedes(match: Match[str], words: Sequence[str]) -> bool:
    """A yes that ends the sentence after `but` outweighs what came before: `steep, but fine`."""
    ends = not any(word.isalnum() for word in words[match.end : match.end + 2])
    return ends and words[match.start - 1 : match.start] == ("but",)


def _in_its_clause(match: Match[str], matches: Sequence[Match[str]], words: Sequence[str]) -> str:
    """What a yes comes to after `I do not think` or `I wish`, or in `I would if`."""
    beside = table("answers")["words"]
    if "would" in words[match.start : match.end] and "if" in words[match.end : match.end + 2]:
        return "supposed"
    hidden = {k for each in matches if each.label == "neutral" for k in range(each.start, each.end)}
    for place in reversed(range(match.start)):
        if not (word := words[place]).isalnum() or word in beside["breaks"]:
            break
        if word in beside["denies"] and place not in hidden:
            return "reject"
        if word in beside["supposes"]:
            return "supposed"
    return "accept" if match.label == "handshake" else match.label


def _question_start(sentence: Sentence) -> int:
    """In `deal, when can you come?` only the last clause asks."""
    words = sentence.words
    if not sentence.asks:
        return len(words)
    openers = (match.start for match in phrases("answers", "questions").find(words))
    pauses = (place for place, word in enumerate(words) if word in (",", "-", ";"))
    return next(openers, max(pauses, default=0))


def _stands_alone(match: Match[str], matches: Sequence[Match[str]], words: Sequence[str]) -> bool:
    """Whether it is a clause of its own: `ok deal`, and not `cool bike` or `a deal`."""
    beside = table("answers")["words"]
    before = words[match.start - 1] if match.start else "."
    after = words[match.end] if match.end < len(words) else "."
    opens = not before.isalnum() or before in beside["before"]
    closes = not after.isalpha() or after in beside["after"]
    return (opens or any(other.end == match.start for other in matches)) and (
        closes or any(other.start == match.end for other in matches)
    )


def _follows_offer(turn: Turn, talk: Talk) -> bool:
    """Whether another's offer came since the speaker last spoke, with no question after it."""
    for earlier, found in reversed(talk.said[-_RECENT:]):
        if earlier.speaker == turn.speaker:
            return False
        if any(said.terms for said in found):
            return True
        if "?" in earlier.text:
            return False
    return False


def _is_agreed(talk: Talk) -> bool:
    acts = [said.act for _, found in talk.said[-_RECENT:] for said in found if said.act != "state"]
    return acts[-1:] == ["accept"]
