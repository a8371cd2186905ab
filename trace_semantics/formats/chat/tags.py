"""Finding moves in a message's text by `--pattern`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ...deals.language.moves import DealLanguage
from ...dialogue import Language
from ...syntax import InputError
from .. import cells
from ..amounts import Marks
from ..cells import PROPOSING
from ..format import Reading
from .messages import Found

Patterns = Sequence[tuple[str, re.Pattern[str]]]


def compiled(reading: Reading, language: Language) -> Patterns:
    return [
        (cells.act_named(act, language, reading.acts), re.compile(pattern, re.S))
        for act, pattern in reading.patterns
    ]


def matches(text: str, patterns: Patterns) -> Iterator[tuple[str, re.Match[str]]]:
    """In the order of the text. Of two that overlap, the first wins."""
    found = [(act, m) for act, pattern in patterns for m in pattern.finditer(text) if m[0]]
    end = 0
    for act, match in sorted(found, key=lambda pair: pair[1].start()):
        if match.start() >= end:
            end = match.end()
            if act != "say":
                yield act, match


def tagged(text: str, patterns: Patterns, language: Language, marks: Marks) -> list[Found]:
    return [
        Found(act, language.through(act, partial(_content, m, act, marks)), m[0])
        for act, m in matches(text, patterns)
    ]


def _content(match: re.Match[str], act: str, marks: Marks, language: Language) -> Any:
    deals = isinstance(language, DealLanguage)
    if act == "end" or (deals and act not in (*PROPOSING, "prefer", "limit")):
        return None
    named = {name: text for name, text in match.groupdict().items() if text and text.strip()}
    if named and "content" not in named and deals and act in PROPOSING:
        return cells.content(language, act, named, marks)
    text = named.get("content") or next(filter(None, match.groups()), "")
    if not match.re.groups and act == "propose":
        hint = "put it in brackets, as in <offer>(?P<price>.*?)</offer>"
        raise InputError("the pattern for propose has no group for what is proposed", hint=hint)
    return cells.content(language, act, text, marks)
