"""Going on from the end of a transcript: every way, or one way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ..dialogue import Move, Outcome, Trace, Transcript, replay
from ..dialogue.envelope import show_move
from ..dialogue.protocol import searchable
from ..dialogue.result import JSON_FORMAT
from ..formats.options import PathLike
from ..searching.explore import Space, onward, playout, state_space
from ..searching.winning import Strategy, has_winners, strategies
from ..syntax import InputError
from ..syntax.numbers import plain
from ..syntax.wording import listing
from ..viewing.strategy import strategy_graph
from .drawing import picture_format, write_picture

MAX_PLAYED = 1000


class Ending(NamedTuple):
    """A state with no move, and how many dialogues reach it; `None` for infinitely many."""

    outcome: Outcome
    dialogues: int | None


def _written(count: int | None) -> Any:
    return count and plain(count)


def _total(counts: list[int | None]) -> int | None:
    return None if None in counts else sum(filter(None, counts))


@dataclass(frozen=True)
class Exploration:
    """What can still happen. A count of dialogues is `None` if there are infinitely many."""

    trace: Trace = field(repr=False)
    space: Space = field(repr=False)

    @property
    def states(self) -> int:
        return len(self.space.numbers)

    @property
    def moves(self) -> int:
        return len(self.space.targets)

    @property
    def always_ends(self) -> bool | None:
        """`None` if the answer lies beyond the depth."""
        return self.space.always_ends

    @property
    def cut_short(self) -> int:
        """The dialogues that reach the depth and could go on."""
        return self.space.dialogues[1]

    @property
    def dialogues(self) -> int | None:
        if self.space.depth is None and not self.always_ends:
            return None
        return _total([self.cut_short, *(ending.dialogues for ending in self.endings)])

    @cached_property
    def endings(self) -> tuple[Ending, ...]:
        close, counts = self.trace.protocol.game.close, self.space.dialogues[0]
        return tuple(Ending(close(*at)[0], counts[n]) for n, at in self.space.endings.items())

    @property
    def unmet(self) -> Mapping[str, int | None]:
        """Each desire that some ending leaves unmet, and in how many dialogues."""
        counts: dict[str, list[int | None]] = {}
        for outcome, dialogues in self.endings:
            for desire in outcome.details.get("unmet", ()):
                counts.setdefault(desire, []).append(dialogues)
        return {desire: _total(each) for desire, each in counts.items()}

    @cached_property
    def _strategies(self) -> Mapping[str, Strategy]:
        game = searchable(self.trace.protocol)
        return strategies(game, self.space) if _has_winners(self.trace) else {}

    @property
    def can_force_win(self) -> Mapping[str, bool | None]:
        """Whether each agent has a winning strategy; `None` if that lies beyond the depth.

        It is empty if the game has no winners.
        """
        return {agent: strategy.wins for agent, strategy in self._strategies.items()}

    def winning_move(self, agent: str, dialogue: Transcript | Trace | None = None) -> Move | None:
        """The agent's quickest winning move, at the start or after a longer dialogue.

        It is `None` if the agent may not move there, or the search shows no forced win from there.
        """
        require_contender(self.trace.transcript, agent)
        trace = self.trace
        if dialogue is not None:
            trace = replay(replace(_transcript(dialogue), protocol=trace.protocol))
        return self._strategies[agent].move(trace.state(), trace.transcript.end)

    def draw_strategy(self, agent: str, path: PathLike) -> None:
        """Draw the agent's winning strategy, in the format of the file's suffix."""
        picture = strategy_graph(self.trace, winning_strategy(self, agent))
        write_picture(picture, path, picture_format(path))

    def __repr__(self) -> str:
        return f"<Exploration: {self.states} states, {len(self.space.endings)} endings>"

    def to_json(self) -> dict[str, Any]:
        """What `tracesem explore --json` prints."""
        return {
            "format": JSON_FORMAT,
            "id": self.trace.transcript.id,
            "protocol": self.trace.protocol.name,
            "depth": self.space.depth,
            "states": self.states,
            "moves": self.moves,
            "dialogues": _written(self.dialogues),
            "cut_short": _written(self.cut_short),
            "endings": len(self.endings),
            "always_ends": self.always_ends,
            "outcomes": [
                {"status": o.status, "summary": o.summary, **o.details, "dialogues": _written(n)}
                for o, n in self.endings
            ],
            "unmet": {desire: _written(count) for desire, count in self.unmet.items()},
            "strategies": verdicts(self),
        }


def _has_winners(trace: Trace) -> bool:
    return has_winners(trace.protocol.game.close(trace.start, 0)[0])


def require_contender(transcript: Transcript, agent: str) -> None:
    """Refuse a game without winners, or a stranger to it, which takes no search to tell."""
    game = transcript.protocol.game
    if not has_winners(game.close(game.start(), 0)[0]):
        raise InputError(f"nobody wins or loses under {game.name}, so there is no winning strategy")
    if agent not in game.agents:
        raise InputError(f"there is no agent {agent}", hint=f"choose {listing(game.agents, 'or')}")


def winning_strategy(found: Exploration, agent: str) -> Strategy:
    """The agent's winning strategy, or an error that says why there is none to show."""
    require_contender(found.trace.transcript, agent)
    strategy = found._strategies[agent]
    if strategy.wins is None:
        message = f"whether {agent} can force a win lies beyond this depth"
        raise InputError(message, hint="look further with --depth")
    if not strategy.wins:
        able = [other for other, wins in found.can_force_win.items() if wins]
        message = f"{agent} cannot force a win, so there is no winning strategy to show"
        raise InputError(message, hint=f"{listing(able)} can" if able else "")
    return strategy


def verdicts(found: Exploration) -> list[dict[str, Any]]:
    """For each agent: whether it can force a win, within how many moves, and its move now."""
    trace, rows = found.trace, []
    for agent, strategy in found._strategies.items():
        move = strategy.move(trace.state(), trace.transcript.end)
        rows.append(
            {
                "agent": agent,
                "can_force_win": strategy.wins,
                "within": strategy.within.get(0),
                "move": move and show_move(move, trace.protocol.language),
            }
        )
    return rows


def _transcript(dialogue: Transcript | Trace) -> Transcript:
    return dialogue.transcript if isinstance(dialogue, Trace) else dialogue


def explore(
    dialogue: Transcript | Trace,
    *,
    depth: int | None = None,
    limit: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Exploration:
    """Every way to go on, for at most `depth` moves. Past `limit` states it is an error.

    The default limit is the game's own `most_states`.
    """
    trace = onward(_transcript(dialogue))
    start = searchable(trace.protocol), trace.state(), trace.transcript.end
    space = state_space(
        *start, depth=depth, limit=limit, progress=progress, with_speakers=_has_winners(trace)
    )
    return Exploration(trace, space)


def play(dialogue: Transcript | Trace, *, seed: int = 0, depth: int = MAX_PLAYED) -> Transcript:
    """The transcript, finished by the agents with seeded choices in at most `depth` moves."""
    trace = onward(transcript := _transcript(dialogue))
    more = playout(searchable(trace.protocol), trace.state(), transcript.end, Random(seed))
    moves = (*transcript.moves, *islice(more, max(0, depth)))
    return replace(transcript, protocol=transcript.protocol.finite(transcript.moves), moves=moves)
