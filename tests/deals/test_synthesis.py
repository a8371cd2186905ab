"""Synthesis followed by replay returns the given orders, and a refusal is true."""

from copy import deepcopy
from itertools import combinations, permutations, product
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.category import Category
from trace_semantics.deals.stores.categories import preferences_from
from trace_semantics.deals.stores.statements import Statements
from trace_semantics.deals.synthesis import proposers


def round_trip(orders, protocol):
    trace = ts.replay(ts.loads(ts.dumps(ts.synthesise(orders, protocol=protocol))))
    assert not any(step.breaches for step in trace.steps) and trace.outcome.status == "open"
    assert {agent: ts.preferences(trace, agent) for agent in trace.protocol.agents} == orders
    return trace


def random_order(rng):
    names, density = rng.sample("abcdefg", rng.randint(0, 7)), rng.random()
    return Category.generated(names, [p for p in combinations(names, 2) if rng.random() < density])


@pytest.mark.parametrize(
    "protocol", ["general", "monotonic", "latest-offer", "alternating", "zeuthen"]
)
def test_replay_returns_the_orders(protocol):
    built = 0
    for seed in range(80):
        rng = Random(seed)
        agents = ["ann", "bob", "c d"][: rng.randint(1, 2 if protocol == "zeuthen" else 3)]
        try:
            round_trip({agent: random_order(rng) for agent in agents}, protocol)
            built += 1
        except ts.InputError as error:
            assert protocol in ("monotonic", "zeuthen") and "TS7 links" in error.message
    assert built > 40


def reachable(names):
    """Each (what it proposed, its arrows) that an agent's moves can reach under TS7."""
    moves = [(name,) for name in names] + list(permutations(names, 2))
    queue, seen, found = [(Statements(), 1)], set(), {(frozenset(), frozenset())}
    for record, time in queue:
        for move in moves:
            after = deepcopy(record)
            (after.propose if len(move) == 1 else after.prefer)(time, *move)
            offered = frozenset(after.proposals[number] for number in after.last)
            if (key := (offered, frozenset(s[:2] for s in after))) not in seen:
                seen.add(key)
                queue.append((after, time + 1))
                found.add((offered, frozenset(preferences_from((), after).arrows())))
    return found


def test_under_ts7_it_refuses_just_what_no_moves_reach():
    found = reachable("abc")
    subsets = [names for size in range(4) for names in combinations("abc", size)]
    orders = {
        Category.generated(names, arrows): [
            offered for offered, same in found if same == arrows and offered <= set(names)
        ]
        for arrows in {arrows for _, arrows in found}
        for names in subsets
        if set(names).issuperset(end for arrow in arrows for end in arrow)
    }
    assert len(orders) == 1 + 3 + 3 * 3 + 19
    for ann, bob in product(orders, repeat=2):
        wanted = {*ann.objects, *bob.objects}
        if any(a | b == wanted for a in orders[ann] for b in orders[bob]):
            round_trip({"ann": ann, "bob": bob}, "monotonic")
        else:
            with pytest.raises(ts.InputError, match="no dialogue has"):
                ts.synthesise({"ann": ann, "bob": bob}, protocol="monotonic")


def test_minds_change_only_where_they_must():
    fork = "a < b, a < c"
    for orders, verdict in ({"ann": fork}, "fails"), ({"ann": fork, "bob": fork}, "holds"):
        assert ts.check(ts.synthesise(orders, protocol="monotonic")).checks["consistent"] == verdict


@pytest.mark.parametrize(
    "order", ["a < b < c, d", "c > b > a\nd", ["a<b", ("b", "c"), "d"], {("a", "b"), "b<c, d"}]
)
def test_ways_to_write_an_order(order):
    expected = Category.generated("abcd", [("a", "b"), ("b", "c")])
    assert ts.preferences(ts.replay(ts.synthesise({"ann": order})), "ann") == expected


@pytest.mark.parametrize(
    ("orders", "protocol", "says"),
    [
        ({"ann": "z < a < b < c, c < a"}, "general", "a < b < c < a is a cycle"),
        ({"ann": "a < a"}, "general", "a < a is a cycle"),
        ({"ann": Category.generated("abc", ["ab", "bc", "ca"])}, "general", "is a cycle"),
        ({"ann": Category.of("ab", [])}, "general", "no category"),
        ({"ann": "a < b = c"}, "general", "tie such as b = c"),
        ({"ann": "no-deal < a"}, "general", "private stores"),
        ({"ann": "a < b, c", "bob": "b"}, "monotonic", "a and c must each be proposed"),
        ({"ann": "a b"}, "general", "ann's order: expected"),
        ({"ann": ("a", "b")}, "general", "ranking or unranked"),
        ({"ann": [("a", "b", "c")]}, "general", "neither a chain nor a pair"),
        ({"ann": None}, "general", "no order"),
        ({1: "a"}, "general", "name is text"),
        ({}, "general", "an order for each agent"),
        (dict.fromkeys("xyz", "a"), "zeuthen", "two agents"),
        ({"ann": "a"}, "dutch", "does not cover dutch"),
        ({"ann": "a"}, "mhp", "does not cover mhp"),
    ],
)
def test_refusals_say_why(orders, protocol, says):
    with pytest.raises(ts.InputError, match=says):
        ts.synthesise(orders, protocol=protocol)


def test_a_search_cut_short_does_not_claim_that_none_exists(monkeypatch):
    monkeypatch.setattr(proposers, "MAX_STEPS", 0)
    with pytest.raises(ts.InputError, match="may exist"):
        ts.synthesise(dict.fromkeys("vwxyz", "a, b, c, d, e, f"), protocol="monotonic")
