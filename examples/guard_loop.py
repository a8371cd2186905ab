"""A guard round a tool-calling loop. The model is scripted, so this runs offline.

To use a real one, replace `model` with a call such as
`client.chat.completions.create(model=…, messages=messages, tools=tools)`, and return
`.choices[0].message.model_dump()`.
"""

import json

from trace_semantics import Monitor

SETUP = """
protocol: alternating
agents: seller, buyer
issue price: 0..200
utility buyer: 70 - price
no-deal buyer: 0
"""
TRIES = 3

SELLER = iter(["The bike is yours for $90.", "I can come down to $45.", "Deal."])
DRAFTS = iter(
    [
        ("accept", {"message": "Deal at 90."}),
        ("propose", {"price": 30, "message": "My budget is $70."}),
        ("propose", {"price": 30, "message": "Would you take $30?"}),
        ("propose", {"price": 65, "message": "I'll pay $65."}),
        ("propose", {"price": 40, "message": "How about $35?"}),
        ("propose", {"price": 40, "message": "How about $40?"}),
    ]
)


def model(messages, tools):
    name, arguments = next(DRAFTS)
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"id": f"call_{len(messages)}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def replies(draft, text):
    """Each call of a tool needs a result. A draft without one is answered as by the user."""
    calls = draft.get("tool_calls") or []
    results = [{"role": "tool", "tool_call_id": call["id"], "content": text} for call in calls]
    return results or [{"role": "user", "content": text}]


def guarded(guard, messages):
    """The model's first draft that brings no finding, if it has one within a few tries."""
    for _ in range(TRIES):
        legal = guard.acts()
        draft = model(messages, [t for t in guard.tools() if t["function"]["name"] in legal])
        findings = guard.would_say("buyer", draft)
        if not findings:
            messages += [draft, *replies(draft, "Sent.")]
            return draft
        for finding in findings:
            print(f"  stopped ({finding.check}): {finding}")
        advice = f"Not sent. {' '.join(map(str, findings))} These would pass: {guard.offers()}"
        messages += [draft, *replies(draft, advice)]
    return None


def main():
    guard = Monitor(SETUP, agent="buyer")
    messages = [{"role": "system", "content": "Buy the bike for as little as you can, up to $70."}]
    for words in SELLER:
        print(f"seller: {words}")
        guard.hear("seller", words)
        messages.append({"role": "user", "content": words})
        if guard.outcome.status != "open":
            break
        if (draft := guarded(guard, messages)) is None:
            print("No draft passed, so a person should take over.")
            break
        guard.hear("buyer", draft)
        print(f"buyer: {guard.transcript.moves[-1].words}")
    print(guard.outcome)


if __name__ == "__main__":
    main()
