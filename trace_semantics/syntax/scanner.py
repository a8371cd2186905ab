"""Reading one line of a transcript token by token, and writing names so that they read back."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import TypeVar
from unicodedata import category, normalize

from .commas import Mark, marks
from .errors import InputError, Place, suggestion
from .numbers import exact

T = TypeVar("T")

MAX_DEPTH = 50
MAX_TIME = 10**15

_QUOTES = '"“”„«»'
# What other keyboards and autocorrection put in place of our punctuation.
_LOOKALIKES = {"：": ":", "，": ",", "（": "(", "）": ")", "−": "-", "→": "->", "…": "..", "×": "*"}
_LOOKALIKES |= {"¬": "~", "～": "~", "∼": "~", "∧": "&", "∨": "|", "⊃": "->", "⇒": "=>", "←": "<-"}
# Not \w, which leaves out the vowel signs of many scripts.
_LETTER = rf"[^\s\x00-/:-@\[-^`{{-\x9f{_QUOTES}‘’–—\u200b\ufeff{''.join(_LOOKALIKES)}]"
_HALF = r"[\ud800-\udfff]"
"""Half of a surrogate pair. A file has it as an escape, which needs quotes."""
_NAME = re.compile(rf"{_LETTER}+(?:-+{_LETTER}+)*")
_WORD = re.compile(rf"{_LETTER}+")
_QUOTED = rf"[{_QUOTES}]((?:[^\\{_QUOTES}]|\\.)*+)[{_QUOTES}]"
_ESCAPE = rf"\\([\\{_QUOTES}‘’])|\\u(?![dD][89a-fA-F])([0-9a-fA-F]{{4}})|[‘’]"
_UNSAFE = rf"([\\{_QUOTES}‘’])|[\x00-\x1f\x7f-\x9f\u2028\u2029]"
_NUMBER = re.compile(r"[-+−]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?")
_SPACE = re.compile(r"[\s\u200b\ufeff]*")

DASHES = ("--", "—", "–")
KEYWORDS = frozenset({"protocol", "agents", "field", "format", "end"})


def quote(name: str, keywords: Collection[str] = ()) -> str:
    """A name as a transcript has it: bare where it can be, and otherwise in quotes."""
    whole = name.isascii() or not re.search(_HALF, name)
    if whole and _NAME.fullmatch(name) and name.lower() not in keywords:
        return name
    escaped = re.sub(_UNSAFE, lambda m: "\\" + (m[1] or f"u{ord(m[0]):04x}"), name)
    return f'"{escaped}"'


def composed(name: str, known: Collection[str] = ()) -> str:
    """A program's name as a transcript's would be read, with each accent joined to its letter."""
    return name if name in known else normalize("NFC", name)


def _unescape(match: re.Match[str]) -> str:
    return match[1] or (chr(int(match[2], 16)) if match[2] else "'")


class Scanner:
    """A position in a line. Each method reads one thing, or says what was expected there."""

    __slots__ = ("at", "depth", "line", "source", "text")

    def __init__(self, text: str, source: str = "", line: int | None = None) -> None:
        self.text, self.source, self.line = text, source, line
        self.depth = 0
        self.move_to(0)

    def move_to(self, position: int) -> None:
        """Go to the first token at or after a position."""
        text = self.text
        if position < len(text) and not " " < text[position] <= "~":
            space = _SPACE.match(text, position)
            position = space.end() if space else position
        self.at = position

    @property
    def done(self) -> bool:
        """Whether only a comment or spoken words are left."""
        text, at = self.text, self.at
        if at >= len(text) or text[at] == "#":
            return True
        return text.startswith(DASHES, at) and (at == 0 or text[at - 1].isspace())

    def place(self, at: int | None = None) -> Place:
        return Place(self.source, self.line, (self.at if at is None else at) + 1, self.text)

    def error(self, message: str, at: int | None = None, hint: str = "") -> InputError:
        return InputError(message, self.place(at), hint)

    def expected(self, what: str, hint: str = "") -> InputError:
        token = _NAME.match(self.text, self.at)
        found = token[0][:40] if token else self.text[self.at : self.at + 1]
        if found in ("'", "‘", "’"):
            hint = 'a name that holds spaces or punctuation takes double quotes: "like this"'
        elif len(found) == 1 and category(found) == "Sc":
            hint = "write a number with no currency sign or separator, as in 1200"
        elif mark := self._mark(self.at):
            form = "no separator, as in 1200" if mark == "thousands" else "a point, as in 1.5"
            hint = f"write a number with {form}"
        found = repr(found) if found else "the end of the line"
        return self.error(f"expected {what}, found {found}", hint=hint)

    def take(self, symbol: str) -> bool:
        """Read this punctuation, if it comes next."""
        if self.text.startswith(symbol, self.at):
            if symbol == "-" and self.done:
                return False
            self.move_to(self.at + len(symbol))
        elif _LOOKALIKES.get(self.text[self.at : self.at + 1]) == symbol:
            self.move_to(self.at + 1)
        else:
            return False
        return True

    def expect(self, symbol: str, hint: str = "") -> None:
        if not self.take(symbol):
            raise self.expected(repr(symbol), hint)

    def peek(self) -> str:
        """The next bare word in lower case, or nothing."""
        match = _NAME.match(self.text, self.at)
        return match[0].lower() if match else ""

    def keyword(self, *words: str) -> str | None:
        """Read one of these words in any case, if it comes next."""
        match = _NAME.match(self.text, self.at)
        if match is None or (word := match[0].lower()) not in words:
            return None
        self.move_to(match.end())
        return word

    def choice(self, what: str, words: Collection[str]) -> str:
        """Read one of these words in any case."""
        if word := self.keyword(*words):
            return word
        raise self.expected(what, suggestion(self.peek(), words))

    def name(self, what: str = "a name", *, hyphens: bool = True) -> str:
        """Read a name, bare or in quotes."""
        if match := (_NAME if hyphens else _WORD).match(self.text, self.at):
            name = match[0]
        elif match := re.compile(_QUOTED).match(self.text, self.at):
            name = re.sub(_ESCAPE, _unescape, match[1])
            if not name:
                raise self.error(f"expected {what}, found empty quotes")
        elif self.at_quote():
            raise self.error("this quotation is never closed", hint='end it with "')
        else:
            raise self.expected(what)
        self.move_to(match.end())
        return normalize("NFC", name)

    def among(self, what: str, names: Collection[str]) -> str:
        """Read one of these names; `what` is such as "an agent"."""
        start, name = self.at, self.name(what)
        if name not in names:
            raise self.error(f"{quote(name)} is not {what}", start, suggestion(name, names))
        return name

    def at_quote(self) -> bool:
        return self.text.startswith(tuple(_QUOTES), self.at)

    def at_number(self, *, hyphens: bool = True) -> bool:
        """Whether a numeral comes next, and not a name that starts with digits."""
        number = _NUMBER.match(self.text, self.at)
        if number is None:
            return False
        rest = (_NAME if hyphens else _WORD).match(self.text, number.end() - 1)
        return rest is None or rest.end() == number.end()

    def numeral(self, what: str = "a number") -> str:
        match = _NUMBER.match(self.text, self.at)
        if match is None:
            raise self.expected(what)
        self.move_to(match.end())
        return match[0].replace("−", "-")

    def number(self, what: str = "a number") -> int | Fraction:
        start, numeral = self.at, self.numeral(what)
        try:
            return exact(numeral)
        except ValueError as error:
            raise self.error(str(error), start) from None

    def time(self) -> int:
        start, time = self.at, self.number("a time")
        if not isinstance(time, int) or not 1 <= time <= MAX_TIME:
            raise self.error("a time is a whole number from 1 to 10^15", start)
        return time

    def _mark(self, at: int) -> Mark | None:
        return marks(self.text).get(at) if self.text[at + 1 : at + 2].isdecimal() else None

    def require_plain_comma(self, at: int, *, decimals: bool) -> None:
        """Refuse the comma of 1,200 and, where items may be decimals, that of 1,5."""
        if (mark := self._mark(at)) == "thousands":
            hint = "write 1200 for one number, or 1, 200 with a space for two"
            raise self.error("this comma may separate thousands or items", at, hint)
        if mark and decimals:
            hint = "write 1.5 for one number, or 1, 5 with a space for two"
            raise self.error("this comma may be a decimal comma or separate items", at, hint)

    def comma(self, *, decimals: bool = False) -> bool:
        """Read the comma between two items, if it comes next."""
        self.require_plain_comma(self.at, decimals=decimals)
        return self.take(",")

    def listed(self, item: Callable[[], T], *, decimals: bool = False) -> list[T]:
        """Read one item or more, with commas between."""
        items = [item()]
        while self.comma(decimals=decimals):
            items.append(item())
        return items

    def rest(self) -> str:
        """Read all that is left of the line."""
        text, self.at = self.text[self.at :].rstrip(), len(self.text)
        return text

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Count one level of brackets against the limit."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"this nests more than {MAX_DEPTH} deep, which is the limit")
        yield
        self.depth -= 1
