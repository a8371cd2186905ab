"""What a person is shown: what happened first, a legend, and no pass for nothing to judge."""

import ast
import base64
import json
import re
import zlib
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.formats.protocols import PROTOCOLS, check_names
from trace_semantics.render import notebook

ROOT = Path(ts.__file__).parent
DIALOGUES = sorted((ROOT.parent / "dialogues").glob("*.dlg"))
WALK_AWAY = "dialogues/walk-away.dlg"


@pytest.mark.parametrize("path", DIALOGUES, ids=lambda path: path.stem)
def test_the_screen_puts_failures_first_and_explains_them(run, path):
    result, shown = ts.check(ts.load(path)), run("check", path).stdout
    lines = shown.split("\n\n")[1].splitlines()
    order = [["fails", "unknown", "holds", "nothing"].index(line.split()[0]) for line in lines]
    assert order == sorted(order) and order.count(2) <= 1 and order.count(3) <= 1
    passed = {w for line in lines if "holds" in line[:8] for w in line[9:].replace(",", "").split()}
    holding = {name for name, verdict in result.checks.items() if verdict == "holds"}
    assert passed == holding - set(result.vacuous)
    for finding in result.findings:
        if finding.verdict == "fails" and finding.rule:
            assert f"fails: {finding.message} [{finding.check}, {finding.rule}]" in shown
            assert finding.rule in shown.partition("\nLegend\n")[2]


@pytest.mark.parametrize("name", PROTOCOLS.ours)
def test_every_code_that_a_game_spells_out_has_a_meaning(name):
    protocol = PROTOCOLS[name]
    folder = ROOT.joinpath(*type(protocol.game).__module__.split(".")[1:-1])
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in folder.glob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    firsts = (call.args[0] for call in calls if getattr(call.func, "id", "") == "Breach")
    codes = {first.value for first in firsts if isinstance(first, ast.Constant)}
    codes |= {name} if protocol.family.name == "deals" else set()
    assert codes <= protocol.family.glossary.rules.keys()


def test_the_legend_has_every_check(run):
    assert set(check_names()) <= set(re.findall(r"^\S+", run("check", "--legend").stdout, re.M))


def test_steps_explain_their_codes(run):
    moves, _, legend = run("stores", "dialogues/bluff.dlg", "--steps").stdout.partition("Legend")
    assert set(re.findall(r"TS\d+", moves)) == set(re.findall(r"TS\d+", legend)) != set()


def test_an_audit_explains_a_code_by_the_family_that_used_it(run):
    shown = run("audit", "dialogues/out-of-order.dlg", "dialogues/car-insurance.dlg").stdout
    assert "\nrank only what has been proposed (3.2)" in shown
    assert "Did every move keep to the protocol?" in shown and "vacuous" not in shown


def test_nothing_to_judge_holds_only_for_programs(tmp_path):
    result = ts.check(ts.load(ROOT.parent / WALK_AWAY))
    assert result.to_json()["checks"]["sincere"] == "holds"
    assert "'sincere': 'nothing to judge'" in str(result)
    assert re.search("nothing to judge: [^<]*sincere", notebook._result(result))
    audit = ts.audit(ROOT.parent / WALK_AWAY)
    assert next(iter(audit))["sincere"] == "holds"
    ts.report(audit, tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    [row] = json.loads(zlib.decompress(base64.b64decode(re.search('data-rows="(.*?)"', page)[1])))
    cells = dict(zip(re.findall('<th data-name="(.*?)"', page), row, strict=True))
    assert (cells["sincere"], cells["legal"]) == ("vacuous", "holds")


def test_a_headline_says_whose_side_was_judged(run):
    result, said = ts.check(ts.load(ROOT.parent / WALK_AWAY), agent="bob"), "side was judged"
    assert said in run("check", WALK_AWAY, "--agent", "bob").stdout.splitlines()[0]
    assert said in repr(result) and said in notebook._result(result)
    assert said not in run("check", WALK_AWAY).stdout
