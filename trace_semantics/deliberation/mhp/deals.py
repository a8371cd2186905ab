"""An MHP dialogue in the words of `general`."""

from collections.abc import Iterator
from typing import Any

from ...dialogue import Move, Trace
from ..support import Support
from .sentences import WITHDRAW


def parties(trace: Trace) -> tuple[str, ...]:
    """One who is declared and never comes has no vote."""
    speakers = {step.move.speaker for step in trace.steps}
    return tuple(agent for agent in trace.protocol.agents if agent in speakers)


def as_deals(trace: Trace) -> Iterator[Move]:
    """`general` makes a deal of unanimous support, where MHP waits for Confirm.

    So until the Confirm that decides, the vote that would leave no lasting participant out is
    talk. So is every move after the deal.
    """
    last = trace.state()
    end = last.decided[1] if last.decided else last.closed - 1 if last.closed else None
    lasting, present = set(trace.state(end).present), set(parties(trace))
    deciding = last.decided[0].time if last.decided else None
    support, over = Support[str](), False
    for move, before, after, breaches in trace.steps:
        agent, about = str(move.speaker), move.content
        said: tuple[str, Any] = "say", None
        if over or breaches:
            pass
        elif move.act == WITHDRAW:
            said = "withdraw", None
            present.remove(agent)
            over = bool(after.closed or after.decided)
        elif move.act == "prefer":
            said = "prefer", (about.less, about.more)
        elif move.act == "reject":
            said = support.vote(agent, "reject", about.name)
        elif move.act in ("propose", "assert", "move") and about.type == "action":
            decisive = after.stage == "Confirm" and before.motion.time == deciding
            if not before.named(about):
                said = support.vote(agent, "propose", about.name)
            elif decisive or not support.unanimous(about.name, lasting, agent):
                said = support.vote(agent, "accept", about.name)
                over = support.unanimous(about.name, present)
        if said[0] == "withdraw" and last.decided:
            over |= support.unanimous(last.decided[0].action.name, present)
        yield move._replace(act=said[0], content=said[1], listener=None)
