"""An MHP dialogue in the words of `general`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ...dialogue import Move, Trace
from .sentences import WITHDRAW


def as_deals(trace: Trace, parties: Iterable[str]) -> Iterator[Move]:
    """`general` makes a deal of unanimous support, where MHP waits for Confirm.

    So until the Confirm that decides, the vote that would leave no lasting participant out is
    talk. So is every move after the deal.
    """
    last = trace.state()
    end = last.decided[1] if last.decided else last.closed - 1 if last.closed else None
    lasting, present = set(trace.state(end).present), set(parties)
    deciding = last.decided[0].time if last.decided else None
    support, over = defaultdict[str, set[str]](set), False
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
            said = "reject", about.name
            support[about.name].discard(agent)
        elif move.act in ("propose", "assert", "move") and about.type == "action":
            backers = support[about.name] | {agent}
            decisive = after.stage == "Confirm" and before.motion.time == deciding
            if not before.named(about):
                said, support[about.name] = ("propose", about.name), backers
            elif decisive or not backers >= lasting:
                said, support[about.name] = ("accept", about.name), backers
                over = backers >= present
        if said[0] == "withdraw" and last.decided:
            over |= support[last.decided[0].action.name] >= present
        yield move._replace(act=said[0], content=said[1], listener=None)
