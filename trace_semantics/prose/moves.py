"""From what was said in each message to the moves of a transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, cast

from ..deals.games.general import General
from ..deals.language.moves import DealLanguage
from ..deals.language.setup import Setup
from ..deals.notation import observed
from ..deals.proposal import Terms, Value
from ..dialogue import Move, Transcript
from ..dialogue.trace import Replay, late_entries
from ..syntax import InputError, Place, Scanner
from ..syntax.wording import counted, listing
from ..together.switches import BEGIN, RESUME, is_aside
from .alongside import named_beside, outright, untagged
from .said import Said, Topic, Turn

NO_OFFER = "no offer was found"
_DECLARE = (
    "in a --setup file, write `issue price: 0..1000` for a price, `issue delivery: standard, "
    "express` for a choice, or `agents: ann, bob` and `item water: 3` for things to divide"
)


class _Message(NamedTuple):
    """Its number, and the moves that the log itself has for it. The first has its words."""

    number: int
    moves: Sequence[Move]
    aside: bool = False
    """Whether it is part of an embedded game, so that its words cannot bargain."""

    def turn(self, setup: Setup, *, structured: bool) -> Turn:
        first = self.moves[0]
        if self.aside:
            return Turn(first.speaker or "", "")
        text = untagged(first.words, self.moves) if first.speaker else ""
        own = tuple(outright(self.moves, setup.issues)) if structured else ()
        in_full = not structured or any(move.act != "say" for move in self.moves)
        return Turn(first.speaker or "", text, in_full, own)


def with_prose(transcript: Transcript, model: str | None = None) -> Transcript:
    """The transcript with the moves that its words make, as read by rule or by a model."""
    protocol, place = transcript.protocol, Place(transcript.source)
    if not (language := protocol.language.part(DealLanguage)):
        raise InputError(f"--prose reads negotiations, and this is under {protocol.name}", place)
    if not language.setup.issues:
        raise InputError("--prose needs to know what is at issue", place, _DECLARE)
    structured = any(move.act == "propose" and language.owns(move) for move in transcript.moves)
    messages = list(_messages(transcript.moves))
    turns = [message.turn(language.setup, structured=structured) for message in messages]
    topic = Topic.of(language.agents, language.setup)
    if model:
        from .model import read as ask

        said = ask(topic, turns, model)
    else:
        from .english import read

        said = read(topic, turns)
    bargaining = Bargaining(language.setup)
    statements = Statements(language, list(filter(language.owns, transcript.moves)))
    for message, found in zip(messages, said, strict=True):
        if message.aside:
            bargaining.moves += (move._replace(message=message.number) for move in message.moves)
            continue
        talk = message.moves[0]._replace(act="say", content=None, message=message.number)
        start = len(bargaining.moves)
        bargaining.moves += statements.made(talk, found)
        for each in () if structured else found:
            bargaining.hear(talk, each)
        named = named_beside(message.moves, found if structured else (), bargaining.table)
        for move in message.moves:
            if move.act != "say" or len(bargaining.moves) == start:
                bargaining.keep(move._replace(message=message.number, named=named))
    moves = tuple(_in_order(_within_the_game(transcript, bargaining.moves)))
    return replace(transcript, moves=moves, warnings=(*transcript.warnings, *_doubts(moves)))


def _messages(moves: Sequence[Move]) -> Iterator[_Message]:
    """Outside a chat, each move counts as a message."""
    numbered, depth = enumerate(moves, 1), 0
    for number, own in groupby(numbered, lambda pair: pair[1].message or pair[0]):
        said = [move for _, move in own]
        yield _Message(number, said, depth > 0 or any(map(is_aside, said)))
        for move in said:
            depth = max(0, depth + (move.act == BEGIN) - (move.act == RESUME))


def _resting(talk: Move, said: Said) -> Move:
    start, end = said.span
    return talk._replace(
        span=talk.words[start:end], named=Terms(said.terms) or None, derived=said.derived
    )


class Statements:
    """Each agent's statements, less those that only repeat what it has just said."""

    def __init__(self, language: DealLanguage, moves: Sequence[Move]) -> None:
        self.language = language
        stated = (move for move in moves if move.act in ("prefer", "limit"))
        self.given = {(move.speaker, move.act, move.content) for move in stated}
        self.last: dict[str | None, list[tuple[str, bool]]] = {}

    def made(self, talk: Move, found: Sequence[Said]) -> Iterator[Move]:
        if not (stated := [said for said in found if said.act == "state"]):
            return
        before = self.last.get(talk.speaker, [])
        self.last[talk.speaker] = [(said.statement, said.derived) for said in stated]
        for said in stated:
            act, content = self.language.parse(Scanner(said.statement))
            repeated = (said.statement, False) in before or (said.statement, said.derived) in before
            if not repeated and (talk.speaker, act, content) not in self.given:
                yield _resting(talk, said)._replace(act=act, content=content)


