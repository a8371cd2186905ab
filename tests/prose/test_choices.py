"""Offers, preferences and limits on issues that list their values."""

import pytest

from trace_semantics.deals.proposal import Range
from trace_semantics.prose import choices
from trace_semantics.prose.said import Talk, Topic, Turn
from trace_semantics.prose.sentences import sentences


def topic(words=(), **issues):
    return Topic(("ann", "bob"), tuple(issues.items()), (), words)


SALE = topic(
    ((("delivery", None), ("shipping",)), (("delivery", "express"), ("overnight", "next day"))),
    price=Range(0, 500),
    delivery=("standard", "express"),
    warranty=(0, 12, 24),
    insurance=("yes", "no"),
)
FLAT = topic(
    rent=Range(500, 3000),
    months=(6, 12, 24),
    deposit=(1000, 2000),
    parking=("yes", "no"),
    pets=("yes", "no"),
    furnishing=("unfurnished", "part-furnished", "furnished"),
)
VENUE = topic(
    fee=(20000, 30000, 40000),
    days=(2, 3, 5),
    discount=(0, 5, 15),
    lighting=("basic", "premium"),
    catering=("basic", "premium", "none"),
    plan=("a", "b"),
)


def read(about, *texts, in_full=True):
    """What the last of some alternating messages says."""
    talk = Talk(about)
    for k, text in enumerate(texts):
        turn = Turn(about.agents[k % 2], text, in_full)
        talk.add(turn, found := choices.read(turn, sentences(text), talk))
    return found


def moves(about, *texts):
    return [(said.act, said.terms) for said in read(about, *texts) if said.act != "state"]


def statements(about, *texts):
    return [said.statement for said in read(about, *texts) if said.act == "state"]


@pytest.mark.parametrize(
    ("about", "text", "terms"),
    [
        (SALE, "I'll pay $120 with overnight shipping.", {"delivery": "express"}),
        (SALE, "Would you take 24 with standrad delivery?", {"delivery": "standard"}),
        (SALE, "$12 and a 24-month warranty", {"warranty": 24}),
        (SALE, "I can offer a warranty of 18 months.", {"warranty": 18}),
        (SALE, "200, no warranty, no insurance", {"warranty": 0, "insurance": "no"}),
        (SALE, "I can send it insured.", {"insurance": "yes"}),
        (SALE, "I can't do express but could do standard.", {"delivery": "standard"}),
        (SALE, "Not express, standard.", {"delivery": "standard"}),
        (SALE, "Express is not possible, standard is fine", {"delivery": "standard"}),
        (SALE, "Standard instead of express, then.", {"delivery": "standard"}),
        (SALE, "Why not express?", {"delivery": "express"}),
        (SALE, "I don't mind standard.", {"delivery": "standard"}),
        (SALE, "I won't buy it unless it ships express.", {"delivery": "express"}),
        (SALE, "I can't go to 90 without express shipping.", {"delivery": "express"}),
        (SALE, "You asked for express. I'm offering standard.", {"delivery": "standard"}),
        (SALE, "Given your budget I suggest standard.", {"delivery": "standard"}),
        (SALE, "No express shipping, only standard", {"delivery": "standard"}),
        (FLAT, "1200 a month for 12 months, parking included", {"months": 12, "parking": "yes"}),
        (FLAT, "Rent 1000, deposit 2000", {"deposit": 2000}),
        (FLAT, "$2000 rent and a $1,000 deposit", {"deposit": 1000}),
        (FLAT, "I'd sign for two years.", {"months": 24}),
        (FLAT, "How about a one-year lease?", {"months": 12}),
        (
            FLAT,
            "Twenty-four months, part furnished",
            {"months": 24, "furnishing": "part-furnished"},
        ),
        (FLAT, "I'll throw in parking but no pets.", {"parking": "yes", "pets": "no"}),
        (FLAT, "No pets or parking.", {"parking": "no", "pets": "no"}),
        (FLAT, "No pets, and parking is not included.", {"parking": "no", "pets": "no"}),
        (FLAT, "No pets and parking is not included.", {"parking": "no", "pets": "no"}),
        (FLAT, "I can't go above 1200 with no parking.", {"parking": "no"}),
        (FLAT, "I can't go below 1200 with parking.", {"parking": "yes"}),
        (SALE, "I won't pay more than 90 with express.", {"delivery": "express"}),
        (SALE, "Express delivery for 90, take it or leave it.", {"delivery": "express"}),
        (SALE, "Express is what I need.", {"delivery": "express"}),
        (FLAT, "The flat is pet-free.", {"pets": "no"}),
        (FLAT, "Pets are not allowed.", {"pets": "no"}),
        (FLAT, "Pets are fine but parking isn't included.", {"pets": "yes", "parking": "no"}),
        (FLAT, "Parking: no, pets: yes", {"parking": "no", "pets": "yes"}),
        (FLAT, "I can't do without parking.", {"parking": "yes"}),
        (FLAT, "I could give up the parking.", {"parking": "no"}),
        (FLAT, "Could you include parking?", {"parking": "yes"}),
        (FLAT, "I can go from 24 months to 12.", {"months": 12}),
        (VENUE, "30k for 3 days", {"fee": 30000, "days": 3}),
        (VENUE, "I can do 30.", {"fee": 30000}),
        (VENUE, "Thirty-five thousand is my offer", {"fee": 35000}),
        (VENUE, "5 days and 5%", {"days": 5, "discount": 5}),
        (VENUE, "I can give you 15% off.", {"discount": 15}),
        (VENUE, "I offer 3 days, 5 is too long.", {"days": 3}),
        (VENUE, "premium lighting, basic catering", {"lighting": "premium", "catering": "basic"}),
        (VENUE, "lighting: basic, catering: premium", {"lighting": "basic", "catering": "premium"}),
        (VENUE, "We want a quote on plan B without catering", {"plan": "b", "catering": "none"}),
    ],
)
def test_an_offer_is_read(about, text, terms):
    assert moves(about, text) == [("propose", terms)]


