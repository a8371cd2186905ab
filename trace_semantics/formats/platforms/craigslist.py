"""CraigslistBargain (He et al., EMNLP 2018): a buyer and a seller haggle over one listing.

The game keeps an offer open for each side, and its log has clicks that crossed on the way.
Derived moves fit those to `latest-offer`, which has one offer on the table.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ...deals.notation import observed, to_value
from ...deals.proposal import Issues, Range, Terms, Value, show_value
from ...dialogue import Move, Protocol, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError, Place
from ...syntax.scanner import composed
from ..format import Entry, Reading, expecting, unreadable
from ..source import Source
from .profiles import declared
from .shapes import first_objects

_OTHER = {"seller": "buyer", "buyer": "seller"}
_ANSWERS = ("accept", "reject", "quit")
_HEADROOM = 10
"""People do offer more than the listing asks, but this many times as much is a slip or a joke."""


class _Event(NamedTuple):
    number: int
    agent: str
    action: str
    data: Any

    def __str__(self) -> str:
        return f"the {self.agent}'s {self.action} (event {self.number})"


def recognises(source: Source) -> bool:
    marks = ("kbs", "Role", "events")
    records = first_objects(source, "events") if source.may_have(*marks) else ()
    shaped = any("scenario" in record for record in records)
    return shaped and all(f'"{mark}"' in source.head for mark in marks)


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    for position, (line, record) in enumerate(source.records(), 1):
        id = str((isinstance(record, dict) and record.get("uuid")) or f"{source.id}-{position}")
        if isinstance(record, InputError):
            yield unreadable(id, name, record)
        else:
            yield Entry(id, name, partial(_transcript, record, id, name, line))


def _transcript(record: Any, id: str, source: str, line: int | None) -> Transcript:
    try:
        with expecting(f"dialogue {id}", source):
            roles = [str(side["personal"]["Role"]).lower() for side in record["scenario"]["kbs"]]
            if sorted(roles) != sorted(_OTHER):
                raise InputError("its roles are not one buyer and one seller")
            events = [_event(n, event, roles) for n, event in enumerate(record["events"], 1)]
            prices = _prices(record["scenario"]["kbs"], events)
            play = _Play({"price": prices})
            moves = play.moves(events)
            warnings = (*play.warnings, *_mismatch(play.deal, record.get("outcome")))
            fields = _fields(record, roles)
    except InputError as error:
        raise InputError(error.message, Place(source, line), error.hint) from None
    return Transcript(_protocol(prices), moves, id, fields, source=source, warnings=warnings)


def _event(number: int, event: Any, roles: Sequence[str]) -> _Event:
    if (agent := event["agent"]) not in (0, 1, "0", "1"):
        raise InputError(f"event {number} is by {agent!r:.60}, who is neither agent 0 nor 1")
    return _Event(number, roles[int(agent)], str(event["action"]), event.get("data"))


def _price(given: Any) -> Value:
    """The price in an offer, or alone. What is no number comes as text, which nothing values."""
    from ..amounts import amount

    given = given.get("price") if isinstance(given, dict) else given
    if given in (None, ""):
        return "blank"
    with suppress(InputError):
        number = amount(given) if isinstance(given, str) else to_value(given)
        if number is not None:
            return number
    return f"{given!s:.60}"


def _prices(sides: Any, events: Sequence[_Event]) -> Range:
    """From nothing to well above the listing, or above the offers if no price is listed."""
    listed = [(side.get("item") or {}).get("Price") for side in sides]
    for given in (listed, [event.data for event in events if event.action == "offer"]):
        if known := [p for p in map(_price, given) if not isinstance(p, str) and p > 0]:
            return Range(0, _HEADROOM * max(known), continuous=True)
    return Range(0, 1, continuous=True)


@lru_cache(maxsize=1024)
def _protocol(prices: Range) -> Protocol:
    """A target is an aim and no limit, so nothing says what no deal is worth."""
    utilities = [("utility", "seller: price"), ("utility", "buyer: -price")]
    return declared(tuple(_OTHER), [("issue", f"price: {prices}"), *utilities])


class _Play:
    """The moves of one game's events, with its deal and the doubts that they raise."""

    def __init__(self, issues: Issues) -> None:
        self.issues = issues
        self.deal: Terms | None = None
        self.warnings: list[str] = []
        self._moves: list[Move] = []
        self._offers: dict[str, Terms] = {}
        self._on_table: str | None = None
        self._early: dict[str, _Event] = {}
        self._over = False

    def moves(self, events: Sequence[_Event]) -> tuple[Move, ...]:
        for event in events:
            self._hear(event)
        for agent, event in self._early.items():
            if _OTHER[agent] in self._offers and not self._over:
                self.warnings.append(f"{event} is logged before the offer, and is taken after it")
                self._answer(agent, "accept", derived=True)
            else:
                self.warnings.append(f"{event} answers no offer, and is skipped")
        if not self._over:
            self._moves.append(Move(0, None, "end", derived=True))
        return tuple(move._replace(time=time) for time, move in enumerate(self._moves, 1))

    def _hear(self, event: _Event) -> None:
        _, agent, action, data = event
        if action == "message":
            self._say(agent, "" if data is None else str(data))
        elif action not in ("offer", *_ANSWERS):
            self.warnings.append(f"{event} is no move of the game, and is skipped")
        elif self._over:
            self.warnings.append(f"{event} comes after the end, and is skipped")
        elif action == "offer":
            self._offers[agent] = observed({"price": _price(data)}, self.issues)
            sides = data.get("sides") if isinstance(data, dict) else None
            self._propose(agent, tidy(str(sides or "")))
        elif action == "quit":
            self._moves.append(Move(0, agent, "withdraw"))
            self._over = True
        elif _OTHER[agent] in self._offers:
            self._answer(agent, action)
        elif action == "accept" and agent not in self._early:
            self._early[agent] = event
        else:
            self.warnings.append(f"{event} answers no offer, and is skipped")
        if action == "reject" and (early := self._early.pop(agent, None)):
            self.warnings.append(f"{early} answers no offer, and is skipped")

    def _say(self, agent: str, words: str) -> None:
        self._moves.append(Move(0, agent, "say", None, tidy(words)))
        # The chat stays open to one who has quit, so that agent leaves after its last word.
        if self._over and not self.deal and (left := Move(0, agent, "withdraw")) in self._moves:
            self._moves.remove(left)
            self._moves.append(left)

    def _propose(self, agent: str, words: str = "", *, derived: bool = False) -> None:
        self._moves.append(Move(0, agent, "propose", self._offers[agent], words, derived=derived))
        self._on_table = agent

    def _answer(self, agent: str, act: str, *, derived: bool = False) -> None:
        """An answer is to the other side's offer, which goes back on the table if two crossed."""
        other = _OTHER[agent]
        if self._on_table != other:
            self._propose(other, derived=True)
        self._moves.append(Move(0, agent, act, self._offers[other], derived=derived))
        self._on_table = None
        if act == "accept":
            self.deal, self._over = self._offers[other], True


