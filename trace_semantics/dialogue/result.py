"""Judging a trace by every check that applies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from ..syntax import InputError, Place, suggestion
from .check import LEGAL, Check, Referee
from .finding import Finding, Judgement, Outcome, Verdict
from .keeping import keeping
from .legend import shown, whose_side
from .protocol import Protocol
from .registry import Registry
from .trace import Trace
from .transcript import Transcript

CHECKS = Registry("check", Check)
"""Those of plug-ins. Ours are gathered by their families."""
JSON_FORMAT = 1
_UNREAD, _SPAN = attrgetter("unread"), attrgetter("span")


@dataclass(frozen=True)
class Result:
    """The outcome of a dialogue and the verdict of each check that applies."""

    trace: Trace = field(repr=False)
    details: tuple[Judgement, ...] = field(repr=False)
    agent: str | None = None
    """The one side that was judged, if not all were."""

    @property
    def outcome(self) -> Outcome:
        return self.trace.outcome

    @property
    def checks(self) -> Mapping[str, Verdict]:
        return {check.name: check.verdict for check in self.details}

    @property
    def vacuous(self) -> tuple[str, ...]:
        """The checks that hold only because they had nothing to judge."""
        return tuple(check.name for check in self.details if check.vacuous)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for check in self.details for finding in check.findings)

    def __repr__(self) -> str:
        verdicts = {check.name: shown(check) for check in self.details}
        return f"<Result: {self.outcome}{whose_side(self.agent)}; {verdicts}>"

    def to_json(self) -> dict[str, Any]:
        """What `tracesem check --json` prints."""
        transcript, details = self.trace.transcript, self.trace.protocol.family.details
        with keeping(len(transcript.moves)):
            more = details(self.trace) if details else {}
        return {
            "format": JSON_FORMAT,
            "id": transcript.id,
            "protocol": transcript.protocol.name,
            "agents": list(transcript.agents),
            **({} if self.agent is None else {"agent": self.agent}),
            "moves": len(transcript.moves),
            "outcome": self.outcome.to_json(),
            "checks": dict(self.checks),
            "vacuous": list(self.vacuous),
            "findings": [finding.to_json() for finding in self.findings],
            "warnings": list(transcript.warnings),
            **more,
        }


class NoSuchAgent(InputError):
    """The side to be judged is none of a dialogue's agents."""


def require_agent(transcript: Transcript, agent: str | None) -> None:
    """A side that is not there would pass every check."""
    if agent is not None and not isinstance(agent, str):
        raise InputError(f"agent is one name, not {type(agent).__name__}")
    if agent is not None and agent not in transcript.agents:
        message, hint = (
            f"{agent} is not an agent of {transcript.id}",
            suggestion(agent, transcript.agents),
        )
        raise NoSuchAgent(message, Place(transcript.source), hint)


def checks_under(
    protocol: Protocol, plugins: Sequence[Check], agent: str | None = None
) -> tuple[Check, ...]:
    """Every check that applies, or those for which one agent can be blamed."""
    checks = CHECKS.after((LEGAL, *protocol.family.checks), plugins)
    return checks if agent is None else tuple(check for check in checks if not check.collective)


def judge(
    trace: Trace, checks: Sequence[Check], *, every_step: bool = False, agent: str | None = None
) -> Result:
    """The verdicts on everyone, or on one agent's side."""
    with keeping(len(trace.steps)):
        judgements = _judgements(trace, checks, every_step)
    if agent is not None:
        judgements = (_side(judgement, agent) for judgement in judgements)
    return Result(trace, tuple(judgements), agent)


def _side(judgement: Judgement, agent: str) -> Judgement:
    """A finding that names nobody may concern the agent, unless it is of an illegal `end`."""
    kept = (agent,) if judgement.name == LEGAL.name else (agent, None)
    findings = tuple(finding for finding in judgement.findings if finding.agent in kept)
    return judgement.of(agent)._replace(findings=findings)


def _judgements(trace: Trace, checks: Sequence[Check], every_step: bool) -> Iterator[Judgement]:
    referee = Referee(trace.protocol, checks, every_step=every_step)
    referee.hear_all(trace.steps)
    closed, moves = [each.close(trace) for each in referee.observers], trace.transcript.moves
    if any(map(_UNREAD, moves)):
        closed = [j and _doubting(c, j, trace) for c, j in zip(checks, closed, strict=True)]
    if any(map(_SPAN, moves)):
        closed = [_quoting(j, trace) if j and j.findings else j for j in closed]
    return filter(None, closed)


def _doubting(check: Check, judgement: Judgement, trace: Trace) -> Judgement:
    """With an `unknown` for each agent's first unread message, if one could overturn the check."""
    unread = (move for move in reversed(trace.transcript.moves) if move.unread)
    firsts = {move.speaker: move for move in unread} if check.of_every_move else {}
    doubts = (
        Finding(
            check.name, "unknown", None, None if check.collective else agent, move.time, move.line,
            (move.time,), f"{agent}'s message at time {move.time} seems to bargain, but is unread.",
        )
        for agent, move in reversed(firsts.items())
    )  # fmt: skip
    return judgement._replace(findings=(*judgement.findings, *doubts))


def _quoting(judgement: Judgement, trace: Trace) -> Judgement:
    """Each finding with the spans on which its moves rest, where they were found in messages."""

    def quoted(finding: Finding) -> Finding:
        times = sorted({*finding.evidence, finding.time or 0})
        moves = (step.move for step in map(trace.step_at, times) if step and step.move.span)
        spans = [{"time": m.time, "message": m.message, "span": m.span} for m in moves]
        return (
            finding._replace(details={**(finding.details or {}), "spans": spans})
            if spans
            else finding
        )

    return judgement._replace(findings=tuple(map(quoted, judgement.findings)))


def remarks(trace: Trace) -> list[str]:
    """What a dialogue's family has to tell a reader, a paragraph at a time."""
    tell = trace.protocol.family.remarks
    return list(tell(trace)) if tell else []
