"""Checking dialogues in batches: here, in local processes, or on a Dask cluster."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..dialogue import Check, Measure
from ..formats.options import Options
from ..formats.source import Entry, Reading, Source
from ..syntax import InputError
from .discovery import file_entries, files
from .records import Record, failure, record

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_SMALL = 2**18
"""A local worker opens a file of fewer bytes itself; a larger may hold many dialogues to share."""
_LARGEST_BATCH = 100


class Job(NamedTuple):
    roots: Sequence[str]
    options: Options
    reading: Reading
    with_agents: bool
    checks: Sequence[Check]
    measures: Sequence[Measure]
    """Those of plug-ins, as are the checks."""


File = tuple[str, bool]
Task = File | Entry | Record


def _opened(job: Job, file: File) -> Iterator[Entry | Record]:
    try:
        yield from file_entries(*file, job.options, job.reading)
    except Exception as error:  # even a fault of ours should not cost the rest of a long run
        yield failure(Source(Path(file[0])).id, file[0], error)


def _tasks(job: Job, local: bool) -> Iterator[Task]:
    for file in (file for root in job.roots for file in files(root, job.options)):
        with suppress(OSError):
            if local and os.path.getsize(file[0]) < _SMALL:
                yield file
                continue
        yield from _opened(job, file)


def _run(job: Job, tasks: Sequence[Task]) -> list[Record]:
    found = (x for t in tasks for x in ([t] if isinstance(t, Entry | Record) else _opened(job, t)))
    return [
        record(x, job.with_agents, job.checks, job.measures) if isinstance(x, Entry) else x
        for x in found
    ]


def _batched(tasks: Iterator[Task]) -> Iterator[list[Task]]:
    """Small at first, so that a few slow dialogues still go to different workers."""
    done = 0
    while batch := list(islice(tasks, min(1 + done // 8, _LARGEST_BATCH))):
        done += len(batch)
        yield batch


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
def _cluster(address: str) -> Iterator[tuple["Executor", int]]:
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
            client.submit(_run, None, [], pure=False).result()
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (OSError, ImportError, KilledWorker) as error:
            hint = "it needs workers, with this version of tracesem"
            raise InputError(f"the cluster at {address} failed: {error}", hint=hint) from None


def batches(job: Job, jobs: int, scheduler: str | None) -> Iterator[list[Record]]:
    """The records in the order of the files, with only a few batches under way at once."""
    work = _batched(_tasks(job, local=jobs > 1 and not scheduler))
    if jobs == 1 and not scheduler:
        yield from (_run(job, batch) for batch in work)
        return
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        hint = "define its function at the top of a module, or use one job"
        raise InputError(
            f"a plug-in cannot be sent to another process: {error}", hint=hint
        ) from None
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, workers):
        pending: deque[Future[list[Record]]] = deque()
        for batch in work:
            pending.append(executor.submit(_run, job, batch))
            if len(pending) > 3 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
