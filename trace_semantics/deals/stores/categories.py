"""The trace semantics: each agent's stores at any time, derived from the moves.

An arrow α → β always means that β is preferred to α.

>>> import trace_semantics as ts
>>> def arrows(*moves, protocol="general"):
...     heard = [("bob", "propose", proposal) for proposal in "abc"]  # at times 1 to 3
...     said = [("ann", *move) for move in moves]
...     trace = ts.replay(ts.build(heard + said, "agents: ann, bob, cat", protocol=protocol))
...     return [f"{less} → {more}" for less, more in public_store(trace, "ann").arrows()]

TS5: to prefer b over a is to state an arrow.

>>> arrows(("prefer", ("a", "b")))
['a^4 → b^4']

TS6: two such statements compose, across time.

>>> arrows(("prefer", ("a", "b")), ("prefer", ("b", "c")))
['a^4 → b^4', 'a^4 → c^5', 'b^5 → c^5']

TS7: under monotonic concession, an agent prefers each of its offers to its later ones.

>>> arrows(("propose", "x"), ("propose", "y"), protocol="monotonic")
['y^5 → x^4']

TS8: an arrow stays until its agent states the reverse.

>>> arrows(("prefer", ("a", "b")), ("prefer", ("b", "a")))
['b^5 → a^5']
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ...category import Category, Functor
from ...category.bitsets import closure, members
from ...dialogue import Move, Step, Trace
from ...syntax import InputError, suggestion
from ...syntax.numbers import Number, compare
from ..games.general import General, subject
from ..language.statements import ranks_proposals
from ..proposal import FP, ND, Object, Proposal, Stamped
from ..utility.private import Key, Missing, Order, Private
from .arrows import standing
from .order import StatedOrder
from .statements import Reversal, Statements

if TYPE_CHECKING:
    from .about_issues import Stance

_MOVED, _STAMPED = attrgetter("move.time"), attrgetter("time")
_PROPOSAL = attrgetter("proposal")


def rules(trace: Trace, agent: str | None = None) -> General:
    """The deal game of a trace, in which the agent, if given, takes part."""
    game = trace.transcript.protocol.game
    if not isinstance(game, General):
        raise InputError(f"{game.name} has no proposal stores")
    if agent is not None and agent not in game.agents:
        raise InputError(f"{agent} is not an agent", hint=suggestion(agent, game.agents))
    return game


def _legal_by_agent(trace: Trace) -> dict[str | None, list[Step]]:
    found: dict[str | None, list[Step]] = {}
    for step in trace.steps:
        if step.move.act != "say" and not step.breaches:
            found.setdefault(step.move.speaker, []).append(step)
    return found


def legal_steps(trace: Trace, agent: str, at: float | None) -> list[Step]:
    steps = trace.derived(_legal_by_agent).get(agent, [])
    return steps[: None if at is None else bisect_right(steps, at, key=_MOVED)]


def _proposed(trace: Trace) -> list[Stamped]:
    """Every legal proposal, which all agents hear."""
    return [
        Stamped(step.move.content, step.move.time)
        for step in trace.steps
        if step.move.act == "propose" and not step.breaches
    ]


def statements(trace: Trace, agent: str, at: float | None = None) -> StatedOrder:
    """The agent's statements that stand at a time; by default, at the end."""
    game = rules(trace, agent)
    record = StatedOrder(game.language, agent)
    for step in legal_steps(trace, agent, at):
        record.hear(step.move, game.monotonic)
    return record


def reversals(trace: Trace, agent: str, at: float | None = None) -> Iterator[tuple[Move, Reversal]]:
    """Each change of mind up to a time (TS8), with the newest statement that it dropped."""
    game = rules(trace, agent)
    record = StatedOrder(game.language, agent)
    for step in legal_steps(trace, agent, at):
        if reversal := record.hear(step.move, game.monotonic):
            yield step.move, reversal


def stamps(step: Step) -> tuple[Stamped, ...]:
    """The objects that a legal move puts in its speaker's public store (TS2, TS3, TS5)."""
    move = step.move
    if move.act == "propose":
        return (Stamped(move.content, move.time),)
    if move.act == "accept":
        return (Stamped(subject(step.before, move), move.time),)
    if ranks_proposals(move):
        return tuple(Stamped(proposal, move.time) for proposal in dict.fromkeys(move.content))
    return ()


def public_objects(trace: Trace, agent: str, at: float | None = None) -> list[Stamped]:
    return [item for step in legal_steps(trace, agent, at) for item in stamps(step)]


def public_store(trace: Trace, agent: str, at: float | None = None) -> Category[Stamped]:
    """C_i^t: stamped proposals, and the arrows of the statements that stand (TS1 to TS8)."""
    objects = public_objects(trace := trace.part(General), agent, at)
    return public_from(objects, statements(trace, agent, at))


