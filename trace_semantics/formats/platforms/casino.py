"""CaSiNo (Chawla et al., NAACL 2021): two campers divide three units each of three supplies.

A proposal gives the units that go to the first camper, whoever submitted it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from operator import itemgetter
from typing import Any

from ...deals.notation import observed
from ...deals.proposal import Range, Terms, Value
from ...dialogue import Move, Protocol, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError, Place
from ...syntax.numbers import exact
from ..format import Entry, Reading, expecting, unreadable
from ..source import Source
from .casino_exports import holds_records, nested, records
from .profiles import declared

_AGENTS = ("mturk_agent_1", "mturk_agent_2")
_ISSUES = {"Food": "food_to_1", "Water": "water_to_1", "Firewood": "firewood_to_1"}
_POINTS = {"High": 5, "Medium": 4, "Low": 3}
_UNITS, _NO_DEAL = 3, 5
_DOMAINS = dict.fromkeys(_ISSUES.values(), Range(0, _UNITS))
_ANSWERS = {"Accept-Deal": "accept", "Reject-Deal": "reject", "Walk-Away": "withdraw"}
_OUTCOMES = ("points_scored", "satisfaction", "opponent_likeness")


def recognises(source: Source) -> bool:
    return holds_records(source)


def accompanies(source: Source) -> bool:
    """The description that `datasets` saves beside the records."""
    described = source.path.name in ("dataset_info.json", "dataset_infos.json")
    return described and '"chat_logs"' in source.head


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    for position, (line, record) in enumerate(records(source), 1):
        given = record.get("dialogue_id") if isinstance(record, dict) else None
        id = f"{source.id}-{position}" if given in (None, "") else str(given)
        if isinstance(record, InputError):
            yield unreadable(id, name, record)
        else:
            yield Entry(id, name, partial(_placed, record, id, name, line))


def _placed(record: Any, id: str, source: str, line: int | None) -> Transcript:
    try:
        return _transcript(record, id, source)
    except InputError as error:
        raise InputError(error.message, Place(source, line), error.hint) from None


def _transcript(record: Any, id: str, source: str) -> Transcript:
    with expecting(f"dialogue {id}", source):
        participants, turns = nested(record, "participant_info"), nested(record, "chat_logs")
        people = [participants[agent] for agent in _AGENTS]
        priorities = [itemgetter(*_POINTS)(person["value2issue"]) for person in people]
        moves = tuple(map(_move, count(1), turns))
        fields = {
            f"{agent}.{name}": str(value)
            for agent, person in zip(_AGENTS, people, strict=True)
            for name in _OUTCOMES
            if (value := (person.get("outcomes") or {}).get(name)) is not None
        }
        return Transcript(_protocol(*priorities), moves, id, fields, source=source)


@lru_cache(maxsize=36)
def _protocol(*priorities: tuple[str, ...]) -> Protocol:
    lines = [("item", f"{issue}: {_UNITS}") for issue in _ISSUES.values()]
    lines += [("words", f"{issue}: {item.lower()}") for item, issue in _ISSUES.items()]
    lines += [("words", f"{_ISSUES['Firewood']}: wood")]
    for agent, ranked, share in zip(_AGENTS, priorities, ("{}", "(3 - {})"), strict=True):
        if sorted(ranked) != sorted(_ISSUES):
            raise InputError(f"{agent}'s value2issue does not rank each of {', '.join(_ISSUES)}")
        pairs = zip(_POINTS.values(), ranked, strict=True)
        utility = " + ".join(f"{points} * {share.format(_ISSUES[item])}" for points, item in pairs)
        lines += [("utility", f"{agent}: {utility}"), ("no-deal", f"{agent}: {_NO_DEAL}")]
    return declared(_AGENTS, lines)


def _move(time: int, turn: Any) -> Move:
    speaker, text = turn["id"], turn["text"]
    if speaker not in _AGENTS:
        raise InputError(f"turn {time} is by {speaker!r}, who is not a participant")
    if text == "Submit-Deal":
        return Move(time, speaker, "propose", _split(speaker, turn.get("task_data") or {}))
    if text in _ANSWERS:
        return Move(time, speaker, _ANSWERS[text])
    return Move(time, speaker, "say", None, tidy(text or ""))


def _split(speaker: str, deal: Any) -> Terms:
    sides = [deal.get(side) or {} for side in ("issue2youget", "issue2theyget")]
    given = sides if speaker == _AGENTS[0] else reversed(sides)
    return _terms(
        *["" if (n := s.get(item)) is None else str(n) for s in given for item in _ISSUES]
    )


@lru_cache(maxsize=256)
def _terms(*units: str) -> Terms:
    """From the first camper's units of each item, and then the second's."""
    shares = map(_share, units, units[len(_ISSUES) :])
    return observed(dict(zip(_ISSUES.values(), shares, strict=True)), _DOMAINS)


def _share(first: str, second: str) -> Value:
    """The first camper's units. If the two do not add up, it is text, which no utility values."""
    with suppress(ValueError, ZeroDivisionError):
        if (units := exact(first)) + exact(second) == _UNITS:
            return units
    return f"{first or 'blank'} against {second or 'blank'}"
