"""Offers, preferences and limits on issues that list their values.

`menu` has the ways to write each value, `listed` finds those that a sentence names, and `stances`
what it does with each.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...deals.proposal import Terms, Value
from ...syntax import quote
from ...syntax.numbers import numeral
from ..phrases import Words, phrases
from ..said import Said, Talk, Turn
from ..sentences import Sentence
from ..sentences import sentences as split
from .listed import chosen
from .menu import Menu, kind, menu
from .stances import Term, clauses, terms

_RECENT, _TAIL = 3, 200
"""The issue under discussion shows in so many earlier messages, and so much of each one's end."""


def read(turn: Turn, sentences: Sequence[Sentence], talk: Talk) -> list[Said]:
    choices = menu(talk.topic)
    if not choices.values:
        return []
    discussed, found, stated = _discussed(talk, choices), list[Term](), list[Said]()
    for sentence in sentences:
        names = choices.names(sentence.words)
        parts = list(
            clauses(sentence.words, chosen(sentence, turn.text, names, discussed, choices))
        )
        titles = [issue for (issue, value), _, _ in reversed(names) if value is None]
        discussed = list(dict.fromkeys((*titles, *discussed)))
        own = list(terms(sentence, parts, choices))
        for better, worse in (pair for clause in parts for pair in clause.rankings()):
            own = [term for term in own if term[:2] != worse[:2]]
            listed = {better.value, worse.value} <= {*choices.values[better.issue]}
            if listed and len(talk.topic.issues) > 1 and not sentence.asks:
                statement = f"prefer {Terms([better[:2]])!r} over {Terms([worse[:2]])!r}"
                stated.append(Said("state", sentence.span(), statement=statement))
        stated += () if sentence.asks else _limits(own, turn, talk)
        found += () if sentence.asks and _echoes(own, turn, talk) else own
    if not turn.in_full:
        return stated
    found += _instead(found, sentences, talk, choices)
    return stated + (
        _offer(found, sentences, turn, talk) or _halfway(sentences, discussed, turn, talk)
    )


def _discussed(talk: Talk, choices: Menu) -> list[str]:
    """The issues lately spoken of, the last first."""
    if len(talk.topic.issues) == 1:
        return list(choices.values)
    return [
        issue
        for turn, found in reversed(talk.said[-_RECENT:])
        for issue in (*_titles(turn.text[-_TAIL:], choices), *(i for s in found for i in s.terms))
    ]


@lru_cache(maxsize=_RECENT + 1)
def _titles(text: str, choices: Menu) -> Words:
    names = [name for sentence in split(text) for name in choices.names(sentence.words)]
    return tuple(issue for (issue, value), _, _ in reversed(names) if value is None)


def _theirs(issue: str, turn: Turn, talk: Talk) -> Value | None:
    """The value in another's latest offer."""
    offers = (offer for agent, offer in talk.latest.items() if agent != turn.speaker)
    return next((offer[issue] for offer in offers if issue in offer), None)


def _echoes(found: Sequence[Term], turn: Turn, talk: Talk) -> bool:
    """`40k?` only repeats the other's terms, and to take it for an offer would accept them."""
    return all(t.stance == "named" and t.value == _theirs(t.issue, turn, talk) for t in found)


def _limits(found: Sequence[Term], turn: Turn, talk: Talk) -> Iterator[Said]:
    """A last word beside other terms may hold only with them, so it is no more than implied."""
    hedged = len({term.issue for term in found}) > 1
    for issue, value, _, span, bound in found:
        if not bound or any(isinstance(each, str) for each in menu(talk.topic).values[issue]):
            continue
        asked = _theirs(issue, turn, talk)
        if isinstance(value, str) or isinstance(asked, str):
            continue
        if bound == "last":
            if asked is None or asked == value:
                continue
            bound = "<=" if asked > value else ">="
        statement = f"limit {quote(issue)} {bound} {numeral(value)}"
        yield Said("state", span, statement=statement, derived=hedged)


def _instead(
    found: Sequence[Term], sentences: Sequence[Sentence], talk: Talk, choices: Menu
) -> list[Term]:
    """`I can't do express, but 90 is fine` leaves the other of two values, not express."""
    settled = {term.issue for term in found if term.stance != "refused"}
    refused = [t for t in found if t.issue not in settled and talk.running.get(t.issue) == t.value]
    if not refused:
        return []
    figures = sum(word[0].isdecimal() for sentence in sentences for word in sentence.words)
    if not settled and figures <= sum(not isinstance(term.value, str) for term in found):
        return []  # it offers nothing, and only rejects
    return [
        term._replace(value=other, stance="named")
        for term in refused
        if len(others := set(choices.values[term.issue]) - {term.value}) == 1
        for other in others
    ]


def _offer(
    found: Sequence[Term], sentences: Sequence[Sentence], turn: Turn, talk: Talk
) -> list[Said]:
    """The last value put forward on each issue, and one with a cue before one without."""
    ranked = sorted(found, key=lambda term: term.stance != "named")
    last = {term.issue: term for term in ranked if term.stance != "refused"}
    if not last:
        return []
    standing = {
        issue
        for issue, term in last.items()
        if term.value == talk.running.get(issue) == _theirs(issue, turn, talk)
    }
    new = [t for t in last.values() if t.stance != "accepted" or t.issue not in standing]
    assents = sentences[0].words[0] in kind("assenting") and not sentences[-1].asks
    if assents and standing == last.keys() and talk.offerer != turn.speaker:
        new = []
    kept = new or list(last.values())
    span = min(term.span[0] for term in kept), max(term.span[1] for term in kept)
    if any(term.stance == "either" for term in kept):
        return [Said("unread", span)]
    return [Said("propose" if new else "accept", span, {term.issue: term.value for term in kept})]


def _halfway(
    sentences: Sequence[Sentence], discussed: Sequence[str], turn: Turn, talk: Talk
) -> list[Said]:
    """`Meet in the middle` offers the listed number, if there is one, between the two sides'."""
    issue = discussed[0] if discussed else ""
    own, theirs = talk.latest.get(turn.speaker, {}).get(issue), _theirs(issue, turn, talk)
    numbers = menu(talk.topic).numbers.get(issue)
    if not numbers or own is None or theirs is None or own == theirs:
        return []
    for sentence in sentences:
        if {cue.label for cue in phrases("choices", "halving").find(sentence.words)} == {"halves"}:
            for middle in numbers:
                if not isinstance(own, str) and 2 * middle - own == theirs:
                    return [Said("propose", sentence.span(), {issue: middle})]
            return [Said("unread", sentence.span())]
    return []
