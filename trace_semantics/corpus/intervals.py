"""Rates and means, each with its 95% interval."""

import math
from dataclasses import dataclass
from typing import Any

_Z = 1.959964
_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582)


def rate(count: int, of: int) -> dict[str, Any]:
    """Wilson's score interval, which stays sound for small samples and rates near 0 or 1."""
    if not of:
        return {"count": 0, "of": 0, "rate": None, "low": None, "high": None}
    half = _Z * math.sqrt(count * (of - count) / of + _Z**2 / 4)
    low, high = ((count + _Z**2 / 2 + side) / (of + _Z**2) for side in (-half, half))
    low, high = low if count else 0.0, high if count < of else 1.0
    return {"count": count, "of": of, "rate": count / of, "low": low, "high": high}


def _student(freedom: int) -> float:
    """Student's t at 97.5%: a table, and beyond it the Cornish-Fisher series, good to 0.002."""
    terms = (_Z, 2.372272, 2.822500, 2.555850, 1.589536)
    return _T[freedom - 1] if freedom <= 5 else sum(c / freedom**k for k, c in enumerate(terms))


@dataclass
class Mean:
    """Welford's running mean and variance."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self.squares += step * (value - self.mean)

    def to_json(self, least: float = -math.inf) -> dict[str, Any]:
        n, mean = self.count, self.mean
        half = _student(n - 1) * math.sqrt(self.squares / (n - 1) / n) if n > 1 else math.inf
        low, high = (max(least, mean - half), mean + half) if math.isfinite(half) else (None, None)
        return {"of": n, "mean": mean, "low": low, "high": high}
