"""Each stated limit from both sides, in a process with 2 GB of address space and a minute."""

import math
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .limit_cases import LIMITS
from .measure import TRACESEM, Figure

MEMORY, SECONDS = 2 * 2**30, 60
TOO_LARGE, TOO_MUCH_WORK = 5, 15
"""Seconds in which to refuse. Work has to be done to be counted."""


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def attempt(limit, size):
    """The exit status, the output with its lines joined, and the seconds of processor time."""
    made = limit.make(size)
    files = {"a.dlg": made} if isinstance(made, str) else made
    program = [sys.executable] if "a.py" in files else TRACESEM
    command = [*program, *limit.command.format(size=size).split(), *list(files)[:1]]
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            (path := Path(folder, name)).parent.mkdir(exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        before = os.times()
        done = subprocess.run(command, cwd=folder, capture_output=True, preexec_fn=capped)
        after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    return done.returncode, " ".join((done.stdout + done.stderr).decode().split()), seconds


def figure(limit, size, past):
    """A run that ends the wrong way takes for ever, so that it misses its target."""
    status, output, seconds = attempt(limit, size)
    named = limit.says in output
    if past:
        right = named and status == limit.status
    else:  # 1 is an illegal move, unless Python died
        right = status in (0, 1) and "Traceback" not in output and not (named and not limit.status)
    detail = "stops and says why" if past else "finishes"
    if not right:
        seconds, detail = math.inf, f"status {status}: {output[-200:]}"
    refusal = TOO_LARGE if limit.within in (None, limit.past - 1) else TOO_MUCH_WORK
    return Figure(
        f"{limit.what}: {size:,}", seconds, " s", detail, most=refusal if past else SECONDS
    )


def limits(_):
    for limit in LIMITS:
        if limit.within:
            yield figure(limit, limit.within, past=False)
        yield figure(limit, limit.past, past=True)


BENCHMARKS = (limits,)
