"""The protocol `bids`, and the warnings about prices and prospects."""

from pathlib import Path
from random import Random

import pytest

import trace_semantics as ts

FAULTS = Path(__file__).parents[1] / "faults"
WAR = "kim: propose 50 / lee: propose 80 / "
BOTH_WAYS = ("kim", "lee"), ("lee", "kim")
OPENED = "seller: propose 50 / "


def auction(moves):
    return ts.check(ts.loads("protocol: bids\n" + moves.replace(" / ", "\n")))


def test_a_log_with_no_seller_and_no_close():
    folder = FAULTS / "auction-by-bids"
    for setup in None, folder / "setup.dlg":
        result = ts.check(ts.load(folder / "a.csv", protocol="bids", setup=setup))
        assert result.outcome.details == {"deal": {"price": 95}, "winner": "kim"}
        assert result.checks["legal"] == "holds"


@pytest.mark.parametrize(
    ("moves", "expected", "illegal"),
    [
        (WAR + "end", "lee 80", []),
        (WAR + "seller: accept / kim: propose 90", "lee 80", [4]),
        (WAR + "sam: accept", "lee 80", []),
        (WAR + "lee: accept", "lee 80", []),
        (WAR + "seller: accept 50", "lee 80", [3]),
        (WAR + "kim: propose 90 / lee: accept", "kim 90", [4]),
        (WAR + "kim: propose 80", "lee 80", [3]),
        (WAR + "kim: propose 70", "lee 80", [3]),
        (WAR + "lee: propose 85", "lee 85", []),
        (WAR + "kim: withdraw", "lee 80", []),
        (WAR + "lee: propose 85 / lee: withdraw", "kim 50", []),
        (WAR + "lee: reject 80 / kim: propose 60", "kim 60", []),
        (WAR + "kim: reject", "lee 80", []),
        (WAR + "kim: withdraw / lee: withdraw", "no-deal", []),
        (WAR + "seller: withdraw", "no-deal", []),
        (WAR + "seller: reject / end", "no-deal", []),
        (WAR + "seller: reject / kim: propose 99", "kim 99", []),
        (OPENED + "kim: say no", "open", []),
        (OPENED + "kim: propose 40 / end", "no-deal", [2]),
        (OPENED + "kim: propose 50", "kim 50", []),
        (OPENED + "kim: accept / seller: propose 60 / lee: accept / seller: accept", "lee 60", []),
        (OPENED + "kim: accept / seller: propose 60 / seller: accept", "kim 50", []),
        (OPENED + "kim: propose 60 / kim: withdraw / lee: propose 40", "open", [4]),
        ("sam: propose 10 / " + WAR + "sam: accept", "lee 80", []),
    ],
)
def test_who_wins(moves, expected, illegal):
    result = auction(moves)
    details = result.outcome.details
    won = details["winner"] and f"{details['winner']} {details['deal']}"
    assert (won or result.outcome.status) == expected
    assert [f.time for f in result.findings if f.check == "legal"] == illegal


def test_a_lower_bid_is_no_improvement_though_the_seller_is_unseen():
    values = "issue price: 0..100 / utility lee: 70 - price / no-deal lee: 0 / "
    checks = auction(values + WAR + "end").checks
    assert checks["rational"] == "fails"
    assert "pareto-space" not in checks and "pareto-private" not in checks
    checks = auction(f"agents: kim, lee, sam / utility sam: price / {values}{WAR}end").checks
    assert checks["pareto-space"] == "holds"


@pytest.mark.parametrize("agents", ["seller, kim, lee", "kim, lee, max"])
def test_the_monitor_agrees_with_the_batch_check(agents):
    text = f"protocol: bids\nagents: {agents}\nissue price: 0..30\nutility kim: 20 - price"
    acts = ["propose"] * 9 + ["accept", "reject", "reject", "withdraw", "end"]
    for rng in map(Random, range(40)):
        monitor = ts.Monitor(text, monotonic=rng.random() < 0.2, as_printed=rng.random() < 0.2)
        for time in range(12):
            act = rng.choice(acts)
            price = time + rng.randrange(4) if act == "propose" else None
            move = rng.choice(agents.split(", ")), act, price
            assert monitor.would_break(*move) == monitor.push(*move)
        assert monitor.result().to_json() == ts.check(monitor.transcript).to_json()
        assert monitor.stores() == ts.stores(monitor.transcript)


@pytest.mark.parametrize("protocol", ["dutch", "english", "bids"])
def test_an_auction_with_no_prices_gets_a_warning(protocol):
    [warning] = ts.load(FAULTS / "numbers" / "dutch-rising.dlg", protocol=protocol).warnings
    assert "no price could be read from sell-at-200" in warning


def test_the_sellers_order_will_do_for_prices():
    text = "protocol: dutch\nprivate s: low < high\ns: propose high\ns: propose low\nb: accept"
    assert not ts.loads(text).warnings


def test_future_prospects_in_an_order_get_a_warning():
    [warning] = ts.load(FAULTS / "numbers" / "future-prospects.dlg").warnings
    assert "FP" in warning and "curry^9" in warning
    assert not ts.loads("private a: no-deal < FP\na: propose FP\nb: accept").warnings


def test_sales_to_different_bidders_are_different_positions():
    sales = [auction(f"agents: kim, lee / {a}: propose 50 / {b}: accept") for a, b in BOTH_WAYS]
    assert [sale.outcome.details["winner"] for sale in sales] == ["kim", "lee"]
    assert len({s.trace.protocol.game.position(s.trace.state(), 3) for s in sales}) == 2
