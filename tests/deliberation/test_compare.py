import json
from dataclasses import replace
from itertools import permutations

import pytest

import trace_semantics as ts
from trace_semantics.deliberation.norms.file import SHIPPED


def enumerated(ours, theirs, depth):
    """Every dialogue one by one, as text: how many there are, or the length of the first stray."""
    start = ts.loads(ours)
    game = (protocol := start.protocol.finite(())).game
    level, count = [()], 0
    for length in range(1, depth + 1):
        states = [ts.replay(ts.Transcript(protocol, moves)).state() for moves in level]
        level = [
            (*ms, m) for ms, s in zip(level, states, strict=True) for m in game.moves(s, length)
        ]
        count += len(level)
        for moves in level:
            try:
                other = ts.replay(ts.loads(ts.dumps(replace(start, moves=moves)), protocol=theirs))
            except ts.InputError:
                return length, None
            if any(step.breaches for step in other.steps):
                return length, None
    return depth, count


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("general", "latest-offer"),
        ("alternating", "latest-offer"),
        ("general", "monotonic"),
        ("dutch", "english"),
        ("bop", "brc"),
        ("bop", "kok"),
    ],
)
def test_against_plain_enumeration(a, b):
    depth = 3
    found = ts.compare(a, b, depth=depth)
    for side, (of, under) in zip(
        (found.forward, found.backward), permutations((a, b)), strict=True
    ):
        opening = ts.dumps(found.start).replace(f"protocol: {a}", f"protocol: {of}")
        assert (side.search.depth, side.search.dialogues) == enumerated(opening, under, depth)
        if side.counterexample:
            assert ts.check(ts.loads(ts.dumps(side.counterexample))).checks["legal"] == "holds"


def test_bop_lies_strictly_within_brc(run, tmp_path):
    done = run("compare", "bop", "brc", "--json", "-o", file := tmp_path / "only.dlg")
    within, beyond = json.loads(done.stdout)["directions"]
    assert (within["holds"], within["closed"], beyond["holds"]) == (True, True, False)
    assert file.read_text() == beyond["counterexample"]
    assert run("check", file).exit_code == 0
    broken = run("check", file, "--protocol", "bop")
    assert broken.exit_code == 1 and beyond["message"] in broken.output


def test_an_edited_copy_goes_by_its_path(run, tmp_path):
    (mine := tmp_path / "mine.protocol").write_text((SHIPPED / "brc.protocol").read_text())
    done = run("compare", mine, "bop", "-o", file := tmp_path / "out" / "only.dlg")
    assert f"Not every dialogue of {mine} is legal under bop" in done.output
    assert run("check", file).exit_code == 0


def test_a_missing_locution_is_a_counterexample():
    found = ts.compare("mhp", "bop").forward
    assert found.search.breach.rule == "unreadable"
    assert [move.act for move in found.counterexample.moves] == ["open_dialogue"]


def test_it_goes_on_from_a_transcript():
    start = ts.loads("agents: x, y\nproposals: tea\nx: propose tea")
    found = ts.compare("latest-offer", "alternating", start)
    assert [move.speaker for move in found.counterexample.moves] == ["x", "x"]
    assert found.backward.holds and found.backward.search.closed


def test_the_limit_shortens_the_claim():
    limited = ts.compare("general", "monotonic", limit=30).forward.search
    exact = ts.compare("general", "monotonic", depth=limited.depth).forward.search
    assert limited == exact._replace(limited=True) and not limited.closed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("general bop", "share no language"),
        ("general genral", "did you mean general"),
        ("persuasion persuasion", "persuasion"),
        ("ppd persuasion", "the moves cannot be listed"),
        ("agree-to-disagree agree-to-disagree", "neither protocol has a move"),
        ("general latest-offer dialogues/three-friends.dlg", "already illegal under latest-offer"),
        ("general alternating dialogues/dinner.dlg --agents 3", "declares its own"),
        ("general alternating --sentences p", "no list of sentences"),
        ("general alternating --agents 1", "2 to 6 agents"),
        ("general alternating --depth 0", "from 1 to 200"),
        ("general alternating --limit 1", "the first move alone"),
        ("general alternating -o a.txt", "use .dlg"),
    ],
)
def test_refusals(run, arguments, message):
    done = run("compare", *arguments.split())
    assert done.exit_code == 2 and message in done.output
