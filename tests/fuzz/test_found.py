"""Each kind of fault that fuzzing, or trying the limits, has found."""

import copy
import json

import pytest

import trace_semantics as ts
from benchmarks.limit_cases import choosing, pwa, utility
from tests.fuzz.logs import LOGS
from tests.fuzz.test_fuzz import encoded
from trace_semantics.formats.dlg import reader as dlg


@pytest.mark.parametrize(
    ("format", "name", "path", "value", "says"),
    [
        ("jsonl-converted", "log.jsonl", [1, "target"], -1, "no move has the time -1"),
        ("jsonl-converted", "log.jsonl", [1, "target"], 10**16, "no move has the time"),
        ("geniusweb", "run.json", ["SAOPState", "connections", 0], None, "None cannot be the name"),
        ("geniusweb", "run.json", ["SAOPState", "connections", 0], "", "'' cannot be the name"),
        (
            "geniusweb",
            "a.json",
            ["LinearAdditiveUtilitySpace", "domain", "issuesValues", "days", "range", "low"],
            "1e99999999",
            "100 digits",
        ),
        (
            "geniusweb",
            "a.json",
            ["LinearAdditiveUtilitySpace", "domain", "issuesValues"],
            {"days": {"values": [2.5]}, "van": {"range": {"low": 0, "high": 10**12, "step": 1}}},
            "over 10,000 values",
        ),
        ("negmas", "scenario/domain.yml", ["issues", 0, "name"], "", "'' cannot be the name"),
        ("negmas", "scenario/domain.yml", ["issues", 0, "values", 1], 10**100, "100 digits"),
        ("negmas", "outcome_stats.yaml", ["utilities", 0], 10**400, "too large"),
    ],
    ids=lambda value: f"{value!s:.20}",
)
def test_a_log_holds_nothing_that_a_transcript_cannot(tmp_path, format, name, path, value, says):
    files = copy.deepcopy(LOGS[format])
    parent = files[name]
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    if isinstance(value, dict):  # new issues, which the old bids do not fit
        files["run.json"]["SAOPState"]["actions"] = []
    for each, content in files.items():
        (tmp_path / each).parent.mkdir(exist_ok=True)
        (tmp_path / each).write_bytes(encoded(each, content))
    with pytest.raises(ts.InputError, match=says):
        ts.load(tmp_path / next(iter(files)))


def test_a_float_meets_a_number_that_no_float_can_hold():
    text = utility("10^400 * (2 - x)", other="float(1 - x)")
    result = ts.check(ts.loads(text.replace("no-deal a: 0", "no-deal a: float(1)")))
    assert result.checks["rational"] == "holds"
    assert result.checks["pareto-space"] == "unknown"
    assert "too large for a float" in json.dumps(result.to_json())


@pytest.mark.parametrize("opening", ["(", "abs(", "-("])
def test_the_innermost_name_is_no_level_of_nesting(opening):
    def nested(depth):
        return utility(opening * depth + "x" + ")" * depth)

    most = 25 if opening == "-(" else 50
    assert ts.check(ts.loads(nested(most))).outcome.status == "deal"
    with pytest.raises(ts.InputError, match="more than 50 deep"):
        ts.loads(nested(most + 1))
    assert ts.loads(pwa("(" * 50 + "goal" + ")" * 50)).moves


def test_a_last_line_break_starts_no_line(monkeypatch):
    monkeypatch.setattr(dlg, "MAX_MOVES", 1)
    assert ts.loads("agents: a, b\n\n\n\na: say hello\n").moves
    with pytest.raises(ts.InputError, match="5 lines"):
        ts.loads("agents: a, b\n\n\n\n\na: say hello")


def test_players_rank_only_the_latest_proposals():
    offers = "".join(f"\n{'ab'[n % 2]}: propose p{n}" for n in range(20))
    trace = ts.replay(ts.loads(choosing(20) + offers))

    def ranked(moves):
        return {proposal for move in moves if move.act == "prefer" for proposal in move.content}

    assert ranked(trace.protocol.game.choices(trace.state(), 21)) == {
        f"p{n}" for n in range(14, 20)
    }
    assert len(ranked(trace.protocol.game.moves(trace.state(), 21))) == 20


def test_declared_proposals_count_against_the_limit():
    with pytest.raises(ts.InputError, match="at most 200 proposals"):
        ts.play(ts.loads(choosing(201)))


@pytest.mark.parametrize(("support", "faults"), [("p, p -> goal", 0), ("p, q", 1)])
def test_a_claimed_set_has_to_entail_its_conclusion(support, faults):
    text = f"{pwa('p', 'q', 'p -> goal')}\nb: why goal\nw: claim {{{support}}}"
    text = text.replace("believes b: ~goal", "believes b: r").replace("shared", "own")
    messages = [finding.message for finding in ts.check(ts.loads(text)).findings]
    assert sum("does not entail goal" in message for message in messages) == faults


def test_a_count_too_long_to_print_is_rounded(run, tmp_path):
    (path := tmp_path / "a.dlg").write_text(choosing(1))
    assert "about " in run("explore", path, "--depth", 10_000).output
    assert "e+" in json.loads(run("explore", path, "--depth", 10_000, "--json").output)["cut_short"]


def test_a_field_is_composed_whether_or_not_it_has_quotes():
    text = 'agents: a, b\nfield x: e\u0301\nfield y: "e\u0301"'
    assert ts.loads(text).fields == {"x": "\xe9", "y": "\xe9"}


def test_half_an_emoji_is_a_name_like_any_other():
    claim = ts.loads('protocol: prakken-2005\nagents: P, O\nP: claim "\ud83d"')
    assert ts.check(claim).checks["legal"] == "holds"
