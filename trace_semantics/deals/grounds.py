"""What a deal rests on: the formulas after `given` in a proposal or an acceptance."""

from collections.abc import Sequence
from typing import cast

from ..dialogue import Step, Trace
from ..dialogue.commitments import Commitment, Commitments, Decision
from .games.general import General, subject
from .proposal import show


def _made(game: General, step: Step) -> Sequence[Commitment]:
    if not step.move.grounds or step.breaches:
        return ()
    return [Commitment(str(step.move.speaker), ground) for ground in step.move.grounds]


def _decision(trace: Trace) -> Decision | None:
    ending = cast(General, trace.protocol.game).ending(trace.state(), trace.transcript.end)
    if ending is None or (deal := ending.deal) is None:
        return None
    grounds = {
        ground: move.time
        for move, before, _, breaches in trace.steps
        if move.grounds and not breaches and subject(before, move) == deal
        for ground in move.grounds
    }
    return Decision(show(deal), ending.parties, grounds)


COMMITMENTS = Commitments(_made, decision=_decision, of_plain_talk=False)
