"""What an audit keeps of one dialogue: a row for it, and one for each agent or move."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from ..deals import measures as of_deals
from ..deals.measures import LOSSES
from ..deals.offers import worths
from ..dialogue import Check, Judgement, Measure, Protocol, Result, Transcript, replay
from ..dialogue.registry import Registry
from ..dialogue.result import NoSuchAgent, checks_under, judge, require_agent
from ..formats.embedding import unbegun
from ..formats.format import Entry
from ..formats.protocols import LATER_CHECKS
from ..persuasion.discussion.measures import MEASURES as OF_TALK
from ..syntax import InputError
from ..syntax.errors import RunError
from .measures import MEASURES as OF_ANY
from .measures import opponent_model
from .sides import Side, sides

Row = dict[str, Any]

MEASURES = Registry("measure", Measure)
"""Those of plug-ins. Ours are gathered by their families."""
SUMMED = [measure for measure in (*of_deals.MEASURES, *OF_TALK, *OF_ANY) if measure.summary]
_YIELDING = {measure.name for measure in (*of_deals.LATER, *OF_ANY)}
"""A plug-in may have one of these names, and then has the column."""
LATER = {"unread", "outvoted", *LATER_CHECKS, *_YIELDING, *(measure.name for measure in OF_TALK)}
"""Our columns that came after the first release."""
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


def failure(id: str, source: str, error: Exception) -> Record:
    ours = isinstance(error, InputError)
    message = str(error) if ours else f"{source}: tracesem failed on this with {error!r}"
    return Record(id, source, Part({}, notes={"error": message}))


def record(
    entry: Entry,
    with_agents: bool,
    checks: Sequence[Check],
    measures: Sequence[Measure],
    agent: str | None,
    with_moves: bool = False,
) -> Record:
    try:
        require_agent(transcript := entry.load(), agent)
        trace = replay(transcript)
        every = checks_under(trace.protocol, checks, agent)
        plugged = {c.name for c in checks} | {m.name for m in measures}
        ours, ceded = (*trace.protocol.family.measures, *OF_ANY), plugged & _YIELDING
        ours = tuple(measure for measure in ours if measure.name not in ceded) if ceded else ours
        asked = _Asked(every, MEASURES.after(ours, measures), LATER | plugged if plugged else LATER)
        result = judge(trace, every, agent=agent)
        agents = _agents(result, asked) if with_agents else ()
        return Record(
            entry.id,
            entry.source,
            _dialogue(result, asked),
            agents,
            protocol=_games(trace.protocol),
            moves=_moves(result) if with_moves else (),
            sides=sides(result, with_agents),
        )
    except NoSuchAgent as error:
        return failure(entry.id, entry.source, error)._replace(others=transcript.agents)
    except RunError:
        raise
    except Exception as error:  # even a fault of ours should not cost the rest of a long run
        return failure(entry.id, entry.source, error)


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
    verdicts: Row = dict.fromkeys(names) | {check.name: check.verdict for check in checks}
    rules = {f.rule: None for c in checks for f in c.findings if f.rule and f.verdict == "fails"}
    values = {
        "vacuous": " ".join([check.name for check in checks if check.vacuous]),
        "rules": " ".join([rule.replace(" ", "-") for rule in rules]),
        **values,
    }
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
    for measure in asked.measures:
        if measure.per == "dialogue" and (not measure.applies or measure.applies(result)):
            values[measure.name] = measure.value(result)
        if measure.per == "agent" and result.agent is not None:
            values[measure.name] = measure.value(result, result.agent)
        for agent in _sides(result) if measure.spread else ():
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
