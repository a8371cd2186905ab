"""A corpus's figures: their numbers, their files, and what they make of users' text."""

import subprocess
import sys
import warnings
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from click.testing import CliRunner
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import trace_semantics as ts
from trace_semantics.cli import main
from trace_semantics.corpus.figures import FIGURES, figure
from trace_semantics.render.figures.lettering import Lettering
from trace_semantics.render.figures.paper import Paper

DIALOGUES = Path(__file__).parents[2] / "dialogues"
ODD = [r"$\frac{$ & 50%", "_hidden", "<b>]]>", "модель-λ", "模型甲", "模型乙", "a\x01b", "x" * 300]


def sale(seller, buyer, prices=(90, 50, 70, 60), scale=1, end="accept"):
    """The seller's cost is 40, and the buyer's budget 100."""
    agents = ("seller", "buyer")
    moves = "".join(f"{agents[k % 2]}: propose {price}\n" for k, price in enumerate(prices))
    read = ts.loads(
        f"protocol: latest-offer\nissue price: 0..200\nutility seller: {scale} * price\n"
        f"utility buyer: {scale} * (100 - price)\nno-deal seller: {40 * scale}\nno-deal buyer: 0\n"
        f"{moves}{agents[len(prices) % 2]}: {end}\n"
    )
    return replace(read, fields={"seller.model": seller, "buyer.model": buyer})


def league(names):
    return [
        sale(
            name,
            names[(k + step) % len(names)],
            (90, 50, 70 - step, 30 + k % 9 * 4 + 9 * step),
            end=end,
        )
        for k, name in enumerate(names)
        for step, end in ((0, "accept"), (1, "accept"), (2, "withdraw"))
    ]


def texts(path):
    return ["".join(each.itertext()) for each in ElementTree.parse(path).findall(".//{*}text")]


@pytest.fixture(scope="module")
def audit():
    return ts.audit(league(["a", "b"]), by="model")


def test_a_curve_is_of_the_same_agents_throughout_whatever_their_scale():
    games = [sale("a", "b"), sale("a", "b", (90, 50), scale=1000)]
    found = figure(ts.audit(games, by="model"), "concessions")
    assert found.offers == [1, 2]
    assert [each.value for each in found.curves["a"]] == pytest.approx([1, (30 / 50 + 1) / 2])
    assert [each.value for each in found.curves["b"]] == pytest.approx([1, (40 / 50 + 1) / 2])
    assert {each.of for curve in found.curves.values() for each in curve} == {2}


def test_matchups_are_the_mean_shares_of_the_rows():
    games = league(["a", "b", "c"])
    shares = {}
    for row in ts.audit(games, per="agent"):
        if row["share"] is not None:
            shares.setdefault((row["model"], row["opponent_model"]), []).append(row["share"])
    cells = figure(ts.audit(games), "matchups").cells
    assert {pair: cell[:2] for pair, cell in cells.items()} == {
        pair: (pytest.approx(sum(each) / len(each)), len(each)) for pair, each in shares.items()
    }


def test_rates_are_those_of_the_summary(audit):
    panels = figure(audit, "rates").panels
    for group in audit.summary["by"]["groups"]:
        found = group["checks"]["rational"]
        expected = tuple(found[key] for key in ("rate", "of", "low", "high"))
        assert panels["rational"][group["values"][0]] == expected
    assert "sincere" not in panels


def test_gains_keep_their_units_unless_the_games_differ_in_scale():
    alike = figure(ts.audit([sale("a", "b")] * 2), "outcomes")
    assert (alike.sides, alike.bins, alike.scaled) == (("buyer", "seller"), {(40, 20): 2}, False)
    mixed = figure(ts.audit([sale("a", "b"), sale("a", "b", scale=1000)]), "outcomes")
    assert mixed.scaled and mixed.means["all"] == pytest.approx((0.8, 0.4))


def test_one_side_is_drawn_alone():
    one = ts.audit([sale("a", "b")], by="model", agent="seller")
    assert list(figure(one, "concessions").curves) == ["a"]
    assert list(figure(one, "matchups").cells) == [("a", "b")]
    assert figure(one, "outcomes").means == {"a": (20, 40)}


