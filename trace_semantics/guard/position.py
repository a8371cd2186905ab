"""Where a run stands for a player: the games in force, and the lines that may come next.

Lines are only suggested by the games and by `forms`. Each is then read and tried as a typed one
would be, so whatever is listed is legal, under any protocol.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from ..deals.games.general import General
from ..dialogue import Language, Move, Searchable, Trace
from ..dialogue.envelope import show_move
from ..dialogue.protocol import searchable
from ..searching.explore import onward
from ..syntax import InputError
from ..together.game import Together
from ..together.parts import parts
from ..together.switches import RESUME
from .forms import Suggestion, echoes, suggestions
from .lines import move_in, own_breaches
from .run import Run

MOST_LISTED = 2_000
"""Of one game's moves for one agent."""


class InForce:
    """One game that hears the next move."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.unlisted = trace, ""
        self.finite: Trace | None = None
        try:
            self.finite = onward(trace.transcript)
        except InputError as error:
            self.unlisted = error.message

    def lines(self, moves: Iterable[Move], agent: str) -> Iterator[str]:
        language = self.trace.protocol.language
        return (show_move(move, language) for move in moves if move.speaker == agent)

    def listed(self, agent: str, time: int) -> Iterator[str]:
        """A game with no finite set of contents may still list the answers to what was said."""
        for trace in filter(None, (self.finite, self.trace)):
            if isinstance(game := trace.protocol.game, Searchable):
                with suppress(InputError):  # too much work; a typed line is judged all the same
                    moves = game.moves(trace.state(), time)
                    yield from islice(self.lines(moves, agent), MOST_LISTED)

    def choices(self, agent: str, time: int) -> list[str]:
        if self.finite is None:
            return []
        moves = searchable(self.finite.protocol).choices(self.finite.state(), time)
        return list(self.lines(moves, agent))


class Position:
    def __init__(self, run: Run, language: Language) -> None:
        self.run, self.language, self.time = run, language, run.time + 1

    @cached_property
    def games(self) -> list[InForce]:
        trace = self.run.trace()
        if not isinstance(trace.protocol.game, Together):
            return [InForce(trace)]
        since = trace.state().level.since
        return [InForce(own) for part, own in parts(trace).traces.items() if part.since == since]

    def legal(self, line: str) -> Move | None:
        with suppress(InputError):
            move = move_in(line, self.language, self.run.time)
            return None if own_breaches(self.run.replay.step(move)) else move
        return None

    def options(self, agent: str) -> Iterator[tuple[str, Move]]:
        """Each legal line or form but for talk, with a move that it can stand for."""
        seen = set[str]()
        for shown, examples, unless in self._suggested(agent, self.games):
            if shown in seen or unless in seen:
                continue
            if move := next(filter(None, map(self.legal, examples)), None):
                seen.add(shown)
                yield shown, move

    def acts(self, agent: str) -> set[str]:
        """The acts of the legal lines, but for the outermost negotiation's."""
        whole = self.run.replay.game
        outer = None if whole.suspended(self.run.replay.state) else whole.part(General)
        games = [game for game in self.games if game.trace.protocol.game is not outer]
        lines = (line for each in self._suggested(agent, games) for line in each.examples)
        more = (line for game in games for line in echoes(game.trace, agent))
        return {move.act for move in map(self.legal, chain(lines, more)) if move}

    def _suggested(self, agent: str, games: Iterable[InForce]) -> Iterator[Suggestion]:
        for game in games:
            listed = (Suggestion(line, [line]) for line in game.listed(agent, self.time))
            yield from chain(listed, suggestions(game.trace, agent, listed=bool(game.finite)))
        if self.run.replay.game.suspended(self.run.replay.state):
            yield Suggestion(line := f"{self.language.quoted(agent)}: {RESUME}", [line])
