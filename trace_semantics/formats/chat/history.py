"""Joining the requests to a model into conversations. Each repeats what came before it."""

from array import array
from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from .messages import Chat, Message, public
from .shapes import Listed, decoded
from .turns import Turns

MOST_OPEN = 1000
"""A conversation is over once this many others have been heard from since."""


class Request(NamedTuple):
    """`conversation` and `trace` are the log's own ids, where it has them."""

    id: str
    chat: Listed
    line: int | None = None
    conversation: str = ""
    trace: str = ""
    response: str = ""
    follows: str = ""
    """The id of the response that it carries on, where the server keeps the history."""


@dataclass(eq=False)
class _Thread:
    chat: Chat
    marks: list[int]
    asked: int
    """How many of the marks come before the latest reply."""
    keys: tuple[Any, ...] = ()


class _Closed:
    """The keys of the conversations that are over, in eight bytes each."""

    def __init__(self) -> None:
        self.buckets = defaultdict[int, "array[int]"](lambda: array("q"))

    def add(self, key: Any) -> None:
        self.buckets[hash(key) % 1021].append(hash(key))

    def __contains__(self, key: Any) -> bool:
        return hash(key) in self.buckets.get(hash(key) % 1021, ())


class Histories:
    """The conversations that may yet go on."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.open = OrderedDict[_Thread, None]()
        self.by_key = dict[Any, dict[_Thread, None]]()
        self.closed = _Closed()

    def add(self, request: Request) -> Iterator[Chat]:
        """Hear a request, and give up the conversation that it pushes out."""
        turns, (sent, reply, data) = Turns(), request.chat
        asked = turns.all(((request.line, each) for each in sent), self.source)
        messages = asked + turns.all(((request.line, each) for each in reply), self.source)
        chat = Chat(request.id, self.source, messages, data, turns.doubts())
        new = _Thread(chat, list(map(_mark, messages)), len(asked))
        group = request.conversation or request.trace
        digests = _digests(new.marks[: new.asked], request.conversation)
        keys = [("response", request.follows)] if request.follows else [*reversed(digests), group]
        old = next((next(reversed(self.by_key[k])) for k in keys if k in self.by_key), None)
        if old and request.follows:
            self._close(old)
            new = _appended(old, new, _carried(old.chat, new.chat), 0)
        elif old and (joined := _joined(old, new, bool(request.conversation))):
            self._close(old)
            new = joined
        elif old:
            doubt = f"{group} has requests with different histories, which count as separate chats"
            old.chat, new.chat = (_doubting(each.chat, doubt) for each in (old, new))
        elif any(key in self.closed for key in keys):
            doubt = (
                f"this carries on a conversation that was closed after {MOST_OPEN:,} others came "
                "between, and counts as a separate chat; sort the log by conversation"
            )
            new.chat = _doubting(new.chat, doubt)
        elif request.follows:
            new.chat = _doubting(new.chat, unfollowed(request.follows))
        names = (group, request.response and ("response", request.response))
        new.keys = (*_digests(new.marks, request.conversation)[-1:], *filter(None, names))
        self.open[new] = None
        for key in new.keys:
            self.by_key.setdefault(key, {})[new] = None
        if len(self.open) > MOST_OPEN:
            oldest = next(iter(self.open))
            for key in oldest.keys:
                self.closed.add(key)
            yield self._close(oldest)

    def rest(self) -> list[Chat]:
        return [self._close(thread) for thread in list(self.open)]

    def _close(self, thread: _Thread) -> Chat:
        del self.open[thread]
        for key in thread.keys:
            del self.by_key[key][thread]
            if not self.by_key[key]:
                del self.by_key[key]
        return thread.chat


def unfollowed(response: str) -> str:
    return f"this carries on the response {response}, whose messages are not in this chat"


def _mark(message: Message) -> int:
    """What stays the same when a reply comes back as history."""
    calls = [(call.name, _ordered(decoded(call.arguments) or {})) for call in message.calls]
    return hash((message.role, public(message.text).strip(), *calls))


def _ordered(arguments: Any) -> str:
    if isinstance(arguments, Mapping):
        return repr(sorted(pair for pair in arguments.items() if pair[1] is not None))
    return repr(arguments)


def _digests(marks: Sequence[int], conversation: str) -> list[int]:
    """One for each beginning of a history."""
    return list(accumulate(marks, lambda a, b: hash((a, b)), initial=hash(conversation)))[1:]


def _doubting(chat: Chat, *doubts: str) -> Chat:
    """Each kind of doubt is told once, though requests give different places for it."""
    kinds = {doubt.partition(" (message")[0]: doubt for doubt in (*doubts, *chat.doubts)}
    return chat._replace(doubts=list(kinds.values()))


def _joined(old: _Thread, new: _Thread, same: bool) -> _Thread | None:
    """The old thread as the new request carries it on. `same` if the log says that they are one."""
    asked, known = new.marks[: new.asked], len(old.marks)
    sizes = range(min(known, len(asked)), 0, -1)
    shared = next((n for n in sizes if old.marks[-n:] == asked[:n]), 0)
    chat = _carried(old.chat, new.chat)
    if shared == known:
        return _Thread(chat, new.marks, new.asked)
    fresh = all(message.role != "assistant" for message in chat.messages[: new.asked])
    if not shared and asked == old.marks[: old.asked] and (same or not fresh):
        doubt = "a request was made again, and only the later reply is read"
        return _Thread(_doubting(chat, doubt), new.marks, new.asked)
    if not shared and not (same and fresh):
        return None
    return _appended(old, new, chat, shared)


def _carried(before: Chat, chat: Chat) -> Chat:
    return _doubting(chat._replace(id=before.id, data={**before.data, **chat.data}), *before.doubts)


def _appended(old: _Thread, new: _Thread, chat: Chat, shared: int) -> _Thread:
    """The request has only the end of the history, or the server keeps all of it."""
    before, known = old.chat, len(old.marks)
    last = before.messages[-1].number if before.messages else 0
    shift = last - (chat.messages[shared - 1].number if shared else 0)
    added = (each._replace(number=each.number + shift) for each in chat.messages[shared:])
    chat = chat._replace(messages=[*before.messages, *added])
    return _Thread(chat, old.marks + new.marks[shared:], known + new.asked - shared)
