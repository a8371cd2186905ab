"""The argument map: what each argument is for or against."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...argument.framework import reply_framework
from ...argument.tree import Link
from ...dialogue import Framework, Move, Trace
from ...dialogue.said import Effect, Said
from ...syntax.formulas import Formula, atom, complement
from .game import game
from .replies import links
from .rules import Rules
from .state import State
from .subjects import Literal

BY_NAME: dict[str, Effect] = {
    **dict.fromkeys(("claim", "assert", "inform"), "claim"),
    "concede": "concede",
    "retract": "retract",
}
"""No role says what these do with a sentence."""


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


def formula(literal: Literal) -> Formula:
    return complement(atom(literal.name)) if literal.negated else atom(literal.name)


def said(trace: Trace) -> Iterator[Said]:
    """The boxes, and what is withdrawn, retracted or conceded. A proposal claims its action."""
    protocol, state = game(trace), trace.state()
    found = {box.move.time: box for box in boxes(protocol.rules, state)}
    for move, _ in reversed(list(state.recent)):
        box, kind = found.get(move.time), BY_NAME.get(move.act)
        kind = "retract" if protocol.rules.does(move.act, "withdraws") else kind
        text, speaker = protocol.described(state, move.time)
        if box and box.conclusion:
            premises = tuple(map(formula, box.claims))
            yield Said(move.time, speaker, text, "since", formula(box.conclusion), premises)
        elif box:
            yield Said(move.time, speaker, text, "claim", formula(box.claims[0]))
        elif kind and move.content:
            yield Said(move.time, speaker, text, kind, formula(move.content.head))


def framework(trace: Trace) -> Framework:
    """Of a protocol whose reply table says what attacks what."""
    protocol, state = game(trace), trace.state()
    describe = partial(protocol.described, state)
    return reply_framework(links(protocol.rules, state), describe, list(said(trace)))
