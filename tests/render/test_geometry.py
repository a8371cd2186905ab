"""Layouts that are placed without Graphviz, against what a picture must keep and against it."""

import random
from itertools import combinations, pairwise

import pytest

from trace_semantics.render.page import geometry
from trace_semantics.render.page.animation import runs
from trace_semantics.viewing import Edge, Node, Panel

LOOSE = Node("ND", "ND", "baseline"), Node("FP", "FP", "goal")


def sliding(rng, ranked):
    """The latest few of many offers, in a chain by their price or with no arrows."""
    prices = rng.sample(range(20_000), 20)
    nodes = [
        Node(str(p), f"price {p}\n{rng.choice(['WW', 'iiii'])}", stamp=p % 200) for p in prices
    ]
    for end in range(len(nodes)):
        shown = nodes[max(0, end - 6) : end]
        chain = sorted((node.key for node in shown), key=int) if ranked else ()
        yield Panel("", (*LOOSE[: 2 * ranked], *shown), tuple(Edge(*e) for e in pairwise(chain)))


def corners(box):
    x, y, width, height = box
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("downward", [False, True])
@pytest.mark.parametrize("ranked", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_nodes_fit_their_text_and_nothing_overlaps(monkeypatch, seed, ranked, downward):
    sheets = list(runs(sliding(random.Random(seed), ranked)))
    slow = [geometry._by_graphviz(sheet.layout, downward) for sheet in sheets]
    monkeypatch.delattr(geometry, "_by_graphviz")
    placed = geometry.geometries(sheets, downward)
    for (layout, run), ours, theirs in zip(sheets, placed, slow, strict=True):
        assert bool(ours["tray"]) == bool(theirs["tray"])
        for mine, other in zip(ours["nodes"], theirs["nodes"], strict=True):
            assert mine[2:] == pytest.approx(other[2:], abs=5)
        box = {n.key: corners(each) for n, each in zip(layout.nodes, ours["nodes"], strict=True)}
        curves = dict(zip(layout.edges, ours["edges"], strict=True))
        for left, top, right, bottom in box.values():
            assert 0 < left < right < ours["size"][0] and 0 < top < bottom < ours["size"][1]
        for panel in run:
            boxes = [box[node.key] for node in panel.nodes]
            assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
            for edge in panel.edges:
                (x, tail, *_), (_, tip), _ = curves[edge]
                assert (tip > tail) == downward
                assert tail == pytest.approx(box[edge.source][3 if downward else 1], abs=1)
                assert tip == pytest.approx(box[edge.target][1 if downward else 3], abs=2)
                shaft = x - 1, min(tail, tip) + 1, x + 1, max(tail, tip) - 1
                assert not any(overlap(shaft, each) for each in boxes)


@pytest.mark.parametrize("arrows", [("ab", "ac"), ("ab", "cd"), ("ab", "ba"), ("ab", "bc", "ac")])
def test_any_other_order_is_left_to_graphviz(arrows):
    panel = Panel("", tuple(Node(key, key) for key in "abcd"), tuple(Edge(*a) for a in arrows))
    assert geometry.geometries(list(runs([panel])), False) == [geometry._by_graphviz(panel, False)]
