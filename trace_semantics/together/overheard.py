"""A game that only describes talk keeps all that is committed to while it lasts, in any game.

So a ground is in its store, and an inner concession drops an outer claim from it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from ..dialogue import Change, Step, Trace
from ..theories.history import advanced
from .game import Together


def overhearing(own: Trace, whole: Trace, steps: Sequence[Step]) -> Trace:
    """A part's trace, with the store and outcome that these steps of the whole give it."""
    from ..theories.public import Public

    game, public, changes = cast(Together, whole.protocol.game), Public(), list[Change]()
    end = 0
    for step in steps:
        made, move = tuple(game.made(step)), step.move
        before, public = public, advanced(public, made, move.time) or public
        end = move.time if made else end
        rule = "given" if move.grounds else move.act
        for agent, change, formula in public.changed(before, made):
            changes.append(Change(move.time, agent, "commitments", change, str(formula), rule))
    decide = own.protocol.family.commitments.outcome
    assert decide
    outcome = decide(public, max(end, own.transcript.end))
    return replace(_changing(own, changes), outcome=outcome)


def among(own: Trace, whole: Trace, steps: Sequence[Step]) -> Trace:
    """These steps of the whole, with a part's changes, for a table of both."""
    changes = list(own.protocol.family.changes(own))
    return replace(_changing(whole, changes), steps=tuple(steps))


def _changing(trace: Trace, changes: Sequence[Change]) -> Trace:
    family = replace(trace.protocol.family, changes=partial(_known, changes))
    protocol = replace(trace.protocol, family=family)
    return replace(trace, transcript=replace(trace.transcript, protocol=protocol))


def _known(changes: Sequence[Change], trace: Trace) -> Iterator[Change]:
    return iter(changes)
