"""The prover against a model that tries every value of every variable, and on rules that loop."""

from itertools import product
from random import Random

import pytest

from trace_semantics.deliberation.actions import prover
from trace_semantics.deliberation.actions.clauses import parse_clause
from trace_semantics.deliberation.actions.prover import Prover, Theory
from trace_semantics.dialogue import InputError, Scanner


def proving(lines):
    clauses = [parse_clause(Scanner(line, "kb", n)) for n, line in enumerate(lines, 1)]
    theory = Theory().plus(clauses)
    return lambda literal: Prover(theory).proves(parse_clause(Scanner(literal)).head)


def holds(condition, values, known):
    name, *parts = condition
    if name == "not":  # W is the negation's own variable
        return not any(all(holds(c, values | {"W": w}, known) for c in parts) for w in range(3))
    a, b, *c = (values.get(part, part) for part in parts)
    return a < b if name == "less" else a == b + c[0] if name == "sum" else (name, a, b) in known


def written(condition):
    name, *parts = condition
    return f"{name}({','.join(map(written if name == 'not' else str, parts))})"


@pytest.mark.parametrize("seed", range(40))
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


def test_a_stored_blank_is_unknown():
    rules = ["same <- p(a,X), p(b,X)", "low <- p(a,X), less(X,9)", "own(X,_) <- p(X,_)"]
    proves = proving(["p(a,_)", "p(b,_)", *rules])
    assert all(map(proves, ["p(a,_)", "own(a,_)", "not(p(a,0))", "not(undefined(a))"]))
    assert not any(map(proves, ["p(a,0)", "same", "low", "own(a,car)"]))


def test_sums_are_exact_and_run_both_ways():
    proves = proving(["up(C) <- sum(C,0.1,0.2)", "down(A) <- sum(1,A,2.50)"])
    assert proves("up(0.30)") and proves("down(-1.5)") and not proves("up(0.31)")


def test_recursion_that_ends():
    links = [f"link(n{n},n{n + 1})" for n in range(1500)]
    proves = proving([*links, "to(X,Y) <- link(X,Y)", "to(X,Y) <- link(X,Z), to(Z,Y)"])
    assert proves("to(n0,n1500)") and not proves("to(n1400,n0)")
    assert proving(["n(0)", "n(N) <- less(0,N), sum(N,M,1), n(M)"])("n(300)")


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("p(X) <- p(Y), q(Y,X)", "loops"),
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
    monkeypatch.setattr(prover, "MAX_DEPTH", 500)
    monkeypatch.setattr(prover, "MAX_STEPS", 2100)
    with pytest.raises(InputError, match=why) as error:
        proving(["q(1,1)", "q(1,2)", rule, "top <- p(1)"])("top")
    assert rule in error.value.message and error.value.place.line == 3
