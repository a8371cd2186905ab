"""One message, as a program has it in hand, through the readers of chats."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..dialogue import Language, Move
from ..dialogue.envelope import spoken_after
from ..dialogue.transcript import tidy
from ..formats.amounts import Marks
from ..formats.chat import shapes, tags
from ..formats.chat.calls import Tools, spoken
from ..formats.chat.messages import Call, Found, Message, public
from ..formats.chat.moves import merged, move_of
from ..formats.chat.turns import Turns
from ..formats.format import Reading

_DEEPEST = 50


class Parts(NamedTuple):
    """A message's public words, and the moves that its calls and tags make, as yet untimed."""

    words: str
    moves: list[Move]


def taken_apart(speaker: str, message: Any, language: Language, reading: Reading) -> Parts:
    """Whatever cannot be taken apart may have been an offer, and so is an unread move."""
    patterns, turns, words = tags.compiled(reading, language), Turns(), ""
    tools = Tools(language, reading, patterns)
    try:
        pieces = _pieces(message, turns)
        calls = [call for piece in pieces for call in piece.calls]
        texts = (public(piece.text) for piece in pieces if not piece.refusal)
        words = tidy("\n".join(filter(None, (*texts, *(_said_in(c, tools) for c in calls)))))
        tagged = tags.tagged(words, patterns, language, Marks(reading.decimal))
        found = merged(tagged, [_called(call, tools) for call in calls])
        made = [each for each in found if each.act != "say" or each.fault]
        if not made and (lost := next(iter(turns.dropped), None)):
            made = [Found("say", span=lost, fault=lost)]
        moves = [move_of(0, Message(speaker), each, "", language) for each in made]
        spoken_after(language, moves)  # games may not nest too deep
    except Exception:  # it is the other side's, and any object may raise anything
        moves = [Move(0, speaker, "say", unread=True)]
    return Parts(words, [move._replace(words="") for move in moves])


def _pieces(message: Any, turns: Turns) -> list[Message]:
    """The caller has said who speaks, so the result of a tool will do if there is no more."""
    if message is None or isinstance(message, str):
        return [Message("", message or "")]
    pieces = [piece for record in _records(_plain(message)) for piece in turns.read(record)]
    return [piece for piece in pieces if piece.role != "tool"] or pieces


def _records(value: Any) -> Iterator[Any]:
    """A call or a part of a message may come without the message around it."""
    value = shapes.unwrapped(value)
    for each in map(shapes.unwrapped, value if isinstance(value, list) else [value]):
        if isinstance(each, str):
            yield {"role": "user", "content": each}
        elif not isinstance(each, dict) or shapes.listed(each):
            yield each
        elif isinstance(each.get("function"), dict):
            yield {"role": "assistant", "tool_calls": [each]}
        elif shapes.is_message(each):
            yield each
        elif not each.keys().isdisjoint(("content", "parts", *shapes.CALLS)):
            yield {**each, "role": "assistant"}
        elif "name" in each and not each.keys().isdisjoint(shapes.ARGUMENTS):
            yield {"role": "assistant", "tool_calls": [each]}
        else:
            yield {"role": "assistant", "content": [each.get("message") or each]}


def _plain(value: Any, depth: int = 0) -> Any:
    """An SDK's objects as dicts, even where they stand inside a dict or a list."""
    if depth > _DEEPEST:
        raise RecursionError
    if hasattr(value, "model_dump"):
        value = value.model_dump()
    elif hasattr(value, "__dict__") and not isinstance(value, str | int | float | Mapping | list):
        value = vars(value)
    if isinstance(value, Mapping):
        return {key: _plain(each, depth + 1) for key, each in value.items()}
    return [_plain(each, depth + 1) for each in value] if isinstance(value, list | tuple) else value


def _said_in(call: Call, tools: Tools) -> str:
    return spoken(call) if tools.speaks(call) else tools.remark(call)


def _called(call: Call, tools: Tools) -> Found:
    """An unknown tool that is given an issue's value may well make an offer."""
    found = tools.read(call)
    unknown = call.name in tools.unmapped and tools.names_an_issue(call)
    return found._replace(fault="its tool is unknown") if unknown else found
