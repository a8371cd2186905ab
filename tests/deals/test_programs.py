"""`pareto-space` on large linear problems, and the outcome that it names."""

from fractions import Fraction
from pathlib import Path

import pytest

import trace_semantics as ts
from tests.deals.markets import linear
from tests.deals.test_space import haggle, space
from trace_semantics.deals.measures import deal_possible, left_on_table
from trace_semantics.deals.utility import highs

FAULTS = Path(__file__).parents[1] / "faults" / "numbers"
KINDS = [["real"], ["long"], ["real", "long", "table"]]


def digits(finding):
    return max(len(str(value)) for value in finding.details["better"].values())


@pytest.mark.parametrize("name", ["eight-shares", "salary-bonus", "long-digits"])
def test_the_reported_faults(name):
    verdict, [finding] = space((FAULTS / f"{name}.dlg").read_text())
    assert verdict == "fails"
    assert digits(finding) <= 6


def test_shortening_leaves_the_value_on_the_table_whole():
    result = ts.check(ts.load(FAULTS / "long-digits.dlg"))
    assert left_on_table(result) == pytest.approx(49 + 37 * 7 / 17 - 47.5, rel=1e-12)


@pytest.mark.parametrize("kinds", KINDS, ids="-".join)
def test_fifty_issues_and_six_parties(kinds):
    text, gains = linear(1, kinds)
    verdict, [finding] = space(text)
    found = gains(finding.details["better"])
    assert verdict == "fails"
    assert min(found) >= 0 < max(found)
    assert digits(finding) <= 9
    assert space(linear(1, kinds, deal="best")[0])[0] == "holds"


def test_a_gain_that_floats_cannot_see():
    issues = dict.fromkeys("wxyz", "0.0..1.0")
    bob = "-w - x - y - z * (1 - 10^-30)"
    assert haggle(issues, "w + x + y + z", bob, [0.5] * 4)[0] == "fails"


def test_integers_can_forbid_what_fractions_allow():
    issues = dict.fromkeys("xy", "0..1000000")
    ann, bob = "2000003 * x - 2000001 * y", "2000002 * y - 2000003 * x"
    assert haggle(issues, ann, bob, [5, 5])[0] == "holds"


def test_a_solver_that_is_wrong_changes_nothing(monkeypatch):
    monkeypatch.setattr(highs, "best_whole", lambda *_: highs.Advice(None, complete=True))
    monkeypatch.setattr(highs, "basis", lambda g, _, __, box: (range(len(box) + len(g)), []))
    issues = dict.fromkeys("xy", "0..100000")
    _, [finding] = haggle(issues, "3 * x - 2 * y", "3 * y - 4 * x", [7, 9])
    assert sum(finding.details["gains"].values()) == 33_330


def test_an_improvement_with_no_room_is_still_written_in_decimals():
    text = """issue x: 0.0..1.0\nissue y: 0.0..1.0
        utility a: 3 * x - y\nutility b: y - 3 * x\nutility c: y
        a: propose {x: 0, y: 0}\nb: accept\nc: accept"""
    _, [finding] = space(text)
    x, y = (Fraction(str(value)) for value in finding.details["better"].values())
    assert 3 * x == y >= Fraction("0.9999")
    assert digits(finding) <= 9


def test_an_improvement_that_no_decimal_can_write_is_a_fraction():
    text = """issue x: 0.0..1.0\nissue y: 0..1
        utility a: 3 * x - y\nutility b: y - 3 * x\nutility c: y
        a: propose {x: 0, y: 0}\nb: accept\nc: accept"""
    assert space(text)[1][0].message.startswith("{x: 1/3, y: 1} beats")


@pytest.mark.parametrize(("floor", "expected"), [(150_000, True), (150_001, False)])
def test_a_deal_that_only_ties_is_possible(floor, expected):
    text = f"""issue x: 0..100000\nissue y: 0..100000\nagents: a, b
        utility a: x + y\nutility b: -x - y\nno-deal a: {floor}\nno-deal b: -150000\nend"""
    assert deal_possible(ts.replay(ts.loads(text))) is expected


@pytest.mark.parametrize("name", ["eight-shares", "salary-bonus"])
def test_the_plot_has_the_true_frontier_and_the_better_outcome(name):
    from trace_semantics.deals.views.outcomes import outcomes
    from trace_semantics.viewing import Focus

    trace = ts.replay(ts.load(FAULTS / f"{name}.dlg"))
    series = outcomes(trace, Focus(at=2, agents=("s", "b"))).series
    assert {"Pareto frontier", "beats the deal"} <= {s.name.partition(":")[0] for s in series}
