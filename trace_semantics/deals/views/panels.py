"""One agent's public store, private store or preferences as a Hasse diagram, kept legible."""

import math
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

T = TypeVar("T", bound=Hashable)

MOST_OBJECTS = 12
MOST_DROPPED = 8
MOST_TIED = 4
"""Ties stand side by side, so more of them would make a panel too wide."""
_MOST_EXPECTED, _COLUMNS = 3, 22


def deal_at(trace: Trace, at: float) -> Proposal | None:
    """The deal, if it has been struck by this time."""
    ending = stores.rules(trace).ending(trace.state(), trace.transcript.end)
    return ending.deal if ending and ending.time <= at else None


def public_panel(
    trace: Trace, agent: str, at: float, most: int = MOST_OBJECTS, since: int = 0
) -> Panel:
    store, deal = _recent(stores.public_store(trace, agent, at), since), deal_at(trace, at)
    essential = [*_last_of(deal, store.objects), *_last_reversal(trace, agent, at, store)]
    shown = shorten(store, most, essential, reversed(store.objects))
    dropped = dropped_arrows(_moves(trace, agent, at), stores.rules(trace), agent, shown)
    nodes = tuple(node_of(item, deal) for item in shown.objects)
    edges = (*_edges(shown.hasse()), *_edges(dropped[-MOST_DROPPED:], "dropped"))
    return Panel(f"{agent}: public", nodes, edges, _omissions(store, shown, len(dropped), since))


def private_panel(
    trace: Trace, agent: str, at: float, most: int = MOST_OBJECTS, since: int = 0
) -> Panel:
    store = _recent(stores.private_store(trace, agent, at), since)
    ties = stores.ties(trace, agent, at)
    protocol, deal, tick = stores.rules(trace), deal_at(trace, at), math.ceil(at)
    private = protocol.setup.private(agent)
    future = sorted(private.future(at), key=lambda item: item.time)
    expected = set(future)
    past = [item for item in store.objects if isinstance(item, Stamped) and item not in expected]
    essential: list[Object] = [ND, FP, *_last_of(deal, past), *future[:_MOST_EXPECTED]]
    shown = shorten(store, most, essential, [*reversed(past), *future], ties)
    dropped: list[tuple[Stamped, Stamped]] = []
    source = ""
    if private.utility is None and private.order(tick) is None:
        source = "No order is declared: arrows are as uttered."
        uttered: Category[Any] = shown.restricted(i for i in shown.objects if i not in (ND, FP))
        dropped = dropped_arrows(_moves(trace, agent, tick), protocol, agent, uttered)
    nodes = tuple(
        node_of(item, deal, item in expected)._replace(detail=_utility(private, item, tick))
        for item in shown.objects
    )
    tied = [[item for item in group if item in shown.index] for group in ties]
    edges = (
        *_edges(_between_ties(shown, tied)),
        *_edges((pair for group in tied for pair in pairwise(group)), "level"),
        *_edges(dropped[-MOST_DROPPED:], "dropped"),
    )
    note = f"{source}\n{_omissions(store, shown, len(dropped), since)}".strip()
    return Panel(f"{agent}: private", nodes, edges, note)


def preferences_panel(trace: Trace, agent: str, at: float) -> Panel:
    store, deal = stores.preferences(trace, agent, at), deal_at(trace, at)
    essential = [] if deal is None else [deal]
    for _, reversal in list(stores.reversals(trace, agent, at))[-1:]:
        essential += [reversal.dropped.less, reversal.dropped.more]
    latest = (item.proposal for item in reversed(stores.public_objects(trace, agent, at)))
    shown = shorten(store, MOST_OBJECTS, essential, chain(latest, reversed(store.objects)))
    dropped = dropped_preferences(_moves(trace, agent, at), stores.rules(trace).monotonic, shown)
    nodes = tuple(
        Node(key(item), label(item), "chosen" if item == deal else "plain")
        for item in shown.objects
    )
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


def node_of(item: Object, deal: Proposal | None, expected: bool = False) -> Node:
    if isinstance(item, Distinguished):
        return Node(key(item), item.name, "baseline" if item is ND else "goal")
    style = "tentative" if expected else "chosen" if item.proposal == deal else "plain"
    return Node(key(item), label(item.proposal), style, item.time)


def _edges(pairs: Iterable[tuple[Any, Any]], style: str = "arrow") -> Iterator[Edge]:
    return (Edge(key(source), key(target), style) for source, target in pairs)


def _between_ties(
    shown: Category[Object], ties: Sequence[Sequence[Object]]
) -> Iterable[tuple[Object, Object]]:
    """One Hasse arrow for each pair of tied groups, since the others would only repeat it."""
    first = {item: group[0] for group in ties for item in group}
    arrows: dict[tuple[Object, Object], tuple[Object, Object]] = {}
    for less, more in shown.hasse():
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
