"""Sources for what a program already holds: messages, chats, data frames and transcripts."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import count, groupby
from pathlib import Path
from typing import Any

from ..dialogue import Transcript
from ..syntax import InputError
from .format import Entry, Reading
from .source import Source


class Records(Source):
    """Values as JSON Lines. Like a pipe they are copied once, so a generator can be read again."""

    @cached_property
    def suffix(self) -> str:
        return ".jsonl"

    @property
    def id(self) -> str:
        return self.path.name.strip("<>")

    @classmethod
    def holding(cls, path: Path, values: Iterable[Any]) -> "Records":
        from .values import as_json

        source = cls(path)
        handle, vars(source)["file"] = source.scratch()
        with open(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
            for number, value in enumerate(values, 1):
                try:
                    line = as_json(value)
                except (RecursionError, ValueError, OverflowError) as error:
                    raise source.error(f"this is not plain data: {error}", line=number) from None
                file.write(f"{line}\n")
            if not file.tell():
                raise source.error("this table has no rows")
        return source


class Transcripts(Source):
    """Dialogues that need no format."""

    def __init__(self, path: Path, held: tuple[Transcript, ...]) -> None:
        super().__init__(path)
        self.held = held

    def entries(self, reading: Reading) -> Iterator[Entry]:
        return (Entry(each.id, str(self), partial(_kept, each, reading)) for each in self.held)


def _kept(transcript: Transcript, reading: Reading) -> Transcript:
    """One from a `.dlg` file has lines, and is warned of idle options as that file would be."""
    if transcript.lines or reading == Reading(reading.protocol):
        return transcript
    doubt = "this transcript is read already, so the options for tables and chats change nothing"
    return replace(transcript, warnings=(*transcript.warnings, doubt))


def _is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "shape")


def _rows(frame: Any) -> Iterable[Mapping[Any, Any]]:
    """Those of pandas, polars or pyarrow."""
    if not hasattr(frame, "itertuples"):
        return frame.to_dicts() if hasattr(frame, "to_dicts") else frame.to_pylist()  # type: ignore[no-any-return]
    if named := [n for n in frame.index.names if n is not None and n not in frame.columns]:
        frame = frame.reset_index(named)
    names = list(frame.columns)
    return (dict(zip(names, row, strict=True)) for row in frame.itertuples(False, None))


def _kind(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return "path"
    if isinstance(value, Transcript):
        return "transcript"
    if _is_frame(value):
        return "frame"
    if isinstance(value, Mapping) or hasattr(value, "model_dump"):
        return "record"
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return "list"
    hint = "give paths, messages, chats, transcripts or a data frame"
    raise InputError(f"{value!r:.60} holds no dialogue", hint=hint)


def sources(given: Any) -> Iterator[str | os.PathLike[str]]:
    """Paths as they are, and a source for each frame and each run of other values."""
    names = (Path("<memory>" if n == 1 else f"<memory{n}>") for n in count(1))
    items = given if _kind(given) == "list" else [given]
    for kind, run in groupby(items, lambda item: _kind(item).replace("list", "record")):
        if kind == "path":
            yield from run
        elif kind == "transcript":
            yield Transcripts(next(names), held=tuple(run))
        elif kind == "frame":
            yield from (Records.holding(next(names), _rows(frame)) for frame in run)
        else:
            yield Records.holding(next(names), (list(x) if _kind(x) == "list" else x for x in run))
