"""Reading a call of a tool as a move: the tool is the act, and its arguments are the issues."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from ...deals.language.moves import DealLanguage
from ...dialogue import Language
from ...syntax import InputError
from ...syntax.wording import listing
from .. import cells
from ..amounts import Marks
from ..cells import PROPOSING, folded
from ..format import Reading
from .messages import Call, Found

_WORDS = ("message", "text", "reason", "comment", "note", "explanation", "justification")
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


class Tools:
    """Reads the calls of one chat, and notes the tools and arguments that meant nothing to it."""

    def __init__(self, language: Language, reading: Reading) -> None:
        self.language, self.reading, self.issues = language, reading, cells.issues_of(language)
        self.ours = {folded(name): name for name in self.issues}
        for ours, theirs in reading.columns.items():
            if folded(theirs) in self.ours and folded(ours) not in self.ours:
                ours, theirs = theirs, ours
            self.ours[folded(theirs)] = self.ours.get(folded(ours), ours)
        self.unmapped, self.unused = dict[str, None](), dict[str, None]()

    def read(self, call: Call) -> Found:
        if (act := self._act(call.name)) is None:
            self.unmapped[call.name] = None
            return Found("say", None, span(call))
        try:
            arguments = dict(self._flat(_arguments(call.arguments)))
            to = self._addressee(arguments)
            return Found(act, self._content(act, arguments), span(call), to)
        except InputError as error:
            if act == "limit" and not any(act in pair for pair in self.reading.acts):
                self.unmapped[call.name] = None  # some other tool, which only shares the name
                return Found("say", None, span(call))
            return Found(act, None, span(call), fault=str(error))

    def doubts(self) -> Iterator[str]:
        for name in self.unmapped:
            hint = f"if it makes a move, give --acts {name}=ACT"
            yield f"calls of the tool {name} are read as talk; {hint}"
        if self.unused:
            yield (
                f"no issue is named {listing(self.unused, 'or', most=6)}, so that argument is "
                "passed over; --columns ISSUE=ARGUMENT renames one"
            )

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

    def _content(self, act: str, arguments: Mapping[str, Any]) -> Any:
        language, marks = self.language, Marks(self.reading.decimal)
        given = {k: v for k, v in arguments.items() if k in self.issues or folded(k) not in _WORDS}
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
        if act != "propose" and not self.issues:  # a flag or an id would pass for an issue
            terms = {
                k: v for k, v in terms.items() if not isinstance(v, bool) and not k.endswith("id")
            }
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
