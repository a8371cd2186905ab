"""The check `category-laws`: Proposition 1, by the code that checks anyone's categories."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...category import Category, two_way_arrows, violations
from ...category.laws import is_partial_order
from ...dialogue import Finding, Judgement, Observer, Referee, Trace
from ..stores.categories import (
    forgetful,
    private_from,
    proposals_ranked,
    public_objects,
    statements,
)
from ..stores.order import StatedOrder
from .bargaining import Stated


class Laws(Observer):
    """It judges only the stores at the end, unless the referee asks for every step."""

    acts = ()

    def __init__(self, name: str, referee: Referee) -> None:
        self.name, self.stated, self.every_step = name, referee.shared(Stated), referee.every_step

    def close(self, trace: Trace) -> Judgement:
        findings = []
        for move, *_ in trace.steps if self.every_step else trace.steps[-1:]:
            for agent, final in self.stated.statements.items():
                record = statements(trace, agent, move.time) if self.every_step else final
                for rule, message in islice(unlawful(trace, agent, move.time, record), 1):
                    where = agent, move.time, move.line
                    findings.append(Finding(self.name, "fails", rule, *where, (), message))
        return Judgement(self.name, tuple(findings), trace.protocol.agents if trace.steps else ())


def unlawful(trace: Trace, agent: str, time: int, record: StatedOrder) -> Iterator[tuple[str, str]]:
    others = proposals_ranked(trace, agent, time) if record.spoke_of_issues else ()
    forget = forgetful(public_objects(trace, agent, time), record, others)
    if not is_partial_order(public := forget.source):
        yield from _faults(public, f"{agent}'s public store", "TS8")
    if not is_partial_order(forget.target):
        yield from _faults(forget.target, f"{agent}'s preferences", "TS8")
    for violation in violations(forget):
        yield "Proposition 1", f"Forgetting {agent}'s stamps is no functor: {violation.message}."
    del forget  # the stores of a long dialogue are large, so hold few at once
    if not is_partial_order(private := private_from(trace, agent, time, lambda: public)):
        yield from _faults(private, f"{agent}'s private store", "TS19")


def _faults(store: Category[Any], name: str, antisymmetry: str) -> Iterator[tuple[str, str]]:
    for violation in violations(store):
        yield "Proposition 1", f"In {name}, {violation.message}."
    for a, b in two_way_arrows(store):
        yield antisymmetry, f"In {name}, there are arrows both ways between {a} and {b}."
