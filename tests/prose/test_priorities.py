"""Which item matters more, as read from sentences about tea, rice and lamp oil."""

import pytest

from trace_semantics.deals.proposal import Range
from trace_semantics.prose import priorities
from trace_semantics.prose.said import Talk, Topic, Turn
from trace_semantics.prose.sentences import sentences

ITEMS = ("tea", "rice", "oil")
TEA_FIRST, TEA_LAST = "tea>rice tea>oil", "rice>tea oil>tea"
IN_ORDER = "tea>rice tea>oil rice>oil"


def chat(*texts, items=ITEMS):
    issues = tuple((item, Range(0, 5)) for item in items)
    talk = Talk(Topic(("ann", "bob"), issues, items, ((("oil", None), ("kerosene",)),)))
    for k, text in enumerate(texts):
        turn = Turn(("ann", "bob")[k % 2], text)
        talk.add(turn, priorities.read(turn, sentences(text), talk))
    for place, said in priorities.implied(talk):
        talk.said[place][1].append(said)
    return [found for _, found in talk.said]


def pairs(*texts, derived=False, items=ITEMS):
    """Those of the last message, as `high>low`."""
    found = (said for said in chat(*texts, items=items)[-1] if said.derived == derived)
    return {said.statement.removeprefix("prefer ").replace(" over ", ">") for said in found}


@pytest.mark.parametrize(
    "text",
    [
        "Tea matters most to us.",
        "Tea matters the most.",
        "What I care about most is tea.",
        "The thing we need most is the tea, because the nights are long.",
        "My top priority is tea.",
        "Tea is my number one.",
        "Tea is #1 for me!",
        "Tea is by far the most important thing for my family.",
        "For me, tea comes first.",
        "Above all, I need tea.",
        "Most of all we want tea.",
        "I value tea more than anything else.",
        "Nothing matters more to me than tea.",
        "Nothing is more important than the tea.",
        "Tea is at the top of my list.",
        "My main concern: tea.",
        "Highest priority - tea",
        "I'd like tea, it's my highest priority.",
        "I need tea, which is what I value most.",
        "I need tea the most so I can wash down the rice.",
        "Tea is my top priority, what is yours?",
        "Tea is my top priority what about you?",
        "Tea, for us, is the most important.",
        "I know you want rice, but tea is my biggest need.",
        "I need tea more than rice or oil.",
        "Tea is my favourite of the three.",
        "All I really care about is tea.",
        "I would rank tea highest.",
    ],
)
def test_a_first_place(text):
    assert pairs(text) == set(TEA_FIRST.split())


@pytest.mark.parametrize(
    "text",
    [
        "Tea is my lowest priority.",
        "I need tea the least.",
        "Tea matters least to me.",
        "We care least about tea.",
        "The least important for us is tea.",
        "Tea is last on my list.",
        "Tea is the least of my worries.",
        "Tea is the last thing I need.",
        "Rice and oil are my top priorities.",
    ],
)
def test_a_last_place(text):
    assert pairs(text) == set(TEA_LAST.split())


@pytest.mark.parametrize(
    "text",
    [
        "I need tea more than rice.",
        "I need tea more than I need rice.",
        "We need the tea a lot more than we do the rice.",
        "Tea is more important to me than rice.",
        "Tea matters more than rice does.",
        "Tea is worth more to us than rice.",
        "I prefer tea to rice.",
        "I prefer tea over rice.",
        "I like tea better than rice.",
        "I'd rather have tea than rice.",
        "I would take tea over rice any day.",
        "I care more about tea than about rice.",
        "I prioritize tea over rice.",
        "Tea is a higher priority than rice.",
        "Tea outranks rice.",
        "Rice is less important than tea.",
        "I need rice less than tea.",
        "I care less about rice than tea.",
        "Rice isn't as important to me as tea.",
        "I don't need rice as much as tea.",
        "I don't need rice as much as I need tea.",
    ],
)
def test_a_comparison_settles_its_own_pair_alone(text):
    assert pairs(text) == {"tea>rice"}


@pytest.mark.parametrize(
    "text",
    [
        "First tea, then rice, then oil.",
        "I need tea first, then rice.",
        "My priorities are tea, then rice, and then kerosene.",
        "My top priority is tea, followed by rice.",
        "Tea is my first choice and rice is my second.",
        "I need tea the most and oil the least.",
        "Tea matters most. Rice is second. Oil is third.",
        "Tea first, rice second, oil last.",
        "I need tea, rice and oil, in that order.",
        "In order of importance: tea, rice, oil.",
        "Tea is worth more than rice, and rice is worth more than oil. Tea beats oil.",
        "For me it's tea > rice > oil.",
        "My highest is tea, my lowest is oil.",
    ],
)
def test_a_whole_order(text):
    assert pairs(text) == set(IN_ORDER.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We really need extra tea.", TEA_FIRST),
        ("I'm running low on tea.", TEA_FIRST),
        ("Tea is very important to me.", TEA_FIRST),
        ("I can't do without tea.", TEA_FIRST),
        ("I want to make sure we have enough tea.", TEA_FIRST),
        ("Could I have all the tea?", TEA_FIRST),
        ("Tea is one of my top priorities.", TEA_FIRST),
        ("I am not sure we have enough tea.", TEA_FIRST),
        ("We rely on tea.", TEA_FIRST),
        ("We already have tea.", TEA_LAST),
        ("We have plenty of tea.", TEA_LAST),
        ("I don't need tea.", TEA_LAST),
        ("I don't care much about tea.", TEA_LAST),
        ("Tea is not my top priority.", TEA_LAST),
        ("Tea doesn't matter to me.", TEA_LAST),
        ("We really need extra rice and oil.", TEA_LAST),
        ("Since I don't travel alone I need tea.", TEA_FIRST),
        ("I don't think I need tea.", TEA_LAST),
        ("I'm fine with you having all the tea.", TEA_LAST),
        ("We can live without tea.", TEA_LAST),
        ("I need tea and oil is no use to me.", IN_ORDER),
    ],
)
def test_a_hint_is_derived(text, expected):
    assert (pairs(text), pairs(text, derived=True)) == (set(), set(expected.split()))


