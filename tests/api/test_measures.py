"""An audit's measures, its rows for moves, and its data frame."""

import json
import math
import sys
from itertools import groupby, product

import pytest

import trace_semantics as ts
from trace_semantics import plugins
from trace_semantics.corpus.records import SUMMED

SETUP = """\
agents: sam, bea
issue price: 0..1000
utility sam: price - 40
utility bea: 60 - price
no-deal sam: 0
no-deal bea: 0
"""
HAGGLE = """\
sam: propose {price: 70}
bea: reject
bea: propose {price: 45}
sam: say Too low.
sam: propose {price: 56}
"""
MODELS = "field sam.model: big\nfield bea.model: small\n"
OF_AGENT = ("share", "first_offer", "worth_conceded", "opponent_model")
OF_DIALOGUE = ("rounds", "welfare", "nash_distance")


@pytest.fixture
def audited(tmp_path):
    def audit(moves="bea: accept\n", head=MODELS, setup=SETUP, protocol="latest-offer", **how):
        (tmp_path / "one.dlg").write_text(f"protocol: {protocol}\n{setup}{head}{HAGGLE}{moves}")
        return ts.audit(tmp_path, **how)

    return audit


def cells(rows, *names):
    return [tuple(row.get(name) for name in names) for row in rows]


@pytest.mark.parametrize("protocol", ["latest-offer", "latest-offer + discussion"])
def test_a_haggle(audited, protocol):
    agents = audited(protocol=protocol, per="agent")
    assert cells(agents, *OF_AGENT) == [(0.8, 30, 14, "small"), (0.2, 15, 0, "big")]
    [record] = agents._records()
    assert [side.offers for side in record.sides] == [(30, 16), (15,)]
    assert cells(audited(protocol=protocol), *OF_DIALOGUE) == [(2, 20, math.hypot(6, 6))]
    moves = cells(audited(protocol=protocol, per="move"), "act", "model", "sam.worth", "bea.worth")
    assert moves == [
        ("propose", "big", 30, -10),
        ("reject", "small", 30, -10),
        ("propose", "small", 5, 15),
        ("say", "big", None, None),
        ("propose", "big", 16, 4),
        ("accept", "small", 16, 4),
    ]


def test_no_deal_and_no_ending(audited):
    assert cells(audited("bea: withdraw\n"), *OF_DIALOGUE) == [(2, 0, math.hypot(10, 10))]
    assert cells(audited(""), *OF_DIALOGUE) == [(2, None, None)]
    for moves in "", "bea: withdraw\n":
        assert cells(audited(moves, per="agent"), "share", "worth_conceded") == [
            (None, 14),
            (None, 0),
        ]


def test_walking_away_is_the_solution_if_every_deal_hurts(audited):
    setup = SETUP.replace("60 - price", "30 - price")
    assert cells(audited("bea: withdraw\n", setup=setup), "nash_distance") == [(0,)]
    assert cells(audited(setup=setup, per="agent"), "share") == [(None,), (None,)]


def test_an_unknown_value_leaves_cells_empty(audited):
    setup = SETUP.replace("utility bea: 60 - price\n", "").replace("no-deal bea: 0\n", "")
    assert cells(audited(setup=setup), *OF_DIALOGUE) == [(2, None, None)]
    rows = audited(setup=setup, per="agent")
    assert cells(rows, *OF_AGENT[:3]) == [(None, 30, 14), (None, None, None)]


def test_delay_concedes_nothing(audited):
    rows = audited(setup=SETUP.replace("price - 40", "price - 40 - t"), per="agent")
    assert cells(rows, "first_offer", "worth_conceded")[0] == (29, 14)


def test_an_illegal_offer_has_a_worth_but_is_no_concession(audited):
    late = "bea: accept\nsam: propose {price: 41}\n"
    assert cells(audited(late, per="agent"), "worth_conceded")[0] == (14,)
    assert cells(audited(late, per="move"), "legal", "sam.worth")[-1] == (False, 1)


