"""Statements about issues: a space far too large to list, and a monitor late in a long talk."""

import random
import time
from functools import partial
from itertools import pairwise
from statistics import median

import trace_semantics as ts

from .measure import Figure, against, best_times

ITEMS = [f"i{n}" for n in range(20)]


def division(opposed, monotonic):
    """Each ranks 20 items of 100 units, as its utility does, and makes 10 offers."""
    rng, lines = random.Random(1), ["protocol: latest-offer", "agents: ann, bob"]
    lines += [f"item {item}: 100" for item in ITEMS] + ["monotonic: yes"] * monotonic
    orders = {"ann": ITEMS, "bob": rng.sample(ITEMS, 20) if opposed else ITEMS}
    for (agent, order), share in zip(orders.items(), ("{}", "(100 - {})"), strict=True):
        terms = (f"{worth} * {share.format(item)}" for worth, item in enumerate(order, 1))
        lines += [f"utility {agent}: {' + '.join(terms)}", f"no-deal {agent}: 0"]
    for agent, order in orders.items():
        lines += [f"{agent}: prefer {more} over {less}" for less, more in pairwise(order)]
    for agent in [*orders] * 10:
        counts = zip(ITEMS, rng.sample(range(40, 60), 20), strict=True)
        lines.append(f"{agent}: propose {{{', '.join(f'{k}: {n}' for k, n in counts)}}}")
    return "\n".join([*lines, "ann: accept"])


def stated(text):
    return ts.check(ts.loads(text)).checks["pareto-stated"]


def push_times(monotonic, count):
    """Offers, limits and priorities, many of them changes of mind, over 3 items of 3 units."""
    rng, items, times = random.Random(1), ITEMS[:3], []
    setup = "protocol: latest-offer\nagents: ann, bob\n" + "monotonic: yes\n" * monotonic
    monitor = ts.Monitor(setup + "".join(f"item {item}: 3\n" for item in items))
    for _ in range(count):
        offer = {item: rng.randint(0, 3) for item in items}
        limit = rng.choice(items), ">=", rng.randint(0, 2)
        move = rng.choice([("propose", offer), ("prefer", rng.sample(items, 2)), ("limit", limit)])
        start = time.perf_counter()
        monitor.push(rng.choice(("ann", "bob")), *move)
        times.append(time.perf_counter() - start)
    return times


def statements(_):
    for what, opposed, monotonic in (
        ("priorities alike", False, False),
        ("priorities apart", True, False),
        ("priorities apart, under TS7", True, True),
    ):
        text = division(opposed, monotonic)
        [seconds] = best_times(partial(stated, text))
        title = f"read and `check` 20 items of 100 units, {what}"
        yield Figure(title, seconds, " s", f"{seconds * 1000:.0f} ms, {stated(text)}", most=1)
    for monotonic in False, True:
        times = push_times(monotonic, 10_000)
        late, early = (
            median(sum(times[at : at + 200]) for at in range(start, start + 1000, 200))
            for start in (9000, 1000)
        )
        title = f"200 pushes near move 10,000 over near 1,000{', under TS7' * monotonic}"
        yield Figure(title, late / early, "×", against(late, early), most=2)


BENCHMARKS = (statements,)
