"""What one game's moves do to another's stores, beliefs and grounds."""

import random

import pytest
from click.testing import CliRunner

import trace_semantics as ts
from trace_semantics.cli.compare import compare

BOTH = "latest-offer + discussion"
MINDS = "believes a: dry; believes b: ~dry; "
DEALS = ["general", "monotonic", "latest-offer", "alternating", "english"]
TALK = ["discussion", "persuasion", "prakken-2005", "pwa", "ppd"]
DECLARED = {"pwa": "topic: p; ", "ppd": "assertions a: p; assertions b: q; "}


def said(protocol, lines):
    return ts.loads(f"protocol: {protocol}\nagents: a, b\n" + lines.replace("; ", "\n"))


def failures(dialogue, check):
    return [f for f in ts.check(dialogue).findings if f.check == check and f.verdict == "fails"]


def test_a_ground_is_in_the_store_until_it_is_retracted():
    dialogue = said(BOTH, "a: propose x given dry; a: retract dry")
    assert ts.stores(dialogue, at=1)["agents"]["a"]["commitments"] == ["dry"]
    steps = [(c.time, c.change, c.rule) for c in ts.changes(dialogue) if c.store == "commitments"]
    assert steps == [(1, "added", "given"), (2, "dropped", "retract")]


def test_an_inner_concession_reaches_each_discussion_around_it():
    lines = "a: begin discussion; a: claim p; b: claim ~p; a: begin discussion; b: concede p"
    dialogue = said("discussion", f"{lines}; a: resume; a: resume")
    stores = ts.stores(dialogue)
    for held in stores, stores["episodes"]["1"]:
        assert held["agents"]["b"]["commitments"] == ["p"]
    assert ts.check(dialogue).to_json()["episodes"][0]["outcome"]["status"] == "agreement"


@pytest.mark.parametrize("inner", ["discussion", "persuasion"])
def test_whoever_has_conceded_within_is_no_liar_outside(inner):
    lines = f"a: propose x; b: begin {inner}; a: claim dry; b: concede dry; a: resume"
    dialogue = said(BOTH, f"{MINDS}{lines}; b: accept given dry")
    assert not failures(dialogue, "truthful") and not failures(dialogue, "noticed")
    assert ts.stores(dialogue)["agents"]["b"]["beliefs"] == {"dry": "t"}


def test_beliefs_hold_before_and_between_episodes():
    episodes = "b: begin discussion; b: concede dry; a: resume; a: begin discussion; b: claim dry"
    dialogue = said("latest-offer", f"{MINDS}a: propose x given ~dry; {episodes}")
    assert [(f.agent, f.time) for f in failures(dialogue, "truthful")] == [("a", 1)]


@pytest.mark.parametrize("denial", ["p & q", "p -> q"])
def test_a_negated_ground_is_denied_by_what_it_negates(denial):
    dialogue = said(BOTH, f"a: propose x given ~({denial}); b: claim {denial}; b: accept")
    [finding] = failures(dialogue, "undisputed")
    assert finding.evidence == (1, 2) and finding.message.startswith("The deal on x rests")


def test_an_unnoticed_difference_points_at_the_last_move():
    [finding] = failures(said("discussion", f"{MINDS}a: claim p; b: say so"), "noticed")
    assert (finding.time, finding.line) == (2, 6)


def test_a_shipped_protocol_file_can_be_begun():
    result = ts.check(said("latest-offer", "a: begin bop; a: propose x; b: accept x; a: resume"))
    assert result.checks["legal"] == "holds" and result.outcome.status == "open"
    assert result.to_json()["episodes"][0]["outcome"]["actions"] == ["x"]


@pytest.mark.parametrize("seed", range(25))
def test_mixed_talk_is_the_same_live_and_can_be_drawn(seed, tmp_path):
    pick, protocol = random.Random(seed), f"{DEALS[seed % 5]} + {TALK[seed // 5]}"
    acts = ["claim p", "claim ~p", "concede p", "retract p", "concede ~p", "resume", "resume"]
    acts += ["propose x given p", "accept given ~p", "begin discussion", f"begin {BOTH}"]
    lines = [(pick.choice("ab"), pick.choice(acts)) for _ in range(14)]
    head = "believes a: p; embeds discussion; " + DECLARED.get(TALK[seed // 5], "")
    dialogue = said(protocol, head + "; ".join(f"{a}: {line}" for a, line in lines))
    monitor = ts.Monitor(said(protocol, head))
    for agent, line in lines:
        move, _, given = line.partition(" given ")
        monitor.push(agent, *move.split(" ", 1), given=given or ())
    assert monitor.stores()["agents"] == ts.stores(dialogue)["agents"]
    assert monitor.result().checks == ts.check(dialogue).checks
    for view in ts.views(dialogue):
        if "commitments" in view or view in ("theories", "grounds"):
            ts.draw(dialogue, tmp_path / "view.dot", view=view)
    if "discussion" in protocol:
        for held in ts.stores(dialogue)["agents"].values():
            value = {"p": "t", "~p": "f", "p ~p": "i"}.get(" ".join(sorted(held["commitments"])))
            assert held["theory"].get("p") == value


def test_dialogues_are_compared_in_a_named_format(tmp_path):
    (path := tmp_path / "log.txt").write_text("who,act,content\na,propose,x\nb,accept,\n")
    flags = ["--format", "table", "--columns", "speaker=who"]
    run = CliRunner().invoke(compare, [str(path), str(path), *flags])
    assert run.exit_code == 0 and "are equivalent" in run.output
    refused = CliRunner().invoke(compare, ["general", "monotonic", "--monotonic"])
    assert "is for two dialogues" in str(refused.exception)