def _mismatch(deal: Terms | None, outcome: Any) -> Iterator[str]:
    if isinstance(outcome, dict) and outcome.get("reward") is not None:
        recorded = _price(outcome.get("offer")) if _price(outcome["reward"]) == 1 else None
        if (found := deal.values["price"] if deal else None) != recorded:
            yield f"the events give {_told(found)}, but the outcome records {_told(recorded)}"


def _told(price: Value | None) -> str:
    return "no deal" if price is None else f"a deal at {show_value(price)}"


def _fields(record: Any, roles: Sequence[str]) -> Mapping[str, str]:
    scenario, players = record["scenario"], record.get("agents")
    item = scenario["kbs"][roles.index("seller")].get("item") or {}
    fields = {
        "listing_price": item.get("Price"),
        "category": scenario.get("category") or item.get("Category"),
        "title": item.get("Title"),
        "scenario": scenario.get("uuid"),
    }
    for index, (role, side) in enumerate(zip(roles, scenario["kbs"], strict=True)):
        fields[f"{role}.target"] = side["personal"].get("Target")
        fields[f"{role}.bottomline"] = side["personal"].get("Bottomline")
        fields[f"{role}.player"] = players.get(str(index)) if isinstance(players, dict) else None
    return {name: composed(str(value)) for name, value in fields.items() if value not in (None, "")}
