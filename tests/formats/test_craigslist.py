import json
from pathlib import Path

import pytest

import trace_semantics as ts

FAULT = Path(__file__).parents[1] / "faults" / "cocoa-json" / "a.json"
BUYER, SELLER = 0, 1


def record(*events, **changes):
    logged = [
        {"agent": agent, "action": action, "data": data[0] if data else None}
        for agent, action, *data in events
    ]
    return {**json.loads(FAULT.read_text())[0], "outcome": None, "events": logged, **changes}


def offer(agent, price):
    return agent, "offer", {"price": price, "sides": ""}


def price(transcript):
    trace = ts.check(transcript).to_json()
    assert trace["checks"]["legal"] == "holds"
    return (trace["outcome"].get("deal") or {}).get("price")


@pytest.fixture
def load(tmp_path):
    def loaded(dialogue):
        (tmp_path / "a.json").write_text(json.dumps([dialogue]))
        return ts.load(tmp_path / "a.json")

    return loaded


def test_a_plain_sale():
    transcript = ts.load(FAULT)
    assert (transcript.id, price(transcript), transcript.warnings) == ("C_a", 170, ())
    assert transcript.moves[0].words == "Would 170 do?"
    wanted = {"listing_price": "200", "buyer.target": "140", "category": "bike"}
    assert wanted.items() <= transcript.fields.items()
    assert ts.check(transcript).checks["rational"] == "unknown"


CROSSED = (offer(BUYER, 150), offer(SELLER, 180))


@pytest.mark.parametrize(
    ("events", "deal", "warning"),
    [
        ([*CROSSED, (BUYER, "accept")], 180, ""),
        ([*CROSSED, (SELLER, "accept")], 150, ""),
        ([*CROSSED, (SELLER, "accept"), (BUYER, "accept")], 150, "after the end"),
        ([*CROSSED, (SELLER, "reject")], None, ""),
        ([*CROSSED, (BUYER, "reject"), (SELLER, "accept")], 150, ""),
        ([(BUYER, "accept"), offer(SELLER, 180)], 180, "before the offer"),
        ([(BUYER, "accept"), offer(SELLER, 180), (BUYER, "reject")], None, "answers no offer"),
        ([offer(BUYER, 150), (BUYER, "accept")], None, "answers no offer"),
        ([(BUYER, "reject"), (SELLER, "quit")], None, "answers no offer"),
        ([(BUYER, "quit"), (BUYER, "message", "bye"), (SELLER, "quit")], None, "after the end"),
        ([(BUYER, "typing")], None, "no move of the game"),
        ([offer(SELLER, 450.5), (BUYER, "accept")], 450.5, ""),
        ([offer(SELLER, "$1,200"), (BUYER, "accept")], 1200, ""),
        ([offer(SELLER, 180)], None, ""),
        ([offer(1.0, 180), ("0", "accept")], 180, ""),
        ([], None, ""),
    ],
)
def test_endings(load, events, deal, warning):
    transcript = load(record(*events))
    assert price(transcript) == price(ts.loads(ts.dumps(transcript))) == deal
    assert ts.check(transcript).to_json()["outcome"]["status"] == ("deal" if deal else "no-deal")
    assert [warning in text for text in transcript.warnings] == [True] * bool(warning)


@pytest.mark.parametrize("absurd", [None, "", "lots", -5, 1e30, float("nan"), float("inf"), [1]])
def test_an_absurd_price_costs_only_its_offer(load, absurd):
    transcript = load(record(offer(BUYER, absurd), offer(SELLER, 180), (BUYER, "accept")))
    assert price(transcript) == 180
    assert "lies outside" in transcript.warnings[0]


def test_the_events_prevail_over_the_outcome(load):
    outcome = {"reward": 1, "offer": {"price": 170.0}}
    transcript = load(record(offer(SELLER, 180), (BUYER, "accept"), outcome=outcome))
    assert price(transcript) == 180
    assert transcript.warnings == (
        "the events give a deal at 180, but the outcome records a deal at 170",
    )


def test_roles_come_from_the_scenario_and_a_listing_may_lack_its_price(load):
    sides = [{"personal": {"Role": role}} for role in ("seller", "buyer")]
    transcript = load(record(offer(0, 9000), (1, "accept"), scenario={"kbs": sides}))
    assert (transcript.moves[0].speaker, price(transcript)) == ("seller", 9000)
    assert not transcript.warnings


def test_a_broken_dialogue_costs_no_other(tmp_path):
    lines = [record(), record((2, "quit"), uuid="C_b"), None]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    good, stranger, null = ts.audit(tmp_path)
    assert not good.get("error")
    assert "neither agent 0 nor 1" in stranger["error"]
    assert "not in the expected form" in null["error"]


def test_every_recorded_ending_of_the_sample(shared, load):
    for dialogue in json.loads((shared / "corpora/craigslist/dev.json").read_text()):
        outcome = dialogue["outcome"]
        assert price(load(dialogue)) == (outcome["offer"]["price"] if outcome["reward"] else None)
