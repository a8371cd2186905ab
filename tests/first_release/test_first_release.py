"""Files that the first release saved give the results that it gave. `remake.py` recorded both."""

import json

import pytest

from tests.first_release.remake import RESULTS, SAVED, observe
from trace_semantics.cli import main
from trace_semantics.formats.protocols import LATER_CHECKS

RECORDED = [json.loads(line) for line in RESULTS.read_text("utf-8").splitlines()]
WORDING = {"message", "warnings", "warned"}
"""What is said to people is not promised, and a later release may doubt more."""


def lost(old, new, at=""):
    """Where the new result does not contain the old. It may add keys, and later checks' items."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{at}/{key}", old[key], "missing"
            elif key == "vacuous" and isinstance(old[key], str):
                yield from lost(old[key].split(), new[key].split(), f"{at}/{key}")
            elif key not in WORDING:
                yield from lost(old[key], new[key], f"{at}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        new = [item for item in new if item in old or not of_a_later_check(item)]
        if len(old) != len(new):
            yield at, old, new
        else:
            for n, pair in enumerate(zip(old, new, strict=True)):
                yield from lost(*pair, f"{at}/{n}")
    elif old != (pytest.approx(new) if isinstance(new, float) else new):
        yield at, old, new


def of_a_later_check(item):
    return (item.get("check") if isinstance(item, dict) else item) in LATER_CHECKS


@pytest.mark.parametrize("old", RECORDED, ids=lambda old: old["command"])
def test_todays_result_contains_the_released_one(old, tmp_path, monkeypatch):
    monkeypatch.chdir(SAVED)
    assert list(lost(old, observe(main, old["command"], tmp_path))) == []


def test_only_additions_go_unnoticed():
    old = {"checks": {"legal": "holds"}, "findings": []}
    more = {"checks": {"legal": "holds", "discreet": "fails"}, "findings": [{"check": "discreet"}]}
    assert not list(lost(old, more))
    for change in (
        {"checks": {}},
        {"checks": {"legal": "fails"}},
        {"findings": [{"check": "legal"}]},
    ):
        assert list(lost(old, old | change))
