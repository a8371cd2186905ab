"""Reply tables, rotation and the first proposal that is in."""

import json
from itertools import product
from pathlib import Path
from random import Random

import pytest

import trace_semantics as ts
from trace_semantics.argument.tree import labels
from trace_semantics.deliberation.norms.replies import links
from trace_semantics.viewing import Focus, drawings


def trace(moves, agents="x, y"):
    return ts.replay(ts.loads(f"protocol: kok\nagents: {agents}\n" + moves.replace(";", "\n")))


def broken(moves, agents="x, y"):
    *before, last = trace(moves, agents).steps
    assert not any(step.breaches for step in before)
    return [breach.rule for breach in last.breaches]


P = "x: propose a"
ASKED = f"{P}; y [1]: why-propose a"
REJECTED = f"{P}; y [1]: reject a"
PRESSED = f"{REJECTED}; x [2]: why-reject a"
ARGUED = f"{ASKED}; x [2]: argue a since p, q"
DOUBTED = f"{ARGUED}; y [3]: why p"


@pytest.mark.parametrize(
    ("start", "good", "bad", "rule"),
    [
        (P, "y [1]: why-propose a", "y [1]: why-propose b", "reply"),
        (P, "y [1]: reject a", "y [1]: why a", "reply"),
        (ASKED, "x [2]: argue a since p", "x [2]: argue not a since p", "reply"),
        (ASKED, "x [2]: drop-propose a", "x [2]: drop-reject a", "reply"),
        (REJECTED, "x [2]: why-reject a", "x [2]: argue a since p", "reply"),
        (PRESSED, "y [3]: argue not a since p", "y [3]: argue a since p", "reply"),
        (PRESSED, "y [3]: drop-reject a", "y [3]: drop-reject b", "reply"),
        (ARGUED, "y [3]: why q", "y [3]: why a", "reply"),
        (ARGUED, "y [3]: argue not a since r", "y [3]: argue a since r", "reply"),
        (ARGUED, "y [3]: argue not q since r", "y [3]: argue not r since s", "reply"),
        (ARGUED, "y [3]: concede a", "y [3]: concede not a", "reply"),
        (ARGUED, "y [3]: concede p", "y [3]: concede r", "reply"),
        (DOUBTED, "x [4]: argue p since r", "x [4]: argue q since r", "reply"),
        (DOUBTED, "x [4]: retract p", "x [4]: retract q", "reply"),
        (P, "y [1]: reject a", "x [1]: reject a", "own-move"),
        (P, "y [1]: reject a", "y: reject a", "target"),
        (P, "y: inform p", "y [1]: inform p", "target"),
        (P, "y: prefer-equal a and b", "y [7]: reject a", "target"),
        (P, "y: propose b", "y: propose a", "once"),
        ("", P, "y: propose a", "turn"),
        (P, "y: skip", "x: skip", "turn"),
        ("x: skip", "y: propose a", P, "turn"),
        ("x: skip; y: skip", P, "x: skip; y: propose a", "closed"),
    ],
)
def test_each_rule(start, good, bad, rule):
    assert broken(f"{start};{good}") == []
    assert broken(f"{start};{bad}") == [rule]


def test_only_the_challenged_agent_surrenders():
    assert broken(f"{ASKED}; z [2]: drop-propose a", "x, y, z") == ["reply"]


@pytest.mark.parametrize(
    ("moves", "chosen"),
    [
        (f"{P}; y: propose b", ["a"]),
        (f"{ASKED}; y: propose b", ["b"]),
        (ASKED, []),
        (f"{ARGUED}; y [3]: why p; y [3]: concede a", ["a"]),
        (f"{ARGUED}; y [3]: why p; y [3]: concede q", []),
        (f"{PRESSED}; y [3]: drop-reject a", ["a"]),
        (f"{ARGUED}; x [2]: drop-propose a; y: inform p", []),
    ],
)
def test_outcome(moves, chosen):
    assert trace(f"{moves}; x: skip; y: skip").outcome.status == "open"
    outcome = trace(f"{moves}; x: skip; y: skip; x: skip").outcome
    assert outcome.status == ("chosen" if chosen else "undecided")
    assert outcome.details["actions"] == chosen


def test_one_agent_cannot_concede_for_another():
    start = f"{ASKED}; z: skip; x [2]: argue a since p; y [4]: why p; z [4]: concede a"
    assert ts.stores(trace(start, "x, y, z"))["in"] == []
    assert ts.stores(trace(f"{start}; x: skip; y [4]: concede a", "x, y, z"))["in"] == ["a"]


def literally_in(moves, move):
    """Every agent with an attacker that is in has surrendered to the move."""
    replies = [m for m in moves if m.target == move.time]
    giving = [m for m in replies if m.act in ("concede", "retract", "drop-propose", "drop-reject")]
    gave_up = {m.speaker for m in giving if m.content.head == move.content.head}
    return all(m.speaker in gave_up for m in replies if m not in giving and literally_in(moves, m))


@pytest.mark.parametrize("seed", range(2))
def test_labels_and_listed_moves_against_the_definitions(seed):
    start, chance = trace(P, "x, y, z"), Random(seed)
    protocol, state, made = start.protocol, start.state(), [*start.transcript.moves]
    for time in range(2, 22):
        listed = list(protocol.game.moves(state, time))
        made.append(chance.choice([m for m in listed if m.target] or listed))
        before, (state, breaches) = state, protocol.game.step(state, made[-1])
        assert not breaches
        for key, label in labels(links(protocol.game.rules, state)).items():
            assert label == literally_in(made, made[key - 1])
    for move, target in product(made[-6:], range(1, time)):
        move = move._replace(time=time, target=target)
        assert (move in listed) == (not protocol.game.step(before, move)[1])


def test_recorded_reply_table(shared):
    data = json.loads((shared / "readings/data/surveyed_protocols.json").read_text())["kok_2011"]
    rules = trace("").protocol.game.rules
    assert {(r.target, r.act, r.kind == "attack") for r in rules.replies} == {
        (target, act, kind == "attacks")
        for target, kinds in data["replies"].items()
        for kind, acts in kinds.items()
        for act in acts
    }
    assert rules.locution.keys() - rules.replying == {*data["untargeted"], "skip"}


def test_exploring_needs_a_depth():
    with pytest.raises(ts.InputError, match="--depth"):
        ts.explore(trace(P))
    assert ts.explore(trace(P), depth=1).cut_short > 0


def test_the_argument_map_marks_the_choice_once_it_is_made():
    outing = ts.replay(ts.load(Path(__file__).parents[2] / "dialogues" / "team-outing.dlg"))

    def chosen(at):
        [panel] = drawings(outing)["arguments"].draw(outing, Focus(at, ())).panels
        return [node.label for node in panel.nodes if node.style == "chosen"]

    assert (chosen(13), chosen(14)) == ([], ["museum"])
