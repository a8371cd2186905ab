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


def wavering(rng, _):
    """Offers, limits and priorities at random, many of them changes of mind."""
    items = ITEMS[:3]
    offer = {**{item: rng.randint(0, 2) for item in items}, "price": 0}
    limit = rng.choice(items), ">=", rng.randint(0, 2)
    return rng.choice([("propose", offer), ("prefer", rng.sample(items, 2)), ("limit", limit)])


def steadfast(rng, now):
    """Offers that are all new, among the same priorities and ever tighter limits."""
    offer = {**{item: rng.randint(0, 2) for item in ITEMS[:3]}, "price": now}
    priority = sorted(rng.sample(ITEMS[:3], 2))
    return rng.choice([("propose", offer), ("prefer", priority), ("limit", ("price", ">=", now))])


def push_times(choose, monotonic):
    rng, times = random.Random(1), []
    lines = ["protocol: latest-offer", "agents: ann, bob", "issue price: 0..10000"]
    lines += [f"item {item}: 2" for item in ITEMS[:3]] + ["monotonic: yes"] * monotonic
    monitor = ts.Monitor("\n".join(lines))
    for now in range(10_000):
        move = rng.choice(("ann", "bob")), *choose(rng, now)
        start = time.process_time()
        monitor.push(*move)
        times.append(time.process_time() - start)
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
    for choose, monotonic in (wavering, False), (steadfast, True), (wavering, True):
        times = push_times(choose, monotonic)
        late, early = (
            median(sum(times[at : at + 200]) for at in range(start, start + 1000, 200))
            for start in (9000, 1000)
        )
        how = f"{choose.__name__}{', under TS7' * monotonic}"
        title = f"200 pushes near move 10,000 over near 1,000, {how}"
        yield Figure(title, late / early, "×", against(late, early), most=2)


BENCHMARKS = (statements,)
