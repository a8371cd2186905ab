"""A user's rule as part of the game, so that a search obeys it."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, cast

from ..dialogue import Breach, Move, Outcome, Searchable
from ..dialogue.protocol import Rule


@dataclass(frozen=True)
class Narrowed(Searchable[Any, tuple[Any, tuple[Move, ...]]]):
    """A game under a user's rule. That may look at every earlier move, so each state has them."""

    _: KW_ONLY
    game: Searchable[Any, Any]
    rule: Rule

    def start(self, absent: Collection[str] = ()) -> Any:
        return self.game.start(absent), ()

    def step(self, state: Any, move: Move) -> tuple[Any, tuple[Breach, ...]]:
        inner, earlier = state
        after, breaches = self.game.step(inner, move)
        if not breaches and (breach := self.rule(move, earlier)):
            return state, (breach,)
        return (after, earlier if breaches else (*earlier, move)), breaches

    def close(self, state: Any, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        return self.game.close(state[0], time)

    def moves(self, state: Any, time: int) -> Iterator[Move]:
        return (move for move in self.game.moves(state[0], time) if not self.rule(move, state[1]))

    def choices(self, state: Any, time: int) -> Sequence[Move]:
        allowed = [m for m in self.game.choices(state[0], time) if not self.rule(m, state[1])]
        return allowed or list(self.moves(state, time))

    def position(self, state: Any, time: int) -> Hashable:
        return cast(Hashable, state[1])
