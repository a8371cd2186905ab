"""What people type by mistake is refused, or doubted, with its cause."""

import pytest

import trace_semantics as ts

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
    with pytest.raises(ts.InputError, match=r"not a file's name .*load"):
        ts.Monitor("bike.dlg")
    monitor = ts.Monitor(PRICE)
    with pytest.raises(ts.InputError, match="this is text"):
        monitor.push("ann", "propose", "60")
    with pytest.raises(ts.InputError, match="propose needs a proposal"):
        monitor.push("ann", "propose")
    monitor.push("ann", "propose", 60)
    assert repr(monitor) == "<Monitor: 1 move, still open>"
