"""Print a Markdown row for each figure. The exit status is 1 if a target is missed."""

import compileall
import sys
import tempfile
from pathlib import Path

import trace_semantics

from . import (
    actions,
    aif,
    audit,
    beliefs,
    copies,
    deals,
    guard,
    limits,
    long_deals,
    monitor,
    norms,
    persuasion,
    prose,
    pwa,
    report,
    statements,
    theorems,
    theories,
    together,
)

MODULES = (
    deals, statements, prose, beliefs, audit, monitor, norms, persuasion, pwa, report, theorems,
    together, guard, theories, aif, actions, copies, long_deals, limits,
)  # fmt: skip
BENCHMARKS = {job.__name__: job for module in MODULES for job in module.BENCHMARKS}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
# As pip does for every library that we are compared with.
compileall.compile_dir(trace_semantics.__path__[0], quiet=1)
print("| Figure | Measured | Target | | Detail |\n|---|---|---|---|---|")
missed = False
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as scratch:
        for figure in BENCHMARKS[name](Path(scratch)):
            print(figure, flush=True)
            missed |= not figure.met
sys.exit(missed)
