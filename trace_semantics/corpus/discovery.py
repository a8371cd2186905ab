"""Finding the dialogues in files and folders."""

import os
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..dialogue import Transcript
from ..formats.options import FORMATS, Options, PathLike, adjusted, reading
from ..formats.source import Entry, Format, Reading, Source, unreadable
from ..syntax import InputError, Place

Paths = PathLike | Iterable[PathLike]

_SUFFIXES = (".dlg", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".csv.gz", ".parquet")
_LIKELIEST = {".dlg": ["dlg"], ".gz": ["negmas"], ".parquet": ["negmas"]}
"""Tried first, so that no other reader is imported, or takes a packed file for text."""
_KEPT = 2000
"""Past this many dialogues, the files are read again rather than held."""


def roots(paths: Paths) -> list[str]:
    """The paths, each of which exists and lies within no other."""
    given = [str(Path(p)) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for root in given:
        if not os.path.exists(root):
            raise InputError("there is no such file or folder", Place(root))
    whole = {Path(os.path.abspath(root)): root for root in given}
    return [root for path, root in whole.items() if not any(up in whole for up in path.parents)]


def files(root: str, options: Options) -> Iterator[tuple[str, bool]]:
    """Each file that may hold dialogues, and whether it was asked for by name."""
    formats = (*FORMATS.installed.values(), options.get("format"))
    suffixes = (
        *_SUFFIXES,
        *(s for each in formats if isinstance(each, Format) for s in each.suffixes),
    )
    if not os.path.isdir(root):
        yield root, True
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        names.sort()
        for name in names:
            if name.lower().endswith(suffixes) and not name.startswith((".", "~$")):
                yield os.path.join(folder, name), False


def _format(source: Source, named: bool, options: Options) -> Format | None:
    """A file's format; none for a file in a folder that only accompanies a log."""
    setup, forced = options.get("setup"), options.get("format")
    if setup and not named and os.path.samefile(setup, source.path):
        return None
    if isinstance(forced, Format):
        return forced if named or forced.recognises(source) else None
    for name in (*FORMATS.installed, *_LIKELIEST.get(source.suffix, ()), *FORMATS.ours):
        format = FORMATS[name]
        if not named and format.accompanies and format.accompanies(source):
            return None
        if not forced and format.recognises(source):
            return format
    if forced:
        return FORMATS[forced]
    if source.is_json:
        source.json  # noqa: B018 (broken JSON is the better explanation)
    raise source.error(
        "this is in no format that tracesem reads", f"those are {', '.join(FORMATS)}"
    )


def file_entries(path: str, named: bool, options: Options, how: Reading) -> Iterator[Entry]:
    """The dialogues in one file."""
    source = Source(Path(path))
    try:
        if format := _format(source, named, options):
            for id, name, load in format.read(source, how):
                yield Entry(id, name, partial(_adjusted, load, options, how))
    except InputError as error:
        yield unreadable(source.id, str(source.path), error)


def _adjusted(load: Callable[[], Transcript], options: Options, how: Reading) -> Transcript:
    return adjusted(load(), options, how)


class Ids:
    """Makes ids that collide into relative paths, and keeps eight bytes for each dialogue."""

    def __init__(self) -> None:
        self.hashes, self.root, self._last = array("q"), "", ""

    def add(self, id: str, source: str) -> None:
        self.hashes.append(hash(id))
        if source != self._last:
            folder, self._last = os.path.dirname(os.path.abspath(source)), source
            if folder != self.root:
                self.root = os.path.commonpath([self.root or folder, folder])

    def distinct(self, added: Iterable[tuple[str, str]]) -> Iterator[str]:
        """The id of each that was added, given again in the same order."""
        parts = 1 + len(self.hashes) // 10_000
        tallies = (Counter(h for h in self.hashes if h % parts == k) for k in range(parts))
        repeated = {h for tally in tallies for h, count in tally.items() if count > 1}
        seen, last = Counter[str](), ""
        for id, source in added:
            if hash(id) in repeated:
                path = Path(os.path.relpath(source, self.root))
                id = path.as_posix() if Source(Path(source)).id == id else f"{path.as_posix()}/{id}"
                seen, last = seen if source == last else Counter(), source
                seen[id] += 1
            yield id if seen[id] < 2 else f"{id}/{seen[id]}"


def no_dialogues(paths: Iterable[str]) -> InputError:
    return InputError("there are no dialogues here", Place(", ".join(paths)))


def entries(paths: Paths, options: Options) -> Iterator[Entry]:
    """Every dialogue under these paths, in order. Ids that collide become relative paths."""
    how = reading(options)
    tops, ids, names, kept = roots(paths), Ids(), list[tuple[str, str]](), list[Entry]()

    def found() -> Iterator[Entry]:
        every = (file for top in tops for file in files(top, options))
        return (entry for file in every for entry in file_entries(*file, options, how))

    for entry in found():
        ids.add(*entry[:2])
        names.append(entry[:2])
        kept += [entry] if len(names) <= _KEPT else []
    if not names:
        raise no_dialogues(tops)
    again = kept if len(names) <= _KEPT else found()
    for entry, id in zip(again, ids.distinct(names), strict=False):
        yield Entry(id, entry.source, partial(_named, entry, id))


def _named(entry: Entry, id: str) -> Transcript:
    transcript = entry.load()
    return transcript if transcript.id == id else replace(transcript, id=id)
