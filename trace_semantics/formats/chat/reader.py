"""Chat logs: lists of messages, in which `--pattern` finds the moves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from ...dialogue import Transcript
from ...syntax import InputError, Place
from ..cells import text_of
from ..source import Entry, Reading, Source, unreadable
from ..table import reader as table
from ..torn import ends_torn, left_out
from .messages import Chat, Message
from .moves import transcript

_NOT_AGENTS = ("system", "developer", "tool", "function")
_IDS = ("id", "dialogue", "dialogue_id", "conversation_id")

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
    records: Numbered,
    data: Mapping[str, Any],
    id: str,
    source: str,
    reading: Reading,
    doubts: Sequence[str] = (),
) -> Transcript:
    messages = []
    for number, (line, record) in enumerate(records, 1):
        if isinstance(record, InputError):
            raise record
        try:
            if turn := _turn(record):
                role, model = text_of(record.get("role")).lower(), text_of(record.get("model"))
                messages.append(Message(*turn, number=number, line=line, role=role, model=model))
        except InputError as error:
            raise InputError(
                f"message {number}: {error.message}", Place(source, line), error.hint
            ) from None
    return transcript(Chat(id, source, messages, data, doubts), reading)
