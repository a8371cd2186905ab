"""What an audit keeps of one dialogue: a row for it, and one for each agent or move."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from ..deals import measures as of_deals
from ..deals.measures import LOSSES
from ..deals.offers import worths
from ..dialogue import Check, Judgement, Measure, Protocol, Result, Trace, Transcript, replay
from ..dialogue.registry import Registry
from ..dialogue.result import NoSuchAgent, checks_under, judge, require_agent
from ..formats.embedding import unbegun
from ..formats.format import Entry, Reading
from ..formats.options import Options
from ..formats.protocols import LATER_CHECKS
from ..persuasion.discussion.measures import MEASURES as OF_TALK
from ..syntax import InputError
from ..syntax.errors import RunError
from .measures import MEASURES as OF_ANY
from .measures import opponent_model
from .sides import Side, sides
from .walking import Root

Row = dict[str, Any]

MEASURES = Registry("measure", Measure)
"""Those of plug-ins. Ours are gathered by their families."""
SUMMED = [measure for measure in (*of_deals.MEASURES, *OF_TALK, *OF_ANY) if measure.summary]
_YIELDING = {measure.name for measure in (*of_deals.LATER, *OF_ANY)}
"""A plug-in may have one of these names, and then has the column."""
LATER = {"unread", "outvoted", *LATER_CHECKS, *_YIELDING, *(measure.name for measure in OF_TALK)}
"""Our columns that came after the first release."""
_OURS = frozenset({"id", "source", "warnings", "error"})
_MOVES_IN_A_RUN = 500


class Job(NamedTuple):
    roots: Sequence[Root]
    options: Options
    reading: Reading
    with_agents: bool
    checks: Sequence[Check]
    measures: Sequence[Measure]
    """Those of plug-ins, as are the checks."""
    agent: str | None = None
    """The one side to judge."""
    with_moves: bool = False
    with_sides: bool = False
    """Whether to keep what only figures need."""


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
    others: tuple[str, ...] | None = None
    """Its agents, if the side to be judged is none of them."""
    protocol: str = ""
    """Its name, and then those of any embedded games, with commas between."""
    moves: tuple[Part, ...] = ()
    sides: tuple[Side, ...] = ()

    @property
    def missed(self) -> str | None:
        """Why it was not judged, as the summary's key for such dialogues."""
        if self.others is not None:
            return "without_agent"
        return "unreadable" if "error" in self.dialogue.notes else None

    def parts(self, per: str) -> Sequence[Part]:
        """An unreadable dialogue has its row among the agents' and the moves' too."""
        if per == "move" and not self.missed:
            return self.moves
        return (per == "agent" and self.agents) or (self.dialogue,)

    def ceding(self, names: Collection[str]) -> "Record":
        """With these columns left to a field of the log's, though only other dialogues have it."""

        def ceded(part: Part) -> Part:
            own = {n: o[n] for o in (part.verdicts, part.values) for n in names if n in o}
            aside = {f"tracesem.{name}": value for name, value in own.items()}
            return part._replace(fields=dict.fromkeys(own) | part.fields | aside)

        agents, moves = (tuple(map(ceded, parts)) for parts in (self.agents, self.moves))
        return self._replace(dialogue=ceded(self.dialogue), agents=agents, moves=moves)

    def rows(self, per: str) -> list[Row]:
        return [
            {"id": self.id, "source": self.source, **head, **verdicts, **values, **fields, **notes}
            for head, verdicts, values, fields, notes in self.parts(per)
        ]


class _Asked(NamedTuple):
    """The columns of verdicts and values. A `new` one yields its name to a log's own field."""

    checks: Sequence[Check]
    measures: Sequence[Measure]
    new: Collection[str]


def lent(row: Row) -> Row:
    """The row for a caller, who may change even its deal without changing the audit."""
    return {name: deepcopy(v) if type(v) in (dict, list, set) else v for name, v in row.items()}


def failure(id: str, source: str, error: Exception) -> Record:
    ours = isinstance(error, InputError)
    message = str(error) if ours else f"{source}: tracesem failed on this with {error!r}"
    return Record(id, source, Part({}, notes={"error": message}))


