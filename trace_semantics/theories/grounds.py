"""One picture of a deal or a chosen action, its grounds, and each party's value for them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from bilattice import FOUR, Belnap

from ..dialogue import Trace
from ..syntax.formulas import Formula, typeset
from ..syntax.wording import clipped, listing
from ..viewing import Edge, Focus, Graph, Node, Panel
from ..viewing.diamond import MEANINGS
from .history import decided, deciding, public_at
from .public import Public
from .stance import Stance, parts, term_of

MOST_GROUNDS, MOST_NAMED = 6, 3
LEGEND = {
    "chosen": "what was agreed",
    "tentative": "agreed only later",
    "baseline": "a ground",
    "rejected": "a denied ground",
    "arrow": "is a ground of",
    "support": "committed to it",
    "attack": "committed to its opposite",
    "broken": "committed to neither",
}
_LINES = {Belnap.T: "support", Belnap.F: "attack", Belnap.I: "attack", Belnap.U: "broken"}


def picture(trace: Trace, focus: Focus) -> Graph:
    """The decision and its grounds are those of the end; the values are those of the time."""
    commitments, title = trace.protocol.family.commitments, f"Grounds at time {focus.time}"
    if (decision := decided(trace)) is None:
        return Graph(title, (), {}, 1, "No deal was made, and no action was chosen.")
    public = public_at(trace, focus.at) or Public()
    beliefs = commitments.beliefs(trace.protocol.game, trace.state(focus.at)) or {}
    parties = [party for party in decision.parties if party in (focus.agents or [party])]
    values = {
        ground: {party: _value(public.stance(party), ground) for party in decision.parties}
        for ground in decision.grounds
    }
    denied = [g for g, held in values.items() if {Belnap.F, Belnap.I} & {*held.values()}]
    kept = set([*dict.fromkeys((*denied, *values))][:MOST_GROUNDS])
    made = (deciding(trace).outcome.time or 0) <= focus.at
    nodes, edges = [Node("", decision.name, "chosen" if made else "tentative")], []
    for ground in filter(kept.__contains__, values):
        key = str(ground)
        nodes.append(Node(key, _written(ground), "rejected" if ground in denied else "baseline"))
        edges.append(Edge(key, ""))
        for node, value in _holders(ground, parties, values[ground], beliefs):
            nodes.append(node)
            edges.append(Edge(node.key, key, _LINES[value]))
    left = f"{len(kept)} of {len(values):,} grounds, the denied first." * (len(kept) < len(values))
    panel = Panel("", tuple(nodes), tuple(edges), left)
    return Graph(title, (panel,), LEGEND, 1, _verdict(bool(values), denied))


def _written(ground: Formula) -> str:
    """A literal that stands alone needs no quotes."""
    term = term_of(ground)
    return typeset(str(ground)) if term.connective else "¬" * (term != ground) + term.name


def _value(stance: Stance, ground: Formula) -> Belnap:
    """To deny a part is to deny the whole, as `undisputed` has it."""
    held = stance.gives(ground)
    if stance.denial(ground):
        return Belnap.I if held else Belnap.F
    return Belnap.T if held else Belnap.U


def _believed(beliefs: Mapping[Formula, Belnap], ground: Formula) -> Belnap:
    def of(part: Formula) -> Belnap:
        value = beliefs.get(term_of(part), Belnap.U)
        return value if part == term_of(part) else FOUR.negate(value)

    return reduce(FOUR.truth.meet, map(of, parts(ground)))


def _holders(
    ground: Formula,
    parties: Sequence[str],
    values: Mapping[str, Belnap],
    beliefs: Mapping[str, Mapping[Formula, Belnap]],
) -> Iterator[tuple[Node, Belnap]]:
    """Parties that stand alike share a box."""
    alike = defaultdict[tuple[Belnap, Belnap], list[str]](list)
    for party in parties:
        alike[values[party], _believed(beliefs.get(party, {}), ground)].append(party)
    for (value, private), names in alike.items():
        label = f"{listing(names, most=MOST_NAMED)}\n{value} ({MEANINGS[value]})"
        detail = "" if private is Belnap.U else f"privately {private}"
        yield Node(f"{ground}\n{names[0]}", label, detail=detail), value


def _verdict(grounded: bool, denied: Sequence[Formula]) -> str:
    if not denied:
        return "No party denies a ground." if grounded else "No grounds were given."
    names = [clipped(_written(ground), 50) for ground in denied]
    return f"It rests on what a party denies: {listing(names, most=MOST_NAMED)}."
