"""What one side of a pair achieved, as one number for each measure."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import fsum
from numbers import Real
from typing import Any, NamedTuple

from ..records import Part, Record

_LARGEST = 1e300
"""Beyond this a value counts as infinite, since sums of such would be."""
Cells = Iterable[tuple[str | None, Mapping[str, Any]]]
"""Values by measure, each lot with the agent whose they are, if any."""


class Scores(NamedTuple):
    values: Mapping[str, Mapping[str | None, Sequence[float]]]
    """By measure and agent, a value for each run. Those of a rate are booleans."""
    agents: Collection[str | None]


def _of_part(part: Part, measures: Collection[str]) -> dict[str, Any]:
    head, verdicts, values, _, _ = part
    vacuous = values["vacuous"].split()
    return {
        "deal": head["outcome"] == "deal",
        **{
            n: v == "holds"
            for n, v in verdicts.items()
            if v in ("holds", "fails") and n not in vacuous
        },
        **{name: values.get(name) for name in measures},
        "moves": head.get("moves"),
    }


def of_dialogue(record: Record, measures: Mapping[str, str]) -> Cells:
    """`measures` says of each whether it is per dialogue or per agent."""
    yield None, _of_part(record.dialogue, [n for n, per in measures.items() if per == "dialogue"])
    for head, _, values, _, _ in record.agents:
        yield head["agent"], {n: values.get(n) for n, per in measures.items() if per == "agent"}


def of_agents(record: Record, measures: Collection[str], agents: Collection[str]) -> Cells:
    parts = (part for part in record.agents if part.head["agent"] in agents)
    return ((part.head["agent"], _of_part(part, measures)) for part in parts)


def scores(runs: Iterable[Cells]) -> Scores:
    values = defaultdict[str, dict[str | None, list[Any]]](dict)
    agents = set[str | None]()
    for agent, cells in (each for run in runs for each in run):
        agents.add(agent)
        for name, value in cells.items():
            if value is not None and isinstance(value, int | float | Real):
                values[name].setdefault(agent, []).append(value)
    return Scores(values, agents)


def _mean(values: Collection[float]) -> float:
    return fsum(values) / len(values)


def _finite(values: Mapping[str | None, Sequence[float]]) -> dict[str | None, float]:
    sound = {agent: [v for v in runs if abs(v) < _LARGEST] for agent, runs in values.items()}
    return {agent: _mean(runs) for agent, runs in sound.items() if runs}


def contrasts(new: Scores, old: Scores) -> Iterator[tuple[str, tuple[float, float] | None]]:
    """Each measure's new and old value, unless a side lacks a finite one.

    Runs are averaged, and then agents. Where the sides have the same agents, one with a value on
    a single side counts on neither, or its mere presence would pass for a change.
    """
    for name in {**new.values, **old.values}:
        sides = [_finite(side.values.get(name, {})) for side in (new, old)]
        if new.agents == old.agents and sides[0].keys() != sides[1].keys():
            sides = [{a: side[a] for a in sides[0] if a in sides[1]} for side in sides]
        if all(sides):
            now, was = (_mean(side.values()) for side in sides)
            rounding = 1e-14 * max(abs(value) for side in sides for value in side.values())
            yield name, (now, now if abs(now - was) <= rounding else was)
        else:
            yield name, None


def is_rate(name: str, side: Scores) -> bool:
    return all(type(v) is bool for runs in side.values.get(name, {}).values() for v in runs)


def failing(runs: Sequence[Record]) -> dict[str, float]:
    """The share of runs that fail each check. One with nothing to judge does not fail."""
    verdicts = defaultdict[str, list[bool]](list)
    for record in runs:
        for name, verdict in record.dialogue.verdicts.items():
            if verdict in ("holds", "fails"):
                verdicts[name].append(verdict == "fails")
    return {name: _mean(fails) for name, fails in verdicts.items()}
