"""The argument map: what each argument is for or against."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...argument.tree import Link
from ...dialogue import Move
from .rules import Rules
from .state import State
from .subjects import Literal


class Box(NamedTuple):
    """A proposal, or an argument's premises. `about` is the time of the box that it bears on."""

    move: Move
    claims: tuple[Literal, ...]
    conclusion: Literal | None = None
    about: int | None = None
    pro: bool = True

    @property
    def text(self) -> str:
        return ", ".join(map(str, self.claims))


def boxes(rules: Rules, state: State) -> Iterator[Box]:
    """An argument bears on the latest box that holds its conclusion, or the negation of it."""
    holders, made = dict[str, tuple[int, Literal]](), dict[int | None, Box]()
    latest, proposed = dict[str | None, Box](), dict[str | None, Box]()
    previous = None
    for move, _ in reversed(list(state.recent)):
        box = None
        if rules.does(move.act, "proposes"):
            box = proposed[move.speaker] = Box(move, (move.content.head,))
        elif rules.does(move.act, "supports") or rules.does(move.act, "attacks"):
            heard = state.made[move.target].move if move.target else previous
            asked = heard.content.head if heard and rules.does(heard.act, "asks") else None
            if move.content.joint == "since":
                claims, conclusion = move.content.rest, move.content.head
            elif asked and asked.name in holders:
                claims, conclusion = (move.content.head,), asked
            else:
                claims = (move.content.head,)
                conclusion = _implied(rules, move, made.get(move.target), latest, proposed)
            about, held = holders.get(conclusion.name if conclusion else "", (None, conclusion))
            box = Box(move, claims, conclusion, about, held == conclusion)
        if box:
            made[move.time] = latest[move.speaker] = box
            holders |= {claim.name: (move.time, claim) for claim in box.claims}
            yield box
        previous = move


def _implied(
    rules: Rules,
    move: Move,
    target: Box | None,
    latest: dict[str | None, Box],
    proposed: dict[str | None, Box],
) -> Literal | None:
    """Support is for the speaker's own proposal or argument, and an attack on another's latest."""
    others = [box for agent, box in latest.items() if agent != move.speaker]
    box = max(others, key=lambda each: each.move.time, default=None)
    if supports := rules.does(move.act, "supports"):
        box = proposed.get(move.speaker) or latest.get(move.speaker) or box
    box = target or box
    return box and box.claims[0].flipped(not supports)


def map_links(found: Sequence[Box]) -> list[Link]:
    return [Link(box.move.time, box.about, "support" if box.pro else "attack") for box in found]