class Bargaining:
    """Offers and answers. What seemed to end the dialogue is taken back if the talk goes on."""

    def __init__(self, setup: Setup) -> None:
        self.issues, self.items, self.moves = setup.issues, setup.items, list[Move]()
        self.held: dict[str | None, dict[str, Value]] = {}
        """The terms that each agent last offered or agreed to."""
        self.running: dict[str, Value] = {}
        self.offers: dict[Terms, Move] = {}
        """The latest move to make each offer."""
        self.table: Move | None = None
        self.rejected = self.unread = False
        self.accepted, self.withdrawn = dict[str | None, int](), list[int]()
        """Where the moves are that would end it."""

    def keep(self, move: Move) -> None:
        """A move of the log's own outranks what its words seemed to settle."""
        if move.act in ("accept", "reject", "withdraw", "end"):
            self._reopen()
        if move.act == "propose":
            self.table = move
        self.moves.append(move)

    def hear(self, talk: Move, said: Said) -> None:
        move = _resting(talk, said)
        if said.terms and self._agrees_in_part(move, said):
            return
        if said.act == "unread":
            self._reopen()
            self.running, self.unread = {}, True
            self.moves.append(move._replace(unread=True))
        elif said.act == "propose":
            self._offer(move, {**self.running, **said.terms})
        elif said.act == "accept":
            values = {**self.running, **said.terms}
            if said.terms:
                self._countersign(move, Terms(values))
            if said.offerer and values.keys() == self.issues.keys():
                self._offer(move._replace(speaker=said.offerer, words="", derived=True), values)
            self._accept(move, values if said.terms else None)
        elif said.act == "reject":
            self._reject(move)
        elif said.act == "withdraw" and not self.withdrawn:
            self._reopen()
            self.withdrawn.append(len(self.moves))
            self.moves.append(move._replace(act="withdraw"))

    def _agrees_in_part(self, move: Move, said: Said) -> bool:
        """To agree on one issue is not yet to agree on those that still differ."""
        held = self.held[move.speaker] = {**self.held.get(move.speaker, {}), **said.terms}
        if self.items or not said.terms.items() <= self.running.items():
            return False
        if held == self.running and held.keys() == self.issues.keys():
            return False
        if said.act == "propose":
            self.moves.append(move)
        return True

    def _countersign(self, move: Move, terms: Terms) -> None:
        """If both spell out the agreed terms in turn, the second took the first as an offer."""
        table, last = self.table, len(self.moves) - 1
        own = table and (table.speaker, table.content) == (move.speaker, terms)
        if own and [*self.accepted.values()] == [last] and self.moves[last].named == terms:
            offer = self.moves[last]._replace(act="propose", content=terms)
            self.table = self.offers[terms] = self.moves[last] = offer
            self.accepted = {}

    def _offer(self, move: Move, values: dict[str, Value]) -> None:
        table, terms = self.table, observed(values, self.issues)
        if table and table.content == terms and not (self.rejected or self.unread):
            if table.speaker != move.speaker:  # to name the other's terms is to agree to them
                self._accept(move, None)
                return
            if self.accepted:  # it only confirms what was agreed
                return
        self._reopen()
        self.running = self.held[move.speaker] = values
        if values.keys() != self.issues.keys():
            self.moves.append(move)
            return
        self.table = self.offers[terms] = move._replace(act="propose", content=terms)
        self.rejected = self.unread = False
        self.moves.append(self.table)

    def _accept(self, move: Move, values: dict[str, Value] | None) -> None:
        offer = self.table if values is None else self.offers.get(Terms(values))
        if values is not None and (offer is None or offer.speaker == move.speaker):
            self._offer(move, values)
            return
        if offer is None or offer.speaker == move.speaker or (self.unread and values is None):
            return
        if offer is not self.table or self.rejected:  # it goes back to an offer that had lapsed
            self._reopen()
            self.table = offer._replace(time=move.time, words="", derived=True, named=None)
            self.offers[offer.content], self.running = self.table, dict(offer.content.values)
            self.moves.append(self.table)
        self._reopen(acceptances=False)
        self.rejected = self.unread = False
        if move.speaker not in self.accepted:
            self.accepted[move.speaker] = len(self.moves)
            self.moves.append(move._replace(act="accept"))

    def _reject(self, move: Move) -> None:
        table = self.table
        if (
            table
            and table.speaker != move.speaker
            and not (self.rejected or self.unread or self.withdrawn)
        ):
            self._reopen()
            self.rejected = True
            self.moves.append(move._replace(act="reject"))

    def _reopen(self, *, acceptances: bool = True) -> None:
        for place in (*self.withdrawn, *(self.accepted.values() if acceptances else ())):
            self.moves[place] = self.moves[place]._replace(
                act="say", span="", named=None, derived=False
            )
        self.withdrawn, self.accepted = [], {} if acceptances else self.accepted


