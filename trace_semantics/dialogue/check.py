"""A check is written once, as an observer of steps.

`check` folds it over a trace, and a monitor feeds it the same steps one at a time.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from .breach import Breach
from .finding import Finding, Judgement
from .protocol import Protocol
from .trace import Step, Trace
from .transcript import Move


class Check(NamedTuple):
    """`holds` is a yes to the `question`. No one agent is to blame for a `collective` check."""

    name: str
    question: str
    observer: Callable[[str, Referee], Observer]
    collective: bool = False
    of_every_move: bool = False
    """Whether any move at all could make it fail, so that an unread one leaves it `unknown`."""
    conduct: bool = False
    """Whether it judges how well an agent bargains. Only a monitor that takes a side reports it."""


class Observer:
    """Hears the steps of one dialogue in order, at a cost that does not grow with the history."""

    acts: Container[str] | None = None
    """The acts that it hears; `None` for all."""
    hears_plain_talk = True
    """Whether it can matter to it that someone made a legal `say` in which nothing was found."""
    judges_endings = False
    """Whether a monitor should `close` it whenever a move brings an ending."""

    def __init__(self, name: str, referee: Referee) -> None:
        self.name = name
        self.findings: list[Finding] = []
        self.judged: set[str | None] = set()

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        """The findings that a step brings. Unless it is kept, nothing changes."""
        return ()

    def close(self, trace: Trace) -> Judgement | None:
        """The judgement on the dialogue that it has heard; `None` if the check does not apply."""
        return Judgement(self.name, tuple(self.findings), self.judged)


class AtEnding(Observer):
    """A check that is a plain function of a trace."""

    acts, judges_endings = (), True

    def __init__(
        self, judge: Callable[[Trace], Judgement | None], name: str, referee: Referee
    ) -> None:
        self.judge = judge

    def close(self, trace: Trace) -> Judgement | None:
        return self.judge(trace)


Shared = TypeVar("Shared", bound=Observer)


class Referee:
    """Feeds the steps of one dialogue to the observers of some checks."""

    def __init__(
        self,
        protocol: Protocol,
        checks: Sequence[Check],
        *,
        every_step: bool = False,
        live: bool = False,
    ) -> None:
        """It is `live` if findings are wanted as they arise, and not only at the close."""
        self.protocol, self.every_step, self.live = protocol, every_step, live
        self._shared: dict[type, Any] = {}
        self._hearers: dict[str, list[Observer]] = {}
        self.observers = [check.observer(check.name, self) for check in checks]

    def shared(self, kind: type[Shared]) -> Shared:
        """An observer that several checks consult. It hears each step before they do."""
        found: Shared | None = self._shared.get(kind)
        if found is None:
            found = self._shared[kind] = kind("", self)
        return found

    def _hearers_of(self, act: str) -> list[Observer]:
        every = (*self._shared.values(), *self.observers)
        hearers = self._hearers[act] = [o for o in every if o.acts is None or act in o.acts]
        return hearers

    def hear_all(self, steps: Iterable[Step]) -> None:
        """Those of a whole dialogue. Most of a log is often plain talk, to which nobody listens."""
        heeded = any(observer.hears_plain_talk for observer in self._hearers_of("say"))
        for step in steps:
            move = step.move
            plain = move.act == "say" and not (move.unread or move.named or move.grounds)
            if heeded or not plain or step.breaches:
                self.hear(step)

    def hear(self, step: Step, *, keep: bool = True) -> list[Finding]:
        if (hearers := self._hearers.get(step.move.act)) is None:
            hearers = self._hearers_of(step.move.act)
        findings: list[Finding] = []
        for observer in hearers:
            if found := observer.hear(step, keep=keep):
                findings += found
                observer.findings += found if keep else ()
        return findings


class Legality(Observer):
    """No move breaks the protocol, and no duty is left unmet."""

    hears_plain_talk = False

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        return list(_illegal(step.move, step.breaches)) if step.breaches else ()

    def close(self, trace: Trace) -> Judgement:
        moves = trace.transcript.moves
        unmet = _illegal(moves[-1], trace.unmet) if moves and trace.unmet else ()
        return Judgement(self.name, (*self.findings, *unmet), {move.speaker for move in moves})


def _illegal(move: Move, breaches: tuple[Breach, ...]) -> Iterator[Finding]:
    """The findings for the rules that one move broke."""
    for rule, message, evidence, instead, blames in breaches:
        blamed = blames or move
        where = blamed.speaker, blamed.time, blamed.line
        details = None if instead is None else {"instead": list(instead)}
        yield Finding("legal", "fails", rule, *where, evidence, message, details)


LEGAL = Check("legal", "Did every move keep to the protocol?", Legality)
