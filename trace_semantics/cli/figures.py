"""The flag `--plot` of `audit`."""

import os
from collections.abc import Sequence

import click

from ..syntax import InputError, Place
from ..syntax.wording import listing


def _asked(_: click.Context, __: click.Parameter, texts: Sequence[str]) -> list[tuple[str, str]]:
    """Each figure's name and file."""
    asked: dict[str, tuple[str, str]] = {}
    for text in texts:
        from ..api.figures import figure_form
        from ..corpus.figures import FIGURES

        name, _equals, path = text.partition("=")
        if not path:
            hint = f"write NAME=FILE, as in rates=rates.pdf; there are {listing(FIGURES)}"
            raise InputError(f"--plot {text} lacks a name or a file", hint=hint)
        name, path = name.strip(), os.path.expanduser(path)  # a shell leaves a ~ after = alone
        figure_form(name, path)
        if asked.setdefault(os.path.realpath(path), (name, path))[0] != name:
            raise InputError("two figures cannot go in one file", Place(path))
    return list(asked.values())


option = click.option(
    "--plot",
    "plots",
    multiple=True,
    metavar="NAME=FILE",
    callback=_asked,
    help="Draw rates, concessions, matchups or outcomes: .pdf, .svg or .png; repeatable.",
)
