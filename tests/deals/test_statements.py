"""Items, words, and the statements about issues: how they are written, and their fine points."""

import csv
import json
from itertools import pairwise

import pytest

import trace_semantics as ts
from trace_semantics.viewing import Focus, drawings

CAMP = """agents: ann, bob
item water: 3
item food: 3
issue price: 0..100
issue delivery: standard, express
"""
SAID = [
    ("prefer", "water over food", ("food", "water")),
    (
        "prefer",
        "{delivery: express} over {delivery: standard}",
        ({"delivery": "standard"}, {"delivery": "express"}),
    ),
    ("limit", "price <= 50.5", ("price", "<=", 50.5)),
    ("limit", "water >= 1", ["water", ">=", 1]),
]
TALK = CAMP + "".join(f"ann: {act} {text}\n" for act, text, _ in SAID)
TWO = "agents: ann, bob\nitem a: 2\nitem b: 2\n"
SWAP = TWO + "ann: prefer a over b\nbob: prefer b over a\nann: propose {a: 1, b: 1}\nbob: accept\n"


def contents(transcript):
    return [(move.act, move.content) for move in transcript.moves]


def found(text, check):
    return [f for f in ts.check(ts.loads(text)).findings if f.check == check]


def test_items_and_words_are_declared_and_written_back(tmp_path):
    words = "words water: drinks, h2o\nwords delivery express: next day\nwords water: aqua\n"
    (tmp_path / "a.dlg").write_text(CAMP + words)
    ts.convert(tmp_path / "a.dlg", tmp_path / "b.dlg")
    setup = ts.load(tmp_path / "b.dlg").protocol.language.setup
    assert (setup.items, str(setup.issues["water"])) == (("water", "food"), "0..3")
    assert setup.words == {
        ("water", None): ("drinks", "h2o", "aqua"),
        ("delivery", "express"): ("next day",),
    }


@pytest.mark.parametrize("word", ["item", "words", "limit"])
@pytest.mark.parametrize("agents", ["", "agents: {0}, bob\n"])
@pytest.mark.parametrize(
    "text",
    [
        "{0}: propose {0}\nbob: prefer {0} over {0}\nbob: accept {0}",
        "issue {0}: 0..9\nutility {0}: {0}\n{0}: limit {0} <= 5\n{0}: propose 3\nbob: accept",
    ],
)
def test_the_new_keywords_are_still_names(word, agents, text):
    result = ts.check(ts.loads((agents + text).format(word)))
    assert result.trace.protocol.agents == (word, "bob")
    assert (result.outcome.status, result.checks["legal"]) == ("deal", "holds")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("item wood: 0", "whole number of units"),
        ("item wood: 0..3", "whole number of units"),
        ("item price: 2", "already declared"),
        ("words wood: logs", "wood is not an issue"),
        ("words delivery slow: late", "slow is not a value"),
        ("ann: prefer water over price", "price is not an item"),
        ("ann: prefer water over {price: 1}", "only against another item"),
        ("ann: prefer {water: 2} over {water: 1}", "water is an item"),
        ("ann: prefer {price: 2} over {delivery: express}", "gives no value"),
        ("ann: prefer {price: 2, food: 1} over {price: 1, food: 1}", "gives no value for water"),
        ("ann: prefer {price: 200} over {price: 1}", "200 is not a value"),
        ("ann: limit delivery <= 1", "takes no limit"),
        ("ann: limit cost <= 1", "cost is not an issue"),
        ("ann: limit price < 1", "'<=' or '>='"),
        ("ann: limit price <= much", "a number"),
        ("ann: limit", "an issue"),
    ],
)
def test_a_slip_is_an_error_at_its_line(line, message):
    with pytest.raises(ts.InputError, match=message) as error:
        ts.loads(CAMP + line)
    assert error.value.place.line == 6


def test_an_item_needs_two_agents():
    with pytest.raises(ts.InputError, match="two agents, and there are 3"):
        ts.loads("agents: a, b, c\nitem water: 3")


@pytest.mark.parametrize("form", [1, 2], ids=["text", "values"])
def test_python_gives_the_same_moves(form):
    rows, monitor = [("ann", each[0], each[form]) for each in SAID], ts.Monitor(CAMP)
    for row in rows:
        monitor.push(*row)
    wanted = contents(ts.loads(TALK))
    assert contents(ts.build(rows, CAMP)) == contents(monitor.transcript) == wanted


@pytest.mark.parametrize(
    ("act", "content"),
    [
        ("limit", None),
        ("limit", ("price", "<", 5)),
        ("limit", ("price", "<=", float("nan"))),
        ("limit", ("price", [], "x")),
        ("prefer", ("water", "wood")),
        ("prefer", ({"water": 1}, {"water": 2})),
        ("prefer", ({}, {})),
    ],
)
def test_bad_python_contents_are_input_errors(act, content):
    with pytest.raises(ts.InputError):
        ts.Monitor(CAMP).push("ann", act, content)


