"""Who has a winning strategy (Prakken's Definition 3), by working back from the endings.

A strategy gives an agent one move wherever it may move, and is winning if every dialogue that
follows it ends with the agent among the winners. So a position is won if one of the agent's own
moves, should it have any, and all moves of the others lead to won positions. Only what this builds
up from the endings is won, which leaves out endless play.

Here `a` may stay at 0, or go on to 1, where `b` chooses between the endings 2 and 3:

>>> space = Space({n: n for n in range(4)}, [0, 2, 4, 4, 4], [0, 1, 2, 3], {}, None, "aabb")
>>> forced(space, "a", [2, 3])
{2: 0, 3: 0, 1: 1, 0: 2}
>>> forced(space, "a", [2]), forced(space, "b", [3])
({2: 0}, {3: 0, 1: 1})
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..dialogue import Move, Outcome, Searchable
from .explore import Space


def has_winners(outcome: Outcome) -> bool:
    """A game with winners says so in every outcome, even in one that nobody has won."""
    return "winner" in outcome.details or "winners" in outcome.details


def winners(outcome: Outcome) -> Collection[str]:
    sole = outcome.details.get("winner")
    return outcome.details.get("winners", () if sole is None else (sole,))  # type: ignore[no-any-return]


def forced(space: Space, agent: str, goals: Iterable[int]) -> dict[int, int]:
    """The positions from which the agent can force play to a goal, and in how few moves.

    Each position waits for every move of the others, and for the first of the agent's own. They
    are settled nearest first, and each move is looked at twice.
    """
    waiting, undecided = [0] * len(space.numbers), set[int]()
    for arrivals in space.arrivals:
        for source, speaker in arrivals:
            if speaker != agent or source not in undecided:
                waiting[source] += 1
            if speaker == agent:
                undecided.add(source)
    within = dict.fromkeys(goals, 0)
    settled = list(within)
    for number in settled:
        for source, speaker in space.arrivals[number]:
            if speaker == agent:
                if source not in undecided:
                    continue
                undecided.remove(source)
            waiting[source] -= 1
            if not waiting[source]:
                within[source] = within[number] + 1
                settled.append(source)
    return within


@dataclass(frozen=True)
class Strategy:
    """An agent's quickest way to win, from each position where the search shows one."""

    game: Searchable[Any, Any] = field(repr=False)
    space: Space = field(repr=False)
    agent: str
    within: Mapping[int, int] = field(repr=False)
    wins: bool | None
    """Whether it wins from the start; `None` if that lies beyond the depth."""

    def left(self, state: Any, time: int) -> int | None:
        """The most moves that the win can take from here, if it can be forced."""
        return self.within.get(self.space.numbers.get(self.game.position(state, time), -1))

    def move(self, state: Any, time: int) -> Move | None:
        """What to say after `time`, if the win can be forced and the agent may move."""
        if not (left := self.left(state, time)):
            return None
        # States at one position may list and number their moves differently, so ask this one.
        own = (move for move in self.game.moves(state, time + 1) if move.speaker == self.agent)
        after = {move: self.left(self.game.step(state, move)[0], time + 1) for move in own}
        nearer = {move: n for move, n in after.items() if n is not None and n < left}
        return min(nearer, key=nearer.__getitem__, default=None)

    def moves(self, state: Any, time: int) -> list[Move]:
        """The moves in accord with the strategy: its own one, and all those of the others."""
        own = self.move(state, time)
        others = [move for move in self.game.moves(state, time + 1) if move.speaker != self.agent]
        return [own, *others] if own else others


def strategies(game: Searchable[Any, Any], space: Space) -> dict[str, Strategy]:
    """Each agent's best. A no holds even if it wins wherever the depth stopped the search."""
    won = {number: winners(game.close(*at)[0]) for number, at in space.endings.items()}
    unseen = [n for n in range(space.expanded, len(space.numbers)) if n not in won]

    def best(agent: str) -> Strategy:
        goals = [number for number, agents in won.items() if agent in agents]
        within = forced(space, agent, goals)
        unsure = 0 not in within and unseen and 0 in forced(space, agent, goals + unseen)
        return Strategy(game, space, agent, within, None if unsure else 0 in within)

    return {agent: best(agent) for agent in game.agents}
