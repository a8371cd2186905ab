"""The players, and Definition 7 as an agenda. Its first task says whose move it is, and which."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rpds import HashTrieMap

from ...dialogue import Move
from ...syntax.formulas import Formula, complement
from .logic import Base, Logic, Premises


class Player(NamedTuple):
    beliefs: Premises = ()
    assertion: str = "thoughtful"
    acceptance: str = "skeptical"
    support: tuple[str, ...] = ("any",)


def _best(supports: list[int], score: Callable[[int], float]) -> list[int]:
    best = max(map(score, supports), default=0)
    return [premises for premises in supports if score(premises) == best]


CHOICES: Mapping[str, Callable[[list[int], Base, Player], list[int]]] = {
    "any": lambda found, base, player: found,
    "assertable": lambda found, base, player: [s for s in found if base.meets(player.assertion, s)],
    # A base lists its player's beliefs first.
    "believed": lambda found, base, player: [s for s in found if not s >> len(player.beliefs)],
    "strongest": lambda found, base, player: _best(found, base.strength),
    "smallest": lambda found, base, player: _best(found, lambda s: -s.bit_count()),
    "largest": lambda found, base, player: _best(found, int.bit_count),
}
"""Ways to narrow the supports that may answer a challenge. A player's apply in order."""


@dataclass(frozen=True)
class Setup:
    topic: Formula | None = None
    reasoning: str = "shared"
    players: Mapping[str, Player] = field(default_factory=dict)
    levels: Mapping[Formula, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Support:
    """The content of `claim {…}`: a set, whose members are taken up in the order written."""

    members: tuple[Formula, ...]

    def __str__(self) -> str:
        return f"{{{', '.join(map(str, self.members))}}}"


class Task(NamedTuple):
    """Step 1 opens, 2 answers a claim, 4 defends it, and 5 reconsiders it after the defence.

    `target` is the time of the move that the agent is to reply to.
    """

    kind: Literal["open", "answer", "defend", "reconsider"]
    agent: str
    formula: Formula
    target: int | None = None


Option = tuple[str, Formula | Support]


@dataclass(frozen=True)
class State:
    """`made` has the time of each move by its `identity`, and `options` what may come next."""

    setup: Setup = field(compare=False, repr=False)
    logic: Logic = field(compare=False, repr=False)
    stores: HashTrieMap[str, frozenset[Formula]]
    made: HashTrieMap[Hashable, int]
    agenda: tuple[Task, ...]
    options: tuple[Option, ...] = ()
    time: int | None = None

    def other(self, agent: str) -> str:
        return next(each for each in self.setup.players if each != agent)

    def base(self, agent: str) -> Base:
        held = self.stores[agent]
        if self.setup.reasoning == "shared":
            held |= self.stores[self.other(agent)]
        beliefs = self.setup.players[agent].beliefs
        return self.logic.base((*beliefs, *sorted(held.difference(beliefs))))


def identity(agent: str | None, act: str, content: Formula | Support) -> Hashable:
    """What makes two moves the same. `claim {φ}` is not `claim φ`."""
    return agent, act, frozenset(content.members) if isinstance(content, Support) else content


def committed(move: Move) -> tuple[Formula, ...]:
    if isinstance(move.content, Support):
        return move.content.members
    return (move.content,) if move.act in ("claim", "concede") else ()


def opening(setup: Setup, topic: Formula) -> State:
    stores = HashTrieMap(dict.fromkeys(setup.players, frozenset[Formula]()))
    agenda = (Task("open", next(iter(setup.players)), topic),)
    return _settled(State(setup, Logic(setup.levels), stores, HashTrieMap(), agenda), False)


def _required(state: State, task: Task) -> Iterator[Option]:
    """What the procedure asks for, be it a repetition or not."""
    kind, agent, formula, _ = task
    base, player = state.base(agent), state.setup.players[agent]
    if kind == "open":
        if base.allows(player.assertion, formula):
            yield "claim", formula
    elif kind == "defend":
        supports = base.supports(formula)
        for choice in player.support:
            supports = CHOICES[choice](supports, base, player)
        base.budget.spend(100 * len(supports))
        yield from (("claim", Support(base.listed(premises))) for premises in supports)
    elif base.allows(player.acceptance, formula):
        yield "concede", formula
    elif kind == "answer":
        against = complement(formula)
        yield ("claim", against) if base.allows(player.assertion, against) else ("why", formula)


def _settled(state: State, as_printed: bool) -> State:
    """Go on to the first task that can be done. As printed, a blocked task ends the dialogue."""
    for count, task in enumerate(state.agenda[:1] if as_printed else state.agenda):
        required = _required(state, task)
        if options := tuple(o for o in required if identity(task.agent, *o) not in state.made):
            return replace(state, agenda=state.agenda[count:], options=options)
    return replace(state, agenda=(), options=())


def after(state: State, move: Move, as_printed: bool) -> State:
    """The state after a legal move."""
    (_, agent, formula, target), *rest = state.agenda
    other, tasks = state.other(agent), []
    if move.act == "why":
        tasks = [Task("defend", other, formula, move.time)]
        tasks.append(Task("reconsider", agent, formula, target))
    elif move.act == "claim":
        tasks = [Task("answer", other, claimed, move.time) for claimed in committed(move)]
    stores = state.stores.insert(agent, state.stores[agent].union(committed(move)))
    made = state.made.insert(identity(agent, move.act, move.content), move.time)
    state = replace(state, stores=stores, made=made, agenda=(*tasks, *rest), time=move.time)
    return _settled(state, as_printed)
