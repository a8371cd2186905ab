"""A utility formula as a tree, and its value for an outcome at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..dialogue.numbers import Number
from .arithmetic import Undefined, apply
from .proposal import Value


class Variable(NamedTuple):
    """A numeric issue, or the time if `issue` is `None`."""

    issue: str | None


class Table(NamedTuple):
    """What each value of an issue is worth."""

    issue: str
    worth: Mapping[Value, Number]


class Call(NamedTuple):
    operation: str
    arguments: tuple[Tree, ...]


Tree = Number | Variable | Table | Call
TIME = Variable(None)


class WeightedSum(NamedTuple):
    """A constant, multiples of numeric issues, and tables: the form of most utilities."""

    constant: Number = 0
    slopes: tuple[tuple[str, Number], ...] = ()
    tables: tuple[Table, ...] = ()

    def mapped(self, operation: str, *others: Number) -> WeightedSum:
        def change(number: Number) -> Number:
            return apply(operation, [number, *others])

        slopes = tuple((issue, change(slope)) for issue, slope in self.slopes)
        tables = (Table(t.issue, {v: change(w) for v, w in t.worth.items()}) for t in self.tables)
        return WeightedSum(change(self.constant), slopes, tuple(tables))


@dataclass(frozen=True)
class Formula:
    """A formula's text and its tree. The text is never run."""

    text: str
    tree: Tree = field(compare=False, repr=False)

    @cached_property
    def weighted(self) -> WeightedSum | None:
        """The formula multiplied out, if it is a weighted sum."""
        try:
            return _weighted(self.tree)
        except Undefined:
            return None

    def __call__(self, outcome: Mapping[str, Any], time: int) -> Number:
        if self.weighted is None:
            value: Number = _evaluate(self.tree, outcome, time)
            return value
        total, slopes, tables = self.weighted
        for issue, slope in slopes:
            total += slope * outcome[issue]
        for issue, worth in tables:
            total += worth[outcome[issue]]
        return total


def _evaluate(tree: Any, outcome: Mapping[str, Any], time: int) -> Any:
    kind = type(tree)
    if kind is Call:
        return apply(tree.operation, [_evaluate(part, outcome, time) for part in tree.arguments])
    if kind is Variable:
        return time if tree.issue is None else outcome[tree.issue]
    return tree.worth[outcome[tree.issue]] if kind is Table else tree


def _weighted(tree: Tree) -> WeightedSum | None:
    if isinstance(tree, Variable):
        return None if tree.issue is None else WeightedSum(slopes=((tree.issue, 1),))
    if not isinstance(tree, Call):
        return WeightedSum(tables=(tree,)) if isinstance(tree, Table) else WeightedSum(tree)
    parts = [part for part in map(_weighted, tree.arguments) if part is not None]
    if len(parts) < len(tree.arguments):
        return None
    if tree.operation == "sum":
        constant = apply("sum", [part.constant for part in parts])
        slopes = tuple(slope for part in parts for slope in part.slopes)
        return WeightedSum(constant, slopes, tuple(t for part in parts for t in part.tables))
    varying = [part for part in parts if part.slopes or part.tables]
    if tree.operation in ("negative", "product", "float") and len(varying) == 1:
        return varying[0].mapped(
            tree.operation, *(p.constant for p in parts if p is not varying[0])
        )
    return None


def leaves(tree: Tree) -> Iterator[Variable | Table]:
    """Each mention of an issue or of the time."""
    if isinstance(tree, Call):
        for argument in tree.arguments:
            yield from leaves(argument)
    elif isinstance(tree, Variable | Table):
        yield tree
