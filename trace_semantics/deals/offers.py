"""What the moves on the way to an ending are worth: each agent's offers, and what it conceded."""

from collections import defaultdict
from typing import Any

from ..dialogue import Result, Trace
from ..syntax.numbers import plain
from .checks.values import Values, values_of
from .games.general import General, subject
from .games.state import Offer
from .proposal import Proposal
from .utility.private import Missing

_ABOUT_OFFERS = ("propose", "accept", "reject")


def _offers(trace: Trace) -> dict[str, list[Offer]]:
    """Each agent's legal proposals, in order."""
    made = defaultdict[str, list[Offer]](list)
    for move, before, _, breaches in trace.steps:
        if move.act == "propose" and move.speaker is not None and not breaches:
            made[move.speaker].append(Offer(subject(before, move), move.speaker, move.time))
    return dict(made)


def _worth(values: Values, proposal: Proposal, time: int) -> Any:
    try:
        return plain(values.worth(proposal, time))
    except Missing:
        return None


def first_offer(result: Result, agent: str) -> Any:
    """What its first offer was worth to it, when it made it."""
    if not (made := result.trace.derived(_offers).get(agent)):
        return None
    return _worth(result.trace.derived(values_of)[agent], made[0].proposal, made[0].time)


def conceded(result: Result, agent: str) -> Any:
    """Its first offer's worth less its last's, both at one time: delay concedes nothing."""
    if not (made := result.trace.derived(_offers).get(agent)):
        return None
    values = result.trace.derived(values_of)[agent]
    return values.amount(made[0].proposal, made[-1].proposal, made[-1].time)


def curve(trace: Trace, agent: str) -> tuple[float | None, ...]:
    """What each of its offers was worth to it, when it made it; `None` where that is not known."""
    if not isinstance((own := trace.part(General)).protocol.game, General):
        return ()
    if not (made := own.derived(_offers).get(agent)):
        return ()
    values = own.derived(values_of)[agent]
    worths = [_worth(values, offer.proposal, offer.time) for offer in made]
    return tuple([None if worth is None else float(worth) for worth in worths])


def worths(trace: Trace) -> dict[int, dict[str, Any]]:
    """By time, what the proposal that a move makes, accepts or rejects is worth to each agent."""
    found, parts = {}, trace.protocol.family.parts
    for own in parts(trace) if parts else [trace]:
        if not isinstance(own.protocol.game, General):
            continue
        valued = {
            a: values for a, values in own.derived(values_of).items() if values.private.utility
        }
        for move, before, _, _ in own.steps:
            if move.act in _ABOUT_OFFERS and (proposal := subject(before, move)) is not None:
                found[move.time] = {a: _worth(v, proposal, move.time) for a, v in valued.items()}
    return found
