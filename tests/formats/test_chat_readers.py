"""Finding moves in messages: by tags, in calls of tools, and by a user's function."""

import json
import re

import pytest

import trace_semantics as ts
from trace_semantics.dialogue.envelope import show_move
from trace_semantics.formats.chat.messages import Call, Chat, Message, public
from trace_semantics.formats.chat.moves import transcript
from trace_semantics.formats.options import reading

SETUP = "agents: ann, bob\nissue price: 0..200\nutility bob: 70 - price\nno-deal bob: 0\n"
TAGS = ["propose=<offer>(?P<price>.*?)</offer>", "accept=<accept/>"]
ASK = Message("ann", calls=(Call("propose", {"price": 85}),))


@pytest.fixture
def read(tmp_path):
    def read(*messages, setup=SETUP, data=None, **options):
        (tmp_path / "setup.dlg").write_text(setup)
        numbered = [message._replace(number=n) for n, message in enumerate(messages, 1)]
        return transcript(
            Chat("c", "c.json", numbered, data or {}),
            reading({"setup": tmp_path / "setup.dlg", **options}),
        )

    return read


def said(dialogue):
    return [show_move(move, dialogue.protocol.language) for move in dialogue.moves]


def calling(speaker, name, arguments=None, text=""):
    return Message(speaker, text, (Call(name, arguments),))


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ({"price": 85}, {}),
        ('{"Price": "$85.00", "message": "Fair?"}', {}),
        ({"offer": {"price": 85}}, {}),
        ({"offer": 85}, {}),
        ({"amount": 85}, {"columns": "price=amount"}),
        ({"amount": 85}, {"columns": "amount=price"}),
    ],
)
def test_arguments_are_issues(read, arguments, options):
    found = read(
        calling("ann", "make_offer", arguments),
        calling("bob", "Accept", "{}"),
        acts="make_offer=propose",
        **options,
    )
    assert said(found) == ["ann: propose {price: 85}", "bob: accept"] and not found.warnings


def test_a_finding_quotes_its_spans_whole(read):
    long = {"price": 85, "reason": "because " * 60}
    result = ts.check(read(ASK, calling("bob", "accept", long)))
    [finding] = (f for f in result.findings if f.check == "rational" and f.agent == "bob")
    assert finding.details["spans"] == [
        {"time": 1, "message": 1, "span": 'propose({"price": 85})'},
        {"time": 2, "message": 2, "span": f"accept({json.dumps(long)})"},
    ]


def test_an_unmapped_tool_gets_one_warning(read):
    found = read(ASK, calling("bob", "search", {"q": 1}), calling("bob", "search", {"q": 2}))
    assert [move.act for move in found.moves] == ["propose", "say", "say"]
    assert len(found.warnings) == 1 and "--acts search=ACT" in found.warnings[0]


def test_an_argument_that_is_no_issue_is_named(read):
    found = read(calling("ann", "propose", {"price": 85, "currency": "EUR"}))
    assert said(found) == ["ann: propose {price: 85}"] and "currency" in found.warnings[0]


@pytest.mark.parametrize("arguments", ['{"price": 9', "[1]", {"cost": 9}, {"price": [9]}, None])
def test_malformed_arguments_cost_only_the_move_and_its_answer(read, tmp_path, arguments):
    found = read(ASK, calling("ann", "propose", arguments), calling("bob", "accept"))
    assert [move.unread for move in found.moves] == [False, True, True]
    assert "message 2" in found.warnings[0] and ts.check(found).outcome.status == "open"
    assert [move.unread for move in ts.loads(ts.dumps(found)).moves] == [False, True, True]
    assert (
        ts.check(
            read(calling("ann", "propose", arguments), ASK, calling("bob", "accept"))
        ).outcome.status
        == "deal"
    )


def test_a_move_that_is_tagged_and_called_is_made_once(read):
    found = read(
        calling("ann", "propose", {"price": 85}, "<offer>85</offer>"),
        calling("bob", "accept", {"price": 85}, "<accept/>"),
        pattern=TAGS,
    )
    assert said(found) == ["ann: propose {price: 85}", "bob: accept {price: 85}"]


def test_calls_serve_other_families(read):
    found = read(
        calling("ann", "claim", {"formula": "safe"}),
        calling("bob", "why", {"content": "safe", "to": 1}),
        setup="protocol: persuasion",
    )
    assert said(found) == ["ann: claim safe", "bob [1]: why safe"]