def records(found: Iterable[Entry | Record], job: Job) -> Iterator[Record]:
    """A record for each entry. A run of them goes through one stage at a time, which is faster,
    since the stage's code then stays in the processor's cache."""
    for entries, values in _loaded(found, job.agent):
        for stage in replay, partial(_judged, job):
            values = list(map(_tried, entries, repeat(stage), values))
        for entry, value in zip(entries, values, strict=True):
            yield _tried(entry, partial(_record, job, entry), value)


def _tried(entry: Entry | Record, stage: Callable[[Any], Any], value: Any) -> Any:
    """What a stage makes of a value. The record of a failure passes through all later stages."""
    if isinstance(value, Record):
        return value
    try:
        return stage(value)
    except RunError:
        raise
    except Exception as error:  # even a fault of ours should not cost the rest of a long run
        return failure(entry.id, entry.source, error)


def _loaded(
    found: Iterable[Entry | Record], agent: str | None
) -> Iterator[tuple[list[Entry | Record], list[Any]]]:
    """Runs of entries, with their transcripts. A long dialogue ends a run, to spare memory."""
    entries, values, moves = list[Entry | Record](), list[Any](), 0
    for entry in found:
        entries.append(entry)
        values.append(value := _tried(entry, partial(_transcript, agent), entry))
        moves += len(value.moves)
        if moves > _MOVES_IN_A_RUN:
            yield entries, values
            entries, values, moves = [], [], 0
    yield entries, values


def _transcript(agent: str | None, entry: Entry) -> Transcript | Record:
    transcript = entry.load()
    try:
        require_agent(transcript, agent)
    except NoSuchAgent as error:
        return failure(entry.id, entry.source, error)._replace(others=transcript.agents)
    return transcript


def _judged(job: Job, trace: Trace) -> tuple[Result, _Asked]:
    checks = checks_under(trace.protocol, job.checks, job.agent)
    measures, new = (*trace.protocol.family.measures, *OF_ANY), LATER
    if job.checks or job.measures:
        plugged = {c.name for c in job.checks} | {m.name for m in job.measures}
        ceded, new = plugged & _YIELDING, LATER | plugged
        measures = MEASURES.after(tuple(m for m in measures if m.name not in ceded), job.measures)
    return judge(trace, checks, agent=job.agent), _Asked(checks, measures, new)


def _record(job: Job, entry: Entry | Record, judged: tuple[Result, _Asked]) -> Record:
    result, asked = judged
    agents = _agents(result, asked) if job.with_agents else ()
    return Record(
        entry.id,
        entry.source,
        _dialogue(result, asked),
        agents,
        protocol=_games(result.trace.protocol),
        moves=_moves(result) if job.with_moves else (),
        sides=sides(result, job.with_agents) if job.with_sides else (),
    )


def _games(protocol: Protocol) -> str:
    return ", ".join([protocol.name, *unbegun(protocol, ())])


def badness(record: Record, but: Collection[str] = ()) -> tuple[float, ...]:
    """The value lost, and the number of checks failed, `but` for some; nothing if none did."""
    _, verdicts, values, _, _ = record.dialogue
    failed = [name for name, verdict in verdicts.items() if verdict == "fails" and name not in but]
    return (sum([float(values.get(name) or 0) for name in LOSSES]), len(failed)) if failed else ()


def released_badness(record: Record) -> tuple[float, ...]:
    """Programs rely on this ranking, so later checks count only in an audit of one side."""
    return badness(record, () if "agent" in record.dialogue.head else LATER_CHECKS)


def _part(
    transcript: Transcript,
    head: Row,
    checks: Sequence[Judgement],
    names: Iterable[str],
    values: Mapping[str, Any],
    fields: Mapping[str, str],
    new: Collection[str],
) -> Part:
    verdicts: Row = dict.fromkeys(names)
    vacuous, rules = list[str](), dict[str, None]()
    for check in checks:
        verdicts[check.name] = check.verdict
        if check.findings:
            rules |= {f.rule: None for f in check.findings if f.rule and f.verdict == "fails"}
        elif not check.judged:
            vacuous.append(check.name)
    spelt = " ".join([rule.replace(" ", "-") for rule in rules])
    values = {"vacuous": " ".join(vacuous), "rules": spelt, **values}
    return _with_fields(transcript, head, verdicts, values, fields, new)


