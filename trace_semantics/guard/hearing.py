"""The readers of prose, fed one message at a time. Nothing here reads the whole history."""

from collections import ChainMap
from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import replace
from typing import Self

from ..deals.language.moves import DealLanguage
from ..deals.proposal import Terms
from ..dialogue import Move
from ..prose import english
from ..prose.alongside import ANSWERS, named_beside, outright, untagged
from ..prose.moves import Bargaining, Statements
from ..prose.said import Said, Talk, Topic, Turn

_RECALLED = 24
"""No reader looks further back than this many messages."""


class _Live(Bargaining):
    """Its moves are handed on after each message, so it can only tell which acts it takes back."""

    unsaid: tuple[str, ...] = ()

    def _reopen(self, *, acceptances: bool = True) -> None:
        self.unsaid += ("withdraw", "accept") if acceptances else ("withdraw",)
        self.withdrawn, self.accepted = [], {} if acceptances else self.accepted

    def _countersign(self, move: Move, terms: Terms) -> None:
        """The deal is the same whoever is taken to have accepted, so it is left as it was made."""

    def follow(self, move: Move) -> None:
        """A move that was made outright, which later words may answer."""
        if move.unread:
            self.hear(move, Said("unread", (0, 0)))
            self.moves.pop()
        elif move.act in ("propose", "end", *ANSWERS):
            self._reopen()
        if move.act == "propose":
            self.table = self.offers[move.content] = move
            self.running = self.held[move.speaker] = dict(move.content.values)
            self.rejected = self.unread = False
        self.rejected |= move.act == "reject"
        self.moves.append(move)


class Hearing:
    """What has been said so far, as far as it gives sense to the next message."""

    def __init__(self, language: DealLanguage) -> None:
        self.issues = language.setup.issues
        self.talk = Talk(Topic.of(language.agents, language.setup))
        self.bargaining, self.statements = _Live(language.setup), Statements(language, ())

    def fork(self) -> Self:
        """One that can hear a draft, and leave this one as it is."""
        other, live = copy(self), copy(self.bargaining)
        other.talk = deepcopy(replace(self.talk, said=[]), {id(self.talk.topic): self.talk.topic})
        other.talk.said = [(turn, list(found)) for turn, found in self.talk.said]
        for name, value in vars(self.bargaining).items():
            if isinstance(value, dict):  # only `offers` grows with the talk
                setattr(live, name, ChainMap({}, value) if name == "offers" else dict(value))
        other.bargaining, other.statements = live, copy(self.statements)
        other.statements.last = dict(self.statements.last)
        return other

    def moves(
        self, talk: Move, given: Sequence[Move], *, in_doubt: bool
    ) -> tuple[list[Move], tuple[str, ...]]:
        """The moves of a message, and the acts read from earlier words that it takes back.

        An offer or answer that is `given` outranks the words, which then only name terms.
        `in_doubt` if it is not known what a yes would accept.
        """
        live, own = self.bargaining, tuple(outright(given, self.issues))
        turn = Turn(talk.speaker or "", untagged(talk.words, given), outright=own)
        live.moves, live.unsaid = [], ()
        last, before = self.talk.said[-1] if self.talk.said else (turn, [])
        known = len(before)
        found = english.heard(turn, self.talk) if turn.text else []
        self.statements.given = {(move.speaker, move.act, move.content) for move in given}
        live.moves += self.statements.made(talk, found)
        if own:
            named = named_beside(given, found, live.table)
            given = [move._replace(named=named) if talk.message else move for move in given]
            found = [said for said in found if said.act == "state"]
        else:
            for said in before[known:]:  # a hedged yes, which this message confirms
                live.hear(Move(0, last.speaker, "say", words=last.text), said)
        for said in found:
            if said.act == "accept" and in_doubt and not said.offerer:
                span, terms = talk.words[slice(*said.span)], Terms(said.terms) or None
                live.moves.append(talk._replace(act="accept", span=span, named=terms))
            else:
                live.hear(talk, said)
        for move in given:
            live.follow(move)
        self._recall(turn, found)
        return live.moves, live.unsaid

    def _recall(self, turn: Turn, found: list[Said]) -> None:
        self.talk.add(turn, found)
        del self.talk.said[:-_RECALLED]
        if any(said.act == "unread" for said in (*found, *turn.outright)):
            self.talk.offerer = turn.speaker  # so that a yes to it is noticed
