"""Writing dialogues in another format."""

import json
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from ..corpus.copies import is_converted
from ..corpus.walking import Paths, Root, require_spared, roots
from ..dialogue import Trace, Transcript, replay
from ..formats import apx, iccma
from ..formats.dlg import writer as dlg_writer
from ..formats.format import ORIGIN
from ..formats.options import Options, PathLike
from ..formats.output import writing
from ..syntax import InputError, Place
from .load import select

FOR_SOLVERS = (".apx", *iccma.SUFFIXES)
AIF = ".json"
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")
_SUFFIXES = (".dlg", *_TABLES, *FOR_SOLVERS, AIF)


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
    Beside `X.apx`, or ICCMA's `X.af`, goes a `.names` file, which says what each argument is.
    `X.json` is AIF. What that cannot hold is in the `warnings` of the transcript for `each`, and
    with no `each` is a Python warning.
    """
    from ..formats.table.writer import write_delimited, write_json_lines

    suffix, place, count = Path(output).suffix.lower(), Place(str(output)), 0
    if suffix not in _SUFFIXES:
        hint = f"end the name with one of {', '.join(_SUFFIXES)}"
        raise InputError("this is no format that convert writes", place, hint)
    tops, folder = roots(paths), Path(output).parent
    require_spared(output, tops, options, is_converted)

    def transcripts() -> Iterator[Transcript]:
        nonlocal count
        for entry in select(tops, id, options, output):
            if count and suffix not in _TABLES:
                hint = f"pick one with --id, such as {entry.id}, or write .jsonl or .csv"
                message = f"a {suffix} file holds one dialogue, and there are more"
                raise InputError(message, place, hint)
            transcript, count = entry.load(), count + 1
            if each and suffix != AIF:
                each(transcript)
            yield transcript

    with writing(output) as file:
        if suffix == ".dlg":
            (transcript,) = transcripts()
            file.write(_origin_line(transcript.source, tops, folder))
            file.write(dlg_writer.write(transcript, folder))
        elif suffix in FOR_SOLVERS:
            (transcript,) = transcripts()
            trace, arguments = _argued(transcript), transcript.protocol.family.framework
            assert arguments
            framework = arguments(trace) if suffix == ".apx" else iccma.numbered(arguments(trace))
            file.writelines(apx.facts(framework) if suffix == ".apx" else iccma.lines(framework))
            with writing(f"{output}{apx.KEY_SUFFIX}") as beside:
                beside.writelines(
                    apx.key(framework) if suffix == ".apx" else apx.key(framework, int)
                )
        elif suffix == AIF:
            (transcript,) = transcripts()
            file.write(_aif(transcript, each))
        elif suffix in (".csv", ".tsv"):
            write_delimited(transcripts(), file, "," if suffix == ".csv" else "\t", folder)
        else:
            write_json_lines(transcripts(), file, folder)
    return count


def _argued(transcript: Transcript) -> Trace:
    if transcript.protocol.family.framework is None:
        hint = "to write its moves, end the name with .jsonl, .csv or .dlg"
        message = f"a dialogue under {transcript.protocol.name} has no arguments to export"
        raise InputError(message, hint=hint)
    return replay(transcript)


def _aif(transcript: Transcript, each: Callable[[Transcript], object] | None) -> str:
    from ..formats.aif.writer import written

    map_, losses = written(_argued(transcript))
    if each:
        each(replace(transcript, warnings=(*transcript.warnings, *losses)))
    for loss in () if each else losses:
        warnings.warn(f"{transcript.id}: {loss}", stacklevel=3)
    return json.dumps(map_, ensure_ascii=False, indent=1) + "\n"


def _origin_line(source: str, tops: Sequence[Root], folder: Path) -> str:
    """A copy that lands among its inputs says so, since nothing else tells it from an original."""
    here, file = folder.resolve(), Path(source)
    within = (here.is_relative_to(Path(top).resolve()) for top in tops if os.path.isdir(top))
    among = file.is_file() and (file.resolve().is_relative_to(here) or any(within))
    return f"{ORIGIN}{' '.join(file.name.split())}\n" if among else ""
