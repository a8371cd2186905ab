"""Whether one protocol allows every dialogue that another does: a search over pairs of positions.

A move passes from one protocol to the other as its text, just as it would through a transcript.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..dialogue import Breach, Language, Move, Trace
from ..dialogue.protocol import searchable
from ..syntax import InputError, Scanner
from .explore import MOVES_PER_STATE, path_counts

DEPTH, MAX_DEPTH, MAX_PAIRS = 12, 200, 10_000
UNREADABLE = "unreadable"
"""The rule for a move that the other protocol has no words for."""


class Search(NamedTuple):
    """Either a shortest `witness` with its `breach`, or else there is none within `depth` moves.

    If the search `closed`, there is none of any length. `dialogues` counts those of 1 to `depth`
    moves, and `limited` says that the limit on states kept the search from the depth asked for.
    """

    depth: int
    states: int
    dialogues: int | None = None
    closed: bool = False
    limited: bool = False
    witness: tuple[Move, ...] | None = None
    breach: Breach | None = None


class _Pair(NamedTuple):
    """Where a dialogue has led each protocol. After a `breach`, only `ours` goes on."""

    ours: Any
    theirs: Any
    breach: Breach | None = None
    move: Move | None = None
    parent: "_Pair | None" = None

    def path(self) -> tuple[Move, ...]:
        moves, pair = [], self
        while pair.move and pair.parent:
            moves.append(pair.move)
            pair = pair.parent
        return tuple(reversed(moves))


def _vague(pair: _Pair) -> tuple[bool, bool]:
    """Of last moves, a witness is clearest with one that both can read and that is no repeat."""
    *earlier, last = ((move.speaker, move.act, move.content) for move in pair.path())
    return pair.breach is not None and pair.breach.rule == UNREADABLE, last in earlier


def reader(ours: Language, theirs: Language) -> Callable[[Move], Move | Breach]:
    @cache
    def parsed(text: str) -> tuple[str, Any]:
        found = theirs.parse(scanner := Scanner(text))
        if not scanner.done:
            raise scanner.expected("the end of the move")
        return found

    def read(move: Move) -> Move | Breach:
        try:
            if move.act not in theirs.acts:
                raise InputError(f"it has no locution {move.act}")
            for part in ("listener", "target"):
                if getattr(move, part) is not None and part not in theirs.envelope:
                    raise InputError(f"its moves have no {part}")
            act, content = parsed(ours.show(move))
            return theirs.addressed(move._replace(act=act, content=content))
        except InputError as error:
            return Breach(UNREADABLE, f"{theirs.name} cannot express this move: {error.message}.")

    return read


def search(
    start: Trace,
    other: Trace,
    *,
    depth: int = DEPTH,
    limit: int = MAX_PAIRS,
    progress: Callable[[int], object] | None = None,
) -> Search:
    """Look for a way to go on that the first trace's protocol allows and the second's does not.

    A dialogue is legal if no move breaks a rule and no duty is left unmet where it stops.
    """
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"the depth is from 1 to {MAX_DEPTH}")
    ours, theirs = searchable(start.protocol), searchable(other.protocol)
    read, begun = reader(ours.language, theirs.language), start.transcript.end

    def following(pair: _Pair, time: int) -> Iterator[_Pair]:
        for move in ours.moves(pair.ours, time):
            state, breach = pair.theirs, pair.breach
            if breach is None and isinstance(same := read(move), Breach):
                breach = same
            elif breach is None and isinstance(same, Move):
                state, breaches = theirs.step(state, same)
                breach = breaches[0] if breaches else None
            yield _Pair(ours.step(pair.ours, move)[0], state, breach, move, pair)

    def position(pair: _Pair, time: int) -> Hashable:
        rest = () if pair.breach else (theirs.position(pair.theirs, time),)
        return ours.position(pair.ours, time), *rest

    def fault(pair: _Pair, time: int) -> Breach | None:
        breach = pair.breach or next(iter(theirs.close(pair.theirs, time)[1]), None)
        return breach if breach and not ours.close(pair.ours, time)[1] else None

    level = [_Pair(start.state(), other.state())]
    numbers, edges, work = {position(level[0], begun): 0}, list[Counter[int]](), 0
    for length in range(1, depth + 1):
        time, pairs, level, known = begun + length, level, [], len(numbers)
        for pair in pairs:
            edges.append(targets := Counter[int]())
            for after in following(pair, time):
                count, work = len(numbers), work + 1
                targets[numbers.setdefault(position(after, time), count)] += 1
                if len(numbers) > count:
                    if fault(after, time):
                        best = min((p for p in following(pair, time) if fault(p, time)), key=_vague)
                        path, breach = best.path(), fault(best, time)
                        return Search(length, len(numbers), witness=path, breach=breach)
                    level.append(after)
                if len(numbers) > limit or work > limit * MOVES_PER_STATE:
                    return Search(length - 1, known, _dialogues(edges, length - 1), limited=True)
            if progress:
                progress(len(numbers))
        if not level:
            break
    return Search(depth, len(numbers), _dialogues(edges, depth), closed=not level)


def _dialogues(edges: Sequence[Counter[int]], depth: int) -> int:
    """The paths of 1 to `depth` moves from the start."""
    levels = path_counts(lambda number: edges[number].items(), depth)
    return sum(sum(level.values()) for level in levels) - 1
