import random

import pytest

import trace_semantics as ts
from trace_semantics.argument import attacks
from trace_semantics.argument.grounded import grounded
from trace_semantics.argument.picture import said_panel
from trace_semantics.persuasion.replies import reply_tree


def traced(protocol, moves):
    return ts.replay(ts.loads(f"protocol: {protocol}\n" + moves.replace("; ", "\n")))


def framework(protocol, moves):
    trace = traced(protocol, moves)
    return trace.protocol.family.framework(trace)


def labels(found):
    return " ".join(grounded(found.arguments, found.defeats).values())


ASKED = "a: claim p; b: why p; a: p since q; "


@pytest.mark.parametrize("protocol", ["persuasion", "discussion"])
@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (ASKED + "b: p since r", "in out in in"),
        ("a: claim p; b: ~p since q", "out in"),
        ("a: claim p & r; b: ~p since q", "out in"),
        ("a: claim p; b: claim ~p", "undecided undecided"),
        (ASKED + "b: ~p since r", "undecided undecided undecided undecided"),
        (ASKED + "b: ~q since r", "out in out in"),
        (ASKED + "b: ~(q -> p) since r", "out in out in"),
        (ASKED + "b [3]: so_what since r", "out in out in"),
        (ASKED + "b: s since r", "in out in in"),
        (ASKED + "b: why q; b: concede p", "in out out in in"),
        (ASKED + "a: retract q", "out in out in"),
        ("a: claim p; b: why p; a: claim p", "out in out"),
        ("a: claim p; b: why p; a: claim q", "in out in"),
        ("a: claim p; b: ~p since q; b: concede p", "in out in"),
        ("a: claim p; b: why p; c: claim q; c: why p; b: concede p", "out out in in in"),
    ],
)
def test_labels_follow_what_is_said(protocol, moves, expected):
    if protocol == "discussion":  # which infers no targets
        moves = moves.replace("a: claim q", "a [2]: claim q").replace("c: claim", "c [2]: claim")
    assert labels(framework(protocol, moves)) == expected


def test_a_second_argument_supports_the_claim_in_the_picture_too():
    trace = traced("persuasion", ASKED + "b: p since r")
    assert trace.protocol.family.framework(trace).supports == [(3, 1), (4, 1)]
    panel = said_panel(reply_tree(trace)[0], attacks.said_in(trace))
    assert {edge[:2] for edge in panel.edges if edge.style == "attack"} == {
        ("2", "1"),
        ("3", "2"),
        ("4", "2"),
    }
    assert panel.nodes[0].style == "chosen"


def test_a_move_in_one_game_attacks_a_move_in_another():
    moves = "a: claim p; b: begin persuasion; b: ~p since q; b: resume"
    assert framework("discussion", moves).defeats == [(3, 1)]


def test_arguments_about_an_action_rebut_each_other():
    moves = "x: propose a; y: why a; x: argue a since q; y: argue not a since p"
    found = framework("bop", moves)
    assert (found.defeats, found.supports) == ([(3, 4), (4, 1), (4, 3)], [(3, 1)])
    assert labels(framework("bop", moves + "; x: withdraw a")) == "out out in in"


def test_labels_by_bundles_are_those_of_the_pairs():
    for seed in range(200):
        pick = random.Random(seed).choice
        forms = ["claim {}", "why {}", "{} since {}", "{} since {}", "concede {}", "retract {}"]
        literals = ["p", "~p", "q", "~q", "r", "p & r"]
        lines = (
            f"{pick('ab')}: {pick(forms).format(pick(literals), pick(literals))}" for _ in range(9)
        )
        said = attacks.said_in(traced("discussion", "; ".join(lines)))
        found = attacks.framework_of(said)
        assert attacks.labels_of(said) == grounded(found.arguments, found.defeats)


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(attacks, "MOST_PAIRS", 10)
    with pytest.raises(ts.InputError, match="over 10 attacks"):
        framework("discussion", "a: claim p; b: claim ~p; " * 3)


def test_a_crowded_picture_says_what_it_leaves_out():
    trace = traced("persuasion", "a: claim p; " + "b: ~p since q; a: p since r; " * 8)
    panel = said_panel(reply_tree(trace)[0], attacks.said_in(trace))
    assert len(panel.edges) == 16 and panel.note == "16 of their 144 attacks and supports"
