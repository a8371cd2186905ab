"""Flags that several commands share, and how `--help` sets them out."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


class _OfRules(click.Option):
    heading = "Choosing the rules"


class _OfLogs(click.Option):
    heading = "Reading a log"


class _Count(click.Option):
    def get_help_extra(self, ctx: click.Context) -> Any:
        """Without click's `x>=1`, which a wrong number is told anyway."""
        return {key: text for key, text in super().get_help_extra(ctx).items() if key != "range"}


class Command(click.Command):
    """Its help has its own flags first, and then those that every reader of dialogues has."""

    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first sentence, however narrow the terminal."""
        return super().get_short_help_str(len(self.help or ""))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
                sections.setdefault(getattr(param, "heading", "Options"), []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def count(flag: str, least: int, help: str, default: int | None = None) -> Callable[[F], F]:
    kind = click.IntRange(least)
    return click.option(
        flag, cls=_Count, type=kind, default=default, show_default=True, metavar="N", help=help
    )


_rules, _log = partial(click.option, cls=_OfRules), partial(click.option, cls=_OfLogs)
as_printed = _rules(
    "--as-printed", is_flag=True, help="Follow the paper as printed, without our corrections."
)
reading = _together(
    _rules("--protocol", metavar="NAME|FILE", help="Replay under this protocol instead."),
    _rules(
        "--monotonic",
        is_flag=True,
        help="Take each new offer as a concession: its maker prefers its earlier ones.",
    ),
    as_printed,
    _log(
        "--setup",
        metavar="FILE.dlg",
        help="What the log leaves unsaid: the issues, and what each agent values.",
    ),
    _log("--prose", is_flag=True, help="Read offers and preferences from English talk."),
    _log("--prose-model", metavar="NAME", help="Send the talk to this language model to be read."),
    _log(
        "--pattern",
        multiple=True,
        metavar="ACT=REGEX",
        help="Find a move in a chat by a tag, as in accept=ACCEPT; repeatable.",
    ),
    _log(
        "--acts",
        multiple=True,
        metavar="THEIRS=OURS,…",
        help="Rename a table's acts or a chat's tools, as in make_offer=propose.",
    ),
    _log(
        "--speakers",
        multiple=True,
        metavar="THEIRS=OURS,…",
        help="Rename speakers, as in assistant=seller.",
    ),
    _log(
        "--columns",
        multiple=True,
        metavar="OURS=THEIRS,…",
        help="Say which header or tool argument holds what, as in speaker=who.",
    ),
    _log("--decimal", metavar="point|comma", help="The decimal mark in amounts."),
    _log("--format", metavar="NAME", help="The input's format, if it is not recognised."),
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
    help="Exit with 1 unless these hold: names of checks, deal, all or strict, with commas "
    "between. Each may have a least rate, as in 'rational>=95%'.",
)
id = click.option("--id", metavar="ID", help="Pick one dialogue from a corpus.")
json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs = count("--jobs", 1, "Check in this many processes.", 1)
by = click.option(
    "--by",
    multiple=True,
    metavar="FIELD",
    help="Compare groups by a field, such as model, or by folder; repeatable.",
)
seed = click.option(
    "--seed", default=0, show_default=True, metavar="N", help="Seed the agents' choices."
)
