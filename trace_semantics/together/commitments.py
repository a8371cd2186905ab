"""The commitments of every part and episode, which make one public theory for each agent."""

from typing import Any

from ..dialogue import Trace
from ..dialogue.commitments import Commitments, Decision
from .game import State, Together
from .parts import parts


def _formulas(game: Together) -> bool:
    return any(part.family.commitments.formulas(part.game) for part in game.language.parts)


def _may_lie(game: Together) -> bool:
    return any(part.family.commitments.may_lie(part.game) for part in game.language.parts)


def _decision(trace: Trace) -> Decision | None:
    """That of the outermost games, or else of the latest episode that reached one."""
    _, outer, episodes, _ = parts(trace)
    traces = (*outer, *(own for episode in reversed(episodes) for own in episode.traces))
    decisions = (own.protocol.family.commitments.decision(own) for own in traces)
    return next(filter(None, decisions), None)


def _beliefs(game: Together, state: State) -> Any:
    """Those of the outermost game that has any, or else of the latest episode that had."""
    over = sorted(state.left.values(), key=lambda level: -level.since)
    for level in (*reversed([*state.level.outwards()]), *over):
        for part, seat in zip(game.games[level.game], level.seats, strict=True):
            if (held := part.family.commitments.beliefs(part.game, seat.state)) is not None:
                return state.private if part.family.commitments.may_lie(part.game) else held
    return state.private


COMMITMENTS = Commitments(Together.made, Together.initial, _formulas, _decision, _beliefs, _may_lie)
