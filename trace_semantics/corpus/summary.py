"""An audit in figures: for the whole corpus, and for each group."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import heappush, heappushpop
from pathlib import Path
from typing import Any

from ..deals.measures import LOSSES
from ..dialogue import Measure
from ..dialogue.result import JSON_FORMAT
from ..formats.source import Source
from ..syntax import InputError, suggestion
from .intervals import Mean, rate
from .records import SUMMED, Part, Record, badness

LISTED = 10


class Tally:
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.least = {m.name: m.least for m in measures if m.summary == "mean"}
        self.outcomes, self.rules = Counter[str](), Counter[str]()
        self.verdicts = Counter[tuple[tuple[tuple[str, Any], ...], str]]()
        self.answers = {m.name: Counter[bool | None]() for m in measures if m.summary == "rate"}
        self.means = defaultdict[str, Mean](Mean)
        self.parties = Counter[str]()

    def add(self, part: Part) -> None:
        head, verdicts, values, _, _ = part
        self.outcomes[head["outcome"]] += 1
        self.verdicts[tuple(verdicts.items()), values["vacuous"]] += 1
        for name, answers in self.answers.items():
            answers[values.get(name)] += 1
        if values.get("outvoted") is not None and verdicts.get("rational") in ("holds", "fails"):
            how = "outvoted" if values["outvoted"] else "chosen"
            self.parties[how if verdicts["rational"] == "fails" else "good"] += 1
        for rule in values["rules"].split():
            self.rules[rule] += 1
        for name in self.least:
            if isinstance(value := values.get(name), int | float):
                self.means[name].add(value)

    def _checks(self) -> dict[str, Any]:
        """A rate is of the rows on which the check was decided, and had something to judge."""
        counts = defaultdict[str, Counter[str]](Counter)
        for (verdicts, vacuous), count in self.verdicts.items():
            for name, verdict in verdicts:
                counts[name]["vacuous" if name in vacuous.split() else verdict] += count
        return {
            name: rate(n["holds"], n["holds"] + n["fails"])
            | {verdict: n[verdict] for verdict in ("fails", "unknown", "vacuous")}
            for name, n in counts.items()
            if any(n)
        }

    def to_json(self) -> dict[str, Any]:
        total = self.outcomes.total()
        rates = {name: rate(n[True], n[True] + n[False]) for name, n in self.answers.items()}
        bad = {how: rate(self.parties[how], self.parties.total()) for how in ("chosen", "outvoted")}
        return {
            "rows": total,
            "outcomes": {name: rate(count, total) for name, count in self.outcomes.most_common()},
            "checks": self._checks(),
            "rules": {name: rate(count, total) for name, count in self.rules.most_common()},
            "means": {
                n: self.means[n].to_json(low) for n, low in self.least.items() if n in self.means
            },
            **{name: found for name, found in rates.items() if found["of"]},
            **({"bad_deals": bad} if self.parties else {}),
        }


class Split:
    """Groups by some fields: of the dialogues, unless only agents have one of those fields."""

    def __init__(
        self, fields: Sequence[str], roots: Sequence[str], tally: Callable[[], Tally]
    ) -> None:
        self.fields, self.top = fields, os.path.commonpath(list(map(os.path.abspath, roots)))
        self.tallies = {
            per: defaultdict[tuple[str, ...], Tally](tally) for per in ("dialogue", "agent")
        }
        self.named = {per: {"folder"} for per in self.tallies}
        self.personal = False

    def _folder(self, source: str) -> str:
        path = Path(os.path.abspath(source))
        folder = path.parent if Source(path).id == path.stem else path.parent.parent
        inside = Path(self.top) in folder.parents
        return folder.relative_to(self.top).as_posix() if inside else folder.name

    def add(self, record: Record) -> None:
        folder = {"folder": self._folder(record.source)} if "folder" in self.fields else {}
        whole, *own = (folder | row for per in self.tallies for row in record.rows(per))
        for per, rows in ("dialogue", [whole]), ("agent", own):
            for part, row in zip(record.parts(per), rows, strict=True):
                cells = whole | row
                key = tuple("" if cells.get(f) is None else str(cells[f]) for f in self.fields)
                self.tallies[per][key].add(part)
                self.named[per].update(name for name, value in row.items() if value is not None)
        self.personal |= any(
            row.get(f) is not None and f"{row.get('agent')}.{f}" in whole
            for row in own
            for f in self.fields
        )

    def to_json(self, per: str) -> dict[str, Any]:
        known = self.named["dialogue"] | self.named["agent"]
        for field in self.fields:
            if field not in known:
                hint = suggestion(field, sorted(known))
                raise InputError(f"no dialogue or agent has the field {field}", hint=hint)
        if self.personal or not self.named["dialogue"].issuperset(self.fields):
            per = "agent"
        groups = [{"values": list(k), **t.to_json()} for k, t in sorted(self.tallies[per].items())]
        return {"fields": list(self.fields), "per": per, "groups": groups}


def _entry(record: Record) -> dict[str, Any]:
    _, verdicts, values, _, _ = record.dialogue
    fails = [name for name, verdict in verdicts.items() if verdict == "fails"]
    lost = {name: values.get(name) for name in LOSSES}
    return {"id": record.id, "fails": fails, **lost}


def _told(text: str, listed: Sequence[str]) -> bool:
    """A missing extra stops every file of its kind, and is worth saying only once."""
    _, command, extra = text.partition("(pip install ")
    return bool(command) and any(other.endswith(command + extra) for other in listed)


def summary(
    records: Iterable[Record],
    per: str,
    by: Sequence[str],
    roots: Sequence[str],
    own: Sequence[Measure],
    agent: str | None = None,
) -> dict[str, Any]:
    tally = partial(Tally, (*SUMMED, *own))
    dialogues, agents, split = tally(), tally(), Split(by, roots, tally)
    counts = dict.fromkeys(("dialogues", "unreadable", "warned", "moves", "talk", "unread"), 0)
    notes: dict[str, list[str]] = {"error": [], "warnings": []}
    worst: list[tuple[tuple[float, ...], int, Record]] = []
    lacking: list[str] = []
    counts |= {} if agent is None else {"without_agent": 0}
    for record in records:
        part = record.dialogue
        counts["dialogues"] += 1
        if record.missed == "without_agent":
            counts["without_agent"] += 1
            lacking += [record.id] * (len(lacking) < LISTED)
            continue
        for kind, text in part.notes.items():
            counts["unreadable" if kind == "error" else "warned"] += 1
            if len(notes[kind]) < LISTED and not _told(text, notes[kind]):
                notes[kind].append(text if kind == "error" else f"{record.id}: {text}")
        if "error" in part.notes:
            continue
        counts["moves"] += part.head["moves"]
        counts["talk"] += part.head["talk"]
        counts["unread"] += part.values.get("unread", 0)
        dialogues.add(part)
        for each in record.agents if per == "agent" else ():
            agents.add(each)
        if by:
            split.add(record)
        if bad := badness(record):
            keep = heappush if len(worst) < LISTED else heappushpop
            keep(worst, (bad, -counts["dialogues"], record))
    return {
        "format": JSON_FORMAT,
        **counts,
        **({} if agent is None else {"agent": agent, "without_agent_ids": lacking}),
        "per_dialogue": dialogues.to_json(),
        **({"per_agent": agents.to_json()} if per == "agent" else {}),
        **({"by": split.to_json(per)} if by and dialogues.outcomes else {}),
        "worst": [_entry(record) for *_, record in sorted(worst, reverse=True)],
        "errors": notes["error"],
        "warnings": notes["warnings"],
    }
