"""The command that writes dialogues in another format."""

from collections.abc import Sequence
from typing import Any

import click

import trace_semantics as api

from ..api.convert import AIF, FOR_SOLVERS
from ..formats.apx import KEY_SUFFIX
from ..syntax.wording import counted
from . import options, screen


@click.command(cls=options.Command)
@click.argument("paths", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    help="A .dlg, .csv, .tsv or .jsonl file; or .json for AIF, .apx, or .af for ICCMA 2023.",
)
@options.id
@options.reading
def convert(paths: Sequence[str], output: str, **reading: Any) -> None:
    """Write dialogues, or their arguments, in another format.

    \b
    Example:
      tracesem convert dialogues/dinner.dlg -o dinner.jsonl
    """
    count = api.convert(paths, output, each=screen.warnings, **reading)
    kind = ", as AIF" if output.lower().endswith(AIF) else ""
    screen.wrote(f"{counted(count, 'dialogue')} to {output}{kind}")
    if output.lower().endswith(FOR_SOLVERS):
        screen.wrote(f"{output}{KEY_SUFFIX}, which says which argument is which")
