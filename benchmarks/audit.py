"""Auditing: real corpora against bare JSON parsing, and a generated corpus at two sizes."""

import csv
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from .measure import TRACESEM, Figure, against, best_times, peak_megabytes, run

_LOAD = (
    "import glob, json, sys\n"
    "for name in glob.glob(sys.argv[1] + '/**/*.json', recursive=True):\n"
    "    with open(name, encoding='utf-8') as file: json.load(file)"
)
_SETUP = """issue price: 0..200
utility seller: price - {}
utility buyer: {} - price
no-deal seller: 0
no-deal buyer: 0
"""


def corpora(scratch: Path) -> Iterator[Figure]:
    if not (root := os.environ.get("TRACESEM_CORPORA")):
        print("corpora: skipped, since TRACESEM_CORPORA is not set", file=sys.stderr)
        return
    for name, most in ("negotiation-arena", 3), ("casino", 6):
        folder = Path(root, name)
        audit = partial(run, *TRACESEM, "audit", folder, "-o", scratch / "rows.csv", one_core=True)
        load = partial(run, sys.executable, "-c", _LOAD, folder, one_core=True)
        times = best_times(audit, load, rounds=20)
        with (scratch / "rows.csv").open(encoding="utf-8") as rows:
            assert not any(row["error"] for row in csv.DictReader(rows))
        what = f"Audit of {name}, over `json.load`"
        yield Figure(what, times[0] / times[1], "×", against(*times), most=most)


def _sales(count: int) -> Iterator[tuple[int, int, list[tuple[str, str, object]]]]:
    """Each sale's cost, budget and moves: two to six offers, and then an answer."""
    random, agents = Random(1), ("seller", "buyer")
    for _ in range(count):
        offers = random.randint(2, 6)
        moves = [(agents[k % 2], "propose", random.randint(20, 180)) for k in range(offers)]
        answer = (agents[offers % 2], "accept" if random.random() < 0.8 else "withdraw", "")
        yield random.randint(20, 100), random.randint(80, 180), [*moves, answer]


def _files(scratch: Path, count: int) -> tuple[object, ...]:
    (folder := scratch / f"sales-{count}").mkdir()
    for number, (cost, budget, moves) in enumerate(_sales(count)):
        lines = "".join(f"{speaker}: {act} {price}\n" for speaker, act, price in moves)
        text = f"protocol: latest-offer\n{_SETUP.format(cost, budget)}{lines}"
        (folder / f"{number}.dlg").write_text(text)
    return (folder,)


def _table(scratch: Path, count: int) -> tuple[object, ...]:
    (setup := scratch / "setup.dlg").write_text(_SETUP.format("$cost", "$budget"))
    with (table := scratch / f"sales-{count}.csv").open("w") as file:
        file.write("dialogue,speaker,act,price,cost,budget\n")
        for number, (cost, budget, moves) in enumerate(_sales(count)):
            file.writelines(f"{number},{s},{a},{p},{cost},{budget}\n" for s, a, p in moves)
    return table, "--setup", setup


def corpus(scratch: Path) -> Iterator[Figure]:
    for form, make in ("files", _files), ("one table", _table):
        small, large = (
            (*TRACESEM, "audit", *make(scratch, count), "-o", scratch / "rows.csv")
            for count in (10_000, 100_000)
        )
        peaks = []
        one, two = best_times(
            lambda large=large, peaks=peaks: peaks.append(peak_megabytes(*large)),
            partial(run, *large, "--jobs", 2),
            rounds=1,
        )
        peaks.append(peak_megabytes(*small))
        what = f"Peak memory for 100,000 dialogues over 10,000, as {form}"
        detail = f"{peaks[0]:.0f} MB against {peaks[1]:.0f} MB"
        yield Figure(what, peaks[0] / peaks[1], "×", detail, most=1.5)
        yield Figure(f"Two jobs' speed-up, as {form}", one / two, "×", against(two, one), least=1.6)


def _chats(scratch: Path, count: int, suffix: str) -> tuple[object, ...]:
    (setup := scratch / "setup.dlg").write_text(_SETUP.format("$cost", "$budget"))
    chats = [
        {
            "cost": cost,
            "budget": budget,
            "messages": [{"role": s, "content": f"<{act}>{price}"} for s, act, price in moves],
        }
        for cost, budget, moves in _sales(count)
    ]
    path = scratch / f"chats-{count}{suffix}"
    if suffix == ".parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(chats), path)
    else:
        path.write_text("".join(json.dumps(chat) + "\n" for chat in chats))
    patterns = (r"propose=<propose>(?P<price>\d+)", "accept=<accept>", "withdraw=<withdraw>")
    return path, "--setup", setup, *(f"--pattern={pattern}" for pattern in patterns)


def chats(scratch: Path) -> Iterator[Figure]:
    for form, suffix in ("JSON Lines", ".jsonl"), ("Parquet", ".parquet"):
        small, large = (
            peak_megabytes(
                *TRACESEM, "audit", *_chats(scratch, count, suffix), "-o", scratch / "rows.csv"
            )
            for count in (10_000, 100_000)
        )
        what = f"Peak memory for 100,000 chats over 10,000, as {form}"
        yield Figure(what, large / small, "×", f"{large:.0f} MB against {small:.0f} MB", most=1.5)


def plots(scratch: Path) -> Iterator[Figure]:
    names = ("rates", "concessions", "matchups", "outcomes")
    flags = ("--by", "role", *(f"--plot={name}={scratch / name}.pdf" for name in names))
    small, large = (
        peak_megabytes(*TRACESEM, "audit", *_table(scratch, count), *flags)
        for count in (10_000, 100_000)
    )
    what = "Peak memory for four figures of 100,000 dialogues over 10,000"
    yield Figure(what, large / small, "×", f"{large:.0f} MB against {small:.0f} MB", most=1.5)


BENCHMARKS = (corpora, corpus, chats, plots)