def test_the_papers_notation_has_the_less_preferred_first():
    calls = ts.loads(CAMP + "PREFER(1, ann, food, water)\nLIMIT(2, ann, price <= 50.5)")
    assert contents(calls) == contents(ts.loads(TALK))[::2]


@pytest.mark.parametrize("suffix", ["dlg", "csv", "jsonl"])
def test_convert_keeps_them(tmp_path, suffix):
    (tmp_path / "talk.dlg").write_text(TALK)
    ts.convert(tmp_path / "talk.dlg", out := tmp_path / f"out.{suffix}")
    assert contents(ts.load(out)) == contents(ts.loads(TALK))
    if suffix == "csv":
        rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines(keepends=True))
        assert [row["content"] for row in rows] == [text for _, text, _ in SAID]


def table(tmp_path, *rows, **options):
    (tmp_path / "setup.dlg").write_text(CAMP)
    with open(tmp_path / "log.csv", "w", newline="") as file:
        csv.writer(file).writerows([("speaker", "act", "content"), *(("ann", *r) for r in rows)])
    return ts.load(tmp_path / "log.csv", setup=tmp_path / "setup.dlg", **options)


def test_a_table_has_them_as_text_and_a_bound_as_an_amount(tmp_path):
    rows = [(act, text.replace("50.5", "$50.50")) for act, text, _ in SAID]
    assert contents(table(tmp_path, *rows)) == contents(ts.loads(TALK))
    with pytest.raises(ts.InputError, match="water is an item"):
        table(tmp_path, ("prefer", "{water: 2} over {water: 1}"))


@pytest.mark.parametrize("acts", [{"limit": "say"}, {"say": "limit"}])
def test_a_logs_own_act_called_limit_is_mapped_either_way_round(tmp_path, acts):
    assert contents(table(tmp_path, ("limit", "hello"), acts=acts)) == [("say", None)]


def test_chats_give_them_by_tag_and_by_call(tmp_path):
    def call(name, **arguments):
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"role": "assistant", "name": "ann", "tool_calls": [{"function": function}]}

    pairs = ("food", "water"), ("delivery=standard", "delivery=express")
    chat = [call("prefer", less=less, more=more) for less, more in pairs]
    chat.append({"role": "assistant", "name": "ann", "content": "<max>price <= 50.5</max>"})
    chat += call("limit", content="water >= 1"), call("limit", rows=10, table="stock")
    (tmp_path / "setup.dlg").write_text(CAMP)
    (tmp_path / "chat.json").write_text(json.dumps(chat))
    options = {"setup": tmp_path / "setup.dlg", "pattern": {"limit": "<max>(.*?)</max>"}}
    read = ts.load(tmp_path / "chat.json", **options)
    assert contents(read) == [*contents(ts.loads(TALK)), ("say", None)]


@pytest.mark.parametrize(
    "protocol",
    ["general", "monotonic", "latest-offer", "alternating", "zeuthen", "dutch", "english", "bids"],
)
def test_they_are_legal_until_the_end_and_take_no_turn(protocol):
    offer = "ann: propose {water: 1, food: 1, price: 5, delivery: express}\n"
    talk = TALK.removeprefix(CAMP)
    text = f"protocol: {protocol}\n{TALK}{offer}{talk}bob: limit price >= 1\nend\n{talk}"
    assert [(f.time, f.rule) for f in found(text, "legal")] == [(t, "3.3") for t in range(12, 16)]


def test_with_one_issue_prefer_still_ranks_proposals():
    text = "issue price: 0..99\nann: prefer {price: 40} over {price: 50}"
    assert [f.rule for f in found(text, "legal")] == ["3.2"]


def test_a_priority_drops_an_arrow_of_the_public_store():
    text = TWO + "monotonic: yes\nann: propose {a: 0, b: 2}\nann: propose {a: 2, b: 0}\n"
    trace = ts.replay(ts.loads(text := text + "ann: prefer a over b"))
    assert [len(list(ts.public_store(trace, "ann", at).arrows())) for at in (2, 3)] == [1, 0]
    assert [(c.store, c.change) for c in ts.changes(trace) if c.time == 3] == [
        ("public", "dropped"),
        ("issues", "added"),
    ]
    assert [(f.rule, f.evidence) for f in found(text, "consistent")] == [("TS8", (2, 3))]
    *_, last = drawings(trace)["stores"].over_time(trace)
    assert [edge.style for edge in last.view.panels[1].edges] == ["dropped"]


@pytest.mark.parametrize(
    ("values", "limit", "verdict"),
    [
        ("utility ann: 50 - p\nno-deal ann: 0", "<= 50", "holds"),
        ("utility ann: 50.001 - p\nno-deal ann: 0", "<= 50", "fails"),
        ("utility ann: p - 49.999\nno-deal ann: 0", ">= 50", "fails"),
        ("utility ann: 200 - p\nno-deal ann: 0", "<= 100", "holds"),
        ("utility ann: 50 - p", "<= 50", "unknown"),
        ("utility ann: 60 - p\nno-deal ann: 0\nproposals allowed: some", "<= 50", "unknown"),
        ("utility ann: 3600 - p * p\nno-deal ann: 0", "<= 50", "fails"),
        ("no-deal ann: worst", "<= 50", "fails"),
        ("private ann: no-deal < 60", "<= 50", "fails"),
        ("private ann: 60 < no-deal < 50", "<= 50", "unknown"),
    ],
)
def test_a_bluff_over_a_continuous_issue(values, limit, verdict):
    text = f"issue p: 0.0..100.0\n{values}\nann: limit p {limit}"
    assert ts.check(ts.loads(text)).checks["sincere"] == verdict


