"""One agent's public store, private store or preferences as a Hasse diagram, kept legible."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, TypeVar

from ...category import Category
from ...dialogue import Move, Trace
from ...viewing import Edge, Node, Panel
from ..proposal import FP, ND, Distinguished, Object, Proposal, Stamped, Terms, show_issue
from ..stores import categories as stores
from ..stores.dropped import dropped_arrows, dropped_preferences
from ..utility.private import Missing, Private, show_key
from .marks import Marks

T = TypeVar("T", bound=Hashable)

MOST_OBJECTS = 12
MOST_DROPPED = 8
MOST_TIED = 4
"""Ties stand side by side, so more of them would make a panel too wide."""
_MOST_EXPECTED, _COLUMNS = 3, 22
_NUMBER = re.compile(r"\W*\d[\d\W]*")


def public_panel(
    trace: Trace, agent: str, at: float, marks: Marks, most: int = MOST_OBJECTS, since: int = 0
) -> Panel:
    store = _recent(stores.public_store(trace, agent, at), since)
    deal = marks.struck(store.objects)
    beaten = _beaten(store, store.objects, marks.deal, marks.beating("public", agent))
    essential = [*deal, *beaten, *_last_reversal(trace, agent, at, store)]
    essential += marks.evidence(store.objects)
    shown = shorten(store, most, essential, reversed(store.objects))
    dropped = dropped_arrows(_moves(trace, agent, at), stores.rules(trace), agent, shown)
    styles = _styles(deal, beaten)
    nodes = tuple(node_of(item, styles.get(item, "plain")) for item in shown.objects)
    edges = (*_rising(shown, shown.hasse(), beaten), *_edges(dropped[-MOST_DROPPED:], "dropped"))
    return Panel(f"{agent}: public", nodes, edges, _omissions(store, shown, len(dropped), since))


def private_panel(
    trace: Trace, agent: str, at: float, marks: Marks, most: int = MOST_OBJECTS, since: int = 0
) -> Panel:
    store = _recent(stores.private_store(trace, agent, at), since)
    ties = stores.ties(trace, agent, at)
    protocol, tick = stores.rules(trace), math.ceil(at)
    private = protocol.setup.private(agent)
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
        dropped = dropped_arrows(_moves(trace, agent, tick), protocol, agent, uttered)
    styles = _styles(deal, beaten) | dict.fromkeys(expected, "tentative")
    nodes = tuple(
        node_of(item, styles.get(item, "plain"))._replace(detail=_utility(private, item, tick))
        for item in shown.objects
    )
    tied = [[item for item in group if item in shown.index] for group in ties]
    edges = (
        *_rising(shown, _between_ties(shown, tied, [*deal, *beaten]), beaten),
        *_edges((pair for group in tied for pair in pairwise(group)), "level"),
        *_edges(dropped[-MOST_DROPPED:], "dropped"),
    )
    note = f"{source}\n{_omissions(store, shown, len(dropped), since)}".strip()
    return Panel(f"{agent}: private", nodes, edges, note)


def preferences_panel(trace: Trace, agent: str, at: float, marks: Marks) -> Panel:
    store, deal = stores.preferences(trace, agent, at), marks.deal
    better = marks.beating("public", agent)
    essential = [proposal for proposal in (deal, better) if proposal is not None]
    for _, reversal in list(stores.reversals(trace, agent, at))[-1:]:
        essential += [reversal.dropped.less, reversal.dropped.more]
    latest = (item.proposal for item in reversed(stores.public_objects(trace, agent, at)))
    shown = shorten(store, MOST_OBJECTS, essential, chain(latest, reversed(store.objects)))
    dropped = dropped_preferences(_moves(trace, agent, at), stores.rules(trace).monotonic, shown)
    styles = {deal: "chosen", better: "marked"}
    nodes = tuple(Node(key(item), label(item), styles.get(item, "plain")) for item in shown.objects)
    edges = (*_edges(shown.hasse()), *_edges(dropped[-MOST_DROPPED:], "dropped"))
    return Panel(agent, nodes, edges, _omissions(store, shown, len(dropped)))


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


def node_of(item: Object, style: str = "plain") -> Node:
    if isinstance(item, Distinguished):
        return Node(key(item), item.name, "baseline" if item is ND else "goal")
    text = label(item.proposal)
    return Node(key(item), text, style, item.time, raised=not _NUMBER.fullmatch(text))


def _beaten(
    store: Category[Any], items: Sequence[Stamped], deal: Proposal | None, better: Proposal | None
) -> list[Stamped]:
    """The latest stamps of the deal and of what beats it, with an arrow between them if any has."""
    lows, highs = ([i for i in reversed(items) if i.proposal == p] for p in (deal, better))
    mask = sum(1 << store.index[item] for item in set(highs))
    for low in lows:
        if store.rows[store.index[low]] & mask:
            return [low, next(high for high in highs if (low, high) in store)]
    return highs[:1]


def _styles(deal: Sequence[Stamped], beaten: Sequence[Stamped]) -> dict[Object, str]:
    return {**dict.fromkeys(beaten[-1:], "marked"), **dict.fromkeys(deal, "chosen")}


def _rising(
    shown: Category[Any], arrows: Iterable[tuple[Any, Any]], beaten: Sequence[Stamped]
) -> Iterator[Edge]:
    """The arrows, with those heavy that lead from the deal to what beats it."""
    for less, more in arrows:
        heavy = len(beaten) == 2 and (beaten[0], less) in shown and (more, beaten[1]) in shown
        yield Edge(key(less), key(more), "marked" if heavy else "arrow")


def _edges(pairs: Iterable[tuple[Any, Any]], style: str = "arrow") -> Iterator[Edge]:
    return (Edge(key(source), key(target), style) for source, target in pairs)


def _between_ties(
    shown: Category[Object], ties: Sequence[Sequence[Object]], marked: Sequence[Object]
) -> Iterable[tuple[Object, Object]]:
    """One Hasse arrow for each pair of tied groups, since the others would only repeat it.

    It joins the marked objects, where the groups have any.
    """
    first = {item: group[0] for group in ties for item in group}
    arrows: dict[tuple[Object, Object], tuple[Object, Object]] = {}
    for less, more in sorted(shown.hasse(), key=lambda ends: -sum(e in marked for e in ends)):
        arrows.setdefault((first.get(less, less), first.get(more, more)), (less, more))
    return arrows.values()


def _utility(private: Private, item: Object, now: int) -> str:
    if private.utility is not None and item is not FP:
        with suppress(Missing, OverflowError):
            return f"utility {float(private.value(item, now)):,.7g}"
    return ""


def _moves(trace: Trace, agent: str, at: float) -> list[Move]:
    return [step.move for step in stores.legal_steps(trace, agent, at)]


def _last_of(proposal: Proposal | None, items: Sequence[Stamped]) -> list[Stamped]:
    return [item for item in items if item.proposal == proposal][-1:]


def _last_reversal(trace: Trace, agent: str, at: float, store: Category[Stamped]) -> list[Stamped]:
    """The ends of the arrow dropped last, so that shortening does not hide a change of mind."""
    for _, reversal in list(stores.reversals(trace, agent, at))[-1:]:
        less, more, time, rule = reversal.dropped
        offers = {move.time for move in _moves(trace, agent, time) if move.act == "propose"}
        made = [item for item in store.objects if item.time in offers]
        target = _last_of(more, made) if rule == "TS7" else [Stamped(more, time)]
        return [Stamped(less, time), *target]
    return []


def _recent(store: Category[Any], since: int) -> Category[Any]:
    kept = (item for item in store.objects if not isinstance(item, Stamped) or item.time >= since)
    return store.restricted(kept) if since else store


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
    if not any(category.rows):
        return []

    def count_above(item: T) -> int:
        return category.rows[category.index[item]].bit_count()

    lowest = max(category.objects, key=count_above)
    return [lowest, min(category.above(lowest), key=count_above)]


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
    taken = Counter(group.get(item) for item in kept)
    for item in chain(_extremes(category), latest):
        if len(kept) >= most:
            break
        if item not in kept and (item not in group or taken[group[item]] < MOST_TIED):
            kept[item] = None
            taken[group.get(item)] += 1
    return category.restricted(sorted(kept, key=category.index.__getitem__))
