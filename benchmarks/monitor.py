"""A monitor's cost for one move, late in a dialogue against early."""

import gc
import time
import timeit
from statistics import mean, median

import trace_semantics as ts
from trace_semantics.api.monitor import Monitor
from trace_semantics.dialogue import Referee

from .measure import Figure

SETUP = """
agents: seller, buyer
issue price: 0..100000
utility seller: price
utility buyer: 100000 - price
no-deal seller: 0
no-deal buyer: 0
"""
WINDOW = 40


def haggling(n):
    return ("buyer", "propose", n) if n % 2 else ("seller", "propose", 100_000 - n)


def wavering(n):
    """In each ten moves: seven new offers, two repeats of an offer, and a `prefer`."""
    if n % 10 in (4, 5):
        return haggling(n - 4)
    if n % 10 == 8:
        return "seller", "prefer", (haggling(n - 2)[2], haggling(n - 6)[2])
    return haggling(n)


def recanting(n):
    """As `wavering`, but each `prefer` reverses what two of the seller's offers stated."""
    speaker, act, content = wavering(n)
    return speaker, act, content[::-1] if act == "prefer" else content


def costs(protocol, script, method):
    """The mean time of the calls around moves 100 and 10,000; the best of three dialogues."""
    rounds = []
    for _ in range(3):
        live, times = Monitor(SETUP, protocol=protocol), []
        gc.collect()
        for n in range(10_000 + WINDOW // 2):
            move, start = script(n), time.perf_counter()
            getattr(live, method)(*move)
            times.append(time.perf_counter() - start)
            if method != "push":
                live.push(*move)
        assert live.outcome.status == "open"
        rounds.append([mean(times[at - WINDOW // 2 : at + WINDOW // 2]) for at in (100, 10_000)])
    return map(min, zip(*rounds, strict=True))


def monitor(_):
    for what, protocol, script in (
        ("alternating offers", "alternating", haggling),
        ("monotonic, with repeats and `prefer`", "monotonic", wavering),
        ("monotonic, each `prefer` a change of mind", "monotonic", recanting),
    ):
        for method in "push", "would_break":
            early, late = costs(protocol, script, method)
            detail = f"{late * 1e6:.0f} µs against {early * 1e6:.0f} µs"
            name = f"`{method}` at move 10,000 over move 100: {what}"
            yield Figure(name, late / early, "×", detail, most=2)


def monitor_conduct(_):
    """A referee of these checks alone, so that the cost of the others hides nothing."""
    discounted = SETUP.replace("seller: price", "seller: price / (1 + t)")
    for what, protocol, setup in (
        ("alternating offers", "alternating", SETUP),
        ("every earlier offer open", "general", SETUP),
        ("the same, discounted", "general", discounted),
    ):
        trace = ts.replay(ts.build(map(haggling, range(10_000 + WINDOW)), setup, protocol=protocol))
        checks = [check for check in trace.protocol.family.checks if check.conduct]
        rounds = []
        for _ in range(3):
            referee, times = Referee(trace.protocol, checks), []
            gc.collect()
            for step in trace.steps:
                start = time.process_time()
                assert not referee.hear(step, keep=False) and not referee.hear(step)
                times.append(time.process_time() - start)
            rounds.append([median(times[at : at + WINDOW]) for at in (100, 10_000)])
        early, late = map(min, zip(*rounds, strict=True))
        detail = f"{late * 1e6:.0f} µs against {early * 1e6:.0f} µs"
        name = f"conduct, trying and making move 10,000 over move 100: {what}"
        yield Figure(name, late / early, "×", detail, most=2)


def monitor_beliefs(_):
    facts = [f"p{n}:t" for n in range(500)]
    setup = f"protocol: agree-to-disagree\nbelieves a: {', '.join(facts)}\n"
    setup += f"wants a -> b: {', '.join(facts)}"
    moves = [move for fact in facts for move in (("a", "offer", fact), ("b", "grant", fact))]

    def live():
        guard = Monitor(setup)
        assert not any(guard.push(*move) for move in moves)

    pushed, batch = (
        min(timeit.repeat(job, number=1, repeat=5))
        for job in (live, lambda: ts.check(ts.build(moves, setup)))
    )
    detail = f"{pushed * 1e3:.0f} ms against {batch * 1e3:.0f} ms"
    yield Figure(
        "1,000 pushes of a belief game over the batch check", pushed / batch, "×", detail, most=2
    )


BENCHMARKS = (monitor, monitor_conduct, monitor_beliefs)
