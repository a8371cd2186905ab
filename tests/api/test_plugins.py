"""A user's checks, measures, formats and protocols: passed in, and installed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.plugins import file_format, measure, move_check, trace_check, variant

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "dialogues").glob("*.dlg"))
CURT = "protocol: latest-offer\nann: propose tea\nbob: reject\nann: propose coffee\nbob: accept\n"


def silent(move, earlier):
    return None if move.words else f"{move.speaker} says nothing."


def again(move, earlier):
    offered = any((old.speaker, old.act) == (move.speaker, "propose") for old in earlier)
    return "Not twice." if move.act == "propose" and offered else None


def length(result):
    return len(result.trace.transcript.moves)


POLITE = move_check("polite", "Did every rejection come with words?", silent, acts="reject")
ONE_OFFER = variant("one-offer", "latest-offer", again)


@pytest.fixture
def curt(tmp_path):
    (path := tmp_path / "curt.dlg").write_text(CURT)
    return path


def test_one_check_serves_every_function(curt, tmp_path):
    [found] = [f for f in ts.check(ts.load(curt), checks=POLITE).findings if f.check == "polite"]
    assert (found.agent, found.time, found.line, found.evidence) == ("bob", 2, 3, (2,))
    rows = ts.audit(curt, per="agent", checks=[POLITE], jobs=2)
    assert [(row["polite"], "polite" in row["vacuous"]) for row in rows] == [
        ("holds", True),
        ("fails", False),
    ]
    for subject, checks in (ts.load(curt), POLITE), (rows, ()):
        ts.report(subject, tmp_path / "page.html", checks=checks)
        assert POLITE.question in (tmp_path / "page.html").read_text(encoding="utf-8")
    monitor = ts.Monitor("agents: ann, bob\nann: propose tea", checks=POLITE)
    assert [f.check for f in monitor.would_break("bob", "reject")] == ["polite"]
    assert monitor.result().checks["polite"] == "holds"
    assert monitor.push("bob", "reject") == monitor.result().findings[-1:]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_check_works_in_every_family(path):
    dialogue = ts.load(path)
    always = move_check("counted", "?", lambda move, earlier: f"After {len(earlier)}.")
    result = ts.check(dialogue, checks=always)
    found = [f.message for f in result.findings if f.check == "counted"]
    assert found[0] == "After 0." if dialogue.moves else "counted" in result.vacuous
    assert ts.Monitor(dialogue, checks=always).result().findings == result.findings


def test_a_check_of_the_whole_runs_when_a_move_ends_it():
    short = trace_check("short", "?", lambda trace: "Long." if trace.transcript.end > 1 else None)
    monitor = ts.Monitor("agents: ann, bob\nann: propose tea", checks=short)
    assert "short" not in [f.check for f in monitor.push("ann", "propose", "coffee")]
    assert [f.agent for f in monitor.would_break("bob", "accept") if f.check == "short"] == [None]


def test_a_measure_is_a_column_and_a_mean(curt):
    found = ts.audit(curt, measures=measure("length", "moves made", length))
    assert [row["length"] for row in found] == [4]
    assert found.summary["per_dialogue"]["means"]["length"]["mean"] == 4


def test_a_new_column_yields_to_a_field(curt):
    curt.write_text(f"field polite: very\nfield length: long\n{CURT}")
    [row] = ts.audit(curt, checks=POLITE, measures=measure("length", "moves made", length))
    assert [row[name] for name in ("polite", "tracesem.polite", "length", "tracesem.length")] == [
        "very",
        "fails",
        "long",
        4,
    ]


def test_a_format_reads_its_own_files_in_a_folder(tmp_path, curt):
    def read(path):
        return (
            ts.build([("ann", "propose", word), ("bob", "accept")])
            for word in path.read_text().split()
        )

    (tmp_path / "menu.words").write_text("tea coffee")
    rows = ts.audit(tmp_path, format=file_format("words", ".words", read))
    assert [(row["id"], row["deal"]) for row in rows] == [("menu-1", "tea"), ("menu-2", "coffee")]


def test_a_variant_is_checked_monitored_and_searched():
    dialogue = ts.loads(CURT, protocol=ONE_OFFER)
    assert [(f.rule, f.time) for f in ts.check(dialogue).findings][:1] == [("one-offer", 3)]
    assert ts.loads(ts.dumps(dialogue), protocol=ONE_OFFER).moves[2].content == "coffee"
    start = ts.loads("agents: ann, bob\nproposals: a, b\nann: propose a", protocol=ONE_OFFER)
    assert [f.rule for f in ts.Monitor(start).would_break("ann", "propose", "b")] == ["one-offer"]
    assert all(ts.check(ts.play(start, seed=n)).checks["legal"] == "holds" for n in range(10))
    wider = ts.loads(ts.dumps(start).replace("one-offer", "latest-offer"))
    assert ts.explore(start, depth=1).moves == ts.explore(wider, depth=1).moves - 2
    found = ts.compare(ONE_OFFER, "latest-offer", depth=3)
    assert found.forward.holds and len(found.counterexample.moves) == 2
    assert (
        ts.search(
            lambda t: ts.check(t).checks["legal"] == "holds", protocol=ONE_OFFER, moves=2
        ).failed
        == 0
    )


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (
            lambda p: ts.check(ts.load(p), checks=move_check("odd", "?", lambda m, e: 1 / 0)),
            "check odd raised ZeroDivisionError",
        ),
        (
            lambda p: ts.check(ts.load(p), checks=move_check("odd", "?", lambda m, e: True)),
            "check odd returned True",
        ),
        (
            lambda p: ts.check(ts.load(p, protocol=variant("odd", "general", lambda m, e: e[9]))),
            "protocol odd raised IndexError",
        ),
        (
            lambda p: ts.load(p, format=file_format("odd", ".dlg", lambda path: {}["x"])),
            "format odd raised KeyError",
        ),
        (lambda p: ts.check(ts.load(p), checks=[silent]), "is not a check"),
        (
            lambda p: ts.check(ts.load(p), checks=move_check("serious", "?", silent)),
            "already a check named serious",
        ),
        (
            lambda p: ts.audit(p, measures=measure("odd", "?", lambda r: 1), jobs=2),
            "cannot be sent to another process",
        ),
        (lambda p: measure("outcome", "?", length), "cannot be the name of a measure"),
    ],
)
def test_a_fault_is_named(curt, use, message):
    with pytest.raises(ts.InputError, match=message):
        use(curt)


def test_a_measure_that_raises_costs_only_its_row(curt):
    (curt.parent / "one.dlg").write_text("ann: propose tea")
    odd = measure("odd", "?", lambda result: 1 / (length(result) - 4))
    first, second = ts.audit(curt.parent, measures=odd)
    assert "measure odd raised ZeroDivisionError" in first["error"] and second["odd"] < 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The example package, installed by pip where no other test sees it."""
    target = tmp_path_factory.mktemp("site")
    flags = ["-q", "--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *flags, ROOT / "examples/plugin"], check=True
    )
    return target


