"""Stopping a command from outside, with no traceback and no scratch file left."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

_USUAL: dict[int, Any] = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}


def _unwind(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_DFL)
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


@contextmanager
def stoppable() -> Iterator[None]:
    """A first Ctrl-C or SIGTERM lets the command tidy up, and a second ends it at once."""
    with suppress(ValueError):  # only the main thread hears signals
        for number, usual in _USUAL.items():
            if signal.getsignal(number) == usual:
                signal.signal(number, _unwind)
    try:
        yield
    finally:
        with suppress(ValueError):
            for number, usual in _USUAL.items():
                if signal.getsignal(number) is _unwind:
                    signal.signal(number, usual)
