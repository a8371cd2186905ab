"""Checking under protocol files, where the norm store and the reply trees keep growing."""

from functools import partial

import trace_semantics as ts

from .measure import growth


def many_proposals(count):
    rounds = (
        f"x: propose a{n}\ny: reject a{n}\nx: why not a{n}\ny: argue p{n}\n"
        for n in range(count // 4)
    )
    return ts.loads("protocol: brc\n" + "".join(rounds))


def deep_tree(count):
    opening = "protocol: kok\nx: propose p2\ny [1]: why-propose p2\n"
    rounds = (
        f"x [{t}]: argue p{t} since p{t + 2}\ny [{t + 1}]: why p{t + 2}\n"
        for t in range(2, count, 2)
    )
    return ts.loads(opening + "".join(rounds))


def _judge(transcript):
    assert ts.check(transcript).checks["legal"] == "holds"


def norms(_):
    for what, made in (
        ("`brc`, all proposals live", many_proposals),
        ("`kok`, one chain", deep_tree),
    ):
        yield growth(f"`check` under {what}", lambda n, made=made: partial(_judge, made(n)), 10_000)


BENCHMARKS = (norms,)