def tracesem(site, *arguments):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(site), str(ROOT)])}
    command = [sys.executable, "-m", "trace_semantics", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_an_installed_package_reaches_every_command(site, curt):
    done = tracesem(site, "check", curt, "--require", "polite")
    assert done.returncode == 1 and "bob rejects without a word." in done.stdout
    (curt.parent / "lunch.offers").write_text("ann tea\nbob tea\nann coffee\n")
    done = tracesem(
        site,
        "audit",
        curt.parent,
        "--per",
        "agent",
        "--protocol",
        "one-offer",
        "--jobs",
        "2",
        "--json",
    )
    summary = json.loads(done.stdout)
    assert summary["per_dialogue"]["rules"]["one-offer"]["count"] == summary["dialogues"] == 2
    assert summary["per_agent"]["means"]["spoken"]["of"] == 4


def test_installing_changes_no_exit_status(site, curt):
    curt.write_text(
        f"private ann: no-deal < coffee < tea\nprivate bob: tea < no-deal < coffee\n{CURT}"
    )
    done = tracesem(site, "check", curt, "--require", "all")
    assert done.returncode == 0 and "[polite]" in done.stdout


def test_a_package_that_fails_to_load_is_named(tmp_path, curt):
    (info := tmp_path / "torn-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: torn\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[trace_semantics.checks]\nfrayed = no_such_module:it\n")
    done = tracesem(tmp_path, "check", curt)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "plug-in check frayed" in done.stderr and "uninstall torn" in done.stderr


def test_with_none_installed_their_machinery_is_not_imported(curt):
    code = (
        f"import sys, trace_semantics as ts; ts.check(ts.load({str(curt)!r})); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert "trace_semantics.dialogue" in done.stdout and "importlib.metadata" not in done.stdout
