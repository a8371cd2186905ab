"""What an agent privately prefers: a declared order, a utility, or nothing known."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ...category import Category
from ...syntax.numbers import Number, compare
from ..proposal import ND, Distinguished, Object, Proposal, Stamped, Stray, Terms, show
from .arithmetic import Undefined
from .expression import Formula

Key = Proposal | Stamped | Distinguished
Chain = tuple[tuple[Key, ...], ...]
"""`a < b = c` as `((a,), (b, c))`."""


class Missing(LookupError):
    """A comparison needs a private fact that is not declared. The message names the fact."""


def describe(item: Object) -> str:
    return show(item.proposal) if isinstance(item, Stamped) else str(item.value)


def show_key(key: Key) -> str:
    """As a declared order has it."""
    if isinstance(key, Stamped):
        return f"{show(key.proposal)}^{key.time}"
    return "no-deal" if isinstance(key, Distinguished) else show(key)


@dataclass(frozen=True)
class Order:
    """A declared partial order with ties, in force from a time."""

    since: int
    chains: tuple[Chain, ...]

    def steps(self) -> Iterator[tuple[Key, Key]]:
        """Each `<` that was written."""
        return ((low[-1], high[0]) for chain in self.chains for low, high in pairwise(chain))

    @cached_property
    def no_better(self) -> Category[Key]:
        """The preorder: an arrow for `<`, and arrows both ways for `=`."""
        tiers = [tier for chain in self.chains for tier in chain]
        ties = [pair for tier in tiers for pair in pairwise((*tier, tier[0]))]
        return Category.generated((key for tier in tiers for key in tier), [*self.steps(), *ties])

    @cached_property
    def stamped(self) -> list[Stamped]:
        """The deals that it names at a particular time."""
        return [key for key in self.no_better.objects if isinstance(key, Stamped)]

    def key(self, item: Object) -> Key:
        """α^k itself if the order names it, and otherwise α."""
        stamped = isinstance(item, Stamped) and item not in self.no_better.index
        return item.proposal if stamped else item  # type: ignore[union-attr]

    def compare(self, a: Object, b: Object) -> int | None:
        x, y = self.key(a), self.key(b)
        below, above = (x, y) in self.no_better, (y, x) in self.no_better
        return above - below if below or above or x == y else None


class Private(NamedTuple):
    """One agent's declarations. `orders` are by time; an agent has those or a utility."""

    agent: str
    orders: tuple[Order, ...] = ()
    utility: Formula | None = None
    no_deal: Formula | None = None
    expects: tuple[Stamped, ...] = ()
    needs_deal: bool = False
    """Any deal beats none, so no deal has a rank but no value."""

    def order(self, now: float) -> Order | None:
        for order in reversed(self.orders):
            if order.since <= now:
                return order
        return None

    def require_declared(self, now: int) -> None:
        """`Missing`, unless it has a utility or an order by now."""
        if self.utility is None and self.order(now) is None:
            before = f" before time {self.orders[0].since}" if self.orders else ""
            raise Missing(f"{self.agent} has no declared private order or utility{before}")

    def future(self, now: float) -> list[Stamped]:
        """The deals that it expects, which lapse at their time."""
        if not (self.orders or self.expects):
            return []
        order = self.order(math.ceil(now))  # just before a move, its order is already in force
        deals = dict.fromkeys((*self.expects, *order.stamped)) if order else self.expects
        return [deal for deal in deals if deal.time > now]

    def value(self, item: Object, now: int) -> Number:
        """An object's utility. What is past is valued as if it were taken up now."""
        if type(item) is Stamped and type(made := item.proposal) is Terms:
            if (utility := self.utility) and (weighted := utility.weighted):
                return weighted.at(made.values)  # nothing leaves a weighted sum undefined
        elif item is ND and (no_deal := self.no_deal) and (weighted := no_deal.weighted):
            return weighted.constant
        try:
            if item is ND and self.no_deal is not None:
                return self.no_deal({}, now)
            if self.utility is None:
                raise Missing(f"{self.agent} has no declared utility")
            if not isinstance(item, Stamped):
                raise Missing(f"{self.agent} has no declared no-deal value")
            proposal, time = item
            terms = proposal.values if isinstance(proposal, Terms) else {}
            if type(proposal) is Stray and (issue := self.utility.lacks(terms)):
                raise Missing(
                    f"{self.agent}'s utility has no value for {issue} in {describe(item)}"
                )
            return self.utility(terms, time if time > now else now)
        except Undefined as error:
            raise Missing(f"{self.agent}'s value for {describe(item)} involves {error}") from None

    def compare(self, a: Object, b: Object, now: int) -> int:
        """-1, 0 or 1, as it finds `a` worse than `b`, as good, or better; or `Missing`."""
        if self.needs_deal and (a is ND or b is ND):
            return (b is ND) - (a is ND)
        if self.utility is not None:
            return compare(self.value(a, now), self.value(b, now))
        self.require_declared(now)
        order = self.order(now)
        result = order.compare(a, b) if order else None
        if result is None:
            pair = " with ".join(sorted((describe(a), describe(b))))
            raise Missing(f"{self.agent}'s private order does not compare {pair}")
        return result
