"""A page's size, how size and time grow with the moves, and its time against the first release."""

import random
from functools import partial

import trace_semantics as ts

from .measure import TRACESEM, Figure, against, best_times, run
from .release import first_release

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


def report_against_release(scratch):
    """Whole processes, so both pay for starting."""
    commands, dialogue = (first_release(scratch), TRACESEM), scratch / "haggling.dlg"
    arguments = "report", dialogue, "-o", scratch / "haggling.html"
    for count in (1000, 2000):
        dialogue.write_text(ts.dumps(haggling(count)), encoding="utf-8")
        old, new = best_times(*(partial(run, *each, *arguments) for each in commands), rounds=2)
        what = f"`report` of {count:,} moves: the first release over this one"
        yield Figure(what, old / new, "×", against(old, new), least=5)


BENCHMARKS = (report, report_against_release)
