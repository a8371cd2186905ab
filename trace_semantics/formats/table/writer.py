"""Writing transcripts as a table that reads back as the same transcripts."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from ...deals.proposal import to_json
from ...dialogue import Transcript
from ..dlg import writer as dlg_writer
from ..spreadsheet import guarded
from .rows import COLUMNS, ORIGINS, VERSION


def rows(transcript: Transcript, folder: Path | None = None) -> Iterator[dict[str, Any]]:
    """A row for each move. The first also has the version and the declarations."""
    declarations = dlg_writer.write(replace(transcript, moves=()), folder).rstrip("\n")
    opening = {"declarations": declarations, "tracesem": VERSION}
    if not transcript.moves:
        yield {"dialogue": transcript.id, "speaker": None, "act": None, **opening}
    for move in transcript.moves:
        content = f"{transcript.protocol.language.show(move)} ".removeprefix(f"{move.act} ").strip()
        given = {
            "content": content,
            "text": move.words,
            "listener": move.listener,
            "target": move.target,
            "derived": move.derived,
            "comment": move.comment,
            **{name: getattr(move, name) for name in ORIGINS},
            "named": move.named and to_json(move.named),
        }
        row = {"dialogue": transcript.id, "time": move.time, "speaker": move.speaker}
        yield {**row, "act": move.act, **{k: v for k, v in given.items() if v}, **opening}
        opening = {}


def write_json_lines(
    transcripts: Iterable[Transcript], file: TextIO, folder: Path | None = None
) -> None:
    for transcript in transcripts:
        file.writelines(
            json.dumps(row, ensure_ascii=False) + "\n" for row in rows(transcript, folder)
        )


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value


def write_delimited(
    transcripts: Iterable[Transcript], file: TextIO, delimiter: str, folder: Path | None = None
) -> None:
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(columns := (*COLUMNS, *ORIGINS))
    for transcript in transcripts:
        writer.writerows(
            [guarded(_cell(row.get(name))) for name in columns] for row in rows(transcript, folder)
        )
