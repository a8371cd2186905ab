import json
import re
from pathlib import Path

import pytest
from py_arg.algorithms.semantics.get_grounded_extension import get_grounded_extension
from py_arg.import_export.argumentation_framework_from_aspartix_format_reader import (
    ArgumentationFrameworkFromASPARTIXFormatReader as Reader,
)
from py_arg.import_export.argumentation_framework_from_iccma23_format_reader import (
    ArgumentationFrameworkFromICCMA23FormatReader as ICCMAReader,
)

import trace_semantics as ts
from trace_semantics.argument.attacks import labels_of, said_in
from trace_semantics.argument.tree import labels
from trace_semantics.persuasion.replies import links

DIALOGUES = Path(__file__).parents[2] / "dialogues"


def exported(source, folder):
    """The key's rows, once another reader and solver have agreed with them."""
    ts.convert(source, folder / "out.apx")
    text = (folder / "out.apx").read_text()
    assert re.fullmatch(r"(arg\(a\d+\)\.\n)*(att\(a\d+,a\d+\)\.\n)*", text)
    with (folder / "out.apx.names").open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    theirs = Reader.from_apx(text)
    assert [argument.name for argument in theirs.arguments] == [row["id"] for row in rows]
    accepted = {argument.name for argument in get_grounded_extension(theirs)}
    assert accepted == {row["id"] for row in rows if row["grounded"] == "in"}
    return rows


@pytest.mark.parametrize(
    "stem",
    ["paul-and-olga", "paul-and-olga-ppd", "ppd-table", "paul-and-olga-2005", "rule-priority"],
)
def test_the_grounded_extension_is_what_is_in_after_each_move(stem, tmp_path):
    whole = ts.load(DIALOGUES / f"{stem}.dlg")
    for count in range(len(whole.moves) + 1):
        transcript = ts.Transcript(whole.protocol, whole.moves[:count])
        (tmp_path / "part.dlg").write_text(ts.dumps(transcript), encoding="utf-8")
        rows = exported(tmp_path / "part.dlg", tmp_path)
        trace = ts.replay(transcript)
        if whole.protocol.name == "prakken-2005":
            tree = links(list(whole.protocol.game.replies(trace)))
            assert {row["time"]: row["grounded"] == "in" for row in rows} == labels(tree)
        else:
            assert {row["time"]: row["grounded"] for row in rows} == labels_of(said_in(trace))


def test_pwa_exports_what_the_commitments_raise(tmp_path):
    rows = exported(DIALOGUES / "pwa-careful-olga.dlg", tmp_path)
    assert [row["time"] for row in rows] == [1, 2, 4, 6, 8, None, None]
    assert rows[5]["text"] == "~newspaper since safe, newspaper -> ~safe"
    assert {row["grounded"] for row in rows} == {"undecided"}


def test_a_weaker_argument_does_not_defeat_and_text_stays_out(tmp_path):
    name = '"arg(x). att(a1,a2). %"'
    (tmp_path / "in.dlg").write_text(
        f"protocol: pwa\ntopic: {name}\nbelieves w: {name}\nbelieves b: ~{name}\n"
        f"level 2: ~{name}\nw: claim {name}\nb: claim ~{name}\n"
    )
    rows = exported(tmp_path / "in.dlg", tmp_path)
    assert [(r["conclusion"], r["grounded"]) for r in rows] == [(name, "out"), (f"~{name}", "in")]
    assert (tmp_path / "out.apx").read_text() == "arg(a1).\narg(a2).\natt(a2,a1).\n"


@pytest.mark.parametrize(
    ("stems", "message"),
    [
        (["dinner"], "under general has no arguments"),
        (["car-insurance"], "has no arguments"),
        (["paul-and-olga", "rule-priority"], "holds one dialogue"),
    ],
)
def test_a_refusal_writes_nothing(run, tmp_path, stems, message):
    done = run("convert", *(f"dialogues/{stem}.dlg" for stem in stems), "-o", tmp_path / "x.apx")
    assert done.exit_code == 2 and message in done.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["af", "i23"])
@pytest.mark.parametrize("stem", ["paul-and-olga", "pwa-careful-olga", "team-outing"])
def test_iccma_is_the_same_framework_numbered_from_one(stem, suffix, tmp_path):
    rows = exported(DIALOGUES / f"{stem}.dlg", tmp_path)
    ts.convert(DIALOGUES / f"{stem}.dlg", tmp_path / f"out.{suffix}")
    text = (tmp_path / f"out.{suffix}").read_text()
    assert re.fullmatch(rf"p af {len(rows)}\n(\d+ \d+\n)+", text)
    key = (tmp_path / f"out.{suffix}.names").read_text(encoding="utf-8").splitlines()
    named = [(row["id"], row["text"]) for row in map(json.loads, key)]
    assert named == [(k, row["text"]) for k, row in enumerate(rows, 1)]
    accepted = {a.name for a in get_grounded_extension(ICCMAReader.from_iccma23(text))}
    assert accepted == {f"A{k}" for k, row in enumerate(rows, 1) if row["grounded"] == "in"}
