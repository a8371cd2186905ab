"""The consensus as a Hasse diagram, with its frontier marked."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from ...dialogue import Trace
from ...syntax.wording import clipped, listing
from ...viewing import Edge, Focus, Frame, Graph, Node, Panel
from ...viewing.frames import MOST_FRAMES, sampled
from ..proposal import Proposal, show
from ..stores.frontier import consensus, frontier
from .marks import marks
from .panels import MOST_OBJECTS, key, label, shorten

MOST_NAMED = 4
_REREAD = 12_000
"""How many moves a page may go through, in all, to draw its frames."""

LEGEND = {
    "arrow": "to what all prefer",
    "marked": "on the frontier: nothing beats it for all",
    "plain": "beaten",
    "chosen": "the deal",
}


def consensus_view(trace: Trace, focus: Focus) -> Graph:
    """What all who remain have said that they prefer, and the frontier that this leaves."""
    agreed, deal = consensus(trace, focus.at), marks(trace, focus.at).deal
    best = dict.fromkeys(frontier(agreed))
    # Whatever is drawn as beaten comes with something that beats it.
    top = sum(1 << agreed.index[proposal] for proposal in best)
    essential: dict[Proposal, None] = {}
    beaten = [proposal for proposal in reversed(agreed.objects) if proposal not in best]
    for proposal in chain([deal], *zip_longest(reversed(best), beaten)):
        if proposal is not None and proposal in agreed.index:
            above = agreed.rows[agreed.index[proposal]] & top
            both = [proposal, *([agreed.objects[above.bit_length() - 1]] if above else [])]
            if len(essential.keys() | both) <= MOST_OBJECTS:
                essential |= dict.fromkeys(both)
    shown = shorten(agreed, MOST_OBJECTS, essential, ())

    def node(proposal: Proposal) -> Node:
        if proposal == deal:
            standing = "on the frontier" if deal in best else "beaten"
            return Node(key(proposal), label(proposal), "chosen", detail=f"the deal: {standing}")
        return Node(key(proposal), label(proposal), "marked" if proposal in best else "plain")

    total, remaining = len(agreed.objects), trace.state(focus.at).present
    left = total - len(shown.objects)
    panel = Panel(
        listing(remaining, most=MOST_NAMED) if remaining else "nobody remains",
        tuple(map(node, shown.objects)),
        tuple(Edge(key(less), key(more)) for less, more in shown.hasse()),
        f"Shortened to the latest:\n{left:,} of {total:,} proposals left out." if left else "",
    )
    names = listing([clipped(show(proposal), 50) for proposal in best], most=MOST_NAMED)
    note = f"The frontier is {names}." if best else "Nothing has been proposed."
    return Graph(f"Consensus at time {focus.time}", (panel,), LEGEND, 1, note)


def consensus_frames(trace: Trace) -> Iterator[Frame]:
    """Each frame goes through the dialogue again, so a long one has fewer."""
    most = min(MOST_FRAMES, max(4, _REREAD // (len(trace.steps) + 1)))
    return sampled(trace, consensus_view, most)
