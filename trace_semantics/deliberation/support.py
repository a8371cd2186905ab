"""Who supports each proposal, as `general` will count it: unanimous support is a deal.

A deliberation ends by its own rules, so a vote that would make a deal too early is held back.

>>> support = Support()
>>> support.vote("ann", "propose", "walk")
('propose', 'walk')
>>> support.unanimous("walk", {"ann", "bob"}), support.unanimous("walk", {"ann", "bob"}, "bob")
(False, True)
"""

from collections.abc import Hashable, Set
from typing import TypeVar

P = TypeVar("P", bound=Hashable)


class Support(dict[P, set[str]]):
    """The backers of each proposal that has been made."""

    def vote(self, agent: str, act: str, proposal: P) -> tuple[str, P]:
        """Count a `propose`, `accept` or `reject`, and return it as an act and its content."""
        backers = self.get(proposal, set())
        self[proposal] = backers - {agent} if act == "reject" else backers | {agent}
        return act, proposal

    def unanimous(self, proposal: P, parties: Set[str], *joining: str) -> bool:
        """Whether every party backs a proposal, or would with these agents joining."""
        return self.get(proposal, set()).union(joining) >= parties
