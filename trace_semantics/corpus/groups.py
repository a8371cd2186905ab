"""The table of groups by measures, as plain data: `table(audit.summary, own_measures)`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..dialogue import Measure
from .intervals import Rate
from .records import SUMMED
from .tally import OF_ALL_ROWS, Key

Figures = Mapping[str, Any]
LEVEL = 0.05
FEW, ALIKE = "too few", "all alike"
"""Why a measure has no test."""
NONE = "(none)"
"""Stands for a field that some rows lack."""
BAD_DEALS = {"chosen": "chose a bad deal", "outvoted": "outvoted into a bad deal"}


class Column(NamedTuple):
    key: Key
    name: str
    meaning: str

    @property
    def is_rate(self) -> bool:
        return self.key[0] != "means"


class Cell(NamedTuple):
    """A rate from 0 to 1 or a mean, its 95% interval, and how many rows it is of."""

    value: float
    low: float | None
    high: float | None
    of: int


class Line(NamedTuple):
    """A group: its value of each field, its size, and a cell for each column that it has."""

    values: Sequence[str]
    rows: int
    cells: Sequence[Cell | None]


class Table(NamedTuple):
    """Without `fields` there is one line, for the whole corpus. `tests` are by column name."""

    fields: Sequence[str]
    per: str
    columns: Sequence[Column]
    lines: Sequence[Line]
    tests: Mapping[str, Figures]


def group_name(values: Iterable[str]) -> str:
    return ", ".join(value or NONE for value in values)


def any_outvoted(tally: Figures) -> bool:
    return "bad_deals" in tally and tally["bad_deals"]["outvoted"]["count"] > 0


def _candidates(groups: Sequence[Figures], measures: Sequence[Measure]) -> Iterator[Column]:
    def every(section: str) -> list[str]:
        return list({name: None for group in groups for name in group[section]})

    outcomes = Counter[str]()
    for group in groups:
        outcomes.update({name: rate["count"] for name, rate in group["outcomes"].items()})
    names = sorted(outcomes, key=lambda name: (name != "deal", -outcomes[name], name))
    for name in names[:1] if len(names) == 2 else names:  # of two, each tells the other
        yield Column(("outcomes", name), name, f"the outcome was {name}")
    means = every("means")
    agents_first = sorted(measures, key=lambda measure: measure.per != "agent")
    for name, measure in {m.name: m for m in agents_first}.items():
        if name in means:
            meaning = (
                f"on average, {measure.meaning}" if measure.meaning else f"mean {measure.title}"
            )
            yield Column(("means", name), name, meaning)
    for measure in measures:
        if measure.summary == "rate" and any(measure.name in group for group in groups):
            yield Column(("", measure.name), measure.name, measure.title)
    for name in every("checks"):
        if any(group["checks"].get(name, {}).get("fails") for group in groups):
            yield Column(("checks", name), name, "the check holds")
    for how, title in BAD_DEALS.items() if any(map(any_outvoted, groups)) else ():
        yield Column(("bad_deals", how), f"bad_deal_{how}", title)
    for name in sorted(every("rules")):
        yield Column(("rules", name), f"breaks_{name}", f"the rule {name} was broken")


def columns(groups: Sequence[Figures], own: Sequence[Measure], by: Sequence[str]) -> list[Column]:
    """The measures on which groups can differ, other than by how they were made."""
    found: dict[str, Column] = {}
    for column in _candidates(groups, (*SUMMED, *own)):
        section, name = column.key
        if {"outcomes": "outcome", "rules": "rules"}.get(section, name) not in by:
            name = f"{section or 'rates'}.{name}" if column.name in found else column.name
            found[name] = column._replace(name=name)
    return list(found.values())


def _cell(group: Figures, key: Key) -> Cell | None:
    section, name = key
    found = (group.get(section, {}) if section else group).get(name)
    if found is None and section in OF_ALL_ROWS:
        found = Rate(0, group["rows"], group["dialogues"]).to_json()
    if not found or not found["of"]:
        return None
    value = found["mean" if section == "means" else "rate"]
    return Cell(value, found["low"], found["high"], found["of"])


def table(summary: Figures, own: Sequence[Measure] = ()) -> Table:
    per = "agent" if "per_agent" in summary else "dialogue"
    whole: Figures = {"fields": [], "per": per, "groups": [{"values": [], **summary[f"per_{per}"]}]}
    split: Figures = summary.get("by", whole)
    found = columns(split["groups"], own, split["fields"])
    lines = [
        Line(group["values"], group["rows"], [_cell(group, column.key) for column in found])
        for group in split["groups"]
    ]
    return Table(split["fields"], split["per"], found, lines, split.get("tests", {}))
