"""The stores and the checks, on the small cases where the reading makes a choice."""

import pytest

import trace_semantics as ts
from tests.deals.examples import arrows, checked, played
from trace_semantics.category import is_lawful, violations

TWO = "agents: a, b / "
X = "a: propose x / "
XY = X + "a: propose y / "
MENU = TWO + "b: propose x / b: propose y / b: propose z / b: propose w / "
CYCLE = MENU + "a: prefer y over x / a: prefer z over y / a: prefer x over z"
BOTH = "private a: {0} / private b: {0} / "
PRICE = TWO + "issue p: 0..9 / "


def test_ts6_joins_two_statements_and_only_in_the_order_spoken():
    trace = played(MENU + "a: prefer y over x / a: prefer z over y / a: prefer w over z")
    assert arrows(ts.public_store(trace, "a")) == {
        "x^5 y^5", "y^6 z^6", "z^7 w^7", "x^5 z^6", "y^6 w^7",
    }  # fmt: skip
    assert ("x", "w") in ts.preferences(trace, "a")
    trace = played(MENU + "a: prefer z over y / a: prefer y over x")
    assert arrows(ts.public_store(trace, "a")) == {"y^5 z^5", "x^6 y^6"}
    assert ("x", "z") in ts.preferences(trace, "a")


def test_a_cycle_drops_its_oldest_statement_and_keeps_the_objects():
    trace = played(CYCLE)
    assert arrows(ts.preferences(trace, "a")) == {"y z", "z x", "y x"}
    assert ts.Stamped("x", 5) in ts.public_store(trace, "a").objects
    assert is_lawful(ts.persistence(trace, "a", 5, 6))
    assert next(violations(ts.persistence(trace, "a", 6, 7))).witness[0] == ("x", 5)


def test_a_dropped_statement_never_comes_back():
    trace = played(CYCLE + " / a: prefer z over x")
    assert arrows(ts.preferences(trace, "a")) == {"y z", "x z"}


def test_a_private_store_holds_a_move_just_before_its_speaker_makes_it():
    trace, offer = played(TWO + XY), ts.Stamped("y", 2)
    assert ts.private_store(trace, "a", 0).objects == ()
    assert offer in ts.private_store(trace, "a", 1.5).objects
    assert offer not in ts.private_store(trace, "b", 1.5).objects
    assert offer in ts.private_store(trace, "b", 2).objects


def test_a_future_deal_points_to_fp_until_it_lapses():
    trace = played(TWO + "expects a at 2: z / " + XY)
    assert arrows(ts.private_store(trace, "a", 1.5)) == {"z^2 FP"}
    assert arrows(ts.private_store(trace, "a", 2)) == set()


def test_just_before_an_order_is_replaced_the_store_follows_one_order_or_the_other():
    trace = played(TWO + "private a: x < y^9 / private a from 2: x < z^9 / " + X + "b: say hmm")
    before, between, after = (arrows(ts.private_store(trace, "a", at)) for at in (1, 1.5, 2))
    assert between in (before, after)


def test_a_declared_cycle_is_an_input_error():
    with pytest.raises(ts.InputError, match="cycle"):
        played(TWO + "private a: x < y = z / private a: z < x / " + X)


SAYS = XY + "a: prefer y over x"
LEAVES = "b: propose x / a: withdraw"
TAKES = "b: propose x / a: accept"
FADING = PRICE + "monotonic: yes / utility a: p * 0.5^t / a: propose 5 / "
DEAL = XY + "b: accept x"

