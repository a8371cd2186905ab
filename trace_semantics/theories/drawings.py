"""The pictures of public theories, and the frames that a page shows of them."""

from collections.abc import Iterable

from ..dialogue import Trace
from ..viewing import Drawing, Focus, Frame, Graph, Table
from ..viewing.frames import sampled
from .history import decided, public_at


def theories(trace: Trace, focus: Focus) -> Table:
    """What each agent's commitments say of each term, and which terms are in dispute."""
    from .views import table

    return table(trace, focus)


def _frames(trace: Trace) -> Iterable[Frame]:
    return sampled(trace, theories) if public_at(trace) else ()


def grounds(trace: Trace, focus: Focus) -> Graph:
    """The deal or chosen action, its grounds, and each party's value for them."""
    from .grounds import picture

    return picture(trace, focus)


def _grounds_frames(trace: Trace) -> Iterable[Frame]:
    decision = decided(trace)
    return sampled(trace, grounds) if decision and decision.grounds else ()


THEORIES = Drawing(theories, ("agent", "term"), _frames)
GROUNDS = Drawing(grounds, frames=_grounds_frames)
