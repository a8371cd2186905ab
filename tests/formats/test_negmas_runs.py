"""Runs that NegMAS saves ambiguously, and seeded random runs against NegMAS's own values."""

import gzip
import math
import os
import random
import threading
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.formats.platforms.negmas_files import literal
from trace_semantics.formats.platforms.negmas_run import terms_of

FAULTS = Path(__file__).parents[1] / "faults"
HEADER = "relative_time,step,negotiator,offer,responses,state,text\n"


@pytest.fixture(scope="module")
def negmas():
    return pytest.importorskip("negmas")


def forms(transcript):
    return transcript, ts.loads(ts.dumps(transcript))


def acceptors(transcript):
    return [move.speaker for move in transcript.moves if move.act == "accept"]


@pytest.mark.parametrize(
    ("run", "check", "verdict"),
    [
        ("swapped-bias", "rational", "unknown"),
        ("same-utility", "rational", "unknown"),
        ("no-ufun", "pareto-private", "unknown"),
        ("no-ufun", "pareto-space", "unknown"),
        ("leave-clear", "rational", "fails"),
        ("float-tie", "rational", "holds"),
    ],
)
def test_verdicts(run, check, verdict):
    for transcript in forms(ts.load(FAULTS / "negmas-runs" / run)):
        assert ts.check(transcript).checks[check] == verdict


def test_one_who_left_does_not_accept():
    assert acceptors(ts.load(FAULTS / "negmas-runs" / "leave-clear")) == ["c"]


@pytest.mark.parametrize(("run", "deal", "warnings"), [("step-table", 10, 0), ("outside", 2, 1)])
def test_deals(run, deal, warnings):
    read = ts.load(FAULTS / "negmas-runs" / run)
    assert len(read.warnings) == warnings
    for transcript in forms(read):
        assert ts.check(transcript).outcome.summary.endswith(f": {deal}}}")


def test_a_tournament_has_the_utilities_of_its_details():
    transcript = ts.load(FAULTS / "negmas-tournament" / "a")
    setup, deal = transcript.protocol.game.setup, transcript.moves[-2].content.values
    assert not transcript.warnings
    assert [setup.private(a).utility(deal, 0) for a in transcript.agents] == [0.7, 0.8]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_long_trace_from_a_pipe(tmp_path, pack):
    text = "\n" * 70_000 + f'{HEADER}0,0,ann,"(1,)",{{}},continuing,{"a" * 200_000}\n'
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[pack(text.encode())], daemon=True).start()
    assert [len(move.words) for move in ts.load(pipe).moves] == [200_000]


def space_of(negmas, **more):
    issues = [negmas.make_issue((0, 20, 5), "p"), negmas.make_issue(["x", "y"], "q")]
    return negmas.DiscreteCartesianOutcomeSpace(issues, name="shop", **more)


def random_ufun(negmas, rng, space, name):
    def draw():
        return rng.choice([0, 1, -1, rng.random()])

    floor = rng.choice([-math.inf, draw(), draw()])
    more = {"outcome_space": space, "reserved_value": floor, "name": name}
    parts = [negmas.AffineFun(draw(), 0), {"x": draw(), "y": draw()}]
    plain = negmas.LinearAdditiveUtilityFunction(parts, [1, 1], rng.choice([0, draw()]), **more)
    more |= {"factor": rng.choice(["step", "relative_time"])}
    more |= {"dynamic_reservation": rng.random() < 0.5}
    return rng.choice(
        [
            lambda: plain,
            lambda: negmas.ExpDiscountedUFun(plain, 0.8, **more),
            lambda: negmas.LinDiscountedUFun(plain, 0.1, power=2, **more),
        ]
    )()


def random_run(negmas, seed):
    """A mechanism that has run, its ufuns by name, and what each offer and acceptance was worth."""
    rng, space, ufuns, heard = random.Random(seed), space_of(negmas), {}, []
    outcomes, kinds = list(space.enumerate()), negmas.ResponseType

    class Dice(negmas.SAONegotiator):
        def propose(self, state, dest=None):
            raise AssertionError("it answers for itself")

        def __call__(self, state, dest=None):
            act = rng.choices(["propose", "accept", "leave"], [5, 5, 1])[0]
            if state.current_offer is None:
                act = "propose"
            offer = rng.choice(outcomes) if act == "propose" else state.current_offer
            own, worth = ufuns[self.name], None
            if own is not None:
                timed = hasattr(own, "eval_on_state")
                worth = [
                    own.eval_on_state(o, None, state) if timed else own(o) for o in (offer, None)
                ]
            heard.append((self.name, act, offer, worth))
            kind = {
                "propose": kinds.REJECT_OFFER,
                "accept": kinds.ACCEPT_OFFER,
                "leave": kinds.LEAVE,
            }
            return negmas.SAOResponse(kind[act], offer)

    single = rng.random() < 0.3
    made = negmas.SAOMechanism(outcome_space=space, n_steps=8, one_offer_per_step=single)
    for name in "abcd"[: rng.choice([2, 2, 3, 4])]:
        file = rng.choice([f"u{name}"] * 5 + ["u"])
        ufuns[name] = random_ufun(negmas, rng, space, file) if rng.random() < 0.9 else None
        made.add(Dice(name=name), ufun=ufuns[name])
    made.run()
    return made, heard


