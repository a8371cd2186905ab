"""The general framework: each rule kept and broken, the roles, and a literal model."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trace_semantics as ts
from tests.helpers import illegal


def read(text, agents="p, o"):
    return ts.loads(f"protocol: persuasion\nagents: {agents}\n" + text.replace("; ", "\n"))


def broken(text):
    return [(f.rule, f.time) for f in illegal(ts.check(read(text)))]


@pytest.mark.parametrize(
    ("rule", "start", "good", "bad"),
    [
        ("reply", "p: claim a", "o [1]: why a", "o [1]: why b"),
        ("reply", "p: claim a", "o [1]: claim ~a", "o [1]: ~a since b"),
        ("reply", "p: claim a; o: why a", "p [2]: a since b", "p [2]: c since b"),
        ("reply", "p: claim a; o: why a", "p [2]: claim b", "p [2]: retract b"),
        ("reply", "p: a since b", "o [1]: concede b", "o [1]: concede a"),
        ("reply", "p: a since b", "o [1]: c since d", "o [1]: question b"),
        ("reply", "p: question a", "o [1]: retract a", "o [1]: claim b"),
        ("reply", "p: retract a", "o: claim a", "o [1]: claim a"),
        ("own-move", "p: claim a", "o [1]: why a", "p [1]: why a"),
        ("target", "p: claim a", "o: why a", "o: why b"),
        ("target", "p: claim a; o: say hm", "o [1]: why a", "p [2]: why a"),
        ("ended", "p: claim a; o: concede a", "p: say good", "p: claim b"),
    ],
)
def test_rule(rule, start, good, bad):
    assert broken(f"{start}; {good}") == []
    assert broken(f"{start}; {bad}") == [(rule, start.count(";") + 2)]


@pytest.mark.parametrize(
    ("text", "status", "winners"),
    [
        ("proponent p: a", "open", {"a": []}),
        ("p: claim a; o: concede a", "open", {"a": []}),
        ("p: claim a; o: concede a; j: concede a", "won", {"a": ["p"]}),
        ("p: claim a; p: retract a", "won", {"a": ["o", "j"]}),
        ("neutral j; j: claim b; p: claim a; o: concede a", "won", {"a": ["p"]}),
        ("opponent o: a; j: claim a; o: concede a", "won", {"a": ["j"]}),
        ("topic: b; neutral j: b; p: claim a; o: claim b; p: concede b", "won", {"b": ["o"]}),
        ("proponent p: a; commitments p: a; neutral j; p: retract a", "won", {"a": ["o"]}),
        ("topics: a, b; neutral j; p: claim a; o: concede a", "open", {"a": ["p"], "b": []}),
        (
            "topics: a, b; neutral j; p: claim a; o: concede a; p: claim b; p: retract b",
            "split",
            {"a": ["p"], "b": ["o"]},
        ),
    ],
)
def test_outcome(text, status, winners):
    dialogue = read(text, "p, o, j")
    result = ts.check(dialogue)
    assert (result.outcome.status, result.checks["legal"]) == (status, "holds")
    assert {t: v["winners"] for t, v in result.outcome.details["topics"].items()} == winners
    assert ts.loads(ts.dumps(dialogue)).protocol == dialogue.protocol


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("proponent p: a; opponent p: a", "already proponent"),
        ("proponent p: a; proponent o: a", "nobody is left"),
        ("neutral o", "two agents"),
        ("proponent x: a", "not an agent"),
        ("proponent p: a; commitments p: ~a", "complement"),
        ("proponent p: a; commitments o: a", "cannot start"),
    ],
)
def test_bad_declarations(text, message):
    with pytest.raises(ts.InputError, match=message):
        read(text)


def test_there_is_no_list_of_moves():
    with pytest.raises(ts.InputError, match="any formula"):
        ts.explore(read("p: claim a"))


def test_the_chapters_case(shared):
    case = json.loads((shared / "readings/data/persuasion_cases.json").read_text())
    case = case["general_paul_olga"]
    for targets in (True, False):
        lines = []
        for m in case["moves"]:
            said = f"{m['act']} {m['content']}"
            if m["act"] == "since":
                said = f"{m['content']} since {', '.join(m['premises'])}"
            target = [m["target"]] if targets and m["target"] else ""
            lines.append(f"{m['speaker']} {target}: {said}")
        trace = ts.replay(read("; ".join(lines), "P, O"))
        replies = trace.protocol.game.replies(trace)
        assert [r.target for r in replies] == [m["target"] for m in case["moves"]]
        held = {a: sorted(s["commitments"]) for a, s in ts.stores(trace)["agents"].items()}
        assert held == case["final_commitments"]
        assert trace.outcome.details["winner"] == case["winner"]


def typical(act, f, earlier):
    _, was, g, premise = earlier
    other = g[1:] if g[0] == "~" else f"~{g}"
    return {
        "claim": (act, f) in [("why", g), ("concede", g), ("claim", other)],
        "why": act == "claim" or (act, f) in [("since", g), ("retract", g)],
        "since": act == "since" or (act in ("why", "concede") and f == premise),
        "question": (act, f) in [("claim", g), ("claim", other), ("retract", g)],
    }.get(was, False)


FORMULAS = st.sampled_from(["a", "~a", "b"])
ACTS = st.sampled_from(["claim", "why", "since", "concede", "retract", "question"])


@given(st.lists(st.tuples(st.sampled_from("po"), ACTS, FORMULAS, FORMULAS, st.integers(0, 30))))
def test_against_a_literal_model(moves):
    monitor = ts.Monitor(read("p: claim a"))
    made, held = {1: ("p", "claim", "a", None)}, {"p": {"a"}, "o": set()}
    for time, (who, act, f, premise, pick) in enumerate(moves, 2):
        target = list(made)[pick % len(made)]
        over = ("a" in held["p"]) == ("a" in held["o"])
        legal = not over and made[target][0] != who and typical(act, f, made[target])
        before = ts.dumps(monitor.transcript)
        found = monitor.push(who, act, f"{f} since {premise}" if act == "since" else f, target)
        assert legal == (not found)
        for line in found[0].details["instead"][:2] if found else ():
            again = ts.replay(ts.loads(before + line.replace("…", "z")))
            assert not again.steps[-1].breaches
        if legal:
            made[time] = who, act, f, premise
            held[who] |= {"claim": {f}, "concede": {f}, "since": {premise}}.get(act, set())
            held[who] -= {f} if act == "retract" else set()
        assert {a: set(s["commitments"]) for a, s in monitor.stores()["agents"].items()} == held
    trace = ts.replay(monitor.transcript)
    state = trace.state()
    assert hash(state) == hash(ts.replay(monitor.transcript).state())


def test_a_table_keeps_a_conclusion_that_starts_like_its_act(run, tmp_path):
    (tmp_path / "a.dlg").write_text(ts.dumps(read("p: sincere since b")))
    run("convert", tmp_path / "a.dlg", "-o", tmp_path / "a.csv")
    assert str(ts.load(tmp_path / "a.csv").moves[0].content) == "sincere since b"


def test_an_argument_is_not_any_move():
    with pytest.raises(ts.InputError, match="CONCLUSION since"):
        ts.Monitor(read("p: claim a")).push("o", "since", "why a")
