from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.formats.translate import pointer

PARTY = "dialogues/street-party.dlg"
EXAMPLES = sorted((Path(__file__).parents[2] / "dialogues").glob("*.dlg"))


def test_every_deliberation_keeps_its_times_lines_and_words():
    deliberations = [p for p in EXAMPLES if ts.load(p).protocol.family.name == "deliberation"]
    assert deliberations
    for path in deliberations:
        own, deals = ts.load(path), ts.load(path, protocol="general")
        assert deals.protocol.name == "general" and deals.lines == own.lines
        for before, after in zip(own.moves, deals.moves, strict=True):
            assert (*before[:2], before.line) == (*after[:2], after.line)
            assert before.words in ("", after.words)
        if not ts.check(own).findings:
            assert ts.check(deals).checks["legal"] == "holds", path
        assert [m[:5] for m in ts.loads(ts.dumps(deals)).moves] == [m[:5] for m in deals.moves]


def test_a_table_is_translated_too(run, tmp_path):
    run("convert", PARTY, "-o", table := tmp_path / "party.csv")
    assert ts.check(ts.load(table, protocol="monotonic")).outcome.details["deal"] == "marquee"


def test_built_moves_are_in_the_declared_protocols_words():
    moves = [("a", "open_dialogue", "q"), ("b", "enter_dialogue"), ("a", "propose", "goal g")]
    built = ts.build([*moves, ("b", "propose", "action x")], "protocol: mhp", protocol="general")
    assert [(m.act, m.content) for m in built.moves[2:]] == [("say", None), ("propose", "x")]


def test_what_the_translation_hides_is_a_warning():
    deals = ts.loads("protocol: bop\nagents: a, b\na: accept x", protocol="general")
    assert deals.warnings == (
        "under bop this has 1 illegal move, from time 1",
        "a deal needs every agent, even b, who never moved",
    )


@pytest.mark.parametrize(
    ("path", "protocol", "message"),
    [
        (PARTY, "ppd", "under mhp cannot be replayed under ppd"),
        ("dialogues/dutch-auction.dlg", "mhp", "under dutch cannot be replayed under mhp"),
        ("dialogues/paul-and-olga.dlg", "general", "no proposals to translate"),
        ("dialogues/car-insurance.dlg", "persuasion", "cannot be replayed under persuasion"),
        (PARTY, "zeuthen", "for two agents"),
    ],
)
def test_another_family_is_refused(run, path, protocol, message):
    with pytest.raises(ts.InputError, match=message):
        ts.load(path, protocol=protocol)


def test_with_no_protocol_line_the_override_reads_the_moves():
    assert ts.loads("a: open_dialogue q", protocol="mhp").moves[0].act == "open_dialogue"


def test_the_flag_is_pointed_to(run, tmp_path):
    assert "--protocol general" in run("check", PARTY).output
    drawn = run("draw", PARTY, "--view", "stores", "-o", tmp_path / "a.dot")
    assert drawn.exit_code == 2 and "--protocol general" in drawn.output
    assert "--protocol" not in run("check", PARTY, "--protocol", "general").output
    assert not pointer(ts.replay(ts.loads("protocol: mhp\na: open_dialogue q")))


@pytest.mark.parametrize(
    ("protocol", "rest", "deal"),
    [
        ("medellin-gasque", "", None),
        ("medellin-gasque", "x: propose b", None),
        ("medellin-gasque", "x: accept b", None),
        ("medellin-gasque", "x: finish", "a"),
        ("bop", "", "a"),
        ("bop", "x: propose b", "a"),
    ],
)
def test_only_a_decision_is_a_deal(protocol, rest, deal):
    text = f"protocol: {protocol}\nx: propose a\ny: accept a\n{rest}"
    result = ts.check(ts.loads(text, protocol="general"))
    assert (result.outcome.details.get("deal"), result.checks["legal"]) == (deal, "holds")
