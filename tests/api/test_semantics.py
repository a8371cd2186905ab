"""The semantics as a value and the comparing of dialogues, against plain sets of pairs."""

import itertools
import json
import pickle
import random

import pytest
from click.testing import CliRunner

import trace_semantics as ts
from trace_semantics.category import is_lawful
from trace_semantics.cli import main

AGENTS = ("ann", "bob", "cy")
TRIP = """ann: propose lake
bob: propose coast
ann: propose hills
ann: prefer coast over lake
bob: prefer coast over lake
bob: prefer hills over coast
"""


def talk(rng, length=16, protocol="general"):
    """Some moves are illegal, and an agent may leave."""

    def move():
        (a, b), agent = rng.sample("abc", 2), rng.choice(AGENTS)
        acts = [("propose", a), ("prefer", (a, b)), ("accept", a), ("withdraw",), ("say",)]
        return agent, *rng.choices(acts, [5, 12, 1, 0.5, 1])[0]

    return [move() for _ in range(length)]


def traced(moves, protocol="general"):
    return ts.replay(ts.build(moves, "agents: ann, bob, cy", protocol=protocol))


def run(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)])


def test_the_frontier_needs_no_deal():
    found = ts.stores(ts.loads(TRIP), agent="bob")
    assert found["consensus"] == {
        "objects": ["lake", "coast", "hills"],
        "arrows": [["lake", "coast"]],
    }
    assert found["frontier"] == ["coast", "hills"]
    assert ts.stores(ts.loads(TRIP), at=0)["frontier"] == []


@pytest.mark.parametrize("seed", range(30))
def test_the_consensus_is_what_all_who_remain_prefer(seed):
    trace = traced(talk(random.Random(seed), 24), ["general", "monotonic"][seed % 2])
    meaning = ts.semantics(trace)
    for time in range(25):
        legal = [step.move for step in trace.until(time) if not step.breaches]
        made = list(dict.fromkeys(move.content for move in legal if move.act == "propose"))
        left = {move.speaker for move in legal if move.act == "withdraw"}
        orders = [set(ts.preferences(trace, a, time).arrows()) for a in AGENTS if a not in left]
        agreed, found = set.intersection(*orders), meaning.consensus(time)
        assert (list(found.objects), set(found.arrows())) == (made, agreed)
        assert meaning.frontier(time) == [p for p in made if all(p != a for a, _ in agreed)]


@pytest.mark.parametrize("seed", range(10))
def test_a_functor_between_times_exists_just_when_nothing_was_lost(seed):
    trace = traced(talk(random.Random(seed), 12))
    meaning = ts.semantics(trace)
    assert list(meaning.M["ann"]) == [ts.private_store(trace, "ann", t) for t in range(13)]
    line, stores = meaning.C["ann"], [ts.public_store(trace, "ann", t) for t in range(13)]
    for s, t in itertools.combinations(range(13), 2):
        if lost := set(stores[s].arrows()) - set(stores[t].arrows()):
            assert line.obstacle(s, t).witness in lost
            with pytest.raises(ts.InputError, match="no longer stands"):
                line.functor(s, t)
        else:
            functor = line.functor(s, t)
            assert is_lawful(functor)
            assert (functor.source, functor.target, line.obstacle(s, t)) == (
                stores[s],
                stores[t],
                None,
            )


def test_theories_grow_until_a_retraction():
    said = "protocol: discussion\nann: claim p\nann: claim p -> q\nann: claim ~q\nann: retract p"
    meaning = ts.semantics(ts.loads(said))
    line = meaning.theories["ann"]
    assert {str(term): str(value) for term, value in line[3].values.items()} == {"p": "t", "q": "i"}
    assert line.functor(1, 2).then(line.functor(2, 3)) == line.functor(1, 3)
    assert "p:t" in line.obstacle(3, -1).message
    with pytest.raises(ts.InputError, match="no proposal stores"):
        meaning.frontier()


def test_games_together_have_both_semantics():
    meaning = ts.semantics(ts.loads(f"protocol: general + discussion\n{TRIP}bob: claim dry"))
    assert meaning.frontier() == ["coast", "hills"]
    assert meaning.C.at() == ts.semantics(ts.loads(TRIP)).C.at()
    assert [str(fact) for fact in meaning.theories["bob", 7]] == ["dry:t"]
    assert pickle.loads(pickle.dumps(meaning.M))["ann", 7] == meaning.M["ann", 7]


