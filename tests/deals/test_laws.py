"""`category-laws` catches a store that was built wrongly, and its quick proofs are exact."""

from itertools import product
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.category import Category, Functor
from trace_semantics.category.ascent import is_order, preserves
from trace_semantics.category.bitsets import closure, members
from trace_semantics.deals.checks import laws

OFFERS = "\n".join(
    ["protocol: monotonic", "agents: ann, bob", "issue x: 0..99", "utility ann: x"]
    + [f"ann: propose {x}" for x in (90, 80, 70, 80, 60, 50, 90, 40)]
)


def arrows(rows):
    return {(a, b) for a, row in enumerate(rows) for b in members(row)}


def relation(rng, count):
    """An order, often a ranking with ties, and often with one arrow turned on or off."""
    ranks, density = [rng.randrange(count) for _ in range(count)], rng.choice((0.2, 0.6, 1))
    rows = list(
        closure(
            [
                sum(1 << b for b in range(count) if ranks[b] > rank and rng.random() < density)
                for rank in ranks
            ]
        )
    )
    if rng.random() < 0.6:
        a, b = rng.sample(range(count), 2)
        rows[a] ^= 1 << b
    return rows


def test_is_order_agrees_with_the_definition():
    rng, seen = Random(1), set()
    for _ in range(3000):
        pairs = arrows(rows := relation(rng, rng.randint(2, 12)))
        expected = all((a, d) in pairs for (a, b), (c, d) in product(pairs, pairs) if b == c)
        assert is_order(rows) == expected, rows
        seen.add(expected)
    assert seen == {True, False}


def test_preserves_agrees_with_the_definition():
    rng, seen = Random(1), set()
    for _ in range(3000):
        rows = closure(relation(rng, count := rng.randint(2, 10)))
        image = [rng.randrange(count) for _ in rows]
        wanted = {(image[a], image[b]) for a, b in arrows(rows) if image[a] != image[b]}
        kept = [pair for pair in sorted(wanted) if rng.random() < 0.85]
        target = Category.generated(range(count), kept).rows
        expected = wanted <= arrows(target)
        assert preserves(rows, image, target) == expected
        seen.add(expected)
    assert seen == {True, False}


def without_an_identity(store):
    return Category(store.objects, store.rows, store.identities ^ 2)


def without_a_composite(store):
    rows, hasse = list(store.rows), set(store.hasse())
    a, b = next(arrow for arrow in store.arrows() if arrow not in hasse)
    rows[store.index[a]] ^= 1 << store.index[b]
    return Category(store.objects, rows)


def with_a_cycle(store):
    return Category.generated(store.objects, [*store.arrows(), next(store.arrows())[::-1]])


def failure(monkeypatch, builder, corrupt):
    assert ts.check(ts.loads(OFFERS)).checks["category-laws"] == "holds"
    build = getattr(laws, builder)

    def wrongly(*arguments):
        built = build(*arguments)
        return corrupt(built) if any(getattr(built, "source", built).rows) else built

    monkeypatch.setattr(laws, builder, wrongly)
    [finding] = [f for f in ts.check(ts.loads(OFFERS)).findings if f.check == "category-laws"]
    assert (finding.verdict, finding.agent) == ("fails", "ann")
    return finding.message


@pytest.mark.parametrize(
    ("corrupt", "words"),
    [
        (without_an_identity, "has no identity"),
        (without_a_composite, "have no composite"),
        (with_a_cycle, "arrows both ways"),
    ],
)
@pytest.mark.parametrize("store", ["public store", "preferences", "private store"])
def test_a_corrupted_store_is_caught(monkeypatch, store, corrupt, words):
    builder, spoil = {
        "public store": ("forgetful", lambda f: Functor(corrupt(f.source), f.target, f.objects)),
        "preferences": ("forgetful", lambda f: Functor(f.source, corrupt(f.target), f.objects)),
        "private store": ("private_from", corrupt),
    }[store]
    message = failure(monkeypatch, builder, spoil)
    assert message.startswith(f"In ann's {store}, ") and words in message


def test_preferences_that_lose_an_arrow_are_caught(monkeypatch):
    def spoil(forget):
        fewer = Category.generated(forget.target.objects, list(forget.target.hasse())[1:])
        return Functor(forget.source, fewer, forget.objects)

    assert "is no functor" in failure(monkeypatch, "forgetful", spoil)
