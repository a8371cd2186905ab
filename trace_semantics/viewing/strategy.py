"""A winning strategy as a tree of dialogues: one move of its agent's, and every one of the others'.

It is a tree, although positions recur, because a move names its target by a time, and that
depends on the way there.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..dialogue import Move, Trace
from ..dialogue.envelope import show_move
from ..searching.winning import Strategy
from ..syntax.wording import counted
from .view import Edge, Graph, Node, Panel

MOST_MOVES, MOST_BRANCHES = 60, 16


@dataclass
class _Point:
    """Where a move leads. Of the moves that may follow, some are `shown` and the rest `hidden`."""

    move: Move | None
    state: Any
    time: int
    shown: list["_Point"] = field(default_factory=list)
    hidden: int = 0


def _own(strategy: Strategy, point: _Point) -> bool:
    return point.move is not None and point.move.speaker == strategy.agent


def _unfolded(trace: Trace, strategy: Strategy) -> list[_Point]:
    """The earliest moves first. Once there is no room for more branches, each goes on alone.

    A cut keeps the replies that hold out longest, since those are the ones to prepare for.
    """
    points, branches = [_Point(None, trace.state(), trace.transcript.end)], 1
    for point in points:
        moves = strategy.moves(point.state, point.time)
        room = min(MOST_MOVES + 1 - len(points), MOST_BRANCHES + 1 - branches)
        after = [_Point(m, strategy.game.step(point.state, m)[0], m.time) for m in moves]
        if len(after) > room:
            after.sort(
                key=lambda p: (not _own(strategy, p), -(strategy.left(p.state, p.time) or 0))
            )
        point.shown = after[:room]
        point.hidden = len(moves) - len(point.shown)
        branches += len(point.shown[1:])
        points += point.shown
    return points


def _said(trace: Trace, move: Move | None) -> str:
    if move is None:
        return f"after move {trace.transcript.end}" if trace.transcript.moves else "start"
    return f"{move.time}. {show_move(move, trace.protocol.language)}"


def _remark(strategy: Strategy, point: _Point) -> str:
    """The outcome at an ending, and what is left out at a cut."""
    if not (left := strategy.left(point.state, point.time)):
        return strategy.game.close(point.state, point.time)[0].summary
    if not point.hidden:
        return ""
    hidden = counted(point.hidden, "other next move" if point.shown else "next move")
    return f"{hidden} not shown; won within {counted(left, 'move')}"


def _cut(points: list[_Point]) -> str:
    if not any(point.hidden for point in points):
        return ""
    kept = f"{counted(len(points) - 1, 'move')}, on at most {MOST_BRANCHES} branches"
    return f"Shortened to {kept}. The branches that are left out are won too."


def strategy_graph(trace: Trace, strategy: Strategy) -> Graph:
    """The strategy from the end of the trace, which it must win from."""
    agent, points = strategy.agent, _unfolded(trace, strategy)
    keys = {id(point): str(number) for number, point in enumerate(points)}

    def node(point: _Point) -> Node:
        style = "marked" if _own(strategy, point) else "plain"
        if not point.shown:
            style = "tentative" if point.hidden else "chosen"
        said, remark = _said(trace, point.move).replace("]: ", "]:\n", 1), _remark(strategy, point)
        return Node(keys[id(point)], said, style if point.move else "baseline", detail=remark)

    edges = tuple(
        Edge(keys[id(point)], keys[id(after)], "marked" if _own(strategy, after) else "arrow")
        for point in points
        for after in point.shown
    )
    legend = {
        "baseline": "the start",
        "marked": f"the move for {agent} to make",
        "plain": "a move that another may make; [3] replies to move 3"
        if any(point.move and point.move.target for point in points)
        else "a move that another may make",
        "chosen": f"the last move: {agent} has won",
        "tentative": "play goes on, and is not drawn",
    }
    heading = f"{agent} wins within {counted(strategy.within[0], 'move')}"
    panel = Panel(heading, tuple(map(node, points)), edges)
    title = f"How {agent} can force a win in {trace.transcript.id}"
    return Graph(title, (panel,), legend, 1, _cut(points), downward=True)


def strategy_lines(trace: Trace, strategy: Strategy) -> Iterator[str]:
    """The same tree as text, in which each of several alternatives opens with a dash."""
    points = _unfolded(trace, strategy)
    ahead = [(points[0], "")]
    while ahead:
        point, margin = ahead.pop()
        remark = _remark(strategy, point)
        yield f"{margin}{_said(trace, point.move)}{f'  ({remark})' if remark else ''}"
        margin = " " * len(margin) + ("- " if point.shown[1:] else "")
        ahead += [(after, margin) for after in reversed(point.shown)]
    if cut := _cut(points):
        yield cut
