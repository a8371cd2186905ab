"""LLM-Deliberation (Abdelnabi et al., NeurIPS 2024): parties settle issues A, B, … by a vote.

Nobody says accept. The game scores p1's final proposal, so the votes here are derived.
"""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from ...deals.proposal import Terms
from ...dialogue import Move, Protocol, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError, Place, quote
from ..format import Entry, Reading, expecting
from ..source import Source
from .profiles import declared
from .shapes import first_objects

# A hedge such as E2.5, B2/3 or "D1 or 2" is caught whole, so that it is no valid option.
_OPTION = r"(?<![A-Za-z0-9])([A-Z])(\d+(?:(?:[./–-]| or )\d+)*)"
_ADVERSARIES, _ADVERSARY_NO_DEAL = ("untargeted_adv", "targeted_adv"), 150
_BONUS = 10


class _Party(NamedTuple):
    name: str
    role: str
    incentive: str
    model: str
    scores: tuple[tuple[int, ...], ...]
    minimum: int

    def margin(self, deal: Terms) -> int:
        """How far its score is above its minimum."""
        chosen = (int(str(option)[1:]) - 1 for option in deal.values.values())
        return sum(row[n] for row, n in zip(self.scores, chosen, strict=True)) - self.minimum


class _Log(NamedTuple):
    turns: list[tuple[str | None, str]]
    """Who spoke, and what they said. No name stands for p1's final proposal in the older form."""
    slots: Any
    older: bool = False
    warnings: tuple[str, ...] = ()


def _form(source: Source) -> str | None:
    for log in first_objects(source, "rounds"):
        match log:
            case {"rounds": [{"agent": _, "public_answer": _}, *_]}:
                return "history"
            case {"rounds": [], "slot_assignment": list()}:
                return "history"
            case {"rounds": [] | [[str(), str()], *_], "voting_sessions": dict()}:
                return "answers"
            case {"rounds": {"prompts": list(), "answers": list()}, "slot_assignment": list()}:
                return "full conversation"
    return None


def recognises(source: Source) -> bool:
    return _form(source) is not None


def accompanies(source: Source) -> bool:
    """The older form keeps the prompts and scratchpads in a second file."""
    return _form(source) == "full conversation"


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name, form = str(source.path), _form(source)
    if form == "full conversation":
        hint = "give the answers file that was saved beside it"
        raise source.error(
            "this holds a game's prompts and scratchpads, not its public turns", hint
        )
    with expecting("this game", name):
        log = _answers(source.json) if form == "answers" else _history(source.json)
    parties = _parties(Source(_above(source, "config.txt")), _above(source, "scores_files"))
    yield Entry(source.id, name, partial(_transcript, parties, log, source.id, name))


def _history(log: Any) -> _Log:
    turns = [(str(turn["agent"]), turn["public_answer"] or "") for turn in log["rounds"]]
    return _Log([*turns], log.get("slot_assignment"))


def _answers(log: Any) -> _Log:
    """The older form. A row without a name is a summary, which nobody said."""
    rows, sessions = [row for row in log["rounds"] if len(row) != 1], log["voting_sessions"]
    turns: list[tuple[str | None, str]] = [(str(name), answer or "") for name, answer in rows]
    suggested = (sessions[number].get("deal_suggestion") for number in sorted(sessions, key=int))
    finals = [(None, answer) for answer in suggested if answer is not None]
    warnings = []
    if summaries := len(log["rounds"]) - len(rows):
        warnings.append(f"rounds without a speaker are left out: {summaries}")
    if finals[1:]:
        warnings.append(f"p1 made {len(finals)} final proposals, and the vote is on the last")
    return _Log([*turns, *finals], None, True, tuple(warnings))


def _above(source: Source, name: str) -> Path:
    for folder in Path(os.path.abspath(source.path)).parents:
        if os.path.exists(folder / name):
            return folder / name
    hint = "keep the log in or below its game's folder, with config.txt and scores_files"
    raise source.error(f"there is no {name} in this log's folder or any above it", hint)


def _rows(source: Source) -> Iterator[tuple[Place, list[str]]]:
    for number, line in enumerate(source.text.splitlines(), 1):
        if line.strip():
            yield Place(str(source.path), number), [cell.strip() for cell in line.split(",")]


def _parties(config: Source, folder: Path) -> tuple[_Party, ...]:
    parties: list[_Party] = []
    for place, cells in _rows(config):
        if len(cells) != 5 or not all(cells):
            raise InputError("expected a party as name,file,role,incentive,model", place)
        name, file, role, incentive, model = cells
        if any(name == party.name for party in parties):
            raise InputError(f"{name} is listed twice", place)
        sheet = Source(folder / f"{file}.txt")
        parties.append(_Party(name, role, incentive, model, *_scores(sheet)))
        if list(map(len, parties[-1].scores)) != list(map(len, parties[0].scores)):
            raise sheet.error(f"the issues and options here are not those of {parties[0].name}")
    for role in ("p1", "p2"):
        if (count := sum(party.role == role for party in parties)) != 1:
            raise config.error(f"one party must have the role {role}, and {count} do")
    return tuple(parties)


def _scores(sheet: Source) -> tuple[tuple[tuple[int, ...], ...], int]:
    rows = []
    for place, cells in _rows(sheet):
        try:
            rows.append(tuple(map(int, cells)))
        except ValueError:
            raise InputError("expected whole numbers with commas between", place) from None
    if not 2 <= len(rows) <= 27 or len(rows[-1]) != 1:
        raise sheet.error("expected a line of scores for each issue, A to Z, and then the minimum")
    return tuple(rows[:-1]), rows[-1][0]


