"""The paper's three example protocols: two auctions and Zeuthen's monotonic concession."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import ClassVar, Self

from ..dialogue import Breach, InputError, Move
from ..dialogue.numbers import Number, compare, exact
from .general import General, subject
from .private import Missing, Private
from .proposal import Proposal, Stamped, show
from .setup import Setup
from .state import Ending, Offer, State, Voices, including, times, without
from .tree import TIME, leaves


def _timeless(private: Private) -> bool:
    if private.utility:
        return TIME not in leaves(private.utility.tree)
    return not any(order.since or order.stamped for order in private.orders)


class _Unvoted(General):
    """One acceptance of the other side's latest proposal decides, so there is no vote."""

    def set_up(self, agents: tuple[str, ...], setup: Setup) -> Self:
        if setup.veto or setup.vote != "unanimous":
            raise InputError(f"{self.name} has no vote and no veto", hint="use latest-offer")
        return super().set_up(agents, setup)

    def objection(self, state: State, move: Move, agent: str) -> Breach | None:
        if move.act == "propose":
            return self.unfit(state, Offer(move.content, agent, move.time))
        if move.act != "accept":
            return None
        proposal, offer = subject(state, move), state.latest_by_other(agent)
        if offer is None:
            return Breach(self.name, f"{agent} accepts {show(proposal)}, its own proposal.")
        if offer.proposal != proposal:
            latest = f"{offer.agent}'s latest proposal is {show(offer.proposal)}"
            return Breach(self.name, f"{agent} accepts {show(proposal)}, but {latest}.", offer[2:])
        return None

    def position(self, state: State, time: int) -> Hashable:
        """What is legal here turns on private values, and so on the time if they do."""
        timed = not state.ending and not all(map(_timeless, self.setup.privates.values()))
        return super().position(state, time), timed and (time, state.latest, state.previous)

    def unfit(self, state: State, offer: Offer) -> Breach | None:
        """The rule against making this offer, where the transcript says enough to tell."""
        return None

    def taste(self, agent: str, offer: Offer, last: Offer) -> int | None:
        """How an agent privately ranks an offer against the last, if that is declared."""
        with suppress(Missing):
            new, old = Stamped(offer.proposal, offer.time), Stamped(last.proposal, last.time)
            return self.setup.private(agent).compare(new, old, offer.time)
        return None

    def open_offers(self, state: State, agent: str) -> Iterator[Offer]:
        if offer := state.latest_by_other(agent):
            yield offer

    def decide(self, state: State, proposal: Proposal, support: Voices, time: int) -> None:
        return None

    def accept(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        [offer] = self.open_offers(state, agent)
        parties = tuple(a for a in self.agents if a in (offer.agent, agent))
        return state._replace(ending=Ending(time, proposal, parties, evidence=(offer.time, time)))


class Zeuthen(_Unvoted):
    """Example 3: each of two agents' proposals is no worse for the other than its last."""

    name = "zeuthen"
    concessive = True

    def set_up(self, agents: tuple[str, ...], setup: Setup) -> Self:
        if len(agents) > 2:
            raise InputError(f"zeuthen is for two agents, and this dialogue has {len(agents)}")
        return super().set_up(agents, setup)

    def unfit(self, state: State, offer: Offer) -> Breach | None:
        last = state.latest_by(offer.agent)
        for other in self.agents:
            if last and other != offer.agent and self.taste(other, offer, last) == -1:
                message = (
                    f"{offer.agent} proposes {show(offer.proposal)}, which is worse for {other} "
                    f"than its last proposal, {show(last.proposal)}."
                )
                return Breach(self.name, message, (last.time,))
        return None


def price(proposal: Proposal) -> Number | None:
    """The issue called price, else the only numeric issue, else a name that is a number."""
    if isinstance(proposal, str):
        with suppress(ValueError, ZeroDivisionError):
            return exact(proposal)
        return None
    numbers = {k.lower(): v for k, v in proposal.values.items() if not isinstance(v, str)}
    return numbers.get("price", next(iter(numbers.values())) if len(numbers) == 1 else None)


class _Auction(_Unvoted):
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
        else:
            change = (
                self.taste(seller, offer, last) if new is None or old is None else compare(new, old)
            )
        if change in (None, self.direction):
            return None
        message = (
            f"The price must {'rise' if self.direction > 0 else 'fall'}, "
            f"but {show(offer.proposal)} follows {show(last.proposal)}."
        )
        return Breach(self.name, message, (last.time,))

    def indispensable(self, agent: str) -> bool:
        return agent == self.agents[0]

    def recount(self, state: State, time: int) -> State:
        return state


class Dutch(_Auction):
    """Example 1: the price falls until a buyer accepts."""

    name = "dutch"
    concessive = True
    direction = -1


class English(_Auction):
    """Example 2: the price rises, and the sole bidder at the last price bid for wins."""

    name = "english"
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
