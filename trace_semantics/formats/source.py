"""A file to be read, and the dialogues found in it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..dialogue import InputError, Place, Protocol, Transcript
from ..dialogue.numbers import MAX_DIGITS

MAX_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Source:
    """A file, which is read and decoded at most once however many readers look at it."""

    path: Path

    def error(self, message: str, hint: str = "") -> InputError:
        return InputError(message, Place(str(self.path)), hint)

    @cached_property
    def text(self) -> str:
        try:
            if self.path.stat().st_size > MAX_BYTES:
                raise self.error(f"this file is over the limit of {MAX_BYTES // 2**20} MB")
            text = self.path.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise self.error(error.strerror or str(error)) from None
        except UnicodeDecodeError as error:
            place = Place(str(self.path), error.object.count(b"\n", 0, error.start) + 1)
            raise InputError("this is not UTF-8 text", place, "save it as UTF-8") from None
        if "\0" in text:
            raise self.error("this is not UTF-8 text: it holds null bytes", "save it as UTF-8")
        if not text or text.isspace():
            raise self.error("this file is empty")
        return text

    @cached_property
    def is_json(self) -> bool:
        return self.text[:4096].lstrip().startswith(("[", "{"))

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
    """What a reader needs besides the file: the protocols by name, and one that overrides."""

    protocols: Mapping[str, Protocol[Any]] = field(default_factory=dict)
    protocol: Protocol[Any] | None = None


class Entry(NamedTuple):
    """A dialogue that is parsed only when wanted, so that a bad one costs no other."""

    id: str
    source: str
    load: Callable[[], Transcript]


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
    except (TypeError, ValueError, AttributeError, IndexError) as error:
        raise InputError(f"{what} is not in the expected form: {error}", Place(source)) from None
