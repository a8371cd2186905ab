"""A dialogue under a protocol file, in the words of `general`."""

from collections.abc import Collection, Iterator
from typing import Any

from ...dialogue import Move, Trace
from ..support import Support
from .rules import Rules


def as_deals(rules: Rules, trace: Trace, decided: Collection[str]) -> Iterator[Move]:
    """To withdraw a proposal is to reject it, since `withdraw` there leaves the dialogue.

    `general` makes a deal of unanimous support and then allows only talk. So a move that would
    complete the support is talk, unless it accepts an action that the dialogue ends by deciding on.
    So is every move after that.
    """
    everyone, support, over = set(trace.protocol.agents), Support[str](), False
    for move, before, after, breaches in trace.steps:
        said: tuple[str, Any] = "say", None
        if not (over or breaches or after is before or move.content is None):
            agent, action = str(move.speaker), move.content.head.name
            roles = rules.locution[move.act].roles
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
