"""Reading prose: how its time grows with the text, and what it costs and proves in an audit."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from zlib import crc32

import trace_semantics as ts

from .measure import TRACESEM, Figure, against, best_times, run

_SETUP = "agents: a, b\nissue price: 0..900\nissue post: slow, fast\nitem tent: 3\nitem rope: 3\n"
_TALK = "I need rope most, so I take two ropes and you get the rest, for $120 by fast post. "


def prose(_: Path) -> Iterator[Figure]:
    def message(size: int) -> str:
        return f"{_SETUP}a: say {_TALK * (size // len(_TALK))}"

    def chat(count: int) -> str:
        return _SETUP + "".join(f"{'ab'[n % 2]}: say {_TALK}\n" for n in range(count))

    for what, long, short in (
        ("a message of 1 MB over one of 100 kB", message(10**6), message(10**5)),
        ("10,000 messages over 1,000", chat(10_000), chat(1000)),
    ):
        times = best_times(*(partial(ts.loads, text, prose=True) for text in (long, short)))
        yield Figure(f"Reading {what}", times[0] / times[1], "×", against(*times), most=15)
    if not (root := os.environ.get("TRACESEM_CORPORA")):
        print("prose: CaSiNo is skipped, since TRACESEM_CORPORA is not set", file=sys.stderr)
        return
    audit = partial(run, *TRACESEM, "audit", Path(root, "casino"), one_core=True)
    times = best_times(partial(audit, "--prose"), audit, rounds=5)
    what = "Audit of CaSiNo with `--prose`, over one without"
    yield Figure(what, times[0] / times[1], "×", against(*times), most=6)
    yield from _proved(Path(root, "casino"))


def _proved(casino: Path) -> Iterator[Figure]:
    """`pareto-stated` against `pareto-space`, on the quarter that the reader was not tuned on."""
    rows = [row for row in ts.audit(casino, prose=True) if row["outcome"] == "deal"]
    rows = [row for row in rows if crc32(row["id"].encode()) % 4 == 0]
    flagged, inefficient = (
        {row["id"] for row in rows if row[check] == "fails"}
        for check in ("pareto-stated", "pareto-space")
    )
    proved = len(flagged & inefficient)
    for what, whole, least in (
        ("Inefficient deals that `pareto-stated` proves", len(inefficient), 40),
        ("Deals that it flags that are inefficient", len(flagged), 75),
    ):
        yield Figure(what, 100 * proved / whole, "%", f"{proved} of {whole}", least=least)


BENCHMARKS = (prose,)
