"""The command `audit`."""

import os
from collections.abc import Sequence
from typing import Any, cast

import click

import trace_semantics as api

from ..corpus.audit import audited
from ..corpus.copies import is_audit_rows, is_audit_table
from ..corpus.gate import requirements
from ..corpus.legend import explained, measure_legend
from ..corpus.rows import delimiter
from ..corpus.walking import require_spared
from ..corpus.wording import headline, notices
from ..formats.options import Options
from ..syntax import InputError, Place
from . import figures, gate, options, screen, tables


@click.command(cls=options.Command)
@click.argument("paths", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", help="Write the rows: .csv, .tsv or .jsonl.")
@click.option(
    "--table", metavar="FILE", help="Write the table of groups, or of changes: .tex, .md or .csv."
)
@click.option(
    "--per",
    type=click.Choice(["dialogue", "agent", "move"]),
    default="dialogue",
    show_default=True,
    help="A row for each dialogue, for each agent in each, or for each move.",
)
@figures.option
@options.side
@options.require
@options.by
@click.option(
    "--baseline", multiple=True, metavar="PATH", help="Say what changed since this earlier run."
)
@click.option(
    "--pair",
    multiple=True,
    metavar="FIELD",
    help="Pair with the baseline by this field, not by id.",
)
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Check on this Dask cluster.")
@options.json
@options.reading
def audit(
    paths: Sequence[str],
    output: str | None,
    plots: Sequence[tuple[str, str]],
    require: Sequence[str],
    as_json: bool,
    **how: Any,
) -> None:
    """Check a corpus, and sum it up.

    The exit status is 1 for an unmet --require, and 2 if no dialogue could be read.

    \b
    Example:
      tracesem audit dialogues --by folder -o rows.csv
    """
    asked = requirements(require)
    if require and not asked:
        raise InputError("--require names nothing", hint="name a check, deal, all or strict")
    how["baseline"] = (old := how["baseline"]) or None
    if output:
        delimiter(output)
        require_spared(output, [*paths, *old], cast(Options, how), is_audit_rows)
    for _, path in plots:
        require_spared(path, [*paths, *old], cast(Options, how))
    if table := how.pop("table"):
        _require_table(table, output, [*paths, *old], cast(Options, how))
    with screen.progress("dialogues") as progress:
        found = audited(
            paths, progress=progress, checks=(), measures=(), with_sides=bool(plots), **how
        )
    if output:
        found._write(output)  # its place was checked above
    if table:
        api.write_table(found, table)
    summary, held = found.summary, found._gate(asked)
    if as_json:
        screen.json(summary | ({"require": [s.to_json() for s in held.standings]} if asked else {}))
    else:
        click.echo(headline(summary))
        room = _room() if "by" in summary else None
        tables.show(explained(found, room=room), room)
        for kind, text in notices(summary):
            screen.notice(kind, text)
        if old:
            _compared(found, _room())
    require_readable(found)
    for name, path in plots:
        api.plot(found, name, path)
    written = [path for path in (output, table, *(path for _, path in plots)) if path]
    if (asked or written) and not as_json:
        click.echo()
        screen.wrote(*written)
    gate.tell(held.standings, how["agent"], with_met=not as_json)
    if not held.met:
        raise SystemExit(1)


def _room() -> int:
    from shutil import get_terminal_size

    return get_terminal_size((100, 24)).columns


def _compared(found: api.Audit, room: int) -> None:
    from ..corpus.baseline import wording as against

    summary = found.summary
    click.echo("\n" + screen.safe(against.headline(summary)))
    tables.show(against.sections(summary, measure_legend(found)), room)
    for kind, text in against.notices(summary):
        screen.notice(kind, text)


def require_readable(found: api.Audit) -> None:
    if found.summary["unreadable"] == found.summary["dialogues"]:
        raise InputError("no dialogue here could be read", Place(", ".join(found.paths)))


def _require_table(table: str, output: str | None, paths: Sequence[str], how: Options) -> None:
    from ..render.audit_tables import table_format

    table_format(table)
    require_spared(table, paths, how, is_audit_table)
    if output and os.path.realpath(output) == os.path.realpath(table):
        raise InputError("--table and -o name the same file", Place(table), "choose another name")
