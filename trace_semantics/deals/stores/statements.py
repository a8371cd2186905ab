"""What one agent has stated it prefers (TS5, TS7), and what still stands (TS8).

TS7's statements are never listed. Proposing x at k states x → y for each y proposed before, and
proposing y again reverses that. So it can stand only while y was last proposed before k, and only
the few that a `prefer` has brought down besides need recording.

A statement that closes a cycle drops the oldest one on it, so those that stand have no cycle:

>>> record = Statements()
>>> record.prefer(1, "a", "b")
>>> record.prefer(2, "b", "c")
>>> record.preferred_to("a")
['b', 'c']
>>> record.prefer(3, "c", "a").dropped
Statement(less='a', more='b', time=1, rule='TS5')
>>> record.preferred_to("a"), record.preferred_to("b")
([], ['c', 'a'])
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from ...category.bitsets import closure, members
from ...dialogue import Move
from ..proposal import Proposal
from .depths import Depths
from .revision import Losses, revise


class Statement(NamedTuple):
    """`less` → `more`, stated at a time by a `prefer` (TS5) or by proposing `less` (TS7).

    Under the rules `priority` and `ranking`, its sides are two items or two values of an issue.
    """

    less: Proposal
    more: Proposal
    time: int
    rule: str


class Reversal(NamedTuple):
    """The newest statement that a move dropped, and a shortest chain that implies its reverse."""

    dropped: Statement
    chain: tuple[Statement, ...]


Route = dict[int, tuple[int, int] | None]
"""For each proposal reached, the one before it and the time of the statement between."""


class Statements:
    """A running record, fed one move at a time. Proposals are numbered as they come."""

    def __init__(self) -> None:
        self.proposals: list[Proposal] = []
        self.numbers: dict[Proposal, int] = {}
        self.offers: dict[int, int] = {}
        """Each time at which a proposal was made under TS7, and which."""
        self.last: dict[int, int] = {}
        """When each proposal was last made, oldest first."""
        self.prefers: dict[int, tuple[int, int]] = {}
        """The standing `prefer`s by time."""
        self._born: list[int] = []
        """When each proposal was first mentioned."""
        self._offered = 0
        """The keys of `last`, as bits."""
        self._times: defaultdict[int, list[int]] = defaultdict(list)
        """For each proposal, the times of the `prefers` and `offers` that put it below others."""
        self._depths: Depths | None = Depths()
        """Under TS7 an offer reaches all earlier ones, so a search needs these to bound it."""
        self._lost: Losses = {}
        self._above: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._below: defaultdict[int, set[int]] = defaultdict(set)

    def _number(self, proposal: Proposal, time: int) -> int:
        number = self.numbers.setdefault(proposal, len(self.proposals))
        if number == len(self.proposals):
            self.proposals.append(proposal)
            self._born.append(time)
        return number

    def _unnumber(self, count: int) -> None:
        while len(self.proposals) > count:
            self.proposals.pop()
            self._born.pop()
            self.numbers.popitem()

    def hear(self, move: Move, monotonic: bool, *, keep: bool = True) -> Reversal | None:
        """Take in what a legal move states. A proposal states something only under TS7."""
        if move.act == "prefer":
            return self.prefer(move.time, move.content[0], move.content[1], keep=keep)
        if monotonic and move.act == "propose":
            return self.propose(move.time, move.content, keep=keep)
        return None

    def prefer(
        self, time: int, less: Proposal, more: Proposal, *, keep: bool = True
    ) -> Reversal | None:
        """State `less` → `more` (TS5). Unless it is kept, only see what that would reverse."""
        count, reversal = len(self.proposals), None
        low, high = self._number(less, time), self._number(more, time)
        if low != high:
            earlier = self._above[low].get(high)
            self.prefers[time] = low, high
            self._above[low][high] = time
            self._below[high].add(low)
            self._times[low].append(time)
            reversal = self._settle(low, high, keep)
            if not keep:
                self._times[low].pop()
                self.prefers.popitem()
                if earlier is None:
                    self._above[low].popitem()
                    self._below[high].remove(low)
                else:
                    self._above[low][high] = earlier
        if not keep:
            self._unnumber(count)
        return reversal

    def propose(self, time: int, proposal: Proposal, *, keep: bool = True) -> Reversal | None:
        """State that each earlier proposal is preferred to this one (TS7), or only try that."""
        count, low = len(self.proposals), self._number(proposal, time)
        earlier = self.last.get(low)
        undone = None if earlier is None else self._newest_offer_below(low)
        if keep:
            self.last.pop(low, None)
        self.offers[time], self.last[low] = low, time
        self._offered |= 1 << low
        self._times[low].append(time)
        reversal = self._settle(low, low, keep)
        if not keep:
            self._times[low].pop()
            self.offers.popitem()
            if earlier is None:
                self.last.popitem()
                self._offered ^= 1 << low
            else:
                self.last[low] = earlier
            self._unnumber(count)
        if undone and (reversal is None or reversal.dropped.time <= undone.time):
            return Reversal(undone, (Statement(proposal, undone.less, time, "TS7"),))
        return reversal

    def _settle(self, low: int, high: int, keep: bool) -> Reversal | None:
        """TS8, for the statement just added. For an offer, `high` is the offer too."""
        if not self.last:
            self._depths = None if keep else self._depths
            if self._below.get(low) and self._leads(high, low):
                return self._revise(low, self._route([high]), keep)[0]
            return None
        depths = self._depths or Depths(self._sounded())
        if keep:
            self._depths = depths
        if low == high and not self._below.get(low):
            if keep:
                depths.to_bottom(low)
            return None
        if low not in depths.of or high not in depths.of:
            if keep and high not in depths.of:
                depths.add_on_top(high)
            if keep and low not in depths.of:
                depths.to_bottom(low)
            return None
        if not (stretch := depths.between(low, depths.order[-1] if low == high else high)):
            return None
        among = set(stretch)
        alone = low not in self.last and among.isdisjoint(self._below[low])  # nothing leads to it
        reversal, beneath = (None, 1 << low) if alone else self._revise(low, among, keep)
        if keep:
            depths.sink(set(members(beneath)), stretch)
        return reversal

    def _leads(self, start: int, goal: int) -> bool:
        """Whether `prefer`s lead from one up to the other. The search is from both ends."""
        ahead, behind = {start}, {goal}
        reached, reaching = {start}, {goal}
        while ahead and behind:
            if len(ahead) <= len(behind):
                ahead = {high for low in ahead for high in self._above[low]} - reached
                if not ahead.isdisjoint(reaching):
                    return True
                reached |= ahead
            else:
                behind = {low for high in behind for low in self._below[high]} - reaching
                if not behind.isdisjoint(reached):
                    return True
                reaching |= behind
        return False

    def _sounded(self) -> list[int]:
        """Every proposal, after all that are above it by statements other than the newest."""
        rows = [0] * len(self.proposals)
        for _, low, highs in islice(self.newest_first(), 1, None):
            rows[low] |= highs
        return sorted(range(len(rows)), key=closure(rows).__getitem__)

    def _newest_offer_below(self, high: int) -> Statement | None:
        for time in reversed(self.offers):
            if time <= self.last[high]:
                break
            if not self._lost.get(time, 0) >> high & 1:
                return self._statement(self.offers[time], high, time)
        return None

    def _statement(self, low: int, high: int, time: int) -> Statement:
        rule = "TS7" if time in self.offers else "TS5"
        return Statement(self.proposals[low], self.proposals[high], time, rule)

    def _route(
        self,
        starts: list[int],
        among: Collection[int] | None = None,
        losses: Losses | None = None,
        goal: int | None = None,
    ) -> Route:
        """Breadth first along standing statements, meeting each earlier offer about once."""
        route: Route = dict.fromkeys(starts)
        queue, last, above = list(route), self.last, self._above
        offered = last if among is None else filter(last.__contains__, among)
        unseen = sorted(offered, key=last.__getitem__, reverse=True)
        for low in queue:
            if goal in route:
                break
            for high, time in above[low].items():
                if (
                    high not in route
                    and (among is None or high in among)
                    and not (losses and time in losses)
                ):
                    route[high] = low, time
                    queue.append(high)
            if unseen and low in last:
                time, passed = last[low], []
                lost = self._lost.get(time, 0) | (losses.get(time, 0) if losses else 0)
                while unseen and last[unseen[-1]] < time:
                    if (high := unseen.pop()) in route:
                        continue
                    if lost >> high & 1:
                        passed.append(high)
                    else:
                        route[high] = low, time
                        queue.append(high)
                unseen += reversed(passed)
        return route

    def _revise(
        self, source: int, among: Collection[int], keep: bool
    ) -> tuple[Reversal | None, int]:
        """TS8, where any cycle is `among` these; and those that then reach `source`, as bits."""
        losses, beneath = revise(source, self._between(among))
        if not losses:
            return None, beneath
        time = max(losses)
        low = self.offers[time] if time in self.offers else self.prefers[time][0]
        high = losses[time].bit_length() - 1
        chain = self._chain(self._route([high], among, losses, low), low)
        reversal = Reversal(self._statement(low, high, time), chain)
        if keep:
            self._drop(self._with_repeats(losses))
        return reversal, beneath

    def _with_repeats(self, losses: Losses) -> Losses:
        """What was said more than once stands or falls with the last saying of it."""
        every, prefers, offers = dict(losses), self.prefers, self.offers
        for time, highs in losses.items():
            pair = prefers.get(time)
            for earlier in self._times[pair[0] if pair else offers[time]]:
                if prefers.get(earlier) == pair:
                    every[earlier] = highs
        return every

    def _between(self, among: Collection[int]) -> list[tuple[int, int, int]]:
        """As `newest_first`, but only between these proposals, and each at its last saying."""
        last, lost, above = self.last, self._lost, self._above
        said = [(time, x, 1 << y) for x in among for y, time in above[x].items() if y in among]
        earlier = 0
        for x in sorted(filter(last.__contains__, among), key=last.__getitem__):
            time = last[x]
            said.append((time, x, earlier & ~lost[time] if time in lost else earlier))
            earlier |= 1 << x
        return sorted(said, reverse=True)

    def _drop(self, losses: Losses) -> None:
        for time, highs in losses.items():
            if time in self.offers:
                self._lost[time] = self._lost.get(time, 0) | highs
            else:
                low, high = self.prefers.pop(time)
                self._times[low].remove(time)
                if self._above[low].get(high) == time:
                    del self._above[low][high]
                    self._below[high].remove(low)

    def _chain(self, route: Route, high: int) -> tuple[Statement, ...]:
        links = []
        while link := route.get(high):
            links.append(self._statement(link[0], high, link[1]))
            high = link[0]
        return tuple(reversed(links))

    def chain(self, less: Proposal, more: Proposal) -> tuple[Statement, ...]:
        """A shortest chain of standing statements from `less` up to `more`; empty if none."""
        return self.chain_between([less], [more])

    def chain_between(
        self, starts: Iterable[Proposal], goals: Iterable[Proposal], among: Iterable[Proposal] = ()
    ) -> tuple[Statement, ...]:
        """A shortest chain from any start up to any goal, and only `among` some if given."""
        numbers = self.numbers
        lows = [numbers[p] for p in starts if p in numbers]
        highs = {numbers[p] for p in goals if p in numbers}
        route = self._route(lows, {numbers[p] for p in among} or None) if lows and highs else {}
        return next((self._chain(route, high) for high in route if high in highs), ())

    def preferred_to(self, less: Proposal) -> list[Proposal]:
        """Each proposal that the standing statements put above this one."""
        if less not in self.numbers:
            return []
        return [self.proposals[high] for high in self._route([self.numbers[less]])][1:]

    def newest_first(self) -> Iterator[tuple[int, int, int]]:
        """For each move with statements: its time, the less preferred, and the more as bits."""
        stated = ((time, low, 1 << high) for time, (low, high) in reversed(self.prefers.items()))
        return merge(stated, self._offers_newest_first(), reverse=True) if self.offers else stated

    def _offers_newest_first(self) -> Iterator[tuple[int, int, int]]:
        earlier = self._offered
        for time, low in reversed(self.offers.items()):
            if self.last[low] == time:
                earlier ^= 1 << low
            yield time, low, earlier & ~self._lost[time] if time in self._lost else earlier

    @property
    def only_offers(self) -> bool:
        """Whether TS7 alone orders the proposals. Then every composite is itself a statement."""
        return not (self.prefers or self._lost)

    def lost(self, time: int) -> list[int]:
        """The proposals to which an offer's statement fell by way of a `prefer`."""
        return list(members(self._lost[time])) if time in self._lost else []

    def __iter__(self) -> Iterator[Statement]:
        """Every standing statement, newest first. Under TS7 they are quadratically many."""
        for time, low, highs in self.newest_first():
            for high in members(highs):
                yield self._statement(low, high, time)


class Acyclic(Statements):
    """A record of statements that are known to close no cycle, so that none is looked for."""

    def _settle(self, low: int, high: int, keep: bool) -> Reversal | None:
        return None
