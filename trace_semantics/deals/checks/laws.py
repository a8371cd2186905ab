"""Every check on a negotiation, in the order in which they are reported."""

from collections.abc import Iterator
from typing import Any

from ...category import Category, two_way_arrows, violations
from ...dialogue import Check, Finding, Trace
from ..stores.categories import forgetful, private_store, public_objects, rules, statements
from ..stores.statements import Statements
from . import pareto
from .bargaining import Judge, concluded


def checks(trace: Trace, *, every_step: bool = False) -> Iterator[Check]:
    protocol = rules(trace)
    judge = Judge(protocol)
    findings = [
        finding for step in trace.steps if step.move.act != "say" for finding in judge.hear(step)
    ]
    yield _category_laws(trace, judge, every_step)
    for name, judged in judge.judged.items():
        yield Check(name, tuple(finding for finding in findings if finding.check == name), judged)
    if result := ending(trace):
        yield from judge.closing(result, trace.state(), judge.statements)


def ending(trace: Trace) -> pareto.Result | None:
    """How the dialogue ended, if it did."""
    protocol, state = rules(trace), trace.state()
    end = protocol.ending(state, trace.transcript.end)
    if end is None or (step := trace.step_at(end.time)) is None:
        return None
    return concluded(protocol, state, end, step.move.line)


def _category_laws(trace: Trace, judge: Judge, every_step: bool) -> Check:
    """Proposition 1, by the code that checks anyone's categories."""
    findings = []
    for move in (step.move for step in (trace.steps if every_step else trace.steps[-1:])):
        for agent, final in judge.statements.items():
            record = statements(trace, agent, move.time) if every_step else final
            if fault := next(unlawful(trace, agent, move.time, record), None):
                rule, message = fault
                findings.append(
                    Finding(
                        "category-laws", "fails", rule, agent, move.time, move.line, (), message
                    )
                )
    return Check("category-laws", tuple(findings), trace.protocol.agents if trace.steps else ())


def unlawful(trace: Trace, agent: str, time: int, record: Statements) -> Iterator[tuple[str, str]]:
    forget = forgetful(public_objects(trace, agent, time), record)
    yield from _faults(forget.source, f"{agent}'s public store", "TS8")
    yield from _faults(forget.target, f"{agent}'s preferences", "TS8")
    for violation in violations(forget):
        yield "Proposition 1", f"Forgetting {agent}'s stamps is no functor: {violation.message}."
    del forget  # the stores of a long dialogue are large, so hold few at once
    yield from _faults(private_store(trace, agent, time), f"{agent}'s private store", "TS19")


def _faults(store: Category[Any], name: str, antisymmetry: str) -> Iterator[tuple[str, str]]:
    for violation in violations(store):
        yield "Proposition 1", f"In {name}, {violation.message}."
    for a, b in two_way_arrows(store):
        yield antisymmetry, f"In {name}, there are arrows both ways between {a} and {b}."
