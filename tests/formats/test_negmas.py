"""NegMAS runs, live and saved, against NegMAS's own utility functions."""

import csv
import pickle
import sys

import pytest

import trace_semantics as ts
from trace_semantics.corpus.discovery import entries
from trace_semantics.formats.platforms.negmas_run import terms_of

TRACE = """time,relative_time,step,negotiator,offer,responses,state,text,data,a,b
0,0,0,a,"(np.int64(3), 'x')",{},agreement,take it,,0.1,0.9
0,0,0,b,"(1, 'y')",{'a': <ResponseType.ACCEPT_OFFER: 0>},agreement,,,0.5,0.5
"""


@pytest.fixture(scope="module")
def negmas():
    return pytest.importorskip("negmas")


def ufun(negmas, kind, space, **more):
    from negmas.preferences import value_fun as fun

    weights, additive = [0.5, 0.3, 0.2], negmas.LinearAdditiveUtilityFunction
    table = fun.TableFun({1: 0.2, 2: 1.0, 5: 0.4})
    lines = [fun.AffineFun(-0.25, 1), fun.LinearFun(0.5), fun.IdentityFun()]
    mapping = {o: (o[0] * o[1] + 7 * o[2]) % 11 / 10 for o in space.enumerate()}
    more = {"outcome_space": space, "reserved_value": 0.1, **more}
    return {
        "lines": lambda: additive(lines, weights, **more),
        "table": lambda: additive([fun.QuadraticFun(0.1, 0), table, fun.ConstFun(1)], **more),
        "bias": lambda: additive([lines[0], table, lines[2]], weights, 0.25, **more),
        "affine": lambda: negmas.AffineUtilityFunction([-0.1, 0.2, -0.3], 0.7, **more),
        "linear": lambda: negmas.LinearUtilityFunction(weights, **more),
        "mapping": lambda: negmas.MappingUtilityFunction(mapping, **more),
        "lambda": lambda: additive([lambda x: x % 3, table, lines[2]], weights, **more),
        "discounted": lambda: negmas.ExpDiscountedUFun(
            additive(lines, **more), 0.9, "time", **more
        ),
    }[kind]()


def mechanism(negmas, *kinds, negotiator="BoulwareTBNegotiator", **more):
    issue = negmas.make_issue
    space = negmas.make_os([issue(5, "t"), issue([1, 2, 5], "unit-price"), issue((0, 2), "2 b")])
    made = negmas.SAOMechanism(outcome_space=space, n_steps=12)
    for name, kind in zip(("zoe", "al", "mo"), kinds, strict=False):
        made.add(getattr(negmas, negotiator)(name=name), ufun=ufun(negmas, kind, space, **more))
    return made


def assert_same_utilities(transcript, made):
    setup = transcript.protocol.game.setup
    for negotiator in made.negotiators:
        private = setup.private(negotiator.name)
        assert float(private.no_deal({}, 0)) == negotiator.ufun.reserved_value
        for outcome in made.outcome_space.enumerate_or_sample(max_cardinality=100):
            ours = private.utility(terms_of(outcome, setup.issues).values, 0)
            assert float(ours) == pytest.approx(negotiator.ufun(outcome))


@pytest.mark.parametrize(
    ("kinds", "storage", "negotiator"),
    [
        (("lines", "table"), "parquet", "BoulwareTBNegotiator"),
        (("affine", "linear"), "csv", "BoulwareTBNegotiator"),
        (("bias", "linear", "table"), "gzip", "BoulwareTBNegotiator"),
        (("mapping", "affine"), "csv", "BoulwareTBNegotiator"),
        (("affine", "linear"), "parquet", "ToughNegotiator"),
    ],
)
def test_live_and_saved_runs_agree(negmas, tmp_path, kinds, storage, negotiator):
    made = mechanism(negmas, *kinds, negotiator=negotiator)
    made.run()
    live, saved = ts.load(made), ts.load(made.save(tmp_path, "run", storage_format=storage))
    assert [move.act for move in live.moves].count("propose") == len(made.trace)
    assert ts.check(live).outcome.status == ("deal" if made.agreement else "no-deal")
    for transcript in live, saved, ts.loads(ts.dumps(saved)):
        assert not transcript.warnings
        assert transcript.fields["zoe.model"] == negotiator
        assert ts.check(transcript).checks == ts.check(live).checks
        assert ts.check(transcript).checks["legal"] == "holds"
        assert_same_utilities(transcript, made)


def test_before_and_during_a_run(negmas):
    made = mechanism(negmas, "lambda", "affine", negotiator="ToughNegotiator")
    before = ts.load(made)
    assert (before.agents, before.moves) == (("zoe", "al"), ())
    assert_same_utilities(before, made)
    made.step()
    assert [move.speaker for move in ts.load(made).moves] == ["zoe", "al"]
    assert ts.check(ts.load(made)).outcome.status == "open"