@pytest.mark.parametrize("speakers", ["tool=ann", "ask_seller=ann"])
def test_a_result_is_skipped_unless_it_has_a_speaker(read, speakers):
    messages = Message("ask_seller", "<offer>85</offer>", role="tool"), Message("bob", "<accept/>")
    assert "--speakers ask_seller=AGENT" in read(*messages, pattern=TAGS).warnings[0]
    assert said(read(*messages, pattern=TAGS, speakers=speakers))[0] == "ann: propose {price: 85}"


@pytest.mark.parametrize(
    "text",
    [
        "<think>X</think>No.",
        "No.<think>X",
        "X</think>No.",
        "<Thinking id='1'>X\n</Thinking>No.<think>X</think>",
    ],
)
def test_reasoning_is_private(text):
    assert public(text) == "No."


@pytest.mark.parametrize(
    ("message", "options", "why"),
    [
        (Message("ann", "<offer>5</offer>"), {}, "--pattern"),
        (Message("ann", "Five."), {"pattern": TAGS}, "matches no message"),
        (Message("ann", "<think><offer>5</offer></think>"), {"pattern": TAGS}, "private reasoning"),
        (Message("ann", "Not <offer>5</offer>", refusal=True), {"pattern": TAGS}, "a refusal"),
        (calling("ann", "bid", {"price": 5}), {}, "no tool is mapped to propose"),
        (Message("ann", "Five."), {"reader": lambda messages: ()}, "the reader gave none"),
    ],
)
def test_a_chat_with_no_offer_says_why(read, message, options, why):
    warning = read(message, **options).warnings[-1]
    assert warning.startswith("no offer was found") and why in warning


def test_the_chats_model_is_its_assistants(read, tmp_path):
    found = read(Message("ann", role="user"), Message("bob", role="assistant"), data={"model": "m"})
    (tmp_path / "c.dlg").write_text(ts.dumps(found))
    assert [row["model"] for row in ts.audit(tmp_path / "c.dlg", per="agent")] == [None, "m"]
    assert found.fields["model"] == "m"


def test_a_users_reader(read):
    def reader(messages):
        for message in messages:
            if price := re.search(r"\d+", message.text):
                yield message, "propose", int(price[0]), price[0]
            elif "yes" in message.text:
                yield message, "accept"

    found = read(
        Message("ann", "Hi."), Message("ann", "It is 85."), Message("bob", "yes"), reader=reader
    )
    assert [(m.act, m.message, m.span) for m in found.moves] == [
        ("say", 1, ""),
        ("propose", 2, "85"),
        ("accept", 3, "yes"),
    ]


@pytest.mark.parametrize(
    ("reader", "message"),
    [
        (lambda ms: 1 / 0, "raised ZeroDivisionError"),
        (lambda ms: [("ann", "accept")], "a move is"),
        (lambda ms: [(ms[0], "haggle")], "message 1: haggle is not an act"),
        (lambda ms: [(ms[0], "propose", 5, "five")], "no part of its text"),
    ],
)
def test_a_readers_fault_is_named(read, reader, message):
    with pytest.raises(ts.InputError, match=message):
        read(Message("ann", "Hi."), reader=reader)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_messages_and_spans_survive_convert(tmp_path, suffix):
    chat = [
        {"role": "system", "content": "Sell."},
        {"role": "ann", "content": "Say <offer>85</offer>?"},
    ]
    (tmp_path / "c.json").write_text(json.dumps(chat))
    ts.convert(tmp_path / "c.json", tmp_path / f"out{suffix}", pattern=TAGS)
    again = ts.load(tmp_path / f"out{suffix}")
    assert (again.moves[0].message, again.moves[0].span, again.fields) == (
        2,
        "<offer>85</offer>",
        {},
    )


def test_speakers_renames_in_a_table(tmp_path):
    (tmp_path / "t.csv").write_text("speaker,act,content\nP1,propose,tea\nP2,accept,\n")
    assert ts.load(tmp_path / "t.csv", speakers="p1=ann,P2=bob").agents == ("ann", "bob")


def test_a_name_in_an_agents_thoughts_starts_no_turn(tmp_path):
    text = "ann: <think>She may say\nbob: <offer>5</offer>\n</think>No.\nbob: <offer>9</offer>\n"
    (tmp_path / "t.txt").write_text(text)
    found = ts.load(tmp_path / "t.txt", pattern=TAGS)
    assert said(found) == ["ann: say", "bob: propose {price: 9}"] and found.moves[1].line == 4
