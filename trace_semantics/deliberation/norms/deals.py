"""A dialogue under a protocol file, in the words of `general`."""

from collections.abc import Iterator
from typing import Any

from ...dialogue import Move, Trace
from ..support import Support
from .game import game


def as_deals(trace: Trace) -> Iterator[Move]:
    """To withdraw a proposal is to reject it, since `withdraw` there leaves the dialogue.

    `general` makes a deal of unanimous support and then allows only talk. So a move that would
    complete the support is talk, unless it accepts an action that the dialogue ends by deciding on.
    So is every move after that.
    """
    # An illegal move is only talk there, so it is the moves before it that decide.
    outcome, _ = game(trace).close(trace.state()._replace(violation=None), trace.transcript.end)
    decided = () if outcome.status == "open" else outcome.details["actions"]
    everyone, support, over = set(trace.protocol.agents), Support[str](), False
    for move, before, after, breaches in trace.steps:
        said: tuple[str, Any] = "say", None
        if not (over or breaches or after is before or move.content is None):
            agent, action = str(move.speaker), move.content.head.name
            roles = game(trace).rules.locution[move.act].roles
            unanimous = len(everyone) > 1 and support.unanimous(action, everyone, agent)
            if "proposes" in roles and not unanimous:
                said = support.vote(agent, "propose", action)
            elif action not in support:
                pass
            elif "accepts" in roles:
                if not unanimous or action in decided:
                    said, over = support.vote(agent, "accept", action), unanimous
            elif roles & {"rejects", "withdraws"}:
                said = support.vote(agent, "reject", action)
            elif "prefers" in roles and (less := move.content.rest[0].name) in support:
                said = "prefer", (less, action)
        yield Move(move.time, move.speaker, *said)
