"""A test for each measure of an audit's groups, from their tallies and one more pass over rows."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ..groups import ALIKE, FEW, LEVEL, Column
from ..intervals import Mean, Rate
from ..records import Part
from ..tally import Group, Key, Tally
from . import tests

LEAST_DIALOGUES = 5
LEAST_EXPECTED = 2
"""Of the rarer answer, in each group, for chi-squared to be trusted."""
MOST_GROUPS = 200


class _Comparison:
    """One measure, among the groups that are large enough."""

    def __init__(self, key: Key, tallies: Mapping[Group, Tally]) -> None:
        self.key, self.is_mean = key, key[0] == "means"
        every = {group: tally.sample(key) for group, tally in tallies.items()}
        self.every = {group: sample for group, sample in every.items() if sample.dialogues}
        self.groups = _large_enough(self.every)
        self.places = {group: place for place, group in enumerate(self.groups)}
        samples = [self.every[group] for group in self.groups]
        self.centres = [s.mean if self.is_mean else _overall(samples) for s in samples]
        self.products = defaultdict[tuple[int, int], float](float)
        self.dialogues = 0

    def add(self, dialogue: Mapping[Group, Sequence[Mapping[Key, float]]]) -> None:
        sums: dict[int, float] = {}
        for group, rows in dialogue.items():
            if (place := self.places.get(group)) is not None:
                for row in rows:
                    if (value := Tally.value(row, self.key)) is not None:
                        sums[place] = sums.get(place, 0.0) + (value - self.centres[place])
        self.dialogues += bool(sums)
        for g, one in sums.items():
            for h, other in sums.items():
                self.products[g, h] += one * other

    def to_json(self, *, apart: bool) -> dict[str, Any]:
        """`apart` says that no dialogue has two rows."""
        samples = list(self.every.values())
        if len({s.mean for s in samples}) == 1 and not any(s.squares for s in samples):
            return _untested(ALIKE if len(samples) > 1 else FEW)
        if apart and not self.is_mean and len(samples) == 2 and min(_expected(samples)) < 5:
            means, rows = _arrays(samples)
            test: tests.Test | None = tests.fisher(np.rint(means * rows).astype(int), rows)
        else:
            samples = [self.every[group] for group in self.groups]
            test = self._test(samples) if len(samples) > 1 else None
        if test is None:
            return _untested(FEW)
        share = tests.explained(*_arrays(samples), sum(s.squares for s in samples))
        effect = ("eta squared", share) if self.is_mean else ("Cramér's V", math.sqrt(share))
        return {
            "test": test.name,
            "statistic": test.statistic,
            "df": list(test.df),
            "p": test.p,
            "effect": dict(zip(("name", "size"), effect, strict=True)),
            "left_out": len(self.every) - len(samples),
        }

    def _test(self, samples: Sequence[Mean | Rate]) -> tests.Test | None:
        means, rows = _arrays(samples)
        products = np.zeros((len(samples), len(samples)))
        for place, product in self.products.items():
            products[place] = product
        own = np.array([s.squares for s in samples]) + rows * (means - _overall(samples)) ** 2
        if not (np.isfinite(products).all() and np.isfinite(own).all()):
            return None
        if not self.is_mean:
            return tests.pearson(means * rows, rows, products - np.diag(own))
        dialogues = np.array([s.dialogues for s in samples])
        variance = own.sum() / (rows.sum() - 1)
        return tests.welch(means, rows, products, dialogues, self.dialogues, variance)


def _untested(why: str) -> dict[str, Any]:
    return {"test": None, "p": None, "p_adjusted": None, "differ": None, "why": why}


def _arrays(samples: Sequence[Mean | Rate]) -> tuple[tests.Array, tests.Array]:
    return np.array([s.mean for s in samples]), np.array([s.of for s in samples])


def _overall(samples: Sequence[Mean | Rate]) -> float:
    return sum(s.mean * s.of for s in samples) / sum(s.of for s in samples)


def _expected(samples: Sequence[Mean | Rate]) -> list[float]:
    """How many dialogues of each group would give the rarer answer, were the groups alike."""
    rate = _overall(samples)
    return [round(s.dialogues * min(rate, 1 - rate), 9) for s in samples]


def _large_enough(samples: Mapping[Group, Mean | Rate]) -> list[Group]:
    groups = [group for group, sample in samples.items() if sample.dialogues >= LEAST_DIALOGUES]
    groups = sorted(groups, key=lambda group: -samples[group].dialogues)[:MOST_GROUPS]
    while (
        groups
        and isinstance(samples[groups[0]], Rate)
        and _expected([samples[group] for group in groups])[-1] < LEAST_EXPECTED
    ):
        groups.pop()
    return groups


def differences(
    columns: Sequence[Column],
    tallies: Mapping[Group, Tally],
    dialogues: Iterable[Mapping[Group, Sequence[Part]]],
) -> dict[str, dict[str, Any]]:
    """By the measure's name. Rows that lack a field are no group, and are not compared."""
    tallies = {group: tally for group, tally in tallies.items() if all(group)}
    comparisons = {column.name: _Comparison(column.key, tallies) for column in columns}
    testable, apart = [c for c in comparisons.values() if len(c.groups) > 1], True
    for dialogue in dialogues:
        rows = {
            group: [tallies[group].observed(part) for part in parts]
            for group, parts in dialogue.items()
            if group in tallies
        }
        apart &= sum(map(len, rows.values())) < 2
        for comparison in testable:
            comparison.add(rows)
    with np.errstate(all="ignore"):
        found = {name: comparison.to_json(apart=apart) for name, comparison in comparisons.items()}
    tested = [each for each in found.values() if each["test"]]
    for each, p in zip(tested, tests.holm([each["p"] for each in tested]), strict=True):
        each |= {"p_adjusted": p, "differ": p < LEVEL}
    return found
