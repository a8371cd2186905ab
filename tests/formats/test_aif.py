"""AIF maps, as their tools save them and as they go wrong."""

import json
import random
from itertools import pairwise, permutations
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.viewing import Focus, drawings

EXAMPLE = Path(__file__).parents[2] / "examples" / "library.json"


class Map:
    def __init__(self):
        self.nodes, self.edges, self.locutions = [], [], []

    def node(self, type, text="", sources=(), targets=()):
        self.nodes.append({"nodeID": (id := len(self.nodes)), "type": type, "text": text})
        self.edges += [{"fromID": str(source), "toID": id} for source in sources]
        self.edges += [{"fromID": id, "toID": target} for target in targets]
        return id

    def says(self, text, force, target, start=None):
        self.node("YA", force, [id := self.node("L", text)], [target])
        self.locutions.append({"nodeID": id, "start": start})
        return id

    def load(self, folder):
        (folder / "m.json").write_text(json.dumps(vars(self)))
        return ts.load(folder / "m.json")


def shown(transcript):
    return [f"{m.speaker}: {transcript.protocol.language.show(m)}" for m in transcript.moves]


def theories(transcript):
    return {agent: own["theory"] for agent, own in ts.stores(transcript)["agents"].items()}


def test_check_quotes_both_sides(run):
    lines = run("check", EXAMPLE).output.splitlines()
    assert "  Mara, at time 1: “We should open the library on Sundays”" in lines
    assert "  Owen, at time 5: “But nobody came when we tried it last spring”" in lines


def test_an_audit_counts_for_each_speaker():
    rows = ts.audit(EXAMPLE, per="agent")
    counts = {r["agent"]: (r["claims"], r["attacked"], r["conceded"]) for r in rows}
    assert counts == {"Mara": (3, 0, 1), "Owen": (2, 1, 0)}
    assert rows.summary["per_dialogue"]["means"]["disputes"]["mean"] == 1


@pytest.mark.parametrize(
    ("force", "move"),
    [
        *((f, "claim p") for f in ("Asserting", "Agreeing", "Rhetorical Questioning")),
        ("Assertive Questioning", "claim p"),
        ("Disagreeing", "claim ~p"),
        ("Pure Questioning", "question p"),
        ("Assertive Challenging", "why p"),
        ("Default Illocuting", "say"),
    ],
)
def test_illocutions(tmp_path, force, move):
    (m := Map()).says("a : so: words", force, m.node("I", "p"))
    assert shown(transcript := m.load(tmp_path)) == [f"a: {move}"]
    assert transcript.moves[0].words == "so: words"


def test_weighing_and_supporting_commit_to_nothing_and_survive_a_transcript(tmp_path):
    m = Map()
    p, q, r = (m.node("I", text) for text in ("p", "q", 'r "is" so'))
    m.says("a: but", "Arguing", m.node("CA", "", [q], [p]))
    m.says("a: no", "Disagreeing", p)
    m.says("a: yes", "Asserting", p)
    m.says("b: so", "Arguing", m.node("RA", "", [q, r], [p]))
    transcript = m.load(tmp_path)
    assert shown(transcript)[:3] == ["a: attack p with q", "a: attack p", "a: claim p"]
    assert theories(transcript) == {"a": {"p": "t"}, "b": {}}
    assert [m[:5] for m in ts.loads(ts.dumps(transcript)).moves] == [
        m[:5] for m in transcript.moves
    ]


def test_the_new_acts_are_still_names():
    transcript = ts.loads("protocol: discussion\na: attack since support, with")
    assert theories(transcript) == {"a": dict.fromkeys(("attack", "support", "with"), "t")}
    with pytest.raises(ts.InputError, match="with"):
        ts.loads("protocol: discussion\na: support p")


def test_what_is_left_out_is_said(tmp_path):
    m = Map()
    p, again = m.node("I", "p"), m.node("I", "p")
    own = m.says("Ann: Bob said p", "Asserting", m.says("Bob: p", "Asserting", p))
    m.says("Analyst: Ann: Bob said p", "Analysing", own)
    m.node("L", "Analyst: a copy")
    for text in "no colon", ": nobody", "x" * 41 + ": long":
        m.says(text, "Asserting", p)
    m.says("ann: p \ud83d", "Asserting", again)
    m.says("ann: no", "Disagreeing", m.node("CA", "", [p], [m.node("RA", "", [p], [again, 99])]))
    m.nodes += [m.nodes[0], {**m.nodes[0], "text": "q"}, None, m.nodes[0]]
    transcript = m.load(tmp_path)
    assert shown(transcript) == ["Ann: say", 'ann: claim "p (2)"', "ann: say"]
    assert ts.dumps(transcript).encode()
    causes = "one id", "no id", "no node", "repeated", "reports", "known", "joins no", "no speaker"
    pairs = zip((*causes, "Ann / ann"), transcript.warnings, strict=True)
    assert all(cause in warning for cause, warning in pairs)


