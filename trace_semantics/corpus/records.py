"""What an audit keeps of one dialogue: a row for it, and one for each agent."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..api.check import Result, check
from ..deals.columns import LOSSES
from ..dialogue import Check, Transcript
from ..formats.source import Entry
from ..syntax import InputError

Row = dict[str, Any]

_OURS = frozenset({"id", "source", "warnings", "error"})


class Part(NamedTuple):
    """A row, in the groups of columns that stay together however many dialogues add to them."""

    head: Row
    verdicts: Row = {}  # noqa: RUF012 (never changed)
    values: Row = {}  # noqa: RUF012
    fields: Row = {}  # noqa: RUF012
    notes: Row = {}  # noqa: RUF012


class Record(NamedTuple):
    id: str
    source: str
    dialogue: Part
    agents: tuple[Part, ...] = ()

    def parts(self, per: str) -> Sequence[Part]:
        """An unreadable dialogue has its row among the agents' too."""
        return (per == "agent" and self.agents) or (self.dialogue,)

    def rows(self, per: str) -> list[Row]:
        return [
            {"id": self.id, "source": self.source, **head, **verdicts, **values, **fields, **notes}
            for head, verdicts, values, fields, notes in self.parts(per)
        ]


def failure(id: str, source: str, error: Exception) -> Record:
    ours = isinstance(error, InputError)
    message = str(error) if ours else f"{source}: tracesem failed on this with {error!r}"
    return Record(id, source, Part({}, notes={"error": message}))


def record(entry: Entry, with_agents: bool) -> Record:
    try:
        result = check(entry.load())
        agents = _agents(result) if with_agents else ()
        return Record(entry.id, entry.source, _dialogue(result), agents)
    except Exception as error:  # even a fault of ours should not cost the rest of a long run
        return failure(entry.id, entry.source, error)


def badness(record: Record) -> tuple[float, ...]:
    """The value lost, and the number of checks failed; nothing if none did."""
    _, verdicts, values, _, _ = record.dialogue
    failed = list(verdicts.values()).count("fails")
    lost = sum(float(values.get(name) or 0) for name in LOSSES)
    return (lost, failed) if failed else ()


def _part(
    transcript: Transcript,
    head: Row,
    checks: Sequence[Check],
    names: Iterable[str],
    values: Mapping[str, Any],
    fields: Mapping[str, str],
) -> Part:
    verdicts: Row = dict.fromkeys(names) | {check.name: check.verdict for check in checks}
    rules = {f.rule: None for c in checks for f in c.findings if f.rule and f.verdict == "fails"}
    values = {
        "vacuous": " ".join([check.name for check in checks if check.vacuous]),
        "rules": " ".join([rule.replace(" ", "-") for rule in rules]),
        **values,
    }
    taken = _OURS.union(head, verdicts, values)
    fields = {f"field.{name}" if name in taken else name: text for name, text in fields.items()}
    warnings = {"warnings": "; ".join(transcript.warnings)} if transcript.warnings else {}
    return Part(head, verdicts, values, fields, warnings)


def _dialogue(result: Result) -> Part:
    transcript, outcome = result.trace.transcript, result.outcome
    head = {
        "outcome": outcome.status,
        "deal": outcome.details.get("deal"),
        "moves": len(transcript.moves),
        "talk": [move.act for move in transcript.moves].count("say"),
    }
    names = ("legal", *transcript.protocol.questions)
    values = transcript.protocol.columns(result.trace, result.details)
    return _part(transcript, head, result.details, names, values, transcript.fields)


def _own(check: Check, agent: str) -> Check:
    findings = tuple(finding for finding in check.findings if finding.agent == agent)
    return Check(check.name, findings, [agent] if agent in check.judged else [])


def _agents(result: Result) -> tuple[Part, ...]:
    transcript, values = result.trace.transcript, result.trace.protocol.agent_columns(result.trace)
    protocol = transcript.protocol
    names = [name for name in ("legal", *protocol.questions) if name not in protocol.collective]
    common, own = dict[str, str](), {agent: dict[str, str]() for agent in transcript.agents}
    for name, text in transcript.fields.items():
        agent, _, key = name.rpartition(".")
        own.get(agent, common)[key if agent in own else name] = text
    parts = []
    for agent, mine in own.items():
        fields = common | mine
        role, model = fields.pop("role", agent), fields.pop("model", None)
        head = {"agent": agent, "role": role, "model": model, "outcome": result.outcome.status}
        checks = [_own(check, agent) for check in result.details if check.name in names]
        parts.append(_part(transcript, head, checks, names, values.get(agent, {}), fields))
    return tuple(parts)
