"""What the readers of negotiation platforms share: their utility functions, as formulas."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from ...deals.language.moves import DealLanguage
from ...deals.language.setup import Setup, Vote
from ...deals.notation import to_value
from ...deals.proposal import Issues, Stray, Terms, Value, show_value
from ...deals.utility.arithmetic import Undefined
from ...deals.utility.expression import Formula
from ...deals.utility.formula import parse_formula
from ...deals.utility.private import Private
from ...dialogue import Protocol
from ...syntax import Declaration, InputError, Scanner, quote
from ...syntax.numbers import Number, numeral
from ..protocols import PROTOCOLS

Recorded = Mapping[Terms, float]
"""The utilities that a log gives for one agent."""


def number(value: Any) -> Number:
    if isinstance(found := to_value(value), str):
        raise InputError(f"{value!r:.60} is not a number")
    return found


def constant(value: Any) -> str:
    return numeral(number(value))


def variable(issue: str) -> str:
    """An issue's name, in quotes where a formula would take it for something else."""
    plain = issue.isidentifier() and issue != "t"
    return quote(issue, () if plain else (issue.lower(),))


def table(issue: str, worth: Iterable[tuple[Value, Any]]) -> str:
    entries = ", ".join(f"{show_value(value)}: {constant(amount)}" for value, amount in worth)
    return f"{variable(issue)}{{{entries}}}"


def formula(text: str, issues: Issues) -> Formula:
    return parse_formula(Scanner(text), issues)


def agrees(utility: Formula, recorded: Recorded, tolerance: float = 1e-9) -> bool:
    try:
        return all(
            math.isclose(utility(terms.values, 0), value, rel_tol=1e-9, abs_tol=tolerance)
            for terms, value in recorded.items()
            if not (type(terms) is Stray and utility.lacks(terms.values))
        )
    except Undefined:
        return False


def declared(agents: tuple[str, ...], lines: Iterable[tuple[str, str]]) -> Protocol:
    """The protocol of a game, from each declaration's keyword and the rest of its line."""
    return PROTOCOLS["latest-offer"].declare(
        agents, [Declaration(key, Scanner(text)) for key, text in lines]
    )


def latest_offer(
    agents: Iterable[str],
    issues: Issues,
    privates: Iterable[Private],
    vote: Vote = "unanimous",
    *,
    constrained: bool = False,
) -> Protocol:
    agents = tuple(agents)
    for name in (*agents, *issues):
        if not (isinstance(name, str) and name):
            raise InputError(f"{name!r:.60} cannot be the name of an agent or an issue")
    known = {private.agent: private for private in privates if private.utility}
    return PROTOCOLS["latest-offer"].speaking(
        DealLanguage("latest-offer", agents, Setup(issues, known, vote, constrained=constrained))
    )
