"""What exploring and playing need of a deal protocol: candidate moves, and positions."""

import math
from collections.abc import Container, Hashable, Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import permutations, product

from ...dialogue import Move
from ...syntax import InputError
from ..language.setup import Setup
from ..proposal import ND, Distinguished, Proposal, Stamped, Terms, size, values
from ..utility.private import Missing, Private
from ..utility.serious import Outlook, s1, s2, s3
from .state import Offer, State, Voices, times

MAX_PROPOSALS, MOST_RANKED = 200, 6


def repertoire(setup: Setup, moves: Sequence[Move]) -> tuple[Proposal, ...]:
    """What may be proposed if that is not declared: the issues' outcomes, or what is named."""
    if len(setup.proposals) > MAX_PROPOSALS:
        raise InputError(f"moves are listed for at most {MAX_PROPOSALS} proposals")
    issues = setup.issues
    outcomes = math.prod(size(domain) or math.inf for domain in issues.values())
    if issues and outcomes <= MAX_PROPOSALS:
        choices = product(*map(values, issues.values()))
        return tuple(Terms(zip(issues, choice, strict=True)) for choice in choices)
    orders = (order for private in setup.privates.values() for order in private.orders)
    keys = (key for order in orders for key in order.no_better.objects)
    named = [k.proposal if isinstance(k, Stamped) else k for k in keys]
    named += [move.content for move in moves if move.act == "propose"]
    found = tuple(dict.fromkeys(key for key in named if not isinstance(key, Distinguished)))
    if issues or not 0 < len(found) <= MAX_PROPOSALS:
        hint = "declare them, as in `proposals: pizza, curry`"
        message = f"to list the moves, this needs a set of at most {MAX_PROPOSALS} proposals"
        raise InputError(message, hint=hint)
    return found


def latest(state: State) -> Container[Proposal]:
    """The few proposals that a player ranks, since the pairs of all would swamp its other moves."""
    return nlargest(MOST_RANKED, state.made, key=lambda p: max(times(state.made[p].proposers)))


def candidates(
    agents: Sequence[str],
    proposals: Sequence[Proposal],
    state: State,
    time: int,
    ranked: Container[Proposal] | None = None,
) -> Iterator[Move]:
    """Every move but `say` and `end` that might be legal, in a fixed order."""
    made = [proposal for proposal in proposals if proposal in state.made]
    made += sorted(set(state.made).difference(made), key=str)
    pairs = list(permutations([p for p in made if ranked is None or p in ranked], 2))
    for agent in agents:
        yield from (Move(time, agent, "propose", proposal) for proposal in proposals)
        yield from (Move(time, agent, act, p) for act in ("accept", "reject") for p in made)
        yield from (Move(time, agent, "prefer", pair) for pair in pairs)
        yield from (Move(time, agent, act) for act in ("withdraw", "enter"))


def position(state: State) -> Hashable:
    """The state without its times. Ended dialogues are alike if they ended alike."""
    if state.ending:
        return state.ending.deal, state.ending.parties, state.ending.cause
    made = frozenset((p, _who(s.proposers), _who(s.support)) for p, s in state.made.items())
    # Only a withdrawal that others outlast looks at which support came last.
    support = [(time, p, a) for p, s in state.made.items() for a, time in s.support]
    order = sorted(support, key=lambda voice: voice[0]) if len(state.present) > 2 else []
    offers = (_untimed(offer) for offer in (state.latest, state.previous, state.table))
    voices = map(_who, (state.against, state.bids, state.left))
    renewed = state.table == state.latest
    return state.present, made, *offers, *voices, renewed, state.mover, *(v[1:] for v in order)


def _who(voices: Voices) -> frozenset[str]:
    return frozenset(agent for agent, _ in voices)


def _untimed(offer: Offer | None) -> Hashable:
    return offer and (offer.proposal, offer.agent)


def in_earnest(move: Move, private: Private, open_offers: Sequence[Offer]) -> bool:
    """Whether the speaker's declared values have nothing against a move."""
    now = move.time
    outlook = Outlook(private, now, as_printed=False)
    with suppress(Missing):
        if move.act == "withdraw":
            return not s1(outlook, [Stamped(offer.proposal, offer.time) for offer in open_offers])
        if move.act == "prefer":
            less, more = (Stamped(proposal, now) for proposal in move.content)
            return private.compare(less, more, now) < 0
        if move.act == "reject":
            return private.compare(Stamped(move.content, now), ND, now) <= 0
        if move.act != "enter":
            return not (s2 if move.act == "propose" else s3)(outlook, Stamped(move.content, now))
    return True
