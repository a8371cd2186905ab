"""The public theories of a dialogue over time.

Where nobody commits to a formula there are none, and neither `public` nor `bilattice` is imported.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator
from operator import itemgetter
from typing import TYPE_CHECKING

from ..dialogue import Change, Trace
from ..dialogue.commitments import Commitment, Decision

if TYPE_CHECKING:
    from bilattice import Theory

    from .public import Dispute, Public


def advanced(public: Public | None, made: Iterable[Commitment], time: int) -> Public | None:
    if not (made := tuple(made)):
        return public
    if public is None:
        from .public import Public

        public = Public()
    return public.after(made, time)


def _history(trace: Trace) -> list[tuple[int, Public]]:
    game, commitments = trace.protocol.game, trace.protocol.family.commitments
    public = advanced(None, commitments.initial(game), 0)
    found = [(0, public)] if public else []
    for step in trace.steps:
        if not (made := commitments.made(game, step)):
            continue
        kept = commitments.kept
        new = kept(step.after) if kept else advanced(public, made, step.move.time)
        if new and new is not public:
            found.append((step.move.time, public := new))
    return found


def _last(trace: Trace) -> list[Public | None]:
    return []


def ended_with(trace: Trace, public: Public | None) -> None:
    """A check has the last theories, which spares most callers a history that keeps them all."""
    trace.derived(_last)[:] = [public]


def public_at(trace: Trace, at: float | None = None) -> Public | None:
    """Everyone's theories at a time, by default the end; `None` before the first commitment."""
    if at is None and (last := trace.derived(_last)):
        return last[0]
    history = trace.derived(_history)
    count = len(history) if at is None else bisect_right(history, at, key=itemgetter(0))
    return history[count - 1][1] if count else None


def public_theory(trace: Trace, agent: str, at: float | None) -> Theory:
    from .public import Public

    return (public_at(trace, at) or Public()).as_theory(agent)


def disputes(trace: Trace, at: float | None = None) -> list[Dispute]:
    public = public_at(trace, at)
    return public.disputes(trace.protocol.agents) if public else []


def decided(trace: Trace) -> Decision | None:
    """The deal or chosen action, found once."""
    return trace.derived(trace.protocol.family.commitments.decision)


def deciding(trace: Trace) -> Trace:
    """Among games together, the trace of the one that reached the decision."""
    every = parts(trace) if (parts := trace.protocol.family.parts) else ()
    return next((own for own in every if decided(own) == decided(trace)), trace)


def theory_steps(trace: Trace, at: float, agents: Container[str]) -> list[Change]:
    """Each value that these agents' public theories take or lose, up to a time."""
    return [each for each in _changes(trace) if each.time <= at and each.agent in agents]


def _changes(trace: Trace) -> Iterator[Change]:
    for time, public in trace.derived(_history):
        for agent, term, old, new in public.shifts:
            for change, value in ("dropped", old), ("added", new):
                if value.value != "u":
                    yield Change(time, agent, "theory", change, f"{term}:{value}", "commitments")
