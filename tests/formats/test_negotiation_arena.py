import json
import pickle
import random
from pathlib import Path

import pytest

import trace_semantics as ts


def wrap(kind, value):
    return {"_type": kind, "_value": value}


def trade(red, blue, names=("RED", "BLUE")):
    return wrap("trade", {names[0]: wrap("resource", red), names[1]: wrap("resource", blue)})


def offer(price):
    return "PROPOSAL", trade({"X": 1}, {"ZUP": price})


FAULTS = Path(__file__).parents[1] / "faults"
ACCEPT, REJECT = ("ACCEPT", "NONE"), ("REJECT", "NONE")
SALE = [
    wrap("seller_goal", wrap("valuation", {"X": 30})),
    wrap("buyer_goal", wrap("valuation", {"X": 70})),
]


@pytest.fixture
def game(tmp_path):
    def load(*turns, goals=SALE, held=({"X": 1}, {"ZUP": 90}), ended=True):
        settings = {
            "player_goals": [wrap("goal", goal) for goal in goals],
            "player_initial_resources": [wrap("resource", bundle) for bundle in held],
        }
        states = [{"current_iteration": "START", "settings": settings}]
        for n, (answer, offered) in enumerate(turns):
            public = {"message": "Well?", "player answer": answer, "newly proposed trade": offered}
            states += [
                {"current_iteration": n + 1, "turn": n % 2, "player_public_info_dict": public}
            ]
        states += [{"current_iteration": "END"}] * ended
        log = {"players": [{"model": "big"}, {"model": "small"}], "game_state": states}
        (tmp_path / "game_state.json").write_text(json.dumps(log))
        transcript = ts.load(tmp_path / "game_state.json")
        assert ts.check(ts.loads(ts.dumps(transcript))).checks == ts.check(transcript).checks
        assert ts.check(transcript).checks["legal"] == "holds"
        assert pickle.loads(pickle.dumps(transcript)).moves == transcript.moves
        [row] = ts.audit(tmp_path)
        return transcript, row

    return load


def utilities(transcript, row):
    return [row[f"{agent}.utility"] for agent in transcript.agents]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([offer(80), offer(55), ACCEPT], [25, 15]),
        ([offer(40.5), ACCEPT], [10.5, 29.5]),
        ([offer(200), ACCEPT], [170, -130]),
        ([offer(50), ("ACCEPT", offer(10)[1])], [20, 20]),
        ([("?", trade({"X": 1, "ZUP": 5}, {"ZUP": 50})), ACCEPT], [15, 25]),
        ([offer(9), ("?", trade({"X": 2}, {"ZUP": 80})), ACCEPT], [20, 60]),
    ],
)
def test_a_sale_is_scored_as_the_game_scores_it(game, turns, expected):
    transcript, row = game(*turns)
    assert transcript.agents == ("seller", "buyer")
    assert utilities(transcript, row) == expected
    assert (transcript.fields["buyer.model"], transcript.fields["buyer.role"]) == ("small", "buyer")


def test_the_buyer_may_be_red(game):
    bid = "PROPOSAL", trade({"ZUP": 60}, {"X": 1})
    _, row = game(bid, ACCEPT, goals=SALE[::-1], held=({"ZUP": 90}, {"X": 1}))
    assert (row["seller.utility"], row["buyer.utility"]) == (30, 10)


@pytest.mark.parametrize(
    ("turns", "ended", "acts", "outcome"),
    [
        ([offer(50), REJECT], True, "propose withdraw", "no-deal"),
        ([offer(50), REJECT, offer(40), ACCEPT], True, "propose reject propose accept", "deal"),
        ([offer(50), offer(40)], True, "propose propose end", "no-deal"),
        ([offer(50), ("Accept", "NONE")], True, "propose say end", "no-deal"),
        ([ACCEPT], True, "say end", "no-deal"),
        ([offer(50), ACCEPT], False, "propose say", "open"),
        ([("PROPOSAL", trade({"an X": 1}, {"ZUP": 5}))], False, "propose", "open"),
        ([], False, "", "open"),
    ],
)
def test_only_what_the_game_acted_on_ends_it(game, turns, ended, acts, outcome):
    transcript, row = game(*turns, ended=ended)
    assert ([move.act for move in transcript.moves], row["outcome"]) == (acts.split(), outcome)
    assert bool(transcript.warnings) == ("say" in acts or not ended)


def test_an_ultimatum_pays_what_each_keeps(game):
    split = "NONE", trade({"Dollars": 3}, {"Dollars": 0})
    goals, held = [wrap("ultimatum_goal", "")] * 2, ({"Dollars": 10}, {"Dollars": 0})
    transcript, row = game(split, ACCEPT, goals=goals, held=held)
    assert (utilities(transcript, row), transcript.fields["red.role"]) == ([7, 3], "proposer")


def test_traders_count_their_gains(game):
    goals, held = [wrap("maximisation_goal", "")] * 2, ({"X": 9, "Y": 1}, {"X": 1, "Y": 9})
    found = game(("NONE", trade({"X": 2}, {"Y": 5})), ACCEPT, goals=goals, held=held)
    assert utilities(*found) == [3, -3]


