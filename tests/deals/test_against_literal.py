"""The stores and the checks agree with the literal model on random dialogues.

To hunt for bugs, set LITERAL_EXAMPLES and LITERAL_MOVES well above their defaults.
"""

import os
from collections import defaultdict
from itertools import combinations
from random import Random

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

import trace_semantics as ts
from tests.deals.literal import closed, random_dialogue, verdict
from trace_semantics.category import is_lawful, violations

EXAMPLES = int(os.environ.get("LITERAL_EXAMPLES", "60"))
MOVES = int(os.environ.get("LITERAL_MOVES", "20"))


def dialogues(**options):
    return st.integers(0, 2**32).map(lambda seed: random_dialogue(Random(seed), MOVES, **options))


def plain(item):
    if isinstance(item, ts.Stamped):
        return plain(item.proposal), item.time
    return item["dish"] if isinstance(item, ts.Terms) else str(item)


def contents(store):
    assert len(set(store.objects)) == len(store.objects)
    assert all((item, item) in store for item in store.objects)
    return set(map(plain, store.objects)), {(plain(a), plain(b)) for a, b in store.arrows()}


def replayed(model, **options):
    return ts.replay(ts.loads(repr(model), **options))


def moments(model):
    return [(agent, time) for agent in model.minds for time in range(len(model.moves) + 1)]


@settings(max_examples=EXAMPLES)
@given(dialogues(private=False))
def test_public_stores_and_preferences(model):
    trace = replayed(model)
    for agent, time in moments(model):
        assert contents(ts.public_store(trace, agent, time)) == model.public(agent, time)
        assert contents(ts.preferences(trace, agent, time)) == model.preferences(agent, time)
        assert is_lawful(ts.forget_stamps(trace, agent, time))


@settings(max_examples=EXAMPLES // 2)
@given(dialogues())
def test_private_stores_at_whole_and_half_times(model):
    trace = replayed(model)
    for agent, time in moments(model):
        # The moment before a new order has an example of its own, in test_fine_points.py.
        for at in [time] if time in {0, *model.minds[agent].orders} else [time - 0.5, time]:
            objects, arrows, ties = model.private(agent, at)
            assert contents(ts.private_store(trace, agent, at)) == (objects, arrows)
            groups = [map(plain, group) for group in ts.ties(trace, agent, at)]
            assert {frozenset(pair) for g in groups for pair in combinations(g, 2)} == ties
        held = model.public(agent, time)[1] <= arrows
        assert is_lawful(ts.sincerity(trace, agent, time)) == held


@settings(max_examples=EXAMPLES * 4)
@given(dialogues(), st.booleans())
def test_outcome_and_checks(model, printed):
    result = ts.check(replayed(model, as_printed=printed))
    failures = defaultdict(list)
    for finding in result.findings:
        if finding.verdict == "fails":
            failures[finding.check].append(finding.time)
    assert failures["legal"] == model.illegal
    outcome = result.outcome.to_json()
    deal = outcome["deal"]["dish"] if isinstance(outcome["deal"], dict) else outcome["deal"]
    assert (outcome["time"], deal) == (model.ending or (None, None))
    expected = {"category-laws": "holds", **model.on_ending()}
    for name, truths in model.by_move(printed).items():
        assert failures[name] == [time for time, truth in truths.items() if truth is False], name
        expected[name] = verdict(truths.values())
    elsewhere = ("legal", "pareto-space", "rationalisable")
    elsewhere += ("no-overbid", "no-backtrack", "no-regret")
    assert {k: v for k, v in result.checks.items() if k not in elsewhere} == expected
    unknown = [(f.check, f.message) for f in result.findings if f.verdict == "unknown"]
    assert len(unknown) == len(set(unknown))


@settings(max_examples=EXAMPLES * 2)
@given(dialogues(private=False))
def test_a_change_of_mind_cites_a_dropped_statement_and_a_shortest_chain(model):
    for finding in ts.check(replayed(model)).findings:
        if finding.check != "consistent":
            continue
        standing, cited = model.standing(finding.agent, finding.time), set(finding.evidence)
        graph = nx.MultiDiGraph((s.less, s.more, s.time, {}) for s in standing)
        witnesses = [
            {dropped.time, *(time for _, _, time in path)}
            for dropped in model.dropped(finding.agent, finding.time)
            for length in [nx.shortest_path_length(graph, dropped.more, dropped.less)]
            for path in nx.all_simple_edge_paths(graph, dropped.more, dropped.less, length)
        ]
        assert cited in witnesses
        assert list(finding.evidence) == sorted(cited)


@settings(max_examples=EXAMPLES)
@given(dialogues(private=False))
def test_persistence_breaks_exactly_at_changes_of_mind(model):
    trace = replayed(model)
    for agent, time in moments(model):
        if time:
            broken = list(violations(ts.persistence(trace, agent, time - 1, time)))
            lost = model.public(agent, time - 1)[1] - model.public(agent, time)[1]
            assert {tuple(map(plain, v.witness)) for v in broken} <= lost
            assert bool(broken) == bool(lost) == bool(model.dropped(agent, time))


@settings(max_examples=EXAMPLES)
@given(dialogues(private=False))
def test_the_log_of_changes_adds_up_to_the_stores(model):
    log = ts.changes(replayed(model))

    def parsed(item):
        ends = tuple((end[0], int(end[2:])) for end in item.split(" → "))
        return ends if len(ends) == 2 else ends[0]

    for agent, time in moments(model):
        held = {"public": set(), "private": set()}
        for change in log:
            if change.agent == agent and change.time <= time:
                store, item = held[change.store], parsed(change.item)
                assert (item in store) == (change.change == "dropped")
                store ^= {item}
        objects, arrows = model.public(agent, time)
        listed = {item for item in held["public"] if isinstance(item[0], tuple)}
        assert held["public"] - listed == objects
        assert held["private"] == objects | {(m.content, m.time) for m in model.offers(time)}
        assert listed <= arrows
        if not model.ts7:
            assert closed(listed) == arrows
