"""Where an audit's records wait: a few in memory, and the rest in a temporary file."""

import pickle
import weakref
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import IO

from .records import Record

_HELD = 2000
"""How many rows are kept in memory."""


class Spool:
    """Iterate over it as often as you like, and change nothing that it gives."""

    def __init__(self) -> None:
        self._held, self._rows, self._ends = list[Record](), 0, [0]

    @cached_property
    def _file(self) -> IO[bytes]:
        from tempfile import TemporaryFile

        weakref.finalize(self, (file := TemporaryFile()).close)  # noqa: SIM115
        return file

    def extend(self, records: Sequence[Record]) -> None:
        self._rows += sum([1 + len(record.agents) + len(record.moves) for record in records])
        if self._rows <= _HELD:
            self._held += records
            return
        self._ends.append(self._ends[-1] + self._file.write(pickle.dumps(records)))

    def __iter__(self) -> Iterator[Record]:
        yield from self._held
        for start in self._ends[:-1]:
            self._file.seek(start)
            yield from pickle.load(self._file)
