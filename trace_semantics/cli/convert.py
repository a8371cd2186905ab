"""The command that writes dialogues in another format."""

from collections.abc import Sequence
from typing import Any

import click

import trace_semantics as api

from ..dialogue.wording import counted
from . import options, screen


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="A .dlg, .csv, .tsv or .jsonl file."
)
@options.id
@options.reading
def convert(paths: Sequence[str], output: str, **reading: Any) -> None:
    """Write dialogues as .dlg, CSV or JSON Lines.

    \b
    Example:
      tracesem convert dialogues/dinner.dlg -o dinner.jsonl
    """
    count = api.convert(paths, output, each=screen.warnings, **reading)
    click.echo(f"Wrote {counted(count, 'dialogue')} to {output}")