def compared(transcript, heard):
    """How many moves have NegMAS's own values. None may have others."""
    setup, count = transcript.protocol.game.setup, 0
    offers = [move for move in transcript.moves if move.act == "propose"]
    pairs = list(zip(offers, (said for said in heard if said[1] == "propose"), strict=False))
    for move in transcript.moves:
        if move.act == "accept" and " or " not in move.speaker:
            pairs.append((move, next(said for said in heard[::-1] if said[0] == move.speaker)))
    for move, (name, act, offer, worth) in pairs:
        assert (move.speaker, move.act) == (name, act)
        if (private := setup.private(name)).utility:
            values, count = terms_of(offer, setup.issues).values, count + 1
            assert private.utility(values, move.time) == pytest.approx(worth[0])
            if private.needs_deal or private.no_deal:
                floor = private.no_deal({}, move.time) if private.no_deal else -math.inf
                assert floor == pytest.approx(worth[1])
    return count


def test_random_runs_have_negmas_own_values_at_each_move(negmas, tmp_path):
    live_moves = saved_moves = 0
    for seed in [*range(60), 105, 144, 253, 347]:  # in the last four, an offer goes round twice
        made, heard = random_run(negmas, seed)
        live = ts.load(made)
        saved = ts.load(made.save(tmp_path, str(seed), storage_format="csv"))
        live_moves += compared(live, heard)
        saved_moves += compared(ts.loads(ts.dumps(saved)), heard)
        for transcript in live, saved:
            result = ts.check(transcript)
            assert result.outcome.status == ("deal" if made.agreement else "no-deal")
            assert result.checks["legal"] == "holds"
    assert saved_moves > live_moves / 2 > 50


@pytest.mark.parametrize(("limits", "verdict"), [([], "fails"), ([lambda o: o[0] < 9], "unknown")])
def test_a_forbidden_outcome_beats_no_deal_that_was_made(negmas, limits, verdict):
    space = space_of(negmas, constraints=limits)
    made = negmas.SAOMechanism(outcome_space=space, n_steps=4)
    for name in "ab":
        parts = [negmas.AffineFun(1, 0), {"x": 1, "y": 0}]
        own = negmas.LinearAdditiveUtilityFunction(parts, outcome_space=space, reserved_value=0)
        made.add(negmas.ToughNegotiator(name=name), ufun=own)
    made.run()
    text = ts.dumps(ts.load(made)).replace("{p: 20, q: x}", "{p: 5, q: x}")
    assert ts.check(ts.loads(text)).checks["pareto-space"] == verdict


@pytest.mark.parametrize(
    "storage",
    [
        {},
        {"storage_optimization": "speed", "save_negotiations_as_folders": True},
        {"storage_optimization": "balanced"},
    ],
)
def test_rotated_tournaments(negmas, tmp_path, storage):
    from negmas.tournaments.neg import cartesian_tournament

    space = space_of(negmas)
    ufuns = [
        negmas.LinearAdditiveUtilityFunction(
            [negmas.AffineFun(slope, 2), {"x": 1, "y": floor}],
            outcome_space=space,
            reserved_value=floor,
            name=name,
        )
        for name, slope, floor in (("up", 0.1, 0.2), ("down", -0.1, 0.4))
    ]
    results = cartesian_tournament(
        [negmas.AspirationNegotiator, negmas.ConcederTBNegotiator],
        [negmas.Scenario(space, tuple(ufuns))],
        n_steps=20,
        n_repetitions=1,
        njobs=-1,
        verbosity=0,
        self_play=False,
        **{"path": tmp_path / "t", "save_scenario_figs": False, "plot_fraction": 0, **storage},
    )
    found = list(ts.load_all(tmp_path))
    assert len(found) == 4
    for transcript in found:
        [row] = [r for r in results.details.itertuples() if transcript.id.endswith(r.run_id)]
        setup, deal = transcript.protocol.game.setup, transcript.moves[-2].content.values
        ours = [setup.private(agent).utility(deal, 0) for agent in transcript.agents]
        assert not transcript.warnings
        assert ours == pytest.approx(list(literal(row.utilities)))


@pytest.mark.parametrize(
    ("line", "message"),
    [("no-deal a: worst\nno-deal a: 1", "already declared"), ("proposals allowed: few", "few")],
)
def test_bad_declarations(line, message):
    with pytest.raises(ts.InputError, match=message):
        ts.loads(f"agents: a, b\n{line}\na: propose x")
