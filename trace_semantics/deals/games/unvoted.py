"""Protocols in which one acceptance decides: Zeuthen's, and the base of the auctions."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Self

from ...dialogue import Breach, Move
from ...syntax import InputError
from ..language.moves import DealLanguage
from ..proposal import Proposal, Stamped, show
from ..utility.expression import TIME, leaves
from ..utility.private import Missing, Private
from .general import General, subject
from .state import Ending, Offer, State, Voices


def _timeless(private: Private) -> bool:
    if private.utility:
        return TIME not in leaves(private.utility.expression)
    return not any(order.since or order.stamped for order in private.orders)


class Unvoted(General):
    """One acceptance of the other side's latest proposal decides, so there is no vote."""

    def set_up(self, language: DealLanguage) -> Self:
        if language.setup.veto or language.setup.vote != "unanimous":
            raise InputError(f"{self.name} has no vote and no veto", hint="use latest-offer")
        return super().set_up(language)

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
            message = f"{agent} accepts {show(proposal)}, but {latest}."
            return Breach(self.name, message, (offer.time,))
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


class Zeuthen(Unvoted):
    """Example 3: each of two agents' proposals is no worse for the other than its last."""

    concessive = True

    def set_up(self, language: DealLanguage) -> Self:
        if (count := len(language.agents)) > 2:
            raise InputError(f"zeuthen is for two agents, and this dialogue has {count}")
        return super().set_up(language)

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
