"""The states of any game as a picture, with one dialogue's path through them."""

from collections.abc import Mapping, Sequence
from itertools import groupby, islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from ..dialogue import Move, Trace
from ..dialogue.protocol import searchable
from ..searching.explore import Space
from ..syntax.wording import counted
from .view import Edge, Graph, Node, Panel

MOST_STATES, MOST_MOVES, LONGEST_PATH = 150, 400, 40

LEGEND = {
    "baseline": "the start",
    "marked": "this dialogue: a move and its state",
    "dot": "another state",
    "faint": "another legal move",
    "chosen": "this dialogue's ending",
    "plain": "another ending",
}


class _Visit(NamedTuple):
    """A state's number, and the move that led to it."""

    number: int
    move: Move | None


def state_graph(trace: Trace, space: Space, at: float) -> Graph:
    """The space, with the trace marked from where it enters the space until the time `at`.

    A large space is shortened to the path and the states one move off it.
    """
    path, notes = _path(trace, space, at), []
    states, moves = len(space.numbers), len(space.targets)
    whole = states <= MOST_STATES and moves <= MOST_MOVES
    if not whole and len(path) - 1 > LONGEST_PATH:
        notes.append(f"Only the first {LONGEST_PATH} of {len(path) - 1:,} moves are marked.")
        path = path[: LONGEST_PATH + 1]
    # Reversed, so that the first visit to a state, or along a move, is the one that stays.
    visits = dict(reversed(path))
    taken = {(a.number, b.number): b.move for a, b in reversed(list(pairwise(path)))}
    kept = list(range(states)) if whole else _near(space, path)
    drawn = set(kept)
    legal = dict.fromkeys((a, b) for a in kept for b in space.after(a) if b in drawn)
    others = islice((pair for pair in legal if pair not in taken), MOST_MOVES)
    edges = [
        Edge(str(a), str(b), "marked", "" if move is visits[b] else _said(trace, move))
        for (a, b), move in reversed(taken.items())
    ]
    edges += [Edge(str(a), str(b), "faint") for a, b in others]
    if not whole:
        shown = f"{len(kept)} of {states:,} states and {len(edges)} of {moves:,} moves"
        notes.insert(0, f"Shortened to {shown}: the path and its next states.")
    if space.depth is not None and len(space.numbers) > space.expanded:
        notes.append(f"Nothing is drawn beyond {counted(space.depth, 'move')}.")
    sizes = counted(states, "state"), counted(moves, "move"), counted(len(space.endings), "ending")
    nodes = tuple(_node(trace, space, number, visits) for number in kept)
    panel = Panel(", ".join(sizes), nodes, tuple(edges))
    title = f"The states of {trace.transcript.id}"
    return Graph(
        title,
        (panel,),
        LEGEND,
        1,
        " ".join(notes),
        downward=True,
        walk=_walk(trace, space, at, drawn),
    )


def _walk(trace: Trace, space: Space, at: float, drawn: set[int]) -> tuple[tuple[int, str], ...]:
    position = searchable(trace.protocol).position
    states = [(0, trace.start), *((step.move.time, step.after) for step in trace.until(at))]
    numbers = ((time, space.numbers.get(position(state, time))) for time, state in states)
    keys = ((time, str(number) if number in drawn else "") for time, number in numbers)
    return tuple(next(stay) for _, stay in groupby(keys, itemgetter(1)))


def _path(trace: Trace, space: Space, at: float) -> list[_Visit]:
    """The latest run of moves from the start of the space. Moves that go nowhere are left out."""
    position, path = searchable(trace.protocol).position, list[_Visit]()
    if space.numbers.get(position(trace.start, 0)) == 0:
        path = [_Visit(0, None)]
    for move, _, after, breaches in trace.until(at):
        number = space.numbers.get(position(after, move.time))
        here = path[-1].number if path else None
        if number == here and (breaches or move.act == "say"):
            continue
        if here is not None and number is not None and number in space.after(here):
            path.append(_Visit(number, move))
        elif number == 0:
            path = [_Visit(0, None)]
    return path or [_Visit(0, None)]


def _near(space: Space, path: Sequence[_Visit]) -> list[int]:
    """The path, then one more next state of each state on it in turn, while there is room."""
    near = dict.fromkeys(number for number, _ in path)
    onward = [space.after(number) for number in near]
    for turn in range(min(MOST_STATES, max(map(len, onward)))):
        near.update(dict.fromkeys(after[turn] for after in onward if turn < len(after)))
    return list(islice(near, MOST_STATES))


def _said(trace: Trace, move: Move | None) -> str:
    if move is None:
        return "start"
    to = f" → {move.listener}" if move.listener and len(trace.protocol.agents) > 2 else ""
    who = f"{move.speaker}{to}: " if move.speaker else ""
    return f"{move.time}. {who}{trace.protocol.language.show(move)}"


def _node(trace: Trace, space: Space, number: int, visits: Mapping[int, Move | None]) -> Node:
    key, ending = str(number), space.endings.get(number)
    outcome = trace.protocol.game.close(*ending)[0].summary if ending else ""
    if number not in visits:
        return Node(key, "end", detail=outcome) if ending else Node(key, "", "dot")
    style = "baseline" if not number else "chosen" if ending else "marked"
    return Node(key, _said(trace, visits[number]), style, detail=outcome)
