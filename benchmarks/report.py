"""The size of a page, and how size and time grow with the moves."""

import random
from functools import partial

import trace_semantics as ts

from .measure import Figure, against, best_times

DECLARATIONS = """
protocol: latest-offer
issue price: 0..10000
issue delivery: standard, express
utility seller: price
utility buyer: 10000 - price
"""


def haggling(count):
    rng = random.Random(count)

    def offer():
        return {"price": rng.randrange(10_000), "delivery": rng.choice(["standard", "express"])}

    offers = [(("seller", "buyer")[k % 2], "propose", offer()) for k in range(count - 1)]
    return ts.build([*offers, ("buyer", "accept")], DECLARATIONS)


def page_growth(scratch, make, noun):
    """`make(count)` gives a dialogue of that many moves."""
    paths = {count: scratch / f"{count}.html" for count in (2000, 500)}
    jobs = (partial(ts.report, make(count), path) for count, path in paths.items())
    long, short = best_times(*jobs, rounds=1)
    large, small = (path.stat().st_size / 1e6 for path in paths.values())
    yield Figure(f"a page of 2,000 {noun}", large, " MB", "", most=10)
    sizes = f"{large:.2f} MB against {small:.2f} MB"
    yield Figure(f"size, 2,000 {noun} over 500", large / small, "×", sizes, most=5)
    yield Figure(f"time, 2,000 {noun} over 500", long / short, "×", against(long, short), most=5)


def report(scratch):
    return page_growth(scratch, haggling, "moves")


BENCHMARKS = (report,)
