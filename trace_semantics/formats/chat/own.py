"""Finding moves by the user's own `reader`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ...dialogue import Language, Move
from ...syntax import InputError
from .. import cells
from .messages import Found, Message

_FORM = "a move is (message, act), then any content, then any span"


def found_by(
    reader: Callable[..., Any], messages: Sequence[Message], language: Language
) -> Mapping[int, list[Found]]:
    """The moves in each message, by its position."""
    name = getattr(reader, "__name__", "reader")
    try:
        rows = list(reader(tuple(messages)))
    except Exception as error:
        raise InputError(f"the reader {name} raised {type(error).__name__}: {error}") from error
    places, found = (
        {id(message): k for k, message in enumerate(messages)},
        defaultdict[int, list[Found]](list),
    )
    for row in rows:
        if not isinstance(row, tuple | list) or not 2 <= len(row) <= 4 or id(row[0]) not in places:
            raise InputError(f"the reader {name} gave {row!r:.80}", hint=_FORM)
        message, act, content, span = row[0], row[1], *(*row[2:], None, None)[:2]
        try:
            if span is not None and (not isinstance(span, str) or span not in message.text):
                raise InputError(f"the span {span!r:.60} is no part of its text")
            act = cells.act_named(str(act), language, ())
            content = language.through(act, partial(_content, act, content))
            found[places[id(message)]].append(Found(act, content, span or message.text))
            language = language.after(Move(0, None, act, content))
        except InputError as error:
            raise InputError(
                f"the reader {name}, at message {message.number}: {error.message}", hint=error.hint
            ) from None
    return found


def _content(act: str, given: Any, language: Language) -> Any:
    """As for `build`, but an offer may be stray, as in any log."""
    if act in ("say", "end"):
        return None
    if act in cells.PROPOSING and cells.issues_of(language) and given is not None:
        return cells.content(language, act, given)
    return language.content(act, given)
