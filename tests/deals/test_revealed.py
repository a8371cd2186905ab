"""`rationalisable` against every strict order, as judged by `serious` and `sincere`."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.deals.utility.private import Order, Private
from trace_semantics.dialogue import Referee

PROTOCOLS = ["general", "monotonic", "monotonic", "latest-offer", "zeuthen", "english"]


def conflicts(dialogue):
    return [f for f in ts.check(dialogue).findings if f.check == "rationalisable"]


def explained(trace, times, names):
    """Whether some strict order passes the real checks on these moves of Ann's."""
    steps = [step for step in trace.steps if step.move.time in times]
    for ranking in permutations([*names, ts.ND]):
        ann = Private("ann", (Order(0, (tuple((key,) for key in ranking),)),))
        game = trace.protocol.game.declaring(privates={"ann": ann})
        checks = [c for c in trace.protocol.family.checks if c.name in ("sincere", "serious")]
        referee = Referee(replace(trace.protocol, game=game), checks)
        if not any(map(referee.hear, steps)):
            return True
    return False


def dialogue(rng, names, length):
    lines = ["agents: ann, bob", *(f"bob: propose {name}" for name in names[rng.randrange(2) :])]
    for _ in range(length):
        a, b = rng.choice(names), rng.choice(names)
        act = rng.choices(
            [f"propose {a}", f"prefer {a} over {b}", "accept", "reject"], [6, 12, 1, 1]
        )[0]
        lines.append(f"{rng.choices(['ann', 'ann (derived)', 'bob'], [8, 1, 1])[0]}: {act}")
    protocol = rng.choice(PROTOCOLS)
    if protocol != "zeuthen":
        lines[0] += ", cat"  # who holds off a deal
    text = "\n".join([*lines, *["ann: withdraw"] * (rng.random() < 0.7)])
    flags = {"monotonic": rng.random() < 0.3, "as_printed": rng.random() < 0.3}
    return ts.loads(text, protocol=protocol, **flags)


def test_against_every_strict_order_with_minimal_evidence():
    seen = set()
    for seed in range(200):
        rng, names = Random(seed), "abc" if seed % 10 else "abcd"
        trace = ts.replay(dialogue(rng, names, rng.randint(2, 8)))
        times = {step.move.time for step in trace.steps if step.move.speaker == "ann"}
        found = [f for f in conflicts(trace) if f.agent == "ann"]
        assert len(found) == (not explained(trace, times, names)), seed
        for finding in found:
            evidence = set(finding.evidence)
            assert evidence <= times and not explained(trace, evidence, names), seed
            assert all(explained(trace, evidence - {time}, names) for time in evidence), seed
            assert explained(trace, {time for time in times if time < finding.time}, names), seed
            seen |= {clue["rule"] for clue in finding.details["conflict"]}
    assert seen >= {"S1", "S2", "TS15", "TS18"}


def test_the_monitor_reports_it_at_the_closing_move():
    for seed in range(60):
        rng = Random(seed)
        whole = dialogue(rng, "abcde", 12)
        whole = replace(whole, moves=tuple(m._replace(line=None) for m in whole.moves))
        monitor, found = ts.Monitor(replace(whole, moves=whole.moves[:8])), []
        moves = [move[1:4] for move in whole.moves[8:]]
        for move in moves:
            expected = monitor.would_break(*move)
            monitor.would_break(*rng.choice(moves))
            assert monitor.push(*move) == expected
            found += [f for f in expected if f.check == "rationalisable"]
        assert found == [f for f in conflicts(monitor.transcript) if f.time > 8]


def test_what_each_move_reveals():
    [finding] = conflicts(ts.loads("agents: a, b, c\nb: propose x\na: accept\na: withdraw"))
    assert finding.message == (
        "No fixed ranking explains a's moves: at time 2, accepting x puts it above no deal; "
        "at time 3, withdrawing puts no deal above x, offered at time 1."
    )


def test_a_long_concession_is_cited_by_its_ends():
    offers = [("ann", "propose", n) for n in range(300)]
    moves = [*offers, ("ann", "prefer", (0, 299))]
    assert conflicts(ts.build(moves, protocol="monotonic"))[0].evidence == (1, 300, 301)


def test_a_long_cycle_is_cited_in_full_and_told_briefly():
    moves = [("bob", "propose", n) for n in range(50)]
    moves += [("ann", "prefer", (n, (n + 1) % 50)) for n in range(50)]
    [finding] = conflicts(ts.build(moves))
    assert finding.evidence == tuple(range(51, 101)) and "44 more moves" in finding.message


@pytest.mark.parametrize(
    ("declared", "verdict"),
    [
        ("", "fails"),
        ("no-deal ann: 0", "fails"),
        ("private ann: a < b", "holds"),
        ("expects ann at 9: c", "holds"),
        ("private ann: a < b\nprivate bob: a < b", None),
    ],
)
def test_it_is_for_agents_with_nothing_declared(declared, verdict):
    text = f"{declared}\nann: propose a\nbob: propose b\nann: prefer b over a\nann: withdraw"
    assert ts.check(ts.loads(text)).checks.get("rationalisable") == verdict
