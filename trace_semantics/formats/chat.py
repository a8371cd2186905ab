"""Chat logs: lists of messages, in which `--pattern` finds the moves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from ..deals.language.moves import DealLanguage
from ..dialogue import Language, Move, Transcript
from ..dialogue.transcript import tidy
from ..syntax import InputError, Place, suggestion
from . import cells
from .amounts import Marks
from .cells import PROPOSING, text_of
from .dlg.reader import MAX_MOVES, too_many_moves
from .setup import agents_meant, declared, fields_meant
from .source import Entry, Reading, Source, unreadable
from .table import reader as table
from .torn import ends_torn, left_out

_NOT_AGENTS = ("system", "developer", "tool", "function")
_IDS = ("id", "dialogue", "dialogue_id", "conversation_id")
_NO_PATTERN = "every message is read as talk; find the moves with --pattern ACT=REGEX"

Numbered = Sequence[tuple[int | None, Any]]
"""Messages, each with its line if the file is JSON Lines."""


def recognises(source: Source) -> bool:
    if source.suffix in (".dlg", ".csv", ".tsv", ".gz", ".parquet") or not source.is_json:
        return False
    keys = set(re.findall(r'"(role|name|content|messages|act)"\s*:', source.head))
    listed = "content" in keys and bool(keys & {"role", "name"})
    return listed and ("messages" in keys or "act" not in keys)


def _is_message(record: Any) -> bool:
    return isinstance(record, dict) and "messages" not in record and "content" in record


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    if reading.columns and not reading.patterns and source.is_lines:
        yield from table.read(source, reading)  # a table with columns called role and content
        return
    name, lines = str(source.path), source.is_lines
    records = source.records()
    firsts = list(islice(records, 2))
    only = firsts[0][1] if lines and len(firsts) == 1 else None
    if only and isinstance(only, list) and not any(map(_is_message, only)):
        firsts = [(firsts[0][0], record) for record in only]  # a list of chats, on one line
    if any(_is_message(record) for _, record in firsts):
        messages = [*firsts, *records]
        torn = isinstance(messages[-1][1], InputError) and ends_torn(source)
        doubts = [left_out(messages.pop()[0])] if torn else []
        load = partial(_transcript, messages, {}, source.id, name, reading, doubts)
        yield Entry(source.id, name, load)
        return
    for position, (line, record) in enumerate(chain(firsts, records), 1):
        chat: dict[str, Any] = record if isinstance(record, dict) else {"messages": record}
        key = next((key for key in _IDS if text_of(chat.get(key))), None)
        id = source.id if len(firsts) == 1 else f"{source.id}-{position}"
        id = text_of(chat[key]) if key else id
        if isinstance(record, InputError):
            yield unreadable(id, name, record)
        elif not isinstance(chat.get("messages"), list):
            message = f"chat {position} has no list of messages"
            hint = 'a chat is a list of messages, or {"messages": […]}'
            yield unreadable(id, name, InputError(message, Place(name, line), hint))
        else:
            messages = [(line, message) for message in chat["messages"]]
            data = {k: v for k, v in chat.items() if k not in ("messages", key)}
            yield Entry(id, name, partial(_transcript, messages, data, id, name, reading))


def _fields(data: Mapping[str, Any], marks: Marks, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, dict) and prefix.count(".") < 5:
            yield from _fields(value, marks, prefix if key == "metadata" else f"{prefix}{key}.")
        elif key and not isinstance(value, list | dict) and (text := cells.datum(value, marks)):
            yield prefix + key, text


def _text(content: Any) -> str:
    """A message's words, from a string or a list of parts. Pictures and calls have none."""
    if isinstance(content, list):
        parts = (part.get("text") if isinstance(part, dict) else part for part in content)
        return "\n".join(part for part in parts if isinstance(part, str))
    if isinstance(content, dict):
        if not isinstance(content.get("text"), str):
            raise InputError("its content is neither text nor a list of parts")
        return _text([content])
    return text_of(content)


