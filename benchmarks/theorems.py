"""The search for counterexamples: its default run, and against a search with no short cuts."""

import time

import trace_semantics as ts
from tests.deals.plain_search import counts, documented, plain_search
from trace_semantics.deals.theorems.propositions import PROPOSITIONS
from trace_semantics.formats.protocols import protocol_named

from .measure import Figure, against, best_times


def theorems(_):
    for as_printed in (False, True):
        start = time.perf_counter()
        found = ts.theorems(as_printed=as_printed)
        whole = time.perf_counter() - start
        rows = {n: (f.bounds, f.cases, f.met, counts(f)[-1]) for n, f in found.items()}
        assert rows == documented(as_printed=as_printed)
        title = f"`theorems{' --as-printed' * as_printed}`, at the default bounds"
        yield Figure(title, whole, " s", f"{len(found)} claims", most=60)

    def quick():
        return list(ts.theorems("6-forward 6-backward", moves=3, futures=0).values())

    found, [fast] = quick(), best_times(quick)
    claims = [PROPOSITIONS[each.name].claim(as_printed=False) for each in found]
    start = time.perf_counter()
    plain = plain_search(protocol_named("monotonic"), found[0].bounds, claims)
    slow = time.perf_counter() - start
    assert plain == list(map(counts, found))
    title = "Proposition 6 within 3 moves: a plain search over `theorems`"
    yield Figure(title, slow / fast, "×", against(slow, fast), least=10)


BENCHMARKS = (theorems,)
