import json
from dataclasses import replace
from functools import partial
from random import Random

import pytest

import trace_semantics as ts
from tests.deliberation import mhp_literal as literal
from trace_semantics.deliberation.mhp.game import _candidates

HEAD = "protocol: mhp\nagents: a, b, c\n"
OPENED = "a: open_dialogue q; b: enter_dialogue"
INFORMED = f"{OPENED}; c: enter_dialogue; a: assert fact f"
LEFT = f"{INFORMED}; c: withdraw_dialogue"
PROPOSED = f"{INFORMED}; a: propose action x; b: propose action y"
JUDGED = f"{PROPOSED}; a: assert evaluation x by cost: low; b: assert evaluation y by g: v"
ASKED = f"{PROPOSED}; b -> a: ask_justify fact f"
MOVED = f"{PROPOSED}; a: move x"
CARRIED = f"{MOVED}; b: assert action x; c: assert action x"
DECIDED = f"{CARRIED}; a: assert action x; b: assert action x; c: assert action x"


def dialogue(moves, **options):
    return ts.loads(HEAD + moves.replace("; ", "\n"), **options)


@pytest.mark.parametrize(
    ("past", "good", "bad", "rule"),
    [
        ("", "a: open_dialogue q", "a: enter_dialogue", "L1"),
        (OPENED, "c: enter_dialogue q", "c: open_dialogue q", "L1"),
        (OPENED, "c: enter_dialogue", "c: enter_dialogue other", "L2"),
        (OPENED, "b: propose goal g", "c: propose goal g", "L2"),
        (OPENED, "c: enter_dialogue", "a: enter_dialogue", "L2"),
        (OPENED, "a: propose fact f", "a: propose action x", "L3"),
        (PROPOSED, "c: propose action z", "c: propose action x", "L3"),
        (INFORMED, "b: assert fact f", "a: assert fact f", "L4"),
        (PROPOSED, "c: assert evaluation x by g: v", "c: assert evaluation z by g: v", "L4"),
        (JUDGED, "c: prefer x over y", "c: prefer x over z", "L5"),
        (INFORMED, "b -> a: ask_justify fact f", "b -> c: ask_justify fact f", "L6"),
        (INFORMED, "c -> a: ask_justify fact f", "a -> a: ask_justify fact f", "L6"),
        (f"{INFORMED}; a: retract fact f", "b: assert fact f", "b -> a: ask_justify fact f", "L6"),
        (ASKED, "a: justify fact f", "a: propose goal g", "L6-reply"),
        (ASKED, "a: retract assert fact f", "b: justify fact f", "L6-reply"),
        (PROPOSED, "c: move action x", "c: move z", "L7"),
        (f"{PROPOSED}; c: assert action z; c: retract action z", "c: move y", "c: move z", "L7"),
        (MOVED, "b: reject x", "b: propose goal g", "L7-reply"),
        (MOVED, "a: propose goal g", "a: move y", "L7-reply"),
        (MOVED, "c: reject action x", "a: reject x", "L8"),
        (MOVED, "a: retract move x", "a: retract move y", "L9"),
        (LEFT, "b: withdraw_dialogue q", "c: withdraw_dialogue", "L10"),
        (f"{OPENED}; a: withdraw_dialogue", "b: say bye", "b: withdraw_dialogue", "closed"),
        (f"{CARRIED}; b: assert action x", "c: reject x", "b: retract action x", "confirmed"),
        ("a: open_dialogue q", "b: enter_dialogue", "a: propose goal g", "stage-order"),
        (OPENED, "a: assert goal g", "a: assert action x", "stage-order"),
        (INFORMED, "a: assert action x", "a: propose evaluation x by g: v", "stage-order"),
        (DECIDED, "a: withdraw_dialogue", "a: propose goal g", "stage-order"),
    ],
)  # fmt: skip
def test_each_rule_is_kept_and_broken(past, good, bad, rule):
    assert not ts.check(dialogue(f"{past}; {good}")).findings
    broken = ts.check(dialogue(f"{past}; {bad}"))
    (finding,) = broken.findings
    assert (finding.rule, finding.time) == (rule, broken.trace.transcript.end)
    for line in (text for text in finding.details["instead"] if "…" not in text):
        assert not ts.check(dialogue(f"{past}; {line}")).findings


