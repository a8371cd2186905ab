"""Reply trees. A node is *in* if it is surrendered or all its attackers are out, and else *out*.

>>> links = [Link(1), Link(2, 1), Link(3, 2), Link(4, 3, "concession")]
>>> labels(links)
{1: True, 2: False, 3: True}
>>> [standing for _, standing in standings(links)]
[True, False, True, True]
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple


class Link(NamedTuple):
    """A node, and the earlier one that it replies to. One with no `target` is a root.

    An `attack` counts against its target, and a `surrender` keeps its target in for good. Any
    other kind, such as `concession` or `support`, leaves its target as it is.
    """

    key: int
    target: int | None = None
    kind: str = "attack"

    @property
    def attacks(self) -> bool:
        return self.target is not None and self.kind == "attack"

    @property
    def yields(self) -> bool:
        return self.kind in ("surrender", "concession")


def labels(links: Sequence[Link]) -> dict[int, bool]:
    """Whether each node is in. Surrenders and concessions claim nothing, and have no label."""
    surrendered = {link.target for link in links if link.kind == "surrender"}
    beaten, found = set[int | None](), {}
    for link in reversed(links):
        if not link.yields:
            found[link.key] = link.key in surrendered or link.key not in beaten
            if link.attacks and found[link.key]:
                beaten.add(link.target)
    return dict(reversed(found.items()))


@dataclass
class _Chain:
    """A line of attacks. Labels alternate upwards from its first node that is settled otherwise."""

    head: Link
    length: int = 0
    settled: dict[int, bool] = field(default_factory=dict)
    heap: list[int] = field(default_factory=list)
    standing: bool = False

    def settle(self, place: int, label: bool | None) -> None:
        if label is None:
            self.settled.pop(place, None)
        else:
            self.settled[place] = label
            heappush(self.heap, place)

    def head_is_in(self) -> bool:
        while self.heap and self.heap[0] not in self.settled:
            heappop(self.heap)
        first = self.heap[0] if self.heap else self.length - 1
        return self.settled.get(first, True) == (first % 2 == 0)


def standings(links: Sequence[Link]) -> Iterator[tuple[int, bool]]:
    """After each link in turn, the root of its tree and whether that root is in.

    One attack can flip every label above it. So the tree is cut into chains, each of which follows
    the largest attacker, and a change passes through at most log n of them.
    """
    sizes, largest = Counter[int | None](), dict[int | None, int]()
    for key, target, _ in filter(lambda link: link.attacks, reversed(links)):
        sizes[key] += 1
        sizes[target] += sizes[key]
        if target not in largest or sizes[key] > sizes[largest[target]]:
            largest[target] = key
    places, roots = dict[int | None, tuple[_Chain, int]](), dict[int | None, int]()
    beaten, surrendered = Counter[int | None](), set[int | None]()

    def resettle(key: int | None) -> _Chain:
        chain, place = places[key]
        chain.settle(place, True if key in surrendered else False if beaten[key] else None)
        return chain

    for link in links:
        key, target, kind = link
        chain = places[target][0] if largest.get(target) == key else _Chain(link)
        places[key], roots[key] = (chain, chain.length), roots.get(target, key)
        chain.length += 1
        if kind == "surrender" and target is not None:
            chain.standing = True
            surrendered.add(target)
            chain = resettle(target)
        while chain.head_is_in() != chain.standing:
            chain.standing = not chain.standing
            if chain.head.attacks:
                beaten[chain.head.target] += 1 if chain.standing else -1
                chain = resettle(chain.head.target)
        yield roots[key], places[roots[key]][0].standing
