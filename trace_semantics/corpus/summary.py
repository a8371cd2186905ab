"""An audit in figures: for the whole corpus, and for each group."""

import os
from collections import defaultdict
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
from .groups import columns
from .records import SUMMED, Part, Record, Row, released_badness
from .tally import Group, Tally

LISTED = 10


class Split:
    """Groups by some fields: of the dialogues, unless only agents have one of those fields."""

    def __init__(
        self, fields: Sequence[str], roots: Sequence[str], tally: Callable[[], Tally]
    ) -> None:
        self.fields, self.top = fields, os.path.commonpath(list(map(os.path.abspath, roots)))
        self.tallies = {per: defaultdict[Group, Tally](tally) for per in ("dialogue", "agent")}
        self.named = {per: {"folder"} for per in self.tallies}
        self.personal = False

    def _folder(self, source: str) -> str:
        path = Path(os.path.abspath(source))
        folder = path.parent if Source(path).id == path.stem else path.parent.parent
        inside = Path(self.top) in folder.parents
        return folder.relative_to(self.top).as_posix() if inside else folder.name

    def _rows(self, record: Record) -> list[Row]:
        """The dialogue's, and then each agent's."""
        folder = {"folder": self._folder(record.source)} if "folder" in self.fields else {}
        return [folder | row for per in self.tallies for row in record.rows(per)]

    def _grouped(self, record: Record, rows: Sequence[Row], per: str) -> dict[Group, list[Part]]:
        """An agent has its dialogue's measures too, except a loss, which may be another's."""
        whole, *own = rows
        shared = {name: v for name, v in record.dialogue.values.items() if name != "loss"}
        groups: dict[Group, list[Part]] = {}
        for part, row in zip(record.parts(per), own if per == "agent" else [whole], strict=True):
            cells = whole | row
            key = tuple("" if cells.get(f) is None else str(cells[f]) for f in self.fields)
            groups.setdefault(key, []).append(part._replace(values=shared | part.values))
        return groups

    def groups(self, per: str, record: Record) -> dict[str | None, Group]:
        """The group of a dialogue, under `None`, or that of each of its agents."""
        found = self._grouped(record, self._rows(record), per).items()
        return {p.head["agent"] if per == "agent" else None: k for k, parts in found for p in parts}

    def add(self, record: Record) -> None:
        whole, *own = rows = self._rows(record)
        for per, named in ("dialogue", [whole]), ("agent", own):
            for group, parts in self._grouped(record, rows, per).items():
                self.tallies[per][group].add(*parts)
            self.named[per].update(n for row in named for n, v in row.items() if v is not None)
        self.personal |= any(
            row.get(f) is not None and f"{row.get('agent')}.{f}" in whole
            for row in own
            for f in self.fields
        )

    def to_json(self, per: str, again: Iterable[Record], own: Sequence[Measure]) -> dict[str, Any]:
        """The tests go through the records `again`, now that the groups' means are known."""
        from .statistics.groups import differences

        known = self.named["dialogue"] | self.named["agent"]
        for field in self.fields:
            if field not in known:
                hint = suggestion(field, sorted(known))
                raise InputError(f"no dialogue or agent has the field {field}", hint=hint)
        if self.personal or not self.named["dialogue"].issuperset(self.fields):
            per = "agent"
        groups = [{"values": list(k), **t.to_json()} for k, t in sorted(self.tallies[per].items())]
        dialogues = (self._grouped(r, self._rows(r), per) for r in again if not r.missed)
        tests = differences(columns(groups, own, self.fields), self.tallies[per], dialogues)
        return {"fields": list(self.fields), "per": per, "groups": groups, "tests": tests}


def entry(record: Record) -> dict[str, Any]:
    _, verdicts, values, _, _ = record.dialogue
    fails = [name for name, verdict in verdicts.items() if verdict == "fails"]
    lost = {name: values.get(name) for name in LOSSES}
    return {"id": record.id, "fails": fails, **lost}


def _told(text: str, listed: Sequence[str]) -> bool:
    """A missing extra stops every file of its kind, and is worth saying only once."""
    _, command, extra = text.partition("(pip install ")
    return bool(command) and any(other.endswith(command + extra) for other in listed)


def summary(
    records: Callable[[], Iterable[Record]],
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
    for record in records():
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
        if per == "agent" and record.agents:
            agents.add(*record.agents)
        if by:
            split.add(record)
        if bad := released_badness(record):
            keep = heappush if len(worst) < LISTED else heappushpop
            keep(worst, (bad, -counts["dialogues"], record))
    return {
        "format": JSON_FORMAT,
        **counts,
        **({} if agent is None else {"agent": agent, "without_agent_ids": lacking}),
        "per_dialogue": dialogues.to_json(),
        **({"per_agent": agents.to_json()} if per == "agent" else {}),
        **({"by": split.to_json(per, records(), own)} if by and dialogues.rows else {}),
        "worst": [entry(record) for *_, record in sorted(worst, reverse=True)],
        "errors": notes["error"],
        "warnings": notes["warnings"],
    }
