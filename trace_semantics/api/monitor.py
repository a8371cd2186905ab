"""Checking a dialogue while it goes on, as a guard inside an agent's loop."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from ..dialogue import Finding, Move, Outcome, Protocol, Step, Trace, Transcript
from ..dialogue.trace import illegal
from ..dialogue.transcript import tidy
from ..formats.options import Options, adjusted, reading
from ..syntax import InputError
from ..syntax.wording import counted
from .check import Result, check
from .inspect import Agents, stores
from .load import loads

Findings = tuple[Finding, ...]


class _Run:
    """A replay that can go on. `late_entries` are the moves that shape its start."""

    def __init__(self, protocol: Protocol[Any], moves: Sequence[Move]) -> None:
        self.protocol, self.referee = protocol, protocol.referee()
        self.steps, self.findings, self.late_entries = list[Step](), list[Finding](), list[Move]()
        self.start = protocol.start(())
        for move in moves:
            if self.is_late_entry(move):
                self.late_entries.append(move)
                self.start = protocol.start(self.late_entries)
        self.state, self.time = self.start, 0
        for move in moves:
            self.make(move, keep=True)

    def is_late_entry(self, move: Move) -> bool:
        return bool(self.protocol.start([*self.late_entries, move]) != self.start)

    def make(self, move: Move, *, keep: bool) -> Findings:
        step = Step(move, self.state, *self.protocol.step(self.state, move))
        findings = (*illegal(move, step.breaches), *self.referee.judge(step, keep=keep))
        if keep:
            self.state, self.time = step.after, move.time
            self.steps.append(step)
            self.findings += findings
        return findings


class Monitor:
    """A dialogue in progress, from a transcript or from `.dlg` text, with or without moves.

    >>> monitor = Monitor("agents: ann, bob\\nprivate bob: pizza < no-deal")
    >>> _ = monitor.push("ann", "propose", "pizza")
    >>> [f.check for f in monitor.would_break("bob", "accept") if f.verdict == "fails"]
    ['serious', 'rational']
    """

    def __init__(self, dialogue: Transcript | str, **options: Unpack[Options]) -> None:
        if isinstance(dialogue, str):
            if dialogue.endswith(".dlg") and "\n" not in dialogue:
                message = "a monitor needs a transcript or .dlg text, not a file's name"
                raise InputError(message, hint="read it with load first")
            dialogue = loads(dialogue, **options)
        elif isinstance(dialogue, Transcript):
            reading(options)  # refuses an option that does not exist
            dialogue = adjusted(dialogue, options)
        else:
            message = f"a monitor needs a transcript or .dlg text, not {type(dialogue).__name__}"
            raise InputError(message, hint="read it with load first")
        if not dialogue.agents:
            raise InputError("a monitor must know the agents", hint="declare `agents: ann, bob`")
        self._opening = dialogue
        self._run = _Run(dialogue.protocol, dialogue.moves)

    def would_break(
        self,
        speaker: str | None,
        act: str,
        content: Any = None,
        to: str | int | None = None,
        *,
        words: str = "",
    ) -> Findings:
        """The findings that this move would bring if it came next. Nothing changes."""
        return self._make(self._move(speaker, act, content, to, words), keep=False)

    def push(
        self,
        speaker: str | None,
        act: str,
        content: Any = None,
        to: str | int | None = None,
        *,
        words: str = "",
    ) -> Findings:
        """Record a move, legal or not, and return the findings that it brings."""
        return self._make(self._move(speaker, act, content, to, words), keep=True)

    def _move(
        self, speaker: str | None, act: str, content: Any, to: str | int | None, words: str
    ) -> Move:
        if not isinstance(words, str):
            raise InputError(f"words are text, not {type(words).__name__}")
        move = self._run.protocol.move(self._run.time + 1, speaker, act, content, to)
        return move._replace(words=tidy(f"{move.words}\n{words}")) if words else move

    def _make(self, move: Move, *, keep: bool) -> Findings:
        run = self._run
        if not run.is_late_entry(move):
            return run.make(move, keep=keep)
        # Whoever enters now was absent all along, so the earlier moves have to be heard again.
        again = _Run(run.protocol, [*(step.move for step in run.steps), move])
        if keep:
            self._run = again
        known = {finding[:-1] for finding in run.findings}  # `details` cannot be hashed
        return tuple(finding for finding in again.findings if finding[:-1] not in known)

    @property
    def outcome(self) -> Outcome:
        """How the dialogue stands, were it to stop here."""
        return self._run.protocol.close(self._run.state, self._run.time)[0]

    @property
    def transcript(self) -> Transcript:
        """The declarations and the moves so far."""
        return replace(self._opening, moves=tuple(step.move for step in self._run.steps))

    def stores(self, *, at: float | None = None, agent: Agents = None) -> dict[str, Any]:
        """Each agent's stores at a time, by default now."""
        return stores(self._trace(), at=at, agent=agent)

    def result(self) -> Result:
        """Every check on the dialogue so far, as `check` gives it."""
        return check(self._trace())

    def _trace(self) -> Trace:
        run = self._run
        closed = run.protocol.close(run.state, run.time)
        return Trace(self.transcript, run.start, tuple(run.steps), *closed)

    def __repr__(self) -> str:
        return f"<Monitor: {counted(len(self._run.steps), 'move')}, {self.outcome}>"
