"""From records in any shape to messages."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...syntax import InputError, Place
from ...syntax.wording import clipped, listing
from ..cells import text_of
from . import shapes
from .messages import Call, Message
from .shapes import PARTS, ROLES, decoded, first, unwrapped

Record = Mapping[str, Any]
Numbered = Iterable[tuple[int | None, Any]]
"""Records, each with its line if the file is JSON Lines."""


class Turns:
    """Reads one chat's records in order. It recalls the tools called, and notes what it drops."""

    def __init__(self) -> None:
        self.number, self.tools, self.after_result = 0, dict[str, str](), False
        self.dropped = dict[str, dict[int, None]]()
        self.named, self.nameless = dict[str, set[str]](), list[int]()
        self.runners = dict[int, str]()  # who ran the calls of each message, in AutoGen 0.2

    def all(self, records: Numbered, source: str) -> list[Message]:
        messages = list[Message]()
        for line, record in records:
            if isinstance(record, InputError):
                raise record
            try:
                messages += self.read(record, line)
            except InputError as error:
                raise InputError(error.message, Place(source, line), error.hint) from None
        return self._with_callers(messages)

    def _with_callers(self, messages: list[Message]) -> list[Message]:
        """AutoGen 0.2 names no caller. Of two agents, it is the one that did not run the call."""
        agents, callers = {*self.named, *self.runners.values()}, dict[int, str]()
        for number in self.nameless if len(agents) == 2 else ():
            if runner := self.runners.get(number):
                callers[number] = min(agents - {runner})
        self.nameless = [number for number in self.nameless if number not in callers]
        return [
            m._replace(speaker=callers[m.number]) if m.number in callers else m for m in messages
        ]

    def read(self, record: Any, line: int | None = None) -> list[Message]:
        """The messages in one record, which may be a whole response."""
        record, messages = unwrapped(record), list[Message]()
        whole = isinstance(record, dict) and not shapes.is_message(record)
        chat = shapes.listed(record) if whole else None
        for each in [*chat.sent, *chat.reply] if chat else [record]:
            self.number += 1
            try:
                found = list(self._message(self._chosen(unwrapped(each))))
            except InputError as error:
                raise InputError(f"message {self.number}: {error.message}") from None
            except (TypeError, RecursionError):
                raise InputError(f"message {self.number}: this is not text or JSON") from None
            self.after_result = found[-1].role == "tool" if found else self.after_result
            model = text_of(record.get("model")) if chat else ""
            messages += (
                message._replace(
                    number=self.number,
                    line=line,
                    model=message.model or model * (message.role == "assistant"),
                )
                for message in found
            )
        return messages

    def doubts(self) -> list[str]:
        doubts = [
            f"{what} is passed over (message {listing(numbers, most=4)})"
            for what, numbers in self.dropped.items()
        ]
        if self.nameless and any("assistant" in roles for roles in self.named.values()):
            doubts.append(
                "a call names no speaker, though other turns do, and counts as the assistant's "
                f"(message {listing(self.nameless, most=4)}); --speakers assistant=AGENT renames"
            )
        return doubts

    def _drop(self, what: str) -> None:
        self.dropped.setdefault(what, {})[self.number] = None

    def _chosen(self, record: Any) -> Record:
        if not isinstance(record, dict):
            raise InputError("this is not an object with a role or name, and content")
        choices = record.get("choices")
        if not isinstance(choices, list) or not choices or shapes.is_message(record):
            return record
        if len(choices) > 1:
            self._drop("every choice but the first")
        return self._chosen(choices[0])

    def _message(self, record: Record) -> Iterator[Message]:
        named, kind = text_of(first(record, ("role", "from"))), text_of(record.get("type"))
        role = ROLES.get((named or kind).lower(), named.lower())
        speaker = next(filter(None, (text_of(record.get(key)) for key in shapes.SPEAKER)), "")
        content = first(record, shapes.CONTENT)
        if "unspoken" in (role, ROLES.get(kind)):
            return
        self._note_name(record, role)
        if not named and PARTS.get(kind) in ("call", "result", "private"):
            yield from self._said(Message("assistant", role="assistant"), [record], {})
        elif role == "result":
            yield from self._results(record)
        elif role == "summary":  # AutoGen repeats the results that it has just listed
            yield from () if self.after_result else self._results(record)
        elif role == "call":
            calls = [self._written_call(each) for each in _several(decoded(content))]
            yield Message(
                text_of(record.get("name")) or "assistant", "", (*calls,), role="assistant"
            )
        elif not named and kind and not role and content is None:
            self._drop(f"an item of type {clipped(kind, 40)}")
        else:
            if not role:  # AutoGen's chat messages tell only whether a model was used
                role = "assistant" if record.get("models_usage") or speaker == "assistant" else ""
            elif not speaker or (speaker == record.get("from") and role in ("user", "assistant")):
                speaker = role
            if not speaker:
                raise InputError("this has no role or name")
            if record.keys().isdisjoint((*shapes.CONTENT, *shapes.CALLS, "refusal", "audio")):
                raise InputError("this has no content")
            if kind.startswith("StructuredMessage"):
                content = _written(content)
            if isinstance(content, dict) and not content.keys() & {"text", "type"}:
                raise InputError("its content is neither text nor a list of parts")
            turn = Message(speaker, role=role, model=text_of(record.get("model")))
            yield from self._said(turn, content, record)

    def _note_name(self, record: Record, role: str) -> None:
        name = text_of(record.get("name"))
        if name and record.get("tool_responses"):
            self.runners[self.number - 1] = name
        elif name and role in ("user", "assistant"):
            self.named.setdefault(name, set()).add(role)
        elif record.get("role") == "assistant" and _listed_calls(record):
            self.nameless.append(self.number)

    def _said(self, turn: Message, content: Any, record: Record) -> Iterator[Message]:
        """A turn, cut where the result of a tool or a refusal comes between its parts."""
        extras = record.get("additional_kwargs")
        extras = extras if isinstance(extras, dict) else {}
        listed = _listed_calls(record) or _listed_calls(extras)
        ids = {_id(call) for call in listed} - {""}
        turn = turn._replace(refusal=record.get("stop_reason") == "refusal")
        texts, calls = list[str](), list[Call]()

        def so_far() -> Iterator[Message]:
            if calls or any(texts):
                yield turn._replace(text=text_of("".join(texts)), calls=tuple(calls))
            del texts[:], calls[:]

        for part in _several(content):
            kind = _kind(part)
            if kind == "text":
                texts.append(_words(part))
            elif kind == "call":  # LangChain keeps a call among the parts, and lists it too
                calls += [] if _id(part) in ids else [self._call(part)]
                if (outcome := first(part, ("output", "error"))) and part.get("type") == "mcp_call":
                    yield from so_far()
                    yield self._result({"name": part.get("name"), "output": _written(outcome)})
            elif kind == "result":
                yield from so_far()
                yield self._result(part)
            elif kind == "refusal":
                yield from so_far()
                yield turn._replace(text=_words(part), refusal=True)
            elif kind != "private":
                self._drop(f"a part of type {clipped(kind, 40)}")
        calls += map(self._call, listed)
        refusal = text_of(record.get("refusal") or extras.get("refusal"))
        if record.get("audio"):
            self._drop("a part of type audio")
        if not (calls or refusal) and (content == "" or (turn.refusal and not content)):
            yield turn
        yield from so_far()
        if refusal:
            yield turn._replace(text=refusal, refusal=True)

    def _call(self, call: Any) -> Call:
        if not isinstance(call, dict):
            raise InputError("a call of a tool is not an object")
        inner = first(call, ("function", "custom"))
        body = inner if isinstance(inner, dict) else call
        name = text_of(first(body, shapes.TOOL)) or "unnamed"
        arguments = first(body, shapes.ARGUMENTS)
        if call.get("type") == "invalid_tool_call" and not arguments:
            arguments = "invalid"
        if isinstance(arguments, list) and all(isinstance(x, tuple) for x in arguments):
            arguments = dict(arguments)  # a Parquet map
        if id := _id(call):
            self.tools[id] = name
        return Call(name, arguments)

    def _written_call(self, call: Any) -> Call:
        if isinstance(call, dict):
            return self._call(call)
        self._drop("a call that is not valid JSON")
        return Call("unnamed", call)

    def _results(self, record: Record) -> Iterator[Message]:
        parts = _several(record.get("tool_responses") or first(record, shapes.CONTENT))
        several = parts and all(_kind(part) == "result" for part in parts)
        yield from map(self._result, parts if several else [record])

    def _result(self, result: Record) -> Message:
        name = self.tools.get(_id(result)) or text_of(first(result, shapes.TOOL)) or "tool"
        texts = []
        for part in _several(first(result, (*shapes.RESULT, "parts", "text"))):
            if isinstance(part, dict) and not part.get("type"):
                texts.append(_words(part) if _kind(part) == "text" else _written(part))
            elif (kind := _kind(part)) == "text":
                texts.append(_words(part))
            elif kind != "private":
                self._drop(f"a part of type {clipped(kind, 40)}")
        return Message(name, text_of("".join(texts)), role="tool")


def _several(value: Any) -> list[Any]:
    return [x for x in (value if isinstance(value, list | tuple) else [value]) if x is not None]


def _id(record: Any) -> str:
    return text_of(first(record, shapes.CALL_ID)) if isinstance(record, dict) else ""


def _listed_calls(record: Record) -> list[Any]:
    return [call for key in shapes.CALLS for call in _several(decoded(record.get(key)) or None)]


def _kind(part: Any) -> str:
    """One of the kinds in `PARTS`, or else the part's own name for itself."""
    if not isinstance(part, dict):
        return "text"
    if part.get("thought") is True or part.get("refusal") is True:
        return "refusal" if part.get("refusal") else "private"
    if kind := text_of(part.get("type")):
        return PARTS.get(kind, kind)
    if part.get("arguments") is not None:
        return "call"
    if first(part, ("call_id", "tool_call_id")) is not None:
        return "result"
    if isinstance(part.get("text"), str):
        return "text"
    return next((f"“{key}”" for key, value in part.items() if value is not None), "unknown")


def _words(part: Any) -> str:
    words = first(part, ("text", "content", "refusal")) if isinstance(part, dict) else part
    return _written(words.get("value", words) if isinstance(words, dict) else words)


def _written(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)
