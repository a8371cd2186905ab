"""Finding the dialogues in files and folders."""

import os
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..dialogue import Transcript
from ..formats.format import Entry, Format, Reading, unreadable
from ..formats.memory import Transcripts
from ..formats.options import FORMATS, Options, PathLike, adjusted, reading
from ..formats.source import Source
from ..syntax import InputError, Place
from .copies import originals
from .walking import File, Paths, Root, Skips, files, roots

_LIKELIEST = {".dlg": ["dlg"], ".gz": ["negmas"], ".parquet": ["negmas"]}
"""Tried first, so that no other reader is imported, or takes a packed file for text."""
_KEPT = 2000
"""Past this many dialogues, the files are read again rather than held."""


def _unmarked(source: Source, named: bool, how: Reading) -> Format | None:
    """The format of text that bears no format's mark, where the options have a say."""
    from ..formats.chat import text

    if named or source.suffix != ".txt":
        return FORMATS["text" if text.is_talk(source, how) else "dlg"]
    if text.is_surely_talk(source, how):
        return FORMATS["text"]
    return FORMATS["dlg"] if text.is_surely_dlg(source, how) else None


def _is_table(source: Source, how: Reading) -> bool:
    from ..formats.table.reader import outgrows_a_chat

    return outgrows_a_chat(source, how)


def _wanted_format(source: Source, named: bool, options: Options, how: Reading) -> Format | None:
    """Most `.txt` files in a folder are no logs, so one is read only if it surely is."""
    if named or source.suffix != ".txt":
        return _format(source, named, options, how)
    with suppress(InputError):
        if isinstance(forced := options.get("format"), Format):
            return _format(source, named, options, how)
        found = _format(source, named, {**options, "format": None}, how)
        return found if found and forced in (None, found.name) else None
    return None


def _format(source: Source, named: bool, options: Options, how: Reading) -> Format | None:
    """A file's format; none for a file in a folder that only accompanies a log."""
    setup, forced = options.get("setup"), options.get("format")
    with suppress(OSError):  # a link may lead nowhere, and the setup may have been a pipe
        if setup and not named and os.path.samefile(setup, source.path):
            return None
    if isinstance(forced, Format):
        return forced if named or forced.recognises(source) else None
    for name in (*FORMATS.installed, *_LIKELIEST.get(source.suffix, ()), *FORMATS.ours):
        format = FORMATS[name]
        if not named and format.accompanies and format.accompanies(source):
            return None
        if not forced and name == "text" and FORMATS["dlg"].recognises(source):
            return _unmarked(source, named, how)
        if not forced and format.recognises(source):
            return FORMATS["table"] if name == "chat" and _is_table(source, how) else format
    if forced:
        return FORMATS[forced]
    what = f"this {source.packing} file" if source.packing else "this"
    message, hint = f"{what} is in no format that tracesem reads", f"those are {', '.join(FORMATS)}"
    if source.is_json or source.packing == "Parquet":
        _, first = next(source.records(), (None, []))  # broken JSON is the better explanation
        if isinstance(first, InputError):
            raise first
        keys = list(source.columns or (first if isinstance(first, dict) else ()))
        names = ", ".join(key[:40] for key in keys[:8]) + ", …" * (len(keys) > 8)
        found = f"the {'columns' if source.packing else 'keys'} {names}" if keys else "no keys"
        message += (
            ": expected messages (role and content), chats (messages or conversations), "
            f"or moves (speaker and act), and found {found}"
        )
    raise source.error(message, hint)


def file_entries(file: File, options: Options, how: Reading) -> Iterator[Entry]:
    """The dialogues in one file."""
    source = file.source()
    try:
        if file.fault:
            raise source.error(file.fault)
        found: Iterable[Entry] = ()
        if isinstance(source, Transcripts):
            found = source.entries(how)
        elif format := _wanted_format(source, file.named, options, how):
            found = format.read(source, how)
        for id, name, load in found:
            if id not in file.copies:
                yield Entry(id, name, partial(_adjusted, load, options, how))
    except InputError as error:
        yield unreadable(source.id, str(source.path), error)


def wanted_files(
    tops: Sequence[Root],
    options: Options,
    how: Reading,
    skips: Skips,
    output: PathLike | None = None,
) -> Iterator[File]:
    """The files to read. What an earlier run left as the `output` is none of them."""
    first = iter([skips])  # a later walk would tell of the same things again

    def walk() -> Iterator[File]:
        found = files(tops, options, next(first, Skips()))
        if output is None or not os.path.exists(output):
            return found
        return (file for file in found if os.path.realpath(file.path) != os.path.realpath(output))

    return originals(walk, partial(file_entries, options=options, how=how), skips)


def _adjusted(load: Callable[[], Transcript], options: Options, how: Reading) -> Transcript:
    return adjusted(load(), options, how)


class Ids:
    """Makes ids that collide into relative paths, and keeps eight bytes for each dialogue."""

    def __init__(self) -> None:
        self.hashes, self.root, self._last = array("q"), "", ""
        self._repeated: set[int] | None = None

    def add(self, id: str, source: str) -> None:
        self.hashes.append(hash(id))
        self._repeated = None
        if source != self._last:
            folder, self._last = os.path.dirname(os.path.abspath(source)), source
            if folder != self.root:
                self.root = os.path.commonpath([self.root or folder, folder])

    def repeated(self) -> set[int]:
        """The hashes that occur twice. They are counted in parts, to spare memory."""
        if self._repeated is None:
            parts = [array("q") for _ in range(1 + len(self.hashes) // 10_000)]
            for each in self.hashes:
                parts[each % len(parts)].append(each)
            self._repeated = {h for part in parts for h, n in Counter(part).items() if n > 1}
        return self._repeated

    def distinct(self, added: Iterable[tuple[str, str]]) -> Iterator[str]:
        """The id of each that was added, given again in the same order."""
        repeated, seen, last = self.repeated(), Counter[str](), ""
        for id, source in added:
            if hash(id) in repeated:
                path = Path(os.path.relpath(source, self.root))
                id = path.as_posix() if Source(Path(source)).id == id else f"{path.as_posix()}/{id}"
                seen, last = seen if source == last else Counter(), source
                seen[id] += 1
            yield id if seen[id] < 2 else f"{id}/{seen[id]}"


def no_dialogues(paths: Iterable[Root]) -> InputError:
    return InputError("there are no dialogues here", Place(", ".join(map(str, paths))))


def entries(paths: Paths, options: Options, output: PathLike | None = None) -> Iterator[Entry]:
    """Every dialogue under these paths, in order. Ids that collide become relative paths."""
    how = reading(options)
    tops, ids, names, kept = roots(paths), Ids(), list[tuple[str, str]](), list[Entry]()

    def found(skips: Skips) -> Iterator[Entry]:
        every = wanted_files(tops, options, how, skips, output)
        return (entry for file in every for entry in file_entries(file, options, how))

    for entry in found(skips := Skips()):
        ids.add(*entry[:2])
        names.append(entry[:2])
        kept += [entry] if len(names) <= _KEPT else []
    skips.tell()
    if not names:
        raise no_dialogues(tops)
    again = kept if len(names) <= _KEPT else found(Skips())
    for entry, id in zip(again, ids.distinct(names), strict=False):
        yield Entry(id, entry.source, partial(_named, entry, id))


def _named(entry: Entry, id: str) -> Transcript:
    transcript = entry.load()
    return transcript if transcript.id == id else replace(transcript, id=id)