def _with_fields(
    transcript: Transcript,
    head: Row,
    verdicts: Row,
    values: Row,
    fields: Mapping[str, str],
    new: Collection[str],
) -> Part:
    fields = dict(fields)
    if fields and not (ours := _OURS.union(head, verdicts, values)).isdisjoint(fields):
        taken = ours.difference(new)
        fields = {f"field.{name}" if name in taken else name: text for name, text in fields.items()}
        fields |= {f"tracesem.{n}": o[n] for o in (verdicts, values) for n in o if n in fields}
    warnings = {"warnings": "; ".join(transcript.warnings)} if transcript.warnings else {}
    return Part(head, verdicts, values, fields, warnings)


def _sides(result: Result) -> Sequence[str]:
    return result.trace.transcript.agents if result.agent is None else [result.agent]


def _dialogue(result: Result, asked: _Asked) -> Part:
    transcript, outcome = result.trace.transcript, result.outcome
    head = {
        "outcome": outcome.status,
        "deal": outcome.details.get("deal"),
        "moves": len(transcript.moves),
        "talk": [move.act for move in transcript.moves].count("say"),
    }
    head |= {} if result.agent is None else {"agent": result.agent}
    unread = sum(map(attrgetter("unread"), transcript.moves))
    names = [check.name for check in asked.checks]
    values: Row = {}
    if unread or any(map(attrgetter("message"), transcript.moves)):
        values["unread"] = unread
    side, agents = result.agent, _sides(result)
    for measure in asked.measures:
        if measure.per == "dialogue":
            if not measure.applies or measure.applies(result):
                values[measure.name] = measure.value(result)
        elif side is not None:
            values[measure.name] = measure.value(result, side)
        if measure.spread:
            for agent in agents:
                if (value := measure.value(result, agent)) is not None:
                    values[f"{agent}.{measure.name}"] = value
    return _part(transcript, head, result.details, names, values, transcript.fields, asked.new)


def _fields(transcript: Transcript) -> dict[str | None, tuple[Row, dict[str, str]]]:
    """Each agent's role and model, and its other fields with the dialogue's. `None` is nobody."""
    common, own = dict[str, str](), {agent: dict[str, str]() for agent in transcript.agents}
    for name, text in transcript.fields.items():
        agent, _, key = name.rpartition(".")
        own.get(agent, common)[key if agent in own else name] = text
    found: dict[str | None, tuple[Row, dict[str, str]]] = {}
    for each in (*own, None):
        fields = common | own.get(each or "", {})
        role, model = fields.pop("role", each), fields.pop("model", None) or None
        found[each] = {"role": each and role, "model": each and model}, fields
    return found


def _agents(result: Result, asked: _Asked) -> tuple[Part, ...]:
    transcript = result.trace.transcript
    names = [check.name for check in asked.checks if not check.collective]
    parts, about = [], _fields(transcript)
    for agent in _sides(result):
        who, fields = about[agent]
        head = {"agent": agent, **who, "outcome": result.outcome.status}
        checks = [c if result.agent else c.of(agent) for c in result.details if c.name in names]
        values = {m.name: m.value(result, agent) for m in asked.measures if m.per == "agent"}
        parts.append(_part(transcript, head, checks, names, values, fields, asked.new))
    return tuple(parts)


def _moves(result: Result) -> tuple[Part, ...]:
    transcript, valued = result.trace.transcript, worths(result.trace)
    language, about, parts = transcript.protocol.game.language, _fields(transcript), []
    sides = [a for a in _sides(result) if any(a in worth for worth in valued.values())]
    opponents = {agent: opponent_model(result, agent) for agent in transcript.agents}
    for move, _, _, breaches in result.trace.steps:
        who, fields = about[move.speaker]
        head = {
            "time": move.time,
            "speaker": move.speaker,
            **who,
            "act": move.act,
            "move": language.show(move) if move.speaker else move.act,
            "words": move.words,
            "derived": move.derived,
            "legal": not breaches,
            "outcome": result.outcome.status,
        }
        values = {
            "opponent_model": opponents.get(move.speaker or ""),
            **{f"{agent}.worth": valued.get(move.time, {}).get(agent) for agent in sides},
        }
        parts.append(_with_fields(transcript, head, {}, values, fields, LATER))
        language = language.after(move)
    return tuple(parts)
