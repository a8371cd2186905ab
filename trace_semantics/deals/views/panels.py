"""One agent's public store, private store or preferences as a Hasse diagram, kept legible."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, TypeVar

from ...category import Category
from ...category.bitsets import members
from ...dialogue import Trace
from ...viewing import Edge, Node, Panel
from ..proposal import FP, ND, Distinguished, Object, Proposal, Stamped, Terms, show_issue
from ..stores import categories as stores
from ..stores.dropped import dropped_arrows, dropped_preferences
from ..utility.private import Missing, Private, show_key
from .heard import Heard
from .marks import Marks

T = TypeVar("T", bound=Hashable)

MOST_OBJECTS = 12
MOST_DROPPED = 8
MOST_TIED = 4
"""Ties stand side by side, so more of them would make a panel too wide."""
_MOST_EXPECTED, _COLUMNS = 3, 22
_NUMBER = re.compile(r"\W*\d[\d\W]*")


class Nodes(dict[Object, Node]):
    """Each object's plain node. The frames of one dialogue share them."""

    def __init__(self) -> None:
        self._valued: dict[tuple[str, Object], Node] = {}

    def __missing__(self, item: Object) -> Node:
        return self.setdefault(item, node_of(item))

    def valued(self, private: Private, item: Object, now: int) -> Node:
        """With its utility, if any. A weighted sum is the same at any time, so it is kept."""
        if private.utility is None:
            return self[item]
        if (node := self._valued.get((private.agent, item))) is None:
            node = self[item]._replace(detail=_utility(private, item, now))
            if private.utility.weighted and (item is not ND or private.no_deal is None):
                self._valued[private.agent, item] = node
        return node


def public_panel(
    said: Heard, marks: Marks, nodes: Nodes, most: int = MOST_OBJECTS, since: int = 0
) -> Panel:
    agent = said.agent
    store = _recent(said.store(), since)
    deal = marks.struck(store.objects)
    beaten = _beaten(store, store.objects, marks.deal, marks.beating("public", agent))
    essential = [*deal, *beaten, *_last_reversal(said, store)]
    essential += marks.evidence(store.objects)
    shown = shorten(store, most, essential, reversed(store.objects))
    dropped = dropped_arrows(said.moves, said.game, agent, shown) if said.reversal else []
    styles = _styles(deal, beaten)
    drawn = tuple(_styled(nodes[item], styles.get(item)) for item in shown.objects)
    edges = (
        *_rising(shown, _hasse(shown), beaten, nodes),
        *_edges(dropped[-MOST_DROPPED:], nodes, "dropped"),
    )
    return Panel(f"{agent}: public", drawn, edges, _omissions(store, shown, len(dropped), since))


def private_panel(
    trace: Trace,
    agent: str,
    at: float,
    marks: Marks,
    nodes: Nodes,
    most: int = MOST_OBJECTS,
    since: int = 0,
    held: Sequence[Object] = (),
) -> Panel:
    """`held` are the objects, if they are known and a utility alone ranks them."""
    protocol, tick = stores.rules(trace), math.ceil(at)
    private = protocol.setup.private(agent)
    if held:
        store, ties = stores.ranked_by_utility(private, held, tick)
    else:
        store = _recent(stores.private_store(trace, agent, at), since)
        ties = stores.ties(trace, agent, at)
    future = sorted(private.future(at), key=lambda item: item.time)
    expected = set(future)
    past = [item for item in store.objects if isinstance(item, Stamped) and item not in expected]
    deal = marks.struck(past)
    beaten = _beaten(store, [*past, *deal], marks.deal, marks.beating("private", agent))
    essential: list[Object] = [ND, FP, *deal, *beaten, *future[:_MOST_EXPECTED]]
    essential += marks.evidence(past)
    shown = shorten(store, most, essential, [*reversed(past), *future], ties)
    dropped: list[tuple[Stamped, Stamped]] = []
    source = ""
    if private.utility is None and private.order(tick) is None:
        source = "No order is declared: arrows are as uttered."
        uttered: Category[Any] = shown.restricted(i for i in shown.objects if i not in (ND, FP))
        moves = [step.move for step in stores.legal_steps(trace, agent, tick)]
        dropped = dropped_arrows(moves, protocol, agent, uttered)
    styles = _styles(deal, beaten) | dict.fromkeys(expected, "tentative")
    drawn = tuple(
        _styled(nodes.valued(private, item, tick), styles.get(item)) for item in shown.objects
    )
    tied = [[item for item in group if item in shown.index] for group in ties]
    edges = (
        *_rising(shown, _between_ties(shown, tied, [*deal, *beaten]), beaten, nodes),
        *_edges((pair for group in tied for pair in pairwise(group)), nodes, "level"),
        *_edges(dropped[-MOST_DROPPED:], nodes, "dropped"),
    )
    note = f"{source}\n{_omissions(store, shown, len(dropped), since)}".strip()
    return Panel(f"{agent}: private", drawn, edges, note)


