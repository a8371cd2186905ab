"""The files under some paths, each once, with a word for any that is passed over."""

import os
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.format import Format
from ..formats.memory import Records, Transcripts, sources
from ..formats.options import FORMATS, Options, PathLike
from ..formats.source import STDIN, Source, is_pipe
from ..syntax import InputError, Place
from ..syntax.wording import listing

Paths = PathLike | Iterable[PathLike] | Any
"""Or messages, chats, transcripts or a data frame, whose libraries we do not import."""
Root = str | Source
"""A path; or the source of a pipe or of values, which keeps them while it is itself kept."""

_SUFFIXES = (
    ".dlg",
    ".json",
    ".jsonl",
    ".ndjson",
    ".csv",
    ".tsv",
    ".csv.gz",
    ".parquet",
    ".eval",
    ".txt",
)
_UNREAD = (".xlsx", ".xls", ".ods", ".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst")
"""Files that may well hold dialogues, in a form that is not read."""
_HIDDEN = (".", "~$", "__MACOSX")


class Skipped(UserWarning):
    """Something in a folder was not read."""


class Skips(defaultdict[str, list[str]]):
    """The paths that were passed over, by the reason."""

    def __init__(self) -> None:
        super().__init__(list)

    def tell(self) -> None:
        for reason, paths in self.items():
            warnings.warn(f"skipped {listing(paths, most=4)}: {reason}", Skipped, stacklevel=2)


class File(NamedTuple):
    """A file that may hold dialogues, or a folder with the `fault` that it cannot be listed."""

    path: Root
    named: bool = False
    fault: str | None = None
    copies: frozenset[str] = frozenset()
    """The ids of its dialogues that are read elsewhere."""

    def source(self) -> Source:
        """A new one each time, so that nothing holds on to the text."""
        if isinstance(self.path, Transcripts):
            return self.path
        kind = Records if isinstance(self.path, Records) else Source
        return kind(Path(self.path), self.path if isinstance(self.path, Source) else None)


def roots(paths: Paths) -> list[Root]:
    """The paths, each of which exists, and sources for what is in memory."""
    found: list[Root] = []
    for given in sources(paths):
        if isinstance(given, Records | Transcripts):
            found.append(given)
            continue
        if (path := Path(given)) != STDIN and not os.path.exists(path):
            raise InputError("there is no such file or folder", Place(str(path)))
        found.append(Source.of(given) if is_pipe(path) else str(path))
    return found


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """The listing itself says so, except of a link, which may lead nowhere or in a circle."""
    return os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()


def files(tops: Sequence[Root], options: Options, skips: Skips) -> Iterator[File]:
    """Links are followed, unless they lead to what is read anyway."""
    formats = (*FORMATS.installed.values(), options.get("format"))
    suffixes = _SUFFIXES + tuple(s for f in formats if isinstance(f, Format) for s in f.suffixes)
    real = {top: os.path.realpath(top) for top in tops}
    folders = {real[top] for top in tops if os.path.isdir(top)}
    named, done = set(real.values()), set[str]()

    def is_new(path: str) -> bool:
        new = path not in done
        done.add(path)
        return new

    def is_within(path: Path) -> bool:
        """Whether a walk comes to it with no link."""
        for part in (path, *path.parents):
            if str(part) in folders or part.name.startswith(_HIDDEN):
                return str(part) in folders
        return False

    def inside(folder: str, really: str) -> Iterator[File]:
        try:
            with os.scandir(folder) as listed:
                found = sorted((_is_folder(e), e.name, e.is_symlink()) for e in listed)
        except OSError as error:
            yield File(folder, fault=f"this folder cannot be read: {error.strerror}")
            return
        here, there = os.path.join(folder, ""), os.path.join(really, "")
        for is_folder, name, is_link in (each for each in found if not each[1].startswith(_HIDDEN)):
            path, target = here + name, there + name
            if not is_folder and not name.lower().endswith(suffixes):
                if name.lower().endswith(_UNREAD):
                    skips["unpack it, or save it as CSV"].append(path)
                continue
            if is_link:
                target = os.path.realpath(path)
                readable = is_folder or (
                    target.lower().endswith(suffixes) and os.path.exists(target)
                )
                if (readable and is_within(Path(target))) or Path(really).is_relative_to(target):
                    skips["a link to what is read already, or to a folder above"].append(path)
                    continue
            if is_folder:
                yield from inside(path, target) if is_new(target) else ()
            elif not (is_link or target in named or target in done) or is_new(target):
                yield File(path, target in named)

    for top in tops:
        if is_new(real[top]):
            yield from inside(str(top), real[top]) if real[top] in folders else [File(top, True)]


def require_spared(
    output: PathLike, paths: Paths, options: Options, ours: Callable[[Source], bool] | None = None
) -> None:
    """Refuse to write over what is read, unless it only lies in a folder and is `ours`."""
    if not os.path.isfile(output):
        return
    setup, written = options.get("setup"), os.stat(output)
    for file in files([*roots(paths), *roots(setup or ())], options, Skips()):
        with suppress(OSError):
            read = os.stat(sys.stdin.fileno() if os.fspath(file.path) == str(STDIN) else file.path)
            if os.path.samestat(read, written) and (
                file.named or not (ours and ours(file.source()))
            ):
                message = "writing this would overwrite a file that is to be read"
                raise InputError(message, Place(os.fspath(output)), "choose another name")
