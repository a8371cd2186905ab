"""What people type by mistake is refused, or doubted, with its cause."""

import re
import sys

import pytest

import trace_semantics as ts
from trace_semantics.beliefs.syntax import parse_term
from trace_semantics.deliberation.actions.clauses import parse_clause
from trace_semantics.syntax import Scanner

AGENTS = "agents: ann, bob\n"
PRICE = AGENTS + "issue price: 0..5000\n"


def refusal(text):
    with pytest.raises(ts.InputError) as caught:
        ts.loads(text)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        AGENTS + "issue price: 1,200, 2,500",
        AGENTS + "issue price: 1,000..5,000",
        AGENTS + "issue price: 0..5,000",
        AGENTS + "private ann: 900 < 1,200 < no-deal",
        AGENTS + "proposals: 900, 1,200",
        AGENTS + "expects ann at 9: 1,200",
        AGENTS + "ann: propose 1,200",
        AGENTS + "ann: propose $1200",
        PRICE + "utility ann: min(price, 1,000)",
        PRICE + "no-deal ann: $1,000",
        PRICE + "ann: propose {price: 1,200}",
        PRICE + "ann: propose $1,200",
    ],
)
def test_a_price_with_a_separator_or_a_sign_is_never_misread(text):
    assert "1200" in refusal(text).rpartition("(")[2]


@pytest.mark.parametrize(
    "text",
    ["issue n: 1,2,30", "issue n: 1000,2000,500", "issue n: 100, 200", "PREFER(1,ann,100,200)"],
)
def test_a_comma_that_cannot_separate_thousands_is_read(text):
    spaced = ts.loads(AGENTS + text.replace(",", ", "))
    assert ts.dumps(ts.loads(AGENTS + text)) == ts.dumps(spaced)


@pytest.mark.parametrize(
    ("move", "hint"),
    [
        ("safe because airbag", "write safe since PREMISES"),
        ("claim safe since airbag", "write safe since PREMISES, with no claim"),
        ("claim safe because airbag", "write safe since PREMISES, with no claim"),
        ("claim !safe", "a negation is ~a"),
        ("claim -safe", "a negation is ~a"),
    ],
)
def test_a_slip_in_persuasion_is_shown_its_form(move, hint):
    assert hint in refusal(f"protocol: persuasion\n{AGENTS}ann: {move}")


def test_a_slip_with_the_monitor_names_its_cause():
    with pytest.raises(ts.InputError, match=r"bike\.dlg.*no such file"):
        ts.Monitor("bike.dlg")
    monitor = ts.Monitor(PRICE)
    with pytest.raises(ts.InputError, match="this is text"):
        monitor.push("ann", "propose", "60")
    with pytest.raises(ts.InputError, match="propose needs a proposal"):
        monitor.push("ann", "propose")
    monitor.push("ann", "propose", 60)
    assert repr(monitor) == "<Monitor: 1 move, still open>"


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("ann: claim safe\nbob: why safe", "claim needs a `protocol:` line naming persuasion"),
        ("agents: ann and bob", "commas separate agents"),
        ("agents: ann bob", "commas separate agents"),
        ("t=1  ann: propose pizza", "@12 ann"),
        ("1. ann: propose pizza", "@12 ann"),
    ],
)
def test_a_slip_in_the_frame_is_shown_its_form(text, hint):
    assert hint in refusal(text)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("ann: propose Pizza\nbob: propose pizza", "Pizza and pizza count as two proposals"),
        ("private ann: Pizza^3 < curry\nann: propose pizza", "Pizza and pizza count as two"),
        ('ann: propose "hot dog"\nbob: prefer hot-dog over x', '"hot dog" and hot-dog count'),
        ("private ann: no_deal < pizza\nann: propose pizza", "write no-deal without quotes"),
        ("ann: propose pizza\nanne: accept", "ann and anne count as two agents"),
        ("john: propose pizza\njon: accept", "jon and john count as two agents"),
    ],
)
def test_names_that_look_like_one_get_a_warning(text, warning):
    [found] = ts.loads(text).warnings
    assert warning in found


