"""An agent's public theory is all that it has offered or granted, to anyone."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Any

from bilattice import Belnap, Fact, Proposition, Rule, Term
from bilattice.terms import variables

from ..dialogue import Step
from ..dialogue.commitments import Commitment, Commitments, always
from ..syntax.formulas import Formula, atom, complement, implication
from .game import AgreeToDisagree, State
from .observed import Observed
from .syntax import show

Beliefs = AgreeToDisagree | Observed


def _atom(term: Term) -> Formula:
    return atom(show(term) if term.arguments else term.name)


def _formula(p: Proposition) -> Formula | None:
    """A literal, or a rule between two. What any other rule gives comes as facts."""
    if isinstance(p, Rule):
        if isinstance(p.consequent, Rule):
            return None
        first, second = _formula(p.antecedent), _formula(p.consequent)
        return first and second and implication(first, second)
    if p.value not in (Belnap.T, Belnap.F) or any(variables(p.term)):
        return None
    return _atom(p.term) if p.value is Belnap.T else complement(_atom(p.term))


def _said(game: AgreeToDisagree, state: State, x: str) -> int:
    sides = (game.channels.get((x, y)) for y in game.agents)
    return reduce(game.universe.add, [state.sides[each.side].said for each in sides if each])


def _made(game: Beliefs, step: Step) -> Iterator[Commitment]:
    move, before, after, _ = step
    if after is before or move.act not in ("offer", "grant"):
        return
    x = str(move.speaker)
    if isinstance(game, Observed):
        news = after.news
    else:
        news = game.universe.listed(_said(game, after, x) & ~_said(game, before, x))
    for formula in filter(None, map(_formula, news)):
        yield Commitment(x, formula, "admit" if move.act == "grant" else "claim")


def _values(held: Iterable[Proposition]) -> dict[Formula, Belnap]:
    values: dict[Formula, Belnap] = {}
    for fact in (p for p in held if isinstance(p, Fact)):
        if values.setdefault(term := _atom(fact.term), Belnap(fact.value)) is not fact.value:
            values[term] = Belnap.I
    return values


def _beliefs(game: Beliefs, state: Any) -> Mapping[str, Mapping[Formula, Belnap]] | None:
    if not game.language.setup.beliefs:
        return None
    if isinstance(game, Observed):
        return {agent: _values(own.held) for agent, own in state.beliefs.items()}
    return {a: _values(game.universe.listed(game.believes(state, a))) for a in game.agents}


COMMITMENTS = Commitments(_made, formulas=always, beliefs=_beliefs)
