"""A monitor that takes a side, and hears messages."""

import json
import pickle
import random
import runpy
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

import trace_semantics as ts
from tests.helpers import checks
from trace_semantics import InputError, Monitor
from trace_semantics.plugins import move_check, trace_check

ROOT = Path(__file__).parent.parent.parent
BIKE = "agents: seller, buyer\nissue price: 0..200\nutility buyer: 70 - price\nno-deal buyer: 0\n"
PARCEL = BIKE.replace("70 - price", "70 - price - days") + "issue days: 1..5\n"
CAMP = """
agents: seller, buyer
item water: 3
item food: 3
issue delivery: standard, express
utility buyer: 6 - water - food
no-deal buyer: 2
"""
PROTOCOLS = ("general", "monotonic", "latest-offer", "alternating")


def call(name, text=None, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    calls = [{"id": "c1", "type": "function", "function": function}]
    return {"role": "assistant", "content": text, "tool_calls": calls}


def after(*said, setup=BIKE, protocol="alternating", agent="buyer", **options):
    """The seller speaks first, and then each in turn."""
    guard = Monitor(setup, agent=agent, protocol=protocol, **options)
    for n, message in enumerate(said):
        guard.hear("buyer" if n % 2 else "seller", message)
    return guard


@pytest.mark.parametrize(
    ("ask", "draft", "check"),
    [
        ("I want $45.", "I'll pay 65", "no-overbid"),
        (call("propose", price=45), "I'll pay 65", "no-overbid"),
        ("I want $90.", "Deal at 90", "rational"),
        ("I want $95.", "Deal at 90", "serious"),
        ("I want $90.", "my budget is 70", "discreet"),
        ("I want $90.", call("say", message="my budget is 70"), "discreet"),
        ("I want $90.", call("propose", "I'll pay $35.", price=40), "true-to-word"),
        ("I want $90.", call("propose", price=40, message="I'll pay $35."), "true-to-word"),
        ("I want $60.", call("accept", "Deal at $50."), "true-to-word"),
        ("I want $90.", call("propose", "I can't go above $50.", price=60), "consistent"),
    ],
)
def test_a_blunder_is_caught_and_a_draft_changes_nothing(ask, draft, check):
    guard = after(ask)
    before = guard.transcript
    findings = guard.would_say("buyer", draft)
    assert check in checks(findings)
    assert guard.transcript == before
    assert guard.hear("buyer", draft) == findings


def test_only_a_side_hears_of_conduct():
    guard = after("I want $45.", agent=None)
    assert guard.hear("buyer", "I'll pay 65") == ()
    assert guard.result().checks == ts.check(guard.transcript).checks


def test_the_other_sides_faults_are_not_reported():
    guard = after()
    assert guard.push("seller", "accept") == ()
    assert guard.result().checks["legal"] == "holds"
    assert ts.check(guard.transcript).checks["legal"] == "fails"
    with pytest.raises(InputError, match="buyr is not an agent"):
        Monitor(BIKE, agent="buyr")


def test_plug_ins_reach_both_kinds():
    curt = move_check("curt", "?", lambda move, earlier: "Curt." if move.act == "reject" else None)
    short = trace_check("short", "?", lambda trace: "Long.")
    for agent in "buyer", None:
        guard = after("I want $60.", agent=agent, checks=[curt._replace(conduct=True), short])
        assert "curt" in checks(guard.would_say("buyer", "No way."))
        assert "short" in checks(guard.would_say("buyer", "Deal."))


def test_their_acceptance_brings_our_findings():
    guard = after("I want $95.", "I'll pay $90.")
    assert {(f.check, f.agent) for f in guard.hear("seller", "Deal.")} == {("rational", "buyer")}


class Dumped:
    def __init__(self, **fields):
        self.model_dump = lambda: fields


USE = {"type": "tool_use", "id": "t", "name": "propose", "input": {"price": 45}}
ITEM = {"type": "function_call", "call_id": "c", "name": "propose", "arguments": '{"price": 45}'}


@pytest.mark.parametrize(
    "message",
    [
        "<think>Or $20?</think>I want $45.",
        {"content": "I want $45."},
        ("user", "I want $45."),
        [{"type": "text", "text": "I want $45."}],
        {"role": "tool", "content": "I want $45."},
        {"choices": [{"message": call("propose", price=45)}]},
        call("propose", price=45)["tool_calls"][0],
        call("make_offer", amount="$45"),
        "<offer>45</offer>",
        Dumped(**call("propose", price=45)),
        SimpleNamespace(role="assistant", content=[SimpleNamespace(**USE)]),
        {"role": "assistant", "content": [Dumped(**USE)]},
        [Dumped(type="text", text="Here."), Dumped(**USE)],
        Dumped(object="response", output=[ITEM], tools=after().tools("openai-responses")),
        Dumped(type="ai", content="", tool_calls=[{"name": "propose", "args": {"price": 45}}]),
    ],
)
def test_each_shape_is_heard(message):
    names = {"acts": {"make_offer": "propose"}, "columns": {"price": "amount"}}
    guard = after(message, pattern={"propose": "<offer>(.*?)</offer>"}, **names)
    assert [(m.act, m.content.values) for m in guard.transcript.moves] == [
        ("propose", {"price": 45})
    ]


def test_an_offer_out_of_range_is_valued():
    for offer in call("propose", price=900), call("propose", price=70.5):
        assert "rational" in checks(after(offer).would_break("buyer", "accept"))


UNCLEAR = [
    {"role": "assistant", "tool_calls": [{"name": "propose", "arguments": '{"price": 9'}]},
    call("counter", price=95),
    call("propose", price=95),
    call("propose"),
    object(),
]


@pytest.mark.parametrize(("unclear", "protocol"), [*product(UNCLEAR, PROTOCOLS)])
def test_a_yes_is_not_judged_against_a_stale_offer(unclear, protocol):
    offers = (call("propose", price=price, days=1) for price in (50, 30))
    guard = after(*offers, unclear, setup=PARCEL, protocol=protocol)
    for findings in (
        guard.would_say("buyer", "Deal."),
        guard.would_say("buyer", call("accept")),
        guard.would_break("buyer", "accept"),
        guard.push("buyer", "accept"),
    ):
        assert "rational" in checks(findings, "unknown")
        assert not checks(findings)
    assert guard.outcome.details["deal"] != {"price": 50, "days": 1}


def test_an_unread_offer_takes_its_turn_and_terms_can_be_named():
    guard = after("I want $60.", "I'll pay $30.", UNCLEAR[0])
    assert checks(guard.would_say("buyer", "Deal at $90.")) == {"serious"}
    assert guard.offers() == [{"price": (30, 70)}]
    assert "accept" not in guard.acts()
    assert not checks(guard.hear("buyer", "I'll pay $40."))
    guard.hear("seller", "Deal.")
    assert guard.outcome.details["deal"] == {"price": 40}
    assert ts.check(ts.loads(ts.dumps(guard.transcript))).outcome == guard.outcome


def test_an_offer_out_of_turn_leaves_the_last_in_doubt():
    guard = after("I want $60.")
    guard.hear("seller", "Sorry, I meant to say that I want $95.")
    assert "rational" in checks(guard.hear("buyer", "Deal."), "unknown")
    assert guard.outcome.status == "open"


def test_repeating_or_naming_the_terms_ends_the_doubt():
    guard = after("I want $60.", "Is it new?", "It is. I want $60.")
    assert guard.hear("buyer", "Deal.") == ()
    assert guard.outcome.details["deal"] == {"price": 60}
    guard = after("I want $60.", "Is it new?", "No, so I can do $50.", "Deal at $50.", "Deal.")
    assert guard.outcome.details["deal"] == {"price": 50}


def test_a_deal_in_words_stands_until_it_is_reopened():
    guard = after("I want $60.", "I'll pay $40.", "Deal.", "Thanks, see you at 5:30!")
    assert guard.outcome.details["deal"] == {"price": 40}
    assert guard.would_say("buyer", call("accept")) == ()
    assert guard.would_say("buyer", call("propose", price=40)) == ()
    guard.would_say("seller", "Actually I want $90.")
    assert guard.outcome.status == "deal"
    resumed = Monitor(guard.transcript, agent="buyer")
    for each in guard, resumed:
        each.hear("seller", "Actually I want $90.")
        assert each.outcome.status == "open"
        assert "rational" in checks(each.would_say("buyer", "Deal."))


def test_a_deal_by_a_call_is_final():
    guard = after("I want $60.", call("accept"), "Actually I want $90.")
    assert guard.outcome.details["deal"] == {"price": 60}
    assert checks(guard.would_say("buyer", call("propose", price=10))) == {"legal"}


def test_a_call_that_repeats_the_words_before_it_is_no_second_offer():
    guard = after("I want $60.", "I'll pay $40.")
    assert guard.hear("buyer", call("propose", price=40)) == ()


TALK = [
    *(f"{how} ${n}." for how in ("I can do", "Deal at", "I can't go above") for n in (30, 45, 90)),
    *("Deal.", "ok", "No way.", "Hello!", "I am walking away.", "Let's split the difference."),
    *("How about $40 or $50, or two fifty?", "I take 2 water, you get the rest.", "In 3 days."),
    *("Water matters most to me.", "Express, please.", "$10 off?"),
]
ODD = [
    *(None, "", 7, b"\xff", [], {}, [[]], object(), {"role": "user", "content": None}, "\0\ud800"),
    *({"role": 3, "content": {"a": {1, 2}}}, {"tool_calls": [3]}, {"tool_calls": "x"}),
    *("$" + "9" * 5000, "I want $999999999999999999k.", "I want $-5 or 1/0."),
    *({"name": "propose", "arguments": a} for a in ("[", "[1]", '{"price": 1e999999}', 4, None)),
    {"name": "propose", "arguments": {"price": 10**5000}},
    *(call("propose", price=v) for v in (float("nan"), 1e308, -1, [1], {"a": 1}, "cheap", True)),
    *(call(act) for act in ("accept", "reject", "withdraw", "enter", "end", "prefer", "limit", "")),
    *(call("propose", price=50, days=2), call("propose", water=9, food="x", delivery=4)),
    *(call("propose", proposal="x"), call("accept", price=30), call("prefer", less=1, more=2)),
    *(call("limit", content="price <= 1e9"), call("weather", city="Oslo")),
]


@pytest.mark.parametrize("seed", range(30))
def test_hearing_never_raises_and_drafts_leave_no_trace(seed):
    rng = random.Random(seed)
    setup = rng.choice((BIKE, BIKE, PARCEL, CAMP, "agents: seller, buyer"))
    protocol = rng.choice((*PROTOCOLS, "dutch", "english"))
    side = rng.choice(("buyer", None))
    guard, plain = (after(setup=setup, protocol=protocol, agent=side) for _ in range(2))
    for _ in range(25):
        draft, said = (
            (rng.choice(("seller", "buyer")), rng.choice(rng.choice((TALK, TALK, ODD))))
            for _ in range(2)
        )
        for tried in draft, ("buyer", "Deal at $45."):
            twin = pickle.loads(pickle.dumps(guard))
            assert guard.would_say(*tried) == twin.hear(*tried)
        guard.acts("buyer")
        assert guard.would_say(*said) == guard.hear(*said) == plain.hear(*said)
    assert guard.transcript == plain.transcript
    assert guard.outcome == guard.result().outcome


def test_hearing_agrees_with_reading_the_whole_chat(tmp_path):
    (setup := tmp_path / "setup.dlg").write_text(BIKE)
    rng, plain = random.Random(0), [t for t in TALK if " or " not in t and "Deal at" not in t]
    for _ in range(100):
        said = rng.choices(plain, k=8)
        chat = [{"name": ("seller", "buyer")[n % 2], "content": t} for n, t in enumerate(said)]
        (path := tmp_path / "chat.json").write_text(json.dumps(chat))
        whole = ts.load(path, setup=setup, prose=True, protocol="latest-offer")
        if not any(move.unread for move in whole.moves):
            live = after(*said, protocol="latest-offer").outcome
            assert live.summary == ts.check(whole).outcome.summary, said


def test_the_legal_acts():
    assert after().acts() == ["propose", "limit", "withdraw", "say"]
    guard = after("I want $60.")
    assert guard.acts() == ["propose", "accept", "reject", "prefer", "limit", "withdraw", "say"]
    assert guard.acts("seller") == ["limit", "say"]
    assert after("I want $60.", call("accept")).acts() == ["say"]
    with pytest.raises(InputError, match="takes no side"):
        after(agent=None).acts()


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_offers_are_those_that_would_pass(protocol):
    offers = (call("propose", price=price, days=2) for price in (90, 30, 55))
    guard = after(*offers, setup=PARCEL, protocol=protocol)
    listed = {
        (p, o["days"]) for o in guard.offers() for p in range(o["price"][0], o["price"][1] + 1)
    }
    assert listed == {
        (price, days)
        for price, days in product(range(201), range(1, 6))
        if not checks(guard.would_break("buyer", "propose", {"price": price, "days": days}))
    }
    assert listed


def test_a_huge_range_is_searched_and_a_huge_space_refused():
    huge = BIKE.replace("0..200", f"0..{10**30}")
    assert after("I want $60.", "I'll pay $30.", "I want $45.", setup=huge).offers() == [
        {"price": (30, 45)}
    ]
    assert after(setup=BIKE.replace("0..200", "0.0..200.0")).offers() == [{"price": (0, 70)}]
    guard = after(setup=PARCEL.replace("0..200", "0..1000000").replace("1..5", "1..9999"))
    with pytest.raises(InputError, match="too many offers"):
        guard.offers()
    assert guard.offers(given={"days": 10}) == [{"price": (0, 60), "days": 10}]


def test_named_offers():
    assert after(setup="agents: seller, buyer\nprivate buyer: a < no-deal < b").offers() == ["b"]


@pytest.mark.parametrize("setup", [BIKE, PARCEL, CAMP])
def test_calls_of_the_tools_are_read_back(setup):
    def arguments(schema):
        return {
            name: part.get("minimum", part.get("enum", [part.get("description", "")])[0])
            if name != "content"
            else part["description"].partition("as in: ")[2]
            for name, part in schema["properties"].items()
            if name in schema["required"]
        }

    tools = {tool["name"]: tool["input_schema"] for tool in after(setup=setup).tools("anthropic")}
    functions = [tool["function"] for tool in json.loads(json.dumps(after(setup=setup).tools()))]
    assert tools == {each["name"]: each["parameters"] for each in functions}
    for name, schema in tools.items():
        guard = after(call("propose", **arguments(tools["propose"])), setup=setup)
        guard.hear("buyer", [{**USE, "name": name, "input": arguments(schema)}])
        assert (guard.transcript.moves[-1].act, guard.transcript.moves[-1].unread) == (name, False)


def test_the_example(capsys):
    runpy.run_path(str(ROOT / "examples" / "guard_loop.py"), run_name="__main__")
    out = capsys.readouterr().out
    for check in "rational", "discreet", "no-overbid", "true-to-word":
        assert f"stopped ({check})" in out
    assert "deal on {price: 40}" in out
