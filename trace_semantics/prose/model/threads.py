"""Calls that run at once, and that can be left behind.

Python waits on its way out for the threads of `concurrent.futures`, so with those a Ctrl-C would
take as long as the slowest call.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Event, Lock, Semaphore, Thread
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


class Room:
    """So many calls at once, or one that waits for the others to leave and then keeps them out."""

    def __init__(self, size: int) -> None:
        self.size, self.seats, self.door = size, Semaphore(size), Lock()

    @contextmanager
    def entered(self, *, alone: bool) -> Iterator[None]:
        taken = self.size if alone else 1
        with self.door:
            for _ in range(taken):
                self.seats.acquire()
        try:
            yield
        finally:
            self.seats.release(taken)


def as_finished(
    call: Callable[[A, Event], B], items: Sequence[A], at_once: int
) -> Generator[tuple[A, B], None, None]:
    """Each item with its result. After an error or `close`, the event is set and no call starts."""
    waiting, done, stop = SimpleQueue[A](), SimpleQueue[tuple[A, B] | BaseException](), Event()

    def work() -> None:
        while not stop.is_set():
            try:
                item = waiting.get_nowait()
            except Empty:
                return
            try:
                done.put((item, call(item, stop)))
            except BaseException as error:
                done.put(error)
                stop.set()

    for item in items:
        waiting.put(item)
    try:
        for _ in items[:at_once]:
            Thread(target=work, daemon=True).start()
        left = len(items)
        while left:
            try:
                result = done.get(timeout=0.2)  # on Windows, an endless wait is deaf to Ctrl-C
            except Empty:
                continue
            if isinstance(result, BaseException):
                raise result
            left -= 1
            yield result
    finally:
        stop.set()
