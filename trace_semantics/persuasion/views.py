"""The pictures that every persuasion system has."""

from typing import Any, cast

from ..argument.picture import LEGEND, reply_panel
from ..dialogue import Trace, Views
from ..viewing import Focus, Graph
from ..viewing.commitments import commitments
from ..viewing.narrowing import narrowed_by
from .language import Persuasion, links


@narrowed_by()
def replies(trace: Trace, focus: Focus) -> Graph:
    """Which move replies to which, and whether each is in or out."""
    system = cast(Persuasion[Any], trace.protocol)
    made = [reply for reply in system.replies(trace) if reply.move.time <= focus.at]
    panel = reply_panel(links(made), system.describing(made))
    return Graph(f"Replies at time {focus.time}", (panel,), LEGEND, columns=1)


VIEWS: Views = {"replies": replies, "commitments": commitments}
