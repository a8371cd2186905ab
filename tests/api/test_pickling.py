"""Every public value survives pickling and copying, also in a process with another hash seed."""

import copy
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import bilattice
import trace_semantics as ts
from benchmarks.copies import MONITORS
from trace_semantics import category

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "dialogues").glob("*.dlg"))
STORES = (ts.public_store, ts.private_store, ts.preferences, ts.ties, ts.belief_theory)
FUNCTORS = (ts.forget_stamps, ts.sincerity, lambda t, agent, at: ts.persistence(t, agent, 1, at))


def pickled(value):
    return pickle.loads(pickle.dumps(value))


COPIES = pytest.mark.parametrize("copied", [pickled, copy.deepcopy])


def halfway(transcript):
    """A monitor in mid-dialogue, and the moves that are still to come."""
    half = len(transcript.moves) // 2
    return ts.Monitor(replace(transcript, moves=transcript.moves[:half])), transcript.moves[half:]


def push(monitor, move):
    to = move.listener or move.target
    with suppress(ts.InputError):
        return monitor.push(move.speaker, move.act, move.content, to, words=move.words)
    text = monitor.transcript.protocol.language.show(move).removeprefix(move.act).strip()
    return monitor.push(move.speaker, move.act, text, to, words=move.words)


def values(transcript):
    """Each kind of value that a dialogue gives, after use has filled its caches."""
    trace = ts.replay(transcript)
    result = ts.check(trace)
    found = [transcript, transcript.moves, trace, result, result.findings, result.outcome]
    found += [ts.stores(trace), halfway(transcript)]
    makers = [
        partial(f, trace, a, transcript.end) for f in STORES + FUNCTORS for a in transcript.agents
    ]
    makers += [partial(ts.changes, trace), partial(ts.views, trace)]
    makers += [partial(ts.explore, transcript, depth=2), partial(ts.play, transcript, seed=1)]
    for make in makers:
        with suppress(ts.InputError):  # each family has only some of these
            found.append(make())
    return found


def observed(value):
    """What a user can tell of a value by using it."""
    match value:
        case ts.Transcript():
            return value, ts.dumps(value), ts.check(value).to_json()
        case ts.Trace():
            return value, ts.check(value).to_json(), ts.stores(value), ts.stores(value, at=0)
        case ts.Result() | ts.Exploration():
            return value.to_json(), observed(value.trace)
        case ts.Comparison() | ts.Searched():
            return value.to_json(), observed(value.counterexample)
        case (ts.Monitor() as monitor, rest):
            pushed = [push(monitor, move) for move in rest]
            return pushed, monitor.result().to_json(), monitor.stores()
        case ts.Audit():
            return list(value), value.summary, value.worst(3), value.paths
        case ts.InputError():
            return str(value), value.message, value.place, value.hint
        case bilattice.Theory():
            return value, [str(value.derivation(each)) for each in value]
        case category.Functor():
            return value, category.is_lawful(value)
    return value


@COPIES
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_values_of_each_example(path, copied):
    for value in values(ts.load(path)):
        assert observed(copied(value)) == observed(value)


def others(folder):
    """The values that come from no one dialogue."""
    for name in "ab":  # the same id twice, which an audit has to tell apart
        (folder / name).mkdir(exist_ok=True)
        (folder / name / "talk.dlg").write_text("ann: propose tea\nbob: accept")
    (folder / "bad.dlg").write_text("ann: propse tea")
    with pytest.raises(ts.InputError) as caught:
        ts.load(folder / "bad.dlg")
    beliefs = ts.load(ROOT / "dialogues/rule-chain.dlg")
    chain = category.Category.of("abc", ["ab", "bc"])
    return [
        caught.value,
        ts.audit([folder, ROOT / "dialogues/job-offer.dlg"], per="agent"),
        ts.compare("general", "latest-offer", depth=3),
        ts.compare("agree-to-disagree", "agree-to-disagree", beliefs, depth=2),
        ts.search(is_open, moves=2),
        ts.synthesise({"ann": "a < b", "bob": "b < a"}),
        (ts.ND, ts.FP, ts.Stamped(ts.Terms({"price": 3}), 1)),
        (chain, list(category.violations(chain))),
        category.TabulatedCategory(["x"], {1: ("x", "x")}, {"x": 1}, {(1, 1): 1}),
        (bilattice.FOUR, bilattice.product(*[bilattice.Lattice.chain(0, 1, 2)] * 2)),
    ]


