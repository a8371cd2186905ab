"""One dialogue of a table that has speakers and text, and no acts: a chat."""

from dataclasses import replace
from typing import Any

from ...dialogue import Transcript
from ..amounts import Marks
from ..cells import folded, text_of
from ..chat import moves
from ..chat.messages import Chat, Message
from ..chat.openings import INSTRUCTORS
from ..setup import fields_read
from .records import Dialogue, Record

_CALLS = ("tool_calls", "function_call")


class Talk(Dialogue):
    """Speakers keep the table's names here, since a chat renames them itself."""

    def who(self, record: dict[str, Any], column: str = "speaker") -> str:
        return text_of(record.get(column)) or text_of(record.get("role"))

    def role(self, record: dict[str, Any]) -> str:
        role = folded(record.get("role", "")) or folded(self.who(record))
        return "tool" if role == "function" else role

    def keeps_times(self, last: Any, count: int, whole: bool) -> bool:
        """A message may hold several moves, so times give only the order."""
        return False

    def transcript(self) -> Transcript:
        self.require_sound()
        timed = self.timed(self.records)
        rows = {n: row for n, _, row in timed if self.role(row[1]) not in INSTRUCTORS}
        self.records = list(rows.values())
        messages = [self.message(number, row) for number, row in rows.items()]
        if self.reading.decimal:  # the chat applies it, and twice would change a number
            self.marks = Marks()
        fields, by_speaker = self.fields(list(dict.fromkeys(m.speaker for m in messages)))
        read = {name.rpartition(".")[2] for name in fields_read(self.reading)}
        data = {k: v for k, v in by_speaker.items() if k.rpartition(".")[2] in read} | fields
        chat = Chat(self.id, self.table.source, messages, data)
        found = moves.transcript(chat, self.reading)
        said = [(move, rows[move.message][1]) for move in found.moves if move.message]
        self.doubt_grouping(said, (), data)
        for name in _CALLS:
            if any(record.get(name) for _, record in self.records):
                self.warnings.append(f"column {name} is not read; save tool calls as a JSON chat")
        return replace(found, warnings=(*found.warnings, *self.warnings))

    def message(self, number: int, row: Record) -> Message:
        line, record = row
        if not (speaker := self.who(record)):
            raise self.error(line, "speaker", "this is empty")
        if isinstance(text := record.get("text"), list | dict):
            raise self.error(line, "text", "this is not plain text", "save it as a JSON chat")
        return Message(speaker, text_of(text), number=number, line=line, role=self.role(record))
