"""An offer outside the issues is valued or `unknown`, and breaks nothing."""

import json

import pytest

import trace_semantics as ts

SETUP = """agents: seller, bob
issue price: 0..100
issue speed: slow, fast
utility seller: price
utility bob: 200 - price + speed{slow: 0, fast: 5}
no-deal seller: 0
no-deal bob: 0
"""
STRAYS = {
    "{price: 150, speed: fast}": "holds",
    "{price: 250, speed: fast}": "fails",
    "{price: 50, speed: fast, colour: red}": "holds",
    "{price: 50}": "unknown",
    "{price: 50, speed: warp}": "unknown",
    "{price: lots, speed: fast}": "unknown",
}
PROTOCOLS = ["general", "monotonic", "latest-offer", "zeuthen", "dutch", "english", "bids"]


def dialogue(offer, protocol="general"):
    opening = f"{{price: {100 if protocol == 'dutch' else 10}, speed: slow}}"
    moves = f"seller: propose {opening}\nseller: propose {offer} (stray)\n"
    moves += f"seller: prefer {offer} (stray) over {opening}\nbob: accept"
    return f"protocol: {protocol}\n{SETUP}{moves}"


@pytest.mark.parametrize("offer", STRAYS)
def test_it_is_valued_or_unknown(offer):
    transcript = ts.loads(dialogue(offer))
    assert "outside the declared issues" in transcript.warnings[0]
    assert ts.check(transcript).checks["rational"] == STRAYS[offer]
    assert ts.loads(ts.dumps(transcript)).warnings == transcript.warnings


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("offer", STRAYS)
def test_checks_and_stores_take_it(offer, protocol):
    transcript = ts.loads(dialogue(offer, protocol))
    assert json.dumps([ts.check(transcript).to_json(), ts.stores(transcript)], allow_nan=False)


@pytest.mark.parametrize("offer", STRAYS)
def test_views_and_pages_take_it(offer, run, tmp_path):
    (path := tmp_path / "it.dlg").write_text(dialogue(offer, "monotonic"))
    for view in ts.views(ts.load(path)):
        assert run("draw", path, "--view", view, "-o", tmp_path / "it.dot").exit_code == 0
    assert run("audit", path, "--per", "agent", "-o", tmp_path / "it.csv").exit_code == 0
    pytest.importorskip("pygraphviz", exc_type=ImportError)
    assert run("report", path, "-o", tmp_path / "it.html").exit_code == 0


def test_it_does_not_widen_the_space():
    checks = ts.check(ts.loads(dialogue("{price: 150, speed: slow}"))).checks
    assert checks["pareto-space"] == "holds"  # a price of 150 with fast delivery would beat it


@pytest.mark.parametrize("offer", STRAYS)
def test_without_the_mark_it_is_an_error(offer):
    with pytest.raises(ts.InputError):
        ts.loads(dialogue(offer).replace(" (stray)", ""))


@pytest.mark.parametrize("offer", [{"price": 150, "speed": "fast"}, {"price": 50}])
def test_a_monitor_refuses_it(offer):
    with pytest.raises(ts.InputError):
        ts.Monitor(SETUP).push("seller", "propose", offer)
