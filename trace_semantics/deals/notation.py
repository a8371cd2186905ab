"""Proposals as a transcript writes them, and as a program gives them."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from ..syntax import InputError, Scanner, quote, suggestion
from ..syntax.numbers import MAX_DIGITS, exact, numeral, simplest
from ..syntax.scanner import composed
from .proposal import (
    RESERVED,
    Domain,
    Issues,
    Proposal,
    Range,
    Stray,
    Terms,
    Value,
    show,
    show_domain,
    show_value,
)

_TOO_LONG = 10**MAX_DIGITS
_PLAIN = re.compile(r"([A-Za-z]\w*): (\d{1,15})(?:, (?=[A-Za-z])|(?=\}))", re.ASCII)
"""The usual term, a bare issue and a whole number, which is read at one stroke."""


def _misfit(issue: str, value: Value, domain: Domain) -> InputError:
    message = f"{show_value(value)} is not a value of {quote(issue)}"
    if not isinstance(domain, Range):
        return InputError(message, hint=suggestion(show_value(value), map(show_value, domain)))
    if isinstance(value, str):
        return InputError(message, hint=f"its values are the numbers {domain}, and this is text")
    if value in (widened := Range(domain.low, domain.high, continuous=True)):
        return InputError(message, hint=f"{domain} is the integers, and {widened} every number")
    return InputError(message, hint=f"its values are {show_domain(domain)}")


def _fitted(values: Mapping[str, Value], issues: Issues, *, whole: bool = True) -> Terms:
    if not whole and values.keys() < issues.keys():
        issues = {issue: issues[issue] for issue in values}
    if issues and values.keys() != issues.keys():
        for issue in values.keys() - issues.keys():
            raise InputError(f"{quote(issue)} is not an issue", hint=suggestion(issue, issues))
        missing = next(issue for issue in issues if issue not in values)
        raise InputError(f"this proposal gives no value for {quote(missing)}")
    for issue, domain in issues.items():
        if values[issue] not in domain:
            raise _misfit(issue, values[issue], domain)
    return Terms({issue: values[issue] for issue in issues or values})


def observed(values: Mapping[str, Value], issues: Issues) -> Terms:
    """An offer as a log has it, which is a `Stray` if it does not fit the issues."""
    try:
        return _fitted(values, issues)
    except InputError:
        return Stray({issue: values[issue] for issue in (*issues, *values) if issue in values})


def misfit(offer: Terms, issues: Issues) -> str | None:
    """Why an offer lies outside the issues, if it does."""
    try:
        _fitted(offer.values, issues)
    except InputError as error:
        return error.message
    return None


def show_offer(proposal: Proposal) -> str:
    """A proposal as `parse_offer` reads it back."""
    return f"{show(proposal)} (stray)" if type(proposal) is Stray else show(proposal)


def parse_offer(scanner: Scanner, issues: Issues, *, whole: bool = True) -> Proposal:
    """Read the proposal of a move. With `(stray)` after it, it need not fit the issues."""
    start = scanner.at
    if "stray" in scanner.text and scanner.take("{"):
        with suppress(InputError):
            terms = _parse_terms(scanner, start, {})
            if scanner.take("(") and scanner.keyword("stray") and scanner.take(")"):
                return observed(terms.values, issues)
        scanner.move_to(start)
    return parse_proposal(scanner, issues, whole=whole)


def parse_value(scanner: Scanner, issue: str, domain: Domain | None) -> Value:
    """Read a number or a name, which must be in the domain if there is one."""
    start = scanner.at
    value = scanner.number() if scanner.at_number() else scanner.name("a value")
    if domain is not None and value not in domain:
        error = _misfit(issue, value, domain)
        raise scanner.error(error.message, start, error.hint)
    return value


def parse_proposal(scanner: Scanner, issues: Issues, *, whole: bool = True) -> Proposal:
    """Read a name, or `{issue: value, …}`. With one issue declared, its value alone will do.

    Unless it has to be `whole`, it may leave issues out.
    """
    start = scanner.at
    if scanner.take("{"):
        return _parse_terms(scanner, start, issues, whole=whole)
    if len(issues) == 1:
        [(issue, domain)] = issues.items()
        return Terms({issue: parse_value(scanner, issue, domain)})
    if issues:
        form = ", ".join(f"{quote(issue)}: …" for issue in issues)
        raise scanner.expected("a value for each issue", f"write {{{form}}}")
    if (word := scanner.peek()) in RESERVED:
        raise scanner.expected("a proposal", f'{word} is a keyword: as a name, write "{word}"')
    return scanner.numeral() if scanner.at_number() else scanner.name("a proposal")


def _parse_terms(scanner: Scanner, start: int, issues: Issues, *, whole: bool = True) -> Terms:
    values: dict[str, Value] = {}
    while not values or not scanner.take("}"):
        if plain := _PLAIN.match(scanner.text, at := scanner.at):
            issue, number = plain[1], int(plain[2])
            if issue not in values and number in issues.get(issue, ()):
                values[issue], scanner.at = number, plain.end()
                continue
        issue = scanner.among("an issue", issues) if issues else scanner.name("an issue")
        if issue in values:
            raise scanner.error(f"{quote(issue)} is given twice", at)
        scanner.expect(":")
        values[issue] = parse_value(scanner, issue, issues.get(issue))
        if not scanner.comma(decimals=True) and not scanner.text.startswith("}", scanner.at):
            raise scanner.expected("',' or '}'")
    if [*values] == [*issues]:  # each was fitted as it was read
        return Terms(values)
    try:
        return _fitted(values, issues, whole=whole)
    except InputError as error:
        raise scanner.error(error.message, start, error.hint) from None


def to_value(value: Any) -> Value:
    """An issue's value from Python's. A float stands for the decimal that it prints as."""
    if type(value) is int and abs(value) < _TOO_LONG:
        return value
    if isinstance(value, str) and value:
        return composed(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        if abs(int(value)) >= _TOO_LONG:
            raise InputError(f"a number may have at most {MAX_DIGITS} digits")
        return int(value)
    if isinstance(value, Fraction):
        return simplest(value)
    if isinstance(value, Real | Decimal) and math.isfinite(value):
        try:
            return exact(str(value))
        except ValueError as error:
            raise InputError(str(error)) from None
    raise InputError(f"{value!r:.60} is neither a name nor a number")


def to_proposal(value: Any, issues: Issues, *, whole: bool = True) -> Proposal:
    """A proposal from a name, a mapping of issues to values, or the value of the only issue."""
    if isinstance(value, Terms):
        return _fitted(value.values, issues)
    if isinstance(value, Mapping) and value:
        parts = {composed(str(issue), issues): to_value(part) for issue, part in value.items()}
        return _fitted(parts, issues, whole=whole)
    name = to_value(value)
    if len(issues) > 1:
        raise InputError(f"{value!r:.60} does not give a value for each of {', '.join(issues)}")
    if issues:
        return _fitted(dict.fromkeys(issues, name), issues)
    return name if isinstance(name, str) else numeral(name)
