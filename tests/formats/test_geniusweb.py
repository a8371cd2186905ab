"""GeniusWeb sessions and their profiles."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import trace_semantics as ts


def profile(start, end, **more):
    days = {"lowValue": 1, "highValue": 4, "lowUtility": start, "highUtility": end}
    space = {
        "domain": {
            "issuesValues": {
                "van": {"values": ["small", "big"]},
                "days": {"range": {"low": 1, "high": 4, "step": 0.5}},
            }
        },
        "issueWeights": {"van": 0.4, "days": 0.6},
        "issueUtilities": {
            "van": {"DiscreteValueSetUtilities": {"valueUtilities": {"small": 0.5, "big": 1}}},
            "days": {"NumberValueSetUtilities": days},
        },
    }
    return {"LinearAdditiveUtilitySpace": space | more}


def action(kind, actor, days=2.5, **more):
    return {kind: {"actor": actor, "bid": {"issuevalues": {"van": "big", "days": days}}, **more}}


def session(folder, *actions, b=None):
    parties = {
        name: {"party": {"partyref": "pythonpath:my.Tough"}, "profile": f"file:{name}.json"}
        for name in "ab"
    }
    state = {"actions": actions, "connections": ["a", "b"], "partyprofiles": parties}
    (folder / "run.json").write_text(json.dumps({"SAOPState": state}))
    reserved = {"issuevalues": {"van": "small"}}
    (folder / "a.json").write_text(json.dumps(profile(0, 1, reservationBid=reserved)))
    if b:
        (folder / "b.json").write_text(json.dumps(b))
    return ts.load(folder)


def test_a_deal(tmp_path):
    read = session(tmp_path, action("Offer", "a"), action("Accept", "b"), b=profile(1, 0))
    for transcript in read, ts.loads(ts.dumps(read)):
        a, result = transcript.protocol.game.setup.private("a"), ts.check(transcript)
        assert a.utility({"van": "big", "days": Fraction(5, 2)}, 0) == Fraction(7, 10)
        assert a.no_deal({}, 0) == Fraction(1, 5)
        assert transcript.fields["a.model"] == "Tough"
        assert result.outcome.status == "deal"
        assert (result.checks["rational"], result.checks["pareto-space"]) == ("holds", "holds")


@pytest.mark.parametrize(
    ("more", "act"), [([], "end"), ([{"EndNegotiation": {"actor": "b"}}], "withdraw")]
)
def test_no_deal(tmp_path, more, act):
    transcript = session(tmp_path, action("Offer", "a"), *more)
    assert transcript.moves[-1].act == act
    assert ts.check(transcript).outcome.status == "no-deal"


@pytest.mark.parametrize(
    ("b", "why"),
    [
        (None, "not found"),
        ({"SumOfGroupsUtilitySpace": {}}, "SumOfGroups"),
        (profile(1, 0), "the utilities that the trace records"),
    ],
)
def test_unknown_utilities(tmp_path, b, why):
    session(tmp_path)
    if b:
        (tmp_path / "b.json").write_text(json.dumps(b))
    trace = json.loads((tmp_path / "run.json").read_text())["SAOPState"]
    trace["actions"] = [action("Offer", "a", utilities={"a": 0.7, "b": 0.1}), action("Accept", "b")]
    (tmp_path / "run.json").write_text(json.dumps(trace))
    transcript = ts.load(tmp_path / "run.json")
    [warning] = transcript.warnings
    assert warning.startswith("b's utility is unknown") and why in warning
    assert ts.check(transcript).checks["pareto-space"] == "unknown"


@pytest.mark.parametrize(
    ("bad", "message"),
    [(action("Offer", "a", None), "action 1: None is"), (action("Vote", "a"), "is a Vote")],
)
def test_bad_actions(tmp_path, bad, message):
    with pytest.raises(ts.InputError, match=message):
        session(tmp_path, bad)


def test_real_sessions_have_the_recorded_utilities(shared):
    for path in (shared / "corpora" / "geniusweb").glob("*/results_trace.json"):
        transcript, actions = ts.load(path), json.loads(path.read_text())["actions"]
        for move, wrapped in zip(transcript.moves, actions, strict=False):
            for agent, recorded in next(iter(wrapped.values()))["utilities"].items():
                ours = transcript.protocol.game.setup.private(agent).utility(move.content.values, 0)
                assert float(ours) == pytest.approx(recorded)


def test_a_value_keeps_its_worth_when_its_accent_is_a_character_of_its_own(tmp_path):
    session(tmp_path, action("Offer", "a"))
    (path := tmp_path / "a.json").write_text(path.read_text().replace("small", "le\\u0301ger"))
    assert ts.load(tmp_path).protocol.game.setup.private("a").no_deal({}, 0) == Fraction(1, 5)


def test_with_no_reservation_bid_any_deal_beats_none(tmp_path):
    leaves = {"EndNegotiation": {"actor": "b"}}
    read = session(tmp_path, action("Offer", "a"), leaves, b=profile(1, 0))
    for transcript in read, ts.loads(ts.dumps(read)):
        checks = ts.check(transcript).checks
        assert [checks[c] for c in ("serious", "pareto-private", "pareto-space")] == ["fails"] * 3


@pytest.mark.parametrize("bid", [{"van": "big", "days": 9}, {"van": "bus", "days": 2}, {"days": 2}])
def test_a_stray_offer_costs_neither_the_session_nor_a_utility(tmp_path, bid):
    stray = {"Offer": {"actor": "b", "bid": {"issuevalues": bid}, "utilities": {"a": 0, "b": 0}}}
    read = session(tmp_path, stray, action("Offer", "a"), action("Accept", "b"), b=profile(1, 0))
    [warning] = read.warnings
    assert "lies outside" in warning
    assert ts.check(ts.loads(ts.dumps(read))).checks["rational"] == "holds"


def test_side_files_are_no_dialogues():
    folder = Path(__file__).parents[1] / "faults" / "side-files-unreadable" / "a"
    assert [len(list(ts.load_all(path))) for path in (folder, folder / "results")] == [1, 1]