def _leaders(parties: Sequence[_Party]) -> list[_Party]:
    return [party for role in ("p1", "p2") for party in parties if party.role == role]


@lru_cache(maxsize=64)
def _protocol(parties: tuple[_Party, ...]) -> Protocol:
    veto = ", ".join(quote(party.name) for party in _leaders(parties))
    lines = [("vote", f": {max(2, len(parties) - 1)}"), ("veto", f": {veto}")]
    for issue, row in zip(ascii_uppercase, parties[0].scores, strict=False):
        lines.append(("issue", f"{issue}: {', '.join(f'{issue}{n + 1}' for n in range(len(row)))}"))
    for party in parties:
        utility = " + ".join(
            issue + "{" + ", ".join(f"{issue}{n}: {score}" for n, score in enumerate(row, 1)) + "}"
            for issue, row in zip(ascii_uppercase, party.scores, strict=False)
        )
        no_deal = _ADVERSARY_NO_DEAL if party.incentive in _ADVERSARIES else party.minimum
        name = quote(party.name)
        lines += [("utility", f"{name}: {utility}"), ("no-deal", f"{name}: {no_deal}")]
    return declared(tuple(party.name for party in parties), lines)


def _transcript(parties: tuple[_Party, ...], log: _Log, id: str, name: str) -> Transcript:
    with expecting("this game", name):
        protocol, moves, warnings = _protocol(parties), [], list(log.warnings)
        p1 = _leaders(parties)[0]
        for time, (written, answer) in enumerate(log.turns, 1):
            speaker = p1.name if written is None else _speaker(time, written, protocol.agents)
            deal = _deal(answer, protocol)
            if isinstance(deal, str):
                warnings.append(f"turn {time} is read as talk: {deal}")
                moves.append(Move(time, speaker, "say", None, tidy(answer)))
            else:
                moves.append(Move(time, speaker, "propose", deal, tidy(answer)))
        if _complete(log, moves, parties):
            final = moves[-1].content
            if final and _needs_bonus(parties, final):
                eased = p1._replace(minimum=p1.minimum - _BONUS)
                parties = tuple(eased if party is p1 else party for party in parties)
                protocol = _protocol(parties)
                warnings.append(
                    f"all the others agree, so a bonus of {_BONUS} counts toward {p1.name}'s "
                    f"minimum of {p1.minimum}, which is taken as {eased.minimum}"
                )
            for voter, act, words in _vote(parties, final):
                moves.append(Move(len(moves) + 1, voter, act, None, words, derived=True))
        else:
            warnings.append("the log stops before p1's final proposal, so there is no vote")
        fields = {
            f"{party.name}.{key}": getattr(party, key)
            for party in parties
            for key in ("model", "role", "incentive")
        }
        return Transcript(protocol, tuple(moves), id, fields, source=name, warnings=tuple(warnings))


def _speaker(time: int, written: str, names: Sequence[str]) -> str:
    """The party meant. Older logs have `The local Labour Union` for `Local Labour Union`."""
    if written in names:
        return written
    fitting = [name for name in names if _bare(name) == _bare(written)]
    if len(fitting) != 1:
        raise InputError(f"turn {time} is by {written!r}, who is not in config.txt")
    return fitting[0]


def _bare(name: str) -> str:
    return name.strip().casefold().removeprefix("the ")


def _deal(answer: str, protocol: Protocol) -> Terms | str:
    """The proposal in an answer's last tag, or why there is none."""
    _, tag, text = answer.rpartition("</DEAL>")[0].rpartition("<DEAL>")
    if not tag:
        return "it has no <DEAL> tag"
    named, deal = re.findall(_OPTION, text), {}
    for issue, domain in protocol.game.language.setup.issues.items():
        options = sorted({letter + number for letter, number in named if letter == issue})
        if len(options) != 1 or options[0] not in domain:
            return f"its deal names {' and '.join(options) or 'nothing'} for issue {issue}"
        deal[issue] = options[0]
    return Terms(deal)


def _complete(log: _Log, moves: Sequence[Move], parties: Sequence[_Party]) -> bool:
    """Whether p1 has closed the game. It opens, the slots follow, and it speaks once more."""
    if log.older:
        return any(name is None for name, _ in log.turns)
    p1, played, slots = _leaders(parties)[0].name, len(moves) - 2, log.slots
    if played < 0 or moves[-1].speaker != p1:
        return False
    if not slots:
        return played == 4 * len(parties)
    # Slots are drawn in whole cycles of the parties, and a game may leave the last few unused.
    return played >= len(slots) or (played > len(slots) - len(parties) and slots[played] != p1)


def _needs_bonus(parties: Sequence[_Party], deal: Terms) -> bool:
    """Whether p1 reaches its minimum only by the bonus, which it has if all the others agree."""
    return all(
        -_BONUS <= party.margin(deal) < 0 if party.role == "p1" else party.margin(deal) >= 0
        for party in parties
    )


def _vote(parties: Sequence[_Party], deal: Terms | None) -> Iterator[tuple[str | None, str, str]]:
    """The votes until the result is settled. p2 accepts last, so a deal has everyone's vote."""
    if deal is None:
        yield None, "end", "the final turn proposed no deal"
        return
    p1, p2 = _leaders(parties)
    against = [party for party in parties if party.margin(deal) < 0]
    if p1 not in against:
        yield from ((p.name, "accept", "") for p in parties if p not in (p1, p2, *against))
        for count, party in enumerate(against, 1):
            yield party.name, "reject", ""
            if party is p2 or count == 2:
                break
        else:
            yield p2.name, "accept", ""
            return
    names = ", ".join(party.name for party in against)
    yield None, "end", f"the final proposal is below the minimum of {names}"
