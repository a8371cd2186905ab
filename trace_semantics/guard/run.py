"""A replay that is judged as it goes."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from ..deals.games.general import General
from ..deals.games.state import State
from ..deals.proposal import Terms
from ..dialogue import Check, Finding, Move, Referee, Step, Trace, Transcript
from ..dialogue.check import LEGAL
from ..dialogue.keeping import keeping
from ..dialogue.trace import Replay, late_entries

Findings = tuple[Finding, ...]


class Run:
    """A replay, and the referee that hears it."""

    def __init__(self, opening: Transcript, checks: Sequence[Check], moves: Sequence[Move]) -> None:
        self.opening, self.checks, self.absent = opening, checks, late_entries(moves)
        self.replay = Replay(opening.protocol, self.absent)
        self.referee = Referee(opening.protocol, checks, live=True)
        self.closers = [each for each in self.referee.observers if each.judges_endings]
        self.moves, self.findings = list[Move](), list[Finding]()
        with keeping(len(moves)):
            for move in moves:
                self.make(move, keep=True)

    def __reduce__(self) -> tuple[Any, ...]:
        # As with a trace, the moves are made again.
        return Run, (self.opening, self.checks, self.moves)

    @property
    def time(self) -> int:
        return self.moves[-1].time if self.moves else 0

    def bargaining(self, state: Any = None) -> State:
        """Where the negotiation stands, now or in a state, whatever else is played with it."""
        game = self.replay.game
        part = cast(General, game.part(General))
        return cast(State, game.state_of(part, state or self.replay.state))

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

    def after(self, moves: Sequence[Move], *, keep: bool) -> tuple["Run", Findings]:
        """The run to go on with if these moves are kept, and the findings that they bring."""
        if not late_entries(moves) <= self.absent:
            # Whoever enters now was absent all along, so the earlier moves have to be heard again.
            again = self.again(*moves)
            known = {finding[:-1] for finding in self.findings}  # `details` cannot be hashed
            return again, tuple(finding for finding in again.findings if finding[:-1] not in known)
        if len(moves) == 1:
            return self, self.make(moves[0], keep=keep)
        if not keep and (findings := self._apart(moves)) is not None:
            return self, findings
        # An observer can try only one move, and each of these bears on the next.
        run = self if keep else self.again()
        return run, tuple(finding for move in moves for finding in run.make(move, keep=True))

    def _apart(self, moves: Sequence[Move]) -> Findings | None:
        """Limits and then an offer within them can each be tried alone, which spares a replay.

        A limit changes no state, and of our own checks only `consistent` remembers it.
        """
        *limits, last = moves
        ours = (LEGAL, *self.opening.protocol.family.checks)
        if self.replay.rule or any(check not in ours for check in self.checks):
            return None
        issues = {move.content.issue for move in limits if move.act == "limit"}
        if len(issues) < len(limits) or not self._stays_within(last, limits):
            return None
        findings = tuple(finding for move in moves for finding in self.make(move, keep=False))
        names = [finding.check for finding in findings]  # a missing value is to be told only once
        return None if "consistent" in names or len(set(names)) < len(names) else findings

    def _stays_within(self, move: Move, limits: Sequence[Move]) -> bool:
        if move.act != "propose" or type(move.content) is not Terms:
            return move.act == "say"
        beyond = any(each.content.excludes(move.content[each.content.issue]) for each in limits)
        return not (beyond or self._ends(self.replay.step(move)))

    def again(self, *more: Move, unsaid: Container[int] = ()) -> "Run":
        """Another run of the same moves, in which those at some times are only talk."""
        moves = (as_talk(move) if move.time in unsaid else move for move in self.moves)
        return Run(self.opening, self.checks, [*moves, *more])

    def _ends(self, step: Step) -> bool:
        return self.replay.game.ends(step.before, step.after, step.move.time)


class Plan(NamedTuple):
    """The run to add to, the moves to add, and what cannot be judged about them."""

    run: Run
    moves: Sequence[Move]
    doubts: Findings = ()

    @classmethod
    def of(cls, run: Run, talk: Move, moves: Sequence[Move]) -> "Plan":
        """The moves of one message at the next times. Its words stand once, on the last."""
        *firsts, last = (
            move._replace(time=time, message=talk.message)
            for time, move in enumerate(moves or [talk], run.time + 1)
        )
        return cls(run, [*firsts, last._replace(words=talk.words or last.words)])


def as_talk(move: Move) -> Move:
    return move._replace(
        act="say", content=None, span="", named=None, derived=False, unread=False, grounds=()
    )
