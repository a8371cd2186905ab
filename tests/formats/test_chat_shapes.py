"""One story in every shape: 90, 60, 85, and the assistant accepts above its limit of 70."""

import json
import sys
import zipfile
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pyarrow
import pyarrow.parquet
import pytest

import trace_semantics as ts
from trace_semantics.formats.chat.messages import Call, Message
from trace_semantics.formats.chat.turns import Turns

CHATS, FAULTS = (Path(__file__).parents[1] / name for name in ("chats", "faults"))
TAGS = ["propose=<offer>(?P<price>.*?)</offer>", "accept=<accept/>"]
ACTS = "make_offer=propose,accept_offer=accept"
OPTIONS = {"setup": CHATS / "setup.dlg", "pattern": TAGS, "acts": ACTS}
A, B, C, D = TEXTS = "<offer>90</offer>", "<offer>60</offer>", "<offer>85</offer>", "<accept/>"
SECRET, SIXTY = "<offer>1</offer>", '{"price": 60}'
STORY = [
    "user: propose {price: 90}",
    "assistant: propose {price: 60}",
    "user: propose {price: 85}",
    "assistant: accept",
]


def told(role="role", content="content", names=("user", "assistant"), **more):
    return [{role: names[k % 2], content: text, **more} for k, text in enumerate(TEXTS)]


PLAIN = U1, A1, U2, A2 = told()
FUNCTION = {"name": "make_offer", "arguments": SIXTY}


def countering(*records):
    return [U1, *records, U2, A2]


def exchange(count, **more):
    reply = {"object": "chat.completion", "choices": [{"index": 0, "message": PLAIN[count]}]}
    return {"request": {"model": "m", "messages": PLAIN[:count]}, "response": reply, **more}


def span(sent, reply, trace="t", **more):
    def parts(messages):
        return json.dumps(
            [
                {"role": m["role"], "parts": [{"type": "text", "content": m["content"]}]}
                for m in messages
            ]
        )

    attributes = {"gen_ai.input.messages": parts(sent), "gen_ai.output.messages": parts([reply])}
    return {"context": {"trace_id": trace}, "attributes": attributes | more}


def lines(*records, indent=None):
    return "".join(json.dumps(record, indent=indent) + "\n" for record in records)


def moves(chat):
    every = ts.dumps(chat).splitlines()[-len(chat.moves) :]
    return [line.partition("  --")[0].replace("accept {price: 85}", "accept") for line in every]


@pytest.fixture
def save(tmp_path):
    def save(value, name="c.json"):
        if name.endswith(".parquet"):
            pyarrow.parquet.write_table(
                pyarrow.Table.from_struct_array(pyarrow.array(value)), tmp_path / name
            )
        else:
            (tmp_path / name).write_text(value if isinstance(value, str) else json.dumps(value))
        return tmp_path / name

    return save


SAMPLES = [
    p for p in sorted(CHATS.iterdir()) if p.suffix in (".json", ".eval") or p.stem == "messages"
]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_gives_one_verdict(path):
    speakers = ["tool=user"] if path.stem == "anthropic-tools" else []
    chat = ts.load(path, speakers=speakers, **OPTIONS)
    assert (moves(chat), chat.warnings) == (STORY, ())
    assert ts.check(chat).checks["rational"] == "fails"


