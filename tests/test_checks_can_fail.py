"""The papers' theorems say that two checks always hold, so here they are fed broken input."""

from dataclasses import replace

import pytest

import trace_semantics as ts
from trace_semantics.category import Category
from trace_semantics.deals.checks import laws

LOOPS = [(x, x) for x in "abc"]


@pytest.mark.parametrize(
    ("arrows", "rule", "words"),
    [
        ([*LOOPS, ("a", "b"), ("b", "c")], "Proposition 1", "no composite a → c"),
        (LOOPS[1:], "Proposition 1", "identity"),
        ([*LOOPS, ("a", "b"), ("b", "a")], "TS19", "both ways between a and b"),
    ],
)
def test_category_laws_fails_on_a_broken_store(monkeypatch, arrows, rule, words):
    dialogue = ts.loads("ann: propose a\nbob: accept")
    assert ts.check(dialogue).checks["category-laws"] == "holds"
    monkeypatch.setattr(laws, "private_from", lambda *_: Category.of("abc", arrows))
    found = [f for f in ts.check(dialogue).findings if f.check == "category-laws"]
    assert [(f.verdict, f.rule, f.agent) for f in found] == [
        ("fails", rule, "ann"),
        ("fails", rule, "bob"),
    ]
    assert words in found[0].message


def test_awareness_fails_on_a_broken_state():
    trace = ts.replay(
        ts.loads("""
            protocol: agree-to-disagree
            believes ann: p:t
            believes bob: p:f
            wants ann -> bob: p:t
            ann: offer p:t
        """)
    )
    assert ts.check(trace).checks["awareness"] == "holds"

    def forgetful(state):
        """Ann has said what she does not believe, so Bob only imagines a disagreement."""
        return state._replace(beliefs=(0, state.beliefs[1]))

    [step] = trace.steps
    step = step._replace(before=forgetful(step.before), after=forgetful(step.after))
    [found] = ts.check(replace(trace, start=step.before, steps=(step,))).findings
    assert (found.check, found.verdict, found.agent, found.time) == ("awareness", "fails", "bob", 1)
