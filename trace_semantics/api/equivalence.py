"""Whether two dialogues come to the same, and if not, where they part.

They are equivalent if they have the same outcome, and each agent ends with the same preferences and
public theory, whatever the times.

>>> from trace_semantics import loads
>>> ours = loads("ann: propose tea\\nbob: accept")
>>> equivalence(ours, loads("bob: propose tea\\nann: accept")).equivalent
True
>>> print(equivalence(ours, loads("ann: propose tea\\nbob: reject")).differences[0])
The first ends with "deal on tea", and the second with "still open".
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from bilattice import Theory

from ..category import Category
from ..deals.games.general import General
from ..deals.proposal import Proposal, show
from ..deals.stores.categories import preferences, statements
from ..dialogue import Move, Trace, Transcript, traced
from ..dialogue.envelope import show_move
from ..dialogue.result import JSON_FORMAT
from ..syntax.wording import clipped
from ..theories.history import public_theory

MOST_LISTED = 20
"""Of each agent's differences of one kind."""
ONE_BY_ONE = 100
"""Each comparison builds the stores afresh, so after this many moves the search goes by halves."""
SIDES = "first", "second"
_VALUES = {"t": "true", "f": "false", "u": "unknown", "i": "both true and false"}


class Difference(NamedTuple):
    part: Literal["outcome", "agents", "preferences", "theory"]
    agent: str | None
    message: str

    def __str__(self) -> str:
        return self.message


class Parting(NamedTuple):
    """The first `difference`, and the move of each dialogue after which it shows."""

    times: tuple[int | None, ...]
    moves: tuple[str | None, ...]
    difference: Difference

    def to_json(self) -> dict[str, Any]:
        return {"times": list(self.times), "moves": list(self.moves), **self.difference._asdict()}


@dataclass(frozen=True)
class Equivalence:
    """The `differences` at the end and, if there are any, where the two `first` differ."""

    ids: tuple[str, str]
    differences: tuple[Difference, ...]
    first: Parting | None

    @property
    def equivalent(self) -> bool:
        return not self.differences

    def __bool__(self) -> bool:
        return self.equivalent

    def __repr__(self) -> str:
        verdict = f"differ. {self.first.difference}" if self.first else "are equivalent"
        return f"<Equivalence: {self.ids[0]} and {self.ids[1]} {verdict}>"

    def to_json(self) -> dict[str, Any]:
        """What `tracesem compare --json` prints for two dialogues."""
        return {
            "format": JSON_FORMAT,
            "dialogues": list(self.ids),
            "equivalent": self.equivalent,
            "first": self.first and self.first.to_json(),
            "differences": [difference._asdict() for difference in self.differences],
        }


def equivalence(a: Transcript | Trace, b: Transcript | Trace) -> Equivalence:
    one, two = traced(a), traced(b)
    found = tuple(_differences(one, two, None, None))
    return Equivalence(
        (one.transcript.id, two.transcript.id), found, _parting(one, two) if found else None
    )


def _parting(one: Trace, two: Trace) -> Parting:
    """The two are set side by side, move for move, with their talk left out."""
    ours, theirs = ([m for m in t.transcript.moves if m.act != "say"] for t in (one, two))
    last = max(len(ours), len(theirs))

    def difference(count: int) -> Difference | None:
        return next(_differences(one, two, _after(ours, count), _after(theirs, count)), None)

    start = 0
    if one.protocol == two.protocol:  # then the same moves have the same effects
        unlike = (n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if _unlike(a, b))
        start = next(unlike, min(len(ours), len(theirs)))
    near = range(start, min(start + ONE_BY_ONE, last + 1))
    if (count := next(filter(difference, near), None)) is None:
        count = bisect_left(
            range(last), True, min(near.stop, last), key=lambda n: bool(difference(n))
        )
    moves = [side[count - 1] if 0 < count <= len(side) else None for side in (ours, theirs)]
    texts = [
        m and show_move(m, t.protocol.language) for m, t in zip(moves, (one, two), strict=True)
    ]
    found = difference(count) or next(_differences(one, two, None, None))
    return Parting(tuple(move and move.time for move in moves), tuple(texts), found)


def _unlike(a: Move, b: Move) -> bool:
    """A move that replies to a time means the same only among the same times."""
    timeless = {"words": "", "comment": "", "line": None, **({} if a.target else {"time": 0})}
    return a._replace(**timeless) != b._replace(**timeless)  # type: ignore[arg-type]


