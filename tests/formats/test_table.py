import json
import pickle
import random
from fractions import Fraction
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.corpus.discovery import entries
from trace_semantics.formats.amounts import Marks
from trace_semantics.formats.cells import value
from trace_semantics.syntax import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"
CLEAN = "dialogue,time,speaker,act,price,cost\na,1,ann,propose,72.5,1.5\na,2,bob,accept,,1.5\n"


@pytest.fixture
def save(tmp_path):
    def save(text, name="t.csv"):
        (tmp_path / name).write_text(text, newline="")
        return tmp_path / name

    return save


def said(transcript):
    return ts.dumps(transcript).partition("\n\n")[2].splitlines()


def test_the_example():
    bike, desk, _ = ts.load_all(EXAMPLES / "sales.csv", setup=EXAMPLES / "sales-setup.dlg")
    assert bike.protocol.name == "latest-offer"
    assert bike.fields == {"budget": "110", "seller.model": "large", "buyer.model": "small"}
    assert ts.check(bike).checks["rational"] == "holds"
    assert {f.line for f in ts.check(desk).findings if f.check == "serious"} == {8}
    inferred = ts.load(EXAMPLES / "sales.csv", id="bike")
    assert (inferred.moves, inferred.fields) == (bike.moves, bike.fields)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "\ufeffSales of May,,,\n,,,\n" + CLEAN.replace("\n", ",,\r\n,,,\r\n"),
        CLEAN.replace("speaker,act,price,cost", " Speaker,ACT,Price ,Cost"),
        CLEAN.replace("72.5", "$72.50").replace("propose", "Propose"),
        CLEAN.replace("a,1,", "a,0,").replace("a,2,", "a,1,"),
        CLEAN.replace("a,1,", "a,9:59,").replace("a,2,", "a,10:00,"),
        CLEAN.replace("dialogue,time", "dialogue_id,turn"),
    ],
)
def test_as_a_spreadsheet_saves_it(save, text):
    found = ts.load(save(text))
    assert ts.dumps(found) == ts.dumps(ts.load(save(CLEAN)))
    assert (found.id, found.fields) == ("a", {"cost": "1.5"})
    assert said(found) == ["ann: propose {price: 72.5}", "bob: accept"]


@pytest.mark.parametrize(
    ("columns", "acts"),
    [("speaker=Who,act=Did", "bid=propose"), ("who=speaker,did=act", "propose=bid")],
)
def test_pairs_go_either_way_round(save, columns, acts):
    path = save("Who,Did,price\nann,Bid,5\nbob,accept,\n")
    found = ts.load(path, columns=columns, acts=acts)
    assert said(found) == ["ann: propose {price: 5}", "bob: accept"]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("thai palace", '"thai palace"'),
        ("{a: 1, b: x}", "{a: 1, b: x}"),
        ("a=1; b=x", "{a: 1, b: x}"),
        ({"a": 1.5}, "{a: 1.5}"),
    ],
)
def test_content(save, cell, shown):
    path = save(json.dumps({"speaker": "ann", "act": "propose", "content": cell}), "t.jsonl")
    assert said(ts.load(path)) == [f"ann: propose {shown}"]


@pytest.mark.parametrize(
    "text", ["1,200.50", "1.200,50", "1 200,5", "$1200.5", "１２００．５", "1200,50 €"]
)
def test_numbers(text):
    assert value(text) == Fraction(2401, 2)


@pytest.mark.parametrize(("text", "commas"), [("1,200", False), ("€1,200", False), ("1.200", True)])
def test_ambiguous_numbers(text, commas):
    with pytest.raises(InputError, match=r"could be 1200 or 1\.2"):
        value(text, Marks(commas=commas))


def test_a_domain_settles_a_number(save):
    path = save('speaker,act,price\nann,propose,"€1,200"\n')
    setup = save("issue price: 1000..2000", "s.dlg")
    assert said(ts.load(path, setup=setup)) == ["ann: propose {price: 1200}"]


