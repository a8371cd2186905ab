"""Reading `.protocol` files, and using one's own."""

import json
import re
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.deliberation.norms.file import SHIPPED
from trace_semantics.formats.protocols import protocol_named

ROOT = Path(__file__).parents[2]
BOP = "format: 1\nextends: bop\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.protocol"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return save


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("^locution go", "starts with `format: 1`"),
        ("format: ^2", "format 1"),
        ("format: 1\nextends: ^bpo", "not a protocol file"),
        ('format: 1\nextends: ^"mine.protocol"', "extend itself"),
        ('format: 1\nextends: ^"gone.protocol"', "no file"),
        ("format: 1\nextends: ^other.protocol", "takes quotes"),
        ("format: 1\ndrop ^no1", "extends no other"),
        (BOP + "^extends: brc", "once each"),
        (BOP + "^nrom a: anyone may why", "did you mean norm"),
        (BOP + "norm n: anyone may ^porpose", "did you mean propose"),
        (BOP + "norm n: anyone may why when done ^Porpose", "not a locution"),
        (BOP + "norm n: anyone may reject ^A when live B", "A is not bound"),
        (BOP + "norm n: anyone but ^X may why", "X is not bound"),
        (BOP + "norm n: anyone may why when not live ^A", "A is not bound"),
        (BOP + "norm n: X may why when live ^X", "both an agent and a subject"),
        (BOP + "norm n: ^chair may why", "quotes"),
        (BOP + "norm n: anyone may why ^if live", "`when`"),
        (BOP + "norm n: anyone may why when live ^or done", "`and`"),
        (BOP + "norm n: anyone may why\nnorm ^N: anyone may argue", "already given on line 3"),
        (BOP + "norm ^no1: anyone may why", "replace"),
        (BOP + "norm ^closed: anyone may why", "every protocol"),
        (BOP + "drop no1, ^no9", "bop has no id no9"),
        (BOP + "replace norm ^no9: anyone may why", "bop has no id no9"),
        (BOP + "locution ^say", "reserved"),
        (BOP + "locution go(^thing)", "kind of subject"),
        (BOP + "locution go(sentence): ^proposes", "takes only action"),
        (BOP + "locution go\nnorm n: anyone may go ^A when live A", "takes no subject"),
        (BOP + "locution ^pass: skips", "turns: rotation"),
        (BOP + "^outcome: first-in", "reply table"),
        (BOP + "reply r: why ^P attacks propose A", "P is not bound"),
        (BOP + "reply r: why P attacks propose ^A since P", "no premises"),
        (BOP + "drop no1 ^-- too strict", "comment starts with #"),
    ],
)
def test_a_fault_has_its_place_and_cause(saved, text, cause):
    with pytest.raises(ts.InputError, match=re.escape(cause)) as caught:
        protocol_named(path := saved(text.replace("^", "")))
    before = text[: text.index("^")].split("\n")
    assert caught.value.place[:3] == (str(path), len(before), len(before[-1]) + 1)


def test_a_file_as_people_save_it(saved):
    text = (SHIPPED / "kok.protocol").read_text()
    messy = "\ufeff" + text.replace("\n", " \r\n").replace("norm ", "\tNORM  ")
    ours, theirs = protocol_named("kok").game.rules, protocol_named(saved(messy)).game.rules
    assert (ours.locutions, ours.norms, ours.replies) == (
        theirs.locutions,
        theirs.norms,
        theirs.replies,
    )


@pytest.mark.parametrize(("name", "example"), [("bop", "field-hospital"), ("kok", "team-outing")])
def test_the_engine_knows_no_locution_by_name(saved, name, example):
    acts = "|".join(protocol_named(name).game.rules.locution)

    def renamed(text):
        return re.sub(rf"(?<![\w-])({acts})(?![\w-])", r"zz\1", text)

    mine, path = saved(renamed((SHIPPED / f"{name}.protocol").read_text())), ROOT / "dialogues"
    text = (path / f"{example}.dlg").read_text()
    assert (
        ts.check(ts.loads(renamed(text), protocol=mine)).outcome == ts.check(ts.loads(text)).outcome
    )


