"""An agent's standing limits. Nothing leads on from no deal, so they close no cycle."""

from collections.abc import Iterator
from typing import NamedTuple

from ...dialogue import Step
from ..games.general import subject
from ..language.statements import Limit


class Held(NamedTuple):
    limit: Limit
    time: int
    derived: bool


class Limits:
    """At most one for each side of each issue."""

    def __init__(self) -> None:
        self.standing: dict[tuple[str, str], Held] = {}

    def __iter__(self) -> Iterator[Held]:
        return iter(self.standing.values())

    def hear(self, step: Step, *, keep: bool = True) -> list[Held]:
        """The limits that a legal move replaces or crosses, which then drop."""
        move, gone = step.move, []
        if move.act == "limit":
            side = move.content.issue, move.content.sign
            gone = [self.standing[side]] if side in self.standing else []
            if keep:
                self.standing[side] = Held(move.content, move.time, move.derived)
        elif self.standing and move.act in ("propose", "accept"):
            gone = [held for held in self if held.limit.crossed_by(subject(step.before, move))]
            for held in gone if keep else ():
                del self.standing[held.limit.issue, held.limit.sign]
        return gone
