"""Where each framework keeps a chat's messages, and a message's speaker, text and calls."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple


def _table(**kinds: str) -> dict[str, str]:
    return {name.lower(): kind for kind, names in kinds.items() for name in names.split()}


# In each tuple, the first key that a record has is the one that counts.
LISTS = (
    *("messages", "conversations", "conversation", "chat_history", "message_thread"),
    *("gen_ai.input.messages", "history", "chat", "contents", "items", "input", "prompt"),
)
REPLIES = ("choices", "gen_ai.output.messages", "output", "response", "completion")
WRAPPERS = ("request", "body", "values", "checkpoint", "channel_values", "state", "llm_context")
SPEAKER = ("name", "role", "from", "source", "speaker", "sender")
CONTENT = ("content", "parts", "value", "text")
CALLS = ("tool_calls", "function_call", "invalid_tool_calls")
TOOL = ("name", "function", "tool_name")
ARGUMENTS = ("parse_error", "arguments", "args", "input", "action")
CALL_ID = ("tool_call_id", "tool_use_id", "call_id", "id")
RESULT = ("content", "output", "response", "result", "value")

ROLES = _table(
    user="user human HumanMessage HumanMessageChunk UserMessage",
    assistant="assistant gpt chatgpt ai model AIMessage AIMessageChunk AssistantMessage "
    "ToolCallRequestEvent",
    result="tool function observation function_response ipython ToolMessage FunctionMessage "
    "tool_response ToolMessageChunk FunctionMessageChunk ToolCallExecutionEvent "
    "FunctionExecutionResultMessage",
    summary="ToolCallSummaryMessage",
    call="function_call tool_call",
    unspoken="system developer SystemMessage remove RemoveMessage ThoughtEvent MemoryQueryEvent "
    "ModelClientStreamingChunkEvent UserInputRequestedEvent SelectSpeakerEvent SelectorEvent "
    "CodeGenerationEvent SystemMessageChunk additional_tools",
)
"""What a message is, by its `role`, `from` or `type`."""

PARTS = _table(
    text="text input_text output_text",
    refusal="refusal",
    private="thinking redacted_thinking reasoning reasoning_text reasoning_content summary_text",
    call="tool_use server_tool_use mcp_tool_use tool_call invalid_tool_call server_tool_call "
    "function_call custom_tool_call mcp_call",
    result="tool_result mcp_tool_result tool_call_response server_tool_call_response "
    "function_call_output custom_tool_call_output server_tool_result",
)
"""What a part of a message is, by its `type`. OpenAI's Responses lists these among the messages."""

_DEEPEST = 4
_UNIQUE = 32
"""An id so long was not typed, or counted from 1 in each chat."""


class Listed(NamedTuple):
    """A chat's records: those that were sent, those of a reply, and all else that is said of it."""

    sent: list[Any]
    reply: list[Any]
    data: dict[str, Any]


def first(record: Mapping[str, Any], keys: Iterable[str]) -> Any:
    """Parquet fills with nulls the keys that only other rows have."""
    for key in keys:
        if (value := record.get(key)) is not None:
            return value
    return None


def decoded(value: Any) -> Any:
    """Columns and attributes often hold their lists as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def unwrapped(record: Any) -> Any:
    """A message out of its object, or out of LangChain's envelope or pair."""
    match record:
        case [str(name), content] if role := ROLES.get(name):
            return {"role": role if role in ("user", "assistant") else name, "content": content}
    if hasattr(record, "model_dump"):
        record = record.model_dump()
    if not isinstance(record, dict) or record.get("role"):
        return record
    if record.get("lc") and isinstance(record.get("kwargs"), dict):
        path = record.get("id")
        kind = path[-1] if path and isinstance(path, list) else None
        return {"content": "", **record["kwargs"], "type": record["kwargs"].get("type") or kind}
    if isinstance(record.get("data"), dict) and record.get("type") and "content" in record["data"]:
        return {**record["data"], "type": record["type"]}
    return record


