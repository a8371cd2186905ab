"""Checking a dialogue while it goes on, as a guard inside an agent's loop."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Unpack

from ..dialogue import Check, Finding, Move, Outcome, Referee, Result, Step, Trace, Transcript
from ..dialogue.envelope import make_move
from ..dialogue.result import CHECKS, checks_under, judge
from ..dialogue.trace import Replay, late_entries
from ..dialogue.transcript import tidy
from ..formats.options import Options, adjusted, reading
from ..syntax import InputError
from ..syntax.wording import counted
from .inspect import Agents, stores
from .load import loads

Findings = tuple[Finding, ...]


class _Run:
    """A replay, and the referee that hears it."""

    def __init__(self, opening: Transcript, checks: Sequence[Check], moves: Sequence[Move]) -> None:
        self.opening, self.checks, self.absent = opening, checks, late_entries(moves)
        self.replay = Replay(opening.protocol, self.absent)
        self.referee = Referee(opening.protocol, checks)
        self.closers = [each for each in self.referee.observers if each.judges_endings]
        self.moves, self.findings = list[Move](), list[Finding]()
        for move in moves:
            self.make(move, keep=True)

    def __reduce__(self) -> tuple[Any, ...]:
        # As with a trace, the moves are made again.
        return _Run, (self.opening, self.checks, self.moves)

    @property
    def time(self) -> int:
        return self.moves[-1].time if self.moves else 0

    def trace(self, *tried: Step) -> Trace:
        moves = (*self.moves, *(step.move for step in tried))
        return self.replay.trace(replace(self.opening, moves=moves), *tried)

    def make(self, move: Move, *, keep: bool) -> Findings:
        step = self.replay.step(move)
        findings = self.referee.hear(step, keep=keep)
        if keep:
            self.replay.keep(step)
            self.moves.append(move)
        if self.closers and self._ends(step):
            trace = self.trace() if keep else self.trace(step)
            for judgement in filter(None, [each.close(trace) for each in self.closers]):
                findings += judgement.findings
        self.findings += findings if keep else ()
        return tuple(findings)

    def _ends(self, step: Step) -> bool:
        ending, time = self.replay.game.ending, step.move.time
        return (now := ending(step.after, time)) is not None and now != ending(step.before, time)


class Monitor:
    """A dialogue in progress, from a transcript or from `.dlg` text, with or without moves.

    >>> monitor = Monitor("agents: ann, bob\\nprivate bob: pizza < no-deal")
    >>> _ = monitor.push("ann", "propose", "pizza")
    >>> [f.check for f in monitor.would_break("bob", "accept") if f.verdict == "fails"]
    ['serious', 'rational']
    """

    def __init__(
        self,
        dialogue: Transcript | str,
        *,
        checks: Check | Iterable[Check] = (),
        **options: Unpack[Options],
    ) -> None:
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
        self._checks = checks_under(dialogue.protocol, CHECKS.plugged_in(checks))
        self._run = _Run(dialogue, self._checks, dialogue.moves)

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
        language = self._run.opening.protocol.language
        move = make_move(language, self._run.time + 1, speaker, act, content, to)
        return move._replace(words=tidy(f"{move.words}\n{words}")) if words else move

    def _make(self, move: Move, *, keep: bool) -> Findings:
        run = self._run
        if late_entries([move]) <= run.absent:
            return run.make(move, keep=keep)
        # Whoever enters now was absent all along, so the earlier moves have to be heard again.
        again = _Run(run.opening, self._checks, [*run.moves, move])
        if keep:
            self._run = again
        known = {finding[:-1] for finding in run.findings}  # `details` cannot be hashed
        return tuple(finding for finding in again.findings if finding[:-1] not in known)

    @property
    def outcome(self) -> Outcome:
        """How the dialogue stands, were it to stop here."""
        return self._run.replay.game.close(self._run.replay.state, self._run.time)[0]

    @property
    def transcript(self) -> Transcript:
        """The declarations and the moves so far."""
        return replace(self._run.opening, moves=tuple(self._run.moves))

    def stores(self, *, at: float | None = None, agent: Agents = None) -> dict[str, Any]:
        """Each agent's stores at a time, by default now."""
        return stores(self._run.trace(), at=at, agent=agent)

    def result(self) -> Result:
        """Every check on the dialogue so far, as `check` gives it."""
        return judge(self._run.trace(), self._checks)

    def __repr__(self) -> str:
        return f"<Monitor: {counted(len(self._run.moves), 'move')}, {self.outcome}>"
