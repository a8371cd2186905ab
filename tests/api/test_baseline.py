import json
import math
import pickle
import random
import subprocess
import sys
from statistics import fmean, stdev

import pytest
from scipy import stats

import trace_semantics as ts
from trace_semantics.plugins import Measure

SALE = """protocol: latest-offer
issue price: 0..100
utility seller: 2 * price - 60
utility buyer: 50 - price
no-deal seller: 0
no-deal buyer: 0
{more}
seller: propose {{price: {price}}}
{end}
"""


def sale(path, price=40, **fields):
    """The seller's surplus is 2 * price - 60, and the buyer's 50 - price. No price is no deal."""
    path.parent.mkdir(parents=True, exist_ok=True)
    more = "\n".join(f"field {k.replace('_', '.')}: {v}" for k, v in fields.items())
    end = "buyer: accept" if price else "buyer: withdraw"
    path.write_text(SALE.format(price=price or 99, more=more, end=end))


@pytest.fixture
def sides(tmp_path):
    def make(new=(), old=()):
        for name, prices in ("new", new), ("old", old):
            for k, price in enumerate(prices):
                sale(tmp_path / name / f"s{k}.dlg", price, scenario=k)
        return tmp_path / "new", tmp_path / "old"

    return make


def compared(new, old, **how):
    summary = ts.audit(new, baseline=old, **how).summary
    json.dumps(summary, allow_nan=False)
    return summary["baseline"], summary["pairing"]


@pytest.mark.parametrize(
    ("how", "worth"),
    [
        ({}, lambda price: (price - 10) / 2),
        ({"per": "agent", "jobs": 2}, lambda price: (price - 10) / 2),
        ({"agent": "buyer", "pair": "scenario"}, lambda price: 50 - price),
    ],
)
def test_the_figures_are_scipys(sides, how, worth):
    draw = random.Random(1)
    prices = [[draw.randint(25, 55) * (draw.random() < p) for _ in range(30)] for p in (0.9, 0.6)]
    found, _ = compared(*sides(*prices), **how)
    new, old = ([worth(price) if price else 0 for price in side] for side in prices)
    test, steps = stats.ttest_rel(new, old), [a - b for a, b in zip(new, old, strict=True)]
    assert [found["surplus"][k] for k in ("pairs", "difference", "p", "low", "high")] == (
        pytest.approx([30, fmean(steps), test.pvalue, *test.confidence_interval()])
    )
    assert found["surplus"]["effect_size"] == pytest.approx(fmean(steps) / stdev(steps))
    moved = [bool(a) for a, b in zip(*prices, strict=True) if bool(a) != bool(b)]
    assert found["deal"]["p"] == pytest.approx(stats.binomtest(sum(moved), len(moved)).pvalue)
    assert found["deal"]["test"] == "exact McNemar test"
    assert all({"difference", "p"} <= change.keys() for change in found.values())


@pytest.mark.parametrize(
    ("new", "old", "expected"),
    [
        ([44], [40], (2, None, None)),
        ([40, 41], [40, 41], (0, 1, 0)),
        ([44, 45, 46], [40, 41, 42], (2, 0.25, None)),
    ],
)
def test_too_little_variation_gives_no_nan(sides, new, old, expected):
    found, _ = compared(*sides(new, old))
    assert tuple(found["surplus"][k] for k in ("difference", "p", "effect_size")) == expected


def test_the_worse_and_the_unpaired_are_named(sides, run):
    new, old = sides([0, 55, 44, 40, 40, 40], [40, 48, 40, 40, 40])
    (new / "s3.dlg").write_text("protocol: nonsense")
    (old / "s4.dlg").write_text("protocol: nonsense")
    _, pairing = compared(new, old)
    assert [entry["id"] for entry in pairing["worse"]] == ["s0", "s1"]
    assert "rational" in pairing["worse"][1]["fails"]
    assert {side: [e["why"] for e in es] for side, es in pairing["unpaired"].items()} == {
        "new": ["unreadable", "partner_not_judged", "no_partner"],
        "old": ["partner_not_judged", "unreadable"],
    }
    shown = run("audit", new, "--baseline", old).output
    assert "lost its deal; surplus 15 → 0" in shown
    assert "in the baseline: " in shown


def test_ids_made_distinct_on_one_side_still_pair(tmp_path):
    for name, price in {"new/a/x": 30, "new/b/x": 44, "old/b/x": 40}.items():
        sale(tmp_path / f"{name}.dlg", price)
    found, pairing = compared(tmp_path / "new", tmp_path / "old")
    assert found["surplus"]["difference"] == 2
    assert pairing["unpaired"] == {"new": [{"id": "a/x.dlg", "why": "no_partner"}], "old": []}


@pytest.mark.parametrize("own", [{}, {"id": "same"}])
def test_ids_made_of_the_files_name_still_pair(tmp_path, own):
    chat = json.dumps(own | {"messages": [{"role": "user", "content": "hello"}]}) + "\n"
    (tmp_path / "new.jsonl").write_text(chat * 3)
    (tmp_path / "old.jsonl").write_text(chat * 2)
    _, pairing = compared(tmp_path / "new.jsonl", tmp_path / "old.jsonl")
    assert (pairing["pairs"], pairing["unpaired_count"]) == (2, {"new": 1, "old": 0})


