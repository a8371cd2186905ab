"""The runs of Diners' Discourse: two dialogues after every move, and 132 single moves."""

import json
from dataclasses import replace

import pytest

import trace_semantics as ts
from tests.test_dialogues import assert_case
from trace_semantics.deliberation.actions import game
from trace_semantics.dialogue.envelope import make_move

KINDS = ("persuasion", "deliberation")
CORRECTED = {117: "ended", 119: "ended"}
"""The program takes these two retractions after the end (its defect 8), and we refuse them."""


def recorded(shared, name):
    return json.loads((shared / "readings" / "data" / f"diners_{name}.json").read_text())


def loaded(shared, kind):
    return ts.load(shared / "cases" / f"diners-{kind}.dlg")


@pytest.mark.parametrize("kind", KINDS)
def test_expected(run, shared, kind):
    cases = json.loads((shared / "cases" / "expected.json").read_text())["cases"]
    assert_case(run, shared / "cases", f"diners-{kind}", cases[f"diners-{kind}"])


@pytest.mark.parametrize("kind", KINDS)
def test_every_store_after_every_move(shared, kind):
    trace = ts.replay(loaded(shared, kind))
    moves = recorded(shared, "dialogues")["dialogues"][kind]["moves"]
    for step, move in zip(trace.steps, moves, strict=True):
        stores = ts.stores(trace, at=move["n"])
        assert {a: s["commitments"] for a, s in stores["agents"].items()} == move["stores_after"]
        assert stores.get("agreed_rule") == move.get("agreed_rule_body_after")
        assert (step.after.ended is not None) == move["over"]


def test_probes(shared, monkeypatch):
    monkeypatch.setattr(game, "MOST_TRIED", 0)  # the moves to offer instead take most of the time
    traces = {kind: ts.replay(loaded(shared, kind)) for kind in KINDS}
    probes = recorded(shared, "probes")["cases"]
    assert len(probes) == 132
    for number, probe in enumerate(probes):
        trace, time = traces[probe["dialogue"]], probe["after_move"]
        reasons = f" since {', '.join(probe['reasons'])}" if "reasons" in probe else ""
        act, before = probe["act"].replace("_", "-"), trace.state(time)
        move = make_move(
            trace.protocol.language, time + 1, probe["speaker"], act, probe["content"] + reasons
        )
        after, breaches = trace.protocol.game.step(before, move)
        broken = [breach.rule for breach in breaches]
        if number in CORRECTED:
            assert (probe["legal"], broken, after) == (True, [CORRECTED[number]], before)
            # But for the end, the move is as recorded.
            after, broken = trace.protocol.game.step(replace(before, ended=None, deal=None), move)
        if not probe["legal"]:
            assert probe["reason"].replace("_", "-") in broken and after is before, number
            continue
        assert not broken, number
        for change, key in (("added", "added"), ("dropped", "removed")):
            items = [(c.agent, c.item) for c in after.changes if c.agent and c.change == change]
            assert items == [(probe["speaker"], item) for item in probe[key]], number
        assert list(map(str, after.conditions)) == probe.get("agreed_rule_body_after", []), number


def test_why_and_since(shared):
    lines = ts.dumps(replace(t := loaded(shared, "persuasion"), moves=t.moves[:4]))
    rule = "quality(X,good) <- recommended(X,Y), trustworthy(Y)"
    facts = ["recommended(thaiPalace,colleague)", "trustworthy(colleague)"]
    lines += "Jane: why quality(thaiPalace,good)\n"
    lines += f"Harry -> Jane: quality(thaiPalace,good) since ({rule}), {', '.join(facts)}"
    stores = ts.stores(ts.loads(lines))["agents"]
    assert stores["Jane"]["commitments"] == stores["Harry"]["commitments"][-3:] == [rule, *facts]


@pytest.mark.parametrize("kind", KINDS)
def test_play(shared, kind):
    played = ts.play(replace(loaded(shared, kind), moves=()), seed=2)
    result = ts.check(ts.loads(ts.dumps(played)))
    assert (result.outcome.status, result.checks["legal"]) == ("deal", "holds")
