"""Serious agents (Definition 4): the "only if" half of S1, S2 and S3.

Each condition is a function that returns why a move is not serious, returns `None` if it is, or
raises `Missing` if that turns on a fact which is not declared.

>>> from .private import Order
>>> ranking = (("bad",), (ND,), ("good",))
>>> ann = Outlook(Private("ann", (Order(0, (ranking,)),)), now=2, as_printed=False)
>>> s1(ann, [Stamped("good", 1)])
('withdraws, though it ranks good above no deal', (1,))
>>> s2(ann, Stamped("good", 2)) is None
True
>>> s3(ann, Stamped("bad", 2))
'accepts bad, though it ranks no deal above bad'
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from ...syntax.numbers import brief
from ..proposal import ND, Object, Stamped
from .private import Missing, Private, describe

T = TypeVar("T")


def first(items: Iterable[T], test: Callable[[T], bool]) -> T | None:
    """The first item to pass. A missing fact matters only if none does."""
    missing = None
    for item in items:
        try:
            if test(item):
                return item
        except Missing as error:
            missing = missing or error.args  # to keep the error itself would leave a cycle
    if missing:
        raise Missing(*missing)
    return None


class Outlook(NamedTuple):
    """An agent's private store at the moment that it moves."""

    private: Private
    now: int
    as_printed: bool

    def lacks(self, pair: tuple[Object, Object]) -> bool:
        """Whether the arrow less → more is wanting. A tie will do, except as printed."""
        private, now, as_printed = self
        return private.compare(pair[0], pair[1], now) > (-1 if as_printed else 0)

    def name(self, item: Object) -> str:
        notes = []
        if isinstance(item, Stamped) and item.time > self.now:
            notes.append(f"expected at time {item.time}")
        if self.private.utility and not (item is ND and self.private.needs_deal):
            notes.append(f"worth {brief(self.private.value(item, self.now))}")
        return f"{describe(item)} ({', '.join(notes)})" if notes else describe(item)

    def fault(self, less: Object, more: Object) -> str:
        """Why there is no arrow less → more, in words."""
        relation = "above" if self.private.compare(less, more, self.now) else "level with"
        return f"it ranks {self.name(less)} {relation} {self.name(more)}"


def s1(outlook: Outlook, offers: Sequence[Stamped]) -> tuple[str, tuple[int, ...]] | None:
    """`withdraw`: no offer that is open, and no future deal, is better than no deal."""
    deals = [*offers, *outlook.private.future(outlook.now)]
    good = first(deals, lambda deal: outlook.lacks((deal, ND)))
    if good is None:
        return None
    evidence = (good.time,) if good.time < outlook.now else ()
    return f"withdraws, though {outlook.fault(good, ND)}", evidence


def s2(outlook: Outlook, proposal: Stamped) -> str | None:
    """`propose α`: α is no worse than no deal, or some future deal is better than both."""
    private, now = outlook.private, outlook.now
    if not (future := private.future(now)) and not outlook.lacks((ND, proposal)):
        return None

    def justifies(reason: Object) -> bool:
        if reason is ND:
            return not outlook.lacks((ND, proposal))
        rivals: tuple[Object, ...] = (proposal, ND)
        return first(rivals, lambda rival: private.compare(rival, reason, now) >= 0) is None

    reasons: list[Object] = [ND, *future]
    if first(reasons, justifies) is not None:
        return None
    fault = outlook.fault(ND, proposal)
    return f"proposes {describe(proposal)}, though {fault} and expects nothing better than both"


def s3(outlook: Outlook, proposal: Stamped) -> str | None:
    """`accept α`: α is no worse than no deal, and no worse than any future deal."""
    future = outlook.private.future(outlook.now)
    arrows: list[tuple[Object, Object]] = [(ND, proposal), *((deal, proposal) for deal in future)]
    if outlook.as_printed:
        arrows += [(deal, ND) for deal in future]
    wanting = first(arrows, outlook.lacks)
    return wanting and f"accepts {describe(proposal)}, though {outlook.fault(*wanting)}"