def test_fixed_names_and_the_subject_of_the_last_move(saved):
    norms = 'norm c: anyone but "chair" must not accept\n'
    mine = saved(BOP + norms + "norm s: anyone must argue not A when done why A")

    def rules(*moves):
        transcript = ts.build([("x", "propose", "a"), *moves], protocol=mine)
        return [finding.rule for finding in ts.check(transcript).findings]

    assert rules(("chair", "accept", "a")) == []
    assert rules(("y", "accept", "a")) == ["c"]
    assert rules(("y", "why", "not a"), ("x", "argue", "a since p")) == []
    assert rules(("y", "why", "a"), ("x", "argue", "a since p")) == ["s"]
    with pytest.raises(ts.InputError, match="has norms for chair"):
        ts.loads("agents: x, y", protocol=mine)


def test_an_edited_parent_is_read_again(saved):
    child = saved('format: 1\nextends: "Base/My Rules.protocol"\ndrop no6')
    for parent, count in (("bop", 14), ("toniolo\ndrop no7", 13)):
        saved(f"format: 1\nextends: {parent}", "Base/My Rules.protocol")
        assert len(protocol_named(child).game.rules.norms) == count


@pytest.mark.parametrize("suffix", ["dlg", "csv", "jsonl"])
def test_a_converted_transcript_finds_its_protocol_after_a_move(saved, tmp_path, suffix):
    saved(BOP + "drop no1", "in/Mine.protocol")
    source = saved('protocol: "Mine.protocol"\nx: propose a\ny [1]: propose b', "in/d.dlg")
    (tmp_path / "in/out").mkdir()
    ts.convert(source, tmp_path / f"in/out/d.{suffix}")
    moved = (tmp_path / "in").rename(tmp_path / "moved")
    again = ts.load(moved / f"out/d.{suffix}")
    assert (again.protocol.name, again.moves[1].target) == ("Mine.protocol", 1)
    assert ts.check(ts.loads(ts.dumps(again))).checks["legal"] == "holds"


def test_a_protocol_file_is_printed_as_it_was_given(run, saved, tmp_path, monkeypatch):
    mine = saved(BOP + "drop no1", "in/Mine.protocol")
    saved('protocol: "Mine.protocol"\nx: propose a\ny: why a', "in/d.dlg")
    monkeypatch.chdir(tmp_path)
    line, loaded = 'protocol: "in/Mine.protocol"', ts.load("in/d.dlg")
    assert line in (played := run("play", "in/d.dlg", "--depth", 2).output)
    assert line in run("compare", "in/Mine.protocol", "bop").output
    assert ts.loads(ts.dumps(loaded)).protocol.file == mine, played
    monkeypatch.chdir("in")
    assert mine.as_posix() in ts.dumps(loaded)


def test_audit_in_two_processes(run, saved):
    mine = saved(BOP + "drop no7")
    for number in range(4):
        saved((ROOT / "dialogues/water-supply.dlg").read_text(), f"corpus/{number}.dlg")
    rows = mine.parent / "rows.jsonl"
    run("audit", mine.parent / "corpus", "--protocol", mine, "--jobs", 2, "-o", rows)
    assert [json.loads(row)["legal"] for row in rows.read_text().splitlines()] == ["holds"] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('protocol: "gone.protocol"', "relative to the transcript"),
        ("protocol: mine.protocol", "takes quotes"),
        ("protocol: bop\nx: propose not a", "propose takes ACTION"),
        ("protocol: bop\nx: propose", "propose takes ACTION"),
        ("protocol: kok\nx: prefer a over a", "ACTION over ANOTHER"),
        ("protocol: bop\nactions: hike\nx: propose hikke", "did you mean hike"),
    ],
)
def test_a_faulty_transcript(text, cause):
    with pytest.raises(ts.InputError, match=cause):
        ts.loads(text)


def test_the_manual_shows_files_that_load(saved):
    page = (ROOT / "docs/protocol-files.md").read_text()
    files = re.findall(r"^```protocol\n(.*?)^```", page, re.S | re.M)
    assert files
    assert all(protocol_named(saved(text)).game.rules.norms for text in files)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("norm a: anyone must why when done accept and done propose", "never hold together"),
        ("locution both(action): accepts, rejects", "cannot be one that rejects"),
        ("replace locution reject", "np2 gives it one"),
    ],
)
def test_a_statement_that_could_never_apply_is_refused(tmp_path, line, words):
    (path := tmp_path / "idle.protocol").write_text(f"format: 1\nextends: bop\n{line}")
    with pytest.raises(ts.InputError, match=words) as caught:
        ts.loads("agents: x, y", protocol=path)
    assert caught.value.place.line == 3