def _turn(message: Any) -> tuple[str, str] | None:
    """Who spoke and what they said, unless it was no agent's turn."""
    if not isinstance(message, dict):
        raise InputError("this is not an object with a role or name, and content")
    role = text_of(message.get("role"))
    if role.lower() in _NOT_AGENTS:
        return None
    if not (speaker := text_of(message.get("name")) or role):
        raise InputError("this has no role or name")
    if "content" not in message and not message.keys() & {"tool_calls", "function_call"}:
        raise InputError("this has no content")
    text = _text(message.get("content"))
    return (speaker, text) if text or isinstance(message.get("content"), str) else None


def _transcript(
    messages: Numbered,
    data: Mapping[str, Any],
    id: str,
    source: str,
    reading: Reading,
    doubts: Sequence[str] = (),
) -> Transcript:
    def at(number: int, line: int | None, error: InputError) -> InputError:
        return InputError(f"message {number}: {error.message}", Place(source, line), error.hint)

    marks = Marks(reading.decimal)
    fields, turns = dict(_fields(data, marks)), []
    for number, (line, message) in enumerate(messages, 1):
        if isinstance(message, InputError):
            raise message
        try:
            if turn := _turn(message):
                turns.append((number, line, *turn))
                if model := text_of(message.get("model")):
                    fields.setdefault(f"{turn[0]}.model", model)
        except InputError as error:
            raise at(number, line, error) from None
    meant = agents_meant(reading, dict.fromkeys(turn[2] for turn in turns))
    fields = fields_meant(reading, fields)
    start = declared(reading, list(dict.fromkeys(meant.values())), fields)
    language, moves = start.protocol.language, list[Move]()
    patterns = [
        (cells.act_named(act, language, reading.acts), re.compile(pattern, re.S))
        for act, pattern in reading.patterns
    ]
    for number, line, speaker, text in turns:
        try:
            if (speaker := meant[speaker]) not in language.agents:
                hint = suggestion(speaker, language.agents)
                raise InputError(f"{speaker} is not an agent", hint=hint)
            words = tidy(text)
            for act, content in list(_found(text, patterns, language, marks)) or [("say", None)]:
                who = None if act == "end" else speaker
                move = Move(len(moves) + 1, who, act, content, words, line=line)
                moves.append(language.addressed(move))
                words = ""
            if len(moves) > MAX_MOVES:
                raise too_many_moves()
        except InputError as error:
            raise at(number, line, error) from None
    warnings = start.warnings if patterns else (*start.warnings, _NO_PATTERN)
    warnings += (*doubts, *cells.amounts_as_names(language, moves))
    fields = {**start.fields, **fields}
    return replace(
        start, moves=tuple(moves), id=id, fields=fields, source=source, warnings=warnings
    )


def _found(
    text: str, patterns: Sequence[tuple[str, re.Pattern[str]]], language: Language, marks: Marks
) -> Iterator[tuple[str, Any]]:
    """Each act and content in a message, in text order. Of two that overlap, the first wins."""
    matches = [(m, act) for act, pattern in patterns for m in pattern.finditer(text) if m[0]]
    end = 0
    for match, act in sorted(matches, key=lambda pair: pair[0].start()):
        if match.start() >= end:
            end = match.end()
            if act != "say":
                yield act, _content(match, act, language, marks)


def _content(match: re.Match[str], act: str, language: Language, marks: Marks) -> Any:
    deals = isinstance(language, DealLanguage)
    if act == "end" or (deals and act not in (*PROPOSING, "prefer")):
        return None
    named = {name: text for name, text in match.groupdict().items() if text and text.strip()}
    if named and "content" not in named and deals and act in PROPOSING:
        return cells.content(language, act, named, marks)
    text = named.get("content") or next(filter(None, match.groups()), "")
    if not match.re.groups and act == "propose":
        hint = "put it in brackets, as in <offer>(?P<price>.*?)</offer>"
        raise InputError("the pattern for propose has no group for what is proposed", hint=hint)
    return cells.content(language, act, text, marks)
