"""Trying claims on every case: a legal dialogue together with a profile of private orders."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from ...category.bitsets import lowest
from ...dialogue import Trace, Transcript
from ...dialogue.budget import Budget
from ...syntax import InputError
from .cases import Cases, Node
from .profiles import Box, merged, narrowed, size

_PROBES = 12
_SAMPLE = 32
"""The most trials of one condition on one dialogue in a forecast."""


@dataclass(frozen=True, eq=False)
class Each:
    """A test that every agent must pass, which reads no order but that agent's own.

    `key`, if given, is all that the test reads of the dialogue, so that its results can be kept.
    """

    test: Callable[[Trace, str], bool]
    key: Callable[[Trace, str], Hashable] | None = None

    def __call__(self, trace: Trace) -> bool:
        return all(self.test(trace, agent) for agent in trace.protocol.agents)


Condition = Callable[[Trace], object]
Parts = dict[bool, list[Box]]


class Claim(NamedTuple):
    """Whenever all of `given` hold, so does `conclusion`."""

    given: tuple[Condition, ...]
    conclusion: Condition


@dataclass
class Tally:
    """The cases tried, those that met the hypotheses, those that failed, and the plainest."""

    cases: int = 0
    met: int = 0
    failed: int = 0
    counterexample: Transcript | None = None
    rank: tuple[int, int] | None = None


class Search:
    """One walk over the cases serves all the claims. A trial is one run of one condition."""

    def __init__(self, cases: Cases, claims: Sequence[Claim], limit: int) -> None:
        self.cases, self.claims, self.limit = cases, claims, limit
        self._kept: dict[Hashable, int] = {}
        self._trials = Budget(limit, self._too_many_trials)
        self._cost = 1.0
        self._sample: int | None = None

    def forecast(self) -> None:
        """Refuse at once what random walks show to be past the limit (Knuth's estimate)."""
        random, self._sample = Random(0), _SAMPLE
        probes: list[tuple[Node, float]] = []
        for _ in range(_PROBES):
            for node, share in self._walk(random):
                self._trials.spend(share)  # the dialogues alone may be too many: quick to see
                probes.append((node, share))
        self._trials.spent = 0
        for node, self._cost in probes:
            self._try(node, [Tally() for _ in self.claims])
        self._trials.spent, self._cost, self._sample = 0, 1, None
        self._kept.clear()  # they were drawn from samples

    def _walk(self, random: Random) -> Iterator[tuple[Node, float]]:
        """Random dialogues, and how many each stands for. Endings are sampled on the side."""
        nodes, share = self.cases.roots(), 1 / _PROBES
        while nodes:
            live, ended = list[Node](), list[Node]()
            for node in nodes:
                (live if any(self.cases.children(node)) else ended).append(node)
            if ended:
                yield random.choice(ended), share * len(ended)
            if not live:
                return
            node, share = random.choice(live), share * len(live)
            yield node, share
            nodes = list(self.cases.children(node))

    def run(self, tick: Callable[[], object]) -> list[Tally]:
        tallies, waiting = [Tally() for _ in self.claims], self.cases.roots()
        while waiting:
            self._try(node := waiting.pop(), tallies)
            waiting += reversed(list(self.cases.children(node)))
            tick()
        return tallies

    def _too_many_trials(self) -> InputError:
        bounds = ", ".join(f"{k} {v}" for k, v in self.cases.bounds._asdict().items())
        message = f"a search with {bounds} would pass the limit of {self.limit:,} trials"
        return InputError(message, hint="lower a bound, or raise the limit")

    def _traces(self, node: Node) -> Iterator[tuple[Trace, list[Box]]]:
        protocol, steps = self.cases.protocol, node.steps
        transcript = Transcript(protocol, tuple([step.move for step in steps]))
        close = partial(protocol.game.close, steps[-1].after if steps else node.start, len(steps))
        for closed, box in self.cases.profiles.split(close, node.boxes):
            yield Trace(transcript, node.start, steps, *closed), [box]

    def _try(self, node: Node, tallies: Sequence[Tally]) -> None:
        for trace, everything in self._traces(node):
            count = node.weight * size(everything)
            known: dict[tuple[Condition, ...], list[Box]] = {}  # claims share first hypotheses
            for (given, conclusion), tally in zip(self.claims, tallies, strict=True):
                tally.cases += count
                boxes = everything
                for index, condition in enumerate(given, 1):
                    if (passed := known.get(given[:index])) is None:
                        passed = known[given[:index]] = self._sort(condition, trace, boxes)[True]
                    if not (boxes := passed):
                        break
                else:
                    tally.met += node.weight * size(boxes)
                    for box in self._sort(conclusion, trace, boxes)[False]:
                        self._record(tally, node, box)

    def _record(self, tally: Tally, node: Node, box: Box) -> None:
        tally.failed += node.weight * size([box])
        rank = len(node.steps), sum(map(lowest, box))
        if tally.rank is None or rank < tally.rank:
            tally.rank, tally.counterexample = rank, self.cases.transcript(node, box)

    def _sort(self, condition: Condition, trace: Trace, boxes: list[Box]) -> Parts:
        """The profiles under which a condition is true, and those under which it is false."""
        parts: Parts = {True: [], False: []}
        if isinstance(condition, Each) and self.cases.seats == trace.protocol.agents:
            for box in boxes:
                for seat in range(len(box)):
                    passing = self._passing(condition, trace, box, seat)
                    if box[seat] & ~passing:
                        parts[False].append(narrowed(box, seat, ~passing))
                    if not (box := narrowed(box, seat, passing))[seat]:
                        break
                else:
                    parts[True].append(box)
            return parts
        parts = self._split(partial(condition, trace), boxes, self._cost)
        parts[True] = merged(parts[True])
        return parts

    def _split(self, run: Callable[[], object], boxes: list[Box], cost: float) -> Parts:
        parts: Parts = {True: [], False: []}
        trials = self.cases.profiles.split(lambda: bool(run()), boxes)
        for verdict, box in islice(trials, self._sample):
            self._trials.spend(cost)
            parts[verdict].append(box)
        if self._sample:  # what a forecast left out is taken to be like what it saw
            unseen = size(boxes) / size([*parts[True], *parts[False]]) - 1
            self._trials.spend(cost * self._sample * unseen)
        return parts

    def _passing(self, each: Each, trace: Trace, box: Box, seat: int) -> int:
        """The orders with which one agent passes."""
        profiles, agent = self.cases.profiles, self.cases.seats[seat]
        key = each.key and (each, seat, each.key(trace, agent))
        if key in self._kept:
            return self._kept[key]
        own = profiles.everything[seat] if key else box[seat]
        alone = tuple(own if other == seat else bits & -bits for other, bits in enumerate(box))
        # An agent makes about half of the moves, so keys grow as the root of the dialogues.
        cost = sqrt(self._cost) if key else self._cost
        parts = self._split(partial(each.test, trace, agent), [alone], cost)
        passing = sum(part[seat] for part in parts[True])
        if key:
            self._kept[key] = passing
        return passing
