import csv
import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("dinner.dlg", 0),
        ("out-of-order.dlg", 1),
        ("dinner.dlg --require serious,rational", 0),
        ("dinner.dlg --require pareto-public", 1),
        ("change-of-mind.dlg --require serious", 1),
        ("three-friends.dlg --require all --every-step", 0),
        ("concession.dlg --protocol alternating --require legal", 0),
        ("three-friends.dlg --protocol latest-offer", 1),
        ("dinner.dlg --require pareto", 2),
        ("dinner.dlg --protocol zeuten", 2),
        ("three-friends.dlg --protocol zeuthen", 2),
        ("missing.dlg", 2),
    ],
)
def test_exit_status(run, arguments, status):
    assert run("check", *f"dialogues/{arguments}".split()).exit_code == status


def test_a_finding_shows_its_rule_sentence_and_moves(run):
    assert (
        "fails: bob withdraws, though it ranks low above no deal. [serious, S1]\n"
        "   --> dialogues/walk-away.dlg:10\n"
        "  9 | t=3  ann: propose low\n"
        " 10 > t=4  bob: withdraw\n"
    ) in run("check", "dialogues/walk-away.dlg").stdout


def test_the_json_of_a_finding(run):
    printed = json.loads(run("check", "dialogues/dinner.dlg", "--json").stdout)
    assert printed["findings"][0] == {
        "check": "pareto-public",
        "verdict": "fails",
        "rule": "Definition 5",
        "agent": None,
        "time": 5,
        "line": 11,
        "evidence": [3, 4],
        "message": "Everyone has said that they prefer curry to the deal, pizza.",
        "better": "curry",
    }


def test_an_error_points_at_its_place_and_costs_no_other_file(run, tmp_path):
    (bad := tmp_path / "bad.dlg").write_text("ann: propose x\nbob: acept \x1b[2J\n")
    done = run("check", bad, "dialogues/dinner.dlg", "--json")
    assert done.exit_code == 2
    assert json.loads(done.stdout)["id"] == "dinner"
    assert done.stderr == (
        "error: expected an act, found 'acept'\n"
        f" --> {bad}:2:6\n"
        "2 | bob: acept \ufffd[2J\n"
        "  |      ^\n"
        "  = help: did you mean accept?\n"
    )


def test_stores_at_a_real_time(run):
    done = run("stores", "dialogues/dinner.dlg", "--at", 2.5, "--agent", "ann", "--json")
    [(name, ann)] = json.loads(done.stdout)["agents"].items()
    assert name == "ann"
    assert "curry^3" in set(ann["private"]["objects"]) - set(ann["public"]["objects"])
    assert run("stores", "dialogues/dinner.dlg", "--at", 99).exit_code == 2
    assert "did you mean ann?" in run("stores", "dialogues/dinner.dlg", "--agent", "an").stderr


def test_steps_name_the_rule_of_each_change(run):
    printed = run("stores", "dialogues/change-of-mind.dlg", "--steps").stdout
    assert "+ a^4 → c^5  (ann, public; TS6)" in printed
    assert "- a^4 → b^4  (ann, public; TS8)" in printed


def test_draw_keeps_an_earlier_file_when_it_fails(run, tmp_path):
    picture = tmp_path / "dinner.dot"
    assert run("draw", "dialogues/dinner.dlg", "-o", picture).exit_code == 0
    drawn = picture.read_text()
    assert run("draw", "dialogues/dinner.dlg", "-o", picture, "--view", "film").exit_code == 2
    assert run("draw", "dialogues/dinner.dlg", "-o", tmp_path / "dinner.gif").exit_code == 2
    assert picture.read_text() == drawn
    assert list(tmp_path.iterdir()) == [picture]
    assert "filmstrip" in run("draw", "dialogues/dinner.dlg", "--list-views").stdout


def test_audit_rows(run, tmp_path):
    for folder, text in ("a", 'x: propose "=1+1"\ny: accept'), ("b", "x propose"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "talk.dlg").write_text(text)
    assert run("audit", tmp_path, "-o", tmp_path / "rows.out.csv").exit_code == 0
    with open(tmp_path / "rows.out.csv") as file:
        good, bad = csv.DictReader(file)
    assert (good["id"], good["outcome"], good["deal"]) == ("a/talk.dlg", "deal", "'=1+1")
    assert "talk.dlg:1:3: expected ':'" in bad["error"]


def test_a_small_check_imports_nothing_heavy():
    script = (
        "import sys; from trace_semantics.cli import main;"
        "main(['check', 'dialogues/supply-contract.dlg'], standalone_mode=False)"
    )
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", script],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"networkx", "sympy", "rich", "pygraphviz", "jinja2", "pyarrow"}
