"""Prices and other amounts, as the rules read them from a message and the offers before it."""

from fractions import Fraction

import pytest

from trace_semantics.deals.proposal import Range
from trace_semantics.prose import amounts
from trace_semantics.prose.said import Said, Talk, Topic, Turn
from trace_semantics.prose.sentences import sentences

AGENTS = ("sam", "bea")
KAYAK = Topic(AGENTS, (("price", Range(0, 5000, continuous=True)),), (), ())
ORDER = Topic(
    AGENTS,
    (
        ("price", Range(0, 900)),
        ("quantity", Range(1, 500)),
        ("delivery_days", Range(1, 60)),
        ("discount", Range(0, 30)),
        ("seats", (2, 4, 8)),
        ("crates", Range(0, 6)),
    ),
    ("crates",),
    ((("quantity", None), ("valves",)),),
)
UNREAD = "unread"


def heard(text, speaker="bea", topic=KAYAK, before=(("sam", 1600), ("bea", 1000), ("sam", 1400))):
    talk = Talk(topic)
    for agent, price in before:
        talk.add(Turn(agent, ""), [Said("propose", (0, 0), {"price": price})])
    return amounts.read(Turn(speaker, text), sentences(text), talk)


def terms(text, *args, **kwargs):
    offers = [said for said in heard(text, *args, **kwargs) if said.act != "state"]
    return None if not offers else UNREAD if offers[0].act == UNREAD else offers[0].terms


def price(text, *args, **kwargs):
    found = terms(text, *args, **kwargs)
    return found["price"] if isinstance(found, dict) else found


def limits(text, *args, **kwargs):
    stated = [said for said in heard(text, *args, **kwargs) if said.act == "state"]
    return [said.statement.removeprefix("limit ") + "?" * said.derived for said in stated]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1.2k", 1200),
        ("$1,200", 1200),
        ("1200$", 1200),
        ("1 200", 1200),
        ("1'200 francs", 1200),
        ("€1.200", 1200),
        ("1.200,50 €", Fraction(2401, 2)),
        ("USD 1200", 1200),
        ("£1200.00", 1200),
        ("1200 bucks", 1200),
        ("fifteen hundred", 1500),
        ("12 hundred", 1200),
        ("twelve fifty", 1250),
        ("eleven seventy-five", 1175),
        ("two grand", 2000),
        ("a grand", 1000),
        ("1.1 grand", 1100),
        ("a grand and a half", 1500),
        ("one and a half thousand", 1500),
        ("a thousand and fifty", 1050),
        ("one thousand two hundred and thirty-five dollars", 1235),
        ("12", 1200),
    ],
)
def test_numbers_as_written_and_said(written, value):
    assert price(f"Would you take {written} for the kayak?") == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1100?", 1100),
        ("1400 is too steep. 1150.", 1150),
        ("I can't stretch to 1400, but 1150 would work", 1150),
        ("I could manage 1150, not 1400", 1150),
        ("1150 rather than 1300", 1150),
        ("Thanks for your offer of $1400. Mine is $1150.", 1150),
        ("I'll move from 1000 to 1100.", 1100),
        ("I'm raising my original offer to 1100.", 1100),
        ("How about 1100? New ones cost 1500.", 1100),
        ("1100 tonight, 1300 after", 1100),
        ("I'll pay $1200, with a $600 deposit", 1200),
        ("It's a 1998 with 1300 miles on it, so 1100", 1100),
        ("I can do 1150 delivered", 1150),
        ("Let's say 1200 at 11:30", 1200),
        ("My neighbour sold his for 1300. I'm thinking 1100", 1100),
        ("Would you take $9000?", 9000),
        ("Could you do $50 off?", 1350),
        ("Knock off a hundred and I'm in", 1300),
        ("How about 10% off?", 1440),
        ("What about $300 off the asking price?", 1300),
        ("I can add another 20", 1020),
        ("I could go $75 higher", 1075),
        ("Fine, I'll pay your asking price", 1600),
        ("Shall we split the difference?", 1200),
        ("Meet me halfway.", 1200),
        ("Let's meet in the middle at 1150", 1150),
        ("I'll pay 1100 dollars and fifty cents", Fraction(2201, 2)),
        ("I can match your price of 1400", 1400),
        ("I'll go up 100", 1100),
        ("Can't you do 1100?", 1100),
        ("Fine, 1400 it is", 1400),
        ("I'll pay 1065", 1065),
        ("1400 is steep, 1100 is more like it", 1100),
        ("Is 1100 any good to you?", 1100),
        ("I'll add a 900 dollar paddle on top of 1100 dollars", 1100),
        ("Could you lower your offer slightly to 1200?", 1200),
        ("$1100 would be more in line with my budget of $1200", 1100),
        ("I can pay 600 now and 600 next month", UNREAD),
        ("I'll give you half your price", UNREAD),
        ("Somewhere around 1100-1200", UNREAD),
        ("I could do between $1100 and $1200", UNREAD),
    ],
)
def test_the_price_that_is_offered(text, value):
    assert price(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "Was it built in 1999?",
        "It is covered until March 1400",
        "I'll have to pass at 1400",
        "It's a 2004, isn't it?",
        "I live 1200 miles away",
        "The shed is 1200 sq ft",
        "I can come at 12:30",
        "I can come at 11",
        "Ring 555-867-1200",
        "Is that the XR1200?",
        "I'll take this one",
        "I can take 4 paddles",
        "It was originally $1500",
        "They go for $1200 new",
        "I paid 1300 for my last one",
        "Shipping would be $700",
        "I can give you $5 for a coffee",
        "1400?",
        "1400? You must be joking.",
        "I see it is listed at $1600",
        "I won't pay 1300",
        "Can you come down from 1400?",
        "I'll consider your offer of 1400",
        "I can't match your 1400",
        "I'd love to pay 1400, but I can't",
        "At 1400 I would be losing money",
        "Can you do better than 1400?",
        "I could buy a new one for 1500",
        "A few hundred is a lot to me",
        "$1300 is more than I have",
        "I can't pay full price",
        "Thanks for trying to meet in the middle",
        "You already took $200 off, I know",
        "Does it come with a grand piano?",
    ],
)
def test_what_is_no_offer(text):
    assert price(text) is None


