"""Sincerity under TS7: no proposal is privately better than one that the agent made before."""

from contextlib import suppress

from ...syntax.numbers import Number, compare
from ..proposal import Proposal, Stamped
from ..utility.private import Missing, Order
from ..utility.serious import first
from ..utility.shape import shape
from .values import Values


class Concessions:
    """One agent's earlier proposals, and the few of them that a new one must be tested against."""

    def __init__(self, values: Values) -> None:
        self.private, self._values = values.private, values
        self.earlier: dict[Proposal, Stamped] = {}
        self._floor: Number | None = None
        self._best: Stamped | None = None
        self._rivals: list[Stamped] = []
        self._order: Order | None = None

    def states_anything(self, offer: Stamped) -> bool:
        return len(self.earlier) > (offer.proposal in self.earlier)

    def outbid(self, offer: Stamped) -> Stamped | None:
        """An earlier proposal that the agent finds worse than this one; or `Missing`."""
        if self._is_lowest(offer):
            return None
        rivals = self._candidates(offer.time)
        others = [rival for rival in reversed(rivals) if rival.proposal != offer.proposal]
        worse = first(others, lambda rival: self._compare(rival, offer) < 0)
        return worse and self.earlier[worse.proposal]

    def _compare(self, rival: Stamped, offer: Stamped) -> int:
        now = offer.time
        if self.private.utility is None:
            return self.private.compare(rival, offer, now)
        return compare(
            self._values.worth(rival.proposal, now), self._values.worth(offer.proposal, now)
        )

    def _is_lowest(self, offer: Stamped) -> bool:
        """The usual case: by a timeless utility, it is below every earlier proposal."""
        if self._floor is None:
            return False
        try:
            return self._values.worth(offer.proposal, offer.time) < self._floor
        except Missing:
            return False

    def add(self, offer: Stamped) -> None:
        if self._best and self._is_lowest(offer):
            self.earlier[offer.proposal], self._rivals = offer, [self._best, offer]
            self._floor = self._values.worth(offer.proposal, offer.time)
            return
        self._floor = None
        rivals = [r for r in self._candidates(offer.time) if r.proposal != offer.proposal]
        self.earlier[offer.proposal] = offer
        self._order = self.private.order(offer.time)
        self._rivals = self._pruned([*rivals, offer], offer)

    def _candidates(self, now: int) -> list[Stamped]:
        return self._rivals if self.private.order(now) is self._order else [*self.earlier.values()]

    def _pruned(self, rivals: list[Stamped], offer: Stamped) -> list[Stamped]:
        private, order = self.private, self._order
        if private.utility:
            form = shape(private.utility)
            with suppress(Missing):
                worth = [self._values.worth(r.proposal, offer.time) for r in rivals if form.steady]
                # A factor of time that is zero just now would hide which are the extremes.
                if worth and (self._values.timeless or min(worth) != max(worth)):
                    ends = {worth.index(min(worth)), best := worth.index(max(worth))}
                    if self._values.timeless:
                        self._floor, self._best = min(worth), rivals[best]
                    return [rivals[index] for index in sorted(ends)]
            return rivals
        if order is None:
            return rivals[-2:]
        if order.stamped:
            return rivals
        # Whatever is no better than this offer is no better than those above it.
        named = [r for r in rivals if r.proposal in order.no_better.index]
        lowest = [r for r in named if r is offer or order.compare(offer, r) not in (-1, 0)]
        return [r for r in rivals if r.proposal not in order.no_better.index][-2:] + lowest
