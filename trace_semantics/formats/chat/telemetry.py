"""OpenTelemetry's spans and log records, as the requests to a model that they tell of."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..cells import text_of
from ..format import expecting
from ..source import Source
from .history import MOST_OPEN, Request
from .shapes import Listed, decoded, first, listed

_NESTS = (
    *("resourceSpans", "scopeSpans", "spans", "resourceLogs", "scopeLogs", "logRecords"),
    *("resource_spans", "scope_spans", "resource_logs", "scope_logs", "log_records"),
)
_MESSAGES = ("gen_ai.input.messages", "gen_ai.output.messages")
_INDEXED = re.compile(r"gen_ai\.(prompt|completion)\.(\d+)\.(?:tool_calls\.(\d+)\.)?(.+)")
_EVENT = re.compile(r"gen_ai\.(?:(\w+)\.message|choice)")
_SPACE = re.compile(r"\s*")

Span = dict[str, Any]


def is_telemetry(record: Any) -> bool:
    if not isinstance(record, dict):
        return False
    if isinstance(first(record, _NESTS), list) and record.get("messages") is None:
        return "spans" not in record or any(map(is_telemetry, record["spans"] or ()))
    attributes = record.get("attributes")
    if attributes is not None and first(record, ("traceId", "trace_id", "context")) is not None:
        return record.get("messages") is None
    named = attributes if isinstance(attributes, dict) else record
    return any(key in named for key in (*_MESSAGES, "gen_ai.prompt.0.role"))


def printed(source: Source) -> list[tuple[None, Any]]:
    """What the SDK's console exporter prints: indented objects, one after another."""
    text, decoder, values, at = source.text, json.JSONDecoder(), list[Any](), 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except (ValueError, RecursionError):
        return []
    return [(None, value) for value in values] if all(map(is_telemetry, values)) else []


class Spans:
    """Hears spans as they end. A request that is logged as events takes several records."""

    def __init__(self, source: Source) -> None:
        self.source, self.heard = source, dict[str, None]()
        self.events = dict[str, tuple[int | None, Span]]()
        self.answered: str | None = None  # the span whose choices are coming in

    def requests(self, records: Iterable[Any], line: int | None) -> list[Request]:
        with expecting("this span", str(self.source.path)):
            spans = sorted((span for each in records for span in _spans(each)), key=_time)
            return [request for span in spans for request in self._hear(span, line)]

    def rest(self) -> list[Request]:
        with expecting("this span", str(self.source.path)):
            return [r for line, span in self.events.values() for r in self._request(span, line)]

    def _hear(self, span: Span, line: int | None) -> Iterator[Request]:
        event, key = _EVENT.fullmatch(_name(span)), _id(span, "span")
        choice = bool(event and not event[1])
        if self.answered is not None and not (choice and key == self.answered):
            (begun, whole), self.answered = self.events.pop(self.answered), None
            yield from self._request(whole, begun)
        if event:
            self.events.setdefault(key, (line, {**span, "events": []}))[1]["events"].append(span)
            self.answered = key if choice else None
        else:
            yield from self._request(span, line)

    def _request(self, span: Span, line: int | None) -> Iterator[Request]:
        attributes, trace = _attributes(span), _id(span, "trace")
        events = span.get("events") or ()
        for event in events:
            attributes = _attributes(event) | attributes
        chat = _whole(attributes) or _indexed(attributes) or _from_events(events)
        around = attributes.get("gen_ai.operation.name") in ("invoke_agent", "invoke_workflow")
        if not chat or (around and trace in self.heard):  # it sums up the requests within it
            return
        if trace and not around:
            self.heard[trace] = None
            if len(self.heard) > MOST_OPEN:
                del self.heard[next(iter(self.heard))]
        conversation = text_of(first(attributes, ("gen_ai.conversation.id", "session.id")))
        data = {k: v for k, v in attributes.items() if not k.startswith(("gen_ai.", "llm."))}
        data["model"] = first(attributes, ("gen_ai.request.model", "gen_ai.response.model"))
        id = conversation or trace or self.source.id
        yield Request(id, chat._replace(data=data), line, conversation, trace)


