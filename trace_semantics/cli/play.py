"""The command that finishes a dialogue."""

from typing import Any

import click

import trace_semantics as api

from ..api.explore import MAX_PLAYED
from ..syntax.wording import counted
from . import options, screen
from .games import _over, _seed


@click.command()
@click.argument("path")
@_seed
@click.option(
    "--depth",
    type=click.IntRange(0),
    default=MAX_PLAYED,
    show_default=True,
    help="Make at most this many moves.",
)
@options.id
@options.reading
def play(path: str, seed: int, depth: int, **reading: Any) -> None:
    """Let the agents finish the dialogue, and print the transcript.

    \b
    Example:
      tracesem play dialogues/car-insurance-start.dlg --seed 7
    """
    transcript = api.load(path, **reading)
    screen.warnings(transcript)
    played = api.play(transcript, seed=seed, depth=depth)
    lines = map(screen.safe, api.dumps(played).split("\n"))
    click.echo("\n".join(lines).encode(errors="backslashreplace"), nl=False)
    if len(played.moves) - len(transcript.moves) == depth:
        click.echo(f"Stopped at the depth of {counted(depth, 'move')}.", err=True)
    elif len(played.moves) == len(transcript.moves):
        _over(transcript)
