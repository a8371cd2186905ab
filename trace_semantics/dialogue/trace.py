"""Replaying a transcript under its protocol."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from .breach import Breach
from .finding import Outcome
from .keeping import keeping
from .protocol import Protocol
from .transcript import Embedded, Move, Transcript

T = TypeVar("T")
_NOT_YET = object()
_TIME = attrgetter("move.time")


class Step(NamedTuple):
    """A move, the states around it, and the rules that it broke."""

    move: Move
    before: Any
    after: Any
    breaches: tuple[Breach, ...]


@dataclass(frozen=True)
class Trace:
    """A replayed transcript. Stores are derived from it, for any time, when asked for."""

    transcript: Transcript
    start: Any = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    outcome: Outcome
    unmet: tuple[Breach, ...] = ()

    def __post_init__(self) -> None:
        self._derived: dict[Callable[..., Any], Any]
        object.__setattr__(self, "_derived", {})

    @property
    def protocol(self) -> Protocol:
        return self.transcript.protocol

    def __reduce__(self) -> tuple[Any, ...]:
        # States share their history, which a pickle would repeat for each, or recurse through.
        return replay, (self.transcript,)

    def derived(self, function: Callable[["Trace"], T]) -> T:
        """A function of this trace that several checks or measures need, worked out once."""
        found: T = self._derived.get(function, _NOT_YET)
        if found is _NOT_YET:
            with keeping(len(self.steps)):
                found = self._derived[function] = function(self)
        return found

    def part(self, kind: type) -> "Trace":
        """Among games together, the trace of the first that is of a kind. Otherwise this one."""
        if not (parts := self.protocol.family.parts):
            return self
        return next((own for own in parts(self) if isinstance(own.protocol.game, kind)), self)

    def until(self, time: float | None) -> tuple[Step, ...]:
        """The steps up to and including a time; all of them for `None`."""
        return (
            self.steps if time is None else self.steps[: bisect_right(self.steps, time, key=_TIME)]
        )

    def step_at(self, time: float) -> Step | None:
        """The last step at or before a time."""
        count = bisect_right(self.steps, time, key=_TIME)
        return self.steps[count - 1] if count else None

    def state(self, time: float | None = None) -> Any:
        """The protocol's state at a time; by default, at the end."""
        if time is None:
            return self.steps[-1].after if self.steps else self.start
        step = self.step_at(time)
        return step.after if step else self.start


class Replay:
    """A replay that can go on. What a breach does is for the game to say."""

    def __init__(self, protocol: Protocol, absent: Collection[Any]) -> None:
        self.game, self.rule = protocol.game, protocol.rule
        self.start = self.state = self.game.start(absent)
        self.steps: list[Step] = []
        self.legal: list[Move] = []

    def step(self, move: Move) -> Step:
        """What a move would do if it came next."""
        after, breaches = self.game.step(self.state, move)
        if self.rule and not breaches and (breach := self.rule(move, self.legal)):
            after, breaches = self.state, (breach,)
        return Step(move, self.state, after, breaches)

    def keep(self, step: Step) -> None:
        """Take the step. A breach that blames an earlier move goes on that move's step."""
        if step.breaches:
            for breach, blamed in ((b, b.blames) for b in step.breaches if b.blames):
                old = self.steps[at := bisect_right(self.steps, blamed.time, key=_TIME) - 1]
                self.steps[at] = old._replace(breaches=(*old.breaches, breach))
            step = step._replace(breaches=tuple(b for b in step.breaches if not b.blames))
        if not step.breaches:
            self.legal.append(step.move)
        self.steps.append(step)
        self.state = step.after

    def trace(self, transcript: Transcript, *more: Step) -> Trace:
        """The trace of a transcript of the moves so far, and of any more that were only tried."""
        closed = self.game.close(more[-1].after if more else self.state, transcript.end)
        return Trace(transcript, self.start, (*self.steps, *more), *closed)


class Latecomer(NamedTuple):
    """One who is absent from the start of the embedded game that began at a time, and no other."""

    agent: str
    since: int


def late_entries(moves: Iterable[Move]) -> set[str | Latecomer]:
    """Those who say `enter`, and so were absent at the start."""
    found: set[str | Latecomer] = set()
    begun: list[int] = []
    for move in moves:
        if move.act == "enter" and move.content is None:
            found.add(str(move.speaker))
        elif move.act == "enter" and type(move.content) is Embedded:
            found.add(Latecomer(str(move.speaker), begun[-1] if begun else move.time))
        elif move.act in ("begin", "resume"):
            begun = [*begun, move.time] if move.act == "begin" else begun[:-1]
    return found


def replay(transcript: Transcript) -> Trace:
    """Make each move in turn."""
    run = Replay(transcript.protocol, late_entries(transcript.moves))
    with keeping(len(transcript.moves)):
        for move in transcript.moves:
            run.keep(run.step(move))
    return run.trace(transcript)


def traced(dialogue: Transcript | Trace) -> Trace:
    return dialogue if isinstance(dialogue, Trace) else replay(dialogue)