def _spans(record: Span) -> Iterator[Span]:
    if (inner := first(record, _NESTS)) is None:
        yield record
    for each in inner or ():
        yield from _spans(each)


def _time(span: Span) -> str:
    keys = ("endTimeUnixNano", "end_time_unix_nano", "end_time", "timeUnixNano", "timestamp")
    return str(first(span, keys) or "").zfill(40)


def _id(span: Span, of: str) -> str:
    context = span.get("context")
    return text_of(first(context if isinstance(context, dict) else span, (f"{of}Id", f"{of}_id")))


def _name(event: Span) -> str:
    name = first(event, ("eventName", "event_name", "name"))
    return text_of(name or _attributes(event).get("event.name"))


def _plain(value: Any) -> Any:
    """A value out of OTLP's wrappers, such as `{"stringValue": …}`."""
    if not isinstance(value, dict):
        return value
    for key, inner in value.items():
        kind = key.replace("_v", "V")
        if inner is None:
            continue
        if kind == "arrayValue":
            return [_plain(each) for each in inner.get("values") or ()]
        if kind == "kvlistValue":
            return _pairs(inner.get("values") or ())
        if kind in ("stringValue", "intValue", "doubleValue", "boolValue", "bytesValue"):
            return int(inner) if kind == "intValue" else inner
    return value or None


def _pairs(pairs: Iterable[Any]) -> Span:
    items = (x if isinstance(x, tuple) else (x["key"], x.get("value")) for x in pairs)
    return {key: _plain(value) for key, value in items}


def _attributes(span: Span) -> Span:
    given = decoded(span.get("attributes", span)) or {}
    return _pairs(given) if isinstance(given, list) else dict(given)


def _whole(attributes: Span) -> Listed | None:
    sent = decoded(first(attributes, (_MESSAGES[0], "gen_ai.prompt")))
    reply = decoded(first(attributes, (_MESSAGES[1], "gen_ai.completion")))
    for key in _MESSAGES:
        if isinstance(decoded(attributes.get(key)), str):
            raise ValueError(f"{key} is not valid JSON; a limit on its length may have cut it")
    if isinstance(sent, str):
        sent = [{"role": "user", "content": sent}]
    chat = listed({"messages": sent or [], _MESSAGES[1]: reply})
    return chat if chat and (chat.sent or chat.reply) else None


def _indexed(attributes: Span) -> Listed | None:
    sides: dict[str, dict[int, Span]] = {"prompt": {}, "completion": {}}
    for key, value in attributes.items():
        if match := _INDEXED.fullmatch(key):
            side, index, call, name = match.groups()
            role = "user" if side == "prompt" else "assistant"
            into = sides[side].setdefault(int(index), {"role": role, "content": None})
            if call:
                into = into.setdefault("calls", {}).setdefault(int(call), {})
            elif name.startswith("function_call."):
                into = into.setdefault("function_call", {})
            parts = decoded(value) if name == "content" else None
            typed = isinstance(parts, list) and all("type" in str(part) for part in parts)
            name = "content" if name == "user" else name  # a prompt that is no chat
            into[name.rpartition(".")[2]] = parts if typed else value
    sent, reply = (
        [{"tool_calls": _in_order(each.pop("calls", {})), **each} for each in _in_order(side)]
        for side in sides.values()
    )
    return listed({"messages": sent, "choices": reply}) if sent or reply else None


def _in_order(numbered: dict[int, Span]) -> list[Span]:
    return [numbered[index] for index in sorted(numbered)]


def _from_events(events: Iterable[Span]) -> Listed | None:
    sent, reply = list[Span](), list[Span]()
    for event in events:
        if match := _EVENT.fullmatch(_name(event)):
            attributes = _attributes(event)
            body = decoded(_plain(event.get("body")) or attributes.get("gen_ai.event.content"))
            body = body if isinstance(body, dict) else {"content": body} if body else attributes
            calls, body = body.get("tool_calls"), decoded(body.get("message", body))
            body = body if isinstance(body, dict) else {"content": body}
            body = {"tool_calls": calls, **body} if calls else body  # a choice's may lie beside it
            (sent if match[1] else reply).append({"role": match[1] or "assistant", **body})
    return listed({"messages": sent, "choices": reply}) if sent or reply else None
