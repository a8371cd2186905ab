"""Local workers that can be stopped at any moment, and that never outlive their parent.

Each has a pipe of its own and shares no lock, so killing it leaves nothing stuck or leaked. The
standard library's pools promise neither, and run the user's script again where they do not fork.
"""

import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.util import register_after_fork
from queue import SimpleQueue
from threading import Thread
from types import ModuleType
from typing import Any, TypeVar

from ..syntax import InputError

T = TypeVar("T")
Dumps = Callable[[Any], bytes]


def in_processes(run: Callable[..., T], job: Any, work: Iterable[Any], jobs: int) -> Iterator[T]:
    """`run(job, batch)` for each batch, in order."""
    pool, given = _Pool(partial(run, job), min(jobs, 4 * (os.cpu_count() or 1))), 0
    try:
        for number, batch in enumerate(work):
            pool.send(number, batch)
            while given in pool.done or number - given >= 3 * pool.size:
                yield pool.result(given)
                given += 1
        while pool.busy or pool.done:
            yield pool.result(given)
            given += 1
    finally:
        pool.stop()


class _Pool:
    """Starts a worker whenever there is a batch for one, up to its size."""

    def __init__(self, function: Callable[[Any], Any], size: int) -> None:
        if getattr(multiprocessing.current_process(), "_inheriting", False):
            sys.exit(1)  # a worker is importing a script with no guard, as its parent will explain
        if multiprocessing.current_process().daemon:
            raise InputError("a daemonic process cannot start workers", hint="use one job")
        chosen = multiprocessing.get_start_method(allow_none=True)
        self.forks = (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"
        self.dumps: Dumps = pickle.dumps if self.forks else _dumps_for_spawning(function)
        self.function, self.size = self.dumps(function), size
        self.workers: dict[Connection, Any] = {}
        self.busy: dict[Any, int] = {}
        self.done: dict[int, bytes] = {}

    def send(self, number: int, batch: Any) -> None:
        message = self.dumps(batch)
        self._collect(timeout=None if len(self.busy) == self.size else 0)
        pipe = next((pipe for pipe in self.workers if pipe not in self.busy), None) or self._start()
        with self._talking(pipe):
            pipe.send_bytes(message)
        self.busy[pipe] = number

    def result(self, number: int) -> Any:
        while number not in self.done:
            self._collect(timeout=None)
        value, error = pickle.loads(self.done.pop(number))
        if error:
            raise error
        return value

    def stop(self) -> None:
        for worker in self.workers.values():
            worker.kill()
        for pipe, worker in self.workers.items():
            pipe.close()
            worker.join()

    def _collect(self, timeout: float | None) -> None:
        ready: list[Any] = wait(list(self.busy), timeout)
        for pipe in ready:
            with self._talking(pipe):
                self.done[self.busy.pop(pipe)] = pipe.recv_bytes()

    def _start(self) -> Connection:
        context: Any = multiprocessing.get_context("fork" if self.forks else "spawn")
        try:
            ours, theirs = context.Pipe()
            register_after_fork(ours, type(ours).close)  # or a copy would hide the parent's end
            worker = context.Process(target=_serve, args=(theirs, self.dumps), daemon=True)
            script = nullcontext() if self.dumps is pickle.dumps else _script_hidden()
            with theirs, _interrupts_held(self.forks), script:
                worker.start()
                self.workers[ours] = worker
        except OSError as error:
            raise InputError(f"cannot start a worker: {error}", hint="try fewer jobs") from None
        with self._talking(ours):
            ours.send_bytes(self.function)
        return ours  # type: ignore[no-any-return]

    @contextmanager
    def _talking(self, pipe: Connection) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            self.workers[pipe].join(1)
            if self.workers[pipe].exitcode == 1 and not self.forks and self.dumps is pickle.dumps:
                message = "a plug-in uses something that cannot be sent, so workers run your script"
                hint = 'call audit under `if __name__ == "__main__":`, or use one job'
                raise InputError(message, hint=hint) from None
            hint = "if memory ran out, try fewer jobs"
            raise InputError("a worker was killed", hint=hint) from None


def _dumps_for_spawning(function: Callable[[Any], Any]) -> Dumps:
    """One that sends the script's own functions whole if it can, and else only their names."""
    import cloudpickle  # type: ignore[import-untyped]

    try:
        cloudpickle.dumps(function)
    except (pickle.PicklingError, AttributeError, TypeError):
        return pickle.dumps
    return cloudpickle.dumps  # type: ignore[no-any-return]


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A process spawned meanwhile does not import the user's script, which would audit again."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def _interrupts_held(forks: bool) -> Iterator[None]:
    """A process started meanwhile is deaf to Ctrl-C from its first instruction."""
    if sys.platform == "win32":
        yield
        return
    if not forks:
        from multiprocessing.resource_tracker import ensure_running

        ensure_running()  # spawning would do this, and let interrupts through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, dumps: Dumps) -> None:
    """A worker's life. The first message is a function, and each later one is its argument."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is for the parent to deal with
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    multiprocessing.current_process().daemon = False  # a plug-in may start processes of its own
    inbox = SimpleQueue[bytes]()
    Thread(target=_listen, args=(pipe, inbox), daemon=True).start()
    sent, function = inbox.get(), None
    for batch in iter(inbox.get, None):
        try:
            function = function or pickle.loads(sent)
            answer = dumps((function(pickle.loads(batch)), None))
        except Exception as error:
            answer = dumps((None, error))
        with suppress(OSError, ValueError, AttributeError):
            sys.stdout.flush()  # what a plug-in printed would die with the worker
        with suppress(OSError):
            pipe.send_bytes(answer)


def _listen(pipe: Connection, inbox: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and the worker ends too, even in mid-batch."""
    try:
        while True:
            inbox.put(pipe.recv_bytes())
    finally:
        os._exit(0)