def is_open(trace):
    return pickled(trace).outcome.status == "open"


@COPIES
def test_the_other_values(tmp_path, copied):
    for value in others(tmp_path):
        assert observed(copied(value)) == observed(value)


MONITOR_COPIES = pytest.mark.parametrize("copied", [pickled, copy.deepcopy, copy.copy])


@MONITOR_COPIES
def test_a_copy_of_a_monitor_goes_its_own_way(copied):
    monitor = ts.Monitor("agents: ann, bob\nann: propose tea")
    other = copied(monitor)
    other.push("bob", "accept")
    assert (monitor.outcome.status, other.outcome.status) == ("open", "deal")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_shallow_copy_of_each_monitor_shares_nothing_that_changes(path):
    (monitor, rest), expected = halfway(transcript := ts.load(path)), observed(halfway(transcript))
    assert observed((copy.copy(monitor), rest)) == expected
    assert observed((monitor, rest)) == expected


@MONITOR_COPIES
def test_a_copy_of_a_monitor_listens_by_itself(copied):
    monitor = ts.Monitor("agents: ann, bob\nissue price: 0..100")
    monitor.hear("ann", "I can sell it for $60.")
    other = copied(monitor)
    other.hear("ann", "Fine, $50.")
    for each in other, monitor:
        each.hear("bob", "Deal.")
    assert "60" in str(monitor.outcome)
    assert "50" in str(other.outcome)


@MONITOR_COPIES
@pytest.mark.parametrize("family", MONITORS)
def test_a_monitor_with_a_history_deeper_than_the_stack(family, copied):
    monitor = MONITORS[family](sys.getrecursionlimit() + 200)
    other = copied(monitor)
    assert (other.transcript, other.outcome) == (monitor.transcript, monitor.outcome)


def everything(folder):
    return [*others(folder), *(value for path in EXAMPLES for value in values(ts.load(path)))]


def test_another_process_with_another_hash_seed(tmp_path):
    (tmp_path / "values").write_bytes(pickle.dumps(everything(tmp_path)))
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    env = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, __file__, tmp_path], env=env, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")


def haggle(protocol):
    moves = (f"{('ann', 'bob')[k % 2]}: propose p{k}" for k in range(1200))
    return "\n".join([f"protocol: {protocol}", *moves])


def quarrel(protocol):
    moves = (f"bob: why p{k}\nann: p{k} since p{k + 1}" for k in range(600))
    return "\n".join([f"protocol: {protocol}", "ann: claim p0", *moves])


@COPIES
@pytest.mark.parametrize(
    "text",
    [haggle("general"), haggle("alternating"), quarrel("persuasion")],
    ids=lambda text: text.split()[1],
)
def test_a_long_dialogue(text, copied):
    result = ts.check(ts.loads(text))
    assert result.checks["legal"] == "holds"
    assert copied(result).to_json() == result.to_json()
    assert len(pickle.dumps(result)) < 30 * len(text)
    monitor = ts.Monitor(result.trace.transcript)
    assert copied(monitor).result().to_json() == result.to_json()


@COPIES
def test_an_exploration_after_a_long_dialogue(copied):
    found = ts.explore(
        ts.loads("proposals: a, b\n" + "ann: propose a\nbob: reject\n" * 1000), depth=2
    )
    assert copied(found).to_json() == found.to_json()


@COPIES
def test_a_long_chain_of_rules(copied):
    facts = [bilattice.Fact(bilattice.Term(f"p{k}"), bilattice.Belnap.T) for k in range(1200)]
    theory = bilattice.Theory([facts[0], *map(bilattice.Rule, facts, facts[1:])])
    assert copied(theory) == theory
    assert str(copied(theory.derivation(facts[-1]))) == str(theory.derivation(facts[-1]))


@COPIES
def test_an_endless_closure(copied):
    x, true = bilattice.Variable("X"), bilattice.Belnap.T
    fact = lambda term: bilattice.Fact(bilattice.Term("p", term), true)  # noqa: E731
    with pytest.raises(bilattice.EndlessClosure) as caught:
        bilattice.Theory([fact("a"), bilattice.Rule(fact(x), fact(bilattice.Term("s", x)))])
    error = copied(caught.value)
    assert (str(error), error.rule) == (str(caught.value), caught.value.rule)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    received = pickle.loads((folder / "values").read_bytes())
    for theirs, ours in zip(received, everything(folder), strict=True):
        assert observed(theirs) == observed(ours), ours