def preferences_panel(said: Heard, others: Iterable[Proposal], marks: Marks) -> Panel:
    """`others` are the proposals that it ranks only by what it has said about issues."""
    store, deal = stores.preferences_from(said.objects, said.record, others), marks.deal
    better = marks.beating("public", said.agent)
    essential = [proposal for proposal in (deal, better) if proposal is not None]
    essential += said.reversal.dropped[:2] if said.reversal else ()
    latest = (item.proposal for item in reversed(said.objects))
    shown = shorten(store, MOST_OBJECTS, essential, chain(latest, reversed(store.objects)))
    dropped = dropped_preferences(said.moves, said.game.monotonic, shown) if said.reversal else []
    styles = {deal: "chosen", better: "marked"}
    nodes = {p: Node(key(p), label(p), styles.get(p, "plain")) for p in shown.objects}
    edges = (*_edges(_hasse(shown), nodes), *_edges(dropped[-MOST_DROPPED:], nodes, "dropped"))
    return Panel(said.agent, tuple(nodes.values()), edges, _omissions(store, shown, len(dropped)))


def key(item: Object | Proposal) -> str:
    return item.name if isinstance(item, Distinguished) else show_key(item)


def label(proposal: Proposal) -> str:
    """A name, or short lines of issues. The braces keep a stamp from reading as an exponent."""
    if not isinstance(proposal, Terms):
        return proposal
    pairs = [show_issue(*pair) for pair in proposal.values.items()]
    across = max(1, _COLUMNS // (max(map(len, pairs)) + 2)) if len(pairs) > 3 else 1
    lines = (", ".join(pairs[at : at + across]) for at in range(0, len(pairs), across))
    return "{" + ",\n".join(lines) + "}"


def node_of(item: Object) -> Node:
    if isinstance(item, Distinguished):
        return Node(key(item), item.name, "baseline" if item is ND else "goal")
    text = label(item.proposal)
    return Node(key(item), text, stamp=item.time, raised=not _NUMBER.fullmatch(text))


def _styled(node: Node, style: str | None) -> Node:
    return node._replace(style=style) if style else node


def _beaten(
    store: Category[Any], items: Sequence[Stamped], deal: Proposal | None, better: Proposal | None
) -> list[Stamped]:
    """The latest stamps of the deal and of what beats it, with an arrow between them if any has."""
    if better is None:
        return []
    lows, highs = ([i for i in reversed(items) if i.proposal == p] for p in (deal, better))
    mask = sum(1 << store.index[item] for item in set(highs))
    for low in lows:
        if store.rows[store.index[low]] & mask:
            return [low, next(high for high in highs if (low, high) in store)]
    return highs[:1]


def _styles(deal: Sequence[Stamped], beaten: Sequence[Stamped]) -> dict[Object, str]:
    return {**dict.fromkeys(beaten[-1:], "marked"), **dict.fromkeys(deal, "chosen")}


def _hasse(shown: Category[T]) -> list[tuple[T, T]]:
    return [(shown.objects[less], shown.objects[more]) for less, more in _covers(shown.rows)]


@lru_cache(maxsize=1024)  # a few objects can stand in only so many orders
def _covers(rows: tuple[int, ...]) -> list[tuple[int, int]]:
    return list(Category(range(len(rows)), rows).hasse())


def _rising(
    shown: Category[Any], arrows: Iterable[tuple[Any, Any]], beaten: Sequence[Stamped], nodes: Nodes
) -> Iterator[Edge]:
    """The arrows, with those heavy that lead from the deal to what beats it."""
    for less, more in arrows:
        heavy = len(beaten) == 2 and (beaten[0], less) in shown and (more, beaten[1]) in shown
        yield Edge(nodes[less].key, nodes[more].key, "marked" if heavy else "arrow")


def _edges(
    pairs: Iterable[tuple[Any, Any]], nodes: Mapping[Any, Node], style: str = "arrow"
) -> Iterator[Edge]:
    return (Edge(nodes[source].key, nodes[target].key, style) for source, target in pairs)


def _between_ties(
    shown: Category[Object], ties: Sequence[Sequence[Object]], marked: Sequence[Object]
) -> Iterable[tuple[Object, Object]]:
    """One Hasse arrow for each pair of tied groups, since the others would only repeat it.

    It joins the marked objects, where the groups have any.
    """
    if not (ties or marked):
        return _hasse(shown)
    first = {item: group[0] for group in ties for item in group}
    arrows: dict[tuple[Object, Object], tuple[Object, Object]] = {}
    for less, more in sorted(_hasse(shown), key=lambda ends: -sum(e in marked for e in ends)):
        arrows.setdefault((first.get(less, less), first.get(more, more)), (less, more))
    return arrows.values()


def _utility(private: Private, item: Object, now: int) -> str:
    if item is not FP:
        with suppress(Missing, OverflowError):
            return f"utility {float(private.value(item, now)):,.7g}"
    return ""


def _last_of(proposal: Proposal | None, items: Sequence[Stamped]) -> list[Stamped]:
    return [item for item in items if item.proposal == proposal][-1:]


def _last_reversal(said: Heard, store: Category[Stamped]) -> list[Stamped]:
    """The ends of the arrow dropped last, so that shortening does not hide a change of mind."""
    if not said.reversal:
        return []
    less, more, time, rule = said.reversal.dropped
    offers = {move.time for move in said.moves if move.act == "propose" and move.time <= time}
    made = [item for item in store.objects if item.time in offers]
    return [
        Stamped(less, time),
        *(_last_of(more, made) if rule == "TS7" else [Stamped(more, time)]),
    ]


def _recent(store: Category[Any], since: int) -> Category[Any]:
    kept = [item for item in store.objects if not isinstance(item, Stamped) or item.time >= since]
    return store.restricted(kept) if len(kept) < len(store.objects) else store


def _omissions(store: Category[Any], shown: Category[Any], dropped: int, since: int = 0) -> str:
    notes = []
    if since:
        notes.append(f"Shortened to a few objects from time {since} on.")
    elif left := len(store.objects) - len(shown.objects):
        kept = "the extremes and the latest" if any(store.rows) else "the latest"
        notes.append(f"Shortened to {kept}:\n{left:,} of {len(store.objects):,} objects left out.")
    if dropped > MOST_DROPPED:
        notes.append(f"Only {MOST_DROPPED} of the {dropped} dropped arrows here are drawn.")
    return "\n".join(notes)


def _extremes(category: Category[T]) -> list[T]:
    """The object with the most above it, and a greatest of those; none if there is no arrow."""
    above = [row.bit_count() for row in category.rows]
    if not any(above):
        return []
    lowest = above.index(max(above))
    greatest = min(members(category.rows[lowest]), key=above.__getitem__)
    return [category.objects[lowest], category.objects[greatest]]


def shorten(
    category: Category[T],
    most: int,
    essential: Iterable[T],
    latest: Iterable[T],
    ties: Sequence[Sequence[T]] = (),
) -> Category[T]:
    """The full subcategory on the essential objects, the extremes, and the latest that fit."""
    group = {item: number for number, tied in enumerate(ties) for item in tied}
    kept = dict.fromkeys(item for item in essential if item in category.index)
    taken = [0] * len(ties)
    for item in kept.keys() & group:
        taken[group[item]] += 1
    for item in chain(_extremes(category), latest):
        if len(kept) >= most:
            break
        if item in group and item not in kept:
            taken[group[item]] += 1
            if taken[group[item]] > MOST_TIED:
                continue
        kept[item] = None
    return category.restricted(sorted(kept, key=category.index.__getitem__))
