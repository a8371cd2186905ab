"""The order on outcomes that one agent's priorities and rankings generate. It is never listed.

α → β just when each issue that is no item stays or rises, and the change in items is a sum of
stated trades. The stock never stands in the way: along a chain of trades, a unit can be handed on
first from whichever item is full.

>>> order = IssueOrder(("food", "water", "wood"), 1)
>>> order.add(Said(Priority("food", "water"), 1))
>>> order.add(Said(Priority("water", "wood"), 2))
>>> fed = Terms({"food": 2, "water": 0, "wood": 0})
>>> warm = Terms({"food": 0, "water": 0, "wood": 2})
>>> [said.time for said in order.support(fed, warm)], order.support(warm, fed)
([1, 2], None)
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from operator import le
from typing import NamedTuple, TypeGuard

from ..language.statements import Preference, Priority
from ..proposal import Proposal, Terms, Value
from .statements import Statement

Node = tuple[str | None, Value]
"""An issue and one of its values, or `None` and an item."""


class Said(NamedTuple):
    content: Preference
    time: int
    derived: bool = False

    @property
    def ends(self) -> tuple[Node, Node]:
        content = self.content
        issue = None if isinstance(content, Priority) else content.issue
        return (issue, content.less), (issue, content.more)

    @property
    def statement(self) -> Statement:
        less, more = map(side, self.ends)
        return Statement(less, more, self.time, self.content.rule)


class Place(NamedTuple):
    """What rules most pairs out at a glance. Along an arrow, `kind` stays and the rest rise."""

    kind: Hashable
    height: int
    holdings: tuple[int, ...]
    """For each ranked item, the units held of it and of those above it."""


def side(node: Node) -> Proposal:
    """As a side of a `prefer` has it."""
    issue, value = node
    return str(value) if issue is None else Terms({issue: value})


def is_outcome(proposal: object) -> TypeGuard[Terms]:
    """A stray offer is none, so no statement about issues bears on it."""
    return type(proposal) is Terms


class IssueOrder:
    """`sign` is 1 for the agent whose units the items count, and -1 for the other."""

    def __init__(self, items: Sequence[str], sign: int, standing: Iterable[Said] = ()) -> None:
        self.items, self.sign = items, sign
        self.above: dict[Node, dict[Node, Said]] = {}
        self._raised: set[Node] = set()
        self._routes: dict[Node, dict[Node, Node | None]] = {}
        self._places: dict[Terms, Place] = {}
        for said in standing:
            self.add(said)

    def __iter__(self) -> Iterator[Said]:
        return (said for highs in self.above.values() for said in highs.values())

    def add(self, said: Said) -> None:
        """A repeat stands or falls with what it repeats, so only the stronger one is kept."""
        low, high = said.ends
        highs = self.above.setdefault(low, {})
        if (known := highs.get(high)) is None:
            self.above.setdefault(high, {})
            self._raised.add(high)
            self._routes, self._places = {}, {}
        if known is None or (not said.derived, said.time) > (not known.derived, known.time):
            highs[high] = said

    def including(self, said: Said) -> "IssueOrder":
        return IssueOrder(self.items, self.sign, (*self, said))

    def upward(self, start: Node) -> Mapping[Node, Node | None]:
        """A node and all above it, nearest first, each with the one before it."""
        if start not in self.above:
            return {start: None}
        if start not in self._routes:
            reached: dict[Node, Node | None] = {start: None}
            queue = [start]
            for low in queue:
                ahead = {high: low for high in self.above[low] if high not in reached}
                reached |= ahead
                queue += ahead
            self._routes[start] = reached
        return self._routes[start]

    def path(self, low: Node, high: Node) -> list[Said]:
        """A shortest chain of statements from one node up to another; empty if there is none."""
        links: list[Said] = []
        reached = self.upward(low) if high in self._raised else {}
        while before := reached.get(high):
            links.append(self.above[before][high])
            high = before
        return links[::-1]

    def trades(self) -> list[tuple[Node, Node]]:
        ranked = (node for item in self.items if (node := (None, item)) in self.above)
        return [(low, high) for low in ranked for high in self.above[low]]

    def support(self, less: Terms, more: Terms) -> list[Said] | None:
        """Statements that lead from one outcome up to another; `None` if none do."""
        used, given = list[Said](), dict[Node, int]()
        for issue, old in less.values.items():
            if old == (new := more[issue]):
                continue
            if issue in self.items:
                given[None, issue] = self.sign * (int(old) - int(new))
            elif path := self.path((issue, old), (issue, new)):
                used += path
            else:
                return None
        if not given:
            return used
        from .flows import route

        flow = route(given, dict.fromkeys(self.trades(), sum(map(abs, given.values()))))
        return None if flow is None else [*used, *(self.above[low][high] for low, high in flow)]

    def place(self, outcome: Terms) -> Place:
        if outcome not in self._places:
            ranked = [item for item in self.items if (None, item) in self.above]
            held: dict[Node, int] = {(None, i): self.sign * int(outcome[i]) for i in ranked}
            holdings = tuple(sum(map(held.__getitem__, self.upward(node))) for node in held)
            values = [pair for pair in outcome if pair in self.above]
            fixed = outcome.difference(values, ((item, outcome[item]) for item in ranked))
            height = sum(holdings) - sum(len(self.upward(node)) for node in values)
            self._places[outcome] = Place((fixed, sum(held.values())), height, holdings)
        return self._places[outcome]

    def rises(self, less: Terms, more: Terms) -> bool:
        """Whether there is an arrow between two different outcomes."""
        low, high = self.place(less), self.place(more)
        likely = low.height < high.height and all(map(le, low.holdings, high.holdings))
        return likely and self.support(less, more) is not None

    def rows(self, proposals: Mapping[int, Proposal]) -> dict[int, int]:
        """For each of some numbered proposals that has others above it, those as bits."""
        kinds = defaultdict[Hashable, list[tuple[int, int, Terms]]](list)
        for number, proposal in proposals.items() if self.above else ():
            if is_outcome(proposal):
                kind, height, _ = self.place(proposal)
                kinds[kind].append((height, number, proposal))
        rows: dict[int, int] = {}
        for peers in kinds.values():
            higher: list[tuple[int, Terms]] = []
            for _, low, less in sorted(peers, reverse=True):
                row = 0
                for high, more in reversed(higher):  # the nearest first, which imply most others
                    if not row >> high & 1 and self.rises(less, more):
                        rows[low] = row = row | 1 << high | rows.get(high, 0)
                higher.append((low, less))
        return rows
