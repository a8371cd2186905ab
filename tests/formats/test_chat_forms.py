"""Forms that the frameworks' own types allow, and calls as people make them."""

import json

import pytest

import trace_semantics as ts
from trace_semantics.formats.chat import history
from trace_semantics.formats.chat.shapes import listed

TAGS = ["propose=<offer>(?P<price>.*?)</offer>", "accept=<accept/>"]
HIGH, LOW, YES = "<offer>90</offer>", "<offer>60</offer>", "<accept/>"
HAGGLE = ["user propose {price: 90}", "assistant propose {price: 60}"]
DEAL = [*HAGGLE, "user accept", "assistant say"]
SIXTY = {"name": "propose", "arguments": '{"price": 60}'}


def turn(role, content, **more):
    return {"role": role, "content": content, **more}


def call(role, name, **arguments):
    return {"role": role, "tool_calls": [{"function": {"name": name, "arguments": arguments}}]}


ASK = turn("user", HIGH)


@pytest.fixture
def read(tmp_path):
    def read(*records, **options):
        path = tmp_path / "c.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        chat = ts.load(path, **{"pattern": TAGS, **options})
        moves = [f"{m.speaker} {m.act} {m.content or ''}".strip() for m in chat.moves]
        return moves, "\n".join(chat.warnings)

    return read


@pytest.mark.parametrize("outcome", [{"output": YES}, {"error": {"message": YES}}])
def test_an_mcp_call_holds_its_result(read, outcome):
    chat = [ASK, {"type": "mcp_call", "id": "m", **SIXTY, **outcome}]
    assert "give --speakers propose=AGENT" in read(chat)[1]
    assert read(chat, speakers="tool=user") == ([*HAGGLE, "user accept"], "")


@pytest.mark.parametrize(
    "record",
    [
        {"type": "ToolMessageChunk", "content": "ok", "tool_call_id": "1"},
        {"type": "FunctionMessageChunk", "content": "ok", "name": "f"},
        {"type": "SystemMessageChunk", "content": YES},
        {"type": "additional_tools", "role": "assistant", "tools": []},
        turn("tool_response", "ok"),
        turn("assistant", [{"type": "server_tool_result", "tool_call_id": "1", "output": "ok"}]),
    ],
)
def test_what_no_agent_says(read, record):
    assert read([ASK, record, turn("assistant", LOW)]) == (HAGGLE, "")


def test_a_reply_of_built_in_tools_alone(read):
    reply = [{"type": "web_search_call", "id": "w"}]
    assert "web_search_call is passed over" in read({"input": [ASK], "output": reply})[1]


def test_pairs_and_chosen_turns(read):
    assert read({"messages": [["human", HIGH], ["ai", LOW]]}) == (HAGGLE, "")
    asked, chosen = {"from": "human", "value": HIGH}, {"from": "gpt", "value": LOW}
    assert read({"conversations": [asked], "chosen": chosen}) == (HAGGLE, "")


@pytest.mark.parametrize("sizes", [(1, 2), (2, 1, 0)])
def test_the_states_of_one_run(read, sizes):
    pairs = ("human", HIGH), ("ai", LOW)
    run = [{"type": kind, "content": text, "id": kind * 16} for kind, text in pairs]
    assert read(*({"values": {"messages": run[:size]}} for size in sizes)) == (HAGGLE, "")


def test_responses_that_follow_one_another(read):
    first = {
        "request": {"input": HIGH},
        "response": {"id": "a", "output": [turn("assistant", LOW)]},
    }
    second = {
        "request": {"input": YES, "previous_response_id": "a"},
        "response": {"id": "b", "output": [turn("assistant", "Good.")]},
    }
    assert read(first, second) == (DEAL, "")
    assert "carries on the response a" in read(second)[1]


def test_autogen_names_no_caller(read):
    opening, calling = turn("assistant", HIGH, name="ann"), call("assistant", "propose", price=60)
    ran = turn("tool", "ok", name="ann", tool_responses=[turn("tool", "ok", tool_call_id="1")])
    moves, warnings = read(
        {"chat_history": [opening, calling, ran, turn("user", "So?", name="bo")]}
    )
    assert (moves[1], warnings) == ("bo propose {price: 60}", "")
    assert "names no speaker" in read({"chat_history": [opening, calling]})[1]


@pytest.mark.parametrize("id", [{}, {"conversation_id": "k"}])
def test_a_closed_conversation_that_goes_on(monkeypatch, id):
    monkeypatch.setattr(history, "MOST_OPEN", 1)
    low = turn("assistant", LOW)
    first, other = {"input": [ASK], "output": [low], **id}, {"input": "Hi.", "output": [low]}
    sent = [turn("user", YES)] if id else [ASK, low, turn("user", YES)]
    later = {"input": sent, "output": [turn("assistant", "Good.")], **id}
    chats = history.Histories("c")
    requests = [
        history.Request("k", listed(each), conversation=each.get("conversation_id", ""))
        for each in (first, other, later)
    ]
    found = [chat for each in requests for chat in chats.add(each)] + chats.rest()
    assert ["was closed" in "".join(chat.doubts) for chat in found] == [False, False, True]


def event(name, body):
    return {"trace_id": "t", "span_id": "s", "attributes": {"event.name": name}, "body": body}


def test_choices_as_events(read):
    moves, warnings = read(
        event("gen_ai.user.message", {"content": HIGH}),
        event("gen_ai.choice", {"index": 0, "message": {}, "tool_calls": [{"function": SIXTY}]}),
        event("gen_ai.choice", {"index": 1, "message": {"content": YES}}),
    )
    assert (moves, warnings) == (HAGGLE, "every choice but the first is passed over (message 2)")


def test_an_indexed_prompt_that_is_no_chat(read):
    attributes = {"gen_ai.prompt.0.user": HIGH, "gen_ai.completion.0.content": LOW}
    assert read({"trace_id": "t", "attributes": attributes}) == (HAGGLE, "")


def test_tags_in_the_words_of_a_tool(read):
    answer = call("assistant", "send_message", message=f"<think>{YES}</think>{LOW}", thought=YES)
    chat = [call("user", "say", text=HIGH), answer]
    assert read(chat, acts="send_message=say") == (HAGGLE, "")
    assert read(chat)[1].endswith("give --acts send_message=say")


def test_arguments_where_no_issues_are_declared(read):
    offer = call("user", "propose", bid=9, offer_id="a", reasoning="Start high.")
    moves, _ = read([offer, call("assistant", "accept", bid=9, reasoning="Fair.")])
    assert moves == ["user propose {bid: 9}", "assistant accept {bid: 9}"]


def test_an_acceptance_that_says_no(read):
    moves, warnings = read([ASK, call("assistant", "accept", accepted=False)])
    assert moves[1] == "assistant say"
    assert "accepted is false" in warnings


def test_a_bare_tag_keeps_the_terms_of_its_call(read):
    both = call("assistant", "accept", price=99) | {"content": YES}
    assert read([ASK, both])[0][1:] == ["assistant accept {price: 99}"]


def test_options_that_name_nothing(read):
    chat = [call("user", "make_offer", price=9), turn("assistant", "No.")]
    assert "maps make_ofer to propose" in read(chat, pattern=[], acts="make_ofer=propose")[1]
    assert "--speakers names usr, but" in read(chat, speakers="usr=ann,assistant=bo")[1]
    assert "--speakers" not in read(chat, speakers="usr=ann,user=ann")[1]
