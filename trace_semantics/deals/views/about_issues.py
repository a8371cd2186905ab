"""The panel beside an agent's stores that shows what it has said about issues."""

from ...viewing import Edge, Node, Panel
from ..proposal import ND
from ..stores.about_issues import Point, Stance, name

MOST_POINTS, MOST_DROPPED = 20, 4


def issues_panel(stance: Stance, agent: str) -> Panel:
    """The latest statements that fit, less composites, and the last few that have dropped."""
    order, links = stance.category(), stance.links()
    points: dict[Point, None] = {}
    for each in reversed(links):
        if len(points.keys() | {each.less, each.more}) <= MOST_POINTS:
            points |= dict.fromkeys((each.more, each.less))
    shown = order.restricted(point for point in order.objects if point in points)
    derived = {(each.less, each.more) for each in links if each.derived}
    edges = [
        Edge(_key(less), _key(more), label="derived" if (less, more) in derived else "")
        for less, more in shown.hasse()
    ]
    lost = dict.fromkeys((each.less, each.more) for each in stance.dropped[-MOST_DROPPED:])
    dropped = [arrow for arrow in lost if arrow not in order]
    edges += (Edge(_key(less), _key(more), "dropped") for less, more in dropped)
    drawn = dict.fromkeys((*shown.objects, *(point for arrow in dropped for point in arrow)))
    nodes = (Node(_key(p), name(p), "baseline" if p is ND else "plain") for p in drawn)
    notes = []
    if left := len(order.objects) - len(shown.objects):
        notes.append(f"Shortened to the latest:\n{left:,} of {len(order.objects):,} left out.")
    if len(stance.dropped) > MOST_DROPPED:
        notes.append(f"Only the last {MOST_DROPPED} dropped statements are drawn.")
    return Panel(f"{agent}: on the issues", tuple(nodes), tuple(edges), "\n".join(notes))


def _key(point: Point) -> str:
    """An item may be called ND."""
    return "no-deal" if point is ND else name(point)