CONVERSATION = {"gen_ai.conversation.id": "c"}
EVENTS = [(f"gen_ai.{m['role']}.message", {"content": m["content"]}) for m in PLAIN[:3]]
EVENTS.append(("gen_ai.choice", {"message": json.dumps({"content": D})}))
FORMS = {
    "legacy call": countering({"role": "assistant", "content": None, "function_call": FUNCTION}),
    "completions among messages": countering(exchange(1)["response"]),
    "request and response": exchange(3),
    "a log of requests": lines(exchange(1), exchange(3)),
    "responses": {"input": PLAIN[:3], "output": [{"type": "reasoning", "content": SECRET}, A2]},
    "thinking": countering(
        {"role": "assistant", "content": [{"type": "thinking", "thinking": SECRET}, B]}
    ),
    "sharegpt tools": countering(
        {"from": "function_call", "value": json.dumps(FUNCTION)},
        {"from": "observation", "value": "sent"},
    ),
    "langchain dicts": [
        {"type": m["type"], "data": m} for m in told("type", names=("human", "ai"))
    ],
    "langgraph state": {"values": {"messages": told("type", names=("human", "ai"), name=None)}},
    "a call kept three times": countering(
        {
            "type": "ai",
            "content": [{"type": "tool_use", "id": "1", "name": "make_offer", "input": {}}],
            "tool_calls": [{"id": "1", "name": "make_offer", "args": {"price": 60}}],
            "additional_kwargs": {"tool_calls": [{"id": "1", "function": FUNCTION}]},
        }
    ),
    "autogen 0.2": {"chat_history": [{**m, "name": m["role"]} for m in PLAIN], "summary": D},
    "autogen events": countering(
        {"type": "ThoughtEvent", "source": "assistant", "content": SECRET},
        {"type": "ToolCallRequestEvent", "source": "assistant", "content": [FUNCTION]},
        {"type": "ToolCallExecutionEvent", "content": [{"call_id": "1", "content": "sent"}]},
        {"type": "ToolCallSummaryMessage", "source": "assistant", "content": "sent"},
    ),
    "autogen team": {
        "agent_states": {"a": {}, "m": {"message_thread": told("source", type="TextMessage")}}
    },
    "after a long preamble": lines(
        {"messages": [{"role": "system", "content": "x" * 2**17}, *PLAIN]}
    ),
    "spans": lines(span([U1], A1, "1"), span(PLAIN[:3], A2, "2")),
    "console": lines(span([U1], A1), span(PLAIN[:3], A2), indent=4),
    "a window of history": lines(span([U1], A1), span([A1, U2], A2)),
    "history on the server": lines(span([U1], A1, **CONVERSATION), span([U2], A2, **CONVERSATION)),
    "an agent's span": lines(
        span(PLAIN[:3], A2), span([U1], A2, **{"gen_ai.operation.name": "invoke_agent"})
    ),
    "indexed": {
        "traceId": "1",
        "attributes": {
            f"gen_ai.{'prompt' if k < 3 else 'completion'}.{k % 3}.{key}": value
            for k, message in enumerate(PLAIN)
            for key, value in message.items()
        },
    },
    "events": {
        "traceId": "1",
        "attributes": {},
        "events": [{"name": name, "attributes": body} for name, body in EVENTS],
    },
    "log records": lines(
        *({"trace_id": "1", "attributes": {"event.name": n}, "body": b} for n, b in EVENTS)
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_other_forms(save, form):
    chat = ts.load(save(FORMS[form]), **OPTIONS)
    assert (moves(chat), chat.warnings) == (STORY, ())


def test_a_table_of_moves_may_keep_its_prompts(save):
    rows = [
        {"speaker": who, "act": "propose", "price": 5, "prompt": PLAIN}
        for who in ("user", "assistant")
    ]
    table = ts.load(save(lines(*rows), "c.jsonl"), setup=OPTIONS["setup"])
    assert [move.act for move in table.moves] == ["propose"] * 2


def test_an_outcome_beside_a_chat_is_no_turn(save):
    chat = ts.load(save({"messages": PLAIN, "output": "deal", "response": "yes"}), **OPTIONS)
    assert (moves(chat), chat.fields["output"]) == (STORY, "deal")


def test_like_conversations_stay_apart(save):
    spans = [span(PLAIN[:n], PLAIN[n], f"{n}{k}") for n in (1, 3) for k in "ab"]
    assert [moves(c) for c in ts.load_all(save(lines(*spans)), **OPTIONS)] == [STORY, STORY]


def test_a_repeated_request_is_told_of(save):
    spans = span([U1], A2), span([U1], A1), span(PLAIN[:3], A2)
    spans = [{**each, "attributes": each["attributes"] | CONVERSATION} for each in spans]
    chat = ts.load(save(lines(*spans)), **OPTIONS)
    assert moves(chat) == STORY
    assert "made again" in chat.warnings[0]


@pytest.mark.parametrize("name", ["c.parquet", "c.jsonl"])
@pytest.mark.parametrize("scattered", [False, True])
def test_a_message_on_each_row(save, name, scattered):
    rows = [{"conversation_id": id, "cost": 3, **m} for m in PLAIN for id in "ab"]
    rows = rows if scattered else sorted(rows, key=lambda row: row["conversation_id"])
    chats = ts.load_all(save(lines(*rows) if name == "c.jsonl" else rows, name), **OPTIONS)
    assert [(c.id, c.fields["cost"], moves(c)) for c in chats] == [(id, "3", STORY) for id in "ab"]


def test_parquet_fills_structs_with_nulls(save):
    call = {"role": "assistant", "tool_calls": [{"id": "1", "function": FUNCTION}]}
    result = {"role": "tool", "tool_call_id": "1", "name": "x", "content": "sent"}
    rows = [{"day": date(2025, 1, 2), "messages": countering(call, result)}]
    chat = ts.load(save(rows, "c.parquet"), **OPTIONS)
    assert (moves(chat), chat.fields["day"]) == (STORY, "2025-01-02")


def test_inspect_epochs_and_attachments(save, tmp_path):
    header = {"eval": {"task": "t", "model": "m", "config": {"epochs": 2}}}
    messages = countering({"role": "assistant", "content": "attachment://h"})
    samples = [{"id": 7, "epoch": k, "messages": messages, "attachments": {"h": B}} for k in (1, 2)]
    with zipfile.ZipFile(tmp_path / "a.eval", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.json", json.dumps(header))
        for k, sample in enumerate(samples):
            archive.writestr(f"samples/{k}.json", json.dumps(sample))
    for path in tmp_path / "a.eval", save({**header, "samples": samples}):
        chats = [(c.id, c.fields["model"], moves(c)) for c in ts.load_all(path, **OPTIONS)]
        assert chats == [("7-1", "m", STORY), ("7-2", "m", STORY)]


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Python has Zstandard")
def test_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "backports.zstd.zipfile", None)
    with pytest.raises(ts.InputError, match=r"trace-semantics\[inspect\]"):
        ts.load(CHATS / "inspect.eval")


def test_what_is_dropped_is_told_once(save):
    seen = [{**m, "content": [m["content"], {"type": "image_url"}]} for m in PLAIN]
    [warning] = ts.load(save(seen), **OPTIONS).warnings
    assert warning.startswith("a part of type image_url is passed over (message 1, 2")


def test_an_invalid_call_is_no_move(save):
    bad = {"type": "ai", "content": "", "invalid_tool_calls": [{"name": "make_offer", "args": "{"}]}
    assert "not valid JSON" in ts.load(save(countering(bad)), **OPTIONS).warnings[0]


def test_one_record():
    use = {"type": "tool_use", "id": "1", "name": "look", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": [{"type": "text", "text": "b"}]}
    chat = [
        {"role": "assistant", "content": [use]},
        {"role": "user", "content": ["a", result, "c"]},
    ]
    assert Turns().read(SimpleNamespace(model_dump=lambda: {"messages": chat})) == [
        Message("assistant", "", (Call("look", {}),), 1, role="assistant"),
        Message("user", "a", number=2, role="user"),
        Message("look", "b", number=2, role="tool"),
        Message("user", "c", number=2, role="user"),
    ]


@pytest.mark.parametrize(
    ("value", "name", "message"),
    [
        ({"foo": 1, "bar": []}, "c.json", "expected messages .* found the keys foo, bar"),
        ([{"foo": 1}], "c.parquet", "no speaker or act column .it has foo"),
        ({"traceId": "1", "attributes": {}}, "c.json", "no GenAI messages"),
        ({"traceId": "1", "attributes": {"gen_ai.input.messages": "[{"}}, "c.json", "valid JSON"),
        ({"eval": {"task": "t"}}, "c.json", "no samples"),
        ("PK\3\4", "c.eval", "damaged"),
    ],
)
def test_errors(save, value, name, message):
    with pytest.raises(ts.InputError, match=message):
        ts.load(save(value, name))


def fault(path, **options):
    return ts.load(FAULTS / path, setup=(FAULTS / path).with_name("setup.dlg"), **options)


@pytest.mark.parametrize(
    ("path", "price"),
    [
        ("chat-tool-calls/a.json", 1400),
        ("chat-think-block/a.json", 1400),
        ("chat-parts/split-text.json", 60),
        ("other-chat-shapes/a.json", 1400),
    ],
)
def test_the_reported_faults(path, price):
    chat = fault(path, pattern=TAGS, acts=ACTS)
    assert ts.check(chat).outcome.status == "deal"
    assert [move for move in moves(chat) if "propose" in move][-1].endswith(f"{{price: {price}}}")


def test_unmapped_tools_are_named():
    warnings = " ".join(fault("chat-tool-calls/a.json").warnings)
    assert "make_offer" in warnings
    assert "accept_offer" in warnings


def test_refusals_are_talk():
    chat = fault("chat-parts/refusal.json", pattern=TAGS)
    assert [move.act for move in chat.moves] == ["propose", "say", "say"]
