"""Finding the dialogues in files and folders."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TypedDict

from ..dialogue import InputError, Place, Transcript, suggestion
from ..formats.source import Entry, Reading, Source
from .protocols import PROTOCOLS, protocol_named

PathLike = str | os.PathLike[str]

FORMATS = ("casino", "dlg")
"""In the order in which they are tried."""
_SUFFIXES = (".dlg", ".json")


class Options(TypedDict, total=False):
    """How to read dialogues: the command line's flags of the same names."""

    format: str | None
    protocol: str | None
    monotonic: bool
    as_printed: bool


def reading(options: Options) -> Reading:
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {name!r}")
    protocol = options.get("protocol")
    return Reading(PROTOCOLS, protocol_named(protocol) if protocol else None)


def adjusted(transcript: Transcript, options: Options) -> Transcript:
    """The transcript under the protocol and the reading that the options ask for."""
    protocol, name = transcript.protocol, options.get("protocol")
    if name and name.lower() != protocol.name:
        protocol = protocol_named(name).adopt(protocol)
    protocol = protocol.with_options(
        monotonic=options.get("monotonic", False), as_printed=options.get("as_printed", False)
    )
    return transcript if protocol is transcript.protocol else replace(transcript, protocol=protocol)


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(names):
            if name.lower().endswith(_SUFFIXES) and not name.startswith("."):
                yield Path(folder, name)


def _fail(error: InputError) -> NoReturn:
    raise error


def _entries(path: Path, options: Options, how: Reading) -> Iterator[Entry]:
    source, forced = Source(path), options.get("format")
    try:
        for name in [forced] if forced else FORMATS:
            module = import_module(f"..formats.{name}", __package__)
            if forced or module.recognises(source):
                yield from module.read(source, how)
                return
        raise source.error(
            "this is in no format that tracesem reads", f"those are {', '.join(FORMATS)}"
        )
    except InputError as error:
        yield Entry(path.stem, str(path), partial(_fail, error))


def _load(entry: Entry, id: str, options: Options) -> Transcript:
    transcript = adjusted(entry.load(), options)
    return transcript if transcript.id == id else replace(transcript, id=id)


def entries(paths: PathLike | Iterable[PathLike], options: Options) -> Iterator[Entry]:
    """Every dialogue under these paths, in order. Ids that collide become relative paths."""
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    how, forced = reading(options), options.get("format")
    if forced and forced not in FORMATS:
        raise InputError(f"{forced} is not a format", hint=suggestion(forced, FORMATS))
    for root in roots:
        if not os.path.exists(root):
            raise InputError("there is no such file or folder", Place(str(root)))
    files = dict.fromkeys(file for root in roots for file in _files(root))
    found = [entry for file in files for entry in _entries(file, options, how)]
    if not found:
        raise InputError("there are no dialogues here", Place(", ".join(map(str, roots))))
    for entry, id in zip(found, _distinct_ids(found), strict=True):
        yield Entry(id, entry.source, partial(_load, entry, id, options))


def _distinct_ids(found: Sequence[Entry]) -> Iterator[str]:
    counts, seen = Counter(entry.id for entry in found), Counter[str]()
    root = os.path.commonpath([os.path.dirname(os.path.abspath(entry.source)) for entry in found])
    for entry in found:
        id = entry.id
        if counts[id] > 1:
            path = Path(os.path.relpath(entry.source, root))
            id = path.as_posix() if path.stem == id else f"{path.as_posix()}/{id}"
        seen[id] += 1
        yield id if seen[id] == 1 else f"{id}/{seen[id]}"
