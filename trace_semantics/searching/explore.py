"""Every dialogue that a protocol allows from a state. Dialogues are counted, never listed."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from random import Random
from typing import Any

from ..dialogue import Move, Searchable, Trace, Transcript, replay
from ..dialogue.protocol import searchable
from ..syntax import InputError
from .plugins import Narrowed

MOVES_PER_STATE = 20
"""The limit on moves is this many times the limit on states."""
MAX_DEPTH = 10_000


@dataclass(frozen=True)
class Space:
    """A graph of positions, numbered breadth first from the start, 0.

    The states from `expanded` on lie at `depth` moves, and were not gone into.
    """

    numbers: Mapping[Hashable, int] = field(repr=False)
    firsts: Sequence[int] = field(repr=False)
    targets: Sequence[int] = field(repr=False)
    endings: Mapping[int, tuple[Any, int]] = field(repr=False)
    """Each state with no move: a state at that position, and the earliest time of it."""
    depth: int | None
    speakers: Sequence[str | None] = field(default=(), repr=False)
    """Who makes each move of `targets`, if the search was asked to note it."""

    @property
    def expanded(self) -> int:
        return len(self.firsts) - 1

    def after(self, number: int) -> Sequence[int]:
        """The state after each legal move, in the order of the protocol's `moves`."""
        if number >= self.expanded:
            return ()
        return self.targets[self.firsts[number] : self.firsts[number + 1]]

    @cached_property
    def arrivals(self) -> Sequence[Sequence[tuple[int, str | None]]]:
        """The moves that lead to each state: where from, and whose. It needs the `speakers`."""
        arrivals: list[list[tuple[int, str | None]]] = [[] for _ in self.numbers]
        for number in range(self.expanded):
            for move in range(self.firsts[number], self.firsts[number + 1]):
                arrivals[self.targets[move]].append((number, self.speakers[move]))
        return arrivals

    @cached_property
    def paths(self) -> list[int | None]:
        """How many paths of any length lead to each state; `None` for infinitely many."""
        waiting = [0] * len(self.numbers)
        for target in self.targets:
            waiting[target] += 1
        counts, ready = [1] + [0] * (len(waiting) - 1), [] if waiting[0] else [0]
        for number in ready:
            for target in self.after(number):
                counts[target] += counts[number]
                waiting[target] -= 1
                if not waiting[target]:
                    ready.append(target)
        return [None if left else count for count, left in zip(counts, waiting, strict=True)]

    @property
    def always_ends(self) -> bool | None:
        """Whether no dialogue goes on for ever; `None` if that lies beyond the depth."""
        if None in self.paths:
            return False
        return all(n in self.endings for n in range(self.expanded, len(self.numbers))) or None

    @cached_property
    def dialogues(self) -> tuple[dict[int, int | None], int]:
        """How many dialogues reach each ending, and how many more the depth cuts short."""
        if self.depth is None:
            return {number: self.paths[number] for number in self.endings}, 0
        ended = dict.fromkeys(self.endings, 0)
        for level in path_counts(lambda number: zip(self.after(number), repeat(1)), self.depth):
            for number in level.keys() & ended.keys():
                ended[number] += level[number]
        return {**ended}, sum(paths for number, paths in level.items() if number not in ended)


def path_counts(
    after: Callable[[int], Iterable[tuple[int, int]]], depth: int
) -> Iterator[Mapping[int, int]]:
    """For each length up to `depth`, how many paths lead from the start to each state.

    `after` gives the states that follow one, each with the number of moves that lead there.
    """
    yield (level := {0: 1})
    for _ in range(depth):
        level, previous = defaultdict(int), level
        for number, paths in previous.items():
            for target, moves in after(number):
                level[target] += paths * moves
        if not level:
            return
        yield level


def state_space(
    game: Searchable[Any, Any],
    state: Any,
    time: int,
    *,
    depth: int | None = None,
    limit: int | None = None,
    progress: Callable[[int], object] | None = None,
    with_speakers: bool = False,
) -> Space:
    """The positions within `depth` moves of a state at a time. `progress` hears their count."""
    if depth is not None and not 0 <= depth <= MAX_DEPTH:
        raise InputError(f"the depth is from 0 to {MAX_DEPTH:,}")
    if depth is None and game.unbounded and any(game.moves(state, time + 1)):
        message = f"dialogues under {game.name} may reach new states without end"
        raise InputError(message, hint="say how many moves to look ahead with explore --depth")
    limit = game.most_states if limit is None else limit
    position, numbers = game.position, {game.position(state, time): 0}
    firsts, targets, endings = array("q", [0]), array("q"), {}
    speakers: list[str | None] = []

    def noting(state: Any, time: int) -> Iterator[Any]:
        for move in game.moves(state, time):
            speakers.append(move.speaker)
            yield game.step(state, move)[0]

    successors = noting if with_speakers else game.successors
    level, number, last = [state], 0, None if depth is None else time + depth
    while level:
        following = []
        for state in level:
            if time == last:
                over = not any(game.moves(state, time + 1))
            else:
                for after in successors(state, time + 1):
                    count = len(numbers)
                    targets.append(numbers.setdefault(position(after, time + 1), count))
                    if len(numbers) > count:
                        following.append(after)
                    if count >= limit or len(targets) > limit * MOVES_PER_STATE:
                        _require_within(limit, len(numbers), len(targets))
                over = len(targets) == firsts[-1]
                firsts.append(len(targets))
            if over:
                endings[number] = state, time
            number += 1
            if progress and not number % 512:
                progress(len(numbers))
        level, time = following, time + 1
    return Space(numbers, firsts, targets, endings, depth, speakers)


def _require_within(limit: int, states: int, moves: int) -> None:
    hint = "raise it with --limit, look less far with --depth, or start later in the dialogue"
    if states > limit:
        raise InputError(f"this game has more states than the limit of {limit:,}", hint=hint)
    if moves > limit * MOVES_PER_STATE:
        message = f"this game has over {MOVES_PER_STATE} moves for each of the limit of {limit:,}"
        raise InputError(f"{message} states", hint=hint)


def playout(game: Searchable[Any, Any], state: Any, time: int, chance: Random) -> Iterator[Move]:
    """The agents' own moves from a state at a time, for as long as there are any."""
    while choices := game.choices(state, time := time + 1):
        yield (move := chance.choice(choices))
        state = game.step(state, move)[0]


def onward(transcript: Transcript) -> Trace:
    """A replay under a game that can list its moves. It is for searching, and not for checks."""
    protocol = transcript.protocol.finite(transcript.moves)
    if protocol.rule:
        game = searchable(protocol)
        narrowed = Narrowed(game.language, game.as_printed, game=game, rule=protocol.rule)
        protocol = replace(protocol, game=narrowed, rule=None)
    return replay(replace(transcript, protocol=protocol))
