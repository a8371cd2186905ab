"""Public theories and grounds under each family, through files, tables and the monitor."""

import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

import trace_semantics as ts
from bilattice import Belnap, Term
from trace_semantics.syntax import Scanner
from trace_semantics.syntax.formulas import parse_formula, plain
from trace_semantics.theories.history import public_at

DIALOGUES = Path(__file__).parents[2] / "dialogues"
SALE = "protocol: latest-offer + discussion\nagents: sam, bea\n"


def theories(dialogue, **options):
    return {a: own["theory"] for a, own in ts.stores(dialogue, **options)["agents"].items()}


def test_a_sale_on_a_disputed_fact():
    result = ts.check(cellar := ts.load(DIALOGUES / "cellar.dlg"))
    assert result.to_json()["disputes"] == [{"term": "dry", "agents": ["sam", "bea"], "since": 2}]
    assert result.to_json()["outcomes"]["discussion"]["status"] == "disagreement"
    verdicts = [result.checks[name] for name in ("undisputed", "coherent", "truthful", "noticed")]
    assert verdicts == ["fails", "holds", "holds", "fails"]
    assert theories(cellar) == {"sam": {"dry": "t"}, "bea": {"dry": "f"}}
    assert ts.check(pickle.loads(pickle.dumps(cellar))).checks == result.checks


def test_a_detour_settles_the_ground():
    detour = ts.load(DIALOGUES / "detour.dlg")
    assert ts.check(detour).checks["undisputed"] == "holds"
    assert [theories(detour, at=at)["bea"] for at in (5, 6)] == [{}, {"dry": "t"}]
    assert ts.belief_theory(ts.replay(detour), "bea").value(Term("dry")) is Belnap.T


def test_a_retracted_ground_stays_a_ground():
    moves = "sam: propose 300 given dry\nbea: accept\nsam: retract dry\nbea: claim ~dry"
    sale = ts.loads(SALE + moves)
    assert theories(sale)["sam"] == {}
    [finding] = [f for f in ts.check(sale).findings if f.check == "undisputed"]
    assert (finding.agent, finding.evidence) == ("bea", (1, 4))


def test_an_inner_concession_settles_an_outer_discussion():
    moves = "a: claim p\nb: claim ~p\na: begin persuasion\na: claim p\nb: concede p\na: resume"
    assert ts.check(ts.loads(f"protocol: discussion\n{moves}")).outcome.status == "agreement"


def test_the_checks_are_absent_without_their_subjects():
    ours = {"undisputed", "coherent", "truthful", "noticed"}
    assert not ours & ts.check(ts.load(DIALOGUES / "dinner.dlg")).checks.keys()
    alone = ts.loads('protocol: discussion\nann: claim "It rains, again."')
    assert ours & ts.check(alone).checks.keys() == {"coherent"}
    assert theories(alone) == {"ann": {"It rains, again.": "t"}}


@pytest.mark.parametrize(
    ("move", "content", "grounds"),
    [
        ("accept given", "given", []),
        ("accept given  -- words", "given", []),
        ("accept given dry, ~noisy", None, ["dry", "~noisy"]),
        ("accept given given", None, ["given"]),
        ("accept given given ~dry", "given", ["~dry"]),
        ('propose "a given b"', "a given b", []),
        ('propose given given "it is dry" & warm', "given", ['"it is dry" & warm']),
    ],
)
@pytest.mark.parametrize("suffix", ["dlg", "csv", "jsonl"])
def test_given_is_read_and_written(tmp_path, move, content, grounds, suffix):
    (path := tmp_path / "in.dlg").write_text(f"{SALE}sam: propose given\nbea: {move}")
    ts.convert(path, out := tmp_path / f"out.{suffix}")
    for last in (ts.load(each).moves[-1] for each in (path, out)):
        assert (last.content, list(map(str, last.grounds))) == (content, grounds)


def test_programs_give_grounds():
    monitor = ts.Monitor(SALE)
    monitor.push("sam", "propose", "full", given="dry, ~noisy")
    assert "undisputed" not in {f.check for f in monitor.would_break("bea", "accept")}
    assert "undisputed" in {f.check for f in monitor.would_break("bea", "accept", given=["noisy"])}
    built = ts.build([("sam", "propose", "full", {"given": "dry, ~noisy"})], SALE)
    assert built.moves == monitor.transcript.moves
    with pytest.raises(ts.InputError, match="takes no grounds"):
        monitor.push("bea", "reject", given="dry")


