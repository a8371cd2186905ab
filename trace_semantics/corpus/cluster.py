"""Batches on a Dask cluster, which is watched, since Dask would wait for a lost one for ever."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import suppress
from logging import getLogger
from time import monotonic
from typing import Any, TypeVar

from ..syntax import InputError

T = TypeVar("T")

_FIRST_WORKER = 60
"""Seconds for a new cluster to get a worker."""
_PATIENCE = 15
"""Seconds for a scheduler to answer, and for a cluster to replace its last worker."""


class _Lost(Exception):
    """What became of the cluster."""


def on_cluster(run: Callable[..., T], job: Any, work: Iterable[Any], address: str) -> Iterator[T]:
    """`run(job, batch)` for each batch, in order."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        hint = 'pip install "trace-semantics[cluster]"'
        raise InputError("a scheduler needs Dask", hint=hint) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        _result(client, _submitted(client, run, None, []), _FIRST_WORKER)
        ahead, pending = 3 * _threads(client), deque[Future[T]]()
        for batch in work:
            pending.append(_submitted(client, run, job, batch))
            if len(pending) > ahead:
                yield _result(client, pending.popleft(), _PATIENCE)
        while pending:
            yield _result(client, pending.popleft(), _PATIENCE)
    except _Lost as error:
        hint = "see the cluster's logs, and run the audit again"
        raise InputError(f"the cluster at {address} {error}", hint=hint) from None
    except (OSError, ImportError, KilledWorker) as error:
        hint = "it needs workers, with this version of tracesem"
        raise InputError(f"the cluster at {address} failed: {error}", hint=hint) from None
    finally:
        _close(client)


def _close(client: Any) -> None:
    """Promptly, and without the traceback that Dask logs if it was trying to reconnect."""
    log = getLogger("distributed.client")
    log.addFilter(untraced := lambda record: not record.exc_info)
    try:
        with suppress(OSError, CancelledError):
            client.close(timeout=1)
    finally:
        log.removeFilter(untraced)


def _submitted(client: Any, run: Callable[..., T], job: Any, batch: Any) -> Future[T]:
    try:
        return client.get_executor(pure=False).submit(run, job, batch)  # type: ignore[no-any-return]
    except Exception:
        _threads(client)  # a lost scheduler is the better explanation
        raise


def _threads(client: Any) -> int:
    """How many batches the cluster can work on at once."""
    with suppress(OSError, RuntimeError, AttributeError, CancelledError):
        if client.status == "running":
            return sum(client.sync(client.scheduler.ncores, callback_timeout=_PATIENCE).values())
    raise _Lost("has lost its scheduler")


def _result(client: Any, future: Future[T], patience: float) -> T:
    staffed = monotonic()
    while not wait([future], timeout=0.5).done:
        if _threads(client):
            staffed = monotonic()
        elif monotonic() - staffed > patience:
            raise _Lost(f"has had no workers for {patience} s")
    if future.cancelled() or future.exception():
        _threads(client)
    try:
        return future.result()
    except CancelledError:
        raise _Lost("cancelled the work") from None
