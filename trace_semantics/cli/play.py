"""The command that finishes a dialogue, by the agents alone or with a person."""

import os
import re
from itertools import count
from pathlib import Path
from typing import Any

import click

import trace_semantics as api

from ..api.explore import MAX_PLAYED
from ..formats.dlg.writer import write
from ..formats.output import writing
from ..syntax import InputError, Place
from ..syntax.wording import counted
from . import options, screen


@click.command(cls=options.Command)
@click.argument("path")
@click.option("--as", "player", metavar="NAME", help="Take this side yourself, at the terminal.")
@click.option(
    "-o",
    "--output",
    metavar="FILE.dlg",
    help="A new file for the game. With --as, it is otherwise ID-played.dlg.",
)
@options.seed
@options.count("--depth", 0, "Make at most this many moves.", MAX_PLAYED)
@options.id
@options.reading
def play(
    path: str, player: str | None, output: str | None, seed: int, depth: int, **reading: Any
) -> None:
    """Let the agents finish a dialogue, or play one side yourself.

    \b
    Example:
      tracesem play dialogues/car-insurance-start.dlg --seed 7
    """
    if player is not None and depth != MAX_PLAYED:
        raise click.UsageError("--depth does not go with --as; quit when you like")
    transcript = api.load(path, **reading)
    screen.warnings(transcript)
    if player is not None:
        _sit(transcript, player, output, seed)
        return
    played = api.play(transcript, seed=seed, depth=depth)
    if output is None:
        lines = map(screen.safe, api.dumps(played).split("\n"))
        click.echo("\n".join(lines).encode(errors="backslashreplace"), nl=False)
    else:
        _save(played, _new_file(played.id, output))
        screen.wrote(output)
    if len(played.moves) - len(transcript.moves) == depth:
        click.echo(f"Stopped at the depth of {counted(depth, 'move')}.", err=True)
    elif len(played.moves) == len(transcript.moves):
        screen.no_move_follows(transcript)


def _sit(transcript: api.Transcript, player: str, output: str | None, seed: int) -> None:
    from . import keyboard
    from .sitting import Sitting

    monitor = api.Monitor(transcript, agent=player)
    sitting = Sitting(monitor, monitor._agent_named(None), seed)
    file = _new_file(transcript.id, output)
    keyboard.prepare()
    try:
        screen.say(f"The game is kept in {file}.")
        sitting.run(lambda: _save(monitor.transcript, file))
    except KeyboardInterrupt:
        click.echo()
        raise SystemExit(130) from None
    finally:
        _save(monitor.transcript, file)
        moves = counted(len(monitor.transcript.moves), "move")
        screen.wrote(f"{moves} to {file}")


def _save(game: api.Transcript, file: Path) -> None:
    with writing(file) as stream:
        stream.write(write(game, file.parent))


def _new_file(id: str, output: str | None) -> Path:
    """It is claimed before the game starts, so that no game is played only to be lost."""
    if output is not None and not output.lower().endswith(".dlg"):
        raise InputError("a game is saved as a transcript", Place(output), "end the name with .dlg")
    stem = re.sub(r"[^\w-]+", "-", id).strip("-")[:100] or "game"
    stem = re.sub(r"-played(-\d+)?$", "", stem)
    names = (f"{stem}-played{f'-{n}' * (n > 1)}.dlg" for n in count(1))
    file = Path(output or next(name for name in names if not os.path.lexists(name)))
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(exist_ok=False)
    except OSError as error:
        why = "it exists already" if os.path.lexists(file) else error.strerror
        hint = "name a new file with -o"
        raise InputError(f"cannot save the game here: {why}", Place(str(file)), hint) from None
    return file
