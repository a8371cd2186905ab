"""Checking a corpus. Rows wait in a spool, so memory does not grow with the corpus."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from heapq import nlargest
from io import BytesIO
from itertools import islice, tee
from typing import TYPE_CHECKING, Any, Literal, Unpack

from ..dialogue import Check, Measure, Transcript
from ..dialogue.result import CHECKS
from ..formats.options import Options, PathLike, held, reading
from ..syntax import InputError, Place, suggestion
from .copies import is_audit_rows
from .discovery import Ids, entries, no_dialogues
from .frames import frame
from .gate import Gate, Requirement
from .records import LATER, MEASURES, Job, Record, Row, lent, released_badness
from .rows import write_rows
from .spool import Spool
from .summary import Split, summary
from .tally import Tally
from .walking import Paths, Root, require_spared, roots
from .workers import batches

if TYPE_CHECKING:
    from .baseline.pairing import Corpus


class Audit:
    """The rows of a corpus, in the order of its files. Iterate over it as often as you like."""

    def __init__(
        self,
        job: Job,
        per: str,
        by: Sequence[str],
        old: "Audit | None" = None,
        pair: Sequence[str] = (),
    ) -> None:
        self._job, self._per, self._by, self._old, self._pair = job, per, by, old, pair
        self._spool, self._ids = Spool(), Ids()
        self._broken: dict[str, set[str]] = {}
        """The codes of the rules broken, as rows spell them, under each protocol that occurs."""
        self._new = LATER | {c.name for c in job.checks} | {m.name for m in job.measures}
        self._ceded: set[str] = set()
        """The new columns that some dialogue has as a field."""

    def __reduce__(self) -> tuple[Any, ...]:
        records = self._stored()
        runs = iter(lambda: list(islice(records, 100)), [])
        given = self._job, self._per, self._by, self._old, self._pair
        return type(self), given, b"".join(map(pickle.dumps, runs))

    def __setstate__(self, stored: bytes) -> None:
        # Added afresh, since the ids' hashes do not carry to another process.
        file = BytesIO(stored)
        while file.tell() < len(stored):
            self._add(pickle.load(file))

    def _add(self, records: Sequence[Record]) -> None:
        self._spool.extend(records)
        for record in records:
            self._ids.add(record.id, record.source)
            for part in record.parts(self._rows_per):
                self._ceded |= self._new.intersection(part.fields)
            if record.protocol:
                codes = record.dialogue.values["rules"].split()
                self._broken.setdefault(record.protocol, set()).update(codes)

    def _stored(self) -> Iterator[Record]:
        return iter(self._spool)

    def _records(self) -> Iterator[Record]:
        if not self._ids.repeated():
            return self._stored()
        records, again = tee(self._stored())
        ids = self._ids.distinct(record[:2] for record in again)
        return (r if r.id == id else r._replace(id=id) for r, id in zip(records, ids, strict=True))

    def _tabled(self) -> Iterator[Record]:
        """As rows have them: a column is the log's or ours, and never some of each."""
        ceded = sorted(self._ceded)
        return (record.ceding(ceded) for record in self._records()) if ceded else self._records()

    @property
    def _rows_per(self) -> str:
        """Moves have rows, but it is their dialogues that are summed up."""
        return "move" if self._job.with_moves else self._per

    def __iter__(self) -> Iterator[Row]:
        return _lent(self._tabled(), self._rows_per)

    def to_frame(self) -> Any:
        """The rows as a pandas `DataFrame`, with the columns that `write` gives them."""
        return frame(self._tabled, self._rows_per)

    def __repr__(self) -> str:
        return f"<Audit of {len(self._ids.hashes):,} dialogues>"

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What `tracesem audit --json` prints."""
        job = self._job
        found = summary(self._records, self._per, self._by, self.paths, job.measures, job.agent)
        if self._old is None:
            return found
        from .baseline.comparison import comparison

        splits = [Split(self._by, each.paths, partial(Tally, ())) for each in (self, self._old)]
        groups = [partial(each.groups, found["by"]["per"]) for each in splits if "by" in found]
        return found | comparison(
            self._corpus(), self._old._corpus(), self._pair, job.measures, groups
        )

    def _corpus(self) -> "Corpus":
        from .baseline.pairing import Corpus

        return Corpus(
            lambda: zip((r.id for r in self._stored()), self._records(), strict=True), self.paths
        )

    def _fill(
        self, jobs: int, scheduler: str | None, progress: Callable[[int], object] | None
    ) -> None:
        for records in batches(self._job, jobs, scheduler):
            self._add(records)
            if progress:
                progress(len(self._ids.hashes) + len(self._old._ids.hashes if self._old else ()))
        if not self._ids.hashes:
            raise no_dialogues(self._job.roots)

    def _require_baseline(self, pair: Sequence[str]) -> None:
        """It is read first, so that a slip in it costs no reading of the other side."""
        if all(record.missed for record in self._stored()):
            first, agent = next(self._stored()), self._job.agent
            lacking = any(record.others is not None for record in self._stored())
            what = f"has the agent {agent}" if lacking else "could be read"
            hint = "" if lacking else first.dialogue.notes["error"]
            raise InputError(
                f"no dialogue of the baseline {what}", Place(", ".join(self.paths)), hint
            )
        self._require_fields(pair, "of the baseline")

    def _require_fields(self, pair: Sequence[str], where: str) -> None:
        from .baseline.pairing import require_fields

        require_fields(self._corpus(), pair, where)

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
        worst = nlargest(count, filter(released_badness, self._tabled()), key=released_badness)
        return list(_lent(worst, "dialogue"))

    def ranked(self) -> list[Row]:
        """A row for every dialogue: those of `worst`, and then the others in their order."""
        ranked = sorted(self._tabled(), key=released_badness, reverse=True)
        return list(_lent(ranked, "dialogue"))

    @property
    def paths(self) -> Sequence[str]:
        """The files and folders that were read."""
        return tuple(map(str, self._job.roots))

    @property
    def _read(self) -> Sequence[Root]:
        """All that no output may overwrite, the baseline included."""
        return [*self._job.roots, *(self._old._job.roots if self._old else ())]

    def transcripts(self, ids: Iterable[str]) -> list[Transcript]:
        """The dialogues with these ids, in the order of the files, which are read again."""
        wanted = {ids} if isinstance(ids, str) else set(ids)
        found = entries(self._job.roots, self._job.options) if wanted else ()
        return [entry.load() for entry in found if entry.id in wanted]

    def write(self, path: PathLike) -> None:
        """Write the rows as CSV, TSV or JSON Lines, as the file's extension says."""
        require_spared(path, self._read, self._job.options, is_audit_rows)
        self._write(path)

    def _write(self, path: PathLike) -> None:
        write_rows(self._tabled, self._rows_per, path)


