"""The command that tests the paper's propositions."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

import click

import trace_semantics as api

from ..api.theorems import MAX_TRIALS
from ..dialogue.result import JSON_FORMAT
from ..formats.output import writing
from ..syntax.wording import counted
from . import options, screen

_COLOURS = {"counterexample": "red", "no-counterexample": "green", "empty": "yellow"}


@click.command(cls=options.Command)
@click.argument("claims", nargs=-1)
@click.option("--agents", type=int, metavar="N", help="Agents, where a claim leaves that open.")
@click.option("--proposals", type=int, metavar="N", help="Proposals to choose from.")
@click.option("--moves", type=int, metavar="N", help="The most moves in a dialogue.")
@click.option("--futures", type=int, metavar="N", help="The most future deals an agent expects.")
@options.as_printed
@options.count("--limit", 1, "Refuse a search of more trials than this.", MAX_TRIALS)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write each counterexample here, as CLAIM.dlg.",
)
@options.json
def theorems(claims: Sequence[str], output: Path | None, as_json: bool, **how: Any) -> None:
    """Search for counterexamples to the propositions on deals.

    They are McBurney and Parsons's. CLAIMS are numbers (1, 2, 4, 5, 6, 7) or names such as
    6-forward; the default is all. A bound that is not given is each claim's own. Finding no
    counterexample is not a proof.

    \b
    Example:
      tracesem theorems 6-forward --moves 3
    """
    with screen.progress("dialogues") as progress:
        results = api.theorems(claims, progress=progress, **how).values()
    if as_json:
        screen.json({"format": JSON_FORMAT, "claims": [found.to_json() for found in results]})
    else:
        click.echo("\n\n".join(map(_paragraph, results)))
    for found in results:
        if output and found.counterexample:
            with writing(path := output / f"{found.name}.dlg") as file:
                file.write(api.dumps(found.counterexample))
            if not as_json:
                screen.wrote(path)


def _paragraph(found: api.Searched) -> str:
    agents, proposals, moves, futures = found.bounds
    where = (
        f"{found.protocol}{', as printed' if found.as_printed else ''}: "
        f"{counted(agents, 'agent')}, {counted(proposals, 'proposal')}, "
        f"up to {counted(moves, 'move')} and {counted(futures, 'future deal')}"
    )
    lines = [
        f"{click.style(found.name, bold=True)}: {found.text}",
        f"  {where}",
        f"  {click.style(str(found), fg=_COLOURS[found.status])}",
    ]
    if found.counterexample:
        body = api.dumps(found.counterexample).splitlines()
        lines += [indent(line, "    ") for line in body if line and not line.startswith("#")]
    return "\n".join(lines)
