"""Offers, preferences and limits on issues that list their values.

`listed` finds the values that a sentence names. Here the cues in each one's clause tell whether it
is offered, accepted, refused or only mentioned.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..deals.proposal import Terms, Value
from ..syntax import quote
from ..syntax.numbers import numeral
from .listed import Mention, Menu, mentions, menu
from .phrases import Match, Words, phrases
from .said import Said, Span, Talk, Turn
from .sentences import Sentence
from .sentences import sentences as split

_RECENT = 3
"""How many earlier messages show which issue is under discussion."""
_TAIL = 200
"""And how much of the end of each."""
_FRAGMENT = 4
"""So few words, with no verb known to us, can only be naming terms."""


class _Term(NamedTuple):
    """A value, and what its sentence does with it. `bound` is `<=`, `>=` or `last`, if any."""

    issue: str
    value: Value
    stance: str
    span: Span
    bound: str | None = None


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    choices = menu(talk.topic)
    if not choices.values:
        return []
    discussed, terms, stated = _discussed(talk, choices), list[_Term](), list[Said]()
    for sentence in sentences:
        named = mentions(sentence.words, choices, discussed)
        discussed = _latest_first(sentence.words, choices, discussed)
        if not named:
            continue
        own = list(_terms(sentence, named, choices))
        for better, worse in _rankings(sentence, named):
            own = [term for term in own if term[:2] != worse[:2]]
            if len(talk.topic.issues) > 1:
                statement = f"prefer {Terms([better[:2]])!r} over {Terms([worse[:2]])!r}"
                stated.append(Said("state", sentence.span(), statement=statement))
        stated += () if sentence.asks else _limits(own, turn, talk)
        terms += own
    return stated + (_offer(terms, turn, talk) if turn.in_full else [])


def _discussed(talk: Talk, choices: Menu) -> list[str]:
    issues = list[str]()
    for turn, found in talk.said[-_RECENT:] if len(talk.topic.issues) > 1 else ():
        issues = [*(issue for said in found for issue in said.terms), *issues]
        for sentence in split(turn.text[-_TAIL:]):
            issues = _latest_first(sentence.words, choices, issues)
    return issues or list(choices.values)[: len(talk.topic.issues) == 1]


def _latest_first(words: Words, choices: Menu, earlier: Sequence[str]) -> list[str]:
    named = [issue for (issue, value), _, _ in choices.names(words) if value is None]
    return list(dict.fromkeys((*reversed(named), *earlier)))


def _clauses(words: Words) -> Iterator[Span]:
    start = 0
    for label, first, end in phrases("choices", "clauses").find(words):
        if label != "neutral":
            yield start, first
            start = end if label == "joins" else first + (words[first] != "the")
    yield start, len(words)


def _cues(section: str, words: Words) -> list[Match[str]]:
    return [cue for cue in phrases("choices", section).find(words) if cue.label != "neutral"]


def _terms(sentence: Sentence, named: Sequence[Mention], choices: Menu) -> Iterator[_Term]:
    for start, end in _clauses(sentence.words):
        words = sentence.words[start:end]
        inside = [
            each._replace(start=max(0, each.start - start), end=each.end - start)
            for each in named
            if start < each.end <= end
        ]
        for each in inside:
            stance, bound = _stance(each, words, inside)
            value = each.value
            if stance == "refused" and each.issue in choices.switches:
                (value,) = set(choices.switches[each.issue]) - {value}
                stance = "offered"
            elif not stance and each.bare and len(named) == 1 and len(words) > _FRAGMENT:
                continue
            if sentence.asks and stance == "accepted":
                stance = "offered"
            if sentence.asks and (stance == "either" or _inquires(each, words, stance)):
                continue
            yield _Term(each.issue, value, stance or "offered", sentence.span(), bound)


def _inquires(mention: Mention, words: Words, stance: str | None) -> bool:
    """`Is parking included?` asks for a fact, and so does a bare `parking?`."""
    return mention.bare and (not stance or words[0] in ("is", "are", "does"))


def _stance(
    mention: Mention, words: Words, others: Sequence[Mention]
) -> tuple[str | None, str | None]:
    """What a clause does with a value, if it has a cue; and the bound that it sets, if any."""
    head, tail = words[: mention.start], words[mention.end :]
    before = _governing(_cues("before", head))
    limit = _limit(mention, words, others)
    if side := _compared(mention, head):
        return ("offered", side) if before == "refused" or limit == side else ("mentioned", None)
    if head[-1:] == ("from",) and "to" in tail:
        return "mentioned", None
    if before in ("refused", "mentioned"):
        return before, None
    if limit:
        return "offered", limit
    after = next((cue.label for cue in _cues("after", tail)), None)
    if after == "refused" or (after and not before):
        return after, None
    rivals = (each for each in others if each.issue == mention.issue and each != mention)
    if any(_are_alternatives(mention, each, words) for each in rivals):
        return "either", None
    return before, None


def _governing(cues: Sequence[Match[str]]) -> str | None:
    """The last cue, but a verb is subject to what led up to it, as in `not able to offer`."""
    return next((c.label for c in reversed(cues) if c.label != "offered"), "offered" if cues else None)


def _compared(mention: Mention, head: Words) -> str | None:
    near = head[-_FRAGMENT:] if isinstance(mention.value, str) else head[-3:]
    return next((cue.label for cue in _cues("comparisons", near)), None)


def _limit(mention: Mention, words: Words, others: Sequence[Mention]) -> str | None:
    """A cue for a last word bears on the value nearest to it."""
    for label, start, end in _cues("limits", words):
        if mention == min(others, key=lambda each: max(each.start - end, start - each.end)):
            return label
    return None


def _are_alternatives(one: Mention, other: Mention, words: Words) -> bool:
    return "or" in words[min(one.end, other.end) : max(one.start, other.start)]


def _rankings(sentence: Sentence, named: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Each two values of an issue that the speaker ranks, the better first."""
    for start, end in () if sentence.asks else _clauses(sentence.words):
        for one, other in pairwise(each for each in named if start < each.end <= end):
            head = sentence.words[start : one.start]
            doubted = _governing(_cues("before", head)) in ("refused", "mentioned")
            if one.issue != other.issue or one.value == other.value or doubted:
                continue
            between = sentence.words[one.end : other.start]
            links = {cue.label for cue in _cues("ranking", between)}
            opened = any(cue.label == "opens" for cue in _cues("ranking", head))
            if "worse" in links:
                yield other, one
            elif "better" in links or (opened and "between" in links):
                yield one, other


