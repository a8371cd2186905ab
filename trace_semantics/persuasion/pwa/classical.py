"""Classical logic through sympy. Expressions are built from the parse tree, never from text."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import Any

from ...syntax.formulas import Formula, complement

MAX_CLAUSES = 256

Clause = tuple[tuple[str, bool], ...]
"""A disjunction of atoms, each with its sign."""


def _expression(formula: Formula) -> Any:
    from sympy import And, Implies, Not, Or, Symbol

    if not formula.connective:
        return Symbol(formula.name)
    connective = {"~": Not, "&": And, "|": Or, "->": Implies}[formula.connective]
    return connective(*map(_expression, formula.parts))


def clause_counts(formula: Formula) -> tuple[int, int]:
    """At most how many clauses a formula has, and its negation, without working them out."""
    if not formula.connective:
        return 1, 1
    true, false = zip(*map(clause_counts, formula.parts), strict=True)
    match formula.connective:
        case "~":
            return false[0], true[0]
        case "&":
            return sum(true), prod(false)
        case "|":
            return prod(true), sum(false)
    return false[0] * true[1], true[0] + false[1]


@lru_cache(maxsize=1 << 12)
def clauses(formula: Formula) -> tuple[Clause, ...]:
    """The conjunctive normal form."""
    from sympy import And, Or, false, to_cnf, true

    def literal(part: Any) -> tuple[str, bool]:
        return (part.name, True) if part.is_Symbol else (part.args[0].name, False)

    normal = to_cnf(_expression(formula))
    if normal in (true, false):
        return () if normal == true else ((),)
    found = (tuple(sorted(map(literal, Or.make_args(c)))) for c in And.make_args(normal))
    return tuple(sorted(found))


def entails(premises: Iterable[Formula], conclusion: Formula) -> bool:
    from sympy import And, satisfiable

    return not satisfiable(And(*map(_expression, (*premises, complement(conclusion)))))
