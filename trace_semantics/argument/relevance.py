"""A reply tree that grows only by relevant replies.

A node is a relevant target if making it out would change the label of the root. An attack on one
flips every label above it, so no label is stored. Instead there is an invariant: *a node that is
out has exactly one attacker that is in*. The tree is cut into lines, along which labels alternate,
and an out node's line goes on through that attacker. So a node is a relevant target just when the
way to it leaves a line only at nodes that are in and not surrendered.

Only each line's tip is stored. A way that has been followed is joined into one line, which leaves
O(log n) changes of line for each reply, amortised (Sleator and Tarjan's preferred paths).

>>> tree = Dispute.about(1).attacked(1, 2).attacked(2, 3)
>>> sorted(tree.targets())
[1, 3]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rpds import HashTrieMap, List


class _Node(NamedTuple):
    """`jump` is a skew-binary pointer, which finds any ancestor in O(log n) steps."""

    parent: int
    jump: int
    depth: int
    attackers: List[int] = List()
    surrendered: bool = False


class Dispute(NamedTuple):
    """An immutable tree of attacks. `tips` has the last node of the line that each head starts."""

    root: int
    nodes: HashTrieMap[int, _Node]
    tips: HashTrieMap[int, int]

    @staticmethod
    def about(root: int) -> Dispute:
        return Dispute(root, HashTrieMap({root: _Node(root, root, 0)}), HashTrieMap({root: root}))

    def reach(self, target: int) -> tuple[Dispute, int | None]:
        """The same tree with the way to a node joined up, and what makes that node irrelevant.

        That is a node at or above it that is surrendered, or out though on the winning side.
        """
        root, nodes, tips = self
        tip, obstacle = tips[root], None
        winning = nodes[tip].depth % 2
        while True:
            fork = self._meet(target, tip)
            depth = nodes[fork].depth
            if nodes[fork].surrendered:
                obstacle = fork
            elif depth % 2 != winning:
                obstacle = fork if fork == target else self._ancestor(target, depth + 1)
            if obstacle is not None or fork == target:
                return Dispute(root, nodes, tips.insert(root, tip)), obstacle
            branch = self._ancestor(target, depth + 1)
            tips, tip = tips.insert(self._ancestor(tip, depth + 1), tip), tips[branch]

    def attacked(self, target: int, key: int) -> Dispute:
        """The tree with a new attacker of a relevant target."""
        root, nodes, tips = self._ending_at(target)
        parent = nodes[target]
        above = nodes[parent.jump]
        even = parent.depth - above.depth == above.depth - nodes[above.jump].depth
        child = _Node(target, above.jump if even else target, parent.depth + 1)
        parent = parent._replace(attackers=parent.attackers.push_front(key))
        return Dispute(root, nodes.update({key: child, target: parent}), tips.insert(root, key))

    def surrendered(self, target: int) -> Dispute:
        """The tree with a relevant target in for good. Its line ends there from now on."""
        root, nodes, tips = self._ending_at(target)
        nodes = nodes.insert(target, nodes[target]._replace(surrendered=True))
        return Dispute(root, nodes, tips.insert(root, target))

    def targets(self) -> Iterator[int]:
        """The relevant targets, lazily, from the tip of the root's line upwards."""
        nodes = self.nodes
        forks: list[tuple[Iterable[int], int | None]] = [((self.root,), None)]
        for heads, followed in forks:
            for head in (head for head in heads if head != followed):
                key, below, top = self.tips[head], None, nodes[head].depth
                for _ in range(nodes[key].depth, top - 1, -2):
                    if not (node := nodes[key]).surrendered:
                        yield key
                        forks.append((node.attackers, below))
                    key, below = nodes[node.parent].parent, node.parent

    def leads_to(self, key: int, other: int) -> bool:
        """Whether a node is another, or above it."""
        return self._ancestor(other, self.nodes[key].depth) == key

    def _ending_at(self, target: int) -> Dispute:
        """What lies below the target on the root's line becomes a line of its own."""
        (root, nodes, tips), obstacle = self.reach(target)
        if obstacle is not None:
            raise ValueError(f"{target} is not a relevant target")
        if (tip := tips[root]) != target:
            tips = tips.insert(self._ancestor(tip, nodes[target].depth + 1), tip)
        return Dispute(root, nodes, tips)

    def _ancestor(self, key: int, depth: int) -> int:
        nodes = self.nodes
        while (node := nodes[key]).depth > depth:
            key = node.jump if nodes[node.jump].depth >= depth else node.parent
        return key

    def _meet(self, a: int, b: int) -> int:
        """The lowest common ancestor."""
        nodes = self.nodes
        a, b = self._ancestor(a, nodes[b].depth), self._ancestor(b, nodes[a].depth)
        while a != b:
            x, y = nodes[a], nodes[b]
            a, b = (x.parent, y.parent) if x.jump == y.jump else (x.jump, y.jump)
        return a
