"""Running one function on many batches, in local processes or on a Dask cluster."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from ..syntax import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")


@contextmanager
def _processes(jobs: int) -> Iterator[tuple["Executor", int]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    jobs = min(jobs, 4 * (os.cpu_count() or 1))
    deaf = (signal.SIGINT, signal.SIG_IGN)  # an interrupt is for the parent to deal with
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=deaf)
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise InputError("a worker was killed", hint="if memory ran out, try fewer jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str, run: Callable[..., object]) -> Iterator[tuple["Executor", int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        hint = 'pip install "trace-semantics[cluster]"'
        raise InputError("a scheduler needs Dask", hint=hint) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
            client.submit(run, None, [], pure=False).result()
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (OSError, ImportError, KilledWorker) as error:
            hint = "it needs workers, with this version of tracesem"
            raise InputError(f"the cluster at {address} failed: {error}", hint=hint) from None


def in_order(
    run: Callable[..., T], job: Any, work: Iterable[Any], jobs: int, scheduler: str | None
) -> Iterator[T]:
    """`run(job, batch)` for each batch, with only a few under way at once."""
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        hint = "define its function at the top of a module, or use one job"
        raise InputError(
            f"a plug-in cannot be sent to another process: {error}", hint=hint
        ) from None
    with _cluster(scheduler, run) if scheduler else _processes(jobs) as (executor, workers):
        pending: deque[Future[T]] = deque()
        for batch in work:
            pending.append(executor.submit(run, job, batch))
            if len(pending) > 3 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
