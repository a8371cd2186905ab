import random

import pytest

import trace_semantics as ts
from trace_semantics.category import Category
from trace_semantics.deals.views import frames
from trace_semantics.deals.views.panels import MOST_OBJECTS, key
from trace_semantics.viewing import Focus, drawings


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


def haggling(seed, declared):
    rng, moves = random.Random(seed), []
    for _ in range(30):
        less, more = ({"x": x} for x in rng.sample(range(5), 2))
        moves.append((rng.choice("ab"), *rng.choice([("propose", less), ("prefer", (less, more))])))
    return ts.replay(ts.build(moves, f"issue x: 0..4\n{declared}", monotonic=bool(seed % 2)))


@pytest.mark.parametrize("seed", range(6))
def test_frames_that_share_their_work_are_the_pictures_drawn_afresh(monkeypatch, seed):
    monkeypatch.setattr(frames, "WINDOW", 100)
    monkeypatch.setattr(frames, "_fitting", lambda _: MOST_OBJECTS)
    trace = haggling(seed, "utility a: x\nno-deal a: 3 - t / 10\nutility b: 9 - x * t")
    for name in "stores", "preferences":
        drawing = drawings(trace)[name]
        for time, view in drawing.over_time(trace):
            assert view == drawing.draw(trace, Focus(time, trace.protocol.agents))
