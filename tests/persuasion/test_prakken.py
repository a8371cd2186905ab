import json
from pathlib import Path

import pytest

import trace_semantics as ts
from tests.helpers import illegal
from trace_semantics.persuasion.prakken.family import replies
from trace_semantics.syntax import InputError
from trace_semantics.viewing import Focus, drawings
from trace_semantics.viewing.commitments import commitments
from trace_semantics.viewing.pages import MOST_ROWS

DIALOGUES = Path(__file__).parents[2] / "dialogues"
HEAD = "protocol: prakken-2005\nagents: P, O\n"
ARGUED = "P: claim r; O [1]: why r; P [2]: r since q, q =>[r2] r"
REBUTTED = f"{ARGUED}; O [3]: ~r since t, t =>[r4] ~r"


def read(moves):
    return ts.loads(HEAD + moves.replace("; ", "\n"))


def broken(moves):
    return [(finding.time, finding.rule) for finding in illegal(ts.check(read(moves)))]


@pytest.mark.parametrize(
    ("rule", "before", "good", "bad"),
    [
        ("opening", "", "O: claim r", "O: why r"),
        ("ended", "P: claim r; O [1]: concede r", "O: say fine", "O [1]: why r"),
        ("turn", ARGUED, "O [3]: why q", "P [2]: r since s"),
        ("target", ARGUED, "O [3]: why q", "O: why q"),
        ("target", ARGUED, "O [3]: why q", "O [9]: why q"),
        ("target", ARGUED, "O [3]: why q", "O [2]: retract r"),
        ("reply", ARGUED, "O [3]: concede r", "O [3]: why r"),
        ("reply", "P: claim r", "O [1]: why r", "O [1]: claim ~r"),
        ("reply", "P: claim r; O [1]: why r", "P [2]: r since q", "P [2]: s since q"),
        (
            "relevance",
            f"{ARGUED}; O [3]: why q; P [4]: retract q",
            "P [2]: r since s",
            "P [4]: q since s",
        ),
        ("relevance", f"{REBUTTED}; P [2]: r since s", "O [5]: why s", "O [3]: why q"),
        ("repetition", ARGUED, "O [1]: concede r", "O [1]: why r"),
        ("repetition", REBUTTED, "P [2]: r since q", "P [2]: r since q =>[r2] r, q"),
        ("conceded", f"{ARGUED}; O [3]: concede q", "O [3]: why q =>[r2] r", "O [3]: why q"),
        ("argument", ARGUED, "O [3]: ~r since a, a => b, a & b => ~r", "O [3]: ~r since b => ~r"),
        ("rule-name", ARGUED, "O [3]: ~r since t, t =>[r3] ~r", "O [3]: ~r since t, t =>[r2] ~r"),
        ("defeat", ARGUED, "O [3]: ~q since t", "O [3]: ~s since t"),
        ("defeat", ARGUED, "O [3]: ~r2 since t", "O [3]: ~r3 since t"),
        ("defeat", ARGUED, "O [3]: ~(q => r) since t", "O [3]: ~(t => r) since t"),
        ("defeat", REBUTTED, "P [4]: r2 > r4 since s", "P [4]: r4 > r2 since s"),
        (
            "defeat",
            f"{REBUTTED}; P [4]: r2 > r4 since s",
            "O [5]: r4 > r2 since u",
            "O [5]: r4 > r1 since u",
        ),
        (
            "defeat",
            f"{ARGUED}; O [3]: ~r2 since t, t =>[r4] ~r2",
            "P [4]: ~r4 since s",
            "P [4]: r2 > r4 since s",
        ),
        (
            "defeat",
            f"{ARGUED}, r2 > r4",
            "O [3]: ~r since t, t =>[r5] ~r",
            "O [3]: ~r since t, t =>[r4] ~r",
        ),
    ],
)
def test_rule(rule, before, good, bad):
    assert broken(f"{before}; {good}") == []
    trace = ts.check(read(f"{before}; {bad}")).trace
    *_, last = trace.steps
    assert [breach.rule for breach in last.breaches] == [rule]
    assert last.after == last.before and hash(last.after) == hash(last.before)
    for line in last.breaches[0].instead:
        assert "…" in line or broken(f"{before}; {line}") == []