@pytest.mark.parametrize(
    "text",
    [
        "You need tea the most.",
        "I know you need tea more than rice.",
        "Tea is your top priority.",
        "So tea matters most to you.",
        "I understand that tea is the most important.",
        "Is tea your top priority?",
        "is tea the most important",
        "Do you need tea more than rice",
        "Which matters most, tea or rice?",
        "If tea were my top priority, I would say so.",
        "Suppose I needed tea more than rice.",
        "I never said that tea matters most.",
        "Most people need tea more than rice.",
        "I don't need tea more than rice.",
        "I need tea as much as rice.",
        "Tea, rice and oil are equally important.",
        "I doubt that tea is most important.",
        "Let's split the tea.",
        "I had tea last night.",
        "That is the most I can do.",
    ],
)
def test_what_is_not_the_speakers_own_order(text):
    assert chat(text) == [[]]


@pytest.mark.parametrize(
    "text",
    [
        "I need at least two teas.",
        "I want most of the tea.",
        "I need more than one tea.",
        "You can have the most tea.",
        "I need tea more than you need rice.",
        "First, I would like some tea.",
        "Then I take the tea.",
    ],
)
def test_words_of_rank_that_rank_nothing(text):
    assert pairs(text) == set()


@pytest.mark.parametrize(
    ("before", "reply", "expected"),
    [
        ("What do you need most?", "Tea, I think.", TEA_FIRST),
        ("What is your top priority?", "I really need tea.", TEA_FIRST),
        ("Which do you need least?", "Probably the tea.", TEA_LAST),
        ("Do you prefer tea or rice?", "Tea.", "tea>rice"),
        ("Which matters most to you, rice or tea?", "Tea!", "tea>rice"),
        ("Is tea your top priority?", "Yes, it is.", TEA_FIRST),
        ("Is tea your top priority?", "No.", ""),
        ("Rice matters most to me. And you?", "For me it's tea.", TEA_FIRST),
        ("Tea matters most to me.", "Same here!", TEA_FIRST),
        ("Tea matters most to me.", "Oh no, that's my top priority too.", TEA_FIRST),
        ("Tea matters most to me. I love sailing.", "Me too!", ""),
        ("How are you?", "Tea.", ""),
    ],
)
def test_a_reply_takes_its_sense_from_the_message_before(before, reply, expected):
    assert pairs(before, reply) == set(expected.split())


def test_a_second_place_needs_a_first():
    assert pairs("Rice is my second priority.") == set()
    assert pairs("Tea matters most.", "Oh.", "Rice is my second priority.") == {"rice>oil"}


def stated(*texts):
    """Ann's statements, each with the words that it rests on."""
    own = zip(texts[::2], chat(*texts)[::2], strict=True)
    return [(said.statement, text[slice(*said.span)]) for text, found in own for said in found]


def test_a_hint_never_goes_against_what_was_said_outright():
    later = ["Oh.", "I really need all the rice, and I have plenty of tea."] * 5
    statements = [statement for statement, _ in stated("Tea matters most to me.", *later)]
    assert statements == ["prefer tea over rice", "prefer tea over oil", "prefer rice over oil"]


def test_a_hint_counts_only_if_the_whole_talk_bears_it_out():
    first = "I could use some tea."
    assert ("prefer tea over rice", first) in stated(first)
    later = dict(stated(first, "Oh.", "I really need all the rice.", "Oh.", "I need extra rice."))
    assert "prefer tea over rice" not in later
    assert later["prefer tea over oil"] == first
    assert later["prefer rice over oil"] == "I really need all the rice."


def test_hints_give_way_to_a_later_outright_order():
    found = stated("We really need extra tea.", "Oh.", "Tea matters least.")
    assert {words for _, words in found} == {"Tea matters least."}


def test_to_name_an_item_is_no_ground_for_a_statement():
    assert stated(*["Is there tea?", "Yes."] * 9) == []


def test_an_outright_change_of_mind_is_read():
    changed = pairs("Tea matters most.", "Oh.", "Actually, rice matters most.")
    assert changed == {"rice>tea", "rice>oil"}


def test_another_top_priority_is_no_change_of_mind():
    assert "rice>tea" not in pairs("Tea matters most.", "Oh.", "Rice is my top priority too.")


def test_a_statement_rests_on_its_sentence():
    text = "Hello there. Tea matters most. Lovely day!"
    assert {text[slice(*said.span)] for said in chat(text)[0]} == {"Tea matters most."}


def test_odd_names_are_quoted_and_are_no_cues():
    assert pairs("I need lamp oil more than tops.", items=("lamp oil", "top", "oil")) == {
        '"lamp oil">top'
    }


def test_a_long_message_states_each_pair_once():
    assert len(chat("Tea matters most, then rice. " * 2000)[0]) == 3
