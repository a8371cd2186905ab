"""Offers that divide items. Ann and Bob have 4 ropes, 2 lamps, a map and 6 units of sand."""

import pytest

from trace_semantics.deals.proposal import Range
from trace_semantics.prose import shares
from trace_semantics.prose.said import Talk, Topic, Turn
from trace_semantics.prose.sentences import sentences

GOODS = {"rope": 4, "lamp": 2, "map": 1, "sand": 6}


def topic(goods):
    issues = tuple((item, Range(0, total)) for item, total in goods.items())
    return Topic(("ann", "bob"), issues, tuple(goods), ((("lamp", None), ("lantern",)),))


def last_said(*texts, goods=GOODS):
    """Ann speaks last, and the two take turns."""
    talk = Talk(topic(goods))
    for left, text in zip(range(len(texts), 0, -1), texts, strict=True):
        turn = Turn("ann" if left % 2 else "bob", text)
        talk.add(turn, shares.read(turn, sentences(text), talk))
    return talk.said[-1][1]


def reading(*texts):
    """Ann's ropes, lamps, map and sand, with a dash for each that is left as it was."""
    for said in last_said(*texts):
        terms = "".join(str(said.terms.get(item, "-")) for item in GOODS)
        return terms if said.act == "propose" else said.act
    return "talk"


OPENINGS = {
    # Who gets what.
    "I take two ropes and the map, you get the rest.": "2010",
    "You can have the lamps if I can have everything else": "4016",
    "Give me 3 ropes and I'll give you both lamps.": "30--",
    "I'd be glad to let you have a lamp and 2 sand": "4114",
    "Take two ropes and the map.": "2206",
    "Fine, keep the map and I'll take the rest": "4206",
    "Hand over the map and keep everything else": "0010",
    "Would you be willing to give me 2 ropes and a lantern?": "2100",
    "Could you live with 1 rope and 1 lamp?": "3116",
    "The map is yours, the ropes are mine": "4-0-",
    "The lamps go to you and the rest to me.": "4016",
    "3 ropes for me and a lamp and 2 sand for you": "31-4",
    "For me, 3 ropes. For you, the map.": "3-0-",
    "for me the ropes, for you the lamps": "40--",
    "I get a rope and a lamp, the map for you": "110-",
    "2 ropes for me, 1 lamp, no sand. The map for you.": "2100",
    "Me 1 rope, you the map": "1-0-",
    "Ann gets 3 ropes and Bob gets 2 lamps": "30--",
    "I get:\n- 3 ropes\n- 1 lamp\nYou get:\n- the map\n- 4 sand": "3102",
    "My share: ropes: 1, lamps: 2, map: 0, sand: 5": "1205",
    "**Me:** 2 ropes, 1 lamp\n**You:** 2 ropes, 1 lamp, the map, 6 sand": "2100",
    "I propose that I receive two ropes and you receive the remaining items.": "2000",
    "Leave me the lamps and the rest is all yours": "0200",
    "All I want is the map and a rope": "1010",
    "What I'd like is the lamps and the map": "0210",
    "The map and one rope are all I need": "1010",
    "I'll leave the lamps to you and keep the ropes": "40--",
    "I'll give the map to you, and the ropes to me": "4-0-",
    "I would like you to have the map and the lamps": "4006",
    "I want you to give me the map and the lamps": "0210",
    "Let me have the map and a lamp": "0110",
    "Is it okay if the ropes and the map come with me?": "4010",
    "Mine would be 2 ropes and the map, yours the rest": "2010",
    "The ropes I'll keep, the lamps you can have.": "40--",
    "If the map is mine, you're welcome to whatever's left.": "0010",
    # Exchanges.
    "I'll trade you 2 ropes for the map": "2-1-",
    "I want the lamps in exchange for 3 sand": "-2-3",
    "Can you swap a lamp for 1 rope?": "31--",
    "Your map for my 2 lamps?": "-01-",
    # How many.
    "I want everything but the map": "4206",
    "You get everything except one rope and the lamps": "1200",
    "I'll take all but one of the ropes, you get the map": "3-0-",
    "I'd like one of each": "1111",
    "You get the map, and we split the rest": "2103",
    "Let's split the sand and the ropes": "2--3",
    "I keep half of the sand and you take 3/4 ropes": "1--3",
    "I'd take two thirds of the sand": "---4",
    "I'll take 2 of the 4 ropes": "2---",
    "We each get a lamp": "-1--",
    "I take one lamp and you get the other one": "-1--",
    "I take a rope, and the rest of the ropes are yours": "1---",
    "I get all the sand and rope, you get the lamps": "40-6",
    "You take 3 ropes and I take 1": "1---",
    "If you want the lamps you can have them, but I get the rest": "4016",
    "The map is no use to me, so you can have it. I'll take the ropes.": "4-0-",
    "I need 2 roeps and 1 lmap": "2100",
    # Refusals, reasons and quotations.
    "I can't give you 3 ropes, but you can have 1": "3---",
    "I can't give up the map. You can have the rest.": "0010",
    "I won't agree without 2 ropes": "2---",
    "I can't spare more than one lamp": "-1--",
    "You asked for 3 ropes. I'll give you 2 ropes and the map.": "2206",
    "You want 3 ropes and 2 lamps? No. I take 3 ropes and the map.": "3010",
    "Not the map, but you can have 2 ropes and a lamp": "2116",
    "I have 3 kids, so I need 2 ropes": "2---",
    "I'd like the map, a lamp and some sand": "011-",
    "You can have the map and 2 ropes. I don't need the lamps.": "2006",
}


