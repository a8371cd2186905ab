"""How one measure changed over independent pairs, with a paired test.

>>> change = Change()
>>> for new, old in (5, 4), (7, 5), (9, 6):
...     change.add(new, old)
>>> found = change.to_json()
>>> found["difference"], found["test"], round(found["p"], 3), found["effect_size"]
(2.0, 'paired t-test', 0.074, 2.0)
"""

from dataclasses import dataclass, field
from math import inf, isfinite, sqrt
from typing import Any

from ..intervals import Mean

T_TEST, MCNEMAR, SIGN = "paired t-test", "exact McNemar test", "sign test"


@dataclass
class Change:
    """Running figures, so that memory does not grow with the pairs."""

    new: float = 0.0
    old: float = 0.0
    differences: Mean = field(default_factory=Mean)
    up: int = 0
    down: int = 0
    left_out: int = 0
    rate: bool = False
    binary: bool = True

    def add(self, new: float, old: float) -> None:
        self.new, self.old = self.new + new, self.old + old
        self.differences.add(new - old)
        self.up, self.down = self.up + (new > old), self.down + (new < old)
        self.binary &= new in (0, 1) and old in (0, 1)

    def _deviation(self) -> float:
        """Of the differences. What rounding alone leaves is none."""
        spread = sqrt(self.differences.squares / (self.differences.of - 1))
        return spread if spread > 1e-9 * abs(self.differences.mean) else 0.0

    def _tested(self) -> tuple[str, float, float, float]:
        """The test, its two-sided p, and the ends of the 95% interval."""
        from scipy import stats  # type: ignore[import-untyped, unused-ignore]

        n, mean, moved = self.differences.of, self.differences.mean, self.up + self.down
        if self.rate and self.binary:
            # Bonett and Price's interval, which has some width even if no pair changed.
            up, down = (self.up + 1) / (n + 2), (self.down + 1) / (n + 2)
            test, middle = MCNEMAR, up - down
            half = stats.norm.ppf(0.975) * sqrt((up + down - middle**2) / (n + 2))
        elif error := self._deviation() / sqrt(n):
            half = stats.t.ppf(0.975, n - 1) * error
            return T_TEST, 2 * stats.t.sf(abs(mean) / error, n - 1), mean - half, mean + half
        else:  # t would divide by zero, and call two like pairs certain
            test, middle, half = SIGN, mean, 0.0
        p = stats.binomtest(self.up, moved).pvalue if moved else 1.0
        return test, p, middle - half, middle + half

    def to_json(self) -> dict[str, Any]:
        n, mean = self.differences.of, self.differences.mean
        found: dict[str, Any] = dict.fromkeys(
            ("difference", "low", "high", "p", "test", "effect_size", "old", "new")
        )
        if n:
            # Rises and falls that cancel leave a trace of rounding in a running mean.
            mean = 0.0 if abs(mean) < 1e-14 * sqrt(self.differences.squares / n) < inf else mean
            found |= {"difference": mean, "old": self.old / n, "new": self.new / n}
        if n > 1 and isfinite(self.differences.squares):
            test, p, low, high = self._tested()
            low, high = (max(low, -1), min(high, 1)) if self.rate else (low, high)
            effect = mean / spread if (spread := self._deviation()) else None if mean else 0.0
            found |= {"low": float(low), "high": float(high), "p": float(p)}
            found |= {"test": test, "effect_size": effect}
        counts = {"pairs": n, "up": self.up, "down": self.down, "left_out": self.left_out}
        return found | counts | {"kind": "rate" if self.rate else "mean"}
