import json
from fractions import Fraction

import pytest

import trace_semantics as ts
from trace_semantics.deals.proposal import Range
from trace_semantics.formats.amounts import Marks, amount

TAGS = ["propose=<offer>(?P<price>.*?)</offer>"]


@pytest.mark.parametrize(
    "text",
    [
        *("$1,500", "£1,500", "US$1,500", "1,500 USD", "usd 1,500", "$1,500 USD", "1,500$"),
        *("1,500 dollars", "$1.5k", "€1,5k", "1.500,00 €", "EUR 1 500", "CHF 1'500.-", "¥1,500"),
        *("**$1,500**", "$1,500.", "1500 kr", "R$ 1.500,00", "$0.0015 million", "1500\xa0€"),
    ],
)
def test_money_as_its_users_write_it(text):
    assert amount(text) == 1500


def test_signs_and_groups():
    assert [amount(t) for t in ("-$40", "$-40", "($40)", "₹1,20,000")] == [-40, -40, -40, 120000]
    assert amount("1.200") == amount("$1.200") == Fraction(6, 5)
    assert amount("50k", domain=Range(0, 10**5)) == 50000


@pytest.mark.parametrize("text", ["4k", "RTX 4090", "5m", "(3)", "1.2.3", "$", "2024-03-01"])
def test_names_stay_names(text):
    assert amount(text) is None


@pytest.mark.parametrize("text", ["€1.200", "1.200 €", "EUR 1.200", "R$1.200", "1.200 euros"])
def test_money_in_doubt(text):
    for domain in (None, Range(0, 5000, True), Range(0, 200, True)):
        with pytest.raises(ts.InputError, match=r"1200 or 1\.2.*--decimal"):
            amount(text, domain=domain)
    small = Fraction(6, 5)
    assert amount(text, Marks(",")) == amount(text, domain=Range(0, 5000)) == 1200
    assert amount(text, Marks(".")) == amount(text, domain=Range(0, 2, True)) == small


@pytest.mark.parametrize(
    ("cell", "field", "worth"),
    [
        ("€1.200", "1.500 €", "1500"),
        ("1.200", "1.500", "1500"),
        ("1.200", "1,125", "1.125"),
        (1200, 1.125, "1.125"),
    ],
)
@pytest.mark.parametrize("chat", [False, True])
def test_decimal_reaches_cells_fields_and_tags(tmp_path, chat, cell, field, worth):
    (setup := tmp_path / "s.dlg").write_text(
        "agents: a, b\nissue price: 0.0..5000\nno-deal a: $cap"
    )
    row = {"speaker": "a", "act": "propose", "price": cell}
    if chat:
        row = {"messages": [{"role": "a", "content": f"<offer>{cell}</offer>"}]}
    (log := tmp_path / "t.jsonl").write_text(json.dumps({**row, "cap": field}))
    text = ts.dumps(ts.load(log, setup=setup, decimal="comma", pattern=TAGS * chat))
    assert "propose {price: 1200}" in text
    assert f"no-deal a: {worth}\n" in text


def test_money_taken_for_a_name_gets_a_warning(tmp_path):
    (log := tmp_path / "t.csv").write_text("speaker,act,price\na,propose,$40 a month\nb,accept,\n")
    [warning] = ts.load(log).warnings
    assert "counts as a name" in warning
