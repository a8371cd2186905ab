"""Who proposes what in a synthesised dialogue. Each proposal needs one agent who has it.

Under TS7 an agent ranks all that it proposes. If its offers are a chain of its order, that is as
wanted. If not, changes of mind can drop the unwanted arrows; but TS8 drops only an arrow on a
cycle, whose ends stay linked. So a dialogue exists just if the proposals can be shared out with
each agent's inside one connected part of its order. That is as hard as satisfiability, with agents
for variables and proposals for clauses, so the search is bounded.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from ...category import Category
from ...category.bitsets import lowest, members
from ...dialogue.budget import Budget
from ...syntax import InputError
from ...syntax.wording import listing
from ..proposal import Proposal, show

Orders = Mapping[str, Category[Proposal]]
Fits = list[dict[int, int]]
"""For each agent and each proposal that it has, those that it may propose as well, as bits."""

MAX_STEPS = 200_000


class _Undecided(Exception):
    """The search ran out of steps."""


def neighbours(order: Category[Proposal]) -> dict[Proposal, list[Proposal]]:
    """The Hasse diagram, without directions."""
    linked: dict[Proposal, list[Proposal]] = {proposal: [] for proposal in order.objects}
    for less, more in order.hasse():
        linked[less].append(more)
        linked[more].append(less)
    return linked


def proposers(orders: Orders, *, monotonic: bool) -> dict[str, list[Proposal]]:
    """Each agent's offers, best first under TS7; or an error that says why there are none."""
    owners = _owners(orders) if monotonic else {}
    offers = {
        agent: [p for p in order.objects if owners.setdefault(p, agent) == agent]
        for agent, order in orders.items()
    }
    for agent, order in orders.items() if monotonic else ():
        above = dict(zip(order.objects, map(int.bit_count, order.rows), strict=True))
        offers[agent].sort(key=above.__getitem__)
    return offers


def _owners(orders: Orders) -> dict[Proposal, str]:
    holders = Counter(p for order in orders.values() for p in order.objects)
    proposals = sorted(holders, key=holders.__getitem__)  # the fewest choices first
    number = {proposal: index for index, proposal in enumerate(proposals)}
    agents, everything = list(orders), (1 << len(proposals)) - 1

    def search(fitting: Callable[..., dict[int, int]]) -> _Search:
        return _Search([fitting(order, number) for order in orders.values()])

    found = None
    with suppress(_Undecided):
        found = search(_comparable).share(everything)
    if found is None:
        linked = search(_connected)
        try:
            found = linked.share(everything)
        except _Undecided:
            message = f"{MAX_STEPS:,} steps did not settle who can propose what under TS7"
            raise InputError(message, hint="a dialogue may exist; under general one does") from None
        if found is None:
            raise _impossible(orders, [proposals[index] for index in linked.obstacle(everything)])
    return {proposals[index]: agents[agent] for index, agent in found.items()}


def _comparable(order: Category[Proposal], number: Mapping[Proposal, int]) -> dict[int, int]:
    arrows = [(number[less], number[more]) for less, more in order.hasse()]
    up = Category.generated(range(len(number)), arrows).rows
    down = Category.generated(range(len(number)), (arrow[::-1] for arrow in arrows)).rows
    return {index: up[index] | down[index] for index in map(number.__getitem__, order.objects)}


def _connected(order: Category[Proposal], number: Mapping[Proposal, int]) -> dict[int, int]:
    linked, fits = neighbours(order), dict[int, int]()
    for start in order.objects:
        if number[start] not in fits:
            part, seen = [start], {start}
            for proposal in part:
                part += (new := [p for p in linked[proposal] if p not in seen])
                seen.update(new)
            indices = [number[p] for p in part]
            fits |= dict.fromkeys(indices, sum(1 << index for index in indices))
    return fits


class _Search:
    """Backtracking over who proposes each, within one allowance of steps."""

    def __init__(self, fits: Fits) -> None:
        self.fits = fits
        self.held = tuple(sum(1 << index for index in each) for each in fits)
        self.budget = Budget(MAX_STEPS + sum(map(len, fits)), _Undecided)

    def share(self, wanted: int) -> dict[int, int] | None:
        """An agent for each of these proposals, if there is a way."""
        owners: dict[int, int] = {}
        stack = [(wanted, self.held, -1, -1)]
        while stack:
            self.budget.spend(1)
            left, free, index, agent = stack.pop()
            if index >= 0:
                owners[index] = agent  # each is set again on the way to a solution
            if not left:
                return owners
            stranded = left
            for bits in free:
                stranded &= ~bits
            if stranded:
                continue
            index, left = lowest(left), left & left - 1
            able = [agent for agent, bits in enumerate(free) if bits >> index & 1]
            # An agent who gives up nothing by it is as good a choice as any.
            unharmed = [a for a in able if not left & free[a] & ~self.fits[a][index]]
            for agent in unharmed[:1] or reversed(able):
                narrowed = free[agent] & self.fits[agent][index]
                stack.append((left, (*free[:agent], narrowed, *free[agent + 1 :]), index, agent))
        return None

    def obstacle(self, wanted: int) -> list[int]:
        """Of proposals that cannot be shared out, as few as the steps allow that still cannot."""
        with suppress(_Undecided):
            for index in reversed(range(wanted.bit_length())):
                if self.share(wanted ^ 1 << index) is None:
                    wanted ^= 1 << index
        return list(members(wanted))


def _impossible(orders: Orders, obstacle: Sequence[Proposal]) -> InputError:
    names = listing(map(show, obstacle), most=13)
    holders = [agent for agent, order in orders.items() if any(p in order.index for p in obstacle)]
    message = (
        f"no dialogue has these preferences: {names} must each be proposed, and only "
        f"{listing(holders)} can do it; but TS7 links all that an agent proposes, so however they "
        "are shared out, some agent links two that no arrows connect in its order"
    )
    return InputError(message, hint="under general a dialogue exists")
