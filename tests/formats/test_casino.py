import csv
import json
from pathlib import Path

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
    assert (uneven["outcome"], uneven["rational"]) == ("deal", "unknown")
    assert "dialogue 9 has no 'participant_info'" in partial["error"]
    assert "not in the expected form" in null["error"]


def test_one_dialogue_has_to_be_picked(corpus):
    with pytest.raises(ts.InputError, match="pick one with --id"):
        ts.load(corpus)
    with pytest.raises(ts.InputError, match="no dialogue has the id 70"):
        ts.load(corpus, id="70")


HUB = Path(__file__).parents[1] / "faults" / "casino-hub-forms" / "a.jsonl"
WORDS = 'It\'s "odd": array([nan], dtype=object) } { \\ é' + " and so on" * 20_000


@pytest.mark.parametrize("food", ["2", "", None, "lots", "1/0"])
def test_an_uneven_split_costs_only_its_own_value(tmp_path, food):
    dialogue = record(1)
    dialogue["chat_logs"].insert(1, record(1, food)["chat_logs"][1])
    (tmp_path / "a.json").write_text(json.dumps(dialogue))
    transcript = ts.load(tmp_path / "a.json")
    assert "lies outside" in transcript.warnings[0]
    assert ts.check(ts.loads(ts.dumps(transcript))).checks["rational"] == "holds"


@pytest.mark.parametrize(
    "form", ["lines.json", "columns.json", "a.parquet", "python.csv", "numpy.csv", "json.tsv"]
)
def test_every_export_reads_alike(tmp_path, form):
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    records = [json.loads(line) for line in HUB.read_text().splitlines()]
    records[0]["chat_logs"][0]["text"] = WORDS
    (tmp_path / "plain.json").write_text(json.dumps(records))
    frame, path = pandas.DataFrame(records), tmp_path / form
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_json(tmp_path / "lines.json", orient="records", lines=True)
    frame.to_json(tmp_path / "columns.json")
    frame.to_csv(tmp_path / "python.csv")
    frame.map(json.dumps).to_csv(tmp_path / "json.tsv", sep="\t")
    pandas.read_parquet(tmp_path / "a.parquet").to_csv(tmp_path / "numpy.csv", index=False)
    ours, plain = (list(ts.load_all(file)) for file in (path, tmp_path / "plain.json"))
    assert [(t.moves, t.fields) for t in ours] == [(t.moves, t.fields) for t in plain]
    assert [t.id for t in ours] == [f"{path.stem}-1", f"{path.stem}-2"]
    assert [row["outcome"] for row in ts.audit(path)] == ["deal", "deal"]


@pytest.mark.parametrize("torn", [0, 1, 2])
def test_a_torn_line_costs_only_itself(tmp_path, torn):
    lines = HUB.read_text().splitlines()
    lines.insert(torn, lines[0][:200])
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    (tmp_path / "dataset_info.json").write_text('{"features": {"chat_logs": []}}')
    rows = list(ts.audit(tmp_path))
    assert f"a.jsonl:{torn + 1}" in rows.pop(torn)["error"]
    assert [row["outcome"] for row in rows] == ["deal", "deal"]


@pytest.mark.parametrize("cell", ["list(range(0))", "[{'id': 1", "(" * 9999, "[1] * 9"])
def test_a_cell_is_never_run(tmp_path, cell):
    people = record(1)["participant_info"]
    rows = [("chat_logs", "participant_info"), (cell, people), (record(1)["chat_logs"], people)]
    with open(tmp_path / "a.csv", "w", newline="") as file:
        csv.writer(file).writerows(rows)
    bad, good = ts.audit(tmp_path)
    assert "a.csv:2" in bad["error"]
    assert "not plain data" in bad["error"]
    assert good["outcome"] == "deal"
