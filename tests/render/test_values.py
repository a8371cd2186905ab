import re
import shutil
import subprocess

import pytest

import trace_semantics as ts
from bilattice import FOUR, Belnap, Fact, Lattice, Rule, Term, Theory
from trace_semantics.category import (
    Category,
    Functor,
    NaturalTransformation,
    TabulatedCategory,
    product,
)
from trace_semantics.render.values import picture

NASTY = ['50% & $x_1 "q"', "[a], b}", "北 é\\input{x}"]
CHAIN = Category.generated("abc", ["ab", "bc"])
SAME = Functor.inclusion(CHAIN, CHAIN)
RAIN, WET = Fact(Term("rain"), Belnap.T), Fact(Term("wet"), Belnap.T)
VALUES = {
    "(a, c)": product(CHAIN, CHAIN),
    "[a": Category.generated(NASTY, [NASTY[:2], NASTY[1::-1], NASTY[1:]]),
    "0 objects": Category.generated([]),
    "f, g": TabulatedCategory("xy", {"f": "xy", "g": "xy", NASTY[0]: "xx"}, {}, {}),
    "A functor": SAME,
    "no image": Functor(CHAIN, CHAIN, {"a": "c", "b": "a"}),
    "A natural": NaturalTransformation(SAME, Functor(CHAIN, CHAIN, dict.fromkeys("abc", "c"))),
    "knowledge": FOUR,
    "some": Lattice.chain("none", "some"),
    "wet:i": Theory([RAIN, Rule(RAIN, WET), Fact(Term("wet"), Belnap.F)]),
}


@pytest.mark.parametrize("text", VALUES)
def test_any_value_is_drawn(text, tmp_path):
    ts.draw(VALUES[text], tmp_path / "v.dot")
    assert text in (tmp_path / "v.dot").read_text("utf-8")


def test_a_theory_points_from_what_is_given_to_what_follows():
    [panel] = picture(VALUES["wet:i"]).panels
    names = {node.key: node.label for node in panel.nodes}
    arrows = {(names[edge.source], names[edge.target]) for edge in panel.edges}
    assert arrows == {("rain:t", "wet:t"), ("wet:t", "wet:i"), ("wet:f", "wet:i")}


def test_tikzcd_reads_back_as_the_hasse_diagram():
    category = Category.generated("abcdefgh", ["ab", "bc", "ad", "ec", "ac", "fg"])
    rows = [line.split("&") for line in ts.to_tikzcd(category).splitlines()[2:-1]]
    cells = {
        (r, c): text for r, row in enumerate(rows) for c, text in enumerate(row) if "text" in text
    }
    names = {place: re.search(r"text\{(.)", text)[1] for place, text in cells.items()}
    arrows = [
        (names[r, c], names[r - way.count("u"), c + way.count("r") - way.count("l")])
        for (r, c), text in cells.items()
        for way in re.findall(r"arrow\[(\w+)", text)
    ]
    assert sorted(names.values()) == list("abcdefgh")
    assert sorted(arrows) == sorted(category.hasse())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_tikzcd_compiles(tmp_path):
    ts.draw(ts.load("dialogues/change-of-mind.dlg"), tmp_path / "stores.tikzcd")
    body = "\n".join([*map(ts.to_tikzcd, VALUES.values()), r"\input{stores.tikzcd}"])
    opening = r"\documentclass{article}\usepackage{amsmath, tikz-cd}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{opening}\n{body}\n\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-800:]


def test_what_cannot_be_drawn_says_why(tmp_path):
    with pytest.raises(ts.InputError, match="no picture of a str"):
        ts.draw("talk.dlg", tmp_path / "v.dot")
    with pytest.raises(ts.InputError, match="at is for a dialogue"):
        ts.draw(CHAIN, tmp_path / "v.dot", at=0)
    with pytest.raises(ts.InputError, match="not for a table"):
        ts.draw(
            ts.loads("protocol: discussion\na: claim p"), tmp_path / "v.tikzcd", view="theories"
        )