def test_names_that_are_meant_to_differ_get_none():
    text = 'agent_a: propose 5\nagent_b: propose -5\nagent_a: propose "1-2"\nagent_b: propose 12'
    assert ts.loads(text).warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        AGENTS + "issue size: 1,5",
        AGENTS + "issue size: 1,5, 2, 3,25",
        AGENTS + "issue size: -1，5, 2",
        AGENTS + "issue size: 1,5kg, 2kg",
        AGENTS + "issue size: 1.200,50, 900",
        AGENTS + "issue size: 0,5..2",
        AGENTS + "issue size: 0..2,5",
        AGENTS + "private ann: 1 < 2,5 < no-deal",
        AGENTS + "proposals: 3, 1,5",
        AGENTS + "expects ann at 9: 1,5",
        AGENTS + "ann: propose 1,5",
        AGENTS + "issue n: 1, 5\nutility ann: n{1: 0,5, 5: 1}",
        AGENTS + "issue n: 1, 5\nutility ann: n{1:0,5,5:1}",
        PRICE + "utility ann: min(price, 1,5)",
        PRICE + "utility ann: max(0,5 * price, 7)",
        PRICE + "utility ann: abs(1,5)",
        PRICE + "utility ann: 0,5 * price",
        PRICE + "ann: propose {price: 1,5}",
    ],
)
def test_a_decimal_comma_is_never_misread(text):
    assert "1.5" in refusal(text).rpartition("(")[2]


def test_a_decimal_comma_is_refused_in_synthesis():
    with pytest.raises(ts.InputError, match="decimal comma"):
        ts.synthesise({"ann": "1 < 2,5 < 3", "bob": "1"})


@pytest.mark.parametrize("values", ["100,200,300", "1,200.50", "1,20,000", "1,000,2,500"])
def test_a_list_that_could_be_grouped_digits_is_refused(values):
    assert "thousands" in refusal(f"{AGENTS}issue n: {values}")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{AGENTS}issue n: {values}"
            for values in ("0,1,2,3", "0,100,200", "10,50,100", "100,200,1000", "-2,-1,0", "0.5,1")
        ),
        AGENTS + "issue n: A1,200",
        AGENTS + "PREFER(4,ann,1,2)",
        "agents: 1,2",
    ],
)
def test_what_is_plainly_a_list_is_read(text):
    assert ts.dumps(ts.loads(text)) == ts.dumps(ts.loads(text.replace(",", ", ")))


@pytest.mark.parametrize(("formula", "worth"), [("n{1:5,100:7}", 7), ("max(0,1 + n)", 101)])
def test_a_comma_that_a_formula_needs_is_read(formula, worth):
    setup = ts.loads(f"{AGENTS}issue n: 1, 100\nutility ann: {formula}").protocol.game.setup
    assert setup.private("ann").utility({"n": 100}, 0) == worth


@pytest.mark.parametrize("parse", [parse_clause, parse_term])
def test_a_term_of_a_knowledge_base_takes_bare_commas(parse):
    assert parse(Scanner("distance(x,10,10)")) == parse(Scanner("distance(x, 10, 10)"))


@pytest.mark.parametrize("head", ["protocol: persuasion\n", "protocol: persuasion\ntopic: safe\n"])
def test_a_lone_speaker_hides_no_slip(head):
    assert "write safe since PREMISES" in refusal(head + "ann: safe because airbag")
    assert re.search("two agents|nobody is left", refusal(head + "ann: claim safe"))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("participants: ann, bob", "did you mean agents?"),
        (AGENTS + "reservation ann: 5", "did you mean no-deal?"),
        ("protocol: persuasion\npaul: claim safe\nolga (1): why safe", "ann [1]: MOVE"),
        ("olga (1): propose tea", "@12 ann"),
        ("olga (buyer): propose tea", "takes quotes"),
    ],
)
def test_another_notation_is_shown_ours(text, hint):
    assert hint in refusal(text)


def test_a_move_is_tried_as_it_is_pushed_and_a_finding_prints_as_its_sentence():
    monitor = ts.Monitor(AGENTS + "private bob: pizza < no-deal\nann: propose pizza")
    findings = monitor.would_break("bob", "accept", words="Fine.")
    assert findings == monitor.push("bob", "accept", words="Fine.")
    assert str(findings[0]) == findings[0].message


def test_an_audit_names_a_missing_extra_once(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    for number in range(12):
        (tmp_path / f"{number}.parquet").write_bytes(b"PAR1")
    (tmp_path / "z.dlg").write_text("ann: propoze tea")
    summary = ts.audit(tmp_path).summary
    extra, slip = summary["errors"]
    assert ("[negmas]" in extra, "z.dlg" in slip, summary["unreadable"]) == (True, True, 13)