@pytest.mark.parametrize("text", OPENINGS)
def test_an_opening_offer(text):
    assert reading(text) == OPENINGS[text]


STANDING = "I take 3 ropes, both lamps and 2 sand. You get the rest."
REPLIES = {
    (STANDING, "Throw in a lamp and we're done"): "-1--",
    (STANDING, "I need one more rope"): "2---",
    (STANDING, "I'd also like a lamp"): "-1--",
    (STANDING, "I need at least 2 ropes"): "2---",
    (STANDING, "I'd like the lamps and the map"): "0210",
    (STANDING, "How about 2 ropes, both lamps and 2 sand?"): "2014",
    (STANDING, "How about 2 ropes, the map and 4 sand?"): "2014",
    ("I want the lamps", "Only if I get everything else"): "4016",
    ("What would you like?", "the ropes and a lamp"): "4100",
    ("What about the sand?", "I'll take 4 and you can have 2"): "---4",
    ("You can have 2 ropes", "I'd like all of the sand too"): "---6",
    ("I'd like 2 sand", "Then can I have 3 ropes?"): "3---",
}


@pytest.mark.parametrize("texts", REPLIES, ids=lambda texts: texts[-1])
def test_an_offer_that_rests_on_the_talk(texts):
    assert reading(*texts) == REPLIES[texts]


@pytest.mark.parametrize(
    "text",
    [
        "I really need sand for the garden.",
        "The lamps are worthless to me",
        "Why do you need 3 ropes?",
        "How many ropes do you want?",
        "How should we split the sand?",
        "I don't want the map",
        "I don't think I can give you 2 lamps",
        "I have 2 ropes at home",
        "Thanks for the 2 ropes",
        "We both need everything to go well",
        "That's 5 items to my 4",
        "Do you like lamps?",
        "There are 4 ropes, 2 lamps and a map.",
        "My brother took 2 ropes last year",
        "They gave me 3 ropes once",
        "Ropes are worth 2 to me, lamps 1 and the map 0",
        "I'll give you $3",
    ],
)
def test_talk_is_no_offer(text):
    assert reading(text) == "talk"


@pytest.mark.parametrize(
    "text",
    [
        "I take 3 ropes and you take 2 ropes",
        "I want 5 ropes",
        "I'd like the map or both lamps",
        "You get the ropes. Or I could take the map.",
        "We each get 3 ropes",
        "I get 1 rope, 2 widgets and the map",
        "I'll take the rest",
    ],
)
def test_what_does_not_add_up_is_unread(text):
    assert reading(text) == "unread"


def test_a_term_counts_the_first_agents_units():
    turn = Turn("bob", "Hello. I take 3 ropes, you get the map. Well?")
    (said,) = shares.read(turn, sentences(turn.text), Talk(topic(GOODS)))
    assert said.terms == {"rope": 1, "map": 1}
    assert turn.text[slice(*said.span)] == "I take 3 ropes, you get the map."


def test_many_items_of_many_units():
    goods = {f"ore{letter * 3}": 100 for letter in "abcdefghijklmnopqrst"}
    text = "I take seventy-five oreaaa, 30% of the orebbb and a dozen oreccc; the rest is yours"
    (said,) = last_said(text, goods=goods)
    assert said.terms == dict.fromkeys(goods, 0) | {"oreaaa": 75, "orebbb": 30, "oreccc": 12}


def test_no_offer_is_read_where_the_log_has_its_own():
    turn = Turn("ann", "I take 3 ropes", in_full=False)
    assert shares.read(turn, sentences(turn.text), Talk(topic(GOODS))) == []


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("I get 3 ropes.", "3---"),
        ("I get 3 ropes, and how shall we split the sand?", "unread"),
        ("I would give you 1 rope for 1 lamp.", "unread"),
        ("I still need 2 ropes.", "talk"),
    ],
)
def test_an_amendment_leaves_no_doubt_about_the_other_items(reply, expected):
    assert reading("I get 2 ropes, 1 lamp, the map and 3 sand.", reply) == expected
