"""Words that come with a call or a tag. A whole log and a live guard both read them this way."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from ..deals.proposal import Alongside, Domain, Terms, Value
from ..dialogue import Move
from .said import Said

ANSWERS = ("accept", "reject", "withdraw")
_ON_TERMS = ("propose", "accept")


def untagged(words: str, moves: Sequence[Move]) -> str:
    """With the tags of offers and acceptances blanked, lest they pass for talk."""
    for move in moves:
        if move.span and move.act in _ON_TERMS and move.named is None:
            words = words.replace(move.span, " " * len(move.span))
    return words


def outright(moves: Sequence[Move], issues: Mapping[str, Domain]) -> Iterator[Said]:
    """The offers and answers among some moves, as a reader is to remember them."""
    for move in moves:
        act = "unread" if move.unread else move.act
        if act == "propose":
            terms = move.content.values.items() if isinstance(move.content, Terms) else ()
            usable = {k: v for k, v in terms if k in issues and _fits(v, issues[k])}
            yield Said("propose", (0, 0), usable)
        elif act in ("unread", *ANSWERS):
            yield Said(cast(Any, act), (0, 0))


def _fits(value: Value, domain: Domain) -> bool:
    """Readers reckon with a numeric issue's values."""
    return value in domain if isinstance(domain, tuple) else not isinstance(value, str)


def named_beside(moves: Sequence[Move], found: Sequence[Said], table: Move | None) -> Alongside:
    """The terms that a message's words plainly offer or accept. `table` is the offer before it.

    They are held against the speaker, so an issue is left out if its value is a guess, or if the
    words can as well be taken to name the move's own.
    """
    made = [move.content or (table and table.content) for move in moves if move.act in _ON_TERMS]
    if len(made) > 1:  # there is no telling which of them the words are about
        return Alongside({})
    own = {term for each in made if isinstance(each, Terms) for term in each.values.items()}
    named = dict[str, Value]()
    for said in found:
        unsure = said.guessed | {issue for issue, _ in said.rivals & own}
        named |= {k: v for k, v in said.terms.items() if k not in unsure or (k, v) in own}
    return Alongside(named)
