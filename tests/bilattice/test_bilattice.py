import pickle
from dataclasses import replace
from itertools import product as every

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bilattice import (
    FOUR,
    Belnap,
    Bilattice,
    EndlessClosure,
    Fact,
    Lattice,
    Rule,
    Term,
    Theory,
    Variable,
    disagree,
    product,
    resolutions,
    violations,
)

T, F, U, INCONSISTENT = Belnap
X = Variable("X")
TWO, THREE = Lattice.chain(0, 1), Lattice.chain(0, 1, 2)
DIAMOND = Lattice.generated("0abc1", [p for x in "abc" for p in (("0", x), (x, "1"))])
AS_PAIR = {T: (1, 0), F: (0, 1), U: (0, 0), INCONSISTENT: (1, 1)}


def broken(structure):
    return {violation.law for violation in violations(structure)}


def test_four_is_the_product_of_two_with_itself():
    pairs = product(TWO, TWO)
    for (a, x), (b, y) in every(AS_PAIR.items(), repeat=2):
        assert AS_PAIR[FOUR.truth.meet(a, b)] == (x[0] & y[0], x[1] | y[1])
        assert AS_PAIR[FOUR.truth.join(a, b)] == (x[0] | y[0], x[1] & y[1])
        assert AS_PAIR[FOUR.knowledge.meet(a, b)] == (x[0] & y[0], x[1] & y[1])
        assert AS_PAIR[FOUR.knowledge.join(a, b)] == (x[0] | y[0], x[1] | y[1])
        assert AS_PAIR[FOUR.negate(a)] == pairs.negate(x)
        assert AS_PAIR[FOUR.conflate(a)] == pairs.conflate(x)


@pytest.mark.parametrize("lawful", [FOUR, product(THREE, THREE), product(TWO, THREE)], ids=repr)
def test_products_of_chains_keep_every_law(lawful):
    assert broken(lawful) == set()


def test_a_product_of_different_lattices_has_no_negation():
    with pytest.raises(ValueError, match="no negation"):
        product(TWO, THREE).negate((0, 0))


def test_a_product_with_the_diamond_is_interlaced_and_not_distributive():
    structure = product(DIAMOND, TWO)
    assert broken(structure) == {"distributivity"}
    assert set(next(violations(structure)).witness) <= set(structure.values)


@pytest.mark.parametrize(
    ("structure", "law"),
    [
        (Lattice.generated("abc", ["ab", "ac"]), "lattice"),
        (Lattice.generated("ab", ["ab", "ba"]), "lattice"),
        (Lattice.of(range(3), lambda a, b: b - a in (0, 1)), "lattice"),
        (Bilattice(Lattice.chain(0, 1, 2), Lattice.chain(1, 0, 2)), "interlacing"),
        (replace(FOUR, negation=FOUR.conflation), "negation"),
        (replace(FOUR, conflation={v: v for v in Belnap}), "conflation"),
    ],
)
def test_each_broken_law_is_caught(structure, law):
    assert law in broken(structure)


def test_only_true_and_false_disagree():
    assert {pair for pair in every(Belnap, repeat=2) if disagree(*pair)} == {(T, F), (F, T)}


def test_a_resolution_is_the_least_that_ends_a_disagreement():
    graded = product(THREE, THREE)
    assert resolutions((2, 0), (0, 1), graded) == [(0, 1)]
    assert resolutions((1, 0), (0, 2), graded) == [(0, 2)]
    assert resolutions(T, T) == [U]


def literal_closure(facts, rules, over):
    order, values = over.knowledge, {}
    pending = list(facts)
    while pending:
        for fact in pending:
            values[fact.term] = order.join(values.get(fact.term, order.bottom), fact.value)

        def holds(term, value):
            return order.leq(value, values.get(term, order.bottom))

        pending = [
            Fact(Term(then, c), w)
            for (given, v, then, w), c in every(rules, "ab")
            if holds(Term(given, c), v) and not holds(Term(then, c), w)
        ]
    return {term: value for term, value in values.items() if value != order.bottom}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.data(), st.sampled_from([FOUR, product(THREE, THREE)]))
def test_closure_equals_a_literal_fixed_point(data, over):
    names = st.sampled_from("pqr")
    values = st.sampled_from([v for v in over.values if v != over.knowledge.bottom])
    terms = st.builds(Term, names, st.sampled_from("ab"))
    facts = data.draw(st.lists(st.builds(Fact, terms, values), max_size=4))
    rules = data.draw(st.lists(st.tuples(names, values, names, values), max_size=5))
    written = [Rule(Fact(Term(p, X), v), Fact(Term(q, X), w)) for p, v, q, w in rules]
    theory = Theory([*facts, *written], over)
    assert theory.values == literal_closure(facts, rules, over)

    def leaves(step):
        return [leaf for p in step.premises for leaf in leaves(p)] or [step.conclusion]

    for conclusion in theory:
        grounds = leaves(theory.derivation(conclusion))
        assert set(grounds) <= set(theory.given)
        assert conclusion in Theory(grounds, over)


def test_an_endless_closure_is_refused_with_its_rule():
    grows = Rule(Fact(Term("n", X), T), Fact(Term("n", Term("s", X)), T))
    with pytest.raises(EndlessClosure) as caught:
        Theory([Fact(Term("n", "zero"), T), grows])
    assert caught.value.rule == grows


def test_a_variable_needs_an_antecedent():
    with pytest.raises(ValueError, match="X is a variable"):
        Theory([Rule(Fact(Term("p"), T), Fact(Term("q", X), T))])


def test_true_with_false_is_inconsistent():
    theory = Theory([Fact(Term("p"), T)])
    both = theory | [Fact(Term("p"), F)]
    assert (theory.consistent, both.consistent) == (True, False)
    assert (both.value(Term("p")), both.value(Term("q"))) == (INCONSISTENT, U)


def test_terms_survive_pickling():
    assert pickle.loads(pickle.dumps(Term("p", "a", X))) in {Term("p", "a", X)}
