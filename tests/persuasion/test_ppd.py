"""PPD: each rule kept and broken, the chapter's cases, and literal models."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trace_semantics as ts
from tests.helpers import illegal
from trace_semantics.persuasion.ppd.logic import CONFLICT, DEFAULT_RULES, RULES, Theory
from trace_semantics.syntax import Scanner
from trace_semantics.syntax.formulas import parse_formula


def read(text):
    return ts.loads("protocol: ppd\nagents: W, B\n" + text.replace("; ", "\n"))


def broken(text):
    return [(f.rule, f.time) for f in illegal(ts.check(read(f"assertions B: d; {text}")))]


def formula(text):
    return parse_formula(Scanner(text))


ARGUED = "W: why d; B: d since h"
TORN = "concessions B: p, p -> q, ~q, r; W: concede d; W: resolve"
ASKED = "W: concede d; W: question q"


@pytest.mark.parametrize(
    ("rule", "start", "good", "bad"),
    [
        ("first-move", "", "W: why d", "B: question q"),
        ("opening", "", "W: concede d", "W: question q"),
        ("opening", "assertions W: a; W: concede d", "B: why a", "B: question q"),
        ("unanswered", "W: why d", "B: retract d", "B: question q"),
        ("unanswered", "W: why d", "B: retract assertion d", "B: question q"),
        ("unanswered", f"{ARGUED}; W: concede h", "W: why h -> d", "W: question q"),
        ("unanswered", f"concessions W: h; {ARGUED}", "W: why h -> d", "W: question q"),
        ("unanswered", ASKED, "B: concede q", "B: question r"),
        ("unanswered", ASKED, "B: claim ~q", "B: question r"),
        ("unanswered", ASKED, "B: retract q", "B: question r"),
        ("unanswered", TORN, "B: retract p", "B: retract r"),
        ("not-asserted", "concessions B: c; W: why d", "W: concede c", "W: why c"),
        (
            "not-asserted",
            ASKED + "; B: concede q",
            "B: retract assertion d",
            "B: retract assertion q",
        ),
        ("own-commitment", "W: concede d", "W: question q", "W: why d"),
        ("own-commitment", "W: concede d", "W: question q", "W: concede d"),
        ("no-commitment", "W: why d", "W: concede d", "W: concede q"),
        ("no-commitment", "concessions W: c; W: why d", "W: retract concession c", "W: retract q"),
        ("listener-committed", "W: why d", "W: question q", "W: question d"),
        ("listener-committed", "W: concede d", "B: question q", "B: d since h"),
        ("counterargument", ARGUED, "B: h since k", "B: ~q since k"),
        ("unasked", ASKED + "; B: concede q", "B: claim q", "B: claim r"),
        ("no-conflict", "concessions W: p, ~p; W: concede d", "B: resolve", "W: resolve"),
        ("implied", "concessions W: p, p -> d; W: why d", "W: retract p", "W: question q"),
        ("implied", "concessions W: p & d; W: why d", "W: concede d", "W: question q"),
        ("still-implied", "concessions W: p, p & q; W: why d", "W: retract p & q", "W: retract p"),
        ("turn-limit", "turns: 1; W: concede d", "W: question q", "B: question q"),
    ],
)
def test_rule(rule, start, good, bad):
    assert broken(f"{start}; {good}") == []
    time = len(read(f"assertions B: d; {start}; {bad}").moves)
    assert broken(f"{start}; {bad}") == [(rule, time)]


def test_a_turns_findings_are_at_its_last_move():
    text = "W: question q; W: question r; B: say well; B: retract q; B: retract r"
    assert broken(text) == [("opening", 2)]
    assert broken("W: question q; B: say well") == [("opening", 1)]
    steps = ts.replay(read(f"assertions B: d; {text}")).steps
    assert [step.move.time for step in steps if step.breaches] == [2]


def test_the_rules_of_inference_are_declared():
    text = "concessions W: ~q, ~d -> q; W: why d"
    assert broken(text) == []
    assert broken(f"inference: modus-tollens; {text}") == [("implied", 1)]
    assert broken("inference: none; concessions W: p & d; W: why d") == []


@pytest.mark.parametrize(
    ("rule", "held", "follows"),
    [
        ("modus-ponens", "a, a -> b", "b"),
        ("and-introduction", "a, b", "b & a"),
        ("and-elimination", "a & b", "b"),
        ("modus-tollens", "a -> b, ~b", "~a"),
        ("or-introduction", "a", "b | a"),
        ("disjunctive-syllogism", "a | b | c, ~a, ~c", "b"),
        ("double-negation", "~~a", "a"),
    ],
)
def test_rule_of_inference(rule, held, follows):
    for name in RULES:
        theory = Theory((name,)).heard(formula(follows))
        for text in held.split(","):
            theory = theory.adding(formula(text))
        assert theory.implies(formula(follows)) == (name == rule)


@pytest.mark.parametrize(
    ("move", "assertions", "concessions"),
    [
        ("retract d", ["assertion"], []),
        ("retract concession d", ["assertion"], []),
        ("retract assertion d", ["assertion"], ["d"]),
        ("retract assertion", ["d"], []),
        ("retract assertion assertion", ["d"], ["assertion"]),
    ],
)
def test_retractions(move, assertions, concessions):
    dialogue = read(f"white: W; turns: 2; inference: none; assertions B: d, assertion; B: {move}")
    held = ts.stores(ts.loads(ts.dumps(dialogue)))["agents"]["B"]
    theory = dict.fromkeys((*assertions, *concessions), "t")
    assert held == {"assertions": assertions, "concessions": concessions, "theory": theory}
    assert ts.loads(ts.dumps(dialogue)).protocol == dialogue.protocol


@pytest.mark.parametrize(
    ("text", "status", "winner"),
    [
        ("W: why d", "open", None),
        ("turns: 1; W: why d", "undecided", None),
        ("W: concede d", "won", "B"),
        ("W: why d; B: retract d", "won", "W"),
        ("W: why d; B: retract assertion d", "open", None),
        ("assertions W: a; W: concede d; B: concede a", "split", None),
    ],
)
def test_outcome(text, status, winner):
    outcome = ts.check(read(f"assertions B: d; {text}")).outcome
    assert (outcome.status, outcome.details["winner"]) == (status, winner)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("assertions W: a", "needs an assertion"),
        ("white: B; assertions B: a", "needs an assertion"),
        ("agents: X", "two agents"),
        ("turns: 0", "whole number"),
        ("turns: 1; turns: 2", "already declared"),
        ("inference: magic", "rule of inference"),
    ],
)
def test_bad_declarations(text, message):
    with pytest.raises(ts.InputError, match=message):
        read(text)


def test_the_chapters_cases(shared):
    cases = json.loads((shared / "readings/data/persuasion_cases.json").read_text())["ppd"]
    stores = {"A": "assertions", "C": "concessions"}
    for case in cases:
        lines = [
            f"{stores[key]} {who}: {', '.join(held)}"
            for who, own in case["initial"].items()
            for key, held in own.items()
            if held
        ]
        declared, ends = len(lines), []
        for turn in case["turns"]:
            for m in turn["moves"]:
                said = f"{m['act'].replace('_C', ' concession')} {m['content']}"
                if m["act"] == "since":
                    said = f"{m['content']} since {', '.join(m['premises'])}"
                lines.append(f"{turn['speaker']}: {said}")
            ends.append(len(lines) - declared)
        result = ts.check(read("; ".join(lines)))
        assert {f.time for f in illegal(result)} <= set(ends)
        for turn, end in zip(case["turns"], ends, strict=True):
            found = [(f.rule, f.details["instead"][0]) for f in illegal(result) if f.time == end]
            expected = map(str.split, turn["violations"])
            assert found == [(r, f"{turn['speaker']}: concede {formula(f)}") for r, f in expected]
            for who, own in ts.stores(result.trace, at=end)["agents"].items():
                for key, held in turn["after"][who].items():
                    assert set(map(formula, own[stores[key]])) == set(map(formula, held))
        for topic, winner in case.get("winners", {}).items():
            assert result.outcome.details["topics"][topic]["winners"] == [winner] * bool(winner)


TEXTS = ["a", "b", "d", "~a", "a -> b", "b -> a", "b -> d", "a & b", "a & b -> d", "d & ~a"]
POOL = list(map(formula, TEXTS))


def closure(held):
    """The default rules, from scratch."""
    found = set(held)
    while True:
        more = {f.parts[1] for f in found if f.connective == "->" and f.parts[0] in found}
        more |= {part for f in found if f.connective == "&" for part in f.parts}
        more |= {f for f in POOL if f.connective == "&" and found >= set(f.parts)}
        more |= {CONFLICT for f in found if f.connective == "~" and f.parts[0] in found}
        if more <= found:
            return found
        found |= more


@given(st.lists(st.sampled_from(POOL), min_size=10))
def test_what_follows_is_kept_up_to_date(toggled):
    theory, held = Theory(DEFAULT_RULES), set()
    for f in POOL:
        theory = theory.heard(f)
    for f in toggled:
        theory = theory.dropping(f) if f in held else theory.adding(f)
        held ^= {f}
        assert set(theory.reasons) == closure(held)
        assert all(g in closure(theory.grounds(g)) for g in theory.reasons)


SAID = st.one_of(
    st.builds(
        "{} {}".format,
        st.sampled_from(["why", "concede", "retract", "retract assertion", "question", "claim"]),
        st.sampled_from(TEXTS),
    ),
    st.builds("{} since {}".format, st.sampled_from("abd"), st.sampled_from(["a", "b", "a, b"])),
    st.just("resolve"),
)


@given(st.lists(st.lists(SAID, min_size=1, max_size=4), min_size=2, max_size=6))
def test_turns_against_a_literal_model(turns):
    """Rules 7 and 8 from the printed stores; and every move that is offered is legal."""
    lines = [f"{'WB'[n % 2]}: {said}" for n, turn in enumerate(turns) for said in turn]
    trace = ts.replay(read("; ".join(["assertions W: a; assertions B: d, a & b", *lines])))
    game, findings, end = trace.protocol.game, illegal(ts.check(trace)), 0
    for n, turn in enumerate(turns):
        end += len(turn)
        stores = ts.stores(trace, at=end)["agents"]
        own = stores["WB"[n % 2]]
        held = set(map(formula, own["assertions"] + own["concessions"]))
        asserted = set(map(formula, stores["BW"[n % 2]]["assertions"]))
        gone = {formula(s[8:]) for s in turn if s.startswith("retract") and "assertion" not in s}
        rules = [f.rule for f in findings if f.time == end]
        assert rules.count("implied") == len(asserted & closure(held) - held)
        assert rules.count("still-implied") == len(gone & closure(held))
    for f in findings[:3]:
        mends = f.rule in ("opening", "unanswered", "implied", "still-implied")
        for line in f.details["instead"][:2]:
            act, content = game.language.parse(Scanner(line[3:].replace("…", "z")))
            move = ts.Move(99, line[0], act, content)
            assert all(b.blames for b in game.step(trace.state(f.time - 1 + mends), move)[1])
    assert hash(trace.state()) == hash(ts.replay(trace.transcript).state())


@pytest.mark.parametrize("name", ["ppd-table", "paul-and-olga"])
@pytest.mark.parametrize("suffix", ["dlg", "csv", "jsonl"])
def test_conversion_keeps_the_result(run, tmp_path, name, suffix):
    source, copy = f"dialogues/{name}.dlg", tmp_path / f"{name}.{suffix}"
    run("convert", source, "-o", copy)
    assert ts.stores(ts.load(copy)) == ts.stores(ts.load(source))
    assert ts.check(ts.load(copy)).outcome == ts.check(ts.load(source)).outcome
