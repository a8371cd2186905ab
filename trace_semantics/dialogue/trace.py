"""Replaying a transcript under its protocol."""

import typing
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .breach import Breach
from .finding import Check, Finding, Outcome
from .protocol import Protocol
from .transcript import Move, Transcript

LEGAL = "Did every move keep to the protocol?"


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
    steps: list[Step] = []
    for move in transcript.moves:
        after, breaches = protocol.step(state, move)
        if breaches:
            breaches = _handed_back(breaches, steps)
        steps.append(Step(move, state, after, breaches))
        state = after
    return Trace(transcript, start, tuple(steps), *protocol.close(state, transcript.end))


def _handed_back(breaches: tuple[Breach, ...], steps: list[Step]) -> tuple[Breach, ...]:
    """Put each breach that blames an earlier move on that move's step, and return the rest."""
    for breach in breaches:
        if breach.blames:
            at = bisect_right(steps, breach.blames.time, key=lambda step: step.move.time) - 1
            steps[at] = steps[at]._replace(breaches=(*steps[at].breaches, breach))
    return tuple(breach for breach in breaches if not breach.blames)


class Referee(typing.Protocol):
    """Hears the steps of one dialogue in order."""

    def judge(self, step: Step, *, keep: bool) -> list[Finding]:
        """What a step brings to the family's checks. Unless it is kept, nothing changes."""


@dataclass
class Rechecker:
    """The referee that suits any family: run its checks, and tell what is new."""

    protocol: Protocol[Any]
    steps: tuple[Step, ...] = ()
    known: tuple[Finding, ...] = ()

    def judge(self, step: Step, *, keep: bool) -> list[Finding]:
        protocol, steps = self.protocol, (*self.steps, step)
        transcript = Transcript(protocol, tuple(step.move for step in steps))
        closed = protocol.close(step.after, step.move.time)
        checks = protocol.checks(Trace(transcript, steps[0].before, steps, *closed))
        found = tuple(finding for check in checks for finding in check.findings)
        new = [finding for finding in found if finding not in self.known]
        if keep:
            self.steps, self.known = steps, found
        return new


def illegal(move: Move, breaches: tuple[Breach, ...]) -> Iterator[Finding]:
    """The findings for the rules that one move broke."""
    for rule, message, evidence, instead, blames in breaches:
        blamed = blames or move
        where = blamed.speaker, blamed.time, blamed.line
        details = None if instead is None else {"instead": list(instead)}
        yield Finding("legal", "fails", rule, *where, evidence, message, details)


def legal(trace: Trace) -> Check:
    """The check that every family has: no move breaks the protocol, and no duty is left unmet."""
    findings = [
        f for step in trace.steps if step.breaches for f in illegal(step.move, step.breaches)
    ]
    if trace.steps:
        findings += illegal(trace.steps[-1].move, trace.unmet)
    return Check("legal", tuple(findings), {move.speaker for move in trace.transcript.moves})
