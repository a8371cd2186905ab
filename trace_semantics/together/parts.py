"""A trace of games together, taken apart into ordinary traces at the original times."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from ..dialogue import Move, Step, Trace
from ..dialogue.trace import Replay
from .game import Part, Together, heard
from .overheard import overhearing
from .switches import BEGIN, OUTER, RESUME


class Episode(NamedTuple):
    """An embedded game. `resume` is a time, or `None` if the transcript ends within it."""

    begin: Move
    resume: int | None
    depth: int
    traces: tuple[Trace, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "protocol": self.begin.content,
            "agent": self.begin.speaker,
            "begin": self.begin.time,
            "resume": self.resume,
            "depth": self.depth,
            "outcome": self.traces[0].outcome.to_json(),
        }

    def __str__(self) -> str:
        until = f"to {self.resume}" if self.resume else "on, never resumed"
        when = f"from time {self.begin.time} {until}"
        return f"Embedded {self.begin.content}, {when}: {self.traces[0].outcome}."


class Parts(NamedTuple):
    traces: Mapping[Part, Trace]
    outer: tuple[Trace, ...]
    episodes: tuple[Episode, ...]
    spans: Mapping[int, slice]
    """By the time at which a game began, where its steps are among those of the whole."""


def during(trace: Trace, part: Part) -> Sequence[Step]:
    """The steps of the whole while a part lasted."""
    return trace.steps[parts(trace).spans[part.since]]


def parts(trace: Trace) -> Parts:
    return trace.derived(_parts)


def _parts(trace: Trace) -> Parts:
    """No move is made again: the parts' steps are those that the whole took."""
    game, runs = cast(Together, trace.protocol.game), dict[Part, Replay]()

    def start(name: str, since: int, absent: Collection[str]) -> list[Part]:
        own = [Part(name, since, place) for place in range(len(game.games[name]))]
        runs.update({part: Replay(game.protocol(part), absent) for part in own})
        return own

    outer = start(OUTER, 0, [agent for agent in game.agents if agent in trace.start.absent])
    begun, going, resumed = list[tuple[Move, int, list[Part]]](), list[int](), dict[int, int]()
    spans = {0: slice(0, None)}
    for at, step in enumerate(trace.steps):
        if (move := step.move).act == BEGIN:
            going.append(move.time)
            spans[move.time] = slice(at, None)
            absent = game.absent_from(step.after, move.time)
            begun.append((move, len(going), start(move.content, move.time, absent)))
        elif move.act == RESUME and going:
            resumed[since := going.pop()] = move.time
            spans[since] = slice(spans[since].start, at)
        for part, own in heard(step):
            runs[part].keep(own)
    traces = {}
    for part, run in runs.items():
        moves = tuple(step.move for step in run.steps)
        traces[part] = run.trace(
            replace(trace.transcript, protocol=game.protocol(part), moves=moves)
        )
        if game.protocol(part).family.commitments.outcome:
            traces[part] = overhearing(traces[part], trace, trace.steps[spans[part.since]])
    episodes = (
        Episode(move, resumed.get(move.time), depth, tuple(traces[part] for part in own))
        for move, depth, own in begun
    )
    return Parts(traces, tuple(traces[part] for part in outer), tuple(episodes), spans)
