"""Random dialogues that mix every kind of statement, against a model that lists the outcomes."""

import pytest

import trace_semantics as ts
from trace_semantics.deals.family import CHECKS
from trace_semantics.deals.proposal import Terms

from .listed import Speaker, World

SEEDS = range(120)


def written(world, moves):
    lines = (f"{a}{' (derived)' * derived}: {act} {text}\n" for a, derived, act, text, _ in moves)
    return ts.loads(world.declarations() + "".join(lines))


def failures(result, check):
    return [f for f in result.findings if f.check == check and f.verdict == "fails"]


@pytest.mark.parametrize("seed", SEEDS)
def test_orders_and_verdicts_are_those_of_the_listing(seed):
    world = World(seed)
    moves, speakers = list(world.moves()), {a: Speaker(world, a) for a in world.agents}
    trace = ts.replay(written(world, moves))
    faults, made, of_issues = {"consistent": [], "sincere": []}, set(), set()
    for time, (agent, derived, act, _, content) in enumerate(moves, 1):
        heard = speakers[agent].hear(time, derived, act, content)
        for times, fault in zip(faults.values(), heard, strict=True):
            times += [time] * fault
        made |= {content} if act == "propose" else set()
        if act in ("prefer", "limit") and content[0] != "whole":
            of_issues.add((agent, act))
        held = ts.preferences(trace, agent, time)
        if agent in dict(of_issues):
            assert set(held.objects) == made
        for proposal in held.objects:
            assert set(held.above(proposal)) == speakers[agent].above(proposal) & made
    result, deal = ts.check(trace, every_step=True), moves[-1][-1]
    assert result.checks["legal"] == result.checks["category-laws"] == "holds"
    assert {check: [f.time for f in failures(result, check)] for check in faults} == faults
    better = set.intersection(*(speaker.above(deal) for speaker in speakers.values()))
    assert result.checks["pareto-public"] == ("fails" if better & made else "holds")
    if all(act != "prefer" for _, act in of_issues):
        assert "pareto-stated" not in result.checks
        return
    assert result.checks["pareto-stated"] == ("fails" if better else "holds")
    silent = any(not speaker.standing for speaker in speakers.values())
    assert ("pareto-stated" in result.vacuous) == silent
    for finding in (*failures(result, "pareto-stated"), *failures(result, "pareto-public")):
        named = Terms(finding.details["better"])
        assert all(named in each.above(deal, finding.evidence) for each in speakers.values())


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_monitor_finds_the_same_and_trying_a_move_changes_nothing(seed):
    world = World(seed)
    moves = [(agent, False, *rest) for agent, _, *rest in world.moves()]
    monitor, found = ts.Monitor(world.declarations()), []
    spoken = [(m.speaker, m.act, m.content) for m in written(world, moves).moves]
    for move in spoken:
        monitor.would_break(*world.random.choice(spoken))
        tried = monitor.would_break(*move)
        assert monitor.push(*move) == tried
        found += tried
    conduct = {check.name for check in CHECKS if check.conduct}
    batch = [f for f in ts.check(monitor.transcript).findings if f.check not in conduct]
    assert sorted(found, key=str) == sorted(batch, key=str)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_the_changes_add_up_to_the_statements_that_stand(seed):
    world = World(seed)
    moves = list(world.moves())
    trace = ts.replay(written(world, moves))
    for agent in world.agents:
        speaker, held = Speaker(world, agent), set()
        for time, (who, derived, act, _, content) in enumerate(moves, 1):
            if who == agent:
                speaker.hear(time, derived, act, content)
        for change in ts.changes(trace, agent=agent):
            if change.store == "issues":
                (held.add if change.change == "added" else held.remove)(change.item)
        standing = {each[2:] for each in speaker.standing if each[2] != "whole"}
        assert len(held) == len(standing) + len(speaker.limits)
        assert {f"{s[1]} → {s[2]}" for s in standing if s[0] == "item"} <= held


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_rationalisable_passes_over_statements_about_issues(seed):
    world = World(seed)
    lines = world.declarations().splitlines(keepends=True)
    setup = "".join(line for line in lines if not line.startswith(("utility", "no-deal")))
    spoken, muted = setup, setup
    for agent, _, act, text, content in world.moves():
        old = act in ("propose", "accept") or content[0] == "whole"
        spoken += f"{agent}: {act} {text}\n"
        muted += f"{agent}: {act if old else 'say'} {text}\n"
    results = (ts.check(ts.loads(text)) for text in (spoken, muted))
    with_them, without = ([f[:6] for f in failures(r, "rationalisable")] for r in results)
    assert with_them == without
