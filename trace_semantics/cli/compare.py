"""The command `compare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import trace_semantics as api

from ..api.compare import Comparison, Inclusion
from ..corpus.walking import require_spared
from ..formats.dlg import writer as dlg_writer
from ..formats.output import replacing
from ..searching.compare import DEPTH, MAX_PAIRS
from ..syntax import InputError
from ..syntax.wording import counted, listing
from . import options, screen


def _names(_: click.Context, __: click.Parameter, text: str | None) -> list[str]:
    return [name for part in (text or "").split(",") if (name := part.strip())]


@click.command()
@click.argument("a")
@click.argument("b")
@click.argument("start", required=False)
@click.option("--depth", default=DEPTH, show_default=True, help="Look this many moves ahead.")
@click.option("--agents", type=int, metavar="N", help="How many agents.  [default: 2]")
@click.option(
    "--proposals", callback=_names, metavar="NAMES", help="What they may propose.  [default: a,b]"
)
@click.option(
    "--sentences",
    callback=_names,
    metavar="NAMES",
    help="What they may argue with, under protocol files.  [default: p]",
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=MAX_PAIRS,
    show_default=True,
    help="Look no deeper past this many states.",
)
@click.option("-o", "--output", metavar="FILE.dlg", help="Write the shortest counterexample.")
@options.json
@options.setup
@options.prose
def compare(
    a: str, b: str, start: str | None, output: str | None, as_json: bool, **bound: Any
) -> None:
    """Find the shortest dialogue that only one of two protocols allows.

    A and B are names of protocols, or protocol files. START is a transcript that gives the
    declarations, and any moves to go on from.

    \b
    Example:
      tracesem compare bop brc -o only-brc.dlg
    """
    if output and Path(output).suffix.lower() != ".dlg":
        raise InputError(f"a counterexample is a transcript, and {output} is not", hint="use .dlg")
    reading: Any = {name: bound.pop(name) for name in ("setup", "prose", "prose_model")}
    if output and start:
        require_spared(output, start, reading)
    read = None
    if any(reading.values()):
        if not start:
            raise InputError("--setup and --prose are for reading START, and none is given")
        screen.warnings(read := api.load(start, protocol=a, **reading))
    with screen.progress("states") as progress:
        found = api.compare(a, b, read or start, progress=progress, **bound)
    screen.warnings(found.start)
    if output and found.counterexample:
        with replacing(output) as scratch:
            text = dlg_writer.write(found.counterexample, Path(output).parent)
            scratch.write_text(text, "utf-8", "backslashreplace")
    elif output:
        screen.notice("warning", f"there is no counterexample, so {output} is not written")
    if as_json:
        screen.json(found.to_json())
    else:
        click.echo("\n".join(map(screen.safe, _comparison(found))))


def _comparison(found: Comparison) -> Iterator[str]:
    start = found.start
    after = f", after {counted(len(start.moves), 'move')} of {start.id}" if start.moves else ""
    yield f"{found.forward.of} and {found.forward.under}, for {listing(start.agents)}{after}"
    declared = list(start.protocol.language.declarations())
    yield from (f"  {line}" for line in (*declared[:5], *["…"] * bool(declared[5:])))
    for inclusion in (found.forward, found.backward):
        yield ""
        yield from _inclusion(inclusion)


def _inclusion(inclusion: Inclusion) -> Iterator[str]:
    of, under, search, witness = inclusion
    moves = counted(search.depth, "move")
    if witness:
        yield f"Not every dialogue of {of} is legal under {under}. A shortest takes {moves}:"
        yield ""
        yield from (f"  {line}".rstrip() for line in api.dumps(witness).split("\n")[:-1])
        return
    reach = "at any length" if search.closed else f"up to {moves}"
    yield f"Every dialogue of {of} is legal under {under}, {reach}."
    dialogues = f"{counted(search.dialogues or 0, 'dialogue')} of up to {moves}"
    states = counted(search.states, "state")
    covered = f"every position that play can reach ({states})" if search.closed else states
    yield f"  The search covered {covered}, with {dialogues}."
    if search.limited:
        yield "  The limit on states kept it from going deeper; raise that with --limit."
