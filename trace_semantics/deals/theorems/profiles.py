"""Every profile of private orders, and running code on many of them at once.

Code that asks the same questions of two profiles and gets the same answers does the same on both.
So it runs with stand-in orders that note each question, once for each way that the answers go.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from math import prod
from typing import Any, TypeVar

from ...category.bitsets import lowest
from ..proposal import ND, Object, Proposal, Stamped
from ..utility.private import Chain, Key, Order

T = TypeVar("T")

Box = tuple[int, ...]
"""A set of orders for each agent, as bits. It stands for every profile that picks one of each."""

FUTURES = (Stamped("later", 99), Stamped("last", 100))


def rankings(items: Sequence[Key]) -> Iterator[Chain]:
    """Every way to rank all the items, ties allowed."""
    if not items:
        yield ()
    for count in range(1, len(items) + 1):
        for worst in combinations(items, count):
            for rest in rankings([item for item in items if item not in worst]):
                yield (worst, *rest)


def orders(proposals: Sequence[Proposal], futures: int) -> list[Order]:
    """Each ranking of no deal, the proposals and up to so many future deals, plainest first."""
    return [
        Order(0, (chain,))
        for count in range(futures + 1)
        for chain in sorted(rankings([ND, *proposals, *FUTURES[:count]]), key=len, reverse=True)
    ]


def size(boxes: Iterable[Box]) -> int:
    return sum(prod(map(int.bit_count, box)) for box in boxes)


def narrowed(box: Box, seat: int, bits: int) -> Box:
    return (*box[:seat], box[seat] & bits, *box[seat + 1 :])


def merged(boxes: list[Box]) -> list[Box]:
    """The same profiles, with boxes that differ for just one agent joined."""
    for seat in range(len(boxes[0]) if len(boxes) > 1 else 0):
        joined = defaultdict[tuple[Box, Box], int](int)
        for box in boxes:
            joined[box[:seat], box[seat + 1 :]] |= box[seat]
        boxes = [(*before, bits, *after) for (before, after), bits in joined.items()]
    return boxes


class Profiles:
    """Answers for the first profile of a box, and sets aside those that would answer otherwise."""

    def __init__(self, choices: Sequence[Order], seats: int) -> None:
        self.choices = choices
        self.everything: Box = ((1 << len(choices)) - 1,) * seats
        self.box = self.everything
        self._aside: list[Box] = []
        self._answers: dict[Hashable, list[tuple[Any, int]]] = {}

    def split(self, run: Callable[[], T], boxes: Iterable[Box]) -> Iterator[tuple[T, Box]]:
        """What `run` returns, on each part of the boxes."""
        waiting = list(boxes)
        while waiting:
            self.box, self._aside = waiting.pop(), waiting
            result = run()
            yield result, self.box

    def ask(self, seat: int, question: Hashable, answer: Callable[[Order], Hashable]) -> Any:
        if (table := self._answers.get(question)) is None:
            answers, alike = list(map(answer, self.choices)), defaultdict[Hashable, int](int)
            for index, each in enumerate(answers):
                alike[each] |= 1 << index
            table = self._answers[question] = [(each, alike[each]) for each in answers]
        found, agreeing = table[lowest(self.box[seat])]
        self._keep(seat, agreeing)
        return found

    def pin(self, seat: int) -> Order:
        """One whole order, for code that reads more than a question's worth."""
        index = lowest(self.box[seat])
        self._keep(seat, 1 << index)
        return self.choices[index]

    def _keep(self, seat: int, bits: int) -> None:
        if self.box[seat] & ~bits:
            self._aside.append(narrowed(self.box, seat, ~bits))
            self.box = narrowed(self.box, seat, bits)


class StandIn:
    """Takes the place of one agent's `Order`."""

    since = 0

    def __init__(self, profiles: Profiles, seat: int) -> None:
        self._profiles, self._seat = profiles, seat

    def compare(self, a: Object, b: Object) -> Any:
        return self._profiles.ask(self._seat, (a, b), lambda order: order.compare(a, b))

    @property
    def stamped(self) -> list[Stamped]:
        return list(self._profiles.ask(self._seat, "stamped", lambda order: tuple(order.stamped)))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._profiles.pin(self._seat), name)

    def __eq__(self, other: object) -> bool:
        return self._profiles.pin(self._seat) == other

    def __hash__(self) -> int:
        return hash(self._profiles.pin(self._seat))

    def __repr__(self) -> str:
        return repr(self._profiles.pin(self._seat))
