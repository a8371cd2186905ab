import csv
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import trace_semantics as ts
from trace_semantics.api.convert import convert
from trace_semantics.cli.convert import convert as command
from trace_semantics.syntax import InputError, quote

DIALOGUES = Path(__file__).parents[2] / "dialogues"
SUFFIXES = [".jsonl", ".csv", ".tsv"]


def whole(transcript):
    moves = [move._replace(line=None) for move in transcript.moves]
    return transcript.id, moves, transcript.fields, transcript.comment, ts.dumps(transcript)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_dialogue_survives(tmp_path, suffix):
    originals, output = list(ts.load_all(DIALOGUES)), tmp_path / f"all{suffix}"
    assert convert(DIALOGUES, output) == len(originals)
    assert list(map(whole, ts.load_all(output))) == list(map(whole, originals))
    convert(output, tmp_path / "dinner.dlg", id="dinner")
    assert whole(ts.load(tmp_path / "dinner.dlg")) == whole(ts.load(DIALOGUES / "dinner.dlg"))


TEXT = st.text("ab1 =+-@'\",;#\\\t$é{", max_size=6)
NAME = TEXT.filter(bool).map(lambda name: quote(name, (name,)))
MOVE = st.builds(
    "# {}\n{}{}: {}  -- {}\n  -- {}".format,
    TEXT,
    NAME,
    st.sampled_from(["", " (derived)"]),
    st.sampled_from(["accept", "withdraw", "say", "propose -5", "propose {x: -1.5}"])
    | NAME.map("propose {}".format)
    | st.builds("prefer {} over {}".format, NAME, NAME),
    TEXT,
    TEXT,
)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=40)
@given(moves=st.lists(MOVE, max_size=4), field=NAME)
def test_any_text_survives(tmp_path, suffix, moves, field):
    source, output = tmp_path / "=d.dlg", tmp_path / f"out{suffix}"
    source.write_text("\n".join([f"field note: {field}", *moves]), encoding="utf-8")
    convert(source, output)
    assert whole(ts.load(output)) == whole(ts.load(source))
    if suffix == ".csv":
        with output.open(newline="", encoding="utf-8") as file:
            starts = {cell.lstrip()[:1] for row in csv.reader(file) for cell in row}
        assert starts.isdisjoint("=+-@")


def test_a_refusal_leaves_the_old_file(tmp_path):
    (output := tmp_path / "one.dlg").write_text("old")
    with pytest.raises(InputError, match="--id"):
        convert(DIALOGUES, output)
    with pytest.raises(InputError, match="no format that convert writes"):
        convert(DIALOGUES, tmp_path / "one.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_converting_a_folder_into_itself_twice(tmp_path):
    (tmp_path / "a.dlg").write_text("ann: propose x")
    for _ in range(2):
        assert convert(tmp_path, tmp_path / "all.jsonl") == 1
        assert len(ts.load(tmp_path / "all.jsonl").moves) == 1


def test_a_later_version_is_refused(tmp_path):
    (path := tmp_path / "t.jsonl").write_text('{"speaker": "a", "act": "say", "tracesem": 2}')
    with pytest.raises(InputError, match="reads version 1"):
        ts.load(path)


def test_the_command(tmp_path):
    output = tmp_path / "dinner.jsonl"
    done = CliRunner().invoke(command, [str(DIALOGUES / "dinner.dlg"), "-o", str(output)])
    assert done.output == f"Wrote 1 dialogue to {output}\n"