def test_runs_of_one_scenario_are_one_pair(sides):
    new, old = sides([40, 40], [40, 40])
    sale(new / "again.dlg", 48, scenario=0)
    for side in new, old:
        sale(side / "bare.dlg")
    found, pairing = compared(new, old, pair="scenario")
    assert (found["surplus"]["pairs"], found["surplus"]["difference"]) == (2, 1)
    assert pairing["averaged"] == 1
    assert pairing["unpaired"]["old"] == [{"id": "bare", "why": "no_key"}]


def test_no_pairs_is_said(sides, run):
    new, old = sides([40])
    sale(old / "other.dlg")
    assert compared(new, old)[0] == {}
    assert "nothing is compared" in run("audit", new, "--baseline", old).output


def test_values_that_are_missing_or_infinite_are_left_out(sides):
    def odd(result, agent):
        price = result.outcome.details["deal"]["price"]
        return {(41, "buyer"): None, (42, "buyer"): math.inf}.get((price, agent), len(agent))

    def wild(result):
        return {41: math.nan, 42: 10**400}.get(result.outcome.details["deal"]["price"], 1)

    own = [Measure("odd", "", odd, "agent"), Measure("wild", "", wild)]
    found, _ = compared(*sides([40, 41, 42], [40, 40, 40]), measures=own)
    assert (found["odd"]["pairs"], found["odd"]["difference"]) == (3, 0)
    assert (found["wild"]["pairs"], found["wild"]["left_out"]) == (1, 2)


def test_a_group_of_agents_meets_the_same_agents(tmp_path, run):
    for k in range(2):
        sale(tmp_path / f"new/{k}.dlg", 44 + k, seller_model="v2", buyer_model="rival")
        sale(tmp_path / f"old/{k}.dlg", 40, seller_model="v1", buyer_model="rival")
    _, pairing = compared(tmp_path / "new", tmp_path / "old", by="model")
    found = {g["values"][0]: g["baseline"]["surplus"]["difference"] for g in pairing["groups"]}
    assert found == {"v2": 9, "rival": -4.5}
    done = run("audit", tmp_path / "new", "--baseline", tmp_path / "old", "--by", "model")
    assert "what moved" in done.output


def test_slips_are_named(sides, run):
    new, old = sides([40], [40])
    (rows := old.parent / "old.csv").write_text("speaker,act,content\nann,propose,x\n")
    (broken := old.parent / "broken.dlg").write_text("protocol: nonsense")
    for flags, message in [
        (["--baseline", old, "--pair", "senario"], "did you mean scenario"),
        (["--pair", "scenario"], "no baseline"),
        (["--baseline", rows, "-o", rows], "would overwrite"),
        (["--baseline", rows, "--table", rows], "would overwrite"),
        (["--baseline", rows, "--agent", "buyer"], "no dialogue of the baseline has the agent"),
        (["--baseline", broken], "no dialogue of the baseline could be read"),
    ]:
        done = run("audit", new, *flags)
        assert (done.exit_code, message in done.output) == (2, True), done.output
    with pytest.raises(ts.InputError, match="would overwrite"):
        ts.audit(new, baseline=rows).write(rows)


def test_options_hold_for_both_sides_and_the_gate_for_the_new(sides, run):
    new, old = sides([40], [0])
    assert run("audit", new, "--baseline", old, "--require", "deal").exit_code == 0
    assert run("audit", old, "--baseline", new, "--require", "deal").exit_code == 1
    for side in new, old:
        (side / "s0.dlg").unlink()
        (side / "log.csv").write_text("who,act,content\nann,offer,x\nbob,fine,x\n")
    found, _ = compared(new, old, columns=["speaker=who"], acts=["offer=propose,fine=accept"])
    assert found["deal"]["old"] == found["deal"]["new"] == 1


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("t.csv", "surplus,3.0,"),
        ("t.md", "| surplus | 2 | 15 | 18 | +3 |"),
        ("t.tex", "surplus & 2 &"),
    ],
)
def test_the_table_is_of_changes_and_no_dialogue(sides, run, name, row):
    new, old = sides([44, 48], [40, 40])
    for _ in range(2):
        assert run("audit", new, "--baseline", old, "--table", new / name).exit_code == 0
    assert row in (new / name).read_text(encoding="utf-8")
    assert "unpaired" not in run("audit", new, "--baseline", old).output


def test_the_legend_defines_every_measure(sides, run, tmp_path):
    new, old = sides([44, 48], [40, 40])
    said = run("audit", new, "--baseline", old, "--table", tmp_path / "changes.md").output
    legend = " ".join(said.rpartition("\nlegend")[2].split())
    lines = (tmp_path / "changes.md").read_text(encoding="utf-8").splitlines()
    meanings = dict(line[4:].split("**: ") for line in lines if line.startswith("- **"))
    assert meanings["legal"] == "yes to: Did every move keep to the protocol?"
    assert "the check holds" not in meanings.values()
    for name in compared(new, old)[0]:
        assert f"{name} {meanings[name]}" in legend


def test_a_comparison_survives_pickling(sides):
    found = ts.audit((both := sides([44], [40]))[0], baseline=both[1], pair="scenario")
    assert pickle.loads(pickle.dumps(found)).summary == found.summary


def test_a_plain_audit_imports_no_scipy(sides):
    code = "import sys, trace_semantics as t; t.audit(sys.argv[1]).summary; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, sides([40])[0]], text=True)
    assert "scipy" not in loaded.split()