VERDICTS = [
    ("consistent", MENU + "a: prefer y over x / a: prefer y over x", "holds"),
    ("consistent", MENU + "a: prefer y over x / b: prefer x over y", "holds"),
    ("consistent", CYCLE, "fails"),
    ("sincere", "private a: x < y / " + SAYS, "holds"),
    ("sincere", "private a: x = y / " + SAYS, "holds"),
    ("sincere", "private a: y < x / " + SAYS, "fails"),
    ("sincere", "private a: y < z / private a: z < x / " + SAYS, "fails"),
    ("sincere", "private a: y < x / private a from 3: x < y / " + SAYS, "holds"),
    ("sincere", "private a: y < x / private a from 4: x < y / " + SAYS, "fails"),
    ("sincere", "private a: x < z / " + SAYS, "unknown"),
    ("sincere", SAYS, "unknown"),
    ("sincere", "private a: y < x / " + SAYS + " / a: propose z / a: prefer z over x", "fails"),
    ("sincere", FADING + "a: propose 4", "holds"),
    ("sincere", FADING + "a: propose 6", "fails"),
    ("serious", "private a: x < no-deal / " + LEAVES, "holds"),
    ("serious", "private a: no-deal < x / " + LEAVES, "fails"),
    ("serious", TWO + "private a: no-deal < x^2 / a: withdraw", "fails"),
    ("serious", TWO + "private a: no-deal < x^1 / a: withdraw", "holds"),
    ("serious", "private a: no-deal < x / " + X, "holds"),
    ("serious", "private a: x < no-deal / " + X, "fails"),
    ("serious", "private a: x < no-deal < y^9 / " + X, "holds"),
    ("serious", "private a: x < no-deal = y^9 / " + X, "fails"),
    ("serious", "private a: no-deal < x / " + TAKES, "holds"),
    ("serious", "private a: x < no-deal / " + TAKES, "fails"),
    ("serious", "private a: no-deal < x < y^3 / " + TAKES, "fails"),
    ("serious", "private a: no-deal < x < y^2 / " + TAKES, "holds"),
    ("serious", PRICE + "utility a: p / a: propose 5", "unknown"),
    ("rational", BOTH.format("no-deal = x") + DEAL, "holds"),
    ("rational", BOTH.format("x < no-deal") + DEAL, "fails"),
    ("rational", "private a: x < no-deal / " + DEAL, "fails"),
    ("rational", "private a: no-deal < x / " + DEAL, "unknown"),
    ("rational", X + "end", None),
    ("pareto-public", SAYS + " / b: accept x", "holds"),
    ("pareto-public", SAYS + " / b: prefer y over x / b: accept x", "fails"),
    ("pareto-public", MENU + "a: prefer y over x / b: prefer z over x / a: accept x", "holds"),
    ("pareto-public", X + "end", None),
    ("pareto-private", BOTH.format("x = y") + DEAL, "holds"),
    ("pareto-private", BOTH.format("y < x < z") + DEAL, "holds"),
    ("pareto-private", "private a: x = y / private b: x < y / " + DEAL, "fails"),
    ("pareto-private", "private a: x < y / " + DEAL, "unknown"),
    ("pareto-private", BOTH.format("no-deal < x") + X + "end", "fails"),
    ("pareto-private", BOTH.format("x < no-deal") + X + "end", "holds"),
    ("pareto-private", X, None),
    ("pareto-space", DEAL, None),
    ("pareto-space", PRICE + "utility a: p / a: propose 5 / b: accept", "unknown"),
]


def verdict(check, text, **options):
    """The verdict; of `serious`, on a alone."""
    text = text if "agents:" in text else TWO + text
    if check == "serious" and "b: propose x" in text:
        text = "private b: no-deal < x / " + text
    return checked(text, **options).checks.get(check)


@pytest.mark.parametrize(("check", "text", "expected"), VERDICTS)
def test_verdict(check, text, expected):
    assert verdict(check, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "private a: x = no-deal / " + LEAVES,
        "private a: x = no-deal / " + X,
        "private a: x = no-deal / " + TAKES,
        "private a: no-deal < x / " + X + "a: withdraw",
        "private a: no-deal < y^9 < x / " + TAKES,
    ],
)
def test_as_printed_is_stricter(text):
    assert verdict("serious", text) == "holds"
    assert verdict("serious", text, as_printed=True) == "fails"


def test_rejecting_a_good_offer_and_leaving_is_serious_but_wasteful():
    head = "protocol: latest-offer / " + BOTH.format("no-deal < x")
    checks = checked(head + X + "b: reject / b: withdraw").checks
    assert (checks["serious"], checks["pareto-private"]) == ("holds", "fails")


def test_one_move_gives_one_finding_for_each_check():
    text = TWO + "protocol: monotonic / private a: z < y < x / " + XY + "a: propose z / " + X
    found = [(f.check, f.rule, f.time) for f in checked(text).findings if f.verdict == "fails"]
    assert found == [("consistent", "TS8", 4), ("sincere", "TS18", 4)]


def test_checks_with_nothing_to_judge_are_vacuous():
    names = {"consistent", "sincere", "pareto-public"}
    assert names <= set(checked(DEAL).vacuous)
    assert names.isdisjoint(checked("private a: x < y / " + SAYS + " / b: accept x").vacuous)


def test_the_laws_hold_at_every_step_of_a_change_of_mind():
    assert ts.check(played(CYCLE), every_step=True).checks["category-laws"] == "holds"


def test_a_bidder_who_leaves_takes_its_bid_along():
    text = "protocol: english\na: propose 10\nb: accept\nc: accept\nc: withdraw"
    assert ts.check(ts.loads(text)).outcome.status == "deal"