def _lent(records: Iterable[Record], per: str) -> Iterator[Row]:
    return (lent(row) for record in records for row in record.rows(per))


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
    baseline: Paths | None = None,
    pair: str | Iterable[str] = (),
    **options: Unpack[Options],
) -> Audit:
    """Check every dialogue. One that cannot be read gets an `error`, and costs no other row.

    `checks` and `measures` are your own, and each adds a column. With `agent`, only that side is
    judged, and a dialogue without it gets an `error` too. With `baseline`, which is read in the
    same way, the summary says what changed; dialogues are paired by id, or by the fields `pair`.
    """
    how = jobs, scheduler, progress, checks, measures, agent, baseline, pair
    return audited(paths, per, by, *how, with_sides=True, **options)


def audited(
    paths: Paths,
    per: str,
    by: str | Iterable[str],
    jobs: int,
    scheduler: str | None,
    progress: Callable[[int], object] | None,
    checks: Check | Iterable[Check],
    measures: Measure | Iterable[Measure],
    agent: str | None,
    baseline: Paths | None,
    pair: str | Iterable[str],
    with_sides: bool,
    **options: Unpack[Options],
) -> Audit:
    """`audit`, for a caller who knows whether it will draw figures, which need the sides."""
    if per not in ("dialogue", "agent", "move"):
        raise InputError(f"rows are per dialogue, per agent or per move, not per {per}")
    if jobs < 1:
        raise InputError("there has to be at least one job")
    if agent is not None and not isinstance(agent, str):
        raise InputError(f"agent is one name, not {type(agent).__name__}")
    keys = list(dict.fromkeys([pair] if isinstance(pair, str) else pair))
    if keys and baseline is None:
        raise InputError("there is no baseline to pair with", hint="name one with --baseline")
    if isinstance(baseline, Audit):
        raise InputError("a baseline is read with the new dialogues", hint="pass its paths")
    options = held(options)
    fields = [by] if isinstance(by, str) else list(by)
    own = CHECKS.plugged_in(checks), MEASURES.plugged_in(measures)
    with_agents = per == "agent" or bool(fields) or baseline is not None
    job = Job(roots(paths), options, reading(options), with_agents, *own, agent, per == "move")
    old, keys = None, [] if keys == ["id"] else keys
    if baseline is not None:
        old = Audit(job._replace(roots=roots(baseline), with_moves=False), "dialogue", ())
        old._fill(jobs, scheduler, progress)
        old._require_baseline(keys)
    job = job._replace(with_sides=with_sides)
    found = Audit(job, "dialogue" if job.with_moves else per, fields, old, keys)
    found._fill(jobs, scheduler, progress)
    if agent is not None:
        found._require_agent(agent)
    if keys and not all(record.missed for record in found._stored()):
        found._require_fields(keys, "here")
    return found
