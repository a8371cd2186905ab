"""How checking and reporting an action deliberation grow with the moves."""

from functools import partial

import trace_semantics as ts

from .measure import growth

SETUP = """protocol: action-deliberation
goal: suitable
favours Ada: barn
favours Ben: loft
knows Ada: suitable(X) <- offers(X,_), not(closed(X,_))
knows Ben: suitable(X) <- offers(X,_), quiet(X), not(closed(X,_))
"""


def conceding(n):
    """Each concession adds a condition to the agreed rule."""
    return f"Ada: claim offers(barn,f{n})", f"Ben: concede offers(barn,f{n})"


def repeating(n):
    """Every other move is illegal."""
    return f"Ada: claim offers(barn,f{n})", f"Ada: claim offers(barn,f{n})"


def deliberation(script, size):
    facts = (f"knows Ada: offers(barn,f{n})" for n in range(size // 2))
    moves = (line for n in range(size // 2) for line in script(n))
    return ts.loads("\n".join([SETUP, *facts, *moves]))


def actions(scratch):
    def report(size):
        return partial(ts.report, deliberation(conceding, size), scratch / "page.html")

    def check(size):
        return partial(ts.check, deliberation(repeating, size))

    for size in 100, 1000:
        yield growth("`report` of an action deliberation", report, size)
    for size in 200, 2000:
        yield growth("`check` of one with many illegal moves", check, size)


BENCHMARKS = (actions,)
