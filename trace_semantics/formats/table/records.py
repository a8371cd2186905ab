"""One dialogue of a table, from its rows to a transcript."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from ...deals.language.moves import DealLanguage
from ...dialogue import Language, Move, Transcript
from ...dialogue.transcript import tidy
from ...syntax import InputError, Place, Scanner, suggestion
from ...syntax.scanner import MAX_TIME
from ...syntax.wording import listing
from ...together.switches import SWITCHES
from .. import cells
from ..amounts import Marks
from ..cells import PROPOSING, folded, text_of
from ..dlg import reader as dlg
from ..embedding import begun_by
from ..format import Reading
from ..setup import DEFAULT, agents_meant, declared, fields_meant
from .merged import Said, splitting
from .rows import COLUMNS, ORIGINS, VERSION, Layout, Row

T = TypeVar("T")
Record = tuple[int, dict[str, Any]]

_DECLARE = "declare each issue in a --setup file, as in `issue price: 0..100`"
_BARE = ("end", "withdraw", "enter")
_MANY_TURNS = 1000
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


class Inferred(NamedTuple):
    """The columns that seem to be issues, and all that were weighed."""

    issues: tuple[str, ...] = ()
    weighed: tuple[str, ...] = ()


class Dialogue:
    """The rows of one dialogue. Those that `convert` wrote are `exact`, and are not tidied."""

    def __init__(
        self, id: str, rows: Sequence[Row], table: Layout, inferred: Inferred, reading: Reading
    ) -> None:
        self.id, self.table, self.inferred, self.reading = id, table, inferred, reading
        if len(rows) > dlg.MAX_MOVES:
            raise dlg.too_many_moves(Place(table.source, rows[-1][0]))
        self.records = list(table.records(rows))
        self.exact = any("tracesem" in record for _, record in self.records)
        self.origins = {line: _origin(record) for line, record in self.records if self.exact}
        self.marks = Marks(reading.decimal, table.delimiter == ";")
        self.warnings: list[str] = [doubt for line, doubt in rows if not line]
        self.named, self.offered = bool(table.ids), set[Any]()
        names = (record.get(key) for _, record in self.records for key in ("speaker", "listener"))
        self.meant = agents_meant(reading, {self.text(name) for name in names})

    def error(self, line: int, column: str, message: str, hint: str = "") -> InputError:
        message = f"column {self.table.theirs(column)}: {message}"
        return InputError(message, Place(self.table.source, line), hint)

    def cell(self, row: Record, column: str, read: Callable[[Any], T]) -> T:
        """Read a cell, so that any error has its line and column."""
        try:
            return read(row[1].get(column))
        except InputError as error:
            raise self.error(row[0], column, error.message, error.hint) from None

    def text(self, cell: Any) -> str:
        return cell if self.exact and isinstance(cell, str) else text_of(cell)

    def who(self, record: dict[str, Any], column: str = "speaker") -> str:
        return self.meant[self.text(record.get(column))]

    def require_sound(self) -> None:
        for line, record in self.records:
            for column in self.table.ids:
                if not text_of(record.get(column)):
                    raise self.error(line, column, "this is empty", "fill it in on every row")
            if text_of(record.get("tracesem", VERSION)) not in (f"{VERSION}", f"{VERSION}.0"):
                message = f"this tracesem reads version {VERSION}"
                raise self.error(line, "tracesem", message, "upgrade it")

    def transcript(self) -> Transcript:
        self.require_sound()
        spoken = [r for r in self.records if "declarations" not in r[1] or "act" in r[1]]
        timed = self.timed(spoken)
        speakers = dict.fromkeys(self.who(row[1]) for _, _, row in timed)
        fields, by_speaker = self.fields([name for name in speakers if name])
        start = self.start([name for name in speakers if name], {**by_speaker, **fields})
        language = start.protocol.language
        issues = {folded(name): name for name in cells.issues_of(language) or self.inferred.issues}
        times = {given: time for time, given, _ in timed}
        moves = tuple(self.moves(timed, language, issues, times))
        used = {*issues, *language.envelope}
        fields = {k: v for k, v in fields.items() if k.rpartition(".")[2] not in used}
        said = [(move, row[1]) for move, (_, _, row) in zip(moves, timed, strict=True)]
        self.doubt_grouping(said, used, fields)
        self.warnings += cells.amounts_as_names(language, moves)
        return replace(
            start,
            id=self.id,
            moves=moves,
            fields={**start.fields, **fields},
            source=self.table.source,
            warnings=(*start.warnings, *self.warnings),
            lines=(),
        )

    def doubt_grouping(
        self, said: Sequence[Said], used: Collection[str], fields: Collection[str]
    ) -> None:
        if others := list(splitting(said, used)):
            self.doubt_merged(others)
        elif not self.named:
            self.doubt_whole({*used, *(name.rpartition(".")[2] for name in fields)})

    def doubt_merged(self, others: Sequence[str]) -> None:
        ids = "+".join(map(self.table.theirs, (*self.table.ids, *others)))
        self.warnings.append(
            f"these rows differ in {listing(map(self.table.theirs, others))}, and may be several "
            f"dialogues read as one; if so, give --columns dialogue={ids}"
        )

    def doubt_whole(self, used: Collection[str]) -> None:
        others = dict.fromkeys(k for _, r in self.records for k in r if k not in COLUMNS)
        if unused := [self.table.theirs(name) for name in others if name not in used]:
            hint = f"if {' or '.join(unused)} names the dialogue, give --columns dialogue=HEADER"
            self.warnings.append(f"the whole table is read as one dialogue; {hint}")

    def start(self, speakers: Sequence[str], fields: dict[str, str]) -> Transcript:
        """The dialogue's declarations: those of --setup, or else its own."""
        begun = begun_by(self.switches())
        row = next((row for row in self.records if "declarations" in row[1]), None)
        if row is None:
            return declared(self.reading, speakers, fields, self.marks.commas, begun)
        parse, reading = partial(dlg.parse, within=self.table.source, begun=begun), self.reading
        own = self.cell(
            row, "declarations", lambda c: parse(self.text(c), reading, "", "", speakers, DEFAULT)
        )
        if own.moves:
            raise self.error(row[0], "declarations", "this holds a move")
        if not reading.setup:
            return own
        agents = list(dict.fromkeys(agents_meant(reading, own.agents).values()))
        kept = fields_meant(reading, own.fields)
        given = declared(reading, agents, {**kept, **fields}, self.marks.commas, begun)
        return replace(given, fields={**kept, **given.fields}, comment=own.comment)

    def switches(self) -> Iterator[tuple[str, str]]:
        """The rows that begin or resume a game. A log's own `begin` may be mapped to an act."""
        pairs = [(folded(a), folded(b)) for a, b in self.reading.acts]
        theirs = {b: a for a, b in pairs} | dict(pairs)  # a pair may be either way round
        names = {act for _, record in self.records if isinstance(act := record.get("act"), str)}
        acts = {c: act for c in names if (act := theirs.get(folded(c), folded(c))) in SWITCHES}
        for _, record in self.records if acts else ():
            if act := acts.get(str(record.get("act"))):
                yield act, text_of(record.get("content"))

    def moment(self, cell: Any) -> Any:
        """A number, or a date or time of day in ISO form."""
        if not (text := text_of(cell)):
            raise InputError("this is empty", hint="give every row a time, or none")
        if not isinstance(number := cells.value(cell, self.marks), str):
            return number
        dated = re.sub(r"^(\d\d?):", lambda hour: f"2000-01-01 {hour[1]:0>2}:", text)
        try:
            return datetime.fromisoformat(dated)
        except ValueError:
            hint = "write a number, or a form such as 2024-03-01 09:30:00"
            raise InputError(f"{text} is not a time", hint=hint) from None

    def timed(self, rows: Sequence[Record]) -> list[tuple[int, Any, Record]]:
        """The rows in order, each with its time in the transcript and in the table."""
        if not any(text_of(record.get("time")) for _, record in rows):
            return [(time, time, row) for time, row in enumerate(rows, 1)]
        moments = [(self.cell(row, "time", self.moment), row) for row in rows]
        try:
            moments.sort(key=lambda pair: pair[0])
        except TypeError:
            raise self.error(rows[0][0], "time", "these times are of different kinds") from None
        ties = [b for a, b in pairwise(moments) if a[0] == b[0]]
        if ties and not self.named and [row for _, row in moments] != rows:
            hint = "if there are several dialogues, name their column: --columns dialogue=HEADER"
            raise self.error(ties[0][1][0], "time", "this time has come before", hint)
        if ties:
            line = ties[0][1][0]
            self.warnings.append(f"line {line} repeats a time; such rows keep the file's order")
        whole = not ties and all(type(m) is int and 1 <= m <= MAX_TIME for m, _ in moments)
        if self.keeps_times(moments[-1][0], len(rows), whole):
            return [(moment, moment, row) for moment, row in moments]
        return [(time, moment, row) for time, (moment, row) in enumerate(moments, 1)]

    def keeps_times(self, last: Any, count: int, whole: bool) -> bool:
        """Whether the times become `t`. A clock's would swamp any formula that reads it."""
        if self.exact or isinstance(last, datetime):
            return whole
        column = self.table.theirs("time")
        if last > dlg.MAX_MOVES:
            self.warnings.append(f"column {column} looks like a clock, so t counts moves from 1")
            return False
        if whole and last > (count if "stamp" in column.lower() else max(_MANY_TURNS, 10 * count)):
            self.warnings.append(f"column {column} may be a clock, but is taken as t, up to {last}")
        return whole

    def fields(self, speakers: Sequence[str]) -> tuple[dict[str, str], dict[str, str]]:
        """The dialogue's fields, and every value that is constant for a speaker."""
        seen = defaultdict[str, dict[str, set[str]]](lambda: defaultdict(set))
        for _, record in self.records:
            for name, cell in record.items():
                if (name not in COLUMNS or name == "target") and (
                    text := cells.datum(cell, self.marks)
                ):
                    seen[name][self.who(record)].add(text)
        fields, by_speaker = dict[str, str](), dict[str, str]()
        agents = {folded(name): name for name in speakers}
        for name, held in seen.items():
            own = {
                f"{s}.{name}": min(values) for s, values in held.items() if s and len(values) == 1
            }
            by_speaker |= own
            if constant := len(values := set().union(*held.values())) == 1:
                agent, dot, rest = name.rpartition(".")
                fields[agents.get(agent, agent) + dot + rest] = min(values)
            if name in ("model", "role") or (not constant and len(own) == len(held.keys() - {""})):
                fields |= own
        return fields, by_speaker

    def moves(
        self,
        timed: Sequence[tuple[int, Any, Record]],
        language: Language,
        issues: dict[str, str],
        times: dict[Any, int],
    ) -> Iterator[Move]:
        for time, _, row in timed:
            yield (move := self.move(time, row, language, issues, times))
            try:
                language = language.after(move)
            except InputError as error:
                raise self.error(row[0], "act", error.message, error.hint) from None

    def move(
        self,
        time: int,
        row: Record,
        language: Language,
        issues: dict[str, str],
        times: dict[Any, int],
    ) -> Move:
        line, record = row
        act = self.cell(
            row, "act", lambda c: cells.act_named(text_of(c), language, self.reading.acts)
        )
        speaker = None if act == "end" else self.agent(row, "speaker", language)
        words, content, grounds = self.text(record.get("text")), None, ()
        if self.exact and (read := self.cell(row, "content", partial(_given, language, act))):
            content, grounds = read
        elif act not in ("say", "end"):
            content = language.through(act, lambda own: self.content(row, act, own, issues))
        if act == "say" or (act in _BARE and content is None and language.part(DealLanguage)):
            words = words or self.text(record.get("content"))
        listener = target = None
        if "listener" in language.envelope and text_of(record.get("listener")):
            listener = self.agent(row, "listener", language)
        if "target" in language.envelope and text_of(record.get("target")):
            given = self.cell(row, "target", self.moment)
            target = times.get(given, given if self.exact else None)
            if type(target) is not int or not 1 <= target <= MAX_TIME:
                raise self.error(line, "target", f"no move has the time {record['target']}")
        if (derived := _TRUTH.get(folded(record.get("derived", "")))) is None:
            raise self.error(line, "derived", "this is neither true nor false")
        words, comment = words if self.exact else tidy(words), self.text(record.get("comment"))
        move = Move(time, speaker, act, content, words, listener, target, comment, line, derived)
        if grounds:
            move = move._replace(grounds=grounds)
        if origin := self.origins.get(line):
            move = move._replace(**origin)
        if not language.envelope:
            return move
        return self.cell(row, language.envelope[0], lambda _: language.addressed(move))

    def agent(self, row: Record, column: str, language: Language) -> str:
        if (name := self.who(row[1], column)) not in language.agents:
            message = f"{name} is not an agent" if name else "this is empty"
            raise self.error(row[0], column, message, suggestion(name, language.agents))
        return name

    def content(self, row: Record, act: str, language: Language, issues: dict[str, str]) -> Any:
        line, record = row
        if act in _BARE and _deals(language):
            return None
        if self.exact:
            return self.cell(row, "content", lambda c: cells.written(language, act, text_of(c)))
        if not _deals(language) or act not in PROPOSING or text_of(record.get("content")):
            return self.cell(row, "content", lambda c: cells.content(language, act, c, self.marks))
        domains, others = cells.issues_of(language), [k for k in record if k not in COLUMNS]
        unclear = not issues or not set(others) <= set(self.inferred.weighed)
        if act == "propose" and others and not domains and unclear:
            message = (
                f"this proposal has no content, and any of {', '.join(others)} may be an issue"
            )
            raise InputError(message, Place(self.table.source, line), _DECLARE)
        if not issues or (act != "propose" and not any(text_of(record.get(k)) for k in issues)):
            return self.cell(row, "content", lambda c: cells.content(language, act, c))
        values, empty = {}, []
        for column, issue in issues.items():
            if text_of(record.get(column)):
                read = partial(cells.issue_value, issue, issues=domains, marks=self.marks)
                values[issue] = self.cell(row, column, read)
            else:
                empty.append(column)
        offer = cells.offer(values, domains) if values or domains else None
        # An answer with a cell left empty names an offer only if that very offer was made.
        if empty and not (
            domains and self.has(empty) and (act == "propose" or offer in self.offered)
        ):
            hint = "a proposal gives every issue" + ("" if domains else f"; or {_DECLARE}")
            raise self.error(line, empty[0], "this has no value", hint)
        self.offered.add(offer)
        return offer

    def has(self, columns: Collection[str]) -> bool:
        """Whether the table has a place for these issues, as against a header that differs."""
        names = set(map(self.table.name, self.table.header))
        return not self.table.delimiter or "content" in names or names.issuperset(columns)


def _given(language: Language, act: str, cell: Any) -> tuple[Any, Any] | None:
    """The content and the grounds, where a cell that `convert` wrote has both."""
    if act not in ("propose", "accept") or "given" not in text_of(cell):
        return None
    _, content = language.parse(scanner := Scanner(f"{act} {cell}"))
    grounds = language.grounds(act, scanner)
    if scanner.at < len(scanner.text):
        raise scanner.expected("the end of the move")
    return content, grounds


def _origin(record: dict[str, Any]) -> dict[str, Any]:
    """Take from a row where its move was found. A user's own column `message` holds no number."""
    if not (message := text_of(record.get("message", "0")).removesuffix(".0")).isdecimal():
        return {}
    cell = {name: record.pop(name, "") for name in ORIGINS}
    unread = _TRUTH.get(folded(cell["unread"]), True) and record.get("act") == "say"
    named = cells.content(DealLanguage(DEFAULT), "accept", cell["named"], Marks("."))
    return {
        "message": int(message[:9]) or None,
        "span": str(cell["span"]),
        "named": named,
        "unread": unread,
    }


def _deals(language: Language) -> bool:
    return isinstance(language, DealLanguage)
