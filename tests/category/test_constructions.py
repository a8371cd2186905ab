"""The constructions against sets of pairs, and their universal properties by every functor."""

import itertools
import pickle
import random

import pytest

from trace_semantics.category import (
    Category,
    Functor,
    NaturalTransformation,
    TabulatedCategory,
    is_lawful,
    isomorphism,
    join,
    meet,
    opposite,
    product,
    subcategory,
    violations,
)

SEEDS = range(60)


def closed(objects, arrows):
    found = {*arrows, *((a, a) for a in objects)}
    while more := {(a, d) for a, b in found for c, d in found if b == c} - found:
        found |= more
    return found


def pairs(category):
    return {pair for pair in itertools.product(category.objects, repeat=2) if pair in category}


def some(rng, most=6, least=0):
    """Cycles are allowed, and the objects come in any order."""
    objects = rng.sample(range(most), rng.randint(least, most))
    chance = rng.choice([0.1, 0.2, 0.4])
    arrows = [pair for pair in itertools.permutations(objects, 2) if rng.random() < chance]
    return Category.generated(objects, arrows)


def functors(source, target):
    maps = itertools.product(target.objects, repeat=len(source.objects))
    every = (dict(zip(source.objects, images, strict=True)) for images in maps)
    kept = (f for f in every if all((f[a], f[b]) in target for a, b in pairs(source)))
    return [Functor(source, target, f) for f in kept]


def within(small, large):
    return pairs(small) <= pairs(large)


@pytest.mark.parametrize("seed", SEEDS)
def test_meets_and_joins_are_those_of_sets_and_make_a_lattice(seed):
    rng = random.Random(seed)
    a, b, c = (some(rng) for _ in range(3))
    assert pairs(meet(a, b, c)) == pairs(a) & pairs(b) & pairs(c)
    assert pairs(join(a, b, c)) == closed((), pairs(a) | pairs(b) | pairs(c))
    for one, other in (meet, join), (join, meet):
        assert one(a, b) == one(b, a)
        assert one(one(a, b), c) == one(a, one(b, c))
        assert one(a, a) == one(a) == one(a, other(a, b)) == a
        assert all(map(is_lawful, one(a, b).inclusions))
    assert [f.target for f in meet(a, b).inclusions] == [a, b]
    assert [f.source for f in join(a, b).inclusions] == [a, b]
    for x in c, meet(a, b, c), join(a, b, c):
        assert within(x, meet(a, b)) == (within(x, a) and within(x, b))
        assert within(join(a, b), x) == (within(a, x) and within(b, x))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_subcategory_is_full_or_generated(seed):
    whole = some(rng := random.Random(seed))
    kept = rng.sample(whole.objects, rng.randint(0, len(whole.objects)))
    full = subcategory(whole, kept)
    assert pairs(full) == {(a, b) for a, b in pairs(whole) if a in kept and b in kept}
    arrows = [arrow for arrow in full.arrows() if rng.random() < 0.5]
    part = subcategory(whole, kept, arrows)
    assert pairs(part) == closed(kept, arrows)
    assert all(is_lawful(f) and f.target == whole for f in (*full.inclusions, *part.inclusions))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_opposite_turns_every_arrow(seed):
    rng = random.Random(seed)
    a, b = some(rng, 4), some(rng, 3, 1)
    assert pairs(opposite(a)) == {(y, x) for x, y in pairs(a)}
    assert opposite(meet(a, b)) == meet(opposite(a), opposite(b))
    assert opposite(product(a, b)) == product(opposite(a), opposite(b))
    functor = rng.choice(functors(a, b))
    assert is_lawful(opposite(functor))
    assert opposite(opposite(functor)) == functor


def test_the_opposite_of_a_table_composes_backwards():
    arrows = dict.fromkeys("1fg", ("x", "x"))
    table = {(f, g): g if f == "1" else f for f in arrows for g in arrows}
    turned = opposite(TabulatedCategory(["x"], arrows, {"x": "1"}, table))
    assert is_lawful(turned)
    assert (table["f", "g"], turned.composites["f", "g"]) == ("f", "g")


