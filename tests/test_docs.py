"""The manual's examples run and print what it says, its links lead somewhere, and it omits nothing.

Each page runs from the top in a folder of its own, so an example may use what an earlier one made.
"""

import doctest
import re
import shlex
from functools import cache
from pathlib import Path

import pytest

import bilattice
import trace_semantics as ts
from trace_semantics import category, plugins
from trace_semantics.cli import main
from trace_semantics.formats.options import FORMATS
from trace_semantics.formats.protocols import PROTOCOLS, check_names

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:as\s+`(\S+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.S | re.M)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@cache
def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


@pytest.fixture
def scratch(run, tmp_path, monkeypatch):
    """Work beside the examples, but write nothing into the project."""
    for name in ("dialogues", "examples"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)


def run_commands(run, text):
    """After `$`, a command is followed by its output, in which `...` stands for anything."""
    for command, shown in re.findall(r"^\$ tracesem (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        output = run(*shlex.split(command)).output
        assert doctest.OutputChecker().check_output(shown, output, FLAGS), output
    for command in re.findall(r"^tracesem (.*)", text, re.M):
        done = run(*shlex.split(command, comments=True))
        assert done.exit_code == 0 or "pygraphviz" in done.output, done.output


def run_python(text, names):
    if not text.startswith(">>>"):
        exec(text, names)
        return
    session = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(session, clear_globs=False).failed
    names.update(session.globs)


@pytest.mark.parametrize("page", [p for p in PAGES if "```" in read(p)], ids=lambda p: p.stem)
def test_examples_run(run, scratch, page):
    """A block that follows "… as `NAME`:" is saved under that name."""
    names = {"__name__": __name__}
    for file, language, text in BLOCK.findall(read(page)):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        if language == "dlg":
            assert ts.check(ts.loads(text)).checks["legal"] == "holds", text
        elif language in ("python", "pycon"):
            run_python(text, names)
        else:
            run_commands(run, text)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", read(page)), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', BLOCK.sub("", read(page))):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_links_lead_somewhere(page):
    broken = [
        (to, at) for to, at in links(page) if not to.exists() or (at and at not in anchors(to))
    ]
    assert broken == []


def test_the_contents_list_every_page():
    contents = ROOT / "docs" / "README.md"
    assert set(PAGES) - {to for to, _ in links(contents)} == {contents}


def test_every_page_is_two_clicks_from_the_readme():
    near = {to for to, _ in links(PAGES[0]) if to in PAGES}
    assert set(PAGES[1:]) - near - {to for page in near for to, _ in links(page)} == set()


@pytest.mark.parametrize(
    ("page", "form", "names"),
    [
        ("checks.md", r"^### `{}`$", check_names()),
        ("protocols.md", r"^\| \[`{}`\]", PROTOCOLS),
        ("formats.md", r"^\| `{}`", FORMATS),
        ("commands.md", r"^\| `{}\b", main.list_commands(None)),
        ("python.md", r"`{}[`(.]", ts.__all__),
        ("python.md", r"`{}[`(.]", category.__all__),
        ("python.md", r"`{}[`(.]", bilattice.__all__),
        ("plugins.md", r"`{}[`(.]", plugins.__all__),
    ],
    ids=["checks", "protocols", "formats", "commands", "names", "category", "bilattice", "plugins"],
)
def test_nothing_is_undocumented(page, form, names):
    assert [name for name in names if not re.search(form.format(name), read(page), re.M)] == []


def test_the_manual_asks_each_check_in_the_words_of_the_screen(run):
    legend = run("check", str(ROOT / "dialogues" / "dinner.dlg"), "--legend").output
    asked = dict(re.findall(r"^(\S+) +(.*\?)$", legend, re.M))
    assert set(asked) == set(check_names())
    assert dict(re.findall(r"^\| \[`(\S+)`\]\S+ \| (.*\?) \|", read("checks.md"), re.M)) == asked


def test_the_glossary_is_in_order():
    terms = re.findall(r"^\| \[(.*?)\]", read("glossary.md"), re.M)
    assert terms
    assert terms == sorted(set(terms), key=str.lower)
