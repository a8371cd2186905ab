import random

import pytest

import trace_semantics as ts
from trace_semantics.category import Category
from trace_semantics.deals.views import frames
from trace_semantics.deals.views.panels import key


@pytest.mark.parametrize("seed", range(30))
def test_a_frame_is_a_full_subcategory_of_the_whole_store(monkeypatch, seed):
    monkeypatch.setattr(frames, "WINDOW", 4)
    rng = random.Random(seed)
    moves = [("a", "propose", "p"), ("b", "propose", "q"), ("a", "propose", "r")]
    for _ in range(40):
        acts = ("propose", rng.choice("pqrs")), ("prefer", rng.sample("pqrs", 2))
        moves.append((rng.choice("ab"), *rng.choice(acts)))
    declared = "private b: p < ND < q < r < s"
    trace = ts.replay(ts.build(moves, declared, monotonic=bool(seed % 2)))
    for time, view in frames.store_frames(trace, {}):
        stores = (
            s(trace, agent, time) for agent in "ab" for s in (ts.public_store, ts.private_store)
        )
        for panel, store in zip(view.panels, stores, strict=True):
            keys = [node.key for node in panel.nodes]
            arrows = (e[:2] for e in panel.edges if e.style in ("arrow", "marked"))
            drawn = Category.generated(keys, arrows)
            true = {(key(a), key(b)) for a, b in store.arrows() if {key(a), key(b)} <= set(keys)}
            assert set(keys) <= set(map(key, store.objects))
            assert {key(o) for o in store.objects if getattr(o, "time", 0) == time > 0} <= set(keys)
            if panel.title != "b: private":  # which draws one arrow for a group of ties
                assert set(drawn.arrows()) == true
            assert set(drawn.arrows()) <= true