def public_from(objects: Sequence[Stamped], record: Statements) -> Category[Stamped]:
    rows = standing(record, objects)
    return Category(objects, rows if record.only_offers else closure(rows))


def preferences(trace: Trace, agent: str, at: float | None = None) -> Category[Proposal]:
    """The category over unstamped proposals that the standing statements generate."""
    trace = trace.part(General)
    objects, record = public_objects(trace, agent, at), statements(trace, agent, at)
    return preferences_from(objects, record, proposals_ranked(trace, agent, at))


def speaks_of_issues(trace: Trace, agent: str, at: float | None = None) -> bool:
    from .about_issues import about_issues

    return any(step.move.speaker == agent for step in filter(about_issues, trace.until(at)))


def proposals_ranked(trace: Trace, agent: str, at: float | None) -> list[Proposal]:
    """What is said about issues bears on anyone's proposals."""
    if not speaks_of_issues(trace, agent, at):
        return []
    steps = trace.until(at)
    return [s.move.content for s in steps if s.move.act == "propose" and not s.breaches]


def stance(trace: Trace, agent: str, at: float | None = None) -> "Stance":
    from .about_issues import Stance

    return Stance(rules(trace, agent), agent, legal_steps(trace, agent, at))


def preferences_from(
    objects: Iterable[Stamped], record: Statements, others: Iterable[Proposal] = ()
) -> Category[Proposal]:
    proposals = dict.fromkeys([*record.proposals, *map(_PROPOSAL, objects), *others])
    rows = [0] * len(proposals)
    closed = record.only_offers
    if isinstance(record, StatedOrder) and record.issues.above:
        closed = False
        for low, highs in record.issues.rows(dict(enumerate(proposals))).items():
            rows[low] = highs
    for _, low, highs in record.newest_first():
        rows[low] = rows[low] | highs if rows[low] else highs
    return Category(proposals, rows if closed else closure(rows))


def _moment(trace: Trace, at: float | None) -> float:
    return trace.transcript.end if at is None else at


def private_objects(trace: Trace, agent: str, at: float | None = None) -> list[Object]:
    """The objects of M_i^t. Just before a move, its speaker's store holds what it will say."""
    now = _moment(trace, at)
    return _held(trace, agent, now, rules(trace, agent).setup.private(agent).future(now))


def _held(trace: Trace, agent: str, now: float, future: Sequence[Stamped]) -> list[Object]:
    objects: list[Object] = [ND, FP] if now > 0 else []  # TS13, TS14
    proposed = trace.derived(_proposed)
    held = proposed[: bisect_right(proposed, now, key=_STAMPED)]  # TS11
    for step in legal_steps(trace, agent, math.ceil(now)):
        if step.move.act != "propose" or step.move.time > now:  # TS10, TS15
            held += stamps(step)
    objects += sorted(held, key=_STAMPED)
    return list(dict.fromkeys([*objects, *future])) if future else objects


def private_store(trace: Trace, agent: str, at: float | None = None) -> Category[Object]:
    """M_i^t (TS9 to TS19): arrows as declared or, with nothing declared, as uttered."""
    now, trace = _moment(trace, at), trace.part(General)
    return private_from(trace, agent, now, lambda: public_store(trace, agent, math.ceil(now)))


def private_from(
    trace: Trace, agent: str, now: float, public: Callable[[], Category[Stamped]]
) -> Category[Object]:
    private = rules(trace, agent).setup.private(agent)
    future = private.future(now)
    objects, tick = _held(trace, agent, now, future), math.ceil(now)
    if private.utility:
        rows = _rows_by_utility(_tied_by_utility(private, objects, tick), len(objects))
    elif order := private.order(tick):
        rows = _rows_by_order(order, objects)
    else:
        rows = _rows_as_uttered(public(), objects)
    if now > 0 and future:
        awaited = set(future)
        expected = sum(1 << index for index, item in enumerate(objects) if item in awaited)
        for index, item in enumerate(objects):
            if rows[index] & expected or item in awaited:
                rows[index] |= 1 << objects.index(FP)
    return Category(objects, rows)


def ties(trace: Trace, agent: str, at: float | None = None) -> list[list[Object]]:
    """The groups of objects that the agent privately finds equally good. A tie is no arrow."""
    now, trace = _moment(trace, at), trace.part(General)
    private = rules(trace, agent).setup.private(agent)
    objects, tick = private_objects(trace, agent, now), math.ceil(now)
    groups: Iterable[list[int]] = []
    if private.utility:
        groups = _tied_by_utility(private, objects, tick)
    elif order := private.order(tick):
        groups = _tied_by_order(order, objects).values()
    return [[objects[index] for index in group] for group in sorted(groups) if len(group) > 1]


