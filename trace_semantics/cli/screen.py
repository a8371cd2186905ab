"""Text on a terminal: safe printing, errors, warnings and progress."""

import re
import sys
import warnings as library_warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from json import dumps
from typing import Any

import click

from ..dialogue import Transcript
from ..syntax import InputError, wording

_WIDTH = 160
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_BARS: list[Any] = []
"""The display of each count under way. One begun within another is a further row of it."""


def safe(text: object) -> str:
    """A user's text with nothing that a terminal would act on."""
    return _CONTROL.sub("\ufffd", str(text)).replace("\t", " ")


def dim(text: str) -> str:
    return click.style(text, dim=True)


def bold(text: object, colour: str | None = None) -> str:
    return click.style(safe(text), bold=True, fg=colour)


def clipped(text: str) -> str:
    return safe(wording.clipped(text, _WIDTH))


def say(lines: Iterable[str] | str) -> None:
    for line in [lines] if isinstance(lines, str) else lines:
        click.echo(safe(line))


def error(fault: InputError) -> None:
    place = fault.place
    lines = [f"{bold('error', 'red')}: {safe(fault.message)}"]
    gutter = " " * len(str(place.line or ""))
    if str(place):
        lines.append(f"{gutter}{dim('-->')} {safe(place)}")
    if place.text and place.column:
        start = max(0, place.column - _WIDTH // 2)
        caret = " " * wording.width(place.text[start : place.column - 1]) + bold("^", "red")
        lines.append(f"{dim(str(place.line or '') + ' |')} {clipped(place.text[start:])}")
        lines.append(f"{gutter} {dim('|')} {caret}")
    if fault.hint:
        lines.append(f"{gutter} {dim('=')} help: {safe(fault.hint)}")
    click.echo("\n".join(lines), err=True)


def wrote(*paths: object) -> None:
    say(f"Wrote {path}" for path in paths if path)


def json(data: Any) -> None:
    click.echo(dumps(data))


@contextmanager
def progress(noun: str) -> Iterator[Callable[[int], object] | None]:
    """A running count on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (BarColumn(), "{task.completed:,} {task.description}", TimeElapsedColumn())
    bar = _BARS[0] if _BARS else Progress(*columns, console=Console(stderr=True), transient=True)
    with nullcontext() if _BARS else bar:
        task = bar.add_task(noun, total=None)
        _BARS.append(bar)
        try:
            yield lambda count: bar.update(task, completed=count)
        finally:
            _BARS.pop().remove_task(task)


def notice(kind: str, text: str) -> None:
    click.echo(f"{bold(kind, 'red' if kind == 'error' else 'yellow')}: {safe(text)}", err=True)


@contextmanager
def python_warnings() -> Iterator[None]:
    """Show each of the library's warnings once, in the form of our own."""
    with library_warnings.catch_warnings():
        show = cache(partial(notice, "warning"))
        library_warnings.showwarning = lambda message, *_: show(str(message))
        yield


def warnings(transcript: Transcript) -> None:
    for warning in transcript.warnings:
        notice("warning", f"{transcript.id}: {warning}")


def no_move_follows(transcript: Transcript) -> None:
    notice("warning", f"{transcript.id}: no move can follow; remove some to start earlier")


def pairs(items: Mapping[str, str]) -> None:
    width = max(map(len, items), default=0)
    for name, text in items.items():
        click.echo(f"{name:<{width}}  {text}")
