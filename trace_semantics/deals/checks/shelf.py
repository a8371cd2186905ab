"""The offers that one agent can take now, kept so that the best is found among a few."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from itertools import islice

from ...syntax.numbers import Number
from ..games.state import Offer
from ..proposal import Proposal, Stamped
from ..utility.private import Missing
from ..utility.shape import shape
from .values import Values

FEW = 4
"""So many offers are simply all tried, which spares a look at the form of the utility."""
_THEN = 1
"""The one time at which offers are ranked. A steady utility has the same extremes at any other."""


class Shelf:
    def __init__(self, values: Values) -> None:
        self.values = values
        self.offers: dict[Proposal, Offer] = {}
        self._ranked: list[tuple[Number, int, Offer]] | None = None
        self._unvalued: dict[Proposal, Offer] = {}

    def put(self, offer: Offer) -> None:
        if offer.proposal in self.offers:
            self.drop(offer.proposal)
        self.offers[offer.proposal] = offer
        if self._ranked is not None:
            self._rank(self._ranked, offer)
        elif len(self.offers) > FEW and (u := self.values.private.utility) and shape(u).steady:
            self._ranked = []
            for each in self.offers.values():
                self._rank(self._ranked, each)

    def _rank(self, ranked: list[tuple[Number, int, Offer]], offer: Offer) -> None:
        try:
            insort(ranked, (self.values.worth(offer.proposal, _THEN), offer.time, offer))
        except Missing:
            self._unvalued[offer.proposal] = offer

    def drop(self, proposal: Proposal) -> None:
        offer = self.offers.pop(proposal, None)
        if offer and self._ranked is not None and not self._unvalued.pop(proposal, None):
            place = self.values.worth(proposal, _THEN), offer.time
            del self._ranked[bisect_left(self._ranked, place)]

    def clear(self) -> None:
        self.offers, self._ranked, self._unvalued = {}, None, {}

    def contenders(self, now: int) -> list[Offer]:
        """Whatever some offer here beats, or may beat for want of a value, one of these does."""
        offers, ranked = self.offers, self._ranked
        if len(offers) > FEW and self.values.private.utility is None:
            order = self.values.private.order(now)
            keys = order.no_better.objects if order else ()
            named = {key.proposal if isinstance(key, Stamped) else key for key in keys}
            others = (offer for offer in reversed(offers.values()) if offer.proposal not in named)
            return [*(offers[key] for key in named if key in offers), *_two(others)]
        if ranked is not None and self.values.timeless:
            return [*(entry[2] for entry in ranked[-1:]), *_two(reversed(self._unvalued.values()))]
        # A factor of time that is zero just then would hide which are the extremes.
        if ranked and ranked[0][0] != ranked[-1][0]:
            return [ranked[0][2], ranked[-1][2], *self._unvalued.values()]
        return list(offers.values())


def _two(offers: Iterable[Offer]) -> Iterable[Offer]:
    """Of offers with no value, one shows what is missing, unless it is the one being judged."""
    return islice(offers, 2)
