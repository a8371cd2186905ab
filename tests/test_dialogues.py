"""Every example in dialogues/ gives the results that tests/cases.json lists."""

import json
from pathlib import Path

import pytest

import trace_semantics as ts

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text())
EXAMPLES = sorted((HERE.parent / "dialogues").glob("*.dlg"))


def covers(actual, expected):
    """Objects may have more keys, and lists are sets, though an arrow is an ordered pair."""
    if isinstance(expected, dict):
        return all(key in actual and covers(actual[key], part) for key, part in expected.items())
    if isinstance(expected, list):
        same = [
            any(covers(a, e) if isinstance(e, dict) else a == e for a in actual) for e in expected
        ]
        return len(actual) == len(expected) and all(same)
    return actual == expected


def assert_case(run, folder, case, expected):
    stem, *flags = case.split()
    for command in ("check", "stores", "explore"):
        if command in expected:
            printed = json.loads(run(command, f"{folder}/{stem}.dlg", "--json", *flags).stdout)
            assert covers(printed, expected[command]), (case, printed)
    if "failing_times" in expected:
        findings = json.loads(run("check", f"{folder}/{stem}.dlg", "--json", *flags).stdout)[
            "findings"
        ]
        for check, times in expected["failing_times"].items():
            failing = {
                f["time"] for f in findings if (f["check"], f["verdict"]) == (check, "fails")
            }
            assert failing == set(times), case


@pytest.mark.parametrize("case", CASES)
def test_example(run, case):
    assert_case(run, "dialogues", case, CASES[case])


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_example_is_listed_and_reads_back(path):
    assert path.stem in CASES
    transcript = ts.load(path)
    again = ts.loads(ts.dumps(transcript))
    assert again.protocol == transcript.protocol
    assert [m._replace(line=0) for m in again.moves] == [
        m._replace(line=0) for m in transcript.moves
    ]
    assert ts.dumps(again) == ts.dumps(transcript)
