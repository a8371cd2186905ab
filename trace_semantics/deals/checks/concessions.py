"""Sincerity under TS7: no proposal is privately better than one that the agent made before."""

from contextlib import suppress

from ..proposal import Proposal, Stamped
from ..utility.private import Missing, Order, Private
from ..utility.serious import first
from ..utility.shape import shape


class Concessions:
    """One agent's earlier proposals, and the few of them that a new one must be tested against."""

    def __init__(self, private: Private) -> None:
        self.private = private
        self.earlier: dict[Proposal, Stamped] = {}
        self._rivals: list[Stamped] = []
        self._order: Order | None = None

    def states_anything(self, offer: Stamped) -> bool:
        return len(self.earlier) > (offer.proposal in self.earlier)

    def outbid(self, offer: Stamped) -> Stamped | None:
        """An earlier proposal that the agent finds worse than this one; or `Missing`."""
        rivals = self._candidates(offer.time)
        others = (rival for rival in reversed(rivals) if rival.proposal != offer.proposal)
        worse = first(others, lambda rival: self.private.compare(rival, offer, offer.time) < 0)
        return worse and self.earlier[worse.proposal]

    def add(self, offer: Stamped) -> None:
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
                worth = (
                    [private.value(rival, offer.time) for rival in rivals] if form.steady else []
                )
                # A factor of time that is zero just now would hide which are the extremes.
                if worth and (private.utility.timeless or min(worth) != max(worth)):
                    ends = {worth.index(min(worth)), worth.index(max(worth))}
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
