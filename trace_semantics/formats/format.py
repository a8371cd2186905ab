"""What a format is: given a source and the user's options, it yields an entry for each dialogue."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, NoReturn

from ..dialogue import Protocol, Transcript
from ..syntax import InputError, Place
from .source import Source

ORIGIN = "# Converted by tracesem from "
"""The start of a first line that is about the file, and no comment on the dialogue."""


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

    decimal: str | None = None
    """The decimal mark in amounts, `.` or `,`, where the user has said which."""
    speakers: Mapping[str, str] = field(default_factory=dict)
    """The log's name for a speaker or a tool, and the agent's."""
    reader: Callable[..., Iterable[Sequence[Any]]] | None = None
    """The user's own function from messages to moves."""
    prose: bool = False
    """Whether moves will also be read from the words, once the format has done its part."""

    def __post_init__(self) -> None:
        if self.reader is not None and not callable(self.reader):
            raise InputError(
                f"reader is a function from messages to moves, not {self.reader!r:.60}"
            )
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


class Format(NamedTuple):
    """`accompanies` is true of the files beside a log that belong to it and are no dialogue."""

    name: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source, Reading], Iterable[Entry]]
    accompanies: Callable[[Source], bool] | None = None
    suffixes: tuple[str, ...] = ()
    """The ends of names to look for in a folder, besides the usual ones."""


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
    except RecursionError:
        raise InputError(f"{what} nests too deep", Place(source)) from None
    except (TypeError, ValueError, AttributeError, IndexError, ArithmeticError) as error:
        raise InputError(f"{what} is not in the expected form: {error}", Place(source)) from None
