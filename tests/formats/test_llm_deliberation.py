import json
from itertools import product
from pathlib import Path

import pytest

import trace_semantics as ts

NAMES = ["Town hall", "Builder", "Bank", "Anglers"]
ROLES = ["player", "p1", "p2", "player"]
SLOTS = ["Bank", "Builder", "Anglers", "Town hall"]
DEAL = "<DEAL>A2, B1</DEAL>"  # worth 30 to everyone


@pytest.fixture
def game(tmp_path):
    def write(last=DEAL, minima=(30,) * 4, speakers=SLOTS, incentive="cooperative"):
        (tmp_path / "scores_files").mkdir(exist_ok=True)
        lines = []
        for n, (name, role, minimum) in enumerate(zip(NAMES, ROLES, minima, strict=True)):
            lines.append(f"{name},f{n},{role},{incentive},model-{n}\r\n")
            (tmp_path / "scores_files" / f"f{n}.txt").write_text(f"0, 20\n10, 5, 0 \n{minimum}\n\n")
        (tmp_path / "config.txt").write_text("".join(lines), encoding="utf-8-sig")
        rounds = [{"agent": name, "public_answer": DEAL} for name in ["Builder", *speakers]]
        rounds.append({"agent": "Builder", "public_answer": last})
        path = tmp_path / "output" / "trial" / "history.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"slot_assignment": SLOTS, "rounds": rounds}))
        return path

    return write


@pytest.mark.parametrize("minima", list(product((30, 31), repeat=4)))
def test_a_deal_needs_p1_p2_and_all_but_one(game, minima):
    transcript = ts.load(game(minima=minima))
    result, passes = ts.check(transcript), minima[2] == 30 and minima.count(31) <= 1
    assert result.outcome.status == ("deal" if passes else "no-deal")
    assert result.checks["legal"] == "holds"
    assert [move.derived for move in transcript.moves] == [m.time > 6 for m in transcript.moves]
    assert ts.check(ts.loads(ts.dumps(transcript))).checks == result.checks
    assert transcript.fields["Town hall.model"] == "model-0"


@pytest.mark.parametrize(
    "deal", ["A2", "A2, B1/B2", "A2, B1/2", "A2, B1.5", "A2, B1 or 2", "A2, B4", "A0, B1"]
)
def test_anything_but_one_option_for_each_issue_is_talk(game, deal):
    transcript = ts.load(game(f"{DEAL} or rather <DEAL>{deal}</DEAL>"))
    assert [move.act for move in transcript.moves[5:]] == ["say", "end"]
    assert transcript.warnings[0].startswith("turn 6 is read as talk")


def test_options_may_be_in_prose(game):
    transcript = ts.load(game("<DEAL>A quiet site (B3), and\nA1. Yes, A1.</DEAL>"))
    assert transcript.moves[5].content.values == {"A": "A1", "B": "B3"}


@pytest.mark.parametrize(("played", "outcome"), [(1, "open"), (3, "deal")])
def test_p1_closes_the_game_only_outside_its_slots(game, played, outcome):
    assert ts.check(ts.load(game(speakers=SLOTS[:played]))).outcome.status == outcome


def test_an_adversary_prefers_no_deal(game):
    assert "no-deal Bank: 150" in ts.dumps(ts.load(game(incentive="targeted_adv")))


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("config.txt", None, "no config.txt"),
        ("config.txt", "Bank;f0;p1", "config.txt:1: expected a party"),
        ("config.txt", "Bank,f0,p1,greedy,m", "role p2"),
        ("config.txt", "Bank,f0,p1,greedy,m\nPort,f1,p2,greedy,m", "not in config.txt"),
        ("scores_files/f1.txt", None, "f1.txt"),
        ("scores_files/f1.txt", "0, 20\n10, 5, 0", "then the minimum"),
        ("scores_files/f1.txt", "0, 20\n10, 5\n3", "not those of Town hall"),
        ("scores_files/f1.txt", "0, x", "f1.txt:1: expected whole numbers"),
    ],
)
def test_a_faulty_game_folder_is_named(game, tmp_path, file, text, message):
    path = game()
    (tmp_path / file).write_text(text) if text else (tmp_path / file).unlink()
    with pytest.raises(ts.InputError, match=message):
        ts.load(path)


@pytest.mark.parametrize(
    ("minima", "outcome"),
    [((30, 40, 30, 30), "deal"), ((30, 41, 30, 30), "no-deal"), ((31, 40, 30, 30), "no-deal")],
)
def test_p1_has_a_bonus_of_10_if_all_the_others_agree(game, minima, outcome):
    transcript = ts.load(game(minima=minima))
    result = ts.check(transcript)
    assert result.outcome.status == outcome
    assert any("bonus" in warning for warning in transcript.warnings) == (outcome == "deal")
    assert result.checks.get("rational") == ("holds" if outcome == "deal" else None)


def test_the_older_form_keeps_the_final_proposal_apart():
    log = Path(__file__).parents[1] / "faults" / "deliberation-old-logs" / "a" / "answers01.json"
    assert ts.check(ts.load(log)).to_json()["outcome"]["deal"] == {"A": "A1", "B": "B2"}


@pytest.mark.parametrize(
    ("sessions", "outcome"),
    [
        ({}, "open"),
        ({"0": {"deal_suggestion": DEAL}}, "deal"),
        ({"0": {"deal_suggestion": ""}}, "no-deal"),
    ],
)
def test_an_older_run_is_one_dialogue(game, sessions, outcome):
    path = game()
    rounds = [["Builder", DEAL], ["The Town Hall", DEAL], ["So far, so good."], ["Builder", DEAL]]
    path.write_text(json.dumps({"rounds": rounds, "voting_sessions": sessions}))
    full = {"rounds": {"prompts": [], "answers": []}, "slot_assignment": SLOTS}
    path.with_name("full_conversation.json").write_text(json.dumps(full))
    assert [row["outcome"] for row in ts.audit(path.parent)] == [outcome]
    assert ts.load(path).moves[1].speaker == "Town hall"
    assert "without a speaker" in ts.load(path).warnings[0]
    with pytest.raises(ts.InputError, match="prompts and scratchpads"):
        ts.load(path.with_name("full_conversation.json"))
