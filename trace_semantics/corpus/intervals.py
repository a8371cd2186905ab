"""Rates and means, each with its 95% interval. Rows of one dialogue may depend on each other.

Fifty dialogues whose two agents always answer alike tell no more than fifty rows:

>>> twice = Rate.among({(2, 2): 40, (0, 2): 10}).to_json()
>>> round(twice["low"], 6) == round(Rate(40, 50, 50).to_json()["low"], 6)
True
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

_Z = 1.959964
_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582)


class Rate(NamedTuple):
    """`pairs` counts ordered pairs of rows that share a dialogue: all of them, those that start
    with a yes, and those of two yeses."""

    yes: int
    of: int
    dialogues: int
    pairs: int = 0
    yes_first: int = 0
    yes_both: int = 0

    @classmethod
    def among(cls, dialogues: Mapping[tuple[int, int], int]) -> "Rate":
        """From how many dialogues had so many yeses, of so many answers."""
        sums = [0] * 6
        for (yes, of), times in dialogues.items():
            each = yes, of, 1, of * (of - 1), yes * (of - 1), yes * (yes - 1)
            sums = [total + times * term for total, term in zip(sums, each, strict=True)]
        return cls(*sums)

    @property
    def mean(self) -> float:
        return self.yes / self.of

    @property
    def squares(self) -> float:
        return self.yes * (1 - self.mean)

    def _effective(self) -> float:
        """How many independent rows would tell as much; never more than there are."""
        if not self.squares:  # nothing shows how far rows agree, so assume that they always do
            return self.dialogues
        shared = self.yes_both - 2 * self.mean * self.yes_first + self.mean**2 * self.pairs
        effective = self.of / max(1.0, 1 + shared / self.squares)
        return effective if self.dialogues > 1 else 1

    def to_json(self) -> dict[str, Any]:
        """Wilson's score interval, which stays sound for small samples and rates near 0 or 1."""
        if not self.of:
            return {"count": 0, "of": 0, "rate": None, "low": None, "high": None}
        n, mean = self._effective(), self.mean
        half = _Z * math.sqrt(n * mean * (1 - mean) + _Z**2 / 4)
        low, high = ((n * mean + _Z**2 / 2 + side) / (n + _Z**2) for side in (-half, half))
        low, high = low if self.yes else 0.0, high if self.yes < self.of else 1.0
        return {"count": self.yes, "of": self.of, "rate": mean, "low": low, "high": high}


def _student(freedom: int) -> float:
    """Student's t at 97.5%: a table, and beyond it the Cornish-Fisher series, good to 0.002."""
    terms = (_Z, 2.372272, 2.822500, 2.555850, 1.589536)
    return _T[freedom - 1] if freedom <= 5 else sum(c / freedom**k for k, c in enumerate(terms))


class _Moments:
    """Welford's running mean and sum of squared distances from it, with weights."""

    def __init__(self) -> None:
        self.weight, self.mean, self.squares = 0, 0.0, 0.0

    def add(self, value: float, weight: int = 1) -> None:
        self.weight += weight
        step = value - self.mean
        self.mean += step * (weight / self.weight)
        self.squares += weight * step * (value - self.mean)


class Mean:
    """A running mean. Its variance is summed by dialogue, which makes it cluster-robust."""

    def __init__(self) -> None:
        self._rows, self._sums, self.dialogues = _Moments(), _Moments(), 0

    def add(self, *values: float) -> None:
        """The values of one dialogue."""
        for value in values:
            self._rows.add(value)
        self._sums.add(sum(values) / len(values), len(values) ** 2)
        self.dialogues += 1

    @property
    def of(self) -> int:
        return self._rows.weight

    @property
    def mean(self) -> float:
        return self._rows.mean

    @property
    def squares(self) -> float:
        return self._rows.squares

    def to_json(self, least: float = -math.inf) -> dict[str, Any]:
        n, mean, gap = self.dialogues, self.mean, self._sums.mean - self.mean
        # Over dialogues, the square of the sum of their rows' distances from the mean.
        squares = max(0.0, self._sums.squares) + self._sums.weight * gap * gap
        half = _student(n - 1) * math.sqrt(squares * n / (n - 1)) / self.of if n > 1 else math.inf
        low, high = (max(least, mean - half), mean + half) if math.isfinite(half) else (None, None)
        return {"of": self.of, "mean": mean, "low": low, "high": high}
