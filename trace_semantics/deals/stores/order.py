"""An agent's stated order: its statements about proposals and about issues, under one TS8.

While no statement about issues stands, this is just `Statements`. A derived one is weighed after
all that were uttered, so it never costs its speaker any of those.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from ...dialogue import Move
from ..language.moves import DealLanguage
from ..language.statements import PREFERENCES
from ..proposal import Proposal
from .issue_order import IssueOrder, Said, is_outcome
from .revision import Losses
from .statements import Reversal, Statement, Statements
from .web import Web, Whole


class StatedOrder(Statements):
    def __init__(self, language: DealLanguage, agent: str) -> None:
        super().__init__()
        self.issues = IssueOrder(language.setup.items, 1 if agent in language.agents[:1] else -1)
        self.spoke_of_issues = False
        """Whether it has made a `prefer` about issues, standing or not."""
        self.dropped: Sequence[Said] = ()
        """The statements about issues that the last move to be kept brought down."""
        self._kinds: dict[Hashable, list[int]] = {}
        self._sorted = 0
        """How many of the proposals are in `_kinds`."""

    def hear(self, move: Move, monotonic: bool, *, keep: bool = True) -> Reversal | None:
        """The reversal, if any, is of an uttered statement."""
        if keep:
            self.dropped = ()
        if type(move.content) not in PREFERENCES:
            return super().hear(move, monotonic, keep=keep)
        self.spoke_of_issues |= keep
        said = Said(move.content, move.time, move.derived)
        low, high = said.ends
        if low == high:
            return None
        if high in self.issues.above.get(low, ()) or not self._closes_cycle(said):
            if keep:
                self._reorder(said)
            return None
        return self._sift(dict(enumerate(self.proposals)), [*self.issues, said], keep)

    def _reorder(self, said: Said) -> None:
        if said.ends[1] not in self.issues.above.get(said.ends[0], ()):
            self._kinds, self._sorted = {}, 0
        self.issues.add(said)

    def _closes_cycle(self, said: Said) -> bool:
        if self.issues.path(*said.ends[::-1]):
            return True
        if not self.proposals or self.issues.path(*said.ends):
            return False
        return bool(self.web().admit(said))

    def _settle(self, low: int, high: int, keep: bool) -> Reversal | None:
        if not self.issues.above:
            return super()._settle(low, high, keep)
        self._depths = None if keep else self._depths
        if high != low and not (high in self.last or self._above.get(high) or self._peers(high)):
            return None
        beneath = self._beneath(low)
        if high not in beneath or len(beneath) == 1:
            return None
        among = {number: self.proposals[number] for number in sorted(beneath)}
        return self._sift(among, self.issues, keep)

    def _beneath(self, goal: int) -> set[int]:
        """All that reaches `goal`, and perhaps some more."""
        queue, beneath, last = [goal], {goal}, self.last
        later = reversed(last)
        newest = next(later, None)
        for high in queue:
            lows = self._just_below(high)
            while newest is not None and high in last and last[newest] > last[high]:
                lows.add(newest)
                newest = next(later, None)
            queue += lows - beneath
            beneath |= lows
        return beneath

    def _just_below(self, high: int) -> set[int]:
        lows, more = set(self._below.get(high, ())), self.proposals[high]
        if self.issues.above and is_outcome(more):
            for low in self._peers(high):
                if is_outcome(less := self.proposals[low]) and self.issues.rises(less, more):
                    lows.add(low)
        return lows

    def _kind(self, number: int) -> Hashable:
        proposal = self.proposals[number]
        return self.issues.place(proposal).kind if is_outcome(proposal) else number

    def _peers(self, number: int) -> list[int]:
        """The other proposals that the order of issues might compare with this one."""
        for new in range(self._sorted, len(self.proposals)):
            self._kinds.setdefault(self._kind(new), []).append(new)
        self._sorted = len(self.proposals)
        return [peer for peer in self._kinds[self._kind(number)] if peer != number]

    def _unnumber(self, count: int) -> None:
        while self._sorted > count:
            self._sorted -= 1
            self._kinds[self._kind(self._sorted)].pop()
        super()._unnumber(count)

    def _wholes(self, among: Mapping[int, Proposal]) -> Iterator[Whole]:
        """The standing statements between these proposals, each kind from its newest."""
        if not among:
            return
        mask, born = sum(1 << number for number in among), self._born[min(among)]
        for time in takewhile(born.__le__, reversed(self.prefers)):
            low, high = self.prefers[time]
            if low in among and high in among:
                yield Whole(time, low, 1 << high, "TS5")
        if offered := [self.last[number] for number in among if number in self.last]:
            oldest = min(offered)
            for time, low, highs in takewhile(lambda o: o[0] > oldest, self._offers_newest_first()):
                if low in among and highs & mask:
                    yield Whole(time, low, highs & mask, "TS7")

    def _sift(
        self, among: Mapping[int, Proposal], standing: Iterable[Said], keep: bool
    ) -> Reversal | None:
        """TS8, where every cycle runs through the newest statement and `among` these proposals."""
        web = Web(among, IssueOrder(self.issues.items, self.issues.sign))
        weighed: list[Whole | Said] = [*self._wholes(among), *standing]
        weighed.sort(key=lambda each: (isinstance(each, Said) and each.derived, -each.time))
        losses: Losses = {}
        dropped, reversal = [], None
        for each in weighed:
            if isinstance(each, Said):
                if chain := web.admit(each):
                    dropped.append(each)
                    if not (reversal or each.derived):
                        reversal = Reversal(each.statement, chain)
            elif lost := web.admit_whole(each):
                losses[each.time], high = lost, lost.bit_length() - 1
                if not reversal:
                    statement = Statement(among[each.low], among[high], each.time, each.rule)
                    reversal = Reversal(statement, web.chain(high, each.low))
        if keep:
            self._drop(losses)
            self.issues, self.dropped, self._kinds, self._sorted = web.order, dropped, {}, 0
        return reversal

    def web(self, *others: Proposal) -> Web:
        """The standing statements, over the proposals that they name and some others."""
        named = dict(enumerate(self.proposals))
        every = dict(enumerate(dict.fromkeys((*self.proposals, *others))))
        return Web(every, self.issues, self._wholes(named))

    def states_anything(self) -> bool:
        return bool(self.issues.above) or any(highs for _, _, highs in self.newest_first())


class Above:
    """What an agent's stated order puts above a deal, among some proposals, and why."""

    def __init__(self, order: StatedOrder, deal: Proposal, others: Iterable[Proposal]) -> None:
        self.issues, self.deal, self._record = order.issues, deal, order
        self._web = order.web(deal, *others) if order.issues.above else None
        if self._web is None:
            self.proposals = order.preferred_to(deal)
        else:
            self._numbers = {proposal: n for n, proposal in self._web.proposals.items()}
            self.proposals = [self._web.proposals[n] for n in self._web.upward(self._numbers[deal])]

    @property
    def bases(self) -> list[Proposal]:
        """Every outcome above the deal is one of these, or above one by issues alone."""
        return [self.deal, *filter(self._record.numbers.__contains__, self.proposals)]

    def chain(self, better: Proposal) -> tuple[Statement, ...]:
        if self._web is None:
            return self._record.chain(self.deal, better)
        return self._web.chain(self._numbers[self.deal], self._numbers[better])
