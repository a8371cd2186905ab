"""An order of proposals in which every standing statement leads from deeper to shallower.

A new statement that does so too closes no cycle, and nothing is searched. Otherwise a cycle can
only run through the depths between its ends. Afterwards, what lay too high sinks:

>>> depths = Depths([0, 1, 2, 3])
>>> depths.between(0, 2), depths.between(2, 0)
([0, 1, 2], [])
>>> depths.sink({0}, [0, 1, 2])
>>> depths.order
[1, 2, 0, 3]
"""

from bisect import bisect_left
from collections.abc import Container, Iterable


class Depths:
    def __init__(self, shallowest_first: Iterable[int] = ()) -> None:
        self.order = list(shallowest_first)
        self.of = {proposal: depth for depth, proposal in enumerate(self.order)}

    def _place(self, proposal: int) -> int:
        return bisect_left(self.order, self.of[proposal], key=self.of.__getitem__)

    def add_on_top(self, proposal: int) -> None:
        self.of[proposal] = self.of[self.order[0]] - 1 if self.order else 0
        self.order.insert(0, proposal)

    def to_bottom(self, proposal: int) -> None:
        if proposal in self.of:
            del self.order[self._place(proposal)]
        self.of[proposal] = self.of[self.order[-1]] + 1 if self.order else 0
        self.order.append(proposal)

    def between(self, shallow: int, deep: int) -> list[int]:
        """Those from one down to the other, both included."""
        if self.of[shallow] > self.of[deep]:
            return []
        return self.order[self._place(shallow) : self._place(deep) + 1]

    def sink(self, heavy: Container[int], stretch: list[int]) -> None:
        """Within a stretch that `between` gave, put some below the rest. Each keep their order."""
        start, sunk = self._place(stretch[0]), sorted(stretch, key=heavy.__contains__)
        self.order[start : start + len(sunk)] = sunk
        self.of.update(zip(sunk, [self.of[proposal] for proposal in stretch], strict=True))
