"""CaSiNo (Chawla et al., NAACL 2021): two campers divide three units each of three supplies.

A proposal gives the units that go to the first camper, whoever submitted it.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from ...deals.proposal import Terms
from ...dialogue import Move, Protocol, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError
from ..source import Entry, Reading, Source, expecting
from .profiles import declared

_AGENTS = ("mturk_agent_1", "mturk_agent_2")
_ISSUES = {"Food": "food_to_1", "Water": "water_to_1", "Firewood": "firewood_to_1"}
_POINTS = {"High": 5, "Medium": 4, "Low": 3}
_UNITS, _NO_DEAL = 3, 5
_ANSWERS = {"Accept-Deal": "accept", "Reject-Deal": "reject", "Walk-Away": "withdraw"}
_OUTCOMES = ("points_scored", "satisfaction", "opponent_likeness")


def _records(source: Source) -> list[Any]:
    return source.json if isinstance(source.json, list) else [source.json]


def recognises(source: Source) -> bool:
    return source.is_json and '"chat_logs"' in source.head


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    for position, record in enumerate(_records(source), 1):
        known = isinstance(record, dict) and record.get("dialogue_id") is not None
        id = str(record["dialogue_id"]) if known else f"{source.path.stem}-{position}"
        yield Entry(id, name, partial(_transcript, record, id, name))


def _transcript(record: Any, id: str, source: str) -> Transcript:
    with expecting(f"dialogue {id}", source):
        people = [record["participant_info"][agent] for agent in _AGENTS]
        priorities = [tuple(person["value2issue"][rank] for rank in _POINTS) for person in people]
        moves = tuple(_move(time, turn) for time, turn in enumerate(record["chat_logs"], 1))
        fields = {
            f"{agent}.{name}": str(person["outcomes"][name])
            for agent, person in zip(_AGENTS, people, strict=True)
            for name in _OUTCOMES
            if name in person.get("outcomes", ())
        }
        return Transcript(_protocol(*priorities), moves, id, fields, source=source)


@lru_cache(maxsize=36)
def _protocol(*priorities: tuple[str, ...]) -> Protocol:
    lines = [("issue", f"{issue}: 0..{_UNITS}") for issue in _ISSUES.values()]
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
        return Move(time, speaker, "propose", _split(time, speaker, turn["task_data"]))
    if text in _ANSWERS:
        return Move(time, speaker, _ANSWERS[text])
    return Move(time, speaker, "say", None, tidy(text))


def _split(time: int, speaker: str, deal: Any) -> Terms:
    shares = {}
    for item, issue in _ISSUES.items():
        mine, theirs = (int(str(deal[side][item])) for side in ("issue2youget", "issue2theyget"))
        if mine + theirs != _UNITS or min(mine, theirs) < 0:
            raise InputError(f"turn {time} divides {item} as {mine} and {theirs}, of {_UNITS}")
        shares[issue] = mine if speaker == _AGENTS[0] else theirs
    return Terms(shares)