@pytest.mark.parametrize("seed", range(30))
def test_the_order_is_the_earliest_that_the_transitions_allow(tmp_path, seed):
    rng, m = random.Random(seed), Map()
    starts, p = [rng.choice((8, 9, 10)) for _ in range(5)], m.node("I", "p")
    ids = [m.says(f"a: {k}", "Asserting", p, f"{t}:05") for k, t in enumerate(starts)]
    hidden = rng.sample(range(5), 5)
    arrows = [[hidden[k] for k in sorted(rng.sample(range(5), 2))] for _ in range(3)]
    for a, b in arrows:
        m.node("TA", "", [ids[a]], [ids[b]])
    allowed = (o for o in permutations(range(5)) if all(o.index(a) < o.index(b) for a, b in arrows))
    best = min(allowed, key=lambda order: [(starts[k], k) for k in order])
    assert tuple(int(move.words) for move in m.load(tmp_path).moves) == best


def test_a_long_cycle_is_cut_once_and_what_follows_it_waits(tmp_path):
    m = Map()
    last = m.node("L", "a: last")
    ring = [m.node("L", f"a: {k}") for k in range(3000)]
    for a, b in (*pairwise(ring), (ring[-1], ring[0]), (ring[-1], last)):
        m.node("TA", "", [a], [b])
    transcript = m.load(tmp_path)
    assert [move.words for move in transcript.moves] == [*map(str, range(3000)), "last"]
    assert transcript.warnings == (f"transitions form a cycle, which is cut at node: {ring[0]}",)


def test_every_wrapping_reads_the_same(tmp_path):
    plain = json.loads(EXAMPLE.read_text())
    nodes = {
        n["nodeID"]: {"id": int(n["nodeID"]), "type": n["type"], "text": n["text"]}
        for n in plain["nodes"]
    }
    edges = [{"from": nodes[e["fromID"]], "to": nodes[e["toID"]]} for e in plain["edges"]]
    forms = {"AIF": plain, "text": "", "OVA": {}}, {"aif": plain}, [plain]
    for form in (*forms, {"nodes": [*nodes.values()], "edges": edges * 2}):
        (tmp_path / "m.json").write_text(json.dumps(form), encoding="utf-8-sig")
        assert ts.load(tmp_path / "m.json").moves == ts.load(EXAMPLE).moves


def test_an_argument_without_a_dialogue_is_refused(tmp_path):
    (m := Map()).node("RA", "", [m.node("I", "p")], [m.node("I", "q")])
    with pytest.raises(ts.InputError, match=r"m\.json.*an argument without a dialogue"):
        m.load(tmp_path)


def test_the_map_has_whole_sentences_and_keeps_its_places():
    trace = ts.check(ts.load(EXAMPLE)).trace
    drawing = drawings(trace)["arguments"]
    (panel,) = drawing.draw(trace, Focus(7, (), "shift workers")).panels
    assert panel.nodes[0].detail == "held by Mara\ndenied by Owen"
    assert [(e.style, e.target) for e in panel.edges] == [
        (style, panel.nodes[0].key) for style in ("support", "attack")
    ]
    sizes = [len(frame.view.panels[0].nodes) for frame in drawing.over_time(trace)]
    assert sizes == [0, 1, 2, 2, 3, 3, 3, 3]


def test_the_map_says_who_holds_a_rule():
    trace = ts.check(ts.loads("protocol: discussion\na: claim p -> q\nb: question p")).trace
    (panel,) = drawings(trace)["arguments"].draw(trace, Focus(2, ())).panels
    assert [(n.style, n.detail) for n in panel.nodes] == [("plain", "held by a"), ("tentative", "")]


def test_a_dispute_has_its_sentence_as_it_was_typed(tmp_path, run):
    m = Map()
    m.says("a: yes", "Asserting", p := m.node("I", "it’s “fine”"))
    m.says("b: no", "Disagreeing", p)
    assert 'disagree about "it’s “fine”",' in run("check", m.load(tmp_path).source).output


def test_the_disputes_of_qt30(shared):
    expected = json.loads((shared / "corpora" / "expected" / "qt30.json").read_text())
    results = (ts.check(each).to_json() for each in ts.load_all(shared / "corpora" / "qt30"))
    found = {r["id"]: sorted(sorted(d["agents"]) for d in r["disputes"]) for r in results}
    assert found == {id: sorted(pairs) for id, pairs in expected.items()}
