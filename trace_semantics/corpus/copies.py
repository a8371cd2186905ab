"""What we wrote into a folder that is being read, which must not count as more dialogues."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..dialogue import Transcript
from ..formats.format import ORIGIN, Entry
from ..formats.source import Source
from ..syntax import InputError
from ..syntax.errors import RunError
from .walking import File, Skips

_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")
_COPY = "converted from dialogues that are read too"


def _origin(path: str | Source) -> str | None:
    """The file that a `.dlg` file says it was converted from."""
    with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        if (line := file.readline(4096)).startswith(ORIGIN):
            return line.removeprefix(ORIGIN).strip()
    return None


def is_audit_rows(source: Source) -> bool:
    from ..formats.table import ours

    return source.suffix in _TABLES and ours.is_audit_rows(source)


def is_audit_table(source: Source) -> bool:
    from ..formats.table import ours

    return source.suffix == ".csv" and ours.is_audit_table(source)


def is_converted(source: Source) -> bool:
    if source.suffix == ".dlg":
        return _origin(source) is not None
    from ..formats.table import ours

    return source.suffix in _TABLES and ours.is_converted(source)


def _marks(entry: Entry, transcript: Transcript) -> set[int]:
    """What a dialogue shares with its copy, whose id may have become a path."""
    moves = tuple((move.speaker, move.act, move.content, move.words) for move in transcript.moves)
    origin = entry.source.endswith(".dlg") and _origin(entry.source)
    names = entry.id, origin or entry.source
    return {hash((Path(name).stem, moves)) for name in names}


def originals(
    walk: Callable[[], Iterable[File]], read: Callable[[File], Iterable[Entry]], skips: Skips
) -> Iterator[File]:
    """The files of a walk, less an audit's rows and any copy of a dialogue that is read anyway."""

    def marked(file: File) -> Iterator[tuple[str, set[int]]]:
        for entry in read(file):
            try:
                yield entry.id, _marks(entry, entry.load())
            except RunError:
                raise
            except InputError:
                yield entry.id, set()

    @cache
    def known() -> set[int]:
        """Only a folder that holds a converted copy pays for this second reading."""
        others = (file for file in walk() if file.named or not is_converted(file.source()))
        return {mark for file in others for _, marks in marked(file) for mark in marks}

    for file in walk():
        path = os.fspath(file.path)
        if file.named or not (
            path.lower().endswith(_TABLES) or (path.endswith(".dlg") and _origin(path))
        ):
            yield file
        elif is_audit_rows(source := file.source()):
            skips["the rows of an audit"].append(path)
        elif is_audit_table(source):
            skips["the table of an audit"].append(path)
        elif is_converted(source):
            own = dict(marked(file))
            copies = frozenset(id for id, marks in own.items() if marks & known())
            known().update(*own.values())
            if copies:
                skips[_COPY].append(path if len(copies) == len(own) else f"part of {path}")
            yield file._replace(copies=copies)
        else:
            yield file
