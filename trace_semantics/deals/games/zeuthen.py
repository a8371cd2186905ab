"""Zeuthen's protocol of monotonic concession."""

from typing import Self

from ...dialogue import Breach
from ...syntax import InputError
from ..language.moves import DealLanguage
from ..proposal import show
from .state import Offer, State
from .unvoted import Unvoted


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
