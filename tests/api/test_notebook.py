import base64
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import trace_semantics as ts
from bilattice import FOUR, Belnap, Fact, Term, Theory
from trace_semantics.category import Category
from trace_semantics.render import notebook

DIALOGUES = Path(__file__).parents[2] / "dialogues"
MARKUP = "<script>x</script> & $a$"
TRICKY = f"""
"<i>ann": propose "{MARKUP}" -- {MARKUP}
bob: propose curry
"<i>ann": prefer curry over "{MARKUP}"
bob: prefer curry over "{MARKUP}"
bob: accept "{MARKUP}"
"""


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    shells = pytest.importorskip("IPython.core.interactiveshell")
    from traitlets.config import Config

    config = Config(HistoryManager={"enabled": False})
    folder, main = str(tmp_path_factory.mktemp("ipython")), sys.modules["__main__"]
    running = shells.InteractiveShell.instance(config=config, ipython_dir=folder)
    sys.modules["__main__"] = main  # which the shell replaces, and worker processes need
    notebook.register()
    yield running
    shells.InteractiveShell.clear_instance()


@pytest.fixture
def display(shell, capsys):
    """What a notebook gets. IPython only prints a formatter's exception, so nothing may print."""

    def formatted(value):
        data, _ = shell.display_formatter.format(value)
        assert capsys.readouterr() == ("", "")
        return data

    return formatted


def tree(html):
    return ElementTree.fromstring("<div>{}</div>".format(re.sub("(<img [^>]*)>", r"\1/>", html)))


def rows(html):
    return [["".join(cell.itertext()) for cell in row] for row in tree(html).iter("tr")]


def texts(svg):
    found = ElementTree.fromstring(svg).findall(".//{*}text")
    return {text.text.replace("\xa0", " "): float(text.get("y")) for text in found}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_a_store_is_drawn_with_the_preferred_end_up(display, layout):
    store = ts.preferences(ts.replay(ts.loads(TRICKY)), "bob")
    height = texts(display(store)["image/svg+xml"])
    assert height["curry"] < height[MARKUP]


def test_a_store_shows_stamps_and_no_deal(display, layout):
    trace = ts.replay(ts.loads("private ann: no-deal < tea\nann: propose tea\nbob: propose gin"))
    assert {"tea¹", "ND"} <= texts(display(ts.private_store(trace, "ann"))["image/svg+xml"]).keys()


@pytest.mark.parametrize(
    ("category", "note"),
    [
        (Category.generated(range(500), zip(range(499), range(1, 500), strict=True)), "436 of 500"),
        (Category.of("abc", [("a", "b"), ("b", "c")]), "breaks the category laws"),
        (Category.generated("ab", [("a", "b"), ("b", "a")]), "2 objects"),
        (Category.generated([]), "(empty)"),
    ],
)
def test_an_unusual_category_is_drawn_for_what_it_is(display, layout, category, note):
    assert note in " ".join(texts(display(category)["image/svg+xml"]))


@pytest.mark.parametrize("made", [lambda transcript: transcript, ts.replay])
def test_a_dialogue_shows_its_moves_and_its_picture(display, layout, made):
    data = display(made(ts.loads(TRICKY)))
    assert rows(data["text/html"])[1] == ["1", f'"<i>ann": propose "{MARKUP}"', MARKUP]
    picture = tree(data["text/html"]).find("img").get("src").partition(",")[2]
    assert "curry²" in texts(base64.b64decode(picture))
    assert data["text/plain"].endswith("general, 2 agents, 5 moves>")


def test_a_long_dialogue_keeps_its_ends(display):
    text = "".join(f"ann: propose a{n}\nbob: propose b{n}\n" for n in range(50))
    shown = rows(display(ts.loads(text))["text/html"])[1:]
    assert [row[0] for row in shown] == [*map(str, range(1, 21)), "…", *map(str, range(81, 101))]
    assert shown[20][1] == "60 moves left out"


def test_the_last_move_shows_the_duties_left_unmet(display):
    text = "protocol: ppd\nassertions b: p, q\na: why p\nb: why r"
    trace = ts.replay(ts.loads(text))
    assert trace.unmet[0].message in rows(display(trace)["text/html"])[-1][-1]


@pytest.mark.parametrize("path", sorted(DIALOGUES.glob("*.dlg")), ids=lambda path: path.stem)
def test_a_result_shows_every_verdict(display, path):
    result = ts.check(ts.load(path))
    html = display(result)["text/html"]
    shown = {row[1]: row[0][2:] for row in rows(html) if row[0][:2] in ("✓ ", "✗ ", "? ", "— ")}
    assert shown == result.checks | dict.fromkeys(result.vacuous, "nothing to judge")


def test_an_audit_shows_its_summary_and_what_it_could_not_read(display, tmp_path):
    (tmp_path / "good.dlg").write_text(TRICKY)
    (tmp_path / "bad.dlg").write_text("ann: propose tea\nbob: frobnicate")
    html = display(ts.audit(tmp_path))["text/html"]
    assert "2 dialogues (1 unreadable)" in html
    assert re.search("error: .*bad.dlg", html)
    assert ["pareto-public", "0/1"] in [row[:2] for row in rows(html)]


def test_markup_and_dollars_stay_text(display, tmp_path):
    (tmp_path / "a.dlg").write_text(f"field model: {MARKUP}\n{TRICKY}")
    dialogue = ts.load(tmp_path / "a.dlg")
    for value in dialogue, ts.check(dialogue), ts.audit(tmp_path, by="model"):
        root = tree(display(value)["text/html"])
        assert MARKUP in "".join(root.itertext())
        assert not {"script", "i"} & {element.tag for element in root.iter()}
        assert all(text == "$" for text in root.itertext() if "$" in text)


def test_without_pygraphviz_the_text_remains(display, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    monkeypatch.setenv("PATH", "")
    assert [*display(Category.generated("ab"))] == ["text/plain"]
    assert "No picture" in display(ts.loads(TRICKY))["text/html"]
    assert "truth order" in texts(display(FOUR)["image/svg+xml"])
    assert "<p>:t" in texts(display(Theory([Fact(Term("<p>"), Belnap.T)]))["image/svg+xml"])


def test_importing_in_a_running_shell_is_enough(shell, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    done = python(
        "from IPython import InteractiveShell; shell = InteractiveShell.instance()\n"
        "import trace_semantics as ts\n"
        "print(*shell.display_formatter.format(ts.check(ts.loads('ann: propose tea')))[0])"
    )
    assert "text/html" in done.stdout


def test_importing_loads_nothing_that_draws():
    loaded = python("import sys, trace_semantics; print(*sys.modules)").stdout.split()
    heavy = {"IPython", "graphviz", "pygraphviz", "trace_semantics.render", "bilattice.hasse"}
    assert not heavy & set(loaded)


def test_functors_constructions_and_theories_show_themselves(display, layout):
    meaning = ts.semantics(ts.loads("ann: propose tea given hot\nbob: propose gin"))
    values = meaning.C["ann"].functor(0, 1), meaning.consensus(), meaning.theories["ann", 1]
    for value, text in zip(values, ("A functor", "gin", "hot:t"), strict=True):
        assert text in texts(display(value)["image/svg+xml"])
