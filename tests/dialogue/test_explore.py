"""Exploring agrees with listing every dialogue, and what is played can be checked."""

import os
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import pytest

import trace_semantics as ts
from tests.conftest import ROOT

PROTOCOLS = ("general", "monotonic", "latest-offer", "alternating", "zeuthen", "dutch", "english")
TWO = "agents: a, b\nproposals: p, q\n"
THREE = "agents: a, b, c\nproposals: p, q\n"
TASTES = "private a: no-deal < p < q\nprivate b: no-deal < q < p\n"
PRICES = "proposals: {price: 1}, {price: 2}\nissue price: 1..2\n"
GAMES = [
    *((f"protocol: {name}\n{TWO}{TASTES}", 4) for name in PROTOCOLS),
    *((f"protocol: {name}\n{THREE}", 3) for name in ("dutch", "english")),
    (f"protocol: general\n{THREE}a: propose p\nb: propose q\n", 3),
    (f"protocol: latest-offer\n{THREE}vote: majority\nveto: c\na: propose p\n", 3),
    (f"protocol: english\nagents: a, b, c\n{PRICES}a: propose {{price: 1}}\nb: accept\n", 3),
    (f"protocol: zeuthen\nagents: a, b\n{PRICES}utility a: price * (3 - t)\nutility b: -price", 4),
]
PLAYED = ("car-insurance-start", "three-believers", "rule-chain", "two-disputes")


def legal(protocol, state, time):
    """Each move that `step` allows, found without the protocol's own list."""
    proposals = protocol.game.setup.proposals
    said = [(act, p) for act in ("propose", "accept", "reject") for p in proposals]
    said += [("prefer", pair) for pair in permutations(proposals, 2)]
    for agent in protocol.agents:
        for what in (*said, ("withdraw",), ("enter",)):
            after, breaches = protocol.game.step(state, ts.Move(time, agent, *what))
            if not breaches:
                yield after


def ends(protocol, state, time, depth):
    """The outcome of each dialogue, or None where the depth cuts it short."""
    if next(legal(protocol, state, time + 1), None) is None:
        yield protocol.game.close(state, time)[0].summary
    elif not depth:
        yield None
    else:
        for after in legal(protocol, state, time + 1):
            yield from ends(protocol, after, time + 1, depth - 1)


@pytest.mark.parametrize(("text", "depth"), GAMES, ids=range(len(GAMES)))
def test_deals_against_brute_force(text, depth):
    trace = ts.replay(ts.loads(text))
    for most in 0, 1, depth:
        expected = Counter(ends(trace.protocol, trace.state(), trace.transcript.end, most))
        found = ts.explore(trace, depth=most)
        counts = Counter({None: found.cut_short})
        for outcome, dialogues in found.endings:
            counts[outcome.summary] += dialogues
        assert counts == expected
        assert found.dialogues == expected.total()


@pytest.mark.parametrize("text", [text for text, _ in GAMES], ids=range(len(GAMES)))
def test_states_at_one_position_have_one_future(text):
    """Deeper than brute force can go: merging states by position must lose nothing."""
    trace, rng, futures = ts.replay(ts.loads(text)), Random(1), {}
    protocol = trace.protocol
    for _ in range(30):
        state = trace.state()
        for time in range(trace.transcript.end, 14):
            following = list(legal(protocol, state, time + 1))
            future = [protocol.game.position(after, time + 1) for after in following]
            future.append(protocol.game.close(state, time)[0].summary)
            assert futures.setdefault(protocol.game.position(state, time), future) == future
            if not (going := [after for after in following if not after.ending]):
                break
            state = rng.choice(going)


def test_a_game_that_can_go_on_for_ever():
    found = ts.explore(ts.loads(TWO))
    assert (found.always_ends, found.dialogues) == (False, None)
    assert {ending.outcome.status for ending in found.endings} == {"deal", "no-deal"}


def test_a_finished_dialogue_is_its_only_continuation():
    dialogue = ts.loads(TWO + "a: propose p\nb: accept")
    found = ts.explore(dialogue)
    assert (found.states, found.moves, found.dialogues, found.always_ends) == (1, 0, 1, True)
    assert ts.play(dialogue).moves == dialogue.moves


def test_the_limit_is_exact_and_named(run):
    assert run("explore", "dialogues/car-insurance-start.dlg", "--limit", 73).exit_code == 0
    result = run("explore", "dialogues/car-insurance-start.dlg", "--limit", 72)
    assert result.exit_code == 2
    assert "more states than the limit of 72" in result.output and "--limit" in result.output


@pytest.mark.parametrize("depth", [-1, 10_001])
def test_a_depth_out_of_range(depth):
    with pytest.raises(ts.InputError, match="from 0 to 10,000"):
        ts.explore(ts.loads(TWO), depth=depth)


def test_too_many_outcomes_need_declared_proposals():
    with pytest.raises(ts.InputError, match="at most 200 proposals"):
        ts.explore(ts.loads("agents: a, b\nissue price: 0..1000"))


def starts():
    yield from (text for text, _ in GAMES)
    yield from ((ROOT / "dialogues" / f"{name}.dlg").read_text("utf-8") for name in PLAYED)


@pytest.mark.parametrize("text", list(starts()), ids=range(len(GAMES) + len(PLAYED)))
def test_what_is_played_is_legal_and_finished(text):
    start = ts.loads(text)
    printed = {ts.dumps(ts.play(start, seed=seed)) for seed in range(15)}
    assert len(printed) > 1
    for each in printed:
        result = ts.check(ts.loads(each))
        assert result.checks["legal"] == "holds", each
        assert result.trace.outcome.status != "open", each


@pytest.mark.parametrize("seed", range(5))
def test_check_accepts_what_play_prints(run, tmp_path, seed):
    played = run("play", "dialogues/car-insurance-start.dlg", "--seed", seed)
    (path := tmp_path / "played.dlg").write_text(played.stdout, encoding="utf-8")
    assert (played.exit_code, run("check", path).exit_code) == (0, 0)


def test_output_does_not_depend_on_the_hash_seed():
    script = """if True:
        import sys, trace_semantics as ts
        for start in map(ts.loads, sys.argv[1:]):
            print(ts.explore(start, depth=3).to_json())
            for seed in range(3):
                print(ts.dumps(played := ts.play(start, seed=seed)), ts.check(played).to_json())
    """
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, *starts()],
            cwd=ROOT,
            env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONUTF8": "1"},
        )
        for seed in "12"
    )
    assert first and first == second