def test_continuous_and_categorical_issues(negmas, tmp_path):
    space = negmas.make_os(
        [negmas.make_issue((0.0, 2.0), "x"), negmas.make_issue(["no", "7"], "y")]
    )
    made = negmas.SAOMechanism(outcome_space=space, n_steps=6)
    for name, slope in ("a", 1), ("b", -1):
        values = [negmas.AffineFun(slope, 2), {"no": 0.5, "7": 0.25}]
        own = negmas.LinearAdditiveUtilityFunction(values, outcome_space=space, reserved_value=0)
        made.add(negmas.AspirationNegotiator(name=name), ufun=own)
    made.run()
    for transcript in ts.load(made), ts.load(made.save(tmp_path, "run")):
        assert_same_utilities(ts.loads(ts.dumps(transcript)), made)


@pytest.mark.parametrize(("kind", "why"), [("lambda", "LambdaFun"), ("discounted", "by time")])
def test_what_cannot_be_expressed_is_unknown(negmas, tmp_path, kind, why):
    made = mechanism(negmas, kind, "affine")
    made.run()
    saved = ts.load(made.save(tmp_path, "run"))
    [warning] = saved.warnings
    assert warning.startswith("zoe's utility is unknown") and why in warning
    assert ts.check(saved).checks["pareto-space"] == "unknown"


@pytest.mark.parametrize("reserved", [float("-inf"), None])
def test_no_reserved_value(negmas, reserved):
    made = mechanism(negmas, "lines", "affine")
    made.negotiators[0].ufun.reserved_value = reserved
    transcript = ts.load(made)
    assert "no-deal zoe: worst" in ts.dumps(transcript)
    assert not transcript.warnings


def test_a_trace_alone(tmp_path):
    (tmp_path / "run.csv").write_text(TRACE)
    [entry] = entries(tmp_path, {})
    transcript = pickle.loads(pickle.dumps(entry)).load()
    assert ts.dumps(transcript).splitlines()[-3:] == [
        "a: propose {issue1: 3, issue2: x}  -- take it",
        "b: propose {issue1: 1, issue2: y}",
        "a: accept",
    ]
    assert len(transcript.warnings) == 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("config.yaml", "a: [", "not valid YAML"),
        ("config.yaml", "negotiator_ids: [a]", "'b' is not a negotiator"),
        ("trace.csv", TRACE.replace("np.int64", "print"), "not a tuple of values"),
        ("trace.csv", TRACE[:-40] + "\n  \n", "too few or too many cells"),
    ],
)
def test_bad_runs(tmp_path, name, text, message):
    (tmp_path / "trace.csv").write_text(TRACE)
    (tmp_path / name).write_text(text)
    with pytest.raises(ts.InputError, match=message):
        ts.load(tmp_path)


@pytest.mark.parametrize(
    ("module", "name"), [("yaml", "trace.csv"), ("pyarrow.parquet", "trace.parquet")]
)
def test_a_missing_extra_is_named(tmp_path, monkeypatch, module, name):
    (tmp_path / name).write_text(TRACE)
    (tmp_path / "config.yaml").write_text("n_steps: 3")
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ts.InputError, match=r"trace-semantics\[negmas\]"):
        ts.load(tmp_path)


def test_real_runs_have_the_recorded_utilities(shared):
    for path in (shared / "corpora" / "negmas").glob("*/trace.csv"):
        transcript = ts.load(path)
        rows = [row for row in csv.DictReader(path.read_text().splitlines()) if row["offer"]]
        assert not transcript.warnings
        for row, move in zip(rows, transcript.moves, strict=False):
            for agent, recorded in zip(transcript.agents, list(row.values())[9:], strict=True):
                ours = transcript.protocol.game.setup.private(agent).utility(move.content.values, 0)
                assert float(ours) == pytest.approx(float(recorded))


def test_real_runs_in_other_formats(shared):
    others = list(ts.load_all(shared / "corpora" / "negmas-other-formats"))
    assert len(others) == 4
    for other in others:
        plain = ts.load(shared / "corpora" / "negmas" / other.id.partition("-")[0])
        assert (other.moves, ts.check(other).checks) == (plain.moves, ts.check(plain).checks)


def test_a_blank_line_within_an_offers_text_is_kept(tmp_path):
    header = "relative_time,step,negotiator,offer,responses,state,text"
    (path := tmp_path / "run.csv").write_text(
        f'{header}\n \n0,0,ann,"(1,)",{{}},continuing,"One.\n\nTwo."\n\n'
    )
    assert [move.words for move in ts.load(path).moves] == ["One.\n\nTwo."]
