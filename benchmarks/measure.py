"""Timing two things in turn, and reporting their ratio against a target."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
TRACESEM = (sys.executable, "-m", "trace_semantics")


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    detail: str
    least: float | None = None
    most: float | None = None

    @property
    def met(self) -> bool:
        return self.value >= self.least if self.most is None else self.value <= self.most

    def __str__(self) -> str:
        target = f"≥ {self.least:,g}" if self.most is None else f"≤ {self.most:,g}"
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.2f}"
        verdict = "met" if self.met else "**short**"
        cells = (self.what, value + self.unit, target + self.unit, verdict, self.detail)
        return f"| {' | '.join(cells)} |"


def best_times(*jobs: Callable[[], object], rounds: int = 3) -> list[float]:
    """The least time of each job. They take turns, so that a busy spell falls on all."""
    times = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            gc.collect()
            start = time.perf_counter()
            job()
            times[index] = min(times[index], time.perf_counter() - start)
    return times


def growth(
    what: str, job: Callable[[int], Callable[[], object]], size: int, of: str = "moves"
) -> Figure:
    """`job(size)` prepares what is timed. Ten times the size may take 15 times as long.

    The small job is timed ten times in a row. Alone, its best round would fall in a quiet spell
    that is too short for the large one.
    """
    tenth = job(size // 10)

    def ten_times() -> None:
        for _ in range(10):
            tenth()

    large, ten = best_times(job(size), ten_times)
    what = f"{what}: {size:,} {of} over {size // 10:,}"
    return Figure(what, 10 * large / ten, "×", against(large, ten / 10), most=15)


def against(a: float, b: float) -> str:
    return " against ".join(f"{t:.2f} s" if t >= 1 else f"{t * 1000:.1f} ms" for t in (a, b))


def run(*command: object, one_core: bool = False) -> None:
    """Run a whole process, which has to succeed."""
    pin = (lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})) if one_core else None
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True, preexec_fn=pin)


def peak_megabytes(*command: object) -> float:
    """A process's peak resident memory. A child inherits its parent's, so that is kept small."""
    script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *map(str, command)])) / 1024
