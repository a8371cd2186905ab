import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trace_semantics as ts
from bilattice import Belnap
from trace_semantics.render import latex, style
from trace_semantics.render.picture import render
from trace_semantics.render.tikz import LONGEST_SIDE
from trace_semantics.viewing import Cell, Edge, Graph, Node, Panel, Plot, Point, Series, Table
from trace_semantics.viewing.diamond import diamond

pytestmark = pytest.mark.usefixtures("layout")

DIALOGUES = Path(__file__).parents[2] / "dialogues"
NAMES = [
    *("50%", "a_b", "a\\", "\\\\", r"\N\n", "{x", "y}", "#1", "$5", "R&D", "~x", "^^M", '"q"'),
    *(r"\input{x}", r"\end{document}", "a--b", "<x>|", "&amp;", "[a];", "%s"),
]
FOREIGN = ["café", "Łódź", "Việt", "Ωμέγα", "Щука", "北京", "سلام", "🍕", "x⁻¹²", "H₂O"]


@pytest.fixture
def pdflatex(tmp_path):
    """Compile a document, and give the log."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex, from texlive-latex-base and texlive-pictures")

    def compiled(source):
        (tmp_path / "main.tex").write_bytes(source)
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "main.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        log = (tmp_path / "main.log").read_text(errors="replace")
        assert done.returncode == 0, log[-2000:]
        assert "Missing character" not in log
        assert "pk>" not in log.replace("\n", ""), "a bitmap font"
        return log

    return compiled


def article(body):
    return rb"\documentclass{article}\usepackage{tikz}\begin{document}%s\end{document}" % body


def table(texts, across=5):
    rows = [tuple(map(Cell, texts[at : at + across])) for at in range(0, len(texts), across)]
    return Table("title", (), tuple(rows), {})


def everywhere(name):
    """A view of each kind, with the name wherever text can go."""
    nodes = Node("a", name, detail=name), Node("b", name, "chosen")
    panel = Panel(name, nodes, (Edge("a", "b", label=name),), name)
    return [
        Graph(name, (panel,), {"chosen": name}, note=name),
        diamond(marked={Belnap.T: [name]}, title=name),
        Table(name, (name,), ((Cell(name),),), {}, name),
        Plot(name, name, name, (Series(name, "first", (Point(0, 1, 1), Point(1, 0, 2))),), name),
    ]


def labels(view):
    return re.findall(r"\\tsfit\{[\d.]+bp\}\{(?:\\bfseries\\boldmath )?(.*)\}\};", tikz(view))


def tikz(view):
    return render(view, "tikz").decode()


@pytest.mark.parametrize("view", everywhere('a\\n%_"&'), ids=lambda view: type(view).__name__)
def test_the_labels_are_those_of_the_svg(view):
    svg = ElementTree.fromstring(render(view, "svg"))
    texts = [text.text.replace("\xa0", " ") for text in svg.findall(".//{*}text")]
    assert sorted(labels(view)) == sorted(map(latex.escape, texts))


def test_names_come_through_graphviz_unchanged():
    assert labels(table(NAMES + FOREIGN))[1:] == [*map(latex.escape, NAMES + FOREIGN)]


@given(st.text() | st.text("\\{}%#$&~^_ ab¹₂"))
def test_escaped_text_is_ascii_and_has_no_live_special(text):
    escaped = latex.escape(text)
    bare = re.sub(r"\\.", "", re.sub(r"\$[^$]+\$", "", escaped))
    assert re.fullmatch("[ -~]*", escaped)
    assert not set(bare) & set("%#$&~^_")
    assert bare.count("{") == bare.count("}")


def test_tex_sets_each_name_as_its_own_characters(pdflatex):
    """TeX lists the glyphs that it has set, so a command that ran would be missed here."""
    names = [name for name in NAMES if name != "<x>|"]  # those are at other places in their font
    shown = "".join(rf"\shipout\hbox{{{latex.escape(name)}}}" for name in names)
    log = pdflatex(article(rf"\sffamily\showoutput {shown}".encode()))
    pages = log.split("Completed box being shipped out")[1:]
    assert ["".join(re.findall(r"^\.+\\OT1/\S+ (.+)$", page, re.M)) for page in pages] == names


def test_a_document_is_one_page_with_every_sign_and_script(pdflatex):
    signs = "".join([*latex._SIGNS, *style.SIGNS.values(), *map(chr, range(0xA1, 0x180))])
    texts = [
        *NAMES,
        *FOREIGN,
        "a\rb\x00",
        *(signs[at : at + 20] for at in range(0, len(signs), 20)),
    ]
    bold = tuple((Cell(text), Cell(text, new=True)) for text in texts)
    assert "(1 page" in pdflatex(render(Table("北京\n\\undefined", (), bold, {}), "tex"))


def test_only_a_character_that_the_fonts_lack_becomes_its_number():
    assert latex.escape("Яя北🍕") == r"\tscyr{23}\tscyr{31}\tschar{53}{17}\tschar{1F3}{55}"
    assert r"\tschar" not in latex.escape("".join(style.SIGNS.values()) + "café Łódź Ωμέγα x⁻¹²")


def test_every_view_can_be_put_in_a_paper(pdflatex, tmp_path):
    pictures = []
    for name in "job-offer", "car-insurance":
        dialogue = ts.load(DIALOGUES / f"{name}.dlg")
        for view in ts.views(dialogue):
            ts.draw(dialogue, tmp_path / f"{name}-{view}.tikz", view=view)
            pictures.append(rf"\shipout\hbox{{\input{{{name}-{view}.tikz}}}}")
    pictures += [rf"\shipout\hbox{{{tikz(view)}}}" for view in everywhere("50% a_b \\ {")]
    assert f"({len(pictures)} pages" in pdflatex(article("\n".join(pictures).encode()))


def test_a_picture_too_long_for_tex_is_scaled_down(pdflatex):
    view = table(["wide " * 8] * 64, across=64)
    corners = re.search(r"boundingbox \((.*),.*\) rectangle \((.*),.*\);", tikz(view))
    assert float(corners[2]) - float(corners[1]) == pytest.approx(LONGEST_SIDE, abs=0.1)
    assert "(1 page" in pdflatex(render(view, "tex"))


@pytest.mark.parametrize(("name", "mark"), [("dropped", "ts dashed]"), ("marked", "width=2.8bp")])
def test_an_edge_keeps_its_style(name, mark):
    def drawn(style):
        panel = Panel("", (Node("a", "a"), Node("b", "b")), (Edge("a", "b", style),))
        return tikz(Graph("", (panel,), {}))

    assert mark in drawn(name)
    assert mark not in drawn("arrow")


def test_a_path_is_drawn_over_an_earlier_marker():
    marker = Series("", "own", (Point(0.5, 0.5),))
    path = Series("", "first", (Point(0, 0, 1), Point(1, 1, 2)))
    drawn = tikz(Plot("", "", "", (marker, path)))
    assert drawn.index("draw=tsVermilion") < drawn.index("draw=tsBlue")


def test_the_lines_of_a_plots_note_start_at_one_margin():
    drawn = tikz(Plot("", "", "", (), "short\na rather longer line"))
    first, second = map(float, re.findall(r"anchor=base west\] at \(([-\d.]+),", drawn))
    assert first == pytest.approx(second, abs=0.5)


def test_the_command_writes_a_document_round_the_bare_picture(run, tmp_path):
    for name in "a.tex", "a.tikz":
        assert run("draw", "dialogues/dinner.dlg", "-o", tmp_path / name).exit_code == 0
    document, picture = (tmp_path / "a.tex").read_text(), (tmp_path / "a.tikz").read_text()
    assert document.startswith(r"\documentclass")
    assert r"\documentclass" not in picture
    assert picture in document
