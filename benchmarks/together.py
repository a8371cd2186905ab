"""Games together: ten times the moves against the time to read, replay and check them."""

from functools import partial

import trace_semantics as ts

from .measure import growth


def beside(n):
    yield from (f"a: propose {2 * n} given p{n}", f"b: claim ~p{n}", f"b: propose {2 * n + 1}")
    yield from (f"a: p{n} since q{n}", f"b: concede p{n}")


def episodes(n):
    yield from (f"a: propose {n} given p{n}", "b: begin persuasion", f"a: claim p{n}")
    yield from (f"b: concede p{n}", "a: resume")


def deals_within(n):
    yield from (
        f"a: claim p{n}",
        "b: begin alternating",
        f"a: propose {n}",
        "b: accept",
        "a: resume",
    )


def text(script, moves):
    lines = (line for n in range(moves // 5) for line in script(n))
    return "\n".join(["protocol: latest-offer + discussion", *lines])


def _check(dlg):
    assert ts.check(ts.loads(dlg)).to_json()["checks"]["legal"] == "holds"


def together(_):
    for what, script in (
        ("offers and claims side by side", beside),
        ("2,000 embedded persuasions", episodes),
        ("2,000 embedded deals", deals_within),
    ):
        yield growth(what, lambda n, script=script: partial(_check, text(script, n)), 10_000)


BENCHMARKS = (together,)