def test_one_side(audited):
    expected = (0.2, 15, 0, "big", 2, 20, math.hypot(6, 6))
    assert cells(audited(agent="bea"), *OF_AGENT, *OF_DIALOGUE) == [expected]
    assert cells(audited(agent="bea", per="move"), "sam.worth", "bea.worth")[0] == (None, -10)


def test_a_log_keeps_its_fields(audited):
    head = "field rounds: ten\nfield sam.share: half\nfield time: noon\n"
    assert cells(audited(head=head), "rounds", "tracesem.rounds") == [("ten", 2)]
    rows = audited(head=head, per="agent")
    assert cells(rows, "share", "tracesem.share") == [("half", 0.8), (None, 0.2)]
    assert cells(audited(head=head, per="move"), "time", "field.time")[0] == (1, "noon")


@pytest.mark.parametrize("name", [*OF_AGENT, *OF_DIALOGUE])
def test_a_plug_in_keeps_its_name(audited, name):
    found = audited(measures=plugins.measure(name, "mine", lambda result: -7))
    assert cells(found, name) == [(-7,)]
    assert found.summary["per_dialogue"]["means"][name]["mean"] == -7


@pytest.mark.parametrize("per", ["dialogue", "agent", "move"])
def test_workers_give_the_same_rows(run, per):
    rows = list(ts.audit("dialogues", per=per))
    assert not [row for row in rows if "error" in row]
    assert rows == list(ts.audit("dialogues", per=per, jobs=2))


def test_every_move_has_a_row_under_any_protocol(run):
    counts = {
        id: len(list(rows)) for id, rows in groupby(cells(ts.audit("dialogues", per="move"), "id"))
    }
    assert counts == {(row["id"],): row["moves"] for row in ts.audit("dialogues") if row["moves"]}


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_rows_of_moves_are_not_read_as_a_log(audited, run, tmp_path, suffix):
    plain = audited(by="model").summary
    for _ in range(2):
        said = run(
            "audit", tmp_path, "--per=move", "--by=model", "--json", "-o", tmp_path / f"m.{suffix}"
        )
        assert json.loads(said.stdout) == plain


@pytest.mark.parametrize("per", ["dialogue", "agent", "move"])
def test_a_frame_has_the_rows(audited, tmp_path, per):
    pandas = pytest.importorskip("pandas")
    (tmp_path / "bad.dlg").write_text("sam: frobnicate\n")
    audit = audited(per=per)
    frame, loose = audit.to_frame(), pandas.DataFrame(audit)
    assert len(frame) == len(loose) == len(list(audit))
    assert frame["error"].notna().sum() == 1
    types = {
        "dialogue": {"rounds": "Int64", "welfare": "float64"},
        "agent": {"share": "float64", "outvoted": "boolean"},
        "move": {"time": "Int64", "legal": "boolean", "sam.worth": "float64"},
    }[per]
    assert {name: str(frame[name].dtype) for name in types} == types
    for name in loose:
        assert list(frame[name].dropna()) == list(loose[name].dropna())


def test_a_frame_without_pandas(audited, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ts.InputError, match="needs pandas"):
        audited().to_frame()


def distance(reached, points, floors):
    def gain(point):
        gains = [u - floor for u, floor in zip(point, floors, strict=True)]
        return math.prod(gains) if min(gains) >= 0 else -1

    most = max(map(gain, points))
    return min(math.dist(reached, point) for point in points if gain(point) == most)


