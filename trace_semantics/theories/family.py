"""What public theories add to every family: checks, a store, the disputes, and a view."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ..dialogue import Family, Protocol, Trace
from ..syntax.wording import clipped
from .checks import CHECKS
from .history import disputes, public_at

if TYPE_CHECKING:
    from ..viewing import Drawing
    from .public import Dispute

MOST_DISPUTES, MOST_WORDS = 10, 450
_STORES = {"theory": "what the agent's commitments say of each term: t true, f false, i both"}


def without_theories(protocol: Protocol) -> Protocol:
    """For a part of a larger game, which has one public theory for all its parts."""
    return replace(protocol, family=protocol.family.bare or protocol.family)


def with_theories(protocol: Protocol) -> Protocol:
    own = protocol.family.bare or protocol.family
    family = replace(
        own,
        bare=own,
        glossary=own.glossary._replace(stores={**own.glossary.stores, **_STORES}),
        stores=partial(_stores, own),
        views=partial(_views, own),
        checks=(*own.checks, *CHECKS),
        details=partial(_details, own),
        remarks=partial(_remarks, own),
    )
    return replace(protocol, family=family)


def _stores(own: Family, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    stores, public = own.stores(trace, at, agents), public_at(trace, at)
    held = {
        agent: {**each, "theory": public.theory(agent) if public else {}}
        for agent, each in stores["agents"].items()
    }
    return {**stores, "agents": held}


def _details(own: Family, trace: Trace) -> Mapping[str, Any]:
    found = [dispute.to_json() for dispute in disputes(trace)]
    return {**(own.details(trace) if own.details else {}), "disputes": found}


def _remarks(own: Family, trace: Trace) -> Iterator[str]:
    yield from own.remarks(trace) if own.remarks else ()
    if found := disputes(trace):
        more = [f"… and {len(found) - MOST_DISPUTES:,} more disputes."] * bool(
            found[MOST_DISPUTES:]
        )
        yield "\n".join([*(line for d in found[:MOST_DISPUTES] for line in _told(trace, d)), *more])


def _told(trace: Trace, dispute: "Dispute") -> Iterator[str]:
    """A dispute, and under it the words by which each side took its stand, where there are any."""
    from ..syntax.formulas import complement

    yield str(dispute)
    public = public_at(trace)
    assert public
    for agent in sorted(dispute.agents, key=dispute.proponent.__ne__):
        literal = dispute.term if agent == dispute.proponent else complement(dispute.term)
        for step in map(trace.step_at, public.stance(agent).evidence(literal)[-2:]):
            if step and step.move.speaker == agent and (words := " ".join(step.move.words.split())):
                yield f"  {agent}, at time {step.move.time}: “{clipped(words, MOST_WORDS)}”"


def _views(own: Family, game: Any) -> Mapping[str, "Drawing"]:
    from .drawings import GROUNDS, THEORIES

    decides = own.commitments.decision is not Family.commitments.decision
    return {**own.views(game), "theories": THEORIES, **({"grounds": GROUNDS} if decides else {})}