def is_message(record: Any) -> bool:
    record = unwrapped(record)
    if not isinstance(record, dict) or record.get("messages") is not None:
        return False
    keys, kind = record.keys(), str(record.get("type")).lower()
    if "role" in keys and not keys.isdisjoint(("content", "parts", "refusal", *CALLS)):
        return True
    if "content" in keys:
        return "name" in keys or kind in ROLES or {"source", "type"} <= keys
    spoken = {"from", "value"} <= keys or ({"role", "text"} <= keys and "speaker" not in keys)
    built_in = "id" in keys and kind.endswith(("_call", "_call_output", "_approval_request"))
    return spoken or built_in or PARTS.get(kind) in ("call", "result", "private")


def listed(record: Any, depth: int = 0) -> Listed | None:
    """The chat that a record holds, if it holds one."""
    if isinstance(record, list):
        return Listed(record, [], {})
    if not isinstance(record, dict) or depth > _DEEPEST:
        return None
    key, chat = _sent(record, depth)
    data = {k: v for k, v in record.items() if k != key} | chat.data
    for name in REPLIES:
        # Beside a finished chat, text under such a key is a field, and no turn.
        asked = _awaits_reply(chat.sent) and (name != "output" or key in ("input", "prompt"))
        if reply := _reply(name, decoded(record.get(name)), asked, depth):
            data.pop(name, None)
            if not key and isinstance(record.get("input"), str):
                chat = Listed([{"role": "user", "content": data.pop("input")}], [], {})
            return Listed(chat.sent, [*chat.reply, *reply], data)
    return chat._replace(data=data) if key else None


def _sent(record: dict[str, Any], depth: int) -> tuple[str, Listed]:
    for key in LISTS:
        value = decoded(record.get(key))
        if isinstance(value, list) and (key == "messages" or any(map(_is_turn, value))):
            chosen = record.get("chosen")  # ShareGPT's preference data keeps the last turn apart
            last = [chosen] if isinstance(chosen, dict) and is_message(chosen) else []
            return key, Listed([*value, *last], [], {})
    for key in WRAPPERS:
        if isinstance(inner := decoded(record.get(key)), dict):
            if isinstance(inner.get("input"), str) and record.get("response"):
                inner = {**inner, "input": [{"role": "user", "content": inner["input"]}]}
            if chat := listed(inner, depth + 1):
                return key, chat
    # Each agent of an AutoGen team saves its own view; the manager has the whole thread.
    if isinstance(states := record.get("agent_states"), dict):
        for state in states.values():
            if isinstance(state, dict) and isinstance(state.get("message_thread"), list):
                return "agent_states", Listed(state["message_thread"], [], {})
    return "", Listed([], [], {})


def run_state(record: Any) -> list[Any] | None:
    """The messages of a LangGraph state, which gives each of them a unique id."""
    state = record.get("values", record) if isinstance(record, dict) else None
    messages = state.get("messages") if isinstance(state, dict) else None
    if not isinstance(messages, list) or (not messages and state is record):
        return None
    unique = (
        isinstance(each, dict) and "role" not in each and len(str(each.get("id"))) >= _UNIQUE
        for each in map(unwrapped, messages)
    )
    return messages if all(unique) else None


def _awaits_reply(sent: list[Any]) -> bool:
    return bool(sent) and isinstance(sent[-1], dict) and sent[-1].get("role") == "user"


def _is_turn(record: Any) -> bool:
    return is_message(record) or (isinstance(record, dict) and {"sender", "text"} <= record.keys())


def _reply(key: str, value: Any, asked: bool, depth: int) -> list[Any]:
    if isinstance(value, list):
        if key in ("choices", "gen_ai.output.messages"):
            offered = [x.get("message") or x if isinstance(x, dict) else x for x in value]
            return [{"choices": offered}] if any(map(is_message, offered)) else []
        return value if any(map(is_message, value)) else []
    if isinstance(value, dict):
        if is_message(value):
            return [value]
        chat = listed(value, depth + 1)
        return chat.reply if chat else []
    if asked and value and isinstance(value, str):
        return [{"role": "assistant", "content": value}]
    return []
