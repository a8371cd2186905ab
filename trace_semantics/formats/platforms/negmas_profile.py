"""What a NegMAS negotiator privately holds, with its discounts moved from steps to moves."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ...deals.proposal import Issues
from ...deals.utility.expression import Formula
from ...deals.utility.private import Private
from ...syntax import InputError
from .negmas_utilities import expressed, kind, layers, part, reserved
from .profiles import constant, formula

MAX_PACES = 500


class Discount(NamedTuple):
    """A utility is multiplied by rate^clock or, given a `power`, loses (rate · clock)^power."""

    clock: str
    rate: Any
    power: Any

    def applied(self, text: str, clocks: dict[str, str]) -> str:
        if self.clock not in clocks:
            raise InputError(f"it is discounted by {self.clock}, which the moves do not give")
        rate, clock = constant(self.rate), clocks[self.clock]
        if self.power is None:
            return f"({rate})^({clock}) * ({text})"
        return f"{text} - ({rate} * ({clock}))^({constant(self.power)})"


class Profile(NamedTuple):
    """A text says why there is no formula. With `no_deal` as `None`, any deal beats none."""

    utility: Formula | str
    no_deal: Formula | str | None = ""
    discounts: tuple[Discount, ...] = ()
    no_deal_discount: Discount | None = None


def _discount(layer: Any) -> Discount | None:
    factor = part(layer, "factor")
    clock = factor if isinstance(factor, str) and factor.isidentifier() else "a function"
    if kind(layer) == "LinDiscountedUFun" and part(layer, "cost"):
        return Discount(clock, part(layer, "cost"), part(layer, "power", 1))
    if kind(layer) == "ExpDiscountedUFun" and part(layer, "discount") not in (None, 0, 1):
        return Discount(clock, part(layer, "discount"), None)
    return None


def profile_of(ufun: Any, space: Any, issues: Issues) -> Profile:
    discounts = tuple(filter(None, map(_discount, reversed(layers(ufun)))))
    # NegMAS asks the inner function for its reserved value, so only the outermost discount counts.
    falling = _discount(ufun) if part(ufun, "dynamic_reservation") else None
    return Profile(expressed(ufun, space, issues), reserved(ufun), discounts, falling)


def clocks_of(steps: Sequence[int], relative: Sequence[tuple[int, float]]) -> dict[str, str]:
    """NegMAS's clocks as formulas of `t`, from each move's step and some steps' relative times.

    >>> clocks_of([0, 0, 1, 1, 2], [])
    {'step': '0 + 1 * min(2, max(0, floor((t - 1) / 2)))'}
    """
    runs = [(step, len(list(moves))) for step, moves in groupby(steps)]
    paces = groupby((moves, later - step) for (step, moves), (later, _) in pairwise(runs))
    terms, start = [str(step) for step in steps[:1]], 1
    for (moves, rise), same in paces:
        count = len(list(same))
        terms.append(f"{rise} * min({count}, max(0, floor((t - {start}) / {moves})))")
        start += count * moves
    if not 0 < len(terms) <= MAX_PACES:
        return {}
    clocks = {"step": " + ".join(terms)}
    # Under a limit of n steps it is (step + 1) / (n + 1). Under one of seconds it fits no formula.
    if relative and 0 < relative[0][1] <= 1:
        whole = round((relative[0][0] + 1) / relative[0][1])
        if all(math.isclose(time * whole, step + 1) for step, time in relative):
            clocks["relative_time"] = f"({clocks['step']} + 1) / {whole}"
    return clocks


def private_of(
    name: str, profile: Profile, clocks: dict[str, str], issues: Issues
) -> tuple[Private, str | None]:
    """What is known, and a warning about what is not."""
    utility, no_deal, discounts, falling = profile
    try:
        if isinstance(utility, str):
            raise InputError(utility)
        for discount in discounts:
            utility = formula(discount.applied(utility.text, clocks), issues)
        if falling and isinstance(no_deal, Formula):
            no_deal = formula(falling.applied(no_deal.text, clocks), {})
    except InputError as error:
        return Private(name), f"{name}'s utility is unknown: {error.message}"
    if isinstance(no_deal, str):
        return Private(name, utility=utility), f"{name}'s no-deal value is unknown: {no_deal}"
    return Private(name, utility=utility, no_deal=no_deal, needs_deal=no_deal is None), None
