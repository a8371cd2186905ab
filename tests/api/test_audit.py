import csv
import json
import math
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.corpus import records, rows, spool
from trace_semantics.corpus.intervals import Mean, Rate

SALE = """protocol: latest-offer
issue price: 0..100
issue wrap: plain, gift
utility seller: price - {cost}
utility buyer: 50 - price + wrap{{plain: 0, gift: 4}}
no-deal seller: 0
no-deal buyer: 0
field seller.model: {seller}
field buyer.model: {buyer}
field shop: {shop}
seller: propose {{price: {price}, wrap: {wrap}}}
buyer: accept
"""
DIALOGUES = Path(__file__).parent.parent.parent / "dialogues"


def sale(path, price=40, wrap="gift", cost=30, seller="big", buyer="small", shop="north"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(SALE.format(**locals()))


@pytest.fixture
def sales(tmp_path):
    folder = tmp_path / "sales"
    sale(folder / "may" / "fair.dlg")
    sale(folder / "may" / "plain.dlg", wrap="plain", seller="small", buyer="big")
    sale(folder / "june" / "dear.dlg", price=70, shop="south")
    sale(folder / "june" / "hopeless.dlg", price=60, cost=60, shop="south")
    return folder


def groups(found):
    return {tuple(group["values"]): group for group in found.summary["by"]["groups"]}


def test_value_left_and_lost(sales):
    values = {row["id"]: (row["left_on_table"], row["loss"]) for row in ts.audit(sales)}
    assert values == {"fair": (0, 0), "plain": (4, 0), "dear": (0, 16), "hopeless": (0, 6)}
    summary = ts.audit(sales).summary
    assert [row["id"] for row in summary["worst"]] == ["dear", "hopeless", "plain"]
    assert [row["id"] for row in ts.audit(sales).worst(2)] == ["dear", "hopeless"]
    found = ts.audit(sales)
    assert found.ranked()[:2] == found.worst(2) and len(found.ranked()) == len(list(found))
    assert found.transcripts(["dear"]) == [ts.load(sales, id="dear")]
    assert summary["per_dialogue"]["rules"]["S3"]["count"] == 2
    assert summary["per_dialogue"]["means"]["left_on_table"]["mean"] == pytest.approx(1)


def test_vacuous_checks_are_left_out_of_rates(sales):
    checks = ts.audit(sales).summary["per_dialogue"]["checks"]
    assert (checks["sincere"]["of"], checks["sincere"]["vacuous"]) == (0, 4)
    assert (checks["rational"]["count"], checks["rational"]["of"]) == (2, 4)


def test_blame_lands_on_the_party(sales):
    own = {(row["id"], row["role"]): row for row in ts.audit(sales, per="agent")}
    keys = ("model", "surplus", "rational", "serious", "rules", "deal_possible")
    assert [own["dear", "buyer"][k] for k in keys] == ["small", -16, "fails", "fails", "S3", True]
    assert [own["dear", "seller"][k] for k in keys] == ["big", 40, "holds", "holds", "", True]
    assert own["hopeless", "buyer"]["deal_possible"] is False


def test_by_an_agents_field_counts_agents(sales):
    found = ts.audit(sales, by="model")
    assert found.summary["by"]["per"] == "agent"
    holds = {key: g["checks"]["rational"]["rate"] for key, g in groups(found).items()}
    assert holds == {("big",): 1, ("small",): 0.5}


def test_by_a_field_or_folder_counts_dialogues(sales):
    assert {k: g["rows"] for k, g in groups(ts.audit(sales, by=["folder", "shop"])).items()} == {
        ("june", "south"): 2,
        ("may", "north"): 2,
    }
    with pytest.raises(ts.InputError, match="did you mean shop"):
        ts.audit(sales, by="shpo").summary  # noqa: B018


def test_intervals_match_the_textbook():
    assert [round(Rate(8, 10, 10).to_json()[end], 4) for end in ("low", "high")] == [0.4902, 0.9433]
    for values, t in ([1, 3], 12.7062), (range(7), 2.4469), (range(31), 2.0423):
        mean, centre, n = Mean(), sum(values) / len(values), len(values)
        for value in values:
            mean.add(value)
        error = math.sqrt(sum((v - centre) ** 2 for v in values) / (n - 1) / n)
        assert mean.to_json()["high"] == pytest.approx(centre + t * error, rel=1e-3)


def test_a_broken_file_costs_no_other_row(sales):
    (sales / "may" / "cut.json").write_text('{"chat_logs": [')
    (sales / "may" / "gone.dlg").symlink_to("nowhere")
    errors = {row["id"]: "error" in row for row in ts.audit(sales, per="agent", by="model")}
    assert [id for id in errors if errors[id]] == ["cut", "gone"] and len(errors) == 6


def test_a_fault_of_ours_costs_no_other_row(sales, monkeypatch):
    monkeypatch.setattr(records, "replay", lambda t: 1 / 0 if t.id == "dear" else ts.replay(t))
    assert [row["id"] for row in ts.audit(sales) if "error" in row] == ["dear"]


def test_ids_that_collide_become_paths(sales):
    sale(sales / "june" / "fair.dlg")
    ids = [row["id"] for row in ts.audit([sales, sales / "may"])]
    assert ids == ["dear", "june/fair.dlg", "hopeless", "may/fair.dlg", "plain"]
    assert ids == [transcript.id for transcript in ts.load_all(sales)]


def test_formulas_stay_text_in_a_spreadsheet(tmp_path):
    sale(tmp_path / "=a.dlg", shop="=1+1", seller="-5", buyer="@x")
    ts.audit(tmp_path / "=a.dlg").write(tmp_path / "rows.csv")
    [row] = csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    cells = [row[key] for key in ("id", "shop", "seller.model", "buyer.model")]
    assert cells == ["'=a", "'=1+1", "-5", "'@x"]


def test_json_lines_are_the_rows(sales, run):
    for _ in range(2):  # the second run meets the first one's rows
        assert run("audit", sales, "-o", sales / "rows.jsonl").exit_code == 0
    lines = (sales / "rows.jsonl").read_text().splitlines()
    assert list(map(json.loads, lines)) == list(ts.audit(sales))
    assert len(lines) == 4


def test_a_failed_run_leaves_the_earlier_file(sales, tmp_path, run, monkeypatch):
    (output := tmp_path / "rows.csv").write_text("earlier")
    monkeypatch.setattr(rows, "MAX_COLUMNS", 3)
    assert run("audit", sales, "-o", output).exit_code == 2
    assert run("audit", output, "-o", output).exit_code == 2
    assert output.read_text() == "earlier" and sorted(os.listdir(tmp_path)) == ["rows.csv", "sales"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe to hold the run")
def test_an_interrupted_run_leaves_the_earlier_file(sales, tmp_path):
    (output := tmp_path / "rows.csv").write_text("earlier")
    os.mkfifo(sales / "slow.dlg")
    command = [sys.executable, "-m", "trace_semantics", "audit", sales, "-o", output]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE) as process,
        open(sales / "slow.dlg", "w"),
    ):
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode and output.read_text() == "earlier"


