"""Reading a call of a tool as a move: the tool is the act, and its arguments are the issues."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from ...deals.language.moves import DealLanguage
from ...dialogue import Language
from ...syntax import InputError
from ...syntax.wording import listing
from .. import cells
from ..amounts import Marks
from ..cells import PROPOSING, folded
from ..format import Reading
from .messages import Call, Found, public
from .tags import Patterns, matches

_WORDS = ("message", "text", "reason", "comment", "note", "explanation", "justification")
_PRIVATE = ("reasoning", "rationale", "thinking", "thought", "thoughts")
_ID = re.compile(r"(?:^|[_-])(?:id|ID)$|[a-z]I[dD]$")
_ANSWER = re.compile(r"(?:is_?)?(?:accept|agree|approve|confirm|decision)", re.I)
_WHOLE = ("content", "proposal", "offer")
_DEEPEST = 5


def span(call: Call) -> str:
    arguments = call.arguments
    given = (
        arguments
        if isinstance(arguments, str)
        else json.dumps(arguments, ensure_ascii=False, default=str)
    )
    return f"{call.name}({'' if arguments in (None, {}) else given})"


def spoken(call: Call) -> str:
    """The public text among a call's arguments."""
    try:
        values = [v for k, v in _arguments(call.arguments).items() if folded(k) not in _PRIVATE]
    except InputError:  # a custom tool takes plain text
        values = [call.arguments]
    return "\n".join(public(value) for value in values if isinstance(value, str))


class Tools:
    """Reads the calls of one chat, and notes the tools and arguments that meant nothing to it."""

    def __init__(self, language: Language, reading: Reading, patterns: Patterns) -> None:
        self.patterns, self.called = patterns, set[str]()
        self.language, self.reading, self.issues = language, reading, cells.issues_of(language)
        self.ours = {folded(name): name for name in self.issues}
        for ours, theirs in reading.columns.items():
            if folded(theirs) in self.ours and folded(ours) not in self.ours:
                ours, theirs = theirs, ours
            self.ours[folded(theirs)] = self.ours.get(folded(ours), ours)
        self.unmapped, self.unused = dict[str, bool](), dict[str, None]()

    def read(self, call: Call) -> Found:
        self.called.add(folded(call.name))
        if (act := self._act(call.name)) is None:
            tagged = any(matches(spoken(call), self.patterns))
            self.unmapped[call.name] = tagged or self.unmapped.get(call.name, False)
            return Found("say", None, span(call))
        try:
            arguments = dict(self._flat(_arguments(call.arguments)))
            to = self._addressee(arguments)
            content = self.language.through(act, partial(self._content, act, arguments))
            return Found(act, content, span(call), to)
        except InputError as error:
            if act == "limit" and not any(act in pair for pair in self.reading.acts):
                self.unmapped[call.name] = False  # some other tool, which only shares the name
                return Found("say", None, span(call))
            return Found(act, None, span(call), fault=str(error))

    def doubts(self) -> Iterator[str]:
        for name, tagged in self.unmapped.items():
            hint = f"if it makes a move, give --acts {name}=ACT"
            if tagged:
                hint = f"a pattern matches in them, so if they are spoken, give --acts {name}=say"
            yield f"calls of the tool {name} are read as talk; {hint}"
        if self.unused:
            yield (
                f"no issue is named {listing(self.unused, 'or', most=6)}, so that argument is "
                "passed over; --columns ISSUE=ARGUMENT renames one"
            )

    def speaks(self, call: Call) -> bool:
        return self._act(call.name) == "say"

    def remark(self, call: Call) -> str:
        """What a call that makes a move also says, in an argument such as `message`."""
        given = self._given(call) if self._act(call.name) else {}
        said = (v for k, v in given.items() if folded(k) in _WORDS and k not in self.issues)
        return "\n".join(public(value) for value in said if isinstance(value, str))

    def names_an_issue(self, call: Call) -> bool:
        return not self.issues.keys().isdisjoint(self._given(call))

    def _given(self, call: Call) -> dict[str, Any]:
        try:
            return dict(self._flat(_arguments(call.arguments)))
        except InputError:
            return {}

    def never_called(self, act: str) -> list[str]:
        """The tools that `--acts` maps to an act, and that this chat does not call."""
        pairs = (pair for a, b in self.reading.acts for pair in ((a, b), (b, a)))
        return [tool for tool, to in pairs if folded(to) == act and folded(tool) not in self.called]

    def _act(self, tool: str) -> str | None:
        mapped = {folded(name) for pair in self.reading.acts for name in pair}
        for name in tool, tool.replace("_", "-"):
            try:
                return cells.act_named(name, self.language, self.reading.acts)
            except InputError:
                if folded(name) in mapped:  # to something that is no act
                    raise
        return None

    def _flat(self, arguments: Mapping[str, Any], depth: int = 0) -> Iterator[tuple[str, Any]]:
        """Under our names. An object such as `terms` or `offer` gives up what it holds."""
        names = set[str]()
        for key, value in arguments.items():
            nested = isinstance(value, Mapping) and depth < _DEEPEST
            for name, part in (
                self._flat(value, depth + 1)
                if nested
                else [(self.ours.get(folded(key), key), value)]
            ):
                if name in names:
                    raise InputError(f"it gives {name} twice")
                if part is not None:
                    names.add(name)
                    yield name, part

    def _addressee(self, arguments: dict[str, Any]) -> Any:
        keys = ("to", *self.language.envelope) if self.language.envelope else ()
        return next((arguments.pop(key) for key in keys if key in arguments), None)

    def _content(self, act: str, arguments: Mapping[str, Any], language: Language) -> Any:
        marks = Marks(self.reading.decimal)
        words = (*_WORDS, *_PRIVATE)
        given = {k: v for k, v in arguments.items() if k in self.issues or folded(k) not in words}
        deals = isinstance(language, DealLanguage)
        if act in ("say", "end") or (deals and act in ("withdraw", "enter")):
            return None
        if (
            isinstance(language, DealLanguage)
            and act == "prefer"
            and set(given) == {"less", "more"}
        ):
            return cells.preference(language, given["less"], given["more"], marks)
        sole = next(iter(given)) if len(given) == 1 else None
        if not deals or act not in PROPOSING or (sole in _WHOLE and sole not in self.issues):
            if len(given) > 1 and "content" not in given:
                raise InputError("it has several arguments, and none is called content")
            return cells.content(language, act, given.get(sole or "content", ""), marks)
        terms = {k: v for k, v in given.items() if k in self.issues or not self.issues}
        if not self.issues:  # an id, or an answer's flag, would pass for an issue
            flags = [k for k, v in terms.items() if isinstance(v, bool) and act != "propose"]
            terms = {k: v for k, v in terms.items() if k not in flags and not _ID.search(k)}
        for name, value in given.items():
            if value is False and name not in terms and _ANSWER.match(name) and act == "accept":
                raise InputError(f"its {name} is false, which may mean the opposite")
        self.unused |= dict.fromkeys(name for name in given if name not in terms)
        if not terms and act == "propose":
            raise InputError("none of its arguments is an issue")
        return cells.content(language, act, terms, marks)


def _arguments(given: Any) -> Mapping[str, Any]:
    if isinstance(given, str):
        try:
            given = json.loads(given, parse_float=Decimal) if given.strip() else None
        except (ValueError, RecursionError):
            raise InputError("its arguments are not valid JSON") from None
    if given is not None and not isinstance(given, Mapping):
        raise InputError("its arguments are not an object")
    return given or {}
