"""Reading a utility formula."""

from ...syntax import Scanner, quote, suggestion
from ...syntax.numbers import Number
from ..notation import parse_value
from ..proposal import Issues, Range, Value, show_value, size, values
from .arithmetic import FUNCTIONS, Undefined, apply
from .expression import TIME, Call, Expression, Formula, Table, Variable


def parse_formula(scanner: Scanner, issues: Issues) -> Formula:
    """Read a formula over these issues. Constant parts are worked out, or refused, at once."""
    start, expression = scanner.at, _sum(scanner, issues)
    if not scanner.done:
        raise scanner.expected("an operator or the end of the formula", _operator_hint(scanner))
    return Formula(scanner.text[start : scanner.at].rstrip(), expression)


def _operator_hint(scanner: Scanner) -> str:
    if scanner.text.startswith(",", scanner.at):
        return "write a decimal with a point, and thousands with no separator"
    return "write a product with *, as in 2 * price"


def _call(scanner: Scanner, start: int, operation: str, *arguments: Expression) -> Expression:
    constants = [part for part in arguments if not isinstance(part, Variable | Table | Call)]
    if len(constants) < len(arguments):
        return Call(operation, arguments)
    try:
        return apply(operation, constants)
    except Undefined as error:
        raise scanner.error(f"this gives {error}", start) from None


def _sum(scanner: Scanner, issues: Issues) -> Expression:
    start, terms = scanner.at, [_product(scanner, issues)]
    while (minus := scanner.take("-")) or scanner.take("+"):
        term = _product(scanner, issues)
        terms.append(_call(scanner, start, "negative", term) if minus else term)
    return _call(scanner, start, "sum", *terms) if len(terms) > 1 else terms[0]


def _product(scanner: Scanner, issues: Issues) -> Expression:
    start, factors = scanner.at, [_factor(scanner, issues)]
    while (divide := scanner.take("/")) or scanner.take("*"):
        factor = _factor(scanner, issues)
        factors.append(_call(scanner, start, "inverse", factor) if divide else factor)
    return _call(scanner, start, "product", *factors) if len(factors) > 1 else factors[0]


def _factor(scanner: Scanner, issues: Issues) -> Expression:
    start = scanner.at
    if scanner.take("-"):
        with scanner.nested():
            return _call(scanner, start, "negative", _factor(scanner, issues))
    base = _atom(scanner, issues)
    if scanner.take("^") or scanner.take("**"):
        with scanner.nested():
            return _call(scanner, start, "power", base, _factor(scanner, issues))
    return base


def _atom(scanner: Scanner, issues: Issues) -> Expression:
    start = scanner.at
    if scanner.take("("):
        with scanner.nested():
            expression = _sum(scanner, issues)
        scanner.expect(")")
        return expression
    if scanner.at_number(hyphens=False):
        return scanner.number()
    name = scanner.name("a number, an issue or '('", hyphens=False)
    if name.lower() in FUNCTIONS and scanner.take("("):
        return _function(scanner, start, name.lower(), issues)
    if name == "t" and scanner.text[start] == "t":
        if "t" in issues:
            raise scanner.error("t is both the time and an issue", start, 'write "t" for the issue')
        return TIME
    if name not in issues:
        raise scanner.error(f"{quote(name)} is not an issue", start, _issue_hint(name, issues))
    if scanner.take("{"):
        return _table(scanner, start, name, issues)
    domain = issues[name]
    if not isinstance(domain, Range) and any(isinstance(value, str) for value in domain):
        hint = f"say what each is worth: {quote(name)}{{{show_value(domain[0])}: 0, …}}"
        raise scanner.error(f"the values of {quote(name)} are not numbers", start, hint)
    return Variable(name)


def _issue_hint(name: str, issues: Issues) -> str:
    for issue in issues:
        if issue.startswith(f"{name}-"):
            return f'- is minus in a formula, so write "{issue}" in quotes'
    return suggestion(name, issues) or "only a utility may name issues, each declared by `issue`"


def _function(scanner: Scanner, start: int, name: str, issues: Issues) -> Expression:
    with scanner.nested():
        arguments, first = [_sum(scanner, issues)], scanner.at
        if scanner.comma():
            arguments += scanner.listed(lambda: _sum(scanner, issues), decimals=True)
    many = name in ("min", "max")
    # max(0,1 - x) needs its one comma, which therefore is no decimal comma.
    scanner.require_plain_comma(first, decimals=len(arguments) > 2 or not many)
    scanner.expect(")")
    if (len(arguments) > 1) != many:
        raise scanner.error(f"{name} takes {'two or more values' if many else 'one value'}", start)
    return _call(scanner, start, name, *arguments)


def _table(scanner: Scanner, start: int, issue: str, issues: Issues) -> Table:
    domain, worth = issues[issue], dict[Value, Number]()

    def entry() -> None:
        at, value = scanner.at, parse_value(scanner, issue, domain)
        if value in worth:
            raise scanner.error(f"{show_value(value)} is given twice", at)
        scanner.expect(":")
        at, amount = scanner.at, _sum(scanner, issues)
        if isinstance(amount, Variable | Table | Call):
            raise scanner.error("a value's worth must be a number", at)
        worth[value] = amount

    if size(domain) is None:
        raise scanner.error(f"{quote(issue)} is continuous, so no table covers it", start)
    scanner.listed(entry, decimals=True)
    scanner.expect("}")
    for value in values(domain):
        if value not in worth:
            raise scanner.error(f"this does not say what {show_value(value)} is worth", start)
    return Table(issue, worth)
