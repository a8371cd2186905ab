"""Chat logs in JSON, JSON Lines and Parquet: taking a file apart into its chats."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain, groupby, islice, pairwise
from typing import Any

from ...dialogue import Transcript
from ...syntax import InputError, Place
from ..cells import text_of
from ..format import Entry, Reading, expecting, unreadable
from ..source import Source
from ..table import reader as table
from ..torn import ends_torn, left_out
from . import inspect_logs, telemetry
from .history import Histories, Request, unfollowed
from .messages import Chat
from .moves import transcript
from .shapes import Listed, is_message, listed, run_state
from .turns import Numbered, Turns

_CONVERSATION = ("dialogue", "dialogue_id", "conversation_id", "chat_id", "thread_id", "session_id")
_IDS = ("id", *_CONVERSATION[:3])
_CLOCKS = ("time", "turn", "step", "timestamp", "created_at")
_SAMPLE = 100
"""So many records are looked at to tell a file's shape."""

Row = tuple[int | None, Any]


def recognises(source: Source) -> bool:
    if source.packing == "zip":
        return inspect_logs.is_archive(source)
    if source.suffix in (".dlg", ".csv", ".tsv", ".gz"):
        return False
    if not source.is_json and source.packing != "Parquet":
        return False
    try:
        sample = [record for _, record in islice(_records(source), _SAMPLE)]
    except InputError:
        if source.packing:
            raise
        return False
    rows = [row for each in sample for row in (each if isinstance(each, list) else [each])]
    moves = any(isinstance(row, dict) and "act" in row for row in rows)
    return any(map(_holds_chats, rows)) or (not moves and any(map(is_message, rows)))


def _holds_chats(record: Any) -> bool:
    if telemetry.is_telemetry(record) or inspect_logs.is_log(record):
        return True
    row = isinstance(record, dict) and not record.keys().isdisjoint(("act", "speaker"))
    if row and "messages" not in record:  # a table may keep the prompt behind each move
        return False
    chat = listed(record)
    return bool(chat and (chat.reply or any(map(_has_speech, chat.sent))))


def _has_speech(record: Any) -> bool:
    return is_message(record) or (
        isinstance(record, dict)
        and "act" not in record
        and not record.keys().isdisjoint(("speaker", "sender", "source"))
        and not record.keys().isdisjoint(("content", "text"))
    )


def _records(source: Source) -> Iterator[Row]:
    records = source.records()
    try:
        firsts = list(islice(records, 2))
    except InputError:
        if source.packing or not (firsts := [*telemetry.printed(source)]):
            raise
    only = firsts[0][1] if source.is_lines and len(firsts) == 1 else None
    if only and isinstance(only, list):  # all of a document, on one line
        firsts = [(firsts[0][0], record) for record in only]
    return chain(firsts, records)


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    if source.packing == "zip":
        yield from _samples(inspect_logs.archived(source), source, reading)
        return
    records = _records(source)
    firsts = list(islice(records, _SAMPLE))
    sample, records = [record for _, record in firsts], chain(firsts, records)
    if any(map(inspect_logs.is_log, sample)):
        logs = (log for _, log in records)
        with expecting("this Inspect log", str(source.path)):
            pairs = [(log, each) for log in logs for each in log.get("samples") or ()]
        yield from _samples(pairs, source, reading)
    elif any(map(telemetry.is_telemetry, sample)):
        yield from _traced(records, source, reading)
    elif not any(map(is_message, sample)) or sum(map(_is_whole_chat, sample)) * 2 > len(sample):
        yield from _chats(records, source, reading, alone=len(firsts) == 1)
    elif source.is_lines and not reading.patterns and {"speaker", "act"} & reading.columns.keys():
        yield from table.read(source, reading)  # a table with columns called role and content
    else:
        yield from _rows(records, sample, source, reading)


def _is_whole_chat(record: Any) -> bool:
    return bool((chat := listed(record)) and chat.sent)


