"""Whether moves that two protocols both allow leave the same stores under each.

The search is breadth first. While the stores agree, only a dialogue's last move can part them, so
what that move adds and drops is all that needs comparing, and it comes with its rule.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..dialogue import Change, Move, Step, Trace
from ..dialogue.protocol import searchable
from .compare import reader

MAX_TRIED = 1_000
"""Dialogues. Each has its changes listed from the start, which costs far more than a step."""
_STAMP = re.compile(r"\^\d+")


class Divergence(NamedTuple):
    """A shortest `witness`, whose last move makes a `change` under only one protocol, its `side`.

    Without one, the stores agree within `depth` moves, or at any length if the search `closed`.
    """

    depth: int
    closed: bool = False
    witness: tuple[Move, ...] | None = None
    change: Change | None = None
    side: int = 0


def _after(trace: Trace, move: Move) -> Trace | None:
    """One move on, if that is legal."""
    game, before = trace.protocol.game, trace.state()
    after, breaches = game.step(before, move)
    rule = trace.protocol.rule
    if breaches or (rule and rule(move, trace.transcript.moves)):
        return None
    transcript = replace(trace.transcript, moves=(*trace.transcript.moves, move))
    steps = (*trace.steps, Step(move, before, after, ()))
    return Trace(transcript, trace.start, steps, *game.close(after, move.time))


def _following(one: Trace, two: Trace) -> Iterator[tuple[Trace, Trace]]:
    read = reader(one.protocol.language, two.protocol.language)
    for move in searchable(one.protocol).moves(one.state(), one.transcript.end + 1):
        theirs = _after(two, same) if isinstance(same := read(move), Move) else None
        if theirs and (ours := _after(one, move)):
            yield ours, theirs


def _changes(trace: Trace) -> list[Change]:
    return list(trace.protocol.family.changes(trace))


def _unshared(one: Trace, two: Trace) -> tuple[Change, int] | None:
    """A change that only one makes. It counts only if the stores show it, and it is no repeat."""
    made = one.derived(_changes), two.derived(_changes)
    for side in 0, 1:
        others = {change._replace(rule="") for change in made[1 - side]}
        for change in reversed(made[side]):
            if change._replace(rule="") not in others:
                return (change, side) if _stores(one) != _stores(two) else None
    return None


def _stores(trace: Trace) -> object:
    return trace.protocol.family.stores(trace, trace.transcript.end, trace.protocol.agents)[
        "agents"
    ]


def _position(one: Trace, two: Trace) -> Hashable:
    """What the games remember, and what the stores hold but for its times."""
    if one.protocol.rule or two.protocol.rule:  # a user's rule may look at every earlier move
        return one.transcript.moves
    held = {
        (change.agent, change.store, _STAMP.sub("", change.item)): change.change
        for change in one.derived(_changes)
    }
    places = (searchable(t.protocol).position(t.state(), t.transcript.end) for t in (one, two))
    return *places, frozenset(held.items())


def diverge(one: Trace, two: Trace, depth: int, limit: int = MAX_TRIED) -> Divergence:
    """Go on from two traces of the same moves. The witness has only the moves that are added."""
    if found := _unshared(one, two):
        return Divergence(0, False, (), *found)
    level, seen, begun = [(one, two)], {_position(one, two)}, len(one.steps)
    for length in range(1, depth + 1):
        pairs, level = level, []
        ahead = (after for pair in pairs for after in _following(*pair))
        for ours, theirs in islice(ahead, limit + 1):
            if not (ours.unmet or theirs.unmet) and (found := _unshared(ours, theirs)):
                return Divergence(length, False, ours.transcript.moves[begun:], *found)
            if (position := _position(ours, theirs)) not in seen:
                seen.add(position)
                level.append((ours, theirs))
            limit -= 1
        if limit < 0:
            return Divergence(length - 1)
        if not level:
            return Divergence(depth, closed=True)
    return Divergence(depth)