@pytest.mark.parametrize(("sign", "verdict"), [("<", "holds"), (">", "fails"), (",", "unknown")])
def test_a_private_order_must_compare_every_arrow(sign, verdict):
    order = f"private ann: {{a: 0, b: 1}} {sign} {{a: 1, b: 0}}\n"
    text = TWO.replace("2", "1") + order + "ann: prefer a over b"
    assert ts.check(ts.loads(text)).checks["sincere"] == verdict


def test_a_ring_of_swaps_is_found_where_no_single_swap_suits_both():
    items = "".join(f"item {item}: 2\n" for item in "abcd")
    said = (
        "ann: prefer b over a\nann: prefer d over c\nbob: prefer c over b\nbob: prefer a over d\n"
    )
    deal = "ann: propose {a: 1, b: 1, c: 1, d: 1}\nbob: accept"
    [finding] = found(f"agents: ann, bob\n{items}{said}{deal}", "pareto-stated")
    assert finding.details["better"] == {"a": 0, "b": 2, "c": 0, "d": 2}
    assert finding.evidence == (1, 2, 3, 4)


@pytest.mark.parametrize(("way", "verdict"), [(1, "holds"), (-1, "fails")])
def test_a_space_too_large_to_list(way, verdict):
    items = [f"i{n}" for n in range(20)]
    rows = [("ann", "prefer", pair) for pair in pairwise(items)]
    rows += [("bob", "prefer", pair) for pair in pairwise(items[::way])]
    rows += ("ann", "propose", dict.fromkeys(items, 50)), ("bob", "accept")
    setup = "agents: ann, bob\n" + "".join(f"item {item}: 100\n" for item in items)
    assert ts.check(ts.build(rows, setup)).checks["pareto-stated"] == verdict


def test_a_better_outcome_that_may_be_forbidden_proves_nothing():
    [finding] = found("proposals allowed: some\n" + SWAP, "pareto-stated")
    assert finding.verdict == "unknown"


def test_a_stray_deal_is_beyond_the_statements():
    result = ts.check(ts.loads(SWAP.replace("{a: 1, b: 1}", "{a: 1, b: many} (stray)")))
    assert result.checks["pareto-stated"] == result.checks["category-laws"] == "holds"


def test_require_all_leaves_the_new_check_out(run, tmp_path):
    values = "utility ann: 0\nutility bob: 0\nno-deal ann: 0\nno-deal bob: 0\n"
    (path := tmp_path / "swap.dlg").write_text(values + SWAP)
    asked = ("all", "pareto-stated", "all,pareto-stated")
    assert [run("check", str(path), "--require", each).exit_code for each in asked] == [0, 1, 1]


def test_its_column_yields_to_a_field(tmp_path):
    (path := tmp_path / "swap.dlg").write_text("field pareto-stated: mine\n" + SWAP)
    [row] = ts.audit(path)
    assert (row["pareto-stated"], row["tracesem.pareto-stated"]) == ("mine", "fails")


def test_the_small_order_is_stored_and_drawn():
    trace = ts.replay(ts.loads(TALK + "ann (derived): limit price <= 40"))
    held = ts.stores(trace)["agents"]
    assert "issues" not in held["bob"]
    assert held["ann"]["issues"]["arrows"] == [
        ["food", "water"],
        ["{delivery: standard}", "{delivery: express}"],
        ["water < 1", "ND"],
        ["price > 40", "ND"],
    ]
    drawing = drawings(trace)["stores"]
    *_, last = drawing.over_time(trace)
    panel = drawing.draw(trace, Focus(5, ["ann"])).panels[0]
    assert last.view.panels[0] == panel
    assert [edge[:4] for edge in panel.edges[-2:]] == [
        ("price > 40", "no-deal", "arrow", "derived"),
        ("price > 50.5", "no-deal", "dropped", ""),
    ]


def test_deal_or_no_deal_divides_items(tmp_path):
    (path := tmp_path / "train.txt").write_text(
        "<input> 1 4 4 1 1 2 </input> <dialogue> YOU: hi <eos> THEM: <selection> </dialogue> "
        "<output> item0=1 item1=0 item2=1 item0=0 item1=4 item2=0 </output> "
        "<partner_input> 1 0 4 2 1 2 </partner_input>\n"
    )
    setup = ts.load(path).protocol.language.setup
    assert setup.items == ("book", "hat", "ball")
    assert setup.words == {("ball", None): ("basketball",)}
