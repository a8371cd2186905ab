"""The search for counterexamples, against a plain search and against planted faults."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import trace_semantics as ts
from tests.deals.plain_search import MANUAL, counts, documented, plain_search
from trace_semantics.category import Category
from trace_semantics.deals.checks import laws as checks
from trace_semantics.deals.games.general import General
from trace_semantics.deals.games.offers import LatestOffer
from trace_semantics.deals.theorems import cases, propositions
from trace_semantics.deals.theorems.profiles import orders
from trace_semantics.deals.theorems.propositions import PROPOSITIONS
from trace_semantics.deals.theorems.search import Claim
from trace_semantics.formats.protocols import protocol_named

FEW = ("no-deal < a < b", "no-deal < b < a", "no-deal < a = b")
HOPEFUL = ("no-deal < a", "a < no-deal < later^99", "no-deal < later^99 < a")


def only(monkeypatch, *texts):
    """Search these orders alone. They must be closed under renaming."""
    chosen = [
        ts.loads(f"agents: x, y\nprivate x: {text}").protocol.game.setup.private("x").orders[0]
        for text in texts
    ]
    monkeypatch.setattr(cases, "orders", lambda *_: chosen)


def test_the_orders_are_counted_by_the_fubini_numbers():
    assert [len(set(orders("abc"[:n], 0))) for n in (1, 2, 3)] == [3, 13, 75]
    assert len(set(orders("ab", 1))) == 13 + 75


@pytest.mark.parametrize(
    ("claims", "few", "bounds", "as_printed"),
    [
        ("1 2", FEW[2:], {"moves": 2}, False),
        ("4 5", HOPEFUL, {"proposals": 1, "moves": 2}, True),
        ("4 5-no-deal", (), {"proposals": 1, "moves": 2, "futures": 0}, False),
        ("6-forward 6-backward", FEW[:2], {"moves": 3}, False),
        ("6-forward-three 6-backward-three", FEW[2:], {"proposals": 1, "moves": 3}, True),
        ("7", FEW[:2], {"moves": 3}, False),
    ],
)
def test_counts_equal_those_of_a_plain_search(monkeypatch, claims, few, bounds, as_printed):
    if few:
        only(monkeypatch, *few)
    found = list(ts.theorems(claims, as_printed=as_printed, **bounds).values())
    protocol = protocol_named(found[0].protocol).with_options(as_printed=as_printed)
    wanted = [PROPOSITIONS[each.name].claim(as_printed=as_printed) for each in found]
    assert list(map(counts, found)) == plain_search(protocol, found[0].bounds, wanted)
    assert all(each.met for each in found)


@pytest.mark.parametrize(
    "header", ["protocol: alternating", "protocol: dutch", "protocol: english", "vote: 2\nveto: y"]
)
def test_symmetry_respects_agents_that_differ(monkeypatch, header):
    only(monkeypatch, FEW[2])
    protocol = ts.loads(f"{header}\nagents: x, y, z").protocol

    def undecided(trace):
        return trace.outcome.status != "deal"

    found = ts.search(undecided, protocol=protocol, moves=3)
    assert [counts(found)] == plain_search(protocol, found.bounds, [Claim((), undecided)])
    assert found.failed


def test_symmetry_can_be_turned_off():
    def bob_never_opens_with_b(trace):
        return [move[1:4] for move in trace.transcript.moves[:1]] != [("bob", "propose", "b")]

    found = ts.search(bob_never_opens_with_b, moves=1, symmetry=False)
    assert (found.name, found.cases, found.failed) == ("bob_never_opens_with_b", 7 * 169, 169)


def test_finds_the_counterexample_to_proposition_6(run, tmp_path):
    done = run("theorems", "6-forward", "--moves", 3, "--futures", 0, "--json", "-o", tmp_path)
    statuses = {claim["name"]: claim["status"] for claim in json.loads(done.output)["claims"]}
    assert list(statuses.values()) == ["counterexample", "counterexample", "no-counterexample"]
    assert sorted(path.stem for path in tmp_path.iterdir()) == ["6-forward", "6-forward+candid"]
    checked = json.loads(run("check", tmp_path / "6-forward.dlg", "--json").output)
    assert checked["moves"] == 3
    broken = {name for name, verdict in checked["checks"].items() if verdict != "holds"}
    assert broken == {"pareto-private", "no-regret"}


@pytest.mark.parametrize(
    ("name", "moves", "futures", "fails"),
    [
        ("5-no-deal", 2, 1, "rational"),
        ("5-future", 2, 1, None),  # no check compares a deal with the future
        ("6-backward", 4, 0, "pareto-public"),
        ("7", 4, 0, "pareto-public"),
    ],
)
def test_check_confirms_counterexamples(monkeypatch, name, moves, futures, fails):
    if not futures:
        only(monkeypatch, *FEW)
    found = ts.theorems(name, moves=moves, futures=futures)[name].counterexample
    result = ts.check(ts.loads(ts.dumps(found)))
    given, conclusion = PROPOSITIONS[name].claim(as_printed=False)
    assert len(found.moves) == moves
    assert {result.checks[check] for check in ("legal", "serious", "sincere")} == {"holds"}
    assert not fails or result.checks[fails] == "fails"
    assert all(condition(result.trace) for condition in given)
    assert not conclusion(result.trace)


def test_proposition_1_can_fail(monkeypatch):
    monkeypatch.setattr(checks, "private_from", lambda *_: Category.of("x", ()))
    assert ts.theorems(1, moves=1, proposals=1)["1"].failed


def test_proposition_2_can_fail(monkeypatch):
    monkeypatch.setattr(propositions, "private_store", ts.public_store)
    assert ts.theorems(2, moves=1, proposals=1)["2"].failed


def test_proposition_4_fails_without_unanimity():
    protocol = ts.loads("agents: x, y, z\nvote: majority").protocol
    given, conclusion = PROPOSITIONS["4"].claim(as_printed=False)
    found = ts.search(conclusion, given=given, protocol=protocol, proposals=1, moves=2)
    assert len(found.counterexample.moves) == 2


def test_the_manual_lists_each_claim_with_its_bounds():
    table = documented(as_printed=False)
    assert {n: row[0] for n, row in table.items()} == {n: p.bounds for n, p in PROPOSITIONS.items()}


@pytest.mark.parametrize(("name", "text"), re.findall(r"```dlg\n# (\S+)\n(.*?)```", MANUAL, re.S))
def test_the_manuals_counterexamples_refute_their_claims(name, text):
    trace = ts.replay(ts.loads(text))
    given, conclusion = PROPOSITIONS[name].claim(as_printed=False)
    assert all(condition(trace) for condition in given)
    assert not conclusion(trace)
    assert len(trace.steps) == documented(as_printed=False)[name][-1]
    mended = [other for other in PROPOSITIONS if other.startswith(name.split("+")[0] + "+")][-1]
    assert not all(condition(trace) for condition in PROPOSITIONS[mended].given)


class Forgetful(LatestOffer):
    """The planted fault: an offer stays on the table after it is rejected."""

    def reject(self, state, proposal, agent, time):
        return super().reject(state, proposal, agent, time)._replace(table=state.table)


def rejection_is_final(trace):
    return [move.act for move in trace.transcript.moves[-2:]] != ["reject", "accept"]


def test_finds_a_planted_fault():
    assert ts.search(rejection_is_final, given="deal", protocol="latest-offer").failed == 0
    sound = protocol_named("latest-offer")
    forgetful = replace(sound, game=Forgetful(sound.language))
    found = ts.search(rejection_is_final, given=["deal", "serious"], protocol=forgetful)
    assert [move.act for move in found.counterexample.moves] == ["propose", "reject", "accept"]


def test_declared_orders_stay_as_they_are():
    protocol = ts.loads("agents: x, y\nprivate x: no-deal < p < q").protocol
    found = ts.search(lambda trace: False, protocol=protocol, moves=1)
    assert found.cases == 7 * 13
    assert found.counterexample.protocol.game.setup.private("x") == protocol.game.setup.private("x")


def test_another_family():
    start = replace(
        ts.load(Path(__file__).parents[2] / "dialogues/car-insurance-start.dlg"), moves=()
    )
    found = ts.search(lambda trace: not trace.steps, protocol=start.protocol, moves=1)
    assert found.failed == found.cases - 1 == ts.explore(start, depth=1).moves > 0


def test_an_empty_claim_shows_as_empty(run):
    assert "empty: of 54,208 cases" in run("theorems", 4, "--moves", 1).output
    assert ts.theorems("5-future", moves=2, futures=0)["5-future"].status == "empty"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("3", "3 is not a claim"),
        ("--moves 12", "would pass the limit of 1,000,000 trials"),
        ("--agents 1", "agents is a whole number from 2 to 6"),
        ("--proposals 5 --futures 1", "at most 5"),
    ],
)
def test_refusals(run, args, message):
    done = run("theorems", *args.split())
    assert (done.exit_code, message in done.output) == (2, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"given": "serius"}, "neither a function"),
        ({"protocol": General}, "a name or a Protocol object"),
        ({"protocol": "ppd"}, "needs its agents"),
        ({"protocol": "zeuthen", "agents": 3}, "two agents"),
        ({"moves": 2.5}, "whole number"),
        ({"agents": 4, "futures": 1}, "limit"),
    ],
)
def test_search_refuses(options, message):
    with pytest.raises(ts.InputError, match=message):
        ts.search(lambda trace: ts.dumps(trace.transcript), **options)
