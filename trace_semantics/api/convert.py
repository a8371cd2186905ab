"""Writing dialogues in another format."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Unpack

from ..corpus.discovery import Paths
from ..dialogue import Transcript, replay
from ..formats import apx
from ..formats.dlg import writer as dlg_writer
from ..formats.options import Options, PathLike
from ..formats.output import writing
from ..syntax import InputError, Place
from .load import select

_SUFFIXES = (".dlg", ".csv", ".tsv", ".jsonl", ".ndjson", ".apx")


def convert(
    paths: Paths,
    output: PathLike,
    *,
    id: str | None = None,
    each: Callable[[Transcript], object] | None = None,
    **options: Unpack[Options],
) -> int:
    """Write dialogues in the format that `output`'s extension names, and return how many.

    `each` is called with every transcript. If one cannot be read, nothing is written.
    Beside `X.apx` goes `X.apx.names`, which says what each argument is.
    """
    from ..formats.table.writer import write_delimited, write_json_lines

    suffix, place, count = Path(output).suffix.lower(), Place(str(output)), 0
    if suffix not in _SUFFIXES:
        hint = f"end the name with one of {', '.join(_SUFFIXES)}"
        raise InputError("this is no format that convert writes", place, hint)
    paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    # What an earlier run left in a folder that is being read is no part of the input.
    target, named = os.path.realpath(output), [os.path.realpath(path) for path in paths]

    def transcripts() -> Iterator[Transcript]:
        nonlocal count
        source, wanted = "", True
        for entry in select(paths, id, options):
            if entry.source != source:
                source = entry.source
                wanted = target in named or os.path.realpath(source) != target
            if not wanted:
                continue
            if count and suffix in (".dlg", ".apx"):
                hint = f"pick one with --id, such as {entry.id}, or write .jsonl or .csv"
                message = f"a {suffix} file holds one dialogue, and there are more"
                raise InputError(message, place, hint)
            transcript, count = entry.load(), count + 1
            if each:
                each(transcript)
            yield transcript
        if not count:
            raise InputError("there are no dialogues here but the output itself", place)

    folder = Path(output).parent
    with writing(output) as file:
        if suffix == ".dlg":
            file.writelines(dlg_writer.write(transcript, folder) for transcript in transcripts())
        elif suffix == ".apx":
            (transcript,) = transcripts()
            if (arguments := transcript.protocol.family.framework) is None:
                name = transcript.protocol.name
                raise InputError(f"a dialogue under {name} has no arguments to export")
            framework = arguments(replay(transcript))
            file.writelines(apx.facts(framework))
            with writing(f"{output}{apx.KEY_SUFFIX}") as beside:
                beside.writelines(apx.key(framework))
        elif suffix in (".csv", ".tsv"):
            write_delimited(transcripts(), file, "," if suffix == ".csv" else "\t", folder)
        else:
            write_json_lines(transcripts(), file, folder)
    return count
