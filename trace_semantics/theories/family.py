"""What public theories add to every family: checks, a store, the disputes, and a view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ..dialogue import Family, Protocol, Trace
from ..syntax.formulas import complement
from ..syntax.wording import clipped
from ..viewing import Drawing, Focus, Frame, Graph, Table
from ..viewing.frames import sampled
from .checks import CHECKS
from .history import decided, disputes, public_at

if TYPE_CHECKING:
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
    yield str(dispute)
    public = public_at(trace)
    assert public
    for agent in sorted(dispute.agents, key=dispute.proponent.__ne__):
        literal = dispute.term if agent == dispute.proponent else complement(dispute.term)
        for step in map(trace.step_at, public.stance(agent).evidence(literal)[-2:]):
            if step and step.move.speaker == agent and (words := " ".join(step.move.words.split())):
                yield f"  {agent}, at time {step.move.time}: “{clipped(words, MOST_WORDS)}”"


def theories(trace: Trace, focus: Focus) -> Table:
    """What each agent's commitments say of each term, and which terms are in dispute."""
    from .views import table

    return table(trace, focus)


def _frames(trace: Trace) -> Iterable[Frame]:
    return sampled(trace, theories) if public_at(trace) else ()


def grounds(trace: Trace, focus: Focus) -> Graph:
    """The deal or chosen action, its grounds, and each party's value for them."""
    from .grounds import picture

    return picture(trace, focus)


def _grounds_frames(trace: Trace) -> Iterable[Frame]:
    decision = decided(trace)
    return sampled(trace, grounds) if decision and decision.grounds else ()


THEORIES = Drawing(theories, ("agent", "term"), _frames)
GROUNDS = Drawing(grounds, frames=_grounds_frames)


def _views(own: Family, game: Any) -> Mapping[str, Drawing]:
    decides = own.commitments.decision is not Family.commitments.decision
    return {**own.views(game), "theories": THEORIES, **({"grounds": GROUNDS} if decides else {})}
