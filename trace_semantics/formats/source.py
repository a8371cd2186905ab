"""A file to be read: as text, as JSON, or a record at a time."""

import json
import os
import re
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO

from ..dialogue.keeping import keeping
from ..syntax import InputError, Place
from ..syntax.numbers import MAX_DIGITS

MAX_BYTES = 256 * 2**20
STDIN = Path("-")
_HEAD = 2**16
_AT_ONCE = 2**18
"""A file with fewer characters after its head is read in one go."""
_BYTES_A_MOVE = 500
# Typed talk may start with a bracket too: `[10:02] Ann: hello`.
_JSON = re.compile(r'\s*(?:\{|\[(?![^\[\]{}"\n]++\][ \t]*[^\s,\]]))')
_PACKED = {"PAR1\x15": "Parquet", "\x1f\udc8b": "gzip", "PK\x03\x04": "zip"}
_ONE_TO_A_FOLDER = ("game_state", "results_trace", "trace")


@dataclass(frozen=True)
class Source:
    """A file, or `-` for standard input. A pipe is read once, however many readers look at it."""

    path: Path
    pipe: "Source | None" = field(default=None, compare=False)
    """An earlier source for the same pipe, which holds its bytes."""

    @classmethod
    def of(cls, path: "str | os.PathLike[str]") -> "Source":
        return path if isinstance(path, Source) else cls(Path(path))

    def __fspath__(self) -> str:
        return str(self.path)

    __str__ = __fspath__

    def error(self, message: str, hint: str = "", line: int | None = None) -> InputError:
        return InputError(message, Place(str(self.path), line), hint)

    @cached_property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def id(self) -> str:
        """The file's stem, or its folder's name where tools give each dialogue a folder."""
        if self.path.name.partition(".")[0] in _ONE_TO_A_FOLDER and self.suffix != ".dlg":
            return os.path.basename(os.path.dirname(os.path.abspath(self.path)))
        return "stdin" if self.path == STDIN else self.path.stem

    @cached_property
    def file(self) -> str:
        """Where the bytes can be read, as often as need be: for a pipe, a temporary copy."""
        if self.pipe or not is_pipe(self.path):
            return self.pipe.file if self.pipe else str(self.path)
        from shutil import copyfileobj

        with self._failing():
            handle, name = self.scratch()
            given = nullcontext(sys.stdin.buffer) if self.path == STDIN else open(self.path, "rb")  # noqa: SIM115
            with open(handle, "wb") as copy, given as pipe:
                copyfileobj(pipe, copy)
        return name

    def scratch(self) -> tuple[int, str]:
        """An open temporary file and its name, which lasts as long as this source."""
        from tempfile import mkstemp

        handle, name = mkstemp()
        weakref.finalize(self, _remove, name, os.getpid())
        return handle, name

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.error(error.strerror or str(error)) from None

    @contextmanager
    def opened(self, newline: str | None = None) -> Iterator[TextIO]:
        """A stream of text. A bad byte is left for `require_text`, and costs only its row."""
        with (
            self._failing(),
            open(
                self.file, encoding="utf-8-sig", errors="surrogateescape", newline=newline
            ) as file,
        ):
            yield file

    @cached_property
    def _start(self) -> tuple[str, str | None]:
        """Whole lines from the start; and the rest, if it is short."""
        with self.opened() as file:
            text = file.read(_HEAD)
            if len(text) < _HEAD:
                return text, ""
            while text.isspace() and len(text) < MAX_BYTES and (more := file.read(len(text))):
                text += more
            text += file.readline(MAX_BYTES) + file.readline(MAX_BYTES)
            return text, rest if len(rest := file.read(_AT_ONCE)) < _AT_ONCE else None

    @cached_property
    def packing(self) -> str | None:
        """`Parquet`, `gzip` or `zip`, for a file that is no text."""
        named = "Parquet" if self.suffix == ".parquet" else None
        return next(
            (name for mark, name in _PACKED.items() if self._start[0].startswith(mark)), named
        )

    @cached_property
    def head(self) -> str:
        """The text to recognise it by: all of a JSON document, or else its first lines."""
        if self.packing:
            return ""
        if self.is_json and not self.is_lines:
            return self.text
        return self._filled(self._start[0])

    @cached_property
    def text(self) -> str:
        if self.packing:
            raise self.error(f"this is a {self.packing} file, and not text")
        start, rest = self._start
        if rest is not None:
            text = start + rest
        else:
            with self.opened() as file:
                if os.fstat(file.fileno()).st_size > MAX_BYTES:
                    raise self.error(f"this file is over the limit of {MAX_BYTES // 2**20} MB")
                text = file.read()
        return require_text(self._filled(text), str(self.path))

    def _filled(self, text: str) -> str:
        if "\0" in text:
            raise self.error("this is not UTF-8 text: it holds null bytes", "save it as UTF-8")
        if not text or text.isspace():
            raise self.error("this file is empty")
        return text

    @cached_property
    def is_json(self) -> bool:
        """Whether it starts as JSON does. JSON Lines do too."""
        return _JSON.match(self._start[0]) is not None

    @cached_property
    def is_lines(self) -> bool:
        """Whether it is JSON with a value on each line."""
        if not self.is_json:
            return False
        first, _, rest = self._start[0].lstrip().partition("\n")
        if self.suffix in (".jsonl", ".ndjson"):
            return len(first.strip()) > 1
        return first.rstrip().endswith(("}", "]")) and rest.lstrip().startswith(("{", "["))

    @cached_property
    def json(self) -> Any:
        text = self.text
        try:
            with keeping(len(text) // _BYTES_A_MOVE):
                return json.loads(text)
        except json.JSONDecodeError as error:
            place = Place(str(self.path), error.lineno, error.colno)
            raise InputError(f"this is not valid JSON: {error.msg}", place) from None
        except RecursionError:
            raise self.error("this JSON nests too deep") from None
        except ValueError:
            raise self.error(f"a number may have at most {MAX_DIGITS} digits") from None

    @cached_property
    def _is_document(self) -> bool:
        """Whether it is one valid JSON value."""
        if self.is_json and not self.is_lines:
            with suppress(InputError):
                return self.json is not None
        return False

    def may_have(self, *keys: str) -> bool:
        """Whether it is JSON whose records are worth a look for these keys.

        A valid document has to be parsed anyway, and then a look is quicker than a search.
        """
        return self._is_document or (self.is_json and all(f'"{key}"' in self.head for key in keys))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those of a Parquet file; none for any other."""
        if self.packing != "Parquet":
            return ()
        with self._parquet() as file:
            return tuple(file.schema_arrow.names)

    @contextmanager
    def _parquet(self) -> Iterator[Any]:
        parquet = extra("pyarrow.parquet", "parquet", str(self.path))
        try:
            with parquet.ParquetFile(self.file, buffer_size=_HEAD, pre_buffer=False) as file:
                yield file
        except InputError:
            raise
        except (OSError, ValueError, OverflowError, NotImplementedError) as error:
            raise self.error(f"this Parquet file is damaged: {error}") from None

    def records(self) -> Iterator[tuple[int | None, Any]]:
        """Each row of Parquet, line of JSON Lines, or item of JSON, with its line if it has one.

        The first two are streamed. A line that cannot be read comes as its `InputError`.
        """
        if self.packing == "Parquet":
            with self._parquet() as file:
                for batch in file.iter_batches(256, use_threads=False):
                    yield from ((None, row) for row in _rows(batch))
        elif self.is_lines:
            with self.opened() as lines:
                for line, text in ((n, text) for n, text in enumerate(lines, 1) if text.strip()):
                    try:
                        yield line, json_line(text, str(self.path), line)
                    except InputError as error:
                        yield line, error
        else:
            yield from (
                (None, x) for x in (self.json if isinstance(self.json, list) else [self.json])
            )


def _remove(name: str, owner: int) -> None:
    if os.getpid() == owner:  # a forked worker has a copy of each source
        os.remove(name)


def _rows(batch: Any) -> Iterator[dict[str, Any]]:
    """A short float is the decimal that it prints as, and not its nearest long one."""
    columns = (c.cast("string").cast("double") if c.type == "float" else c for c in batch.columns)
    names = batch.schema.names
    for cells in zip(*(column.to_pylist() for column in columns), strict=True):
        yield dict(zip(names, cells, strict=True))


def is_pipe(path: Path) -> bool:
    """Whether what is read from it may be gone, as from standard input or a device."""
    if path == STDIN or str(path).startswith(("/dev/stdin", "/dev/fd/")):
        return True
    return not os.path.isfile(path) and os.path.exists(path) and not os.path.isdir(path)


def require_text(text: str, source: str, line: int = 1) -> str:
    """Refuse a byte that was not UTF-8, in a text that starts on this line."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError as error:
            before = text[: error.start]
            near = before[-20:].rpartition("\n")[2]
            message = "this is not UTF-8 text" + f": see after {near!r}" * bool(near)
            place = Place(source, line + before.count("\n"))
            raise InputError(message, place, "save it as UTF-8") from None
    return text


def extra(module: str, name: str, source: str) -> Any:
    """A library that only some files need, and that comes with the extra of this name."""
    try:
        return import_module(module)
    except ImportError:
        hint = f'pip install "trace-semantics[{name}]"'
        raise InputError(
            f"reading this needs {module.partition('.')[0]}", Place(source), hint
        ) from None


def json_line(text: str, source: str, line: int) -> Any:
    """The value on one line of JSON Lines."""
    require_text(text, source, line)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = Place(source, line, error.pos + 1)
        raise InputError(f"this is not valid JSON: {error.msg}", place) from None
    except (RecursionError, ValueError):
        message = "this JSON nests too deep, or has too long a number"
        raise InputError(message, Place(source, line)) from None