def _chats(records: Numbered, source: Source, reading: Reading, alone: bool) -> Iterator[Entry]:
    """A chat in each record. Requests with their responses may carry on one another."""
    name = str(source.path)
    histories = Histories(name)
    for position, (line, record) in enumerate(_last_states(records), 1):
        id = source.id if alone else f"{source.id}-{position}"
        chat = listed(record)
        data = chat.data if chat else record if isinstance(record, dict) else {}
        if key := next((key for key in _IDS if _label(data.get(key))), None):
            id = _label(data[key])
            data = {k: v for k, v in data.items() if k != key}
        response, follows = (_of_response(record, key) for key in ("id", "previous_response_id"))
        if isinstance(record, InputError):
            yield unreadable(id, name, record)
        elif chat is None:
            message = f"chat {position} has no list of messages"
            hint = 'a chat is a list of messages, or {"messages": […]}'
            yield unreadable(id, name, InputError(message, Place(name, line), hint))
        elif (
            chat.reply and (chat.sent or _of_response(record, "object") == "response") and not alone
        ):
            conversation = _conversation(chat.data, _CONVERSATION)
            request = Request(conversation or id, chat._replace(data=data), line, conversation)
            request = request._replace(response=response, follows=follows)
            yield from _heard([request], histories, reading)
        else:
            doubts = [unfollowed(follows)] if follows else []
            yield _entry(id, name, chat._replace(data=data), line, reading, doubts)
    yield from _finished(histories.rest(), reading)


def _of_response(record: Any, key: str) -> str:
    if not isinstance(record, dict):
        return ""
    places = (record.get("response"), record.get("request"), record)
    return next((_label(place[key]) for place in places if _has(place, key) and place), "")


def _last_states(records: Numbered) -> Iterator[Row]:
    """LangGraph streams a state at each step, and lists its history from the newest."""
    held, longest = list[Row](), list[Any]()
    for row in records:
        state = run_state(row[1])
        if state is None or any(a != b for a, b in zip(state, longest, strict=False)):
            yield from held
            held, longest = [], []
        if state is None:
            yield row
        elif len(state) >= len(longest):
            held, longest = [row], state
    yield from held


def _rows(
    records: Numbered, sample: Sequence[Any], source: Source, reading: Reading
) -> Iterator[Entry]:
    """A message in each record. A column may say which chat it belongs to."""
    name, column = str(source.path), reading.columns.get("dialogue")
    keys = [k for k in ([column] if column else _CONVERSATION) if any(_has(r, k) for r in sample)]
    if column and not keys:
        raise source.error(f"these messages have no {column}")
    groups: Iterable[tuple[str, list[Row]]] = _runs(records, keys[:1])
    if keys and _scattered(id for id, _ in _runs(_records(source), keys[:1])):
        gathered = dict[str, list[Row]]()
        for id, rows in groups:
            gathered.setdefault(id, []).extend(rows)
        groups = gathered.items()
    for id, rows in groups:
        line, last = rows[-1]
        torn = isinstance(last, InputError) and line == _torn_line(source)
        doubts = [left_out(rows.pop()[0])] if torn else []
        doubts += _disordered([row for _, row in rows])
        data = _constant([row for _, row in rows], keys[0]) if keys else {}
        id = id or source.id
        yield Entry(id, name, partial(_transcript, rows, data, id, name, reading, doubts))


def _disordered(rows: Sequence[Any]) -> Iterator[str]:
    """A chat keeps the file's order, but a database may export its rows in any."""
    for key in (key for key in _CLOCKS if rows and _has(rows[0], key)):
        times = [row[key] for row in rows if _has(row, key)]
        with suppress(TypeError, ValueError):  # they have no order that is sure
            times = [datetime.fromisoformat(t) if isinstance(t, str) else t for t in times]
            if times != sorted(times):
                yield f"these messages are not sorted by {key}, and are read in the file's order"
                return


def _torn_line(source: Source) -> int | None:
    if not ends_torn(source):
        return None
    with source.opened() as lines:
        return max(number for number, text in enumerate(lines, 1) if text.strip())


def _has(record: Any, key: str) -> bool:
    return isinstance(record, dict) and bool(_label(record.get(key)))


def _label(value: Any) -> str:
    return text_of(_plain(value))


def _conversation(record: Any, keys: Sequence[str]) -> str:
    return next((_label(record[key]) for key in keys if _has(record, key)), "")


