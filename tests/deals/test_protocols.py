"""Each rule of each protocol, kept and broken."""

import pytest

from tests.deals.examples import checked

TWO, THREE, FOUR = "agents: a, b / ", "agents: a, b, c / ", "agents: a, b, c, d / "
LATEST, TURNS = "protocol: latest-offer / ", "protocol: alternating / "
ZEUTHEN = "protocol: zeuthen / " + TWO
DUTCH, ENGLISH = "protocol: dutch / " + THREE, "protocol: english / " + THREE
X = "a: propose x / "
XY = X + "a: propose y / "

# What came before, a legal next move, an illegal one, and the rule that it breaks.
RULES = [
    (TWO + X, "b: accept x", "b: accept y", "3.1"),
    (TWO + X, "b: reject x", "b: reject y", "3.1"),
    (TWO + X, "b: accept", "a: accept", "3.1"),
    (TWO + XY, "b: prefer x over y", "b: prefer z over y", "3.2"),
    (TWO + XY, "b: prefer x over x", "b: prefer x over z", "3.2"),
    (TWO + X + "b: accept / ", "a: say thanks", "a: propose y", "3.3"),
    (TWO + "end / ", "a: say hello", "a: withdraw", "3.3"),
    (TWO + "end / ", "a: say hello", "end", "3.3"),
    (THREE + "a: withdraw / ", "b: propose x", "a: propose x", "withdrawn"),
    (THREE + "a: withdraw / ", "b: say bye", "a: say bye", "withdrawn"),
    (THREE + "c: enter / ", "c: propose x", "c: enter", "general"),
    (LATEST + TWO + XY, "b: accept y", "b: accept x", "latest-offer"),
    (LATEST + TWO + XY, "b: reject y", "b: reject x", "latest-offer"),
    (LATEST + TWO + X, "b: accept x", "a: accept x", "latest-offer"),
    (LATEST + TWO + X, "b: reject x", "a: reject x", "latest-offer"),
    (LATEST + TWO + X + "b: reject / ", "b: propose x", "b: accept x", "latest-offer"),
    (
        LATEST + THREE + "vote: 2 / " + X + "b: reject / ",
        "c: accept",
        "a: accept x",
        "latest-offer",
    ),
    (TURNS + THREE + X, "b: accept", "c: accept", "alternating"),
    (TURNS + TWO + X, "a: say well", "a: propose y", "alternating"),
    (TURNS + TWO + X + "b: say hmm / ", "b: propose y", "a: propose y", "alternating"),
    (TURNS + TWO + X + "b: reject / ", "a: propose y", "b: propose y", "alternating"),
    (TURNS + TWO + X + "b: prefer x over x / ", "a: withdraw", "b: withdraw", "alternating"),
    (TURNS + TWO + X, "end", "a: withdraw", "alternating"),
    (TURNS + THREE + X + "c: enter / ", "b: accept", "c: accept", "alternating"),
    (ZEUTHEN + XY, "b: accept y", "b: accept x", "zeuthen"),
    (ZEUTHEN + X + "b: propose y / ", "b: accept x", "b: accept y", "zeuthen"),
    (ZEUTHEN + "private b: z < x = y / " + X, "a: propose y", "a: propose z", "zeuthen"),
    (ZEUTHEN + "private b: z < x / " + X, "a: propose unranked", "a: propose z", "zeuthen"),
    (DUTCH + X, "a: propose y", "b: propose y", "dutch"),
    (DUTCH + XY, "b: accept y", "b: accept x", "dutch"),
    (DUTCH + X, "c: accept x", "a: accept x", "dutch"),
    (DUTCH + "a: propose 10 / ", "a: propose 9.5", "a: propose 11", "dutch"),
    (DUTCH + "a: propose {price: 9} / ", "a: propose {price: 8}", "a: propose {price: 9}", "dutch"),
    (ENGLISH + X, "a: propose y", "b: propose y", "english"),
    (ENGLISH + XY, "b: accept y", "b: accept x", "english"),
    (ENGLISH + "a: propose 9 / ", "a: propose 10", "a: propose 8", "english"),
]


@pytest.mark.parametrize(("before", "legal", "illegal", "rule"), RULES)
def test_rule(before, legal, illegal, rule):
    assert checked(before + legal).checks["legal"] == "holds"
    result = checked(before + illegal)
    last = result.trace.steps[-1]
    broken = [(f.rule, f.time) for f in result.findings if f.check == "legal"]
    assert broken == [(rule, last.move.time)]
    assert last.after == last.before


