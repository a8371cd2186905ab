"""What a paper needs of a picture: no false heights, no exponents, no caption and no colour."""

import random
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import trace_semantics as ts
from bilattice import FOUR, Lattice, product
from trace_semantics.cli.commands import main
from trace_semantics.render import style
from trace_semantics.render.picture import render
from trace_semantics.viewing import Edge, Focus, Graph, Node, Panel, drawings
from trace_semantics.viewing.diamond import diamond

DIALOGUES = Path(__file__).parents[2] / "dialogues"
KINDS = [
    ("dinner", "stores", "Stores at time 5", "to the preferred"),
    ("ppd-table", "commitments", "What each turn", "dropped"),
    ("job-offer", "outcomes", "Outcomes at time 6", "Pareto frontier"),
    ("car-insurance", "bilattice", "at time 10", "strongest value"),
]

pytest.importorskip("pygraphviz", exc_type=ImportError)


def view(dialogue, name):
    transcript = ts.loads(dialogue) if "\n" in dialogue else ts.load(DIALOGUES / f"{dialogue}.dlg")
    focus = Focus(transcript.end, transcript.agents)
    return drawings(transcript)[name].draw(ts.replay(transcript), focus)


def places(picture):
    found = ElementTree.fromstring(render(picture, "svg")).iterfind(".//{*}text")
    return {t.text.replace("\xa0", " "): (float(t.get("x")), -float(t.get("y"))) for t in found}


@pytest.mark.parametrize("format", ["svg", "dot", "tikz"])
@pytest.mark.parametrize(("dialogue", "name", "title", "key"), KINDS)
def test_each_option_does_its_one_thing(tmp_path, format, dialogue, name, title, key):
    def drawn(*flags):
        path, source = tmp_path / f"a.{format}", str(DIALOGUES / f"{dialogue}.dlg")
        done = CliRunner().invoke(main, ["draw", source, "--view", name, "-o", str(path), *flags])
        assert done.exit_code == 0, done.output
        text = path.read_text()
        colours = {c.lower() for c in re.findall(r'(?:[":]#|\{HTML\}\{)(\w{6})', text)}
        return title in text, key in text, bool(colours - {"000000", "ffffff"})

    assert drawn() == (True, True, True)
    assert drawn("--no-title") == (False, True, True)
    assert drawn("--no-legend") == (True, False, True)
    assert drawn("--black-and-white") == (True, True, False)


def test_black_and_white_keeps_styles_apart_and_names_whole():
    def uncoloured(look):
        return frozenset((k, v.count(":") if k == "color" else v) for k, v in look.items())

    for base, looks in (style.NODE, style.NODES), (style.EDGE, style.EDGES):
        seen = {uncoloured({**base, **look, "fillcolor": ""}) for look in looks.values()}
        assert len(seen) == len(looks)
    graph = Graph('color="#0072b2"', (), {})
    assert b"#0072b2" in render(graph, "dot", black_and_white=True)


@pytest.mark.parametrize("seed", range(12))
def test_only_an_arrow_lifts_an_object_outside_a_tray(seed):
    rng = random.Random(seed)
    names = [f"proposal {n}" for n in range(rng.randint(3, 10))]
    pairs = rng.sample(list(combinations(names, 2)), rng.randint(0, 3))
    nodes = Node("ND", "ND", "baseline"), Node("FP", "FP", "goal"), *(Node(n, n) for n in names)
    at = places(Graph("", (Panel("", nodes, tuple(Edge(*pair) for pair in pairs)),), {}))
    linked = {name for pair in pairs for name in pair}
    assert max(at["ND"][1], at["FP"][1]) <= min(at[name][1] for name in names) + 1
    if "no arrows here: in no order" not in at:
        assert all(at[name][1] <= at["ND"][1] + 1 for name in set(names) - linked)


@pytest.mark.parametrize("dialogue", ["dutch-auction", "english-auction"])
def test_an_auction_is_not_wrapped(dialogue):
    graph = view(dialogue, "stores")
    at = places(graph._replace(title="", note="", legend={}, panels=graph.panels[-1:]))
    heights = [y for text, (_, y) in at.items() if text == "ND" or text[-1] in "¹²³⁴⁵"]
    assert len(heights) > 3 and max(heights) - min(heights) < 2


def test_the_diamond_has_truth_across_and_knowledge_up():
    at = places(diamond())
    t, f, u, i = (at[name] for name in ("t (true)", "f (false)", "u (unknown)", "i (inconsistent)"))
    assert f[0] < u[0] < t[0] and u[1] < f[1] == t[1] < i[1]
    assert at["truth"][1] < u[1] and at["knowledge"][0] < f[0]


@pytest.mark.parametrize("side", [Lattice.chain(0, 1, 2), FOUR.truth])
def test_any_bilattice_rises_along_both_axes(side):
    both = product(side, side)
    spots = dict(zip(both.values, diamond(both).spots, strict=True))
    assert len({spot[1:] for spot in spots.values()}) == len(spots)
    assert all(spots[a].x < spots[b].x for a, b in both.truth.covers())
    assert all(spots[a].y < spots[b].y for a, b in both.knowledge.covers())


@pytest.mark.parametrize(
    ("dialogue", "name"),
    [
        ("paul-and-olga", "replies"),
        ("ppd-table", "replies"),
        ("field-hospital", "arguments"),
        ("a: propose 300\nb: propose 2.5\n", "stores"),
    ],
)
def test_no_time_is_an_exponent(dialogue, name):
    texts = " ".join(places(view(dialogue, name)))
    assert "t=1" in texts
    assert not set(texts) & set("⁰¹²³⁴⁵⁶⁷⁸⁹")


def test_a_retraction_shows_what_it_gives_up():
    [panel] = view("paul-and-olga", "replies").panels
    assert [e[:2] for e in panel.edges if e.label == "gives up"] == [("11", "1"), ("11", "3")]


def test_ppd_has_a_row_for_each_turn():
    rows = [[cell.text for cell in row] for row in view("ppd-table", "commitments").rows]
    assert [row[0] for row in rows] == ["", "1: W", "2: B", "3: W", "4: B"]
    assert rows[2][4] == "+ h\n+ i\n+ h ∧ i → d\n− i\n+ j\n+ k\n+ j ∧ k → i"
    assert rows[4][5] == "+ f ∧ j → a\n− f"
