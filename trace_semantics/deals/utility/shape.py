"""What the form of a utility formula allows a search to skip."""

from functools import lru_cache
from typing import Any, NamedTuple

from .expression import TIME, Call, Expression, Formula, Table, Variable, leaves


class Shape(NamedTuple):
    """Facts that hold at every time. Each is claimed only where it is certain."""

    additive: bool
    """It is a sum with one part for each issue."""
    curved: frozenset[str]
    """The issues in which it is not a straight line."""
    steady: bool
    """Time only shifts and scales it, so that the same two outcomes stay its extremes."""


@lru_cache(maxsize=1024)
def shape(formula: Formula) -> Shape:
    mentions = list(leaves(formula.expression))
    tabled = frozenset(leaf.issue for leaf in mentions if isinstance(leaf, Table))
    if formula.weighted:
        # Most utilities are, and sympy takes longer to import than a whole check does to run.
        return Shape(True, tabled, True)
    issues: dict[Any, str] = {}
    expression = _to_sympy(formula.expression, issues)
    time = _to_sympy(TIME, issues)
    slopes = {symbol: expression.diff(symbol).free_symbols - {time} for symbol in issues}
    varying = expression.as_independent(*issues, as_Add=True)[1]
    return Shape(
        additive=all(issues[other] == issues[s] for s in issues for other in slopes[s]),
        curved=tabled | {issues[symbol] for symbol in issues if slopes[symbol]},
        steady=not issues or not varying.as_independent(*issues, as_Add=False)[1].has(time),
    )


def _to_sympy(expression: Expression, issues: dict[Any, str]) -> Any:
    """The same in sympy, noting each new symbol's issue. No user's text reaches sympy."""
    import sympy

    if isinstance(expression, Variable | Table):
        if expression.issue is None:
            return sympy.Symbol("t")
        known = [s for s in issues if issues[s] == expression.issue and s.name.startswith("x")]
        if known and isinstance(expression, Variable):
            return known[0]
        symbol = sympy.Symbol(f"{'x' if isinstance(expression, Variable) else 'w'}{len(issues)}")
        issues[symbol] = expression.issue
        return symbol
    if not isinstance(expression, Call):
        return sympy.Rational(*expression.as_integer_ratio())
    parts = [_to_sympy(argument, issues) for argument in expression.arguments]
    match expression.operation:
        case "sum":
            return sympy.Add(*parts)
        case "product":
            return sympy.Mul(*parts)
        case "negative":
            return -parts[0]
        case "float":
            return parts[0]
    # Left opaque: sympy would work out a power however large, and only its symbols matter here.
    return sympy.Function(expression.operation)(*parts)
