import struct
import sys
from xml.etree import ElementTree

import pytest

from trace_semantics.render import style
from trace_semantics.render.layout import LONGEST_SIDE, MOST_PIXELS, engine, resolution
from trace_semantics.render.picture import FORMATS, render
from trace_semantics.syntax import InputError
from trace_semantics.viewing import Cell, Edge, Graph, Node, Panel, Table

SVG = "{http://www.w3.org/2000/svg}"
LEGEND = {"arrow": "towards the better", "dropped": "lost", "chosen": "the pick", "new": "fresh"}
NAMES = ["<b>", "a:b", '"; node [', r"\N", r"\G\l", "&amp;", "&#0;", "a\\", "]]>", "<x>", "北京"]


@pytest.fixture
def layout():
    try:
        return engine()
    except InputError as error:
        pytest.skip(str(error))


def pair(title="panel", low="low", high="high"):
    return Panel(title, (Node("l", low), Node("h", high, "chosen")), (Edge("l", "h"),))


def graph(*panels, columns=2):
    return Graph("title", panels, LEGEND, columns)


def texts(view):
    root = ElementTree.fromstring(render(view, "svg"))
    return [
        (text.text.replace("\xa0", " "), float(text.get("x")), float(text.get("y")))
        for text in root.iter(f"{SVG}text")
    ]


def places(view):
    return {text: (x, y) for text, x, y in texts(view)}


def png_size(view):
    return struct.unpack(">II", render(view, "png")[16:24])


