import json

import pytest

import trace_semantics as ts


def camper(*ranked):
    return {"value2issue": dict(zip(("High", "Medium", "Low"), ranked, strict=True))}


def record(id, food="1"):
    deal = {
        "issue2youget": {"Water": "3", "Food": food, "Firewood": "0"},
        "issue2theyget": {"Food": "2", "Firewood": "3", "Water": "0"},
    }
    return {
        "dialogue_id": id,
        "chat_logs": [
            {"id": "mturk_agent_1", "text": "Hello! ", "task_data": {}},
            {"id": "mturk_agent_2", "text": "Submit-Deal", "task_data": deal},
            {"id": "mturk_agent_1", "text": "Accept-Deal", "task_data": {"data": "accept_deal"}},
        ],
        "participant_info": {
            "mturk_agent_1": camper("Firewood", "Food", "Water"),
            "mturk_agent_2": camper("Water", "Food", "Firewood"),
        },
    }


@pytest.fixture
def corpus(tmp_path):
    records = [record(7), record(8, food="2"), {"dialogue_id": 9, "chat_logs": []}, None]
    (tmp_path / "camp.json").write_text(json.dumps(records))
    (tmp_path / "LICENSE").write_text("Not a dialogue.")
    return tmp_path


def test_you_is_whoever_submits(corpus):
    result = ts.check(ts.load(corpus, id="7")).to_json()
    assert result["outcome"]["deal"] == {"food_to_1": 2, "water_to_1": 0, "firewood_to_1": 3}
    assert result["utilities"] == {"mturk_agent_1": 23, "mturk_agent_2": 19}


def test_a_broken_dialogue_costs_no_other_row(corpus):
    good, uneven, partial, null = ts.audit(corpus)
    assert good["pareto-space"] == "holds"
    assert "divides Food as 2 and 2" in uneven["error"]
    assert "dialogue 9 has no 'participant_info'" in partial["error"]
    assert "not in the expected form" in null["error"]


def test_one_dialogue_has_to_be_picked(corpus):
    with pytest.raises(ts.InputError, match="pick one with --id"):
        ts.load(corpus)
    with pytest.raises(ts.InputError, match="no dialogue has the id 70"):
        ts.load(corpus, id="70")
