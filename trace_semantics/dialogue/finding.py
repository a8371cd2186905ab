"""Verdicts, and the findings that they are derived from."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

Verdict = Literal["holds", "fails", "unknown"]


class Finding(NamedTuple):
    """Why a check fails or cannot be decided. `evidence` is the times of the moves that show it.

    `details` has what the sentence says as JSON values, such as the better outcome.
    """

    check: str
    verdict: Verdict
    rule: str | None
    agent: str | None
    time: int | None
    line: int | None
    evidence: tuple[int, ...]
    message: str
    details: Mapping[str, Any] | None = None

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, Any]:
        data = {**self._asdict(), "evidence": list(self.evidence)}
        details = data.pop("details")
        return {**data, **(details or {})}


class Judgement(NamedTuple):
    """A check's findings, and the agents about whom there was something to judge."""

    name: str
    findings: tuple[Finding, ...]
    judged: Collection[str | None]

    @property
    def verdict(self) -> Verdict:
        """`fails` outranks `unknown`; with no finding, the check holds."""
        if not self.findings:
            return "holds"
        return "fails" if any(f.verdict == "fails" for f in self.findings) else "unknown"

    @property
    def vacuous(self) -> bool:
        """Whether the check holds only because it had nothing to judge."""
        return not self.judged and not self.findings

    def of(self, agent: str) -> "Judgement":
        """The part that is about one agent."""
        findings = tuple(finding for finding in self.findings if finding.agent == agent)
        return Judgement(self.name, findings, [agent] if agent in self.judged else [])


class Outcome(NamedTuple):
    """How a dialogue stands when its input ends. `details` are the family's own JSON values."""

    status: str
    time: int | None
    summary: str
    details: Mapping[str, Any]

    def __str__(self) -> str:
        return self.summary if self.time is None else f"{self.summary} at time {self.time}"

    def to_json(self) -> dict[str, Any]:
        return {"status": self.status, **self.details, "time": self.time}