def ranked_by_utility(
    private: Private, objects: Sequence[Object], now: int
) -> tuple[Category[Object], list[list[Object]]]:
    """The private store on just these objects, and its ties, where no deal is expected."""
    tiers = _tied_by_utility(private, objects, now)
    tied = sorted(tier for tier in tiers if len(tier) > 1)
    store = Category(objects, _rows_by_utility(tiers, len(objects)))
    return store, [[objects[index] for index in tier] for tier in tied]


def _tied_by_utility(private: Private, objects: Sequence[Object], now: int) -> list[list[int]]:
    """The positions of the objects that have a utility, in groups of ties, best first."""
    positions: dict[Number, list[int]] = defaultdict(list)
    for index, item in enumerate(objects):
        try:
            if item is not FP:
                worst = item is ND and private.needs_deal
                positions[-math.inf if worst else private.value(item, now)].append(index)
        except Missing:
            continue
    tiers: list[list[int]] = []
    top: Number | None = None
    for value in sorted(positions, reverse=True):
        if top is None or compare(value, top):
            top = value
            tiers.append([])
        tiers[-1] += positions[value]
    return tiers


def _rows_by_utility(tiers: Iterable[list[int]], count: int) -> list[int]:
    rows, better = [0] * count, 0
    for tier in tiers:
        above = better
        for index in tier:
            rows[index] = above
            better |= 1 << index
    return rows


def _tied_by_order(order: Order, objects: Sequence[Object]) -> dict[Any, list[int]]:
    """Positions by what the order puts at or above them; by key, where it does not name them."""
    preorder, classes = order.no_better, defaultdict[int | Key, list[int]](list)
    for index, item in enumerate(objects):
        at = preorder.index.get(key := order.key(item))
        classes[key if at is None else preorder.rows[at] | 1 << at].append(index)
    return classes


def _rows_by_order(order: Order, objects: Sequence[Object]) -> list[int]:
    held = defaultdict[int | None, int](int)
    for index, item in enumerate(objects):
        held[order.no_better.index.get(order.key(item))] |= 1 << index
    rows, named = [0] * len(objects), sum(1 << key for key in held if key is not None)
    for upward, tied in _tied_by_order(order, objects).items():
        if isinstance(upward, int):
            row = sum(held[key] for key in members(upward & named)) - sum(1 << i for i in tied)
            for index in tied:
                rows[index] = row
    return rows


def _rows_as_uttered(public: Category[Stamped], objects: Sequence[Object]) -> list[int]:
    """The public arrows, renumbered for the private store (TS15 to TS18)."""
    rows = [0] * len(objects)
    if any(public.rows):
        position = {item: index for index, item in enumerate(objects)}
        for less, more in public.hasse():
            rows[position[less]] |= 1 << position[more]
    return list(closure(rows))


def forget_stamps(trace: Trace, agent: str, at: float | None = None) -> Functor[Stamped, Proposal]:
    """The functor from the public store to the preferences."""
    trace = trace.part(General)
    objects, record = public_objects(trace, agent, at), statements(trace, agent, at)
    return forgetful(objects, record, proposals_ranked(trace, agent, at))


def forgetful(
    objects: Sequence[Stamped], record: Statements, others: Iterable[Proposal] = ()
) -> Functor[Stamped, Proposal]:
    public = public_from(objects, record)
    return Functor(
        public, preferences_from(objects, record, others), {item: item.proposal for item in objects}
    )


def persistence(trace: Trace, agent: str, s: float, t: float) -> Functor[Stamped, Stamped]:
    """The inclusion C^s → C^t of Proposition 3 (e). A change of mind breaks it."""
    return Functor.inclusion(public_store(trace, agent, s), public_store(trace, agent, t))


def sincerity(trace: Trace, agent: str, at: float | None = None) -> Functor[Any, Object]:
    """The inclusion C^t → M^t of Proposition 3 (c). A statement not privately held breaks it."""
    public: Category[Any] = public_store(trace, agent, at)
    return Functor.inclusion(public, private_store(trace, agent, at))


def hasse_json(category: Category[Any], named: Callable[[Any], str] = str) -> dict[str, Any]:
    names = {item: named(item) for item in category.objects}
    return {
        "objects": list(names.values()),
        "arrows": [[names[less], names[more]] for less, more in category.hasse()],
    }


def stores_json(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    """Each category's objects and Hasse arrows, less preferred first."""
    stores = {}
    for agent in agents:
        tied = [[str(item) for item in group] for group in ties(trace, agent, at)]
        stores[agent] = {
            "public": hasse_json(public_store(trace, agent, at)),
            "preferences": hasse_json(preferences(trace, agent, at)),
            "private": {**hasse_json(private_store(trace, agent, at)), "ties": tied},
        }
        if speaks_of_issues(trace, agent, at):
            from .about_issues import name

            stores[agent]["issues"] = hasse_json(stance(trace, agent, at).category(), name)
    return {"agents": stores}
