"""Whether groups differ, when rows of one dialogue may depend on each other.

Each test weighs the differences between the groups' means against their covariance, summed by
dialogue. With one row in each dialogue, it is the textbook test of its name.

>>> apart = np.zeros((2, 2))
>>> test = pearson(np.array([30, 10]), np.array([40, 40]), apart)
>>> round(test.statistic, 6), test.df
(20.0, (1.0,))
>>> holm([0.01, 0.04, 0.03])
[0.03, 0.06, 0.06]
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special  # type: ignore[import-untyped, unused-ignore]

Array = NDArray[Any]
_ROUNDING = 1e-10


class Test(NamedTuple):
    name: str
    p: float
    statistic: float | None = None
    df: tuple[float, ...] = ()


def _wald(means: Array, covariance: Array) -> tuple[float, int] | None:
    """The squared distance from equal means in standard errors, and in how many directions.

    `None` if the means differ in a direction where the covariance allows them no spread.
    """
    contrasts = np.linalg.svd(np.ones((1, len(means))))[2][1:]
    spreads, axes = np.linalg.eigh(contrasts @ covariance @ contrasts.T)
    gaps = axes.T @ contrasts @ (means - means[0])
    free = spreads > _ROUNDING * np.trace(covariance)
    if np.any(np.abs(gaps[~free]) > 1e-7 * np.ptp(means) + 1e-13 * np.abs(means).max()):
        return None
    return float(np.sum(gaps[free] ** 2 / spreads[free])), max(1, int(free.sum()))


def pearson(counts: Array, rows: Array, shared: Array) -> Test | None:
    """Pearson's chi-squared, with Rao and Scott's second-order correction if rows share dialogues.
    That is McNemar's test where each dialogue has one row of each of two groups.

    `shared[g, h]` sums, over two different rows of a dialogue, one in g and one in h, the product
    of their distances from the overall rate. It is noisy for rare answers, so is never inverted.
    """
    rate = counts.sum() / rows.sum()
    errors, weights = np.sqrt(rows * rate * (1 - rate)), np.sqrt(rows / rows.sum())
    distance = float(np.sum(((counts - rows * rate) / errors) ** 2))
    if np.abs(shared).max() < _ROUNDING * rows.sum():
        name, free = "Pearson's chi-squared", len(rows) - 1.0
    else:
        centring = np.eye(len(rows)) - np.outer(weights, weights)
        covariance = np.eye(len(rows)) + shared / np.outer(errors, errors)
        effects = np.linalg.eigvalsh(centring @ covariance @ centring).clip(0)
        name, free = "Rao-Scott chi-squared", 1.0
        if effects.sum() > _ROUNDING:
            free = float(effects.sum() ** 2 / (effects @ effects))
            distance *= free / float(effects.sum())
        elif distance > _ROUNDING:
            return None
    return Test(name, float(special.chdtrc(free, distance)), distance, (free,))


def fisher(counts: Array, rows: Array) -> Test:
    """For two groups of independent rows, however few."""
    # Slow to import, and seldom needed.
    from scipy.stats import fisher_exact  # type: ignore[import-untyped, unused-ignore]

    return Test("Fisher's exact test", float(fisher_exact([counts, rows - counts]).pvalue))


def welch(
    means: Array, rows: Array, products: Array, dialogues: Array, total: int, variance: float
) -> Test | None:
    """Welch's ANOVA; the paired t-test where each dialogue has one row of each of two groups.

    `products[g, h]` sums, over the `total` dialogues, the product of g's and h's summed distances
    from their own means. Where that gives a difference no spread at all, each group is charged
    with the `variance` of all the rows, since a few equal values do not prove that all would be.
    """
    scale = np.sqrt(dialogues / (dialogues - 1)) / rows
    covariance = products * np.outer(scale, scale)
    if (found := _wald(means, covariance)) is None:
        covariance += np.diag(variance / dialogues)
        if (found := _wald(means, covariance)) is None:
            return None
    (distance, free), spreads = found, np.diag(covariance)
    weights = 1 / (spreads / (spreads.max() or 1) + 1e-100)
    doubt = float(np.sum((1 - weights / weights.sum()) ** 2 / (dialogues - 1)))
    within = min(free * (free + 2) / (3 * doubt), total - 1)
    ratio = distance / free / (1 + 2 * (free - 1) * doubt / (free * (free + 2)))
    return Test("Welch's ANOVA", float(special.fdtrc(free, within, ratio)), ratio, (free, within))


def explained(means: Array, rows: Array, within: float) -> float:
    """η²: the share of all variation that lies between groups. For a rate, it is Cramér's V²."""
    gaps = means - means[0]
    between = float(rows @ (gaps - np.average(gaps, weights=rows)) ** 2)
    return between / (between + within) if between else 0.0


def holm(ps: Sequence[float]) -> list[float]:
    """Each p, raised so that a level bounds the chance of any false alarm among them all."""
    adjusted, highest = list(ps), 0.0
    for rank, place in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        adjusted[place] = highest = min(1.0, max(highest, (len(ps) - rank) * ps[place]))
    return adjusted
