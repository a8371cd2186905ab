"""A utility formula as an expression, and its value for an outcome at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...syntax.numbers import Number
from ..proposal import Value
from .arithmetic import Undefined, apply


class Variable(NamedTuple):
    """A numeric issue, or the time if `issue` is `None`."""

    issue: str | None


class Table(NamedTuple):
    """What each value of an issue is worth."""

    issue: str
    worth: Mapping[Value, Number]


class Call(NamedTuple):
    operation: str
    arguments: tuple[Expression, ...]


Expression = Number | Variable | Table | Call
TIME = Variable(None)


class WeightedSum(NamedTuple):
    """A constant, multiples of numeric issues, and tables: the form of most utilities."""

    constant: Number = 0
    slopes: tuple[tuple[str, Number], ...] = ()
    tables: tuple[Table, ...] = ()

    def at(self, outcome: Mapping[str, Any]) -> Number:
        total, slopes, tables = self
        for issue, slope in slopes:
            total += slope * outcome[issue]
        for issue, worth in tables:
            total += worth[outcome[issue]]
        return total

    def mapped(self, operation: str, *others: Number) -> WeightedSum:
        def change(number: Number) -> Number:
            return apply(operation, [number, *others])

        slopes = tuple((issue, change(slope)) for issue, slope in self.slopes)
        tables = (Table(t.issue, {v: change(w) for v, w in t.worth.items()}) for t in self.tables)
        return WeightedSum(change(self.constant), slopes, tuple(tables))


@dataclass(frozen=True)
class Formula:
    """A formula's text and its expression. The text is never run."""

    text: str
    expression: Expression = field(compare=False, repr=False)

    @cached_property
    def weighted(self) -> WeightedSum | None:
        """The formula multiplied out, if it is a weighted sum."""
        try:
            return _weighted(self.expression)
        except Undefined:
            return None

    @cached_property
    def timeless(self) -> bool:
        return TIME not in leaves(self.expression)

    def lacks(self, outcome: Mapping[str, Value]) -> str | None:
        """An issue for which an outcome outside the declared ones has nothing to work with."""
        for leaf in leaves(self.expression):
            if leaf.issue is not None:
                value = outcome.get(leaf.issue, "")
                if value not in leaf.worth if isinstance(leaf, Table) else isinstance(value, str):
                    return leaf.issue
        return None

    def __call__(self, outcome: Mapping[str, Any], time: int) -> Number:
        if (weighted := self.weighted) is None:
            value: Number = _evaluate(self.expression, outcome, time)
            return value
        return weighted.at(outcome)


def _evaluate(expression: Any, outcome: Mapping[str, Any], time: int) -> Any:
    kind = type(expression)
    if kind is Call:
        arguments = [_evaluate(part, outcome, time) for part in expression.arguments]
        return apply(expression.operation, arguments)
    if kind is Variable:
        return time if expression.issue is None else outcome[expression.issue]
    return expression.worth[outcome[expression.issue]] if kind is Table else expression


def _weighted(expression: Expression) -> WeightedSum | None:
    if isinstance(expression, Variable):
        return None if expression.issue is None else WeightedSum(slopes=((expression.issue, 1),))
    if isinstance(expression, Table):
        return WeightedSum(tables=(expression,))
    if not isinstance(expression, Call):
        return WeightedSum(expression)
    parts = [part for part in map(_weighted, expression.arguments) if part is not None]
    if len(parts) < len(expression.arguments):
        return None
    if expression.operation == "sum":
        constant = apply("sum", [part.constant for part in parts])
        slopes = tuple(slope for part in parts for slope in part.slopes)
        return WeightedSum(constant, slopes, tuple(t for part in parts for t in part.tables))
    varying = [part for part in parts if part.slopes or part.tables]
    if expression.operation in ("negative", "product", "float") and len(varying) == 1:
        constants = (part.constant for part in parts if part is not varying[0])
        return varying[0].mapped(expression.operation, *constants)
    return None


def leaves(expression: Expression) -> Iterator[Variable | Table]:
    """Each mention of an issue or of the time."""
    if isinstance(expression, Call):
        for argument in expression.arguments:
            yield from leaves(argument)
    elif isinstance(expression, Variable | Table):
        yield expression