def test_the_shared_cases_at_every_step(shared):
    def named(formula):
        """The cases leave out the names of the rules that their priority is about."""
        return {"q=>r": "q=>[r2]r", "t=>~r": "t=>[r4]~r"}.get(formula, formula)

    def line(move):
        target = f" [{move['target'][1:]}]" if move["target"] else ""
        premises = ", ".join(map(named, move.get("premises", ())))
        parts = (move["content"], "since", premises) if premises else (move["act"], move["content"])
        return f"{move['speaker']}{target}: {' '.join(parts)}"

    cases = json.loads((shared / "readings/data/persuasion_cases.json").read_text())["prakken2005"]
    for steps in (case["steps"] for case in cases):
        lines = [line(s["move"]) for s in steps]
        result = ts.check(read("; ".join(lines)))
        for time, step in enumerate(steps, 1):
            found = ts.stores(result.trace, at=time)
            assert (not result.trace.steps[time - 1].breaches) == step["relevant"]
            assert found["labels"] == {m[1:]: k for k in ("in", "out") for m in step[f"moves_{k}"]}
            assert (found["winner"], found["to_move"]) == (step["current_winner"], step["to_move"])
            assert found["relevant_targets"] == [int(m[1:]) for m in step["relevant_targets"]]
            for agent, held in step["commitments"].items():
                ours = {text.replace(" ", "") for text in found["agents"][agent]["commitments"]}
                assert ours == set(map(named, held))


def test_winners_counterarguments_and_structure():
    found = ts.check(ts.load(DIALOGUES / "paul-and-olga-2005.dlg")).to_json()
    assert "".join(each["winner"][0] for each in found["winners"]) == "poppoopoo"
    assert [each["how"] for each in found["counterarguments"]] == ["rebuts", "undercuts", "rebuts"]
    assert found["structure"] == {
        "unique-move": {"holds": False, "refuted_by": [4, 5]},
        "unique-reply": {"holds": False, "refuted_by": [3, 4, 5]},
        "immediate-response": {"holds": True, "refuted_by": []},
    }


@pytest.mark.parametrize("seed", range(10))
def test_play_is_legal_and_ends(seed):
    result = ts.check(ts.play(ts.load(DIALOGUES / "rule-priority.dlg"), seed=seed))
    assert (result.checks["legal"], result.outcome.status) == ("holds", "won")


@pytest.mark.parametrize(
    "moves",
    ["P: claim r", "argument P: r since q; argument O: ~r since t", "argument P: r since r"],
)
def test_explore_counts_the_dialogues_that_a_plain_search_lists(moves):
    found = ts.explore(read(moves))
    protocol = found.trace.protocol

    def listed(state, time):
        steps = [protocol.game.step(state, move) for move in protocol.game.moves(state, time)]
        assert not any(breaches for _, breaches in steps) and state.over == (not steps)
        return sum(listed(after, time + 1) for after, _ in steps) or 1

    assert found.dialogues == listed(found.trace.state(), found.trace.transcript.end + 1)


def test_declarations_read_back():
    transcript = read("argument P: r since q, q =>[n] r; undercuts x: n; undercuts y: a => b")
    assert ts.loads(ts.dumps(transcript)).protocol == transcript.protocol


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("protocol: prakken-2005\nP: claim r", "two agents"),
        (f"{HEAD}argument P: claim r", "since PREMISES"),
        (f"{HEAD}argument P: r since q => r", "do not give"),
        (f"{HEAD}undercuts x: a & b", "defeasible rule"),
        (HEAD, "nothing to argue about"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        ts.explore(ts.loads(text))


def test_views_follow_the_time():
    trace = ts.check(read(f"{ARGUED}; O [3]: concede r")).trace
    (early,), (late,) = (replies(trace, Focus(at, ())).panels for at in (2, 4))
    assert [(n.key, n.detail) for n in early.nodes] == [("1", "out (P)"), ("2", "in (O)")]
    assert [n.style for n in late.nodes] == ["chosen", "rejected", "chosen", "tentative"]
    assert [e.style for e in late.edges] == ["attack", "attack", "support"]
    table = commitments(trace, Focus(3, ["P"]))
    assert table.times == (1, 2, 3) and table.rows[2][2].text == "q =>[r2] r, q, r"


def test_a_long_table_is_cut_and_a_page_still_has_every_row():
    rounds = (f"O [{t}]: why a{t}; P [{t + 1}]: a{t} since a{t + 2}" for t in range(1, 100, 2))
    trace = ts.check(read("; ".join(["P: claim a1", *rounds]))).trace
    table = commitments(trace, Focus(101, ["P"]))
    assert len(table.rows) == MOST_ROWS and "40 of 101" in table.note
    assert table.rows[-1][2].text.endswith("more")
    frames = drawings(trace)["commitments"].over_time(trace)
    assert [time for frame in frames for time in frame.view.times] == list(range(1, 102))


def test_explore_sums_the_endings_that_read_the_same(run):
    shown = run("explore", "dialogues/rule-priority.dlg", "--depth", 3).stdout
    assert shown.count(": P won") == 1 and "more; see --json" not in shown
