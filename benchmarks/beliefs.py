"""Exploring the agree-to-disagree game, and checking large theories."""

from functools import partial

import trace_semantics as ts
from tests.beliefs import literal

from .measure import ROOT, TRACESEM, Figure, against, best_times, peak_megabytes

HEAD = "protocol: agree-to-disagree\nagents: tv, ia\n"


def explore(_):
    text, rows = (ROOT / "dialogues" / "two-disputes.dlg").read_text(encoding="utf-8"), set()

    def fast():
        found = ts.explore(ts.loads(text))
        rows.add((found.states, found.moves, found.dialogues, len(found.endings)))

    def slow():
        found = literal.load(text)[0].explore()
        rows.add((*found[:3], len(found.endings)))

    ours, theirs = best_times(fast, slow, rounds=1)
    assert len(rows) == 1
    what = "`explore` on two disputes: speed-up on the literal model"
    yield Figure(what, theirs / ours, "×", against(ours, theirs), 5)


def disputes(scratch):
    lines = (
        f"believes tv: a{n}:t, b{n}:t\nbelieves ia: imp(a{n}:t, b{n}:f):t\n"
        f"wants tv -> ia: a{n}:t, b{n}:t\nwants ia -> tv: b{n}:f\n"
        for n in range(3)
    )
    (path := scratch / "three-disputes.dlg").write_text(HEAD + "".join(lines))
    assert ts.explore(ts.load(path)).states == 73**3
    peak = peak_megabytes(*TRACESEM, "explore", path)
    yield Figure("`explore` on three disputes, memory", peak, " MB", "73³ states", most=1000)


def argued(rules, shared, offered):
    """Ia derives goal:f from Tv's facts, offers these rules, and then gives up."""
    facts = ", ".join([*shared, "goal:t"])
    return HEAD + "\n".join([
        f"believes tv: {facts}", f"believes ia: {', '.join(rules)}",
        f"wants tv -> ia: {facts}", "wants ia -> tv: goal:f",
        *(f"tv: offer {fact}\nia: grant {fact}" for fact in shared),
        "tv: offer goal:t", "ia: deny goal:t",
        *(f"ia: offer {p}\ntv: deny {p}" for p in ("goal:f", *offered)),
        "ia: disagree goal",
    ])  # fmt: skip


def chain(count):
    rules = [f"imp(s{n}:t, s{n + 1}:t):t" for n in range(count - 1)]
    return argued([*rules, f"imp(s{count - 1}:t, goal:f):t"], ["s0:t"], []), "fails"


def parallel(count):
    rules = [f"imp(s{n}:t, goal:f):t" for n in range(count)]
    return argued(rules, [f"s{n}:t" for n in range(count)], rules), "holds"


def judge(text, verdict):
    assert ts.check(ts.loads(text)).checks["legal"] == verdict


def theories(_):
    """Twice the rules may cost eight times as much; trying every subset would cost 2^100 times."""
    for what, make in ("a chain", chain), ("parallel arguments", parallel):
        large, small = best_times(*(partial(judge, *make(count)) for count in (200, 100)))
        what = f"`check` on {what}: 200 rules over 100"
        yield Figure(what, large / small, "×", against(large, small), most=8)


BENCHMARKS = (explore, disputes, theories)
