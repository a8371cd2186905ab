"""Reading prose: what it adds to an audit, and how its time grows with the text."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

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


BENCHMARKS = (prose,)
