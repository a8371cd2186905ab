"""The monitor says what the batch check says, and asking it changes nothing."""

import runpy
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import trace_semantics as ts
from tests.deals.literal import random_dialogue
from trace_semantics.api.monitor import Monitor
from trace_semantics.deals.language.moves import DealLanguage
from trace_semantics.dialogue.envelope import make_move

ROOT = Path(__file__).parents[2]
DEALS = ["general", "monotonic", "latest-offer", "alternating", "zeuthen", "dutch", "english"]
ENDING = ("rational", "pareto-public", "pareto-private", "pareto-space")
CONDUCT = ("no-overbid", "no-backtrack", "no-regret", "discreet", "true-to-word")
SHOP = """
agents: ann, bob, cat
issue price: 1..6
utility ann: price
utility bob: (7 - price) * 0.9^t
no-deal ann: 3
no-deal bob: 1
"""


def bag(findings):
    return Counter(map(repr, findings))


def deal_move(rng, agents, acts=("propose",) * 8 + ("prefer",) * 6 + ("accept", "reject", "say")):
    act = rng.choice(acts) if rng.random() < 0.96 else rng.choice(["withdraw", "end"])
    pair = rng.randint(1, 6), rng.randint(1, 6)
    contents = {"propose": pair[0], "prefer": pair, "accept": rng.choice([None, pair[0]])}
    return rng.choice(agents), act, contents.get(act)


def pushed(monitor, move, decoys):
    """Push a move after asking about it and about others."""
    before, expected = monitor.transcript, monitor.would_break(*move)
    for decoy in decoys:
        monitor.would_break(*decoy)
    assert monitor.transcript == before
    assert monitor.push(*move) == expected
    return expected


def batch(monitor):
    result = ts.check(monitor.transcript)
    assert monitor.result().to_json() == result.to_json()
    assert monitor.outcome == result.outcome
    return [finding for finding in result.findings if finding.check not in CONDUCT]


@pytest.mark.parametrize("protocol", DEALS)
def test_deals_agree_with_the_batch_check(protocol):
    seen = set()
    for seed in range(40):
        rng = Random(seed)
        text = SHOP.replace(", cat", "") if protocol == "zeuthen" or seed % 2 else SHOP
        monitor = Monitor(
            text, protocol=protocol, monotonic=seed % 3 == 0, as_printed=seed % 5 == 0
        )
        agents, found = monitor.transcript.agents, []
        for _ in range(30):
            new = pushed(monitor, deal_move(rng, agents), [deal_move(rng, agents) for _ in "ab"])
            if protocol == "english" and (ending := [f for f in new if f.check in ENDING]):
                assert bag(ending) == bag(f for f in batch(monitor) if f.check in ENDING)
            found += new
        passing = ENDING if protocol == "english" else ()  # a winning bid can be outbid
        assert bag(f for f in found if f.check not in passing) == bag(
            f for f in batch(monitor) if f.check not in passing
        )
        assert monitor.stores() == ts.stores(monitor.transcript)
        seen |= {f.check for f in found}
    assert seen >= {"legal", "serious", "pareto-space"}


@pytest.mark.parametrize("protocol", DEALS[:4])
def test_a_side_hears_its_own_findings_of_the_batch_check(protocol):
    seen = set()
    for seed in range(20):
        rng, monitor = (
            Random(seed),
            Monitor(SHOP.replace(", cat", ""), agent="bob", protocol=protocol),
        )
        moves = [deal_move(rng, ["ann", "bob"]) for _ in range(30)]
        found = [f for move in moves for f in pushed(monitor, move, rng.choices(moves, k=1))]
        assert bag(found) == bag(monitor.result().findings)
        seen |= {(f.check, f.agent) for f in found}
    assert ("no-overbid", "bob") in seen and {agent for _, agent in seen} == {"bob"}


def test_changes_of_mind_under_orders_and_utilities():
    for seed in range(100):
        rng = Random(seed)
        whole = ts.loads(repr(random_dialogue(rng, 30)))
        moves = [(m.speaker, m.act, m.content) for m in whole.moves]
        monitor = Monitor(replace(whole, moves=()))
        found = [f for move in moves for f in pushed(monitor, move, rng.choices(moves, k=3))]
        assert bag(found) == bag(batch(monitor))


