"""The manual's examples run, and print what the manual says."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import trace_semantics as ts

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)
        for number, text in enumerate(found, 1):
            yield pytest.param(text, id=f"{page.stem}-{number}")


@pytest.fixture
def scratch(run, tmp_path, monkeypatch):
    """Work beside the examples, but write nothing into the project."""
    for name in ("dialogues", "examples"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", list(blocks("dlg")))
def test_transcript(text):
    assert ts.check(ts.loads(text)).checks["legal"] == "holds"


@pytest.mark.parametrize("text", list(blocks("console")))
def test_console(run, scratch, text):
    """`...` stands for any output."""
    for command, shown in re.findall(r"^\$ tracesem (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        done = run(*shlex.split(command))
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, done.output, flags), done.output


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text()], ids=lambda p: p.stem)
def test_python(scratch, page):
    assert not doctest.testfile(
        str(page), module_relative=False, optionflags=doctest.ELLIPSIS
    ).failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
