"""The commitments of every part and episode, which make one public theory for each agent."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..dialogue import Protocol, Step, Trace
from ..dialogue.commitments import Commitment, Commitments, Decision
from .game import State, Together, heard
from .language import BEGIN, OUTER
from .parts import parts


def _initial(own: Iterable[Protocol]) -> Iterator[Commitment]:
    return (each for part in own for each in part.family.commitments.initial(part.game))


def _made(game: Together, step: Step) -> Iterator[Commitment]:
    if step.move.act == BEGIN:
        yield from _initial(game.games[step.move.content])
    for part, own in heard(step):
        protocol = game.protocol(part)
        yield from protocol.family.commitments.made(protocol.game, own)


def _at_start(game: Together) -> Iterator[Commitment]:
    return _initial(game.games[OUTER])


def _formulas(game: Together) -> bool:
    return any(part.family.commitments.formulas(part.game) for part in game.language.parts)


def _may_lie(game: Together) -> bool:
    return any(part.family.commitments.may_lie(part.game) for part in game.language.parts)


def _decision(trace: Trace) -> Decision | None:
    decisions = (own.protocol.family.commitments.decision(own) for own in parts(trace).outer)
    return next(filter(None, decisions), None)


def _beliefs(game: Together, state: State) -> Any:
    """Those of the outermost game that has any, or else of the latest episode that had."""
    over = sorted(state.left.values(), key=lambda level: -level.since)
    for level in (*reversed([*state.level.outwards()]), *over):
        for part, seat in zip(game.games[level.game], level.seats, strict=True):
            if (held := part.family.commitments.beliefs(part.game, seat.state)) is not None:
                return held
    return None


COMMITMENTS = Commitments(_made, _at_start, _formulas, _decision, _beliefs, _may_lie)
