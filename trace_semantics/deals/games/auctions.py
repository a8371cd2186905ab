"""The paper's two auctions, in which the seller names the prices."""

from typing import ClassVar

from ...dialogue import Breach
from ...syntax.numbers import compare
from ..prices import price
from ..proposal import Proposal, show
from .state import Ending, Offer, State, including, times, without
from .unvoted import Unvoted


class _Auction(Unvoted):
    """The first agent sells, and only it proposes."""

    direction: ClassVar[int]

    def unfit(self, state: State, offer: Offer) -> Breach | None:
        seller, last = self.agents[0], state.latest
        if offer.agent != seller:
            return Breach(self.name, f"{offer.agent} proposes, but only the seller, {seller}, may.")
        if last is None:
            return None
        new, old = price(offer.proposal), price(last.proposal)
        if offer.proposal == last.proposal:
            change: int | None = 0
        elif new is None or old is None:
            change = self.taste(seller, offer, last)
        else:
            change = compare(new, old)
        if change in (None, self.direction):
            return None
        way = "rise" if self.direction > 0 else "fall"
        message = f"The price must {way}, but {show(offer.proposal)} follows {show(last.proposal)}."
        return Breach(self.name, message, (last.time,))

    def indispensable(self, agent: str) -> bool:
        return agent == self.agents[0]

    def recount(self, state: State, time: int) -> State:
        return state


class Dutch(_Auction):
    """Example 1: the price falls until a buyer accepts."""

    concessive = True
    direction = -1


class English(_Auction):
    """Example 2: the price rises, and the sole bidder at the last price bid for wins."""

    direction = 1

    def propose(self, state: State, offer: Offer) -> State:
        return super().propose(state, offer)._replace(table=state.table)

    def accept(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        bids = state.bids if state.table == state.latest else ()
        return state._replace(table=state.latest, bids=including(bids, agent, time))

    def reject(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        if state.table and state.table.proposal == proposal:
            return state._replace(bids=without(state.bids, agent))
        return state

    def recount(self, state: State, time: int) -> State:
        """A bidder who leaves takes its bid along, unless it is the only one."""
        bids = tuple(bid for bid in state.bids if bid[0] in state.present)
        return state._replace(bids=bids or state.bids)

    def ending(self, state: State, time: int) -> Ending | None:
        if state.ending or not state.table or len(state.bids) != 1:
            return state.ending
        [(buyer, _)], (proposal, seller, offered) = state.bids, state.table
        if buyer not in state.present:
            return Ending(time, cause=f"{buyer}, the only bidder, withdrew")
        return Ending(time, proposal, (seller, buyer), evidence=(offered, *times(state.bids)))
