"""What a wheel holds and asks for, and what works where pygraphviz has no wheel."""

import shutil
import sys
import sysconfig
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
DINNER = "dialogues/dinner.dlg"
STARTS = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF", "tikz": b"% Drawn"}


def test_the_wheel_holds_every_file_of_the_packages():
    files = {
        str(path)
        for package in ("bilattice", "trace_semantics")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert files == {file.path for file in WheelBuilder(str(ROOT)).recurse_included_files()}


@pytest.mark.parametrize(
    ("system", "machine", "host", "asked"),
    [
        ("linux", "x86_64", "x86_64-pc-linux-gnu", True),
        ("linux", "aarch64", "aarch64-unknown-linux-gnu", True),
        ("darwin", "arm64", "aarch64-apple-darwin", True),
        ("win32", "AMD64", None, True),
        ("win32", "ARM64", None, False),
        ("linux", "x86_64", "x86_64-pc-linux-musl", False),
        ("linux", "armv7l", "armv7l-unknown-linux-gnueabihf", False),
    ],
)
def test_pygraphviz_is_asked_for_where_it_has_a_wheel(monkeypatch, system, machine, host, asked):
    monkeypatch.setitem(sysconfig.get_config_vars(), "HOST_GNU_TYPE", host)
    platform = {"sys_platform": system, "platform_machine": machine}
    needs = map(Requirement, WheelBuilder(str(ROOT)).metadata.core.dependencies)
    names = {need.name for need in needs if not need.marker or need.marker.evaluate(platform)}
    assert "click" in names and ("pygraphviz" in names) == asked


@pytest.fixture
def no_layout(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize(
    "command",
    [
        f"check {DINNER}",
        f"stores {DINNER}",
        f"audit {DINNER}",
        f"convert {DINNER} -o OUT.csv",
        f"draw {DINNER} -o OUT.dot",
        "explore dialogues/rule-chain.dlg",
        "play dialogues/rule-chain.dlg",
    ],
)
def test_commands_need_no_layout(run, no_layout, tmp_path, command):
    words = [word.replace("OUT", str(tmp_path / "out")) for word in command.split()]
    assert run(*words).exit_code == 0


@pytest.mark.parametrize("paths", [[DINNER], [DINNER, "dialogues/street-party.dlg"], ["dialogues"]])
def test_a_page_without_layout_says_that_it_has_no_views(run, no_layout, tmp_path, paths):
    assert run("report", *paths, "-o", tmp_path / "page.html").exit_code == 0
    assert "The views are left out" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize("format", STARTS)
def test_a_picture_without_layout_says_what_to_install(run, no_layout, tmp_path, format):
    done = run("draw", DINNER, "-o", tmp_path / f"it.{format}")
    assert done.exit_code == 2 and "dot on the PATH" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="the broken dot is a shell script")
def test_a_failing_dot_is_quoted(run, no_layout, tmp_path):
    (tmp_path / "dot").write_text("#!/bin/sh\necho no such format >&2; exit 1\n")
    (tmp_path / "dot").chmod(0o755)
    done = run("draw", DINNER, "-o", tmp_path / "it.svg")
    assert done.exit_code == 2 and "no such format" in done.stderr


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_the_systems_dot_stands_in(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    for format, start in STARTS.items():
        assert run("draw", DINNER, "-o", tmp_path / f"it.{format}").exit_code == 0
        assert (tmp_path / f"it.{format}").read_bytes().startswith(start)
    assert run("report", DINNER, "-o", tmp_path / "page.html").exit_code == 0
    assert "left out" not in (tmp_path / "page.html").read_text("utf-8")
