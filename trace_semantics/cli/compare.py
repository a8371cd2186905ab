"""The command `compare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import trace_semantics as api

from ..api.compare import Comparison, Inclusion, Stores, are_dialogues
from ..api.equivalence import Equivalence
from ..corpus.walking import require_spared
from ..dialogue import Transcript
from ..dialogue.legend import Glossary
from ..formats.dlg import writer as dlg_writer
from ..formats.output import writing
from ..searching.compare import DEPTH, MAX_PAIRS
from ..syntax import InputError
from ..syntax.wording import clipped, counted, listing
from . import options, screen

MOST_SHOWN = 12
_BOUNDS = ("depth", "agents", "proposals", "sentences", "limit")


def _names(_: click.Context, __: click.Parameter, text: str | None) -> list[str]:
    return [name for part in (text or "").split(",") if (name := part.strip())]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@click.command(cls=options.Command)
@click.argument("a")
@click.argument("b")
@click.argument("start", required=False)
@click.option(
    "--depth",
    default=DEPTH,
    show_default=True,
    metavar="N",
    help="Look at most this many moves ahead.",
)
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
@options.count("--limit", 1, "Look no deeper past this many states.", MAX_PAIRS)
@click.option("-o", "--output", metavar="FILE.dlg", help="Write the shortest counterexample.")
@options.json
@options.reading
def compare(
    a: str, b: str, start: str | None, output: str | None, as_json: bool, **flags: Any
) -> None:
    """Find where two protocols, or two dialogues, first differ.

    For names of protocols or protocol files, that is the shortest dialogue that only one allows,
    and the shortest that leaves different stores. START is a transcript that gives the
    declarations, and any moves to go on from.

    Two dialogues are equivalent if they end with the same outcome, preferences and public
    theories. The exit status is 0 whatever the answer.

    \b
    Example:
      tracesem compare bop brc -o only-brc.dlg
    """
    if output and Path(output).suffix.lower() != ".dlg":
        raise InputError(f"a counterexample is a transcript, and {output} is not", hint="use .dlg")
    bound = {name: flags.pop(name) for name in _BOUNDS}
    reading: Any = flags
    if are_dialogues(a, b):
        if output:
            raise InputError("-o writes a counterexample for two protocols, not for two dialogues")
        one, two = (api.load(path, **reading) for path in (a, b))
        screen.warnings(one)
        screen.warnings(two)
        verdict = api.compare(one, two, start, **bound)  # type: ignore[call-overload]
        _show(verdict.to_json(), _equivalence(verdict, a, b), as_json)
        return
    for name in ("protocol", "monotonic", "as_printed"):
        if reading.pop(name):
            raise InputError(f"{_flag(name)} is for two dialogues, and these are protocols")
    if output and start:
        require_spared(output, start, reading)
    read = None
    if given := [_flag(name) for name, value in reading.items() if value]:
        if not start:
            raise InputError(f"{given[0]} is for reading START, and none is given")
        screen.warnings(read := api.load(start, protocol=a, **reading))
    with screen.progress("states") as progress:
        found = api.compare(a, b, read or start, progress=progress, **bound)
    screen.warnings(found.start)
    witness = found.counterexample or (found.stores and found.stores.counterexample)
    if output and witness:
        with writing(output) as file:
            file.write(dlg_writer.write(witness, Path(output).parent))
    elif output:
        screen.notice("warning", f"there is no counterexample, so {output} is not written")
    _show(found.to_json(), _comparison(found), as_json)
    if witness and not as_json:
        screen.wrote(output)


def _show(data: dict[str, Any], lines: Iterator[str], as_json: bool) -> None:
    if as_json:
        screen.json(data)
    else:
        screen.say(lines)


def _equivalence(found: Equivalence, a: str, b: str) -> Iterator[str]:
    if found.first is None:
        yield f"{a} and {b} are equivalent."
        yield "The outcome is the same, as are each agent's preferences and public theory."
        return
    times, moves, difference = found.first
    yield from (f"{a} and {b} are not equivalent.", "")
    yield "They first differ after these moves:" if any(moves) else "They differ from the start:"
    for side, time, move in zip(("first: ", "second:"), times, moves, strict=True):
        if any(moves):
            yield f"  {side} " + (f"t={time}  {clipped(move, 200)}" if move else "no further move")
    yield f"  {difference}"
    if found.differences != (difference,):
        yield from ("", "At the end:", *(f"  {each}" for each in found.differences[:MOST_SHOWN]))
    if more := len(found.differences[MOST_SHOWN:]):
        yield f"  … and {more:,} more; see --json"


def _comparison(found: Comparison) -> Iterator[str]:
    start = found.start
    after = f", after {counted(len(start.moves), 'move')} of {start.id}" if start.moves else ""
    yield f"{found.forward.of} and {found.forward.under}, for {listing(start.agents)}{after}"
    declared = list(start.protocol.language.declarations())
    yield from (f"  {line}" for line in (*declared[:5], *["…"] * bool(declared[5:])))
    for inclusion in (found.forward, found.backward):
        yield ""
        yield from _inclusion(inclusion)
    if found.stores:
        yield ""
        yield from _stores(found.stores, start.protocol.family.glossary)


def _stores(stores: Stores, glossary: Glossary) -> Iterator[str]:
    moves = counted(stores.search.depth, "move")
    if stores.counterexample is None:
        reach = "at any length" if stores.search.closed else f"up to {moves}"
        yield f"Moves that both allow change the stores in the same way, {reach}."
        return
    shortest = f"A shortest dialogue takes {moves}" if stores.search.depth else "The start shows it"
    yield from (f"The same moves give different stores, by {stores.rule}. {shortest}:", "")
    yield from _quoted(stores.counterexample)
    for code, meaning in glossary.meanings([stores.rule]).items():
        yield from ("", f"{code}: {meaning}")


def _quoted(witness: Transcript) -> Iterator[str]:
    return (f"  {line}".rstrip() for line in api.dumps(witness).split("\n")[:-1])


def _inclusion(inclusion: Inclusion) -> Iterator[str]:
    of, under, search, witness = inclusion
    moves = counted(search.depth, "move")
    if witness:
        yield f"Not every dialogue of {of} is legal under {under}. A shortest takes {moves}:"
        yield ""
        yield from _quoted(witness)
        return
    reach = "at any length" if search.closed else f"up to {moves}"
    yield f"Every dialogue of {of} is legal under {under}, {reach}."
    dialogues = f"{counted(search.dialogues or 0, 'dialogue')} of up to {moves}"
    states = counted(search.states, "state")
    covered = f"every position that play can reach ({states})" if search.closed else states
    yield f"  The search covered {covered}, with {dialogues}."
    if search.limited:
        yield "  The limit on states kept it from going deeper; raise that with --limit."
