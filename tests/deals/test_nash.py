"""The search for Nash's solution, against a list of every outcome."""

import math
import random
from fractions import Fraction
from itertools import product
from operator import ge

import pytest

import trace_semantics as ts
from trace_semantics.deals.utility import nash


def solved(issues, utilities, floors):
    lines = [f"issue {name}: {domain}" for name, domain in issues.items()]
    lines += [f"utility a{k}: {utility}" for k, utility in enumerate(utilities)]
    agents = ", ".join(f"a{k}" for k in range(len(floors)))
    setup = ts.loads("\n".join([f"agents: {agents}", *lines, "a0: say hi"])).protocol.game.setup
    return set(nash.solutions(setup.issues, list(setup.privates.values()), tuple(floors), 1))


def literal(worths, floors):
    gains = {tuple(u - f for u, f in zip(worth, floors, strict=True)) for worth in worths}
    viable = {g for g in gains if min(g) >= 0} | {(0,) * len(floors)}
    most = max(map(math.prod, viable))
    tied = {g for g in viable if math.prod(g) == most}
    return {g for g in tied if not any(h != g and all(map(ge, h, g)) for h in tied)}


def linear(seed, parties, names):
    chance = random.Random(seed)
    slopes = [[chance.randint(-3, 3) for _ in names] for _ in range(parties)]
    texts = [" + ".join(f"({s}) * {n}" for s, n in zip(row, names, strict=True)) for row in slopes]
    return chance, slopes, texts


def worths(slopes, outcomes):
    return [[sum(s * x for s, x in zip(row, o, strict=True)) for row in slopes] for o in outcomes]


@pytest.mark.parametrize("parties", [2, 3, 4])
@pytest.mark.parametrize("sizes", [(3, 3, 3), (150,), (120, 4)])
def test_whole_numbers(parties, sizes):
    names = "xyz"[: len(sizes)]
    for seed in range(40):
        chance, slopes, texts = linear(seed, parties, names)
        every = worths(slopes, product(*(range(size + 1) for size in sizes)))
        floors = [u - chance.choice([-1, 0, 0, 1, 5, 40]) for u in chance.choice(every)]
        issues = {name: f"0..{size}" for name, size in zip(names, sizes, strict=True)}
        assert solved(issues, texts, floors) == literal(every, floors), seed


@pytest.mark.parametrize(("parties", "names"), [(2, "x"), (2, "xyz"), (3, "x")])
def test_no_point_of_a_grid_beats_a_continuous_solution(parties, names):
    steps = 600 if len(names) == 1 else 12
    grid = list(product([Fraction(k, steps) for k in range(steps + 1)], repeat=len(names)))
    for seed in range(12):
        chance, slopes, texts = linear(seed, parties, names)
        every = worths(slopes, grid)
        floors = [u - 1 for u in chance.choice(every)]
        (found,) = solved(dict.fromkeys(names, "0.0..1.0"), texts, floors)
        best = math.prod(literal(every, floors).pop())
        assert best <= math.prod(found) <= best * 1.01, seed


def test_utilities_that_are_no_sum_are_listed():
    every = [(x * y, 30 - x * x - y) for x in range(6) for y in range(6)]
    found = solved({"x": "0..5", "y": "0..5"}, ["x * y", "30 - x * x - y"], [2, 3])
    assert found == literal(every, [2, 3])


def test_a_long_range_is_solved_exactly():
    found = solved({"x": "0..1000000000001"}, ["x", "1000000000001 - x"], [0, 0])
    assert found == {(5 * 10**11, 5 * 10**11 + 1), (5 * 10**11 + 1, 5 * 10**11)}


@pytest.mark.parametrize(
    ("domain", "utilities"),
    [
        ("0.0..1.0", ["x * y", "2 - x - y"]),
        ("0..999", ["x * y", "2000 - x - y"]),
        ("0.0..1.0", ["x + y", "2 - x - y", "1 + x - y"]),
    ],
)
def test_what_cannot_be_searched_is_not_guessed(domain, utilities):
    assert solved({"x": domain, "y": domain}, utilities, [0] * len(utilities)) == set()
