"""The real logs, against verdicts that separate scripts computed."""

import csv
import shutil

import pytest

import trace_semantics as ts


def verdicts(transcript, conceding):
    result = ts.check(transcript)
    s3 = {finding.verdict for finding in result.findings if finding.rule == "S3"}
    return {
        **result.checks,
        "id": transcript.id,
        "outcome": result.outcome.status,
        "S3": "fails" if "fails" in s3 else "unknown" if s3 else "holds",
        "sincere-if-monotonic": ts.check(conceding).checks["sincere"],
    }


@pytest.mark.parametrize(
    "name", ["casino", "negotiation-arena", "llm-deliberation", "negmas", "geniusweb"]
)
def test_every_expected_row_agrees(shared, name):
    folder = shared / "corpora" / name
    pairs = zip(ts.load_all(folder), ts.load_all(folder, monotonic=True), strict=True)
    ours = {row["id"]: row for row in (verdicts(*pair) for pair in pairs)}
    with open(shared / "corpora" / "expected" / f"{name}.csv") as file:
        expected = [{k: v for k, v in row.items() if v} for row in csv.DictReader(file)]
    assert [{key: ours[row["id"]].get(key) for key in row} for row in expected] == expected
    assert len(ours) == len(expected)
    assert {row["legal"] for row in ours.values()} == {"holds"}


def test_conduct_in_the_arena(shared):
    ours = {t.id: ts.check(t).checks for t in ts.load_all(shared / "corpora" / "negotiation-arena")}
    with open(shared / "corpora" / "expected" / "conduct.csv") as file:
        expected = {row.pop("id"): row for row in csv.DictReader(file)}
    assert {id: {k: ours[id].get(k, "") for k in row} for id, row in expected.items()} == expected


def test_casino_utilities_are_the_points_scored(shared):
    for row in ts.audit(shared / "corpora" / "casino"):
        for agent in ("mturk_agent_1", "mturk_agent_2"):
            assert str(row[f"{agent}.utility"]) == row[f"{agent}.points_scored"]


def test_a_strict_minimum_would_undo_two_deliberation_deals(shared, tmp_path):
    """The figure in the manual. With whole scores, `>` is `>=` on a minimum one higher."""
    folder = shared / "corpora" / "llm-deliberation"
    shutil.copytree(folder, tmp_path / "strict", copy_function=shutil.copyfile)
    for sheet in (tmp_path / "strict" / "scores_files").iterdir():
        *scores, minimum = sheet.read_text().strip().splitlines()
        sheet.write_text("\n".join([*scores, str(int(minimum) + 1)]))
    ours, strict = ([row["outcome"] for row in ts.audit(f)] for f in (folder, tmp_path / "strict"))
    assert (ours.count("deal"), ours.count("no-deal"), strict.count("deal")) == (24, 8, 22)