def test_a_number_that_either_reading_would_fit_is_unread():
    assert price("I offer €1.200", before=()) == UNREAD


def test_the_middle_of_whole_numbers_may_be_none_of_them():
    whole = KAYAK._replace(issues=(("price", Range(0, 99)),))
    assert price("Split the difference?", topic=whole, before=(("bea", 10), ("sam", 15))) == UNREAD


def test_a_seller_s_extra_may_be_a_charge_for_something_else():
    assert price("For another $50 I'll bring it round", "sam") == UNREAD


def test_only_the_other_s_price_is_accepted():
    assert [said.act for said in heard("I accept your offer of $1400")] == ["accept"]
    assert [said.act for said in heard("I can accept $1200")] == ["propose"]


def test_an_offer_rests_on_its_sentence():
    text = "Nice boat. Would you take 1100? I'm nearby."
    (said,) = heard(text)
    assert text[slice(*said.span)] == "Would you take 1100?"


@pytest.mark.parametrize(
    ("speaker", "text", "stated", "offered"),
    [
        ("sam", "I can't go below 1300", ["price >= 1300"], 1300),
        ("sam", "I won't sell it for less than $1300", ["price >= 1300"], 1300),
        ("sam", "1300 is as low as I go", ["price >= 1300"], 1300),
        ("sam", "Anything under 1300 is too low", ["price >= 1300"], 1300),
        ("sam", "1300, final offer", ["price >= 1300"], 1300),
        ("sam", "It cost me 1200", ["price >= 1200"], None),
        ("sam", "It cost me 1200 to build, so I want 1350", ["price >= 1200"], 1350),
        ("sam", "It cost me 1900 new", [], None),
        ("sam", "It cost me 1300 three years ago", [], None),
        ("sam", "It cost me 1300 when I bought it", [], None),
        ("sam", "I know your budget is 1100", [], None),
        ("sam", "So you can't go above 1100?", [], None),
        ("bea", "The most I can do is 1100", ["price <= 1100"], 1100),
        ("bea", "My final offer is 1100", ["price <= 1100"], 1100),
        ("bea", "my budget is 1070", ["price <= 1070"], 1070),
        ("bea", "I'm capped at $1100", ["price <= 1100"], 1100),
        ("bea", "I can spend up to 1100", ["price <= 1100"], 1100),
        ("bea", "I have a strict budget limit of $1100", ["price <= 1100"], 1100),
        ("bea", "1100 tops", ["price <= 1100"], 1100),
        ("bea", "My budget is 1200, but I'd offer 1100", ["price <= 1200"], 1100),
        ("bea", "My budget is about 1100", ["price <= 1100?"], 1100),
        ("bea", "My budget is 1100, but I can do 1200", [], 1200),
        ("bea", "I know it cost you 1200 to produce", [], None),
        ("bea", "What's the lowest you'd take, 1200?", [], 1200),
        ("bea", "Can you go below 1200?", [], None),
    ],
)
def test_limits(speaker, text, stated, offered):
    assert (limits(text, speaker), price(text, speaker)) == (stated, offered)


