"""Every command gives a result or a clear refusal under every protocol."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.cli import main
from trace_semantics.formats.protocols import PROTOCOLS

ROOT = Path(__file__).parents[2]
EXAMPLES = {
    "general": "bluff",
    "monotonic": "silent-better",
    "latest-offer": "council",
    "alternating": "council",
    "zeuthen": "concession",
    "dutch": "dutch-auction",
    "english": "english-auction",
    "bids": "lamp-auction",
    "agree-to-disagree": "car-insurance",
    "persuasion": "paul-and-olga",
    "discussion": "car-free",
    "ppd": "paul-and-olga-ppd",
    "pwa": "paul-and-olga-pwa",
    "prakken-2005": "paul-and-olga-2005",
    "mhp": "street-party",
    "action-persuasion": "retreat-persuasion",
    "action-deliberation": "retreat-deliberation",
    "bop": "field-hospital",
    "brc": "water-supply",
    "kok": "team-outing",
    "medellin-gasque": "delivery-plan",
    "toniolo": "road-repair",
}
ENDLESS = {"persuasion", "discussion", "ppd"}
NO_TOPIC = {"dutch", "english", "prakken-2005"}
HOSPITAL, OLGA = "dialogues/field-hospital.dlg", "dialogues/paul-and-olga.dlg"


def refused(result, *words):
    return result.exit_code == 2 and all(word in result.stderr for word in ("error: ", *words))


EMPTY = ("english", "bids", "agree-to-disagree", "persuasion", "prakken-2005", "mhp", "kok")
CASES = [*((name, "whole") for name in PROTOCOLS), *((name, "empty") for name in EMPTY)]


@pytest.fixture(params=CASES, ids="-".join)
def example(request, tmp_path):
    name, extent = request.param
    dialogue = ts.load(ROOT / "dialogues" / f"{EXAMPLES[name]}.dlg", protocol=name)
    dialogue = replace(dialogue, moves=()) if extent == "empty" else dialogue
    (path := tmp_path / "it.dlg").write_text(ts.dumps(dialogue), "utf-8")
    return name, dialogue, path


def test_every_command(run, example, tmp_path):
    name, dialogue, path = example
    family, agent = dialogue.protocol.family.name, dialogue.agents[0]

    def done(command, *flags):
        result = run(command, path, *flags)
        assert result.exit_code == 0, result.output
        return result.stdout

    checked = json.loads(run("check", path, "--json", "--as-printed").stdout)
    assert (checked["protocol"], checked["moves"]) == (name, len(dialogue.moves))
    warnings = [text for text in checked["warnings"] if "--as-printed" in text]
    assert len(checked["warnings"]) - len(warnings) == (name == "dutch" and bool(dialogue.moves))
    assert bool(warnings) == (family not in ("deals", "beliefs") and name != "pwa")
    if not dialogue.moves:
        assert (checked["outcome"]["status"], checked["outcome"]["time"]) == ("open", None)
        assert done("check").startswith("it: still open")
    assert "None" not in done("stores", "--agent", agent)
    start = json.loads(done("stores", "--steps", "--json", "--at", 0))
    assert tuple(start["agents"]) == dialogue.agents
    for view in ts.views(dialogue):
        done("draw", "--view", view, "-o", tmp_path / "it.dot")
    done("audit", "--per", "agent", "-o", rows := tmp_path / "rows.jsonl")
    assert len(rows.read_text("utf-8").splitlines()) == len(dialogue.agents)
    done("convert", "-o", table := tmp_path / "it.csv")
    assert len(table.read_text("utf-8").splitlines()) > len(dialogue.moves)
    exported = run("convert", path, "-o", tmp_path / "it.apx")
    unargued = family in ("deals", "beliefs") or name in ("mhp", "discussion")
    assert refused(exported, "no arguments") == unargued
    if family != "deals":
        assert refused(run("check", path, "--monotonic"), "deal protocols")
        translated = run("check", path, "--protocol", "general")
        assert refused(translated, "no proposals") == (family != "deliberation")
    unlisted = name in ENDLESS or (name in NO_TOPIC and not dialogue.moves)
    for command in ("explore", "play"):
        assert refused(run(command, path, "--depth", 1), "help: ") == unlisted


@pytest.mark.parametrize("name", main.commands)
def test_the_example_in_the_help_runs(run, name, tmp_path):
    line = run(name, "--help").stdout.partition("Example:")[2].strip().splitlines()[0]
    program, *words = shlex.split(line)
    assert (program, words[0]) == ("tracesem", name)
    if "-o" in words:
        at = words.index("-o") + 1
        words[at] = tmp_path / words[at].replace(".png", ".dot")  # which needs no Graphviz
    if name == "report":
        pytest.importorskip("pygraphviz", exc_type=ImportError)
    if name == "audit":  # the whole folder is audited elsewhere
        assert (ROOT / words[1]).is_dir()
        words[1] = HOSPITAL
    assert run(*words).exit_code == 0


@pytest.mark.parametrize(
    ("path", "flags", "words"),
    [
        (OLGA, "--agent paul", ["--agent does not apply", "--view commitments"]),
        (OLGA, "--view commitments --term safe", ["--term does not apply"]),
        ("dialogues/dinner.dlg", "--term pizza", ["--term does not apply"]),
        ("dialogues/car-insurance.dlg", "--view states --term x", ["bilattice or theories"]),
        ("dialogues/bluff.dlg", "--protocol bop", ["under general cannot be replayed under bop"]),
        ("dialogues/street-party.dlg", "--protocol bop", ["under mhp cannot be", "dlg:10"]),
    ],
)
def test_a_flag_that_cannot_apply_is_refused(run, tmp_path, path, flags, words):
    assert refused(run("draw", path, "-o", tmp_path / "it.dot", *flags.split()), *words)


def test_a_setup_gives_a_translation_its_private_values(run, tmp_path):
    def checked(text, *flags):
        (setup := tmp_path / "values.dlg").write_text(text)
        return run("check", HOSPITAL, "--json", "--setup", setup, *flags)

    general = "--protocol", "general"
    values = "private x: no-deal < stop-water\nprivate y: stop-water < no-deal"
    assert ts.check(ts.load(ROOT / HOSPITAL, protocol="general")).checks["rational"] == "unknown"
    assert json.loads(checked(values, *general).stdout)["checks"]["rational"] == "fails"
    assert "--setup" in json.loads(checked(values).stdout)["warnings"][0]
    assert refused(checked("private z: a < b", *general), "values.dlg")
    assert refused(checked("agents: x, z", *general), "between x and y")
    assert refused(checked("issue price: 1..3", *general), "field-hospital.dlg:5")


def test_a_large_game_is_refused_at_its_own_limit(monkeypatch):
    start = ts.loads("protocol: bop\nagents: a, b")
    monkeypatch.setattr(type(start.protocol.game), "most_states", 20)
    with pytest.raises(ts.InputError, match="limit of 20"):
        ts.explore(start)
    assert ts.explore(start, limit=200).states == 39


@pytest.mark.parametrize("command", ["explore", "play"])
def test_going_on_from_the_end_is_remarked_on(run, command):
    assert "no move can follow" in run(command, HOSPITAL).stderr


def test_the_same_idea_has_the_same_column():
    def column(name, *stems):
        found = ts.audit([ROOT / "dialogues" / f"{stem}.dlg" for stem in stems])
        return [row[name] for row in found]

    assert column("winner", "paul-and-olga", "paul-and-olga-2005") == ["olga", "olga"]
    assert column("action", "field-hospital", "street-party") == ["stop-water", "marquee"]


def test_an_illegal_offer_lists_the_open_ones():
    text = "protocol: agree-to-disagree\nbelieves a: p:t\nwants a -> b: p:t\na: offer q:t"
    [finding] = ts.check(ts.loads(text)).findings
    assert finding.details["instead"] == ["a -> b: offer p:t"]


@pytest.mark.parametrize("flags", ["--require serious", "--every-step"])
def test_a_check_that_no_protocol_has_is_remarked_on(run, flags):
    assert "changes nothing" in run("check", OLGA, *flags.split()).stderr
    assert not run("check", OLGA, "dialogues/dinner.dlg", *flags.split()).stderr
