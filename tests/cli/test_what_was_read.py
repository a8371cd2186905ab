"""Talk as people save it, and how each output shows what was read from it."""

import json
import re
from operator import methodcaller
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.render import notebook

EXAMPLES = Path(__file__).parents[2] / "examples"
HAGGLE, SETUP = EXAMPLES / "haggle.txt", EXAMPLES / "haggle-setup.dlg"
PROSE = ("--setup", SETUP, "--prose")
SAVED = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    **{f"apostrophe {mark}": methodcaller("replace", "'", mark) for mark in "’‘`´ʼ′＇"},
    "soft breaks": lambda text: text.replace("\n", "\u2028"),
    "one soft break": lambda text: text.replace("\nBuyer: Could", "\vBuyer: Could"),
    "marked lines": lambda text: text.replace("\n", "\n\u200e"),
    "marked names": lambda text: text.replace("Buyer:", "[1/2/26, 10:02] \u202aBuyer\u202c:"),
    "joined files": lambda text: text.replace("\nBuyer: Could", "\n\ufeffBuyer: Could"),
}


def moves(path):
    read = ts.load(path, setup=SETUP, prose=True)
    return [(move.speaker, move.act, move.content, move.message) for move in read.moves]


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_talk_reads_the_same_however_it_was_saved(saved, tmp_path):
    (path := tmp_path / "talk.txt").write_bytes(saved(HAGGLE.read_text("utf-8")).encode())
    assert moves(path) == moves(HAGGLE)


def test_steps_quote_each_span(run):
    assert (
        "buyer: limit price <= 130\n    read from message 2: My budget is $130.\n"
        in run("stores", HAGGLE, *PROSE, "--steps").stdout
    )


def test_a_notebook_quotes_each_span():
    html = notebook._dialogue(ts.load(HAGGLE, setup=SETUP, prose=True))
    assert ">rests on<" in html
    assert ">Would you take 110?<" in html


def test_a_page_tells_an_unread_message_from_one_that_was_read(run, tmp_path):
    talk = tmp_path / "talk.jsonl"
    rows = [
        {"speaker": "ann", "act": "propose", "content": "5", "text": "Hi. 5?", "span": "5?"},
        {"speaker": "bob", "act": "say", "text": "Oh. 6 or 7", "span": "6 or 7", "unread": True},
    ]
    ours = {"dialogue": "talk", "declarations": "issue price: 0..9", "tracesem": 1}
    lines = (json.dumps({**ours, **row, "message": n}) for n, row in enumerate(rows, 3))
    talk.write_text("\n".join(lines))
    run("report", talk, "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert re.search(r'<li data-time="1" data-speaker="\w+">', page)
    assert re.search(r'<li data-time="2" data-speaker="\w+" class="talk unread">', page)
    assert "<mark>6 or 7</mark></q> <small>message&nbsp;4</small>" in page


def test_compare_starts_from_talk(run, tmp_path):
    (talk := tmp_path / "talk.txt").write_text("Seller: I'm asking $3.\nBuyer: How about $2?")
    (setup := tmp_path / "setup.dlg").write_text("issue price: 1..3")
    both = ("compare", "alternating", "latest-offer", "--depth", 2, "--prose")
    assert "propose {price: 3}" in run(*both, talk, "--setup", setup).stdout
    assert "none is given" in run(*both).stderr
    assert run(*both, talk, "--setup", setup, "-o", setup).exit_code == 2


def test_talk_under_its_declarations_is_told_where_to_go():
    with pytest.raises(ts.InputError, match="put `say` before the words"):
        ts.loads("issue price: 0..9\nann: How about 5?\nbob: Fine.", prose=True)


def test_an_empty_name_for_the_model_is_refused():
    with pytest.raises(ts.InputError, match="needs a model's name"):
        ts.load(HAGGLE, setup=SETUP, prose_model="")
