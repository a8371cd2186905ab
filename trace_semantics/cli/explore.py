"""The command `explore`."""

from dataclasses import replace
from typing import Any

import click

import trace_semantics as api

from ..api.drawing import picture_format, write_picture
from ..api.explore import MAX_PLAYED, Exploration, require_contender, verdicts, winning_strategy
from ..syntax.wording import counted
from ..viewing.strategy import strategy_lines
from . import options, screen

_MOST_ENDINGS = 20


@click.command(cls=options.Command)
@click.argument("path")
@options.count("--depth", 0, "Look at most this many moves ahead.")
@options.count(
    "--limit", 1, "Stop past this many states.  [default: 5,000 to 500,000, by the protocol]"
)
@click.option("-o", "--output", metavar="FILE", help="Draw the states, with one dialogue marked.")
@click.option(
    "--strategy",
    "agent",
    metavar="NAME",
    help="Show how this agent can force a win; -o then draws that.",
)
@options.seed
@options.json
@options.id
@options.reading
def explore(
    path: str,
    depth: int | None,
    limit: int | None,
    output: str | None,
    agent: str | None,
    seed: int,
    as_json: bool,
    **reading: Any,
) -> None:
    """Count the dialogues that can follow, and say who can force a win.

    \b
    Example:
      tracesem explore dialogues/car-insurance-start.dlg
    """
    transcript, format = api.load(path, **reading), output and picture_format(output)
    screen.warnings(transcript)
    if agent is not None:
        if as_json and not output:
            raise click.UsageError("with --json, --strategy needs -o FILE to draw in")
        require_contender(transcript, agent)
    with screen.progress("states") as progress:
        found = api.explore(transcript, depth=depth, limit=limit, progress=progress)
    if not found.moves and found.endings:
        screen.no_move_follows(transcript)
    shown = []
    if agent is not None and output:
        found.draw_strategy(agent, output)
    elif agent is not None:
        tree = strategy_lines(found.trace, winning_strategy(found, agent))
        shown = ["", f"How {agent} wins (a dash opens each alternative)", *(f"  {t}" for t in tree)]
    elif output and format:
        from ..viewing.state_graph import state_graph

        played = api.play(transcript, seed=seed, depth=MAX_PLAYED if depth is None else depth)
        path_taken = api.replay(replace(played, protocol=found.trace.protocol))
        write_picture(state_graph(path_taken, found.space, played.end), output, format)
    if as_json:
        screen.json(found.to_json())
    else:
        screen.say(_exploration(found, shown))
        screen.wrote(output)


def _dialogues(count: int | None) -> str:
    return "infinitely many dialogues" if count is None else counted(count, "dialogue")


def _verdict(agent: str, can_force_win: bool | None, within: int | None, move: str | None) -> str:
    if can_force_win is None:
        return f"Whether {agent} can lies beyond this depth."
    if not can_force_win:
        return f"{agent} cannot."
    if not within:
        return f"{agent} has already won."
    opening = f", starting with `{move}`" if move else ""
    return f"{agent} can, within {counted(within, 'move')}{opening}."


def _forcing(found: Exploration) -> list[str]:
    if not (rows := verdicts(found)):
        return []
    lines = [_verdict(**row) for row in rows]
    first = found.space.speakers[: len(found.space.after(0))]
    if len(set(first)) > 1:
        lines.append("Several agents may move now, and a win must hold whoever is first.")
    heading = "Who can force a win, with the moves counted here"
    return ["", heading, *(f"  {line}" for line in lines)]


def _exploration(found: Exploration, strategy: list[str]) -> list[str]:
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
    lines += [*_forcing(found), *strategy]
    lines += ["", "A state is a position that play can reach, and a dialogue is one way to an end."]
    return lines
