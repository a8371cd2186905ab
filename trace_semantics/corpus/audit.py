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
from ..formats.options import Options, PathLike, held, reading
from ..syntax import InputError, suggestion
from .copies import is_audit_rows
from .discovery import Ids, entries, no_dialogues
from .frames import frame
from .gate import Gate, Requirement
from .records import MEASURES, Record, Row, badness
from .rows import write_rows
from .summary import summary
from .walking import Paths, require_spared, roots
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

    @property
    def _rows_per(self) -> str:
        """Moves have rows, but it is their dialogues that are summed up."""
        return "move" if self._job.with_moves else self._per

    def __iter__(self) -> Iterator[Row]:
        return (row for record in self._records() for row in record.rows(self._rows_per))

    def to_frame(self) -> Any:
        """The rows as a pandas `DataFrame`, with the columns that `write` gives them."""
        return frame(self._records, self._rows_per)

    def __repr__(self) -> str:
        return f"<Audit of {len(self._ids.hashes):,} dialogues>"

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What `tracesem audit --json` prints."""
        job = self._job
        return summary(self._records, self._per, self._by, self.paths, job.measures, job.agent)

    def _gate(self, asked: Sequence[Requirement]) -> Gate:
        gate = Gate(asked)
        for record in self._stored() if asked else ():
            head, verdicts, values, _, _ = record.dialogue
            if record.missed:
                gate.miss(record.missed)
            else:
                gate.add(head["outcome"], verdicts, values["vacuous"].split())
        return gate

    def _require_agent(self, agent: str) -> None:
        """A name that no readable dialogue has is a slip."""
        others: dict[str, None] = {}
        for record in self._stored():
            if not record.missed:
                return
            others |= dict.fromkeys(record.others or ())
        if others:
            raise InputError(
                f"{agent} is not an agent of any dialogue here", hint=suggestion(agent, others)
            )

    def worst(self, count: int) -> list[Row]:
        """The dialogues that fail a check, those that lose most value first."""
        failing = (record for record in self._records() if badness(record))
        return [record.rows("dialogue")[0] for record in nlargest(count, failing, key=badness)]

    def ranked(self) -> list[Row]:
        """A row for every dialogue: those of `worst`, and then the others in their order."""
        return [record.rows("dialogue")[0] for record in self._ranked()]

    def _ranked(self) -> list[Record]:
        return sorted(self._records(), key=badness, reverse=True)

    @property
    def paths(self) -> Sequence[str]:
        """The files and folders that were read."""
        return tuple(map(str, self._job.roots))

    def transcripts(self, ids: Iterable[str]) -> list[Transcript]:
        """The dialogues with these ids, in the order of the files, which are read again."""
        wanted = {ids} if isinstance(ids, str) else set(ids)
        found = entries(self._job.roots, self._job.options) if wanted else ()
        return [entry.load() for entry in found if entry.id in wanted]

    def write(self, path: PathLike) -> None:
        """Write the rows as CSV, TSV or JSON Lines, as the file's extension says."""
        require_spared(path, self._job.roots, self._job.options, is_audit_rows)
        write_rows(self._records, self._rows_per, path)


def audit(
    paths: Paths,
    *,
    per: Literal["dialogue", "agent", "move"] = "dialogue",
    by: str | Iterable[str] = (),
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
    checks: Check | Iterable[Check] = (),
    measures: Measure | Iterable[Measure] = (),
    agent: str | None = None,
    **options: Unpack[Options],
) -> Audit:
    """Check every dialogue. One that cannot be read gets an `error`, and costs no other row.

    `checks` and `measures` are your own, and each adds a column. With `agent`, only that side is
    judged, and a dialogue without it gets an `error` too.
    """
    if per not in ("dialogue", "agent", "move"):
        raise InputError(f"rows are per dialogue, per agent or per move, not per {per}")
    if jobs < 1:
        raise InputError("there has to be at least one job")
    if agent is not None and not isinstance(agent, str):
        raise InputError(f"agent is one name, not {type(agent).__name__}")
    options = held(options)
    fields = [by] if isinstance(by, str) else list(by)
    own = CHECKS.plugged_in(checks), MEASURES.plugged_in(measures)
    job = Job(roots(paths), options, reading(options), per == "agent" or bool(fields), *own, agent)
    job = job._replace(with_moves=per == "move")
    found = Audit(job, "dialogue" if job.with_moves else per, fields)
    for records in batches(job, jobs, scheduler):
        found._add(records)
        if progress:
            progress(len(found._ids.hashes))
    if not found._ids.hashes:
        raise no_dialogues(job.roots)
    if agent is not None:
        found._require_agent(agent)
    return found
