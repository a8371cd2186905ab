"""Flags that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


setup = click.option(
    "--setup", metavar="FILE.dlg", help="Declarations for a table, a chat or a translation."
)
prose = _together(
    click.option("--prose", is_flag=True, help="Read offers and preferences from English talk."),
    click.option("--prose-model", metavar="NAME", help="Have this language model read the talk."),
)
reading = _together(
    click.option("--protocol", metavar="NAME|FILE", help="Replay under this protocol instead."),
    click.option("--monotonic", is_flag=True, help="Take each proposal as a concession (TS7)."),
    click.option("--as-printed", is_flag=True, help="Use the paper's definitions as printed."),
    click.option("--format", metavar="NAME", help="The input's format, if it is not recognised."),
    setup,
    click.option(
        "--columns",
        multiple=True,
        metavar="OURS=THEIRS,…",
        help="A table's other headers, or a tool's arguments.",
    ),
    click.option(
        "--acts",
        multiple=True,
        metavar="THEIRS=OURS,…",
        help="A table's other acts, or the tools that make them.",
    ),
    click.option(
        "--pattern", multiple=True, metavar="ACT=REGEX", help="Finds a move in a chat; repeatable."
    ),
    click.option(
        "--speakers", multiple=True, metavar="THEIRS=OURS,…", help="A log's other speakers."
    ),
    prose,
    click.option("--decimal", metavar="point|comma", help="The decimal mark in a log's amounts."),
)
moment = _together(
    click.option("--at", type=float, metavar="TIME", help="The time to show.  [default: the end]"),
    click.option("--agent", multiple=True, metavar="NAME", help="Only this agent; repeatable."),
)
side = click.option("--agent", metavar="NAME", help="Judge only this agent, by its own values.")
require = click.option(
    "--require",
    multiple=True,
    metavar="CHECKS",
    help="Exit with 1 unless these hold: checks, deal, all or strict. Separate with commas. "
    "Each may have a least rate, as in 'rational>=95%'.",
)
id = click.option("--id", metavar="ID", help="Pick one dialogue from a corpus.")
json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs = click.option(
    "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Check in this many processes."
)
by = click.option(
    "--by", multiple=True, metavar="FIELD", help="Split by a field, or by folder; repeatable."
)