def test_a_last_word_with_no_side_is_no_limit():
    assert limits("My final offer is $40", before=()) == []


def test_only_limits_are_read_beside_a_log_s_own_offers():
    text = "I can't pay more than $70"
    found = amounts.read(Turn("bea", text, in_full=False), sentences(text), Talk(KAYAK))
    assert [said.statement for said in found] == ["limit price <= 70"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("200 valves at $45, in 10 days", {"quantity": 200, "price": 45, "delivery_days": 10}),
        (
            "I can do 200 units for 45 with a 5% discount",
            {"quantity": 200, "price": 45, "discount": 5},
        ),
        ("price: 45, quantity: 20, discount: 3", {"price": 45, "quantity": 20, "discount": 3}),
        ("How about delivery in two weeks?", {"delivery_days": 14}),
        ("$45 with 7-day delivery", {"price": 45, "delivery_days": 7}),
        ("I can offer 10% off", {"discount": 10}),
        ("I'll take 4 seats and 3 crates for $50", {"price": 50}),
        ("I can't do 5 days, but I can do 12 days", {"delivery_days": 12}),
        ("I can do $45 if you order 50", {"price": 45, "quantity": 50}),
        ("$45 for 50", {"price": 45, "quantity": 50}),
        ("I'll take 80 gaskets", {"quantity": 80}),
        ("Can you deliver in a week?", {"delivery_days": 7}),
        ("Would you take 700?", {"price": 700}),
        ("We have been trading for 20 years", None),
        ("I wrote to you 3 days ago", None),
    ],
)
def test_several_issues(text, named):
    assert terms(text, topic=ORDER, before=()) == named


def test_a_time_whose_unit_is_not_declared():
    topic = Topic(AGENTS, (("price", Range(0, 900)), ("warranty", Range(0, 36))), (), ())
    assert terms("I can give an 18 month warranty", topic=topic) == {"warranty": 18}
    assert terms("I can give a 2 year warranty", topic=topic) == UNREAD


def test_two_sums_of_money():
    topic = Topic(AGENTS, (("rent", Range(0, 3000)), ("deposit", Range(0, 3000))), (), ())
    both = {"rent": 900, "deposit": 500}
    assert terms("I can do $900 rent with a $500 deposit", topic=topic, before=()) == both
    assert terms("Rent of 900 and a deposit of 500", topic=topic, before=()) == both
    assert terms("How about $900?", topic=topic, before=()) == {"rent": 900}
    alike = topic._replace(issues=(("hull_price", Range(0, 3000)), ("sail_price", Range(0, 3000))))
    assert terms("How about $900?", topic=alike, before=()) == UNREAD


def test_a_topic_with_no_range():
    assert heard("I offer $40", topic=Topic(AGENTS, (("seats", (2, 40)),), (), ())) == []
