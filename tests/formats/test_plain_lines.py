"""The usual move is read at one stroke, and has to come out as it does token by token."""

import re
from random import Random

import trace_semantics as ts
from trace_semantics.deals import notation
from trace_semantics.formats.dlg import lines

SETUPS = ("", "issue x: 0..2000", "issue x: 0..2000\nissue y: 1, 2, big")
PARTS = (
    ("ann", "ann", "ann", "End", "ending", "a_1", "ann-b", "agent", "é", "ann (derived)"),
    (": ", ": ", ": ", ":", ":  "),
    ("propose ", "propose ", "propose ", "Propose ", "propose", "proposes ", "say ", "end "),
    ("{x: ", "{x: ", "{x: ", "{y: ", "{z: ", "{x:", "{X: ", "x: "),
    ("1", "1", "2", "007", "2001", "1.5", "1,200", "1e2", "1st", "٣", "9" * 16),
    ("", "", ", y: 2", ", y: 2", ", y: big", ",y: 2", ", x: 1", ", ", ", 5"),
    ("}", "}", "}", " }", "", "} -- words", "} # note", "} (stray)", "} more"),
)


def read(text):
    try:
        return [(move, repr(move.content)) for move in ts.loads(text).moves]
    except ts.InputError as error:
        return str(error)


def test_a_plain_line_reads_as_any_other(monkeypatch):
    rng = Random(1)
    texts = [
        f"{rng.choice(SETUPS)}\nbob: say hi\n{''.join(map(rng.choice, PARTS))}" for _ in range(2000)
    ]
    quickly = list(map(read, texts))
    assert 200 < sum(isinstance(each, list) for each in quickly) < 1800
    for module in lines, notation:
        monkeypatch.setattr(module, "_PLAIN", re.compile("(?!)"))
    assert list(map(read, texts)) == quickly


def test_pasted_talk_without_turns_is_told_their_form(run, tmp_path):
    for text in "[10:01] <ann> I want $50\n[10:02] <bob> 40?", "Ann  10:01 AM\nI want $50":
        (tmp_path / "paste.txt").write_text(text)
        done = run("check", tmp_path / "paste.txt", "--prose")
        assert done.exit_code == 2 and "a name and a colon" in done.stderr
