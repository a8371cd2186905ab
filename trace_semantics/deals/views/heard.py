"""All that the public panels need of one agent, gathered in one pass over its moves."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache

from ...category import Category
from ...dialogue import Move, Step, Trace
from ..games.general import General
from ..proposal import Stamped
from ..stores.categories import legal_steps, public_from, rules, stamps
from ..stores.order import StatedOrder
from ..stores.statements import Reversal


class Heard:
    """Its legal moves, their objects, the statements that stand, and its last change of mind."""

    def __init__(self, game: General, agent: str, steps: Iterable[Step] = ()) -> None:
        self.game, self.agent, self.record = game, agent, StatedOrder(game.language, agent)
        self.moves: list[Move] = []
        self.objects: list[Stamped] = []
        self.reversal: Reversal | None = None
        self.hear(steps)

    def hear(self, steps: Iterable[Step]) -> None:
        monotonic = self.game.monotonic
        for step in steps:
            self.moves.append(step.move)
            self.objects += stamps(step)
            if monotonic or step.move.act != "propose":  # or it states nothing
                self.reversal = self.record.hear(step.move, monotonic) or self.reversal

    def store(self) -> Category[Stamped]:
        return public_from(self.objects, self.record)


class Listener:
    """`heard`, for times that mostly rise: it goes on from the last, whose answer it reuses."""

    def __init__(self, trace: Trace) -> None:
        self._game = rules(trace)
        self._steps = cache(lambda agent: legal_steps(trace, agent, None))
        self._heard: dict[str, Heard] = {}

    def __call__(self, agent: str, at: float) -> Heard:
        steps, said = self._steps(agent), self._heard.get(agent)
        count = bisect_right(steps, at, key=lambda step: step.move.time)
        if said is None or len(said.moves) > count:
            said = self._heard[agent] = Heard(self._game, agent)
        said.hear(steps[len(said.moves) : count])
        return said


def heard(trace: Trace, agent: str, at: float) -> Heard:
    return Heard(rules(trace, agent), agent, legal_steps(trace, agent, at))
