"""Tables and chats as they are found: renamed, merged, cut off, and with stray offers."""

import json
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.formats.source import Source
from trace_semantics.formats.table.reader import is_audit_rows, is_converted

FAULTS = Path(__file__).parents[1] / "faults"
TAGS = ["propose=<offer>(?P<price>.*?)</offer>", "accept=<accept/>"]
SETUP = "issue price: 0..200\nissue how: post, van\nutility b: 70 - price\nno-deal b: 0\n"


@pytest.fixture
def save(tmp_path):
    def save(text, name="t.csv"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def fault(name, file="a.csv", **options):
    return list(ts.audit(FAULTS / name / file, setup=FAULTS / name / "setup.dlg", **options))


def test_the_known_faults():
    assert "1200 or 1.2" in fault("dot-thousands")[0]["error"]
    assert fault("dot-thousands", decimal="comma")[0]["deal"] == {"price": 1200}
    [renamed] = fault("columns-issue-rename", columns="speaker=Who,price=Amount")
    assert renamed["deal"] == {"price": 1000}
    assert "dialogue=session+group_id" in fault("several-id-columns")[0]["warnings"]
    split = fault("several-id-columns", columns="dialogue=session+round_number+group_id")
    assert [(r["id"], r["deal"]) for r in split] == [("k9+1+1", {"price": 1400}), ("k9+1+2", None)]
    [broken] = ts.audit(FAULTS / "header-line-break/a.csv")
    assert broken["deal"] == {"unit price": 60}
    _, awful = fault("outside-range", "a.jsonl", pattern=TAGS)
    assert (awful["deal"], awful["rational"]) == ({"price": 250}, "fails")


def test_ids_in_several_keys_never_collide(save):
    ids = [("x+y", "z"), ("x", "y+z")]
    rows = [{"dialogue": d, "n": n, "speaker": s, "act": "say"} for d, n in ids for s in "ab"]
    path = save(lines(*rows), "t.jsonl")
    assert [len(t.moves) for t in ts.load_all(path, columns="dialogue=dialogue+n")] == [2, 2]
    with pytest.raises(ts.InputError, match="names m, which"):
        ts.load(path, columns="dialogue=dialogue+m")


@pytest.mark.parametrize(("act", "warned"), [("accept", True), ("reject", False)])
def test_rounds_are_dialogues_only_if_offers_follow_a_deal(save, act, warned):
    rows = "".join(f"g,{n},a,propose,5\ng,{n},b,{act},\n" for n in (1, 2))
    assert bool(ts.load(save("game,round,speaker,act,content\n" + rows)).warnings) == warned


@pytest.mark.parametrize(
    ("start", "times", "warned"),
    [
        (1700000000, [1, 2], 1),
        (1700000000000, [1, 2], 1),
        (93000, [93000, 93005], 1),
        (3, [3, 8], 0),
    ],
)
def test_a_clock_is_not_silently_t(save, start, times, warned):
    found = ts.load(save(f"time,speaker,act\n{start},a,say\n{start + 5},b,say\n"))
    assert ([move.time for move in found.moves], len(found.warnings)) == (times, warned)


@pytest.mark.parametrize("agents", ["", "agents: a, b\n"])
def test_an_agent_in_another_case(save, tmp_path, agents):
    setup = save(agents + "issue price: 0..9\nutility b: price\nutility a: 1", "s.dlg")
    table = save("speaker,act,price,model\nA,propose,5,m\nB,say,,n\nb,accept,,n\n")
    chat = [{"role": r, "content": "", "model": m} for r, m in ("Am", "Bn")]
    ts.convert(save("speaker,act,model\nA,say,m\nB,say,n\n", "u.csv"), tmp_path / "v.csv")
    for path in table, save(lines(*chat), "c.jsonl"), tmp_path / "v.csv":
        found = ts.load(path, setup=setup)
        assert (found.agents, found.fields) == (("a", "b"), {"a.model": "m", "b.model": "n"})


def test_a_name_that_two_agents_fit_is_refused(save):
    with pytest.raises(ts.InputError, match="AB is not an agent"):
        ts.load(save("speaker,act\nAB,say\n"), setup=save("agents: ab, Ab", "s.dlg"))


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl"])
def test_a_long_first_row(save, tmp_path, suffix):
    log = save(f"a: propose x -- {'word ' * 40000}end\nb: accept\n", "a.dlg")
    ts.convert(log, copy := tmp_path / f"copy{suffix}")
    assert ts.dumps(ts.load(copy)) == ts.dumps(ts.load(log))
    assert (is_converted(Source(copy)), is_audit_rows(Source(copy))) == (True, False)


ROW = {"dialogue": "d12", "speaker": "a", "act": "propose", "price": 120, "text": "é, }"}
SAID = {"role": "a", "content": "<offer>120</offer> é }"}


@pytest.mark.parametrize(
    ("name", "start", "last"),
    [
        (
            "t.csv",
            "dialogue,speaker,act,price,text\nd12,a,propose,5,\nd12,b,propose,6,\n",
            'd12,a,propose,120,"é, so\nthere"',
        ),
        ("t.jsonl", lines(ROW, ROW | {"speaker": "b"}), lines(ROW).strip()),
        ("c.jsonl", lines(SAID, SAID | {"role": "b"}), lines(SAID).strip()),
    ],
)
def test_a_last_line_cut_anywhere_costs_only_itself(save, name, start, last):
    setup = save("issue price: 0..200", "s.dlg")
    for cut in range(1, len(last.encode())):
        found = ts.load(save(start.encode() + last.encode()[:cut], name), pattern=TAGS, setup=setup)
        if last.encode()[:cut].endswith(b"120,") and name == "t.csv":
            assert found.moves[2].content["price"] == 120
        else:
            assert (len(found.moves), "cut off" in found.warnings[0]) == (2, True)


def test_a_whole_last_row_needs_no_line_break(save):
    start = "speaker,act,price\na,propose,5\n"
    for last, warned in ("b,accept,", 0), ("b,accept", 1), ("b,propose,12", 1):
        found = ts.load(save(start + last), setup=save("issue price: 0..200", "s.dlg"))
        assert (len(found.moves), len(found.warnings)) == (2, warned)


@pytest.mark.parametrize("row", [b"two,b,say,caf\xe9 x", b"tw\xffo,b,say,"])
def test_a_bad_byte_costs_its_dialogue(save, row):
    start = b"dialogue,speaker,act,text\none,a,say,\none,b,say,\ntwo,a,say,\n"
    good, bad = ts.audit(save(start + row + b"\ntwo,b,say,\n"))
    assert ("error" in good, "t.csv:5: this is not UTF-8" in bad["error"]) == (False, True)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl"])
@pytest.mark.parametrize("per", ["dialogue", "agent"])
@pytest.mark.parametrize("texts", [["a: say\nb: say"], ["?"], ["?", "a: say\nb: say"]])
def test_an_audits_rows_are_known(run, save, tmp_path, suffix, per, texts):
    logs = [save(text, f"{n}.dlg") for n, text in enumerate(texts)]
    run("audit", *logs, "--per", per, "-o", rows := tmp_path / f"rows{suffix}")
    assert (is_audit_rows(Source(rows)), is_converted(Source(rows))) == (True, False)


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.json", "t.parquet"])
@pytest.mark.parametrize(
    "text",
    [
        "id,source,who,did\n",
        "id,source,outcome\n",
        '{"id": "a", "source": "b"}',
        "",
        "\0",
        "[1",
        "[1]\n[2]",
    ],
)
def test_no_other_file_is_ours(save, name, text):
    source = Source(save(text, name))
    assert (is_audit_rows(source), is_converted(source)) == (False, False)


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".dlg"])
@pytest.mark.parametrize(
    ("cells", "rational"),
    [
        ("250,post,", "fails"),
        ("90,,", "fails"),
        ("90,drone,", "fails"),
        ("free,van,", "unknown"),
        (",van,", "unknown"),
        (",,", "unknown"),
        (',,"{price: 250, how: van}"', "fails"),
        (',,"{""price"": ""$250"", ""how"": null}"', "fails"),
        (",,price=90; how=", "fails"),
    ],
)
def test_a_stray_offer_stands_and_is_converted(save, tmp_path, suffix, cells, rational):
    setup = save(SETUP, "s.dlg")
    log = save(f"speaker,act,price,how,content\na,propose,{cells}\nb,accept,,,\n")
    ts.convert(log, copy := tmp_path / f"copy{suffix}", setup=setup)
    for found in ts.load(log, setup=setup), ts.load(copy):
        result = ts.check(found)
        assert result.outcome.status == "deal"
        assert (result.checks["rational"] == "fails") == (rational == "fails")
        assert "outside the declared issues" in found.warnings[0]


@pytest.mark.parametrize("issue", ["", "issue price: 0..900\n"])
def test_a_converted_table_under_a_narrower_setup(save, tmp_path, issue):
    log = save(issue + "a: propose 250\nb: prefer 250 over 300\nb: accept 250", "a.dlg")
    ts.convert(log, copy := tmp_path / "copy.csv")
    [row] = ts.audit(copy, setup=save("issue price: 0..200", "s.dlg"))
    assert (row["deal"], "outside" in row["warnings"]) == ({"price": 250}, True)


@pytest.mark.parametrize("rest", ["error", "legal,vacuous,rules"])
def test_the_earliest_audit_rows_are_known(save, rest):
    assert is_audit_rows(Source(save(f"id,source,outcome,deal,moves,{rest}\n")))