def test_casino_from_its_own_file(shared):
    path = shared / "corpora/casino/casino_valid.json"
    logs, points = json.loads(path.read_text()), {"High": 5, "Medium": 4, "Low": 3}
    for log, row in zip(logs, ts.audit(path), strict=True):
        people = list(log["participant_info"].values())
        a, b = ({item: points[k] for k, item in p["value2issue"].items()} for p in people)
        splits = [dict(zip(a, counts, strict=True)) for counts in product(range(4), repeat=3)]
        every = [(sum(a[k] * s[k] for k in s), sum(b[k] * (3 - s[k]) for k in s)) for s in splits]
        scored = [person["outcomes"]["points_scored"] for person in people]
        turns = len(list(groupby(line["id"] for line in log["chat_logs"])))
        expected = (math.ceil(turns / 2), sum(scored), distance(scored, every, (5, 5)))
        assert cells([row], *OF_DIALOGUE)[0] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["negotiation-arena", "llm-deliberation", "negmas"])
def test_real_logs_against_every_outcome(shared, name):
    from trace_semantics.deals.checks.pareto import conclusion
    from trace_semantics.deals.proposal import ND, Stamped, Terms, size, values

    path, compared, listed = shared / "corpora" / name, 0, {}
    rows, agents = ts.audit(path), iter(ts.audit(path, per="agent"))
    for row, dialogue in zip(rows, rows.transcripts(row["id"] for row in rows), strict=True):
        trace, setup = ts.check(dialogue).trace, dialogue.protocol.game.setup
        own = {agent: next(agents) for agent in dialogue.agents}
        if not (end := conclusion(trace)) or any(a["surplus"] is None for a in own.values()):
            continue
        total = sum(own[agent]["surplus"] for agent in end.names)
        for agent, cell in own.items():
            made = [s.move for s in trace.steps if s.move.act == "propose" and not s.breaches]
            offers = [Stamped(m.content, m.time) for m in made if m.speaker == agent]
            assert cell["share"] == (pytest.approx(cell["surplus"] / total) if total > 0 else None)
            if cell["worth_conceded"] is not None:
                first, last = (setup.private(agent).value(offers[k], 0) for k in (0, -1))
                assert (cell["first_offer"], cell["worth_conceded"]) == pytest.approx(
                    (first, first - last)
                )
        assert row["welfare"] == pytest.approx(sum(cell["utility"] for cell in own.values()))
        floors = tuple(party.value(ND, 1) for party in end.parties)
        if (key := (repr(setup.issues), *end.parties)) not in listed:
            # Every cost and worth of a sale is a whole number below 200.
            each = [
                values(d) if (size(d) or 1e9) < 999 else range(200) for d in setup.issues.values()
            ]
            outcomes = (Terms(zip(setup.issues, o, strict=True)) for o in product(*each))
            listed[key] = [[p.value(Stamped(o, 1), 1) for p in end.parties] for o in outcomes]
        reached = [own[agent]["utility"] for agent in end.names]
        expected = distance(reached, [*listed[key], floors], floors)
        assert row["nash_distance"] == pytest.approx(expected, abs=1e-9), row["id"]
        compared += 1
    assert compared > 20


def test_negmas_finds_the_same_solution(shared):
    negmas = pytest.importorskip("negmas")
    from negmas.preferences.ops import nash_points, pareto_frontier

    for run in sorted((shared / "corpora/negmas").iterdir()):
        scenario = negmas.Scenario.load(run / "scenario")
        ufuns, outcomes = scenario.ufuns, list(scenario.outcome_space.enumerate())
        frontier, _ = pareto_frontier(ufuns, outcomes)
        best = [
            point for point, _ in nash_points(ufuns, frontier, outcome_space=scenario.outcome_space)
        ]
        (row,) = ts.audit(run)
        reached = [row[f"{ufun.name.split('_')[-1]}.utility"] for ufun in ufuns]
        expected = min(math.dist(reached, point) for point in best)
        assert row["nash_distance"] == pytest.approx(expected, abs=1e-6), run.name


def test_no_two_summed_measures_share_a_name(audited):
    assert len({measure.name for measure in SUMMED}) == len(SUMMED)
    rows = audited(protocol="latest-offer + discussion", per="agent")
    assert cells(rows, "worth_conceded", "conceded")[0] == (14, 0)