@pytest.mark.parametrize(
    ("key", "why"),
    [("anne", "not an agent"), (("ann", 7), "outside"), (("ann", "x"), "a number"), (3, "index")],
)
def test_a_bad_index_says_why(key, why):
    with pytest.raises(ts.InputError, match=why):
        ts.semantics(ts.loads(TRIP)).C[key]


def standing(moves):
    trace = traced(moves)
    orders = (ts.preferences(trace, agent) for agent in AGENTS)
    held = [(set(order.objects), set(order.arrows())) for order in orders]
    return trace.outcome.status, trace.outcome.details, held


@pytest.mark.parametrize("seed", range(80))
def test_dialogues_are_equivalent_just_when_they_end_alike(seed):
    rng = random.Random(seed)
    ours = [move for move in talk(rng) if move[1] != "say"]
    theirs = list(ours)
    theirs.insert(rng.randrange(len(ours)), theirs.pop(rng.randrange(len(ours))))
    found = ts.compare(traced(ours), traced([("cy", "say"), *theirs]))
    assert found.equivalent == bool(found) == (standing(ours) == standing(theirs))
    if not found:
        first = next(n for n in range(len(ours) + 1) if standing(ours[:n]) != standing(theirs[:n]))
        assert found.first.times == (first, first + 1)


def test_a_late_difference_is_found_by_halves():
    moves = [("ann", "propose", "a"), *[("bob", "reject", "a")] * 300, ("ann", "propose", "b")]
    moves += [("bob", "reject", "a")] * 50
    assert ts.compare(traced(moves), traced(moves, "monotonic")).first.times == (302, 302)


@pytest.mark.parametrize(
    ("opening", "ours", "theirs", "words"),
    [
        ("protocol: discussion", "a: claim p", "a: claim ~p", "p is true in the first, but false"),
        ("protocol: discussion", "a: claim p -> q", "a: say", "p:t gives q:t"),
        ("a: propose x\nb: say", "c: say", "", "Only the first has the agent c."),
        ("a: propose x\nb: say", "a: propose y", "", "has a proposed, accepted or ranked y"),
        (
            "agents: a, b\nissue size: big, small\nissue hue: red, blue",
            "a: prefer {size: big} over {size: small}",
            "",
            "does a prefer {size: big} to {size: small}",
        ),
    ],
)
def test_a_difference_is_told_in_words(opening, ours, theirs, words):
    found = ts.compare(ts.loads(f"{opening}\n{ours}"), ts.loads(f"{opening}\n{theirs}"))
    assert words in str(found.first.difference)


def test_the_command_compares_dialogues(tmp_path):
    (a := tmp_path / "a.dlg").write_text(TRIP)
    (b := tmp_path / "b.dlg").write_text(TRIP.replace("hills over coast", "coast over hills"))
    assert "are equivalent" in run(a, a).output
    told = run(a, b)
    assert told.exit_code == 0
    assert "t=6  bob: prefer coast over hills" in told.output
    assert json.loads(run(a, b, "--json").output) == ts.compare(a, b).to_json()
    for wrong in (a, "general"), (a, b, "--depth", 3), (a, b, "-o", "c.dlg"), (a, "none.dlg"):
        assert run(*wrong).exit_code == 2


@pytest.mark.parametrize(
    ("a", "b", "moves"),
    [("general", "monotonic", 2), ("monotonic", "general", 2), ("alternating", "monotonic", 3)],
)
def test_protocols_that_differ_by_concession_name_ts7(a, b, moves):
    found = ts.compare(a, b, depth=4).stores
    assert (found.rule, found.under, len(found.counterexample.moves)) == ("TS7", "monotonic", moves)
    under = [ts.loads(ts.dumps(found.counterexample), protocol=name) for name in (a, b)]
    assert [ts.check(each).checks["legal"] for each in under] == ["holds", "holds"]
    assert ts.stores(under[0]) != ts.stores(under[1])


def test_protocols_with_the_same_stores_say_so():
    found = ts.compare("general", "latest-offer", depth=2).to_json()["stores"]
    assert (found["same"], found["closed"], found["rule"]) == (True, True, None)


def test_a_users_rule_narrows_the_search_for_different_stores():
    def once(move, earlier):
        again = move.act == "propose" and any(old.speaker == move.speaker for old in earlier)
        return "propose first, and once" if again else None

    found = ts.compare(ts.plugins.variant("once", "general", once), "monotonic", depth=2).stores
    assert (found.same, found.search.depth, found.search.closed) == (True, 2, False)