PHONES = """protocol: mhp
p1: open_dialogue "mobile phone health risk"
p2: enter_dialogue
p3: enter_dialogue
p2: propose perspective risk
p3: propose perspective cost
p1: propose action prohibit
p3: propose action nothing
p1: assert evaluation prohibit by risk: lowest
p3: assert evaluation prohibit by cost: high
p1: propose action limit
p3: propose perspective feasibility
p2: assert evaluation limit by feasibility: impractical
p1: prefer prohibit over limit
@25 p2: withdraw_dialogue
p1: move limit
p3: reject limit
@35 p3: withdraw_dialogue
"""


def stages(text):
    return {s["time"]: s["stage"] for s in ts.check(ts.loads(text)).to_json()["stages"]}


def test_the_articles_mobile_phones():
    result = ts.check(ts.loads(PHONES))
    assert not result.findings
    assert (result.outcome.status, result.outcome.time) == ("undecided", 35)
    assert " ".join(stages(PHONES).values()) == (
        "Open Open Open Inform Inform Propose Propose Consider Consider Revise Inform Consider "
        "Consider Close Recommend Recommend Close"
    )


def test_the_recorded_stages(shared):
    data = json.loads((shared / "readings/data/surveyed_protocols.json").read_text())["mhp_2007"]
    ours, found = {move.time: move.act for move in ts.loads(PHONES).moves}, stages(PHONES)
    assert ours == {int(move["id"][1:]): move["locution"] for move in data["example"]["moves"]}
    for move in data["example"]["moves"]:
        assert move["stage"] in (None, found[int(move["id"][1:])])


@pytest.mark.parametrize(
    ("moves", "status"),
    [
        (CARRIED, "open"),
        (DECIDED, "decided"),
        (f"{CARRIED}; a: assert action x; b: assert action x; c: withdraw_dialogue", "decided"),
        (f"{MOVED}; b: reject x; c: assert action x; a: assert action x", "open"),
        (f"{MOVED}; b: withdraw_dialogue; c: withdraw_dialogue", "undecided"),
    ],
)
def test_outcome(moves, status):
    result = ts.check(dialogue(moves))
    assert (result.outcome.status, result.findings) == (status, ())


def test_awkward_names_read_back(tmp_path):
    moves = f'{INFORMED}; a: propose action "action"; a: move "action"; b: reject "action"'
    moves += '; a: assert evaluation "action" by "by": "so, so"; a: retract move "action"'
    first = dialogue(f"{moves}; b -> a: ask_justify fact f")
    for name in ("a.dlg", "b.csv"):
        (tmp_path / "in.dlg").write_text(ts.dumps(first))
        ts.convert(tmp_path / "in.dlg", tmp_path / name)
        assert [m[:7] for m in ts.load(tmp_path / name).moves] == [m[:7] for m in first.moves]


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("a: propose x", "a type of sentence"),
        ("a: assert evaluation x low", "'by'"),
        ("a: ask_justify fact f", "needs a listener"),
        ("a: retract propose fact f", "a locution"),
    ],
)
def test_bad_syntax(move, message):
    with pytest.raises(ts.InputError, match=message):
        dialogue(move)


WORDS = "sentences: fact f, action x, action y, evaluation x by f: v, evaluation y by f: v"


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 8, 11, 15])  # open, decided and undecided
def test_against_the_literal_model_and_under_general(seed):
    chance, start = Random(seed), dialogue(WORDS)
    game, past, state = start.protocol.game, [], start.protocol.game.start(())
    for time in range(1, 41):
        every = [
            move
            for agent in game.agents
            for move in _candidates(state, partial(ts.Move, time, agent), game.language.sentences)
        ]
        legal = list(game.moves(state, time))
        for move in chance.sample(every, 25) + legal[:10]:
            assert literal.allowed(past, move) == (move in legal), (past, move)
        if not legal:
            break
        votes = [m for m in legal if m.act == "assert" and state.awaited(m.speaker, m.content)]
        staying = [m for m in legal if m.act != "withdraw_dialogue" or chance.random() < 0.1]
        past.append(chance.choice(votes if votes and chance.random() < 0.6 else staying or legal))
        state = game.step(state, past[-1])[0]
    played = replace(start, moves=tuple(past))
    for agent, held in ts.stores(played)["agents"].items():
        assert set(held["commitments"]) == literal.store(past, agent)
    own, deals = ts.check(played), ts.check(ts.loads(ts.dumps(played), protocol="general"))
    assert (own.outcome.status == "decided") == (literal.ballot(past)[0] == "decided")
    assert deals.checks["legal"] == "holds"
    assert deals.outcome.details["deal"] == own.outcome.details["action"]


def test_agents_play_to_an_end():
    results = [ts.check(ts.play(dialogue(WORDS), seed=seed)) for seed in range(4)]
    assert all(not r.findings and r.outcome.details["closed"] for r in results)
