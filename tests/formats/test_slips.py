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
