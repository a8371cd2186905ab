"""A guard's cost for one message, late in a talk against early."""

import gc
import time
from statistics import median

from trace_semantics import Monitor

from .measure import Figure
from .monitor import SETUP, WINDOW


def message(n):
    """The buyer calls a tool, and the seller writes."""
    if n % 2 == 0:
        return "seller", f"That is too low for me. I can do ${100_000 - n}."
    call = {"name": "propose", "arguments": f'{{"price": {1000 + n}}}'}
    return "buyer", {"role": "assistant", "content": "Here is my offer.", "tool_calls": [call]}


def guard(_):
    live = Monitor(SETUP, agent="buyer", protocol="alternating")
    times = {"would_say": [], "hear": []}
    gc.collect()
    for n in range(10_000 + WINDOW):
        for method, taken in times.items():
            start = time.process_time()
            getattr(live, method)(*message(n))
            taken.append(time.process_time() - start)
    assert [move.act for move in live.transcript.moves] == ["propose"] * (10_000 + WINDOW)
    for method, taken in times.items():
        early, late = (
            median(sum(taken[k : k + 2]) / 2 for k in range(at - WINDOW, at + WINDOW, 2))
            for at in (100, 10_000)
        )
        detail = f"{late * 1e6:.0f} µs against {early * 1e6:.0f} µs"
        name = f"`{method}` at message 10,000 over message 100"
        yield Figure(name, late / early, "×", detail, most=2)


BENCHMARKS = (guard,)
