"""The command `report`."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, cast

import click

import trace_semantics as api

from ..api.load import select
from ..api.report import page_path
from ..corpus.walking import roots
from ..formats.options import Options, held
from . import options, screen
from .audit import require_readable


@click.command(cls=options.Command)
@click.argument("paths", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE.html", required=True, help="The page to write.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="Pick one dialogue, or two.")
@click.option("--versus", metavar="PROTOCOL", help="Set it beside its replay under this protocol.")
@options.count("--top", 0, "Of a corpus, how many of the worst dialogues to step through.", 10)
@options.side
@options.by
@options.jobs
@options.reading
def report(
    paths: Sequence[str],
    output: str,
    ids: Sequence[str],
    versus: str | None,
    top: int,
    agent: str | None,
    by: Sequence[str],
    jobs: int,
    **reading: Any,
) -> None:
    """Write a page to step through one dialogue, two, or a corpus.

    \b
    Example:
      tracesem report dialogues/supply-contract.dlg -o contract.html
    """
    page_path(output)
    tops, reading = roots(paths), dict(held(cast(Options, reading)))
    if by and (ids or versus):
        raise click.UsageError("--by splits a corpus, so it cannot go with --id or --versus")

    def picked(how: Any) -> list[Any]:
        wanted: Sequence[str | None] = ids or (None,)
        return [entry for id in wanted for entry in islice(select(tops, id, how), 3)]

    found = picked(reading)
    if versus:
        if len(found) > 1:
            raise click.UsageError("--versus is for one dialogue; pick it with --id")
        found += picked({**reading, "protocol": versus})
    if by or (len(found) > 2 and not ids):
        with screen.progress("dialogues") as progress:
            corpus = api.audit(tops, by=by, jobs=jobs, progress=progress, agent=agent, **reading)
            api.report(corpus, output, top=top)
        screen.wrote(output)
        require_readable(corpus)
        return
    transcripts = [entry.load() for entry in found]
    for transcript in transcripts:
        screen.warnings(transcript)
    api.report(transcripts, output, agent=agent)
    screen.wrote(output)
