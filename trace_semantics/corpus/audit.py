"""Checking a corpus. Rows wait in a temporary file, so memory does not grow with the corpus."""

import pickle
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from io import BytesIO
from itertools import tee
from tempfile import TemporaryFile
from typing import Any, Literal, Unpack

from ..dialogue import Check, Measure, Transcript
from ..dialogue.result import CHECKS
from ..formats.options import Options, PathLike, reading
from ..syntax import InputError
from .discovery import Ids, Paths, entries, no_dialogues, roots
from .records import MEASURES, Record, Row, badness
from .rows import write_rows
from .summary import summary
from .workers import Job, batches


class Audit:
    """The rows of a corpus, in the order of its files. Iterate over it as often as you like."""

    def __init__(self, job: Job, per: str, by: Sequence[str]) -> None:
        self._job, self._per, self._by = job, per, by
        self._file, self._ends, self._ids = TemporaryFile(), [0], Ids()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def __reduce__(self) -> tuple[Any, ...]:
        self._file.seek(0)
        return type(self), (self._job, self._per, self._by), self._file.read()

    def __setstate__(self, stored: bytes) -> None:
        # Added afresh, since the ids' hashes do not carry to another process.
        file = BytesIO(stored)
        while file.tell() < len(stored):
            self._add(pickle.load(file))

    def _add(self, records: Sequence[Record]) -> None:
        self._ends.append(self._ends[-1] + self._file.write(pickle.dumps(records)))
        for record in records:
            self._ids.add(record.id, record.source)

    def _stored(self) -> Iterator[Record]:
        for start in self._ends[:-1]:
            self._file.seek(start)
            yield from pickle.load(self._file)

    def _records(self) -> Iterator[Record]:
        records, again = tee(self._stored())
        ids = self._ids.distinct(record[:2] for record in again)
        return (r if r.id == id else r._replace(id=id) for r, id in zip(records, ids, strict=True))

    def __iter__(self) -> Iterator[Row]:
        return (row for record in self._records() for row in record.rows(self._per))

    def __repr__(self) -> str:
        return f"<Audit of {len(self._ids.hashes):,} dialogues>"

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What `tracesem audit --json` prints."""
        return summary(self._records(), self._per, self._by, self._job.roots, self._job.measures)

    def worst(self, count: int) -> list[Row]:
        """The dialogues that fail a check, those that lose most value first."""
        failing = (record for record in self._records() if badness(record))
        return [record.rows("dialogue")[0] for record in nlargest(count, failing, key=badness)]

    def ranked(self) -> list[Row]:
        """A row for every dialogue: those of `worst`, and then the others in their order."""
        records = sorted(self._records(), key=badness, reverse=True)
        return [record.rows("dialogue")[0] for record in records]

    @property
    def paths(self) -> Sequence[str]:
        """The files and folders that were read."""
        return tuple(self._job.roots)

    def transcripts(self, ids: Iterable[str]) -> list[Transcript]:
        """The dialogues with these ids, in the order of the files, which are read again."""
        wanted = {ids} if isinstance(ids, str) else set(ids)
        found = entries(self._job.roots, self._job.options) if wanted else ()
        return [entry.load() for entry in found if entry.id in wanted]

    def write(self, path: PathLike) -> None:
        """Write the rows as CSV, TSV or JSON Lines, as the file's extension says."""
        write_rows(self._records, self._per, path)


def audit(
    paths: Paths,
    *,
    per: Literal["dialogue", "agent"] = "dialogue",
    by: str | Iterable[str] = (),
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
    checks: Check | Iterable[Check] = (),
    measures: Measure | Iterable[Measure] = (),
    **options: Unpack[Options],
) -> Audit:
    """Check every dialogue. One that cannot be read gets an `error`, and costs no other row.

    `checks` and `measures` are your own, and each adds a column.
    """
    if per not in ("dialogue", "agent"):
        raise InputError(f"rows are per dialogue or per agent, not per {per}")
    if jobs < 1:
        raise InputError("there has to be at least one job")
    fields = [by] if isinstance(by, str) else list(by)
    own = CHECKS.plugged_in(checks), MEASURES.plugged_in(measures)
    job = Job(roots(paths), options, reading(options), per == "agent" or bool(fields), *own)
    found = Audit(job, per, fields)
    for records in batches(job, jobs, scheduler):
        found._add(records)
        if progress:
            progress(len(found._ids.hashes))
    if not found._ids.hashes:
        raise no_dialogues(job.roots)
    return found