@pytest.mark.filterwarnings("ignore:no font here")
@pytest.mark.parametrize(
    "names", [["a"], ["a", "b"], ODD, [f"lab/a-long-model-{k}-instruct-2024" for k in range(40)]]
)
def test_type_is_legible_inside_the_column_and_clear_of_other_type(names, tmp_path, monkeypatch):
    saved, seen = Paper.saved, []

    def inspected(sheet, form):
        picture, drawn, draw = saved(sheet, form), {}, Text.draw
        with monkeypatch.context() as patch:
            patch.setattr(Text, "draw", lambda t, r: (drawn.setdefault(t), draw(t, r)))
            sheet.figure.set_dpi(300)
            FigureCanvasAgg(sheet.figure).draw()
        shown = [text for text in drawn if text.get_visible() and text.get_text()]
        boxes = {text: text.get_window_extent().padded(-2) for text in shown}
        assert sheet.figure.get_figwidth() == 3.3 and sheet.figure.get_figheight() <= 9.5
        assert min(text.get_fontsize() for text in shown) >= 7
        inside = sheet.figure.bbox.count_contains
        assert [text for text, box in boxes.items() if inside(box.corners()) < 4] == []
        assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])] == []
        seen.append(form)
        return picture

    monkeypatch.setattr(Paper, "saved", inspected)
    found = ts.audit(league(names), by="model")
    for name in FIGURES:
        ts.plot(found, name, tmp_path / "figure.png")
    assert len(seen) == len(FIGURES)


@pytest.mark.parametrize("name", FIGURES)
def test_text_stays_text_and_bytes_stay_the_same_whatever_the_settings(name, tmp_path):
    found = ts.audit(league(ODD[:3]), by="model")
    theirs = {"text.usetex": True, "font.size": 30, "savefig.bbox": "tight", "pdf.fonttype": 3}
    for form in "svg", "pdf":
        ts.plot(found, name, one := tmp_path / f"one.{form}")
        with matplotlib.rc_context(theirs):
            ts.plot(found, name, two := tmp_path / f"two.{form}")
            assert matplotlib.rcParams["text.usetex"]
        assert one.read_bytes() == two.read_bytes()
    assert b"/FontFile2" in one.read_bytes() and b"/Type3" not in one.read_bytes()
    assert all(any(odd in text for text in texts(tmp_path / "one.svg")) for odd in ODD[:3])


def test_names_that_are_cut_or_have_no_font_stay_apart():
    names = [f"{'x' * 30}{k}{'y' * 30}" for k in range(3)] + ["a b", "a  b", "\ue123", "\ue124"]
    lettering = Lettering(names, its_own_fonts=False)
    labels = lettering.labels(names, 1.2)
    assert len(set(labels)) == len(names) and max(map(lettering.inches, labels)) <= 1.2
    assert all(str(k) in labels[k] for k in range(3))


@pytest.mark.parametrize("name", ["concessions", "matchups"])
def test_a_figure_with_nothing_to_show_says_why(name, tmp_path):
    with pytest.warns(UserWarning, match="nothing to draw: no agent"):
        ts.plot(ts.audit(DIALOGUES / "paul-and-olga.dlg"), name, tmp_path / "empty.svg")
    assert texts(tmp_path / "empty.svg")[0].startswith("Nothing to draw: no agent")


@pytest.mark.parametrize("how", [{}, {"by": "agent"}, {"per": "move"}])
def test_every_family_can_be_drawn(how, tmp_path):
    found = ts.audit(DIALOGUES, **how)
    for name in FIGURES:
        with warnings.catch_warnings(record=True) as caught:
            ts.plot(found, name, tmp_path / "figure.svg")
        assert texts(tmp_path / "figure.svg")
        assert all("nothing to draw" in str(each.message) for each in caught)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["rate=a.pdf"], "rates"),
        (["rates"], "NAME=FILE"),
        (["rates=a.pgf"], ".pdf, .svg or .png"),
        (["rates=folder.png"], "it is a folder"),
        (["rates=log.svg/a.png"], "no folder"),
        (["rates=log.svg"], "overwrite"),
        (["rates=a.pdf", "outcomes=./a.pdf"], "one file"),
    ],
)
def test_a_bad_request_is_refused_before_the_audit(flags, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(ts, "audit", None)
    Path("folder.png").mkdir()
    Path("log.svg").write_text("ann: propose tea\n")
    done = CliRunner().invoke(main, ["audit", "log.svg", *(f"--plot={flag}" for flag in flags)])
    assert done.exit_code == 2 and told in done.output


def test_matplotlib_is_imported_only_to_plot_and_pyplot_never(tmp_path):
    script = f"""
import sys
from trace_semantics.cli import main
audit = ["audit", {str(DIALOGUES / "job-offer.dlg")!r}]
main(audit, standalone_mode=False)
assert "matplotlib" not in sys.modules
main([*audit, "--plot", {f"rates={tmp_path}/new/a=b.PNG"!r}], standalone_mode=False)
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert (tmp_path / "new" / "a=b.PNG").read_bytes().startswith(b"\x89PNG")