def _within_the_game(transcript: Transcript, moves: Sequence[Move]) -> Iterator[Move]:
    """Once the dialogue has ended, whatever else was read in the words is only talk."""
    run = Replay(transcript.protocol, late_entries(moves))
    own = {(move.time, move.act) for move in transcript.moves}
    part = cast(General, run.game.part(General))
    for move in moves:
        ending = run.game.state_of(part, run.state).ending
        if ending and (move.time, move.act) not in own:
            move = move._replace(act="say", content=None, span="", derived=False)
        if move.act != "say" and not ending:
            run.keep(run.step(move))
        yield move


def _in_order(moves: Iterator[Move]) -> Iterator[Move]:
    """Each move keeps its time if that is free. A message's words stand once, on its last move."""
    time, moved = 0, dict[int | None, int]()
    for _, own in groupby(moves, lambda move: move.message):
        every = list(own)
        words = next((move.words for move in every if move.words), "")
        *firsts, last = [move for move in every if move.act != "say" or move.span] or every[:1]
        for move in (
            *(each._replace(words="", comment="") for each in firsts),
            last._replace(words=words),
        ):
            target = moved.get(move.target, move.target)
            time = moved[move.time] = max(time + 1, move.time)
            yield move._replace(time=time, target=target)


def _doubts(moves: Sequence[Move]) -> Iterator[str]:
    if unread := [move.message for move in moves if move.unread]:
        count = counted(len(unread), "message")
        yield f"{count} seemed to bargain but could not be read: {listing(unread, most=6)}"
    if not any(move.act == "propose" for move in moves):
        partly = any(move.named for move in moves)
        why = (
            "some issue is never given a value"
            if partly
            else "no message names terms on the declared issues"
        )
        yield f"{NO_OFFER}: {why}; `words ISSUE: …` gives an issue other names"
