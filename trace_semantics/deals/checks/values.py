"""One agent's values as the conduct checks use them: to compare offers, and to say by how much."""

from collections.abc import Iterable
from typing import Any, cast

from ...dialogue import Observer, Referee, Trace
from ...syntax.numbers import Number, brief, compare, difference, plain
from ..games.general import General
from ..games.state import Offer
from ..proposal import ND, Distinguished, Proposal, Stamped, to_json
from ..stores.categories import rules
from ..utility.private import Missing, Private

Option = Proposal | Distinguished
"""A proposal, or no deal."""


class Values:
    """Both sides of a comparison are taken at one time. A timeless utility is worked out once."""

    def __init__(self, private: Private) -> None:
        self.private = private
        self.timeless = private.utility is not None and private.utility.timeless
        self._worth: dict[Option, Number] = {}

    def worth(self, option: Option, now: int) -> Number:
        if (worth := self._worth.get(option)) is None:
            if isinstance(option, Distinguished):
                return self.private.value(option, now)
            worth = self.private.value(Stamped(option, now), now)
            if self.timeless:
                self._worth[option] = worth
        return worth

    def prefers(self, more: Option, less: Option, now: int) -> bool:
        """Strictly; or `Missing`. It takes no values to know that nothing beats itself."""
        if more == less:
            return False
        if self.private.utility and ND is not more and ND is not less:
            return compare(self.worth(more, now), self.worth(less, now)) > 0
        a, b = (x if isinstance(x, Distinguished) else Stamped(x, now) for x in (more, less))
        return self.private.compare(a, b, now) > 0

    def best(self, offers: Iterable[Offer], than: Option, now: int) -> Offer | None:
        """The best offer that beats an option, the latest of equals; if none, maybe `Missing`."""
        best, missing = None, None
        for offer in sorted(offers, key=lambda offer: -offer.time):
            try:
                if self.prefers(offer.proposal, best.proposal if best else than, now):
                    best = offer
            except Missing as fact:
                missing = missing or fact.args
        if missing and not best:
            raise Missing(*missing)
        return best

    def gap(self, more: Option, less: Option, now: int) -> Number | None:
        """How much more the one is worth, where both have a number."""
        try:
            return difference(self.worth(more, now), self.worth(less, now))
        except Missing:
            return None

    def margin(self, more: Option, less: Option, now: int) -> str:
        """As in "better by 5 (25 against 20)"; nothing, for an agent with only an order."""
        if (gap := self.gap(more, less, now)) is None:
            return ""
        a, b = self.worth(more, now), self.worth(less, now)
        return f" by {brief(max(gap, -gap))} ({brief(a, b)} against {brief(b, a)})"

    def figures(self, now: int, **options: Option) -> dict[str, Any]:
        """For a finding's details: each option by name, with its worth where it has one."""
        details: dict[str, Any] = {}
        for name, option in options.items():
            details[name] = None if isinstance(option, Distinguished) else to_json(option)
            try:
                details[f"{name}_worth"] = plain(self.worth(option, now))
            except Missing:
                details[f"{name}_worth"] = None
        return details

    def amount(self, more: Option, less: Option, now: int) -> int | float | str | None:
        """The gap, for a finding's details."""
        return None if (gap := self.gap(more, less, now)) is None else plain(gap)


class Valuing(Observer):
    """Each agent's values, for all the checks that consult them."""

    acts = ()

    def __init__(self, name: str, referee: Referee) -> None:
        self.values = _values_in(cast(General, referee.protocol.game))


def values_of(trace: Trace) -> dict[str, Values]:
    """Each agent's, for `Trace.derived`."""
    return _values_in(rules(trace))


def _values_in(game: General) -> dict[str, Values]:
    return {agent: Values(game.setup.private(agent)) for agent in game.agents}
