"""Running one function on many batches, in local processes or on a Dask cluster."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ..syntax import InputError

T = TypeVar("T")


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
    if scheduler:
        from .cluster import on_cluster

        return on_cluster(run, job, work, scheduler)
    from .processes import in_processes

    return in_processes(run, job, work, jobs)