def _after(moves: list[Move], count: int) -> int | None:
    """The time after so many moves. After the last it is the end, where silence may decide."""
    return None if count >= len(moves) and count else moves[count - 1].time if count else 0


def _differences(one: Trace, two: Trace, s: int | None, t: int | None) -> Iterator[Difference]:
    yield from _outcomes(one, two, s, t)
    ours, theirs = one.protocol.agents, two.protocol.agents
    for agent in dict.fromkeys((*ours, *theirs)):
        if agent not in ours or agent not in theirs:
            message = f"Only the {SIDES[agent in theirs]} has the agent {agent}."
            yield Difference("agents", agent, message)
            continue
        orders = zip(_orders(one, agent, s), _orders(two, agent, t), strict=True)
        ranked = chain.from_iterable(_ranked(agent, *pair) for pair in orders)
        held = _held(agent, public_theory(one, agent, s), public_theory(two, agent, t))
        yield from (Difference("preferences", agent, text) for text in islice(ranked, MOST_LISTED))
        yield from (Difference("theory", agent, text) for text in islice(held, MOST_LISTED))


def _outcomes(one: Trace, two: Trace, s: int | None, t: int | None) -> Iterator[Difference]:
    # A dialogue that ends early is only ahead of the other, unless the two end differently.
    a, b = one.outcome, two.outcome
    ended = any(o.time is not None and (at is None or o.time <= at) for o, at in ((a, s), (b, t)))
    if not ended and (s, t) != (None, None):
        return
    keys = dict.fromkeys((*a.details, *b.details))
    odd = [k for k in keys if _unordered(a.details.get(k)) != _unordered(b.details.get(k))]
    if a.status == b.status and not odd:
        return
    first, second = clipped(a.summary, 200), clipped(b.summary, 200)
    if a.summary == b.summary and odd:
        told = [clipped(str(each.details.get(odd[0])), 200) for each in (a, b)]
        message = f'Both end with "{first}", but with "{odd[0]}" as {told[0]} and as {told[1]}.'
    else:
        message = f'The first ends with "{first}", and the second with "{second}".'
    yield Difference("outcome", None, message)


def _unordered(value: Any) -> Any:
    """The order of a list follows the order of the moves, and an empty one says nothing."""
    if isinstance(value, Mapping):
        return frozenset((key, _unordered(part)) for key, part in value.items()) or None
    return frozenset(map(_unordered, value)) or None if isinstance(value, list | tuple) else value


def _orders(trace: Trace, agent: str, at: int | None) -> tuple[Category[Any], Category[Any]]:
    """Its preferences between proposals, and between items or the values of an issue."""
    if not isinstance((deals := trace.part(General)).protocol.game, General):
        return Category.generated(()), Category.generated(())
    about_issues = [said.statement[:2] for said in statements(deals, agent, at).issues]
    named = (side for pair in about_issues for side in pair)
    return preferences(deals, agent, at), Category.generated(named, about_issues)


def _ranked(agent: str, a: Category[Proposal], b: Category[Proposal]) -> Iterator[str]:
    """If the Hasse arrows of each are in the other, so are all their arrows."""
    for side, ours, theirs in zip(SIDES, (a, b), (b, a), strict=True):
        for less, more in ours.hasse():
            if (less, more) not in theirs:
                yield f"Only in the {side} does {agent} prefer {show(more)} to {show(less)}."
    for side, ours, theirs in zip(SIDES, (a, b), (b, a), strict=True):
        ranked = set(chain.from_iterable(ours.hasse()))
        for item in ours.objects:
            if item not in theirs.index and item not in ranked:
                yield f"Only in the {side} has {agent} proposed, accepted or ranked {show(item)}."


def _held(agent: str, a: Theory, b: Theory) -> Iterator[str]:
    for term in dict.fromkeys((*a.values, *b.values)):
        if a.value(term) != b.value(term):
            first, second = (_VALUES[str(theory.value(term))] for theory in (a, b))
            values = f"{first} in the first, but {second} in the second"
            yield f"By what {agent} has said, {term} is {values}."
    for side, ours, theirs in zip(SIDES, (a, b), (b, a), strict=True):
        for rule in ours.rules:
            if rule not in theirs:
                said = f"{rule.antecedent} gives {rule.consequent}"
                yield f"Only in the {side} does {agent} hold that {said}."
