"""Checking argument maps: how it grows with a map, and a corpus against a bare `json.load`."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import trace_semantics as ts

from .audit import _LOAD
from .measure import TRACESEM, Figure, against, best_times, growth, run


def _debate(path: Path, size: int, speakers: int) -> Path:
    """A ring of transitions. Each locution also agrees with the first, and answers the last."""
    nodes, edges = [], []
    for k in range(size):
        link, last = "CA" if k % 5 == 0 else "RA", (k - 1) % size
        texts = {"L": f"s{k % speakers}: words {k}", "I": f"sentence {k}", "TA": "", link: ""}
        nodes += [{"nodeID": f"{t}{k}", "type": t, "text": text} for t, text in texts.items()]
        for force, source, target in (
            ("Asserting", f"L{k}", f"I{k}"),
            ("Agreeing", f"L{k}", "I0"),
            ("Arguing", f"TA{k}", f"{link}{k}"),
        ):
            nodes.append({"nodeID": (id := f"{force}{k}"), "type": "YA", "text": force})
            edges += [(source, id), (id, target)]
        edges += [(f"L{last}", f"TA{k}"), (f"TA{k}", f"L{k}")]
        edges += [(f"I{k}", f"{link}{k}"), (f"{link}{k}", f"I{last}")]
    listed = [{"fromID": a, "toID": b} for a, b in edges]
    path.write_text(json.dumps({"nodes": nodes, "edges": listed}))
    return path


def _check(path: Path) -> None:
    assert ts.check(ts.load(path)).to_json()["disputes"]


def _checking(scratch: Path, share: int, size: int) -> Callable[[], None]:
    return partial(_check, _debate(scratch / f"{size}.json", size, share * size or 3))


def aif(scratch: Path) -> Iterator[Figure]:
    for who, share in ("3 speakers", 0), ("a speaker for each", 1):
        yield growth(f"A map, {who}", partial(_checking, scratch, share), 10_000, "locutions")
    if not (root := os.environ.get("TRACESEM_CORPORA")):
        print("aif: the corpus is skipped, since TRACESEM_CORPORA is not set", file=sys.stderr)
        return
    for copies in 1, 16:
        folder = scratch / f"qt30-{copies}"
        for k in range(copies):
            shutil.copytree(Path(root, "qt30"), folder / str(k))
            (folder / str(k)).chmod(0o700)
        audit = partial(run, *TRACESEM, "audit", folder, "-o", scratch / "rows.csv", one_core=True)
        load = partial(run, sys.executable, "-c", _LOAD, folder, one_core=True)
        times, count = best_times(audit, load), len(list(folder.rglob("*.json")))
        what = f"Audit of {count:,} QT30 maps, over `json.load`"
        yield Figure(what, times[0] / times[1], "×", against(*times), most=10)


BENCHMARKS = (aif,)