# A legal dialogue, and the deal, "no-deal" or "open".
OUTCOMES = [
    (TWO + XY + "b: accept x", "x"),
    (TWO + XY + "b: accept", "y"),
    (TWO + XY + "b: propose x", "x"),
    (TWO + X + "b: propose y / b: accept", "x"),
    (TWO + X + "a: reject x / b: accept x", "open"),
    (TWO + X + "b: reject / b: accept", "x"),
    (TWO + X + "end", "no-deal"),
    (TWO + X + "b: withdraw", "no-deal"),
    ("protocol: monotonic / " + TWO + XY + "b: accept x", "x"),
    (THREE + X + "b: accept", "open"),
    (THREE + X + "b: accept / c: accept", "x"),
    (THREE + X + "b: accept / b: reject / c: accept", "open"),
    (THREE + X + "b: accept / c: withdraw", "x"),
    (THREE + XY + "b: accept y / b: accept x / c: withdraw", "x"),
    (THREE + XY + "b: accept x / b: accept y / c: withdraw", "y"),
    (THREE + X + "a: withdraw / b: accept x / c: accept x", "x"),
    (THREE + X + "c: enter / b: accept", "open"),
    (TWO + X + "b: enter", "open"),
    (TWO + X + "b: enter / b: accept", "x"),
    (THREE + "vote: 2 / " + X + "b: accept", "x"),
    (FOUR + "vote: 3 / " + X + "b: accept", "open"),
    (FOUR + "vote: majority / " + X + "b: accept", "open"),
    (FOUR + "vote: majority / " + X + "b: accept / c: accept", "x"),
    (FOUR + "vote: majority / " + X + "b: accept / d: withdraw", "x"),
    (FOUR + "vote: majority / " + X + "b: accept / b: withdraw", "open"),
    (THREE + "vote: 2 / veto: c / " + X + "b: accept", "open"),
    (THREE + "vote: 2 / veto: c / " + X + "c: accept", "x"),
    (THREE + "vote: 2 / veto: a / " + X + "c: accept", "x"),
    (THREE + "vote: 2 / veto: c / " + X + "c: withdraw / b: accept", "open"),
    (LATEST + TWO + X + "b: propose x", "open"),
    (LATEST + TWO + X + "b: propose x / a: accept", "x"),
    (LATEST + THREE + X + "b: accept / c: accept", "x"),
    (LATEST + THREE + X + "b: accept / a: propose x / c: accept", "open"),
    (LATEST + THREE + X + "b: accept / c: withdraw", "no-deal"),
    (LATEST + THREE + "vote: 2 / " + X + "b: reject / c: accept", "x"),
    (TURNS + TWO + X + "b: propose y / a: accept", "y"),
    (ZEUTHEN + X + "b: propose y / b: accept x", "x"),
    (ZEUTHEN + X + "b: propose x", "open"),
    (ZEUTHEN + X + "b: withdraw", "no-deal"),
    (DUTCH + XY + "c: accept", "y"),
    (DUTCH + XY, "open"),
    (DUTCH + X + "b: withdraw / c: accept", "x"),
    (DUTCH + X + "a: withdraw", "no-deal"),
    (ENGLISH + X + "b: accept / c: accept / a: propose y / c: accept", "y"),
    (ENGLISH + X + "b: accept / a: propose y", "x"),
    (ENGLISH + X + "b: accept / b: accept", "x"),
    (ENGLISH + X + "b: accept / c: accept / a: propose y", "open"),
    (ENGLISH + X, "open"),
    (ENGLISH + X + "b: accept / end", "no-deal"),
]


@pytest.mark.parametrize(("text", "expected"), OUTCOMES)
def test_outcome(text, expected):
    result = checked(text)
    assert result.checks["legal"] == "holds"
    assert (result.outcome.details["deal"] or result.outcome.status) == expected


@pytest.mark.parametrize("votes", ["veto: b / " + X, X + "d: reject / c: reject / "])
def test_an_offer_that_cannot_pass_leaves_the_table(votes):
    result = checked(LATEST + FOUR + "vote: 2 / " + votes + "b: reject / c: accept x")
    assert (result.checks["legal"], result.outcome.status) == ("fails", "open")


def test_an_agent_takes_part_only_once_it_has_entered():
    result = checked(THREE + "c: propose x / c: enter / c: propose x")
    assert [f.time for f in result.findings if f.check == "legal"] == [1]


def test_an_illegal_move_takes_its_time_step_and_the_replay_goes_on():
    assert checked(TWO + "b: accept x / " + X + "b: accept").outcome.time == 3


@pytest.mark.parametrize("protocol", ["general", "latest-offer", "english"])
def test_ts7_is_added_only_when_asked_for(protocol):
    head, moves = f"protocol: {protocol} / " + TWO, XY + X
    assert checked(head + moves).checks["consistent"] == "holds"
    assert checked(head + moves, monotonic=True).checks["consistent"] == "fails"
    assert checked(head + "monotonic: yes / " + moves).checks["consistent"] == "fails"


@pytest.mark.parametrize("protocol", ["monotonic", "zeuthen", "dutch"])
def test_protocols_that_have_ts7(protocol):
    assert checked(f"protocol: {protocol} / " + TWO + XY + X).checks["consistent"] == "fails"


@pytest.mark.parametrize(
    ("head", "expected"), [(DUTCH, "holds"), (ENGLISH, "holds"), (THREE + "vote: 2 / ", "fails")]
)
def test_the_outvoted_are_parties_but_other_bidders_are_not(head, expected):
    minds = "private a: no-deal < x / private b: no-deal < x / private c: x < no-deal / "
    assert checked(head + minds + X + "b: accept").checks["rational"] == expected
