"""Statements of both kinds, as one graph over a few numbered proposals.

A path between outcomes alternates between whole-proposal statements and stretches of the order of
issues. So it can be followed on the proposals that those statements name, and on no other outcome.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from ...category.bitsets import members
from ..proposal import Proposal, Terms
from .issue_order import IssueOrder, Said
from .statements import Statement

Chain = tuple[Statement, ...]


class Whole(NamedTuple):
    """What one move states about whole proposals: `low` is below each of the bits `highs`."""

    time: int
    low: int
    highs: int
    rule: str


class Web:
    """It has no cycle, and admits nothing that would close one."""

    def __init__(
        self, proposals: Mapping[int, Proposal], order: IssueOrder, standing: Iterable[Whole] = ()
    ) -> None:
        self.proposals, self.order, self._links = proposals, order, order.rows(proposals)
        self._wholes = defaultdict[int, list[Whole]](list)
        self._rows = defaultdict[int, int](int)
        for whole in standing:
            self._add(whole)

    def _add(self, whole: Whole) -> None:
        if whole.highs & ~self._rows[whole.low]:
            self._wholes[whole.low].append(whole)
            self._rows[whole.low] |= whole.highs

    def _row(self, low: int) -> int:
        return self._rows.get(low, 0) | self._links.get(low, 0)

    def admit_whole(self, whole: Whole) -> int:
        """Add the statements that close no cycle. The others are returned, as bits."""
        beneath = 1 << whole.low
        for number in self._walk(whole.highs & ~self._rows[whole.low])[0]:
            if self._row(number) & beneath:
                beneath |= 1 << number
        self._add(whole._replace(highs=whole.highs & ~beneath))
        return whole.highs & beneath

    def admit(self, said: Said) -> Chain:
        """Add a statement about issues; or return the others on a cycle that it would close."""
        low, high = said.ends
        if reverse := self.order.path(high, low):
            return tuple(link.statement for link in reverse)
        if not self.proposals or self.order.path(low, high):
            self.order.add(said)
            return ()
        before = self.order, self._links
        self.order = self.order.including(said)
        self._links = self.order.rows(self.proposals)
        if not (cycle := self._walk(sum(1 << number for number in self._links))[1]):
            return ()
        links = self._explained([*cycle, cycle[0]])
        self.order, self._links = before
        return tuple(link for link in links if link.time != said.time)

    def _walk(self, starts: int) -> tuple[list[int], list[int]]:
        """Depth first: what the starts reach, each after all above it; and a cycle, if any."""
        done, path, seen, open_ = list[int](), list[int](), 0, 0
        while True:
            ahead = self._row(path[-1]) if path else starts
            if back := ahead & open_:
                return done, path[path.index(back.bit_length() - 1) :]
            if ahead := ahead & ~seen:
                path.append(ahead.bit_length() - 1)
                seen, open_ = seen | 1 << path[-1], open_ | 1 << path[-1]
            elif path:
                done.append(path.pop())
                open_ ^= 1 << done[-1]
            else:
                return done, []

    def upward(self, start: int) -> dict[int, int]:
        """All that is above a proposal, nearest first, each with the one before it."""
        before, queue, seen = dict[int, int](), [start], 1 << start
        for low in queue:
            ahead = self._row(low) & ~seen
            seen |= ahead
            for high in members(ahead):
                before[high] = low
                queue.append(high)
        return before

    def chain(self, low: int, high: int) -> Chain:
        """The statements on a short path from one proposal up to another."""
        before, path = self.upward(low), [high]
        while path[-1] in before:
            path.append(before[path[-1]])
        return self._explained(path[::-1])

    def _explained(self, path: Sequence[int]) -> Chain:
        links: list[Statement] = []
        for low, high in pairwise(path):
            less, more = self.proposals[low], self.proposals[high]
            if whole := next((w for w in self._wholes.get(low, ()) if w.highs >> high & 1), None):
                links.append(Statement(less, more, whole.time, whole.rule))
            else:
                support = self.order.support(cast(Terms, less), cast(Terms, more))
                links += (said.statement for said in support or ())
        return tuple(dict.fromkeys(links))