@pytest.mark.parametrize(
    ("about", "text"),
    [
        (SALE, "I can do 24."),
        (SALE, "I bought it 12 months ago."),
        (SALE, "Express is too expensive."),
        (SALE, "I don't think I can do express."),
        (SALE, "No express shipping."),
        (SALE, "Do you want standard or express?"),
        (SALE, "How much is express?"),
        (SALE, "Do you offer express shipping?"),
        (SALE, "That is pretty standard for these."),
        (SALE, "Let me express my thanks."),
        (SALE, "Yes. No. I don't know."),
        (FLAT, "I can pay $1000."),
        (SALE, "How fast is express?"),
        (SALE, "Standard takes 5 days."),
        (SALE, "Express is run by a local firm."),
        (FLAT, "I can't do 1200 with parking."),
        (FLAT, "Would you like parking or no parking?"),
        (FLAT, "You can get to the park on foot."),
        (FLAT, "Is parking included?"),
        (FLAT, "Is it furnished?"),
        (FLAT, "What about parking?"),
        (FLAT, "Let's talk about pets."),
        (FLAT, "My pets are very quiet."),
        (FLAT, "Parking around here gets difficult on weekends."),
        (FLAT, "I lived at my last place for 24 months."),
        (FLAT, "Come and see it at 6 pm."),
        (VENUE, "We have 3 stages and 15 years of experience."),
        (VENUE, "You said 40,000."),
        (VENUE, "We need more than 2 days."),
        (topic(price=Range(0, 9)), "No, 5 with express."),
    ],
)
def test_other_talk_is_no_offer(about, text):
    assert read(about, text) == []


def test_a_shared_number_goes_to_the_issue_under_discussion():
    assert moves(VENUE, "How many days?", "Say 5.") == [("propose", {"days": 5})]
    assert moves(VENUE, "I want a 15% discount.", "5") == [("propose", {"discount": 5})]


def test_an_offer_rests_on_its_own_sentence():
    text = "Hello there. I can ship express. Let me know."
    [said] = read(SALE, text)
    assert text[slice(*said.span)] == "I can ship express."


def test_to_accept_a_standing_value_is_no_new_offer():
    asked = "I want 3 days."
    assert moves(VENUE, asked, "I accept 3 days.") == [("accept", {"days": 3})]
    assert moves(VENUE, asked, "Ok, 3 days.") == [("accept", {"days": 3})]
    assert moves(VENUE, asked, "I'd accept 2 days.") == [("propose", {"days": 2})]
    assert moves(VENUE, asked, "3 days is fine, but at 40k.") == [("propose", {"fee": 40000})]


def test_a_refused_value_is_not_carried_into_a_new_offer():
    offer = moves(SALE, "90 with express?", "I can't do express, but 90 is fine.")
    assert offer == [("propose", {"delivery": "standard"})]


def test_an_echo_is_no_offer():
    assert moves(VENUE, "I want 40k.", "40k? No way.") == []
    assert moves(VENUE, "I want 40k.", "30k?") == [("propose", {"fee": 30000})]


def test_a_choice_of_offers_is_unread():
    assert moves(VENUE, "I can do 2 or 3 days.") == [("unread", {})]


def test_the_middle_is_offered_only_if_it_is_listed():
    halve = "Let's split the difference."
    assert moves(VENUE, "20k", "40k", halve) == [("propose", {"fee": 30000})]
    assert moves(VENUE, "20k", "30k", halve) == [("unread", {})]
    assert moves(VENUE, "20k", "40k", "I won't split the difference.") == []


@pytest.mark.parametrize(
    "text",
    [
        "I'd rather have express than standard.",
        "We much prefer overnight delivery to standard.",
        "Express is better for me than standard.",
        "Standard is worse than express.",
        "I like express more than standard.",
    ],
)
def test_a_preference_is_read(text):
    assert statements(SALE, text) == ["prefer {delivery: express} over {delivery: standard}"]


@pytest.mark.parametrize(
    "text",
    [
        "Would you rather have express than standard?",
        "You prefer express to standard.",
        "I don't think express is better than standard.",
        "If express is better than standard, say so.",
        "I prefer express to insurance.",
        "I prefer an 18 month warranty to a 12 month warranty.",
    ],
)
def test_what_is_not_the_speakers_ranking_of_two_listed_values_is_not_stated(text):
    assert statements(SALE, text) == []


def test_one_issue_alone_has_no_preferences_between_values():
    assert statements(topic(colour=("red", "blue")), "I prefer red to blue.") == []


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("I can't go above 30,000.", ["limit fee <= 30000"]),
        ("No more than 30k.", ["limit fee <= 30000"]),
        ("30k is the most we can pay.", ["limit fee <= 30000"]),
        ("30k is the best I can do.", ["limit fee <= 30000"]),
        ("We need at least 3 days.", ["limit days >= 3"]),
        ("Anything under 3 days is impossible.", ["limit days >= 3"]),
        ("Could you do at least 3 days?", []),
        ("You said at least 3 days.", []),
    ],
)
def test_a_last_word_is_a_limit(text, limits):
    assert statements(VENUE, "I want 40k.", text) == limits


def test_beside_a_structured_offer_only_statements_are_read():
    found = read(VENUE, "We need at least 3 days.", in_full=False)
    assert [said.act for said in found] == ["state"]
