"""Categories, functors and their laws, against networkx and against the definitions."""

from dataclasses import replace
from itertools import product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trace_semantics.category import (
    Category,
    Functor,
    TabulatedCategory,
    is_lawful,
    to_networkx,
    to_sympy,
    two_way_arrows,
    violations,
)


@st.composite
def relations(draw, acyclic=False):
    objects = draw(st.permutations(range(draw(st.integers(1, 9)))))
    item = st.sampled_from(objects)
    pairs = draw(st.sets(st.tuples(item, item), max_size=20))
    return objects, {(min(pair), max(pair)) for pair in pairs} if acyclic else pairs


def closure(objects, pairs):
    graph = nx.DiGraph(list(pairs))
    graph.add_nodes_from(objects)
    return {(a, b) for a in objects for b in {a, *nx.descendants(graph, a)}}


def laws(structure):
    return {violation.law for violation in violations(structure)}


@given(relations())
def test_closure_agrees_with_networkx(relation):
    category, expected = Category.generated(*relation), closure(*relation)
    assert {pair for pair in product(relation[0], repeat=2) if pair in category} == expected
    assert set(category.arrows()) == {(a, b) for a, b in expected if a != b}
    assert is_lawful(category)


@given(relations(acyclic=True))
def test_hasse_arrows_are_the_transitive_reduction(relation):
    category = Category.generated(*relation)
    assert sorted(category.hasse()) == sorted(nx.transitive_reduction(to_networkx(category)).edges)


@given(relations())
def test_hasse_arrows_generate_the_category_even_with_cycles(relation):
    assert closure(relation[0], Category.generated(*relation).hasse()) == closure(*relation)


@given(relations())
def test_two_way_arrows(relation):
    arrows = closure(*relation)
    found = [tuple(sorted(pair)) for pair in two_way_arrows(Category.generated(*relation))]
    assert sorted(found) == sorted((a, b) for a, b in arrows if a < b and (b, a) in arrows)


@given(relations(), st.booleans(), st.data())
def test_missing_identities_and_composites_are_caught_with_true_witnesses(relation, near, data):
    objects, arrows = relation
    if near:
        arrows = closure(*relation)
        arrows -= data.draw(st.sets(st.sampled_from(sorted(arrows)), max_size=2))
    found = list(violations(Category.of(objects, arrows)))
    gaps = {
        (a, b, c)
        for a, b, c in product(objects, repeat=3)
        if a != c and {(a, b), (b, c)} <= arrows and (a, c) not in arrows
    }
    witnesses = {v.witness for v in found if v.law == "composition"}
    assert witnesses <= gaps
    assert bool(witnesses) == bool(gaps)
    lacking = {(a,) for a in objects if (a, a) not in arrows}
    assert {v.witness for v in found if v.law == "identity"} == lacking


@given(relations(), relations(), st.data())
def test_a_map_is_a_functor_just_when_it_keeps_every_arrow(source, target, data):
    image = {item: data.draw(st.sampled_from(target[0])) for item in source[0]}
    functor = Functor(Category.generated(*source), Category.generated(*target), image)
    allowed = closure(*target)
    lost = {(a, b) for a, b in closure(*source) if (image[a], image[b]) not in allowed}
    witnesses = {violation.witness for violation in violations(functor)}
    assert witnesses <= lost
    assert bool(witnesses) == bool(lost)


@pytest.mark.parametrize("image", [{}, {"a": "elsewhere"}])
def test_a_functor_needs_an_image_for_each_object(image):
    point = Category.generated("a")
    assert laws(Functor(point, point, image)) == {"functor"}


def test_functors_compose_only_end_to_start():
    small, large = Category.generated("ab", ["ab"]), Category.generated("abc", ["ab", "bc"])
    first, shift = Functor.inclusion(small, large), Functor(large, large, dict(["ab", "bc", "cc"]))
    assert first.then(shift) == Functor(small, large, {"a": "b", "b": "c"})
    with pytest.raises(ValueError, match="does not end"):
        shift.then(first)


@given(relations())
def test_categories_compare_by_value(relation):
    objects, pairs = relation
    assert len({Category.generated(order, pairs) for order in (objects, objects[::-1])}) == 1


def test_an_arrow_must_join_objects():
    with pytest.raises(ValueError, match="not an object"):
        Category.of("a", ["ab"])


def monoid(table):
    return TabulatedCategory(["*"], {f: ("*", "*") for f, _ in table}, {"*": 0}, table)


ARROW = TabulatedCategory(
    "ab",
    {"1a": ("a", "a"), "1b": ("b", "b"), "f": ("a", "b")},
    {"a": "1a", "b": "1b"},
    {("1a", "1a"): "1a", ("1b", "1b"): "1b", ("1a", "f"): "f", ("f", "1b"): "f"},
)
PAIRS = list(product(range(3), repeat=2))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (ARROW, set()),
        (replace(ARROW, identities={"a": "1a"}), {"identity"}),
        (replace(ARROW, identities={"a": "f", "b": "1b"}), {"identity"}),
        (replace(ARROW, composites=dict(list(ARROW.composites.items())[:3])), {"composition"}),
        (replace(ARROW, composites={**ARROW.composites, ("1a", "f"): "1a"}), {"typing"}),
        (replace(ARROW, composites={**ARROW.composites, ("1a", "f"): "g"}), {"typing"}),
        (replace(ARROW, composites={**ARROW.composites, ("f", "f"): "f"}), {"typing"}),
        (replace(ARROW, objects="a"), {"typing"}),
        (monoid({(f, g): (f + g) % 3 for f, g in PAIRS}), set()),
        (monoid({(f, g): f for f, g in PAIRS}), {"unit"}),
        (monoid({(f, g): g for f, g in PAIRS}), {"unit"}),
        (monoid({(f, g): abs(f - g) for f, g in PAIRS}), {"associativity"}),
    ],
)
def test_each_fault_in_a_table_is_named(table, expected):
    assert laws(table) == expected


def test_exactly_the_monoids_of_order_three_pass():
    inner, units = list(product((1, 2), repeat=2)), {(f, g): f + g for f, g in PAIRS if not f * g}
    for cells in product(range(3), repeat=4):
        then = units | dict(zip(inner, cells, strict=True))
        triples = product(range(3), repeat=3)
        lawful = all(then[then[f, g], h] == then[f, then[g, h]] for f, g, h in triples)
        assert is_lawful(monoid(then)) == lawful


@pytest.mark.parametrize(
    ("objects", "pairs"),
    [("", []), ("ab", []), ("cadb", ["bc", "ab", "cd"]), ("abc", ["ab", "ba"])],
)
def test_exports_keep_every_object_and_arrow(objects, pairs):
    category = Category.generated(objects, pairs)
    graph = to_networkx(category)
    assert (list(graph), set(graph.edges)) == (list(objects), set(category.arrows()))
    assert set(to_networkx(category, hasse=True).edges) == set(map(tuple, pairs))
    exported = to_sympy(category)
    assert {item.name for item in exported.objects.args[0]} == set(objects)
    morphisms = [m for diagram in exported.commutative_diagrams for m in diagram.premises]
    assert {(m.domain.name, m.codomain.name) for m in morphisms} == closure(objects, pairs)


def test_sympy_is_not_given_two_objects_of_one_name():
    with pytest.raises(ValueError, match="print alike"):
        to_sympy(Category.generated([1, "1"]))


def test_the_sympy_category_is_a_well_formed_sympy_value():
    assert len({to_sympy(Category.generated(order, ["ab"])) for order in ("ab", "ba")}) == 1
