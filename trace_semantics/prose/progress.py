"""How the command line hears of slow reading, with no argument passed through every format."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Count = AbstractContextManager[Callable[[int], object] | None]

_DISPLAY = ContextVar[tuple[int, Callable[[str], Count]] | None]("display", default=None)


@contextmanager
def shown_by(display: Callable[[str], Count]) -> Iterator[None]:
    token = _DISPLAY.set((os.getpid(), display))
    try:
        yield
    finally:
        _DISPLAY.reset(token)


def counting(noun: str) -> Count:
    """A running count, if anyone shows one. A forked worker leaves the terminal to its parent."""
    shown = _DISPLAY.get()
    return shown[1](noun) if shown and shown[0] == os.getpid() else nullcontext()
