"""The first condition of the agreed rule that an option lacks, followed from move to move.

A condition that is proved watches the parts of the index that its proof looked at, and is proved
again only when a clause enters or leaves one of them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush

from bilattice.terms import Term

from ...dialogue import Step
from .clauses import OPTION, Clause
from .prover import Prover
from .rules import State
from .theory import Theory, entries, keys, rule_key


@dataclass(frozen=True, eq=False)
class _Asked(Theory):
    """It knows nothing, but notes each goal that it is asked about."""

    goals: set[Term] = field(default_factory=set)

    def facts(self, goal: Term) -> Iterable[Clause]:
        self.goals.add(goal)
        return ()


def added(step: Step) -> list[Clause]:
    """The conditions that a step added to the agreed rule, in order."""
    move, before, after, _ = step
    said = (each.about(OPTION) for each in move.content.reasons or [move.content.literal])
    return [c for c in dict.fromkeys(said) if c in after.agreed and c not in before.agreed]


class Needs:
    """`conditions` is the agreed rule, which its owner extends."""

    def __init__(self, option: Term, conditions: Sequence[Clause]) -> None:
        self.option, self._conditions = option, conditions
        self._reached, self._proved, self._doubted = 0, set[int](), list[int]()
        self._watchers = defaultdict[Hashable, set[int]](set)

    def doubt(self, moved: Iterable[Clause]) -> None:
        """These clauses may have entered or left the pool."""
        for key, _ in entries(moved):
            for number in self._proved & self._watchers.pop(key, set()):
                self._proved.remove(number)
                heappush(self._doubted, number)

    def first(self, state: State) -> Clause | None:
        for number in range(self._reached, len(self._conditions)):
            heappush(self._doubted, number)
        self._reached = len(self._conditions)
        while self._doubted:
            condition, asked = self._conditions[number := self._doubted[0]], _Asked()
            if not Prover(asked, state.facts, state.rules).proves(
                condition.about(self.option).head
            ):
                return condition
            self._proved.add(heappop(self._doubted))
            for goal in asked.goals:
                self._watchers[self._quietest(goal, state)].add(number)
                self._watchers[rule_key(goal)].add(number)
        return None

    def _quietest(self, goal: Term, state: State) -> Hashable:
        """A fact that matches has all the goal's keys, so the one with fewest facts will do."""
        return min(reversed(keys(goal)), key=lambda key: len(state.facts.index.get(key, ())))