def _runs(records: Numbered, keys: Sequence[str]) -> Iterator[tuple[str, list[Row]]]:
    """A row with no id, such as one that cannot be read, stays with those before it."""
    latest = ""

    def id(row: Row) -> str:
        nonlocal latest
        latest = _conversation(row[1], keys) or latest
        return latest

    return ((key, list(rows)) for key, rows in groupby(records, id))


def _scattered(ids: Iterable[str]) -> bool:
    return any(a == b for a, b in pairwise(sorted(array("q", map(hash, ids)))))


def _constant(rows: Sequence[Any], id: str) -> dict[str, Any]:
    """The columns that describe a whole chat, since each of its rows repeats them."""
    if not rows or not all(isinstance(row, dict) for row in rows):
        return {}
    own = (id, "role", "name", "content", "from", "value", "text", "type", "source")
    firsts = ((key, value) for key, value in rows[0].items() if key not in own)
    return {key: value for key, value in firsts if all(row.get(key) == value for row in rows)}


def _samples(
    samples: Iterable[tuple[Any, Any]], source: Source, reading: Reading
) -> Iterator[Entry]:
    name, position = str(source.path), 0
    for position, (header, sample) in enumerate(samples, 1):
        try:
            with expecting(f"sample {position}", name):
                id, chat, doubts = inspect_logs.sample_chat(header, sample)
            yield _entry(id or f"{source.id}-{position}", name, chat, None, reading, doubts)
        except InputError as error:
            yield unreadable(f"{source.id}-{position}", name, error)
    if not position:
        raise source.error("this Inspect log has no samples", "run it without --no-log-samples")


def _traced(records: Numbered, source: Source, reading: Reading) -> Iterator[Entry]:
    name, found = str(source.path), False
    spans, histories = telemetry.Spans(source), Histories(name)
    streamed = source.is_lines or source.packing
    batches = ((n, [r]) for n, r in records) if streamed else [(None, [r for _, r in records])]
    for line, batch in batches:
        try:
            if isinstance(batch[0], InputError):
                raise batch[0]
            requests = spans.requests(batch, line)
        except InputError as error:
            placed = InputError(error.message, Place(name, line), error.hint)
            yield unreadable(f"{source.id}-{line}" if line else source.id, name, placed)
            found = True
        else:
            found = found or bool(requests)
            yield from _heard(requests, histories, reading)
    if not (requests := spans.rest()) and not found:
        hint = "have the instrumentation capture message content, as gen_ai.input.messages"
        raise source.error("these OpenTelemetry spans hold no GenAI messages", hint)
    yield from _heard(requests, histories, reading)
    yield from _finished(histories.rest(), reading)


def _heard(requests: Iterable[Request], histories: Histories, reading: Reading) -> Iterator[Entry]:
    for request in requests:
        try:
            yield from _finished(histories.add(request), reading)
        except InputError as error:
            yield unreadable(request.id, histories.source, error)


def _finished(chats: Iterable[Chat], reading: Reading) -> Iterator[Entry]:
    for chat in chats:
        load = partial(transcript, chat._replace(data=_plain(chat.data)), reading)
        yield Entry(chat.id, chat.source, load)


def _entry(
    id: str, name: str, chat: Listed, line: int | None, reading: Reading, doubts: Sequence[str] = ()
) -> Entry:
    rows = [(line, record) for record in (*chat.sent, *chat.reply)]
    return Entry(id, name, partial(_transcript, rows, chat.data, id, name, reading, doubts))


def _plain(value: Any, depth: int = 0) -> Any:
    """Parquet also has dates, decimals and bytes."""
    if isinstance(value, dict):
        return {k: _plain(v, depth + 1) for k, v in value.items()} if depth < 8 else None
    if isinstance(value, list):
        return None
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _transcript(
    records: Numbered,
    data: Mapping[str, Any],
    id: str,
    source: str,
    reading: Reading,
    doubts: Sequence[str] = (),
) -> Transcript:
    turns = Turns()
    messages = turns.all(records, source)
    return transcript(Chat(id, source, messages, _plain(data), [*doubts, *turns.doubts()]), reading)