def test_jobs_give_the_same_rows(sales):
    (sales / "bad.dlg").write_text("ann: propse x")
    paths = [sales, DIALOGUES]
    assert list(ts.audit(paths, jobs=2, per="agent")) == list(ts.audit(paths, per="agent"))


def test_a_cluster_gives_the_same_rows(sales):
    distributed = pytest.importorskip("distributed")
    (sales / "bad.json").write_text("{")
    paths = [sales, DIALOGUES]
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert list(ts.audit(paths, scheduler=cluster.scheduler_address)) == list(ts.audit(paths))


@pytest.mark.parametrize("per", ["dialogue", "agent", "move"])
@pytest.mark.parametrize("held", [0, 12])
def test_rows_are_the_same_wherever_they_wait_and_however_they_are_run(monkeypatch, per, held):
    usual = ts.audit(DIALOGUES, per=per)
    monkeypatch.setattr(spool, "_HELD", held)
    monkeypatch.setattr(records, "_MOVES_IN_A_RUN", held)
    found = ts.audit(DIALOGUES, per=per)
    assert not [row["error"] for row in usual if "error" in row]
    assert list(found) == list(usual) == list(pickle.loads(pickle.dumps(found)))
    assert found.summary == usual.summary


def test_changing_a_row_leaves_the_audit_alone(sales):
    found = ts.audit(sales)
    for row in (*found, *found.worst(4), *found.ranked()):
        row["deal"].clear()
    assert sorted(row["deal"]["price"] for row in found) == [40, 40, 60, 70]
