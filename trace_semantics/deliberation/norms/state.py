"""The state of a norm-governed dialogue, and what a compliant move does to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rpds import HashTrieMap, List

from ...dialogue import Move
from .rules import Rules
from .subjects import Subject

Utterance = tuple[str | None, str, Subject | None]


class Made(NamedTuple):
    """A move that complied, and the kind of reply that it was, if it was one."""

    move: Move
    kind: str | None = None


class Violation(NamedTuple):
    time: int
    norms: tuple[str, ...]


class State(NamedTuple):
    """The paper's state is `last` and `live`. Maps to a number give the time of the move."""

    last: Move | None = None
    live: HashTrieMap[str, HashTrieMap[str, int]] = HashTrieMap()
    """Each agent that has live proposals, and their actions."""
    agreed: HashTrieMap[str, int] = HashTrieMap()
    skips: int = 0
    """How many turns in a row have just been skipped."""
    made: HashTrieMap[int, Made] = HashTrieMap()
    recent: List[Made] = List()
    violation: Violation | None = None

    def closed(self, agents: Sequence[str]) -> bool:
        """By a violation, or by n + 1 skipped turns in a row among n agents."""
        return bool(self.violation) or self.skips > len(agents)

    def proposals(self) -> list[tuple[int, str, str]]:
        """The time, proponent and action of each live proposal, the oldest first."""
        return sorted((t, agent, a) for agent, own in self.live.items() for a, t in own.items())

    def plan(self) -> tuple[str, ...]:
        """What has been accepted, in order."""
        return tuple(sorted(self.agreed, key=self.agreed.__getitem__))


def utterance(move: Move) -> Utterance:
    return move.speaker, move.act, move.content


def after(rules: Rules, state: State, move: Move, kind: str | None) -> State:
    roles, speaker = rules.locution[move.act].roles, str(move.speaker)
    live, agreed = state.live, state.agreed
    action = move.content.head.name if move.content else ""
    if "proposes" in roles and action not in (own := live.get(speaker, HashTrieMap())):
        live = live.insert(speaker, own.insert(action, move.time))
    for agent in list(live) if "settles" in roles else [speaker] if "withdraws" in roles else ():
        own = live.get(agent, HashTrieMap()).discard(action)
        live = live.insert(agent, own) if own else live.discard(agent)
    if "accepts" in roles and action not in agreed:
        agreed = agreed.insert(action, move.time)
    skips, made = state.skips + 1 if "skips" in roles else 0, Made(move, kind)
    record = state.made.insert(move.time, made), state.recent.push_front(made)
    return State(move, live, agreed, skips, *record)