def _limits(terms: Sequence[_Term], turn: Turn, talk: Talk) -> Iterator[Said]:
    """A last word beside other terms may hold only with them, so it is no more than implied."""
    for issue, value, _, span, bound in terms:
        if not bound or isinstance(value, str):
            continue
        if bound == "last":
            asked = _theirs(issue, turn, talk)
            if asked is None or isinstance(asked, str) or asked == value:
                continue
            bound = "<=" if asked > value else ">="
        hedged = any(term.issue != issue for term in terms)
        statement = f"limit {quote(issue)} {bound} {numeral(value)}"
        yield Said("state", span, statement=statement, derived=hedged)


def _theirs(issue: str, turn: Turn, talk: Talk) -> Value | None:
    """The value in another's latest offer."""
    offers = (terms for agent, terms in talk.latest.items() if agent != turn.speaker)
    return next((terms[issue] for terms in offers if issue in terms), None)


def _offer(terms: Sequence[_Term], turn: Turn, talk: Talk) -> list[Said]:
    """The last value offered on each issue. One that is accepted, and stands already, is not new."""
    last = {t.issue: t for t in terms if t.stance in ("offered", "accepted", "either")}
    if not last:
        return []
    new = [
        term
        for issue, term in last.items()
        if term.stance != "accepted"
        or not term.value == talk.running.get(issue) == _theirs(issue, turn, talk)
    ]
    kept = new or list(last.values())
    span = min(term.span[0] for term in kept), max(term.span[1] for term in kept)
    if any(term.stance == "either" for term in kept):
        return [Said("unread", span)]
    return [Said("propose" if new else "accept", span, {t.issue: t.value for t in kept})]
