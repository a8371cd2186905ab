"""The prover against a model that tries every value of every variable, and on rules that loop."""

from itertools import product
from random import Random

import pytest

from trace_semantics.deliberation.actions import prover
from trace_semantics.deliberation.actions.clauses import parse_clause
from trace_semantics.deliberation.actions.prover import Prover
from trace_semantics.deliberation.actions.theory import Theory
from trace_semantics.syntax import InputError, Scanner


def proving(lines, shared=False):
    clauses = [parse_clause(Scanner(line, "kb", n)) for n, line in enumerate(lines, 1)]
    theory = Theory().plus(clauses)
    one = Prover(theory) if shared else None  # whose table serves later goals
    return lambda literal: (one or Prover(theory)).proves(parse_clause(Scanner(literal)).head)


def holds(condition, values, known):
    name, *parts = condition
    if name == "not":  # W is the negation's own variable
        return not any(all(holds(c, values | {"W": w}, known) for c in parts) for w in range(3))
    a, b, *c = (values.get(part, part) for part in parts)
    return a < b if name == "less" else a == b + c[0] if name == "sum" else (name, a, b) in known


def written(condition):
    name, *parts = condition
    return f"{name}({','.join(map(written if name == 'not' else str, parts))})"


@pytest.mark.parametrize("seed", range(15))
def test_against_every_assignment(seed):
    chance, pairs = Random(seed), list(product(range(3), repeat=2))
    known = {(name, *pair) for name in "abcd" for pair in pairs if chance.random() < 0.35}
    lines = list(map(written, sorted(known)))
    for head, lower in (("c", "ab"), ("c", "ab"), ("d", "abc"), ("d", "abc")):

        def atom(*parts, lower=lower):
            return (chance.choice(lower), *chance.choices(parts, k=2))

        body = [(chance.choice(lower), "X", "Z"), (chance.choice(lower), *chance.sample("YZ", 2))]
        extras = [("not", atom("X", "W", 1), atom("W", "Y")), ("not", atom("Z", "Y", 0))]
        body += chance.sample([*extras, ("less", "X", "Z"), ("sum", "X", "Y", "Z")], 2)
        chance.shuffle(body)
        lines.append(f"{head}(X,Y) <- {', '.join(map(written, body))}")
        for values in (dict(zip("XYZ", v, strict=True)) for v in product(range(3), repeat=3)):
            if all(holds(condition, values, known) for condition in body):
                known.add((head, values["X"], values["Y"]))
    proves = proving(lines)
    assert {(n, *p) for n in "abcd" for p in pairs if proves(written((n, *p)))} == known
    assert all(proves(f"d({x},_)") == any(k[:2] == ("d", x) for k in known) for x in range(3))


RECURSIVE = {
    "r(X,Y) <- r(X,Z), r(Z,Y)": lambda k, x, y, z: {("r", x, z), ("r", z, y)} <= k,
    "r(X,Y) <- e(X,Z), r(Z,Y)": lambda k, x, y, z: {("e", x, z), ("r", z, y)} <= k,
    "r(X,Y) <- s(X,Z), e(Z,Y)": lambda k, x, y, z: {("s", x, z), ("e", z, y)} <= k,
    "r(X,Y) <- e(X,Y), s(Y,_)": lambda k, x, y, z: {("e", x, y), ("s", y, z)} <= k,
    "s(X,Y) <- r(Y,X)": lambda k, x, y, z: ("r", y, x) in k,
    "s(X,Y) <- s(Y,X), not(e(X,Y))": lambda k, x, y, z: ("s", y, x) in k and ("e", x, y) not in k,
}


@pytest.mark.parametrize("seed", range(6))
def test_cycles_against_the_least_fixed_point(seed):
    chance, pairs = Random(seed), list(product(range(3), repeat=2))
    known = {(name, *pair) for name in "eers" for pair in pairs if chance.random() < 0.15}
    rules = chance.sample(sorted(RECURSIVE), 4)
    lines = [*map(written, sorted(known)), *rules, "far(X) <- not(r(X,_))"]
    proves = proving(lines, shared=True)
    for _, rule, (x, y), z in product(range(9), rules, pairs, range(3)):
        if RECURSIVE[rule](known, x, y, z):
            known.add((rule[0], x, y))
    assert {(n, *p) for n in "ers" for p in pairs if proves(written((n, *p)))} == known
    assert all(proves(f"far({x})") != any(k[:2] == ("r", x) for k in known) for x in range(3))


def test_one_fact_settles_a_blank(monkeypatch):
    monkeypatch.setattr(prover, "MAX_STEPS", 10)
    proves = proving([*(f"cost(a,{n})" for n in range(50)), "ok(X) <- cost(X,_), cost(_,_)"])
    assert proves("ok(a)") and proves("cost(a,_)") and not proves("ok(b)")


def test_a_stored_blank_is_unknown():
    rules = ["same <- p(a,X), p(b,X)", "low <- p(a,X), less(X,9)", "own(X,_) <- p(X,_)"]
    proves = proving(["p(a,_)", "p(b,_)", *rules])
    assert all(map(proves, ["p(a,_)", "own(a,_)", "not(p(a,0))", "not(undefined(a))"]))
    assert not any(map(proves, ["p(a,0)", "same", "low", "own(a,car)"]))


def test_sums_are_exact_and_run_both_ways():
    proves = proving(["up(C) <- sum(C,0.1,0.2)", "down(A) <- sum(1,A,2.50)"])
    assert proves("up(0.30)") and proves("down(-1.5)") and not proves("up(0.31)")


def test_recursion_that_ends():
    links = [f"link(n{n},n{n + 1})" for n in range(1100)]
    proves = proving([*links, "to(X,Y) <- link(X,Y)", "to(X,Y) <- link(X,Z), to(Z,Y)"])
    assert proves("to(n0,n1100)") and not proves("to(n1095,n0)")
    assert proving(["n(0)", "n(N) <- less(0,N), sum(N,M,1), n(M)"])("n(100)")


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("q(X,Y) <- q(X,Z), sum(Y,Z,1)", "loops"),
        ("p(X) <- q(X,X), not(p(X))", "loops"),
        ("p(X) <- p(s(X))", "terms grow"),
        ("p(X) <- p(f(X,X))", "terms grow"),
        ("p(X) <- sum(Y,X,1), p(Y)", "goals deep"),
        ("p(X) <- sum(Y,X,X), p(Y)", "sums grow"),
        ("p(X) <- less(X,Y)", "too few numbers"),
        ("p(X) <- " + ", ".join(f"q(X,V{n})" for n in range(20)), "steps"),
    ],
)
def test_a_rule_that_cannot_end_is_named(monkeypatch, rule, why):
    monkeypatch.setattr(prover, "MAX_DEPTH", 350)
    monkeypatch.setattr(prover, "MAX_ROUNDS", 10)
    monkeypatch.setattr(prover, "MAX_STEPS", 2100)
    with pytest.raises(InputError, match=why) as error:
        proving(["q(1,1)", "q(1,2)", rule, "top <- p(1)", "top <- q(1,0)"])("top")
    assert rule in error.value.message and error.value.place.line == 3
