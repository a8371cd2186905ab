"""The commands that go on from a transcript."""

from dataclasses import replace
from typing import Any

import click

import trace_semantics as api

from ..api.explore import MAX_PLAYED, Exploration
from ..api.inspect import picture_format, write_picture
from ..syntax.wording import counted
from . import options, screen

_MOST_ENDINGS = 20
_seed = click.option("--seed", default=0, show_default=True, help="Seeds the agents' choices.")


@click.command()
@click.argument("path")
@click.option("--depth", type=click.IntRange(0), help="Look at most this many moves ahead.")
@click.option(
    "--limit",
    type=click.IntRange(1),
    help="Stop past this many states.  [default: 5,000 to 500,000, by the protocol]",
)
@click.option("-o", "--output", metavar="FILE", help="Draw the states, with one dialogue marked.")
@_seed
@options.json
@options.id
@options.reading
def explore(
    path: str,
    depth: int | None,
    limit: int | None,
    output: str | None,
    seed: int,
    as_json: bool,
    **reading: Any,
) -> None:
    """Count every dialogue that can follow the transcript.

    \b
    Example:
      tracesem explore dialogues/car-insurance-start.dlg
    """
    transcript, format = api.load(path, **reading), output and picture_format(output)
    screen.warnings(transcript)
    with screen.progress("states") as progress:
        found = api.explore(transcript, depth=depth, limit=limit, progress=progress)
    if not found.moves and found.endings:
        _over(transcript)
    if output and format:
        from ..viewing.state_graph import state_graph

        played = api.play(transcript, seed=seed, depth=MAX_PLAYED if depth is None else depth)
        path_taken = api.replay(replace(played, protocol=found.trace.protocol))
        write_picture(state_graph(path_taken, found.space, played.end), output, format)
    if as_json:
        screen.json(found.to_json())
    else:
        click.echo("\n".join(map(screen.safe, _exploration(found))))


def _over(transcript: api.Transcript) -> None:
    screen.notice("warning", f"{transcript.id}: no move can follow; remove some to start earlier")


def _dialogues(count: int | None) -> str:
    return "infinitely many dialogues" if count is None else counted(count, "dialogue")


def _exploration(found: Exploration) -> list[str]:
    sizes = (counted(found.states, "state"), counted(found.moves, "move"))
    counts = (*sizes, _dialogues(found.dialogues), counted(len(found.endings), "ending"))
    lines = [
        f"{found.trace.transcript.id}: {', '.join(counts)}",
        {
            True: "The game always ends.",
            False: "The game can go on for ever.",
            None: "Whether the game always ends lies beyond this depth.",
        }[found.always_ends],
    ]
    if found.cut_short:
        lines.append(f"The depth cuts {_dialogues(found.cut_short)} short.")
    alike: dict[tuple[str, ...], int | None] = {}  # endings that would read the same share a line
    for outcome, count in found.endings:
        earlier = alike.get(text := (outcome.summary, *outcome.details.get("unmet", ())), 0)
        alike[text] = None if earlier is None or count is None else earlier + count
    endings = sorted(alike.items(), key=lambda ending: -(ending[1] or 0))
    lines += ["", "Endings"] if endings else []
    for (summary, *unmet), count in endings[:_MOST_ENDINGS]:
        lines.append(f"  {_dialogues(count)}: {summary}")
        lines += [f"    unmet: {desire}" for desire in unmet]
    if len(endings) > _MOST_ENDINGS:
        lines.append(f"  … and {len(endings) - _MOST_ENDINGS:,} more; see --json")
    lines += ["", "Unmet desires (x -> y: what x wanted y to believe)"] if found.unmet else []
    for desire, count in found.unmet.items():
        lines.append(f"  {desire}, in {'all' if count == found.dialogues else _dialogues(count)}")
    lines += ["", "A state is a position that play can reach, and a dialogue is one way to an end."]
    return lines
