import json

import pytest

import trace_semantics as ts

KEYS = [
    *("chat_logs", "participant_info", "mturk_agent_1", "rounds", "public_answer"),
    *("slot_assignment", "game_state", "run_epoch_time_ms", "player_initial_resources"),
]


def test_a_chat_may_mention_a_platforms_keys(tmp_path):
    messages = [{"role": "user", "content": key} for key in KEYS]
    log = {"messages": messages, "rounds": 3, "notes": dict.fromkeys(KEYS)}
    (tmp_path / "a.json").write_text(json.dumps(log))
    transcript = ts.load(tmp_path / "a.json", pattern={"propose": "(?P<item>rounds)"})
    assert len(transcript.moves) == len(KEYS)


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_table_may_mention_a_platforms_keys(tmp_path, name):
    rows = [{"speaker": "ab"[n % 2], "act": "propose", "content": k} for n, k in enumerate(KEYS)]
    if name == "a.csv":
        lines = ["speaker,act,content,chat_logs", *(",".join(row.values()) + "," for row in rows)]
    else:
        lines = [json.dumps(row | {"chat_logs": ""}) for row in rows]
    (tmp_path / name).write_text("\n".join(lines))
    assert [move.content for move in ts.load(tmp_path / name).moves] == KEYS
