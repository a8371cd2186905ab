import json
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.syntax import InputError

PATTERNS = ["propose=<offer>(?P<price>.*?)</offer>", "accept=<yes/>", "reject=<no/>"]
MESSAGES = [
    {"role": "system", "content": "Write <offer>1</offer>."},
    {"role": "user", "content": "<offer>$5</offer>"},
    {"role": "assistant", "content": None, "tool_calls": []},
    {"role": "tool", "name": "prices", "content": "About 7."},
    {"role": "assistant", "content": [{"type": "text", "text": "<no/> <offer>7.5</offer>"}]},
    {"role": "user", "content": "Hm."},
    {"role": "user", "content": "<yes/>"},
]
CHAT = {"messages": MESSAGES, "metadata": {"cost": 3}}


@pytest.fixture
def save(tmp_path):
    def save(*values, name="c.json"):
        (tmp_path / name).write_text("\n".join(map(json.dumps, values)))
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", ["c.json", "c.jsonl"])
@pytest.mark.parametrize(
    ("values", "count"),
    [([MESSAGES], 1), ([CHAT], 1), (MESSAGES, 1), ([CHAT, MESSAGES], 2), ([[CHAT, MESSAGES]], 2)],
)
def test_every_shape(save, name, values, count):
    chats = list(ts.load_all(save(*values, name=name), pattern=PATTERNS))
    assert len(chats) == count
    for chat in chats:
        assert ts.dumps(chat).partition("\n\n")[2].splitlines() == [
            "user: propose {price: 5}  -- <offer>$5</offer>",
            "assistant: reject  -- <no/> <offer>7.5</offer>",
            "assistant: propose {price: 7.5}",
            "user: say Hm.",
            "user: accept  -- <yes/>",
        ]
        assert ts.check(chat).outcome.status == "deal"


def test_the_example():
    examples = Path(__file__).parents[2] / "examples"
    patterns = [r"propose=<offer>(?P<price>.*?), (?P<delivery>\w+)</offer>", "accept=<accept/>"]
    chat = ts.load(examples / "chat.json", setup=examples / "sales-setup.dlg", pattern=patterns)
    assert (chat.id, chat.fields) == ("kettle", {"budget": "105"})
    assert ts.check(chat).checks["rational"] == "holds"


def test_no_pattern(save):
    chat = ts.load(save(CHAT))
    assert {move.act for move in chat.moves} == {"say"}
    assert "--pattern" in chat.warnings[0]
    assert chat.fields == {"cost": "3"}


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("propose=(", "not a regular expression"),
        ("offer=x", "offer is not an act"),
        ("propose=<offer>", "message 2: the pattern for propose has no group"),
    ],
)
def test_bad_patterns(save, pattern, message):
    with pytest.raises(InputError, match=message):
        ts.load(save(CHAT), pattern=[pattern])


def test_a_bad_chat_costs_no_other(save):
    vague = [{"name": "ann", "content": "<offer>€1,200</offer>"}]
    rows = list(ts.audit(save(CHAT, vague, 7, CHAT, name="c.jsonl"), pattern=PATTERNS))
    assert [bool(row.get("error")) for row in rows] == [False, True, True, False]
    assert "c.jsonl:2: message 1: €1,200 could be 1200 or 1.2" in rows[1]["error"]


def test_json_in_a_code_fence_is_named_as_such(tmp_path):
    (log := tmp_path / "chat.json").write_text('```json\n[{"role": "a", "content": "hi"}]\n```\n')
    with pytest.raises(ts.InputError, match="code fence"):
        ts.load(log)


@pytest.mark.parametrize("slip", ["SELLER", "seller.", "ｓｅｌｌｅｒ"])
def test_a_speaker_spelled_two_ways_gets_a_warning(tmp_path, slip):
    messages = [{"role": role, "content": "hi"} for role in ("seller", "buyer", slip)]
    (log := tmp_path / "chat.json").write_text(json.dumps(messages))
    assert any("count as two agents" in warning for warning in ts.load(log).warnings)
