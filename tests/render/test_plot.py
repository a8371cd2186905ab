"""Plots, read back from the SVG that Graphviz makes of them."""

import shutil
import subprocess
from collections import Counter
from math import inf, nan
from random import Random
from xml.etree import ElementTree

import pytest

from trace_semantics.render.picture import render
from trace_semantics.render.plot import LOOKS, MOST_TIMED, axis, plot_to_dot
from trace_semantics.viewing import Plot, Point, Series

SVG = "{http://www.w3.org/2000/svg}"


def path(*places, name="offers", style="first", strip=""):
    points = tuple(Point(x, y, time) for time, (x, y) in enumerate(places, 1))
    return Series(name, style, points, strip)


def plot(*series, text="Title"):
    return Plot(text, text, text, series, text)


def drawn(view):
    return ElementTree.fromstring(render(view, "svg"))


def timed(svg):
    """Each group with a time, as its kind, that time, and itself."""
    classes = ((g.get("class", "").split(), g) for g in svg.iter(f"{SVG}g"))
    return [(words[0], int(words[1].removeprefix("at-")), g) for words, g in classes if words[1:]]


def texts(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def test_markers_and_the_segments_that_reach_them_carry_their_time():
    found = Counter(item[:2] for item in timed(drawn(plot(path((0, 0), (1, 2), (4, 1))))))
    assert found == Counter([("node", 1), ("node", 2), ("node", 3), ("edge", 2), ("edge", 3)])


def test_markers_stand_where_their_values_put_them():
    svg = drawn(plot(path((0, 0), (1, 3), (4, 4))))
    marks = {t: g.find(f"{SVG}ellipse") for kind, t, g in timed(svg) if kind == "node"}
    xs, ys = ([float(marks[t].get(key)) for t in (1, 2, 3)] for key in ("cx", "cy"))
    assert xs[0] < xs[2] and ys[0] > ys[2]
    assert (xs[1] - xs[0]) / (xs[2] - xs[0]) == pytest.approx(1 / 4, abs=0.002)
    assert (ys[1] - ys[0]) / (ys[2] - ys[0]) == pytest.approx(3 / 4, abs=0.002)


def test_styles_differ_without_their_colours():
    assert LOOKS["first"].shape != LOOKS["second"].shape
    assert LOOKS["first"].dash != LOOKS["second"].dash
    assert len({(look.shape, look.dash, look.arrows) for look in LOOKS.values()}) == len(LOOKS)


def test_the_legend_names_once_each_series_that_is_drawn():
    series = [path((0, 0), strip="one"), path((1, 1), strip="two"), path((nan, 1), name="unseen")]
    shown = texts(drawn(plot(*series)))
    assert [shown.count(text) for text in ("offers", "one", "two", "unseen")] == [1, 1, 1, 0]


@pytest.mark.parametrize("name", ['<b>"x"</b> & \\N', "50% a_b ]", "</script>"])
def test_names_stay_text(name):
    assert texts(drawn(plot(path((0, 0), name=name), text=name))).count(name) == 5


@pytest.mark.parametrize("name", ["a", "a long name " * 30, "x" * 300, "W" * 300, "議" * 200])
def test_the_width_does_not_depend_on_the_names(name):
    wanted = "Helvetica" if name.isascii() else ":lang=zh"
    asked = ["fc-match" if name.isascii() else "fc-list", wanted]
    font = shutil.which(asked[0]) and subprocess.check_output(asked, text=True)
    if not font or "DejaVu" in font:
        pytest.skip(f"lines are measured for a font that is not installed: {wanted}")
    svg = drawn(plot(path((0, 0), (1, 1), name=name), text=name))
    assert 440 <= float(svg.get("width").removesuffix("pt")) <= 480


@pytest.mark.parametrize(
    "values", [[], [0], [3, 3], [-inf, inf], [-1.7e308, 1.7e308], [0, 5e-324], [1e9, 1e9 + 1e-4]]
)
def test_any_values_can_be_drawn(values):
    svg = drawn(plot(path(*zip(values, values, strict=True))))
    assert sum(kind == "node" for kind, _, _ in timed(svg)) == len(values)


def test_an_axis_holds_its_values_and_its_ticks_say_where_they_are():
    rng = Random(0)
    for _ in range(500):
        centre, spread = (rng.uniform(-1, 1) * 10 ** rng.randint(-9, 12) for _ in range(2))
        values = [centre, centre + spread]
        found = axis(values, most := rng.choice([3, 4, 8]))
        assert all(0 < found.place(value, 0, 100) < 100 for value in values)
        assert 1 <= len(found.ticks) <= most + 1
        for tick, text in found.ticks.items():
            said = float(text.replace(",", ""))
            assert found.place(said, 0, 100) == pytest.approx(found.place(tick, 0, 100), abs=0.5)


def test_a_long_path_is_thinned_with_a_note_and_keeps_its_ends():
    def source(moves):
        return plot_to_dot(plot(path(*((n % 17, n % 23) for n in range(moves)))))

    whole, thinned = source(MOST_TIMED), source(20_000)
    assert "shortened" not in whole and "shortened" in thinned
    assert '"at-1"' in thinned and '"at-20000"' in thinned
    assert len(thinned) < 1.1 * len(whole)


def test_thinning_keeps_both_sides_of_an_alternation_and_a_lone_peak():
    heights = [9 if n == 777 else n % 2 for n in range(2 * MOST_TIMED)]
    svg = drawn(plot(path(*enumerate(heights))))
    shown = Counter(heights[time - 1] for kind, time, _ in timed(svg) if kind == "node")
    assert shown[9] == 1 and min(shown[0], shown[1]) > MOST_TIMED / 3


def test_a_crowded_plot_is_drawn_without_a_warning(capfd):
    rng = Random(0)
    places = [(rng.random(), rng.random()) for _ in range(2000)]
    cloud = Series("outcomes", "cloud", tuple(Point(*place) for place in places[:1000]))
    assert len(render(plot(cloud, path(*places)), "svg")) < 700_000
    assert not capfd.readouterr().err