@pytest.mark.parametrize("kinds", [("resource_goal",) * 2, ("seller_goal", "buyer_goal")])
def test_a_goal_with_no_utility_is_unknown(game, kinds):
    transcript, row = game(offer(50), ACCEPT, goals=[wrap(kind, "Do well.") for kind in kinds])
    assert (row["outcome"], row["rational"]) == ("deal", "unknown")
    assert kinds[0] in transcript.warnings[0]


def test_an_amount_that_is_no_number_costs_only_its_turn(game):
    transcript, row = game(offer("plenty"), offer(50), ACCEPT)
    assert utilities(transcript, row) == [20, 20]
    assert transcript.warnings == ("turn 1 is read as talk: 'plenty' is not an amount",)


@pytest.mark.parametrize(
    ("names", "doubt"),
    [
        (("Red", "Blue"), None),
        (("red", "blue"), None),
        (("red", "BLUE"), None),
        (("RED", "blue"), "in reverse"),
        (("Seller", "Buyer"), "'Seller' is taken for the first"),
    ],
)
def test_players_are_named_in_any_case(game, names, doubt):
    transcript, row = game(("PROPOSAL", trade({"X": 1}, {"ZUP": 45}, names)), ACCEPT)
    assert utilities(transcript, row) == [15, 25]
    assert [doubt in warning for warning in transcript.warnings] == [True] * bool(doubt)


@pytest.mark.parametrize(
    "stray", [({"X": 55}, {"ZUP": 1}), ({"X": 1}, {"ZUP": 900}), ({"1 X": 1}, {"ZUP": 9.5})]
)
def test_a_stray_offer_widens_nothing(game, stray):
    transcript, row = game(("PROPOSAL", trade(*stray)), offer(48), ACCEPT)
    assert (utilities(transcript, row), row["pareto-space"]) == ([18, 22], "holds")
    assert "issue price: 0..90\n" in ts.dumps(transcript)
    assert "lies outside" in transcript.warnings[0]


def test_a_deal_in_a_misspelt_good_is_not_valued(game):
    _, row = game(("PROPOSAL", trade({"an X": 1}, {"ZUP": 50})), ACCEPT)
    assert (row["outcome"], row["rational"]) == ("deal", "unknown")


def test_traders_are_scored_even_on_what_nobody_holds(game):
    goals, held = [wrap("maximisation_goal", "")] * 2, ({"X": 9}, {"Y": 9})
    transcript, row = game(("NONE", trade({"X": 2}, {"9 Z": 5})), ACCEPT, goals=goals, held=held)
    assert utilities(transcript, row) == [3, -3]
    assert "blue gives more than it holds" in transcript.warnings[0]


def test_a_resource_goal_is_reached_or_not(game):
    draw = random.Random(1).randint
    for _ in range(25):
        held, wanted = ([{r: draw(0, top) for r in "XY"} for _ in "rb"] for top in (6, 4))
        x, y = draw(0, 8) / 2, draw(0, 4)
        goals = [wrap("resource_goal", target) for target in wanted]
        found = game(("NONE", trade({"X": x}, {"Y": y})), ACCEPT, goals=goals, held=held)
        before, after = (
            [
                own["X"] - sign * x >= target["X"] and own["Y"] + sign * y >= target["Y"]
                for own, target, sign in zip(held, wanted, signs, strict=True)
            ]
            for signs in ((0, 0), (1, -1))
        )
        assert utilities(*found) == after
        harmed = any(was > now for was, now in zip(before, after, strict=True))
        assert found[1]["rational"] == ("fails" if harmed else "holds")


def test_one_item_cannot_be_sold_twice():
    assert ts.check(ts.load(FAULTS / "arena-unheld-goods-pareto")).checks["pareto-space"] == "holds"


def test_an_overdrawn_deal_names_each_debtor():
    assert ts.load(FAULTS / "arena-overdrawn-deal").warnings[:2] == (
        "in the deal, red gives more than it holds: 8 Y, when it has 3",
        "in the deal, blue gives more than it holds: 8 X, when it has 3",
    )


def test_a_stray_item_leaves_an_ultimatum_its_utilities():
    [row] = ts.audit(FAULTS / "ultimatum-stray-item")
    assert (row["red.utility"], row["blue.utility"]) == (45, 35)


def test_utilities_are_those_that_the_logs_record(shared):
    deals = [
        r for r in ts.audit(shared / "corpora" / "negotiation-arena") if r["outcome"] == "deal"
    ]
    assert len(deals) == 147
    for agent in ("seller", "buyer"):
        assert all(str(row[f"{agent}.utility"]) == row[f"{agent}.player_outcome"] for row in deals)


def test_each_crashed_game_is_open(shared):
    rows = ts.audit(shared / "corpora" / "negotiation-arena-crashed")
    assert [(row["outcome"], row["legal"]) for row in rows] == [("open", "holds")] * 8