@pytest.mark.parametrize(
    ("format", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_each_format_is_drawn_quietly_and_alike_twice(layout, capfd, format, start):
    picture = render(graph(pair()), format)
    assert picture.startswith(start)
    assert picture == render(graph(pair()), format)
    assert b"CreationDate" not in picture
    assert capfd.readouterr().err == ""


def test_an_unknown_format_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean svg"):
        render(graph(pair()), "svgg")


def test_only_dot_works_without_pygraphviz(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    monkeypatch.setenv("PATH", "")
    assert render(graph(pair()), "dot").startswith(b"digraph")
    for format in set(FORMATS) - {"dot"}:
        with pytest.raises(InputError, match=r"apt-get install libglib2\.0-0"):
            render(graph(pair()), format)


def test_the_target_is_above_the_source(layout):
    at = places(graph(pair()))
    assert at["title"][1] < at["panel"][1] < at["high"][1] < at["low"][1] < at["the pick"][1]


def test_a_dropped_arrow_does_not_turn_the_order_over(layout):
    panel = pair()._replace(edges=(Edge("h", "l", "dropped"), Edge("l", "h")))
    at = places(graph(panel))
    assert at["high"][1] < at["low"][1]


def test_ties_are_level(layout):
    at = places(graph(pair()._replace(edges=(Edge("l", "h", "level"),))))
    assert at["high"][1] == pytest.approx(at["low"][1], abs=1)


def test_panels_come_in_order_in_rows(layout):
    panels = [pair(f"p{n}", low="x " * (n * 7 % 40 + 1)) for n in range(11)]
    at = places(graph(*panels, columns=3))
    titles = [panel.title for panel in panels]
    assert sorted(titles, key=lambda title: (round(at[title][1]), at[title][0])) == titles
    assert len({round(at[title][1]) for title in titles}) == 4


def test_dot_alone_keeps_the_order(layout):
    panels = [pair(f"p{n}", low="x" * (n * 7 % 20 + 1)) for n in range(8)]
    laid = layout.AGraph(string=render(graph(*panels, columns=3), "dot").decode())
    root = ElementTree.fromstring(laid.draw(format="svg", prog="dot"))
    at = {t.text: (round(float(t.get("y"))), float(t.get("x"))) for t in root.iter(f"{SVG}text")}
    titles = [*(panel.title for panel in panels), "the pick"]
    assert sorted(titles, key=at.get) == titles


def test_the_legend_has_only_the_styles_used():
    source = render(graph(pair()), "dot").decode()
    assert [name for name, meaning in LEGEND.items() if meaning in source] == ["arrow", "chosen"]


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(layout, name):
    nodes = (Node(name, name, detail=name), Node("other", "other"))
    panel = Panel(name, nodes, (Edge(name, "other", label=name),), name)
    view = Graph(name, (panel,), {"arrow": name}, note=name)
    assert [text for text, _, _ in texts(view)].count(name) == 8


@pytest.mark.parametrize("name", ["", " ", "\n", "a\n\nb", "\x00\x1b\r", "\ud800", "\uffff\u202e"])
def test_unprintable_names_give_valid_svg(layout, capfd, name):
    assert "high" in places(Graph(name, (pair(name, name),), {}))
    assert capfd.readouterr().err == ""


def test_a_long_name_is_cut_and_keeps_its_stamp(layout):
    view = graph(Panel("panel", (Node("k", "x" * 100_000, stamp=12),), ()))
    assert any(text.endswith("x…¹²") for text in places(view))
    assert max(png_size(view)) < 1200


def test_unconnected_objects_and_fans_are_folded(layout):
    nodes = tuple(Node(str(n), f"proposal {n}") for n in range(24))
    assert png_size(graph(Panel("loose", nodes, ())))[0] < 1300
    fan = tuple(Edge(node.key, "0", "attack") for node in nodes[1:12])
    assert png_size(graph(Panel("fan", nodes[:12], fan)))[0] < 1500


def test_empty_views_are_drawn(layout):
    assert "title" in places(graph())
    assert "(empty)" in places(graph(Panel("panel", (), ())))


def test_a_png_is_bounded(layout):
    assert max(png_size(graph(*[pair()] * 70, columns=1))) <= LONGEST_SIDE
    assert (9000 * resolution(9000, 9000) / 72) ** 2 <= MOST_PIXELS


def test_a_downward_graph_keeps_its_panels_in_order(layout):
    panels = pair("first"), pair("second", "x", "y")
    at = places(graph(*panels, columns=1)._replace(downward=True))
    order = ["title", "first", "low", "high", "second", "x", "y", "the pick"]
    assert sorted(order, key=lambda text: at[text][1]) == order


@pytest.mark.parametrize("downward", [False, True])
def test_labels_stay_by_their_edges_in_cycles_and_loops(layout, downward):
    edges = Edge("l", "h", label="go"), Edge("h", "l", label="back"), Edge("h", "h", label="stay")
    at = places(
        graph(pair()._replace(edges=edges), pair("b", "x", "y"))._replace(downward=downward)
    )
    top, bottom = sorted((at["low"][1], at["high"][1]))
    assert top < at["go"][1] < bottom
    assert top < at["back"][1] < bottom
    assert at["stay"][1] == pytest.approx(at["high"][1], abs=12)


def test_every_style_is_drawn_and_explained(layout, capfd):
    nodes = tuple(Node(name, name, name) for name in style.NODES)
    edges = tuple(
        Edge(n.key, "plain", name) for n, name in zip(nodes * 2, style.EDGES, strict=False)
    )
    legend = {name: f"means {name}" for name in (*style.NODES, *style.EDGES)}
    assert set(legend.values()) <= set(places(Graph("", (Panel("", nodes, edges),), legend)))
    assert capfd.readouterr().err == ""


def test_no_two_styles_differ_only_in_colour():
    for styles in style.NODES, style.EDGES:
        grey = {
            frozenset(i for i in look.items() if "color" not in i[0]) for look in styles.values()
        }
        assert len(grey) == len(styles)
    assert len({style.SIGNS[name] for name in style.NODES}) == len(style.NODES)


def test_a_table_has_rows_columns_signs_and_a_legend(layout):
    rows = (Cell("a"), Cell("b", "chosen")), (Cell("c"),)
    view = Table("title", ("left", "right"), rows, LEGEND)
    at = places(view)
    assert at["title"][1] < at["left"][1] < at["a"][1] < at["c"][1] < at["✓ the pick"][1]
    assert at["a"][0] < at["✓ b"][0]
    assert "fresh" not in at
    assert render(view, "pdf").startswith(b"%PDF")


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_in_a_table(layout, name):
    view = Table(name, (name,), ((Cell(name),),), {"plain": name}, name)
    assert [text for text, _, _ in texts(view)].count(name) == 5


def test_empty_and_overfull_tables_are_drawn(layout):
    assert "title" in places(Table("title", (), (), {}))
    assert max(png_size(Table("", ("x" * 9999,), ((Cell("y " * 9999),), ()), {}))) < 1200
