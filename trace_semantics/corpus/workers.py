"""Checking dialogues in batches: here, in local processes, or on a Dask cluster."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ..formats.format import Entry
from .discovery import file_entries, wanted_files
from .pools import in_order
from .records import Job, Record, failure, records
from .walking import File, Skips

_SMALL = 2**18
"""A local worker opens a file of fewer bytes itself; a larger may hold many dialogues to share."""
_LARGEST_BATCH = 100


Task = File | Entry | Record


def _opened(job: Job, file: File) -> Iterator[Entry | Record]:
    try:
        yield from file_entries(file, job.options, job.reading)
    except Exception as error:  # even a fault of ours should not cost the rest of a long run
        yield failure(file.source().id, os.fspath(file.path), error)


def _tasks(job: Job, local: bool) -> Iterator[Task]:
    for file in wanted_files(job.roots, job.options, job.reading, skips := Skips()):
        with suppress(OSError):
            if local and isinstance(file.path, str) and os.path.getsize(file.path) < _SMALL:
                yield file
                continue
        yield from _opened(job, file)
    skips.tell()


def _run(job: Job, tasks: Sequence[Task]) -> list[Record]:
    if not tasks:  # how a cluster is asked whether it can run us, with no job
        return []
    found = (x for t in tasks for x in ([t] if isinstance(t, Entry | Record) else _opened(job, t)))
    return list(records(found, job))


def _batched(tasks: Iterator[Task], alone: bool) -> Iterator[list[Task]]:
    """Small at first, so that a few slow dialogues still go to different workers."""
    done, pace = 0, 2 if alone else 8
    while batch := list(islice(tasks, min(1 + done // pace, _LARGEST_BATCH))):
        done += len(batch)
        yield batch


def batches(job: Job, jobs: int, scheduler: str | None) -> Iterator[list[Record]]:
    """The records in the order of the files, with only a few batches under way at once."""
    alone = jobs == 1 and not scheduler
    work = _batched(_tasks(job, local=jobs > 1 and not scheduler), alone)
    if alone:
        yield from (_run(job, batch) for batch in work)
    else:
        yield from in_order(_run, job._replace(roots=()), work, jobs, scheduler)
