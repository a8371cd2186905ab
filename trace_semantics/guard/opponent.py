"""The program's side of a game against a person."""

from collections.abc import Callable, Iterator
from random import Random

from ..deals.games.general import General
from ..syntax import InputError
from .bargainer import has_values, wishes
from .position import InForce, Position

MOST_IN_A_ROW = 50
_ASIDES = ("limit", "prefer", "withdraw", "withdraw_dialogue", "resume")
"""Acts that are open out of turn, and so are no sign of having it."""


def obstacle(game: InForce, player: str) -> str:
    """Why the program cannot play the others in this game, if it cannot."""
    rules = game.trace.protocol.game
    others = (agent for agent in rules.agents if agent != player)
    if isinstance(rules, General) and all(has_values(rules, agent) for agent in others):
        return ""
    return game.unlisted


def replies(now: Callable[[], Position], player: str, seed: int) -> Iterator[str]:
    """A move from each of the others, and more for as long as the player has no turn.

    Each line has to be played before the next is asked for.
    """
    position = now()
    if all(reasons := [obstacle(game, player) for game in position.games]):
        hint = "play their moves too, as in AGENT: MOVE"
        raise InputError(f"the program cannot play the others: {reasons[0]}", hint=hint)
    others, left = [agent for agent in position.language.agents if agent != player], MOST_IN_A_ROW
    while left:
        before = left
        for agent in others:
            if left and (line := _chosen(position, agent, player, seed)):
                yield line
                position, left = now(), left - 1
        if left == before or any(move.act not in _ASIDES for _, move in position.options(player)):
            return


def _chosen(position: Position, agent: str, player: str, seed: int) -> str | None:
    """The seed is tied to the time, so that a move which is undone and made again fares alike."""
    chance = Random(f"{seed} {position.time}")
    games = [game for game in position.games if not obstacle(game, player)]
    said = position.run.moves[-1:]
    games.sort(key=lambda game: not any(m.act in game.trace.protocol.language.acts for m in said))
    for game in games:
        rules = game.trace.protocol.game
        if isinstance(rules, General) and has_values(rules, agent):

            def allowed(line: str) -> bool:
                return position.legal(line) is not None

            lines = list(wishes(game.trace, agent, position.time, allowed, Random(seed)))
        else:
            chance.shuffle(lines := game.choices(agent, position.time))
        if line := next(filter(position.legal, lines), None):
            return line
    if next(position.options(player), None):
        return None
    # Nothing else can happen, so a move that it would not choose is better than none.
    listed = (line for game in games for line in game.listed(agent, position.time))
    leaving = (line for line in listed if (m := position.legal(line)) and "withdraw" in m.act)
    return next(leaving, None)
