"""A file to be read, and the dialogues found in it."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TextIO

from ..dialogue import Protocol, Transcript
from ..syntax import InputError, Place
from ..syntax.numbers import MAX_DIGITS

MAX_BYTES = 256 * 2**20
_HEAD = 2**16
_ONE_TO_A_FOLDER = ("game_state", "results_trace", "trace")


@dataclass(frozen=True)
class Source:
    """A file, which is read and decoded at most once however many readers look at it."""

    path: Path

    def error(self, message: str, hint: str = "") -> InputError:
        return InputError(message, Place(str(self.path)), hint)

    @cached_property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def id(self) -> str:
        """The file's stem, or its folder's name where tools give each dialogue a folder."""
        if self.path.name.partition(".")[0] in _ONE_TO_A_FOLDER and self.suffix != ".dlg":
            return os.path.basename(os.path.dirname(os.path.abspath(self.path)))
        return self.path.stem

    @contextmanager
    def opened(self, newline: str | None = None) -> Iterator[TextIO]:
        """The file as a stream of text, for a format that need not hold it whole."""
        try:
            with open(self.path, encoding="utf-8-sig", newline=newline) as file:
                yield file
        except OSError as error:
            raise self.error(error.strerror or str(error)) from None
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 20) : error.start].rpartition(b"\n")[2]
            after = f": see after {near.decode(errors='ignore')!r}" if near else ""
            raise self.error(f"this is not UTF-8 text{after}", "save it as UTF-8") from None

    @cached_property
    def head(self) -> str:
        """The start of the text, to recognise it by."""
        with self.opened() as file:
            return self._checked(file.read(_HEAD))

    @cached_property
    def text(self) -> str:
        if len(self.head) < _HEAD:
            return self.head
        with self.opened() as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise self.error(f"this file is over the limit of {MAX_BYTES // 2**20} MB")
            return self._checked(file.read())

    def _checked(self, text: str) -> str:
        if "\0" in text:
            raise self.error("this is not UTF-8 text: it holds null bytes", "save it as UTF-8")
        if not text or (text.isspace() and len(text) != _HEAD):
            raise self.error("this file is empty")
        return text

    @cached_property
    def is_json(self) -> bool:
        """Whether it starts as JSON does. JSON Lines do too."""
        return self.head.lstrip().startswith(("[", "{"))

    @cached_property
    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except json.JSONDecodeError as error:
            place = Place(str(self.path), error.lineno, error.colno)
            raise InputError(f"this is not valid JSON: {error.msg}", place) from None
        except RecursionError:
            raise self.error("this JSON nests too deep") from None
        except ValueError:
            raise self.error(f"a number may have at most {MAX_DIGITS} digits") from None


@dataclass(frozen=True)
class Reading:
    """What a reader needs besides the file: the user's options."""

    protocol: Protocol | None = None
    setup: Source | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Our name for a column, and the table's."""
    acts: tuple[tuple[str, str], ...] = ()
    """The log's name for an act, and ours."""
    patterns: tuple[tuple[str, str], ...] = ()
    """An act, and a regular expression that finds it in a message."""

    def __post_init__(self) -> None:
        for act, pattern in self.patterns:
            try:
                re.compile(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                message = f"the pattern for {act} is not a regular expression: {error}"
                raise InputError(message, hint="a named group is (?P<price>…)") from None


class Entry(NamedTuple):
    """A dialogue that is parsed only when wanted, so that a bad one costs no other.

    `load` pickles and opens no file, so another process or machine can call it.
    """

    id: str
    source: str
    load: Callable[[], Transcript]


def json_line(text: str, source: str, line: int) -> Any:
    """The value on one line of JSON Lines."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = Place(source, line, error.pos + 1)
        raise InputError(f"this is not valid JSON: {error.msg}", place) from None
    except (RecursionError, ValueError):
        message = "this JSON nests too deep, or has too long a number"
        raise InputError(message, Place(source, line)) from None


def unreadable(id: str, source: str, error: InputError) -> Entry:
    return Entry(id, source, partial(_fail, error))


def _fail(error: InputError) -> NoReturn:
    raise error


@contextmanager
def expecting(what: str, source: str) -> Iterator[None]:
    """Turn a log's missing key or wrong type into an error that names the log."""
    try:
        yield
    except InputError as error:
        if error.place.source:
            raise
        raise InputError(f"in {what}: {error.message}", Place(source), error.hint) from None
    except KeyError as error:
        raise InputError(f"{what} has no {error}", Place(source)) from None
    except (TypeError, ValueError, AttributeError, IndexError, ArithmeticError) as error:
        raise InputError(f"{what} is not in the expected form: {error}", Place(source)) from None


class Format(NamedTuple):
    """`accompanies` is true of the files beside a log that belong to it and are no dialogue."""

    name: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source, Reading], Iterable[Entry]]
    accompanies: Callable[[Source], bool] | None = None
    suffixes: tuple[str, ...] = ()
    """The ends of names to look for in a folder, besides the usual ones."""
