"""Replaying a transcript under its protocol."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .finding import Check, Finding, Outcome
from .protocol import Breach, Protocol
from .transcript import Move, Transcript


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

    @property
    def protocol(self) -> Protocol[Any]:
        return self.transcript.protocol

    @cached_property
    def _times(self) -> list[int]:
        return [step.move.time for step in self.steps]

    def until(self, time: float | None) -> tuple[Step, ...]:
        """The steps up to and including a time; all of them for `None`."""
        return self.steps if time is None else self.steps[: bisect_right(self._times, time)]

    def step_at(self, time: float) -> Step | None:
        """The last step at or before a time."""
        count = bisect_right(self._times, time)
        return self.steps[count - 1] if count else None

    def state(self, time: float | None = None) -> Any:
        """The protocol's state at a time; by default, at the end."""
        step = self.step_at(self.transcript.end if time is None else time)
        return step.after if step else self.start


def replay(transcript: Transcript) -> Trace:
    """Make each move in turn. What a breach does is for the protocol to say."""
    protocol = transcript.protocol
    start = state = protocol.start(transcript.moves)
    steps = []
    for move in transcript.moves:
        after, breaches = protocol.step(state, move)
        steps.append(Step(move, state, after, breaches))
        state = after
    return Trace(transcript, start, tuple(steps), *protocol.close(state, transcript.end))


def illegal(move: Move, breaches: tuple[Breach, ...]) -> Iterator[Finding]:
    """The findings for the rules that one move broke."""
    for rule, message, evidence in breaches:
        yield Finding("legal", "fails", rule, move.speaker, move.time, move.line, evidence, message)


def legal(trace: Trace) -> Check:
    """The check that every family has: no move breaks the protocol, and no duty is left unmet."""
    findings = [
        f for step in trace.steps if step.breaches for f in illegal(step.move, step.breaches)
    ]
    if trace.steps:
        findings += illegal(trace.steps[-1].move, trace.unmet)
    return Check("legal", tuple(findings), {move.speaker for move in trace.transcript.moves})
