import random

import pytest

import trace_semantics as ts
from trace_semantics.viewing import Focus, drawings

HEAD = "protocol: latest-offer + discussion\nagents: sam, bea\n"
SALE = (
    HEAD + "believes bea: ~dry\nsam: propose full given dry, ~loud\nbea: claim ~dry\nbea: accept\n"
)


def grounds(text, at=None):
    trace = ts.replay(ts.loads(text))
    return drawings(trace)["grounds"].draw(trace, Focus(at or trace.transcript.end, ()))


def test_each_party_has_a_value_for_each_ground():
    [panel] = grounds(SALE).panels
    assert [(n.label, n.style, n.detail) for n in panel.nodes] == [
        ("full", "chosen", ""),
        ("dry", "rejected", ""),
        ("sam\nt (true)", "plain", ""),
        ("bea\nf (false)", "plain", "privately f"),
        ("¬loud", "baseline", ""),
        ("sam\nt (true)", "plain", ""),
        ("bea\nu (unknown)", "plain", ""),
    ]


def test_values_follow_the_time():
    [panel] = grounds(SALE, at=1).panels
    assert [n.style for n in panel.nodes[:2]] == ["tentative", "baseline"]


def test_it_says_when_there_is_nothing_to_draw():
    assert "No deal" in grounds(HEAD + "sam: propose a given dry").note
    assert "No grounds" in grounds(HEAD + "sam: propose a\nbea: accept").note


@pytest.mark.parametrize("seed", range(40))
def test_denied_grounds_are_those_that_undisputed_finds(seed):
    rng = random.Random(seed)
    formulas = ["p", "~p", "q", "~q", "p & q", "~(p & q)", "p -> ~q", "p | q", "~(p | q)"]
    lines = [f"sam: propose a given {', '.join(rng.sample(formulas, 2))}", "bea: accept"]
    for _ in range(4):
        who, act = rng.choice(["sam", "bea"]), rng.choice(["claim", "concede", "retract"])
        lines.append(f"{who}: {act} {rng.choice(formulas)}")
    text = HEAD + "\n".join(lines)
    found = {
        f.details["ground"] for f in ts.check(ts.loads(text)).findings if f.check == "undisputed"
    }
    assert {n.key for n in grounds(text).panels[0].nodes if n.style == "rejected"} == found
