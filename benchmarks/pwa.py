"""Reasoning from belief bases, against a model that tries every subset."""

from functools import partial

import trace_semantics as ts
from tests.persuasion.pwa_bases import families, transcript
from tests.persuasion.pwa_literal import Model

from .measure import Figure, against, best_times


def pwa(_):
    start = ts.loads(transcript(*families(12)["rival supports"], "own"))
    ts.play(start)  # imports sympy
    counts = set()
    ours, theirs = best_times(
        lambda: counts.add(ts.explore(start).dialogues),
        lambda: counts.add(len(Model(start.protocol.language.setup).dialogues())),
        rounds=1,
    )
    assert len(counts) == 1
    what = "`explore` on 12 formulas each: speed-up on trying every subset"
    yield Figure(what, theirs / ours, "×", against(ours, theirs), 10)
    for family, bases in families(30).items():
        starts = [ts.loads(transcript(*bases, reasoning)) for reasoning in ("own", "shared")]
        times = best_times(*(partial(ts.play, start) for start in starts))
        lengths = " and ".join(str(len(ts.play(start).moves)) for start in starts)
        detail = f"own and shared: {against(*times)}, {lengths} moves"
        yield Figure(f"`play` on 30 formulas each: {family}", max(times), " s", detail, most=5)


BENCHMARKS = (pwa,)