@pytest.mark.parametrize("seed", SEEDS)
def test_exactly_one_functor_into_a_product_has_given_projections(seed):
    rng = random.Random(seed)
    a, b, x = some(rng, 3, 1), some(rng, 3, 1), some(rng, 2)
    both = product(a, b)
    assert pairs(both) == {((p, r), (q, s)) for p, q in pairs(a) for r, s in pairs(b)}
    assert all(map(is_lawful, both.projections))
    legs = [rng.choice(functors(x, a)), rng.choice(functors(x, b))]
    fitting = [h for h in functors(x, both) if [h.then(p) for p in both.projections] == legs]
    assert fitting == [both.pair(*legs)]
    assert isomorphism(both, product(b, a))
    assert isomorphism(product(both, x), product(a, b, x))
    assert isomorphism(product(a, product()), a)


def renamed(category, rng):
    names = dict(zip(category.objects, itertools.count(100), strict=False))
    order = rng.sample(list(names.values()), len(names))
    return Category.generated(order, ((names[a], names[b]) for a, b in category.arrows()))


def assert_inverse(found, a, b):
    assert is_lawful(found.forward)
    assert is_lawful(found.inverse)
    assert found.forward.then(found.inverse) == Functor.inclusion(a, a)
    assert found.inverse.then(found.forward) == Functor.inclusion(b, b)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_isomorphism_is_found_just_when_some_permutation_is_one(seed):
    a = some(rng := random.Random(seed), 5, 5)
    ours = pairs(a)
    for b in renamed(a, rng), opposite(a), some(rng, 5, 4):
        maps = (dict(zip(a.objects, p, strict=False)) for p in itertools.permutations(b.objects, 5))
        theirs = pairs(b)
        exists = any({(f[x], f[y]) for x, y in ours} == theirs for f in maps)
        found = isomorphism(a, b)
        assert bool(found) == exists
        if exists:
            assert_inverse(found, a, b)
        else:
            assert found.obstacle.law == "isomorphism"


def crowns(*sizes):
    """Every object looks like every other of its height, so only a search tells these apart."""
    ends = (
        (k, n, (n + d) % size) for k, size in enumerate(sizes) for n in range(size) for d in (0, 1)
    )
    arrows = [(("low", k, a), ("high", k, b)) for k, a, b in ends]
    return Category.generated(itertools.chain(*arrows), arrows)


@pytest.mark.parametrize("seed", range(5))
def test_categories_that_look_alike_everywhere_are_searched(seed):
    a, rng = crowns(3, 6, 3), random.Random(seed)
    assert_inverse(isomorphism(a, b := renamed(a, rng)), a, b)
    assert not isomorphism(a, renamed(crowns(6, 6), rng))


@pytest.mark.parametrize("seed", SEEDS)
def test_natural_transformations_exist_by_components_and_compose(seed):
    rng = random.Random(seed)
    a, b = some(rng, 3), some(rng, 3, 1)
    lawful = []
    for f, g in itertools.product(rng.choices(functors(a, b), k=5), repeat=2):
        missing = [(x,) for x in a.objects if (f(x), g(x)) not in pairs(b)]
        assert [fault.witness for fault in violations(NaturalTransformation(f, g))] == missing
        lawful += [] if missing else [NaturalTransformation(f, g)]
    h = rng.choice(functors(b, b))
    unit = NaturalTransformation(h, h)
    for s, t in itertools.product(lawful, repeat=2):
        if s.target == t.source:
            assert is_lawful(s.then(t).beside(unit))
            assert s.then(t).beside(unit) == s.beside(unit).then(t.beside(unit))


def test_witnesses_survive_a_pickle():
    a = Category.generated("ab", [("a", "b")])
    assert pickle.loads(pickle.dumps(meet(a, a))).inclusions == meet(a, a).inclusions
    assert pickle.loads(pickle.dumps(product(a, a))).projections == product(a, a).projections


CHAIN, WIDE = Category.generated("ab", [("a", "b")]), Category.generated(range(200))
SAME = Functor.inclusion(CHAIN, CHAIN)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: meet(CHAIN, Category.of("a", [])), "a has no identity"),
        (lambda: subcategory(CHAIN, "az"), "z is not an object"),
        (lambda: subcategory(CHAIN, "ab", [("b", "a")]), "b → a is not an arrow"),
        (lambda: product(WIDE, WIDE), "40,000 objects"),
        (lambda: product(CHAIN, CHAIN).pair(SAME), "into each factor"),
        (lambda: NaturalTransformation(SAME, opposite(SAME)), "the same categories"),
    ],
)
def test_what_cannot_be_built_says_why(make, why):
    with pytest.raises(ValueError, match=why):
        make()