def test_shuffled_rows(save):
    rows = [f"d{d},{t},{'ab'[t % 2]},propose,{d * t}\n" for d in range(250) for t in range(1, 12)]

    def read():
        path = save("dialogue,time,speaker,act,content\n" + "".join(rows))
        return {t.id: ts.dumps(t) for t in ts.load_all(path)}

    ordered = read()
    random.Random(0).shuffle(rows)
    assert read() == ordered
    assert len(ordered) == 250


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,2,bob,haggle,", "column Act: haggle is not an act"),
        ("b,2,,accept,", "column speaker: this is empty"),
        ("b,soon,bob,accept,", "column time: soon is not a time"),
        ('b,2,bob,propose,"1,200"', "column price: 1,200 could be"),
        ("b,2,bob,propose,", "column price: this has no value"),
        ("b,2,bob,propose,#DIV/0!", "column price: #DIV/0! is no value"),
        ("b,2,bob,propose,7,5", "this row has 6 cells"),
        ('b,2,bob,propose,"7', "a quotation in this row"),
        (",2,bob,accept,", "column dialogue: this is empty"),
    ],
)
def test_a_bad_row_costs_its_own_dialogue(save, row, message):
    lines = ["dialogue,time,speaker,Act,price", "a,1,ann,propose,5", "b,1,ann,propose,6", row]
    good, bad = ts.audit(save("\n".join([*lines, "a,2,bob,accept,"])))
    assert good["outcome"] == "deal"
    assert f"t.csv:4: {message}" in bad["error"]


def test_a_broken_json_line(save):
    row = '{"dialogue": "%s", "speaker": "ann", "act": "withdraw"}\n'
    good, bad = ts.audit(save(row % "a" + (row % "b")[:-5] + "\n" + row % "b", "t.jsonl"))
    assert not good.get("error")
    assert "t.jsonl:2" in bad["error"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,act\nann,say\n", "no speaker column"),
        ("speaker,act\n", "no rows"),
        ("speaker,act,Act\na,say,say\n", "two columns called act"),
        ("speaker,act,p,ms\na,propose,1,7\na,propose,2,8\n", "any of p, ms may be an issue"),
        ("run,time,speaker,act\n1,1,a,say\n1,2,b,say\n2,1,a,say\n", "--columns dialogue="),
    ],
)
def test_messages(save, text, message):
    with pytest.raises(InputError, match=message):
        ts.load(save(text))


def test_fields_in_a_setup_are_data(save):
    setup = save("utility ann: $ann.limit^2 - price  # in $\nissue price: 0..9", "s.dlg")
    rows = [
        f"{id},ann,propose,5,{limit}" for id, limit in zip("abc", ("-3", "1 + 1", ""), strict=True)
    ]
    path = save("\n".join(["dialogue,speaker,act,price,limit", *rows]))
    assert "utility ann: (-3)^2 - price" in ts.dumps(ts.load(path, setup=setup, id="a"))
    _, formula, missing = ts.audit(path, setup=setup)
    assert "is '1 + 1', and not a number" in formula["error"]
    assert "no single value for the field ann.limit" in missing["error"]
    path = save("speaker,act,content,best\nann,propose,x,y < z # no\n")
    named = ts.load(path, setup=save("private ann: x < $best", "s.dlg"))
    assert 'private ann: x < "y < z # no"' in ts.dumps(named)


def test_entries_pickle_and_an_audit_is_no_input(save, tmp_path):
    path = save(CLEAN)
    save("id,source,outcome,warnings,error\na,t.csv,,,bad\n", "rows.csv")
    save('{"id": "a", "source": "t.csv", "error": "bad"}\n', "rows.jsonl")
    [entry] = entries(tmp_path, {})
    load = pickle.dumps(entry.load)
    path.unlink()
    assert len(pickle.loads(load)().moves) == 2


def test_two_of_a_logs_acts_may_map_to_one_of_ours(tmp_path):
    (table := tmp_path / "sale.csv").write_text("speaker,act,content\nann,bid,1\nbob,counter,2\n")
    moves = ts.load(table, acts="propose=bid,propose=counter").moves
    assert [move.act for move in moves] == ["propose", "propose"]
