"""Lines from a person at a terminal, or from a pipe."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import click

from .screen import safe


def prepare() -> None:
    """Bytes that are no text cannot end a game, and a terminal gets editing keys."""
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401


def line(prompt: str) -> str | None:
    """`None` at the end of input. A piped line is echoed, so that the output reads the same."""
    typed = bool(sys.stdin) and sys.stdin.isatty()
    try:
        with _wakeful() if typed and hasattr(signal, "setitimer") else nullcontext():
            text = input(safe(prompt)).strip().lstrip("\ufeff")
    except (EOFError, RuntimeError):  # the latter if there is no standard input at all
        click.echo()
        return None
    if not typed:
        click.echo(safe(text))
    return text


@contextmanager
def _wakeful() -> Iterator[None]:
    """`input` sleeps through a signal that comes just as it prompts, until another wakes it."""
    usual = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
