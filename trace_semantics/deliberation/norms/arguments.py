"""The argument map: what each argument is for or against."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...argument.framework import reply_framework
from ...argument.tree import Link
from ...dialogue import Framework, Move, Trace
from .game import game
from .replies import links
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
    def link(self) -> Link:
        return Link(self.move.time, self.about, "support" if self.pro else "attack")


ByAgent = dict[str | None, Box]


def boxes(rules: Rules, state: State) -> Iterator[Box]:
    """An argument bears on the latest box that holds its conclusion, or the negation of it."""
    holders, made = dict[str, tuple[int, Literal]](), dict[int | None, Box]()
    latest, proposed = ByAgent(), ByAgent()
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
                supports = rules.does(move.act, "supports")
                basis = made.get(move.target) or _implied(move, supports, latest, proposed)
                conclusion = basis.claims[0].flipped(not supports) if basis else None
            about, held = holders.get(conclusion.name if conclusion else "", (None, conclusion))
            box = Box(move, claims, conclusion, about, held == conclusion)
        if box:
            made[move.time] = latest[move.speaker] = box
            holders |= {claim.name: (move.time, claim) for claim in box.claims}
            yield box
        previous = move


def _implied(move: Move, supports: bool, latest: ByAgent, proposed: ByAgent) -> Box | None:
    """Support is for the speaker's own proposal or argument, and an attack on another's latest."""
    if supports and (own := proposed.get(move.speaker) or latest.get(move.speaker)):
        return own
    others = [box for agent, box in latest.items() if agent != move.speaker]
    return max(others, key=lambda each: each.move.time, default=None)


def framework(trace: Trace) -> Framework:
    """The reply trees where there is a reply table, and otherwise the argument map."""
    rules, state = game(trace).rules, trace.state()
    tree = links(rules, state) if rules.replies else [box.link for box in boxes(rules, state)]
    return reply_framework(tree, partial(game(trace).described, state))