@pytest.mark.parametrize("path", [*DIALOGUES.glob("paul*"), DIALOGUES / "ppd-table.dlg"], ids=str)
def test_a_persuasion_stands_by_its_stores(path):
    trace = ts.replay(ts.load(path))
    for at in range(1, trace.transcript.end + 1):
        for agent, own in ts.stores(trace, at=at)["agents"].items():
            texts = (text for name in trace.protocol.family.store_names for text in own[name])
            held = {plain(parse_formula(Scanner(text), rules=True)) for text in texts}
            assert set(public_at(trace, at).stance(agent).standing) == held


@pytest.mark.parametrize("path", sorted(DIALOGUES.glob("*.dlg")), ids=lambda path: path.stem)
def test_the_theories_that_a_check_leaves_are_the_last_of_the_history(path):
    trace = ts.check(ts.load(path)).trace
    assert public_at(trace) == public_at(trace, trace.transcript.end)


def test_a_deliberation_rests_on_its_standing_arguments():
    for name in ("retreat-deliberation", "retreat-persuasion"):
        assert ts.check(ts.load(DIALOGUES / f"{name}.dlg")).checks["undisputed"] == "holds"
    moves = "a: propose go\nb [1]: why-propose go\na [2]: argue go since sunny\n"
    trace = ts.replay(
        ts.loads(f"protocol: kok\n{moves}b: inform not sunny\na: skip\nb: skip\na: skip")
    )
    assert theories(trace) == {"a": {"sunny": "t"}, "b": {"sunny": "f"}}
    assert ts.check(trace.transcript).checks["undisputed"] == "fails"


def test_an_observed_dialogue():
    heard = ts.load(DIALOGUES / "observed.dlg")
    result = ts.check(heard)
    assert (result.outcome.status, result.checks["legal"]) == ("agreed-to-disagree", "holds")
    assert result.to_json()["disputes"] == [{"term": "safe", "agents": ["tv", "ia"], "since": 3}]
    assert ts.check(replace(heard, moves=heard.moves[:-1])).outcome.status == "disagreement"
    [fault] = ts.check(replace(heard, moves=heard.moves[:3] + heard.moves[4:])).findings
    assert fault.rule == "Condition 4"
    unmarked = ts.loads("protocol: agree-to-disagree\nobserved: offer p:t\nx: say hm")
    assert unmarked.agents == ("observed", "x")
    assert "observed: yes" in unmarked.warnings[0]


@pytest.mark.parametrize("name", ["car-insurance", "three-believers", "two-disputes", "rule-chain"])
def test_an_onlooker_agrees_with_the_referee_on_what_needs_no_beliefs(name):
    """Random play, with every `disagree` tried after each move."""
    start = replace(ts.load(DIALOGUES / f"{name}.dlg"), moves=())
    onlooker = ts.loads(f"{ts.dumps(start)}observed: yes").protocol.game
    game, rng = start.protocol.game, random.Random(0)
    for _ in range(10):
        state, heard, moves = game.start(), onlooker.start(), []
        while legal := list(game.moves(state, len(moves) + 1)):
            moves.append(move := rng.choice(legal))
            for term in game.universe.terms:
                tried = move._replace(act="disagree", content=term)
                rules = [b.rule for b in game.step(state, tried)[1]]
                if rules not in (["Condition 1"], ["Condition 3"]):
                    assert [b.rule for b in onlooker.step(heard, tried)[1]] == rules
            (state, _), (heard, breaches) = game.step(state, move), onlooker.step(heard, move)
            assert not breaches
        played = replace(start, moves=tuple(moves))
        observed = ts.loads(f"{ts.dumps(played)}observed: yes")
        assert theories(observed) == theories(played)
        assert ts.check(observed).checks["noticed"] == ts.check(played).checks["noticed"]


def test_the_awareness_lemma_has_a_counterexample():
    declared = "believes x: p:i\nbelieves y: p:f\nwants x -> y: p:t\n"
    result = ts.check(ts.loads(f"protocol: agree-to-disagree\n{declared}x: offer p:t"))
    assert (result.checks["legal"], result.checks["awareness"]) == ("holds", "fails")
