"""A dialogue under a protocol file, in the words of `general`."""

from collections.abc import Iterator
from typing import Any

from ...dialogue import Move, Trace
from .rules import Rules


def as_deals(rules: Rules, trace: Trace) -> Iterator[Move]:
    """To withdraw a proposal is to reject it, since `withdraw` there leaves the dialogue.

    `general` makes a deal of unanimous support and then allows only talk. So a proposal that would
    complete the support is talk, as is every move after an acceptance that does.
    """
    everyone, support, over = len(trace.protocol.agents), dict[str, set[str]](), False
    for move, before, after, breaches in trace.steps:
        said: tuple[str, Any] = "say", None
        if not (over or breaches or after is before or move.content is None):
            agent, action = str(move.speaker), move.content.head.name
            roles, backers = rules.locution[move.act].roles, support.get(action, set()) | {agent}
            if "proposes" in roles and not len(backers) == everyone > 1:
                said, support[action] = ("propose", action), backers
            elif action not in support:
                pass
            elif "accepts" in roles:
                said, support[action] = ("accept", action), backers
                over = len(backers) == everyone > 1
            elif roles & {"rejects", "withdraws"}:
                said, support[action] = ("reject", action), backers - {agent}
            elif "prefers" in roles and (less := move.content.rest[0].name) in support:
                said = "prefer", (less, action)
        yield Move(move.time, move.speaker, *said)
