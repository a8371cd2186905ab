"""Writing a transcript in the `.dlg` language."""

import os
import re
from pathlib import Path

from ...dialogue import Move, Protocol, Transcript
from ...dialogue.envelope import show_move
from ...dialogue.transcript import from_prose
from ...syntax import quote
from ..embedding import EMBEDS, unbegun

_BREAK = re.compile(r"(?:\r\n?|\n)(?:[\u200b\ufeff][\u200b\ufeff \t]*)?")
"""A line break, with any marks of no width after it, which a reader takes for space."""


def _comment(text: str) -> list[str]:
    return [f"# {line}".rstrip() for line in re.split(r"\r\n?|\n", text)] if text else []


def _rests_on(move: Move) -> list[str]:
    """So that a person who corrects the transcript can see why each move is there."""
    return [f"# message {move.message}: “{' '.join(move.span.split())}”"] if move.span else []


def _named(protocol: Protocol, folder: Path | None) -> str:
    if (file := protocol.file) is None:
        return protocol.name
    if (
        folder is None
        and (given := protocol.file_as_given)
        and Path(os.path.abspath(given)) == file
    ):
        file = given  # it still leads there from the working folder
    if folder is not None and file.anchor == folder.resolve().anchor:
        file = Path(os.path.relpath(file.parent.resolve(), folder.resolve()), file.name)
    return quote(file.as_posix())


def write(transcript: Transcript, folder: Path | None = None) -> str:
    """The text that `dlg.parse` reads back as the same transcript.

    A protocol file is named relative to the `folder` that the text goes to, if that is known.
    """
    protocol, previous, explained = transcript.protocol, 0, from_prose(transcript.moves)
    lines = [*_comment(transcript.comment), f"protocol: {_named(protocol, folder)}"]
    if protocol.agents:
        lines.append(f"agents: {', '.join(map(protocol.language.quoted, protocol.agents))}")
    for name, value in transcript.fields.items():
        parts = name.split(".") if all(name.split(".")) else [name]
        lines.append(f"field {'.'.join(map(quote, parts))}: {value and quote(value)}".rstrip())
    if games := unbegun(protocol, transcript.moves):
        lines.append(f"{EMBEDS} {', '.join(games)}")
    lines += [*protocol.language.declarations(), ""]
    for move in transcript.moves:
        first, *more = _BREAK.split(f"\n{move.words}")[1:]
        bare = move.act == "say" or (
            move.act == "end" and "#" not in first and first[:1] not in "-—–"
        )
        words = f" {first}" if bare or not first else f"  -- {first}"
        time = "" if move.time == previous + 1 else f"@{move.time} "
        lines += [
            *_comment(move.comment),
            *(_rests_on(move) if explained else ()),
            f"{time}{show_move(move, protocol.language)}{words}".rstrip(),
        ]
        lines += [f"  -- {words}".rstrip() for words in more]
        previous = move.time
    return "\n".join(lines) + "\n"
