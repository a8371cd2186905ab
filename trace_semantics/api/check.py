"""Checking a dialogue."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..dialogue import Check, Finding, Outcome, Trace, Transcript, Verdict, replay
from ..dialogue.trace import legal

JSON_FORMAT = 1


def traced(dialogue: Transcript | Trace) -> Trace:
    return dialogue if isinstance(dialogue, Trace) else replay(dialogue)


@dataclass(frozen=True)
class Result:
    """The outcome of a dialogue and the verdict of each check that applies."""

    trace: Trace = field(repr=False)
    details: tuple[Check, ...] = field(repr=False)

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
        return f"<Result: {self.outcome}; {dict(self.checks)}>"

    def to_json(self) -> dict[str, Any]:
        """What `tracesem check --json` prints."""
        transcript = self.trace.transcript
        return {
            "format": JSON_FORMAT,
            "id": transcript.id,
            "protocol": transcript.protocol.name,
            "agents": list(transcript.agents),
            "moves": len(transcript.moves),
            "outcome": self.outcome.to_json(),
            "checks": dict(self.checks),
            "vacuous": list(self.vacuous),
            "findings": [finding.to_json() for finding in self.findings],
            "warnings": list(transcript.warnings),
            **transcript.protocol.measures(self.trace),
        }


def check(dialogue: Transcript | Trace, *, every_step: bool = False) -> Result:
    """Run every check that applies. `every_step` tests the category laws after each move."""
    trace = traced(dialogue)
    return Result(trace, (legal(trace), *trace.protocol.checks(trace, every_step=every_step)))