@pytest.mark.parametrize("name", ["car-insurance-start", "three-believers"])
@pytest.mark.parametrize("printed", [False, True])
def test_beliefs_agree_with_the_batch_check(name, printed):
    for seed in range(5):
        rng, found, known = Random(seed), [], []
        monitor = Monitor(ts.load(ROOT / "dialogues" / f"{name}.dlg"), as_printed=printed)
        for _ in range(12):
            trace = ts.replay(monitor.transcript)
            legal = [
                (m.speaker, *trace.protocol.language.show(m).split(" ", 1), m.listener)
                for m in trace.protocol.game.moves(trace.state(), trace.transcript.end + 1)
            ]
            known += legal
            move = rng.choice(legal if legal and rng.random() < 0.7 else known)
            found += pushed(monitor, move, [rng.choice(known)])
        assert found and bag(found) == bag(batch(monitor))


def test_late_entry_agrees_with_the_batch_check_after_every_move():
    for seed in range(40):
        rng, monitor, found = Random(seed), Monitor(SHOP), []
        for _ in range(8):
            move = deal_move(rng, ["ann", "bob", "cat"], ["propose", "accept", "enter"])
            new = pushed(monitor, move, [("cat", "enter")])
            found += new
            assert not bag(new) - bag(now := batch(monitor))
            assert not bag(now) - bag(found)


def test_it_goes_on_from_a_transcript():
    whole = ts.load(ROOT / "dialogues" / "hasty-buyer.dlg")
    monitor = Monitor(replace(whole, moves=whole.moves[:1]))
    assert "S3" in [f.rule for f in monitor.push("buyer", "accept", words=" Done. ")]
    assert monitor.result().checks == ts.check(whole).checks
    assert monitor.transcript.moves[-1].words == "Done."


@pytest.mark.parametrize(
    "move",
    [
        ("dan", "propose", 1),
        ("ann", "offer", 1),
        ("ann", "propose", 7),
        ("ann", "propose"),
        ("ann", "propose", float("nan")),
        ("ann", "prefer", 1),
        ("ann", "withdraw", 1),
        ("ann", "propose", 1, "bob"),
        ("ann", "propose", 1, 1),
    ],
)
def test_a_bad_move_changes_nothing(move):
    monitor = Monitor(SHOP)
    for call in monitor.would_break, monitor.push:
        with pytest.raises(ts.InputError):
            call(*move)
    assert monitor.transcript == ts.loads(SHOP)


@pytest.mark.parametrize("dialogue", ["", "protocol: general", "deal.dlg", Path("deal.dlg"), None])
def test_a_bad_opening(dialogue):
    with pytest.raises(ts.InputError):
        Monitor(dialogue)


def test_a_derived_move_is_not_held_against_its_agent():
    text = f"{SHOP}monotonic: yes\nann: propose 4\nann MARK: propose 5\nann MARK: propose 1"
    spoken, derived = (ts.check(ts.loads(text.replace("MARK", m))) for m in ("", "(derived)"))
    assert [spoken.checks[name] for name in ("sincere", "serious")] == ["fails", "fails"]
    assert [derived.checks[name] for name in ("sincere", "serious")] == ["holds", "holds"]


def test_a_reply_is_to_an_earlier_time():
    class Replying(DealLanguage):
        envelope = ("target",)

    language = Replying("replying", ("ann",))
    assert make_move(language, 3, "ann", "accept", to=2).target == 2
    for target in 0, 3, True:
        with pytest.raises(ts.InputError, match="earlier time"):
            make_move(language, 3, "ann", "accept", to=target)


def test_the_guard_around_negmas(capsys):
    pytest.importorskip("negmas")
    main = runpy.run_path(str(ROOT / "examples" / "negmas_guard.py"))["main"]
    result = main()
    assert "stopped" in capsys.readouterr().out
    assert result.outcome.status == "deal"
    assert [result.checks[name] for name in ("legal", "serious", "rational")] == ["holds"] * 3
