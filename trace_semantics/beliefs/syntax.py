"""Terms and propositions as a transcript writes them."""

from bilattice import Belnap, Fact, Proposition, Rule, Term, Variable
from bilattice.terms import facts, variables
from bilattice.theory import MAX_SIZE, require_sound

from ..syntax import Scanner, quote
from ..syntax.terms import arguments, is_variable

_VALUES = tuple(value.value for value in Belnap)
_CAPITAL = "a name that starts with a capital or _ is a variable, unless it is in quotes"


def _term(scanner: Scanner) -> Term:
    name = scanner.numeral() if scanner.at_number() else scanner.name("a term")
    return Term(name, *arguments(scanner, _argument))


def _argument(scanner: Scanner) -> Term | Variable:
    start, quoted, term = scanner.at, scanner.at_quote(), _term(scanner)
    if quoted or term.arguments or not is_variable(term.name):
        return term
    # As in Prolog, each _ is a variable of its own.
    return Variable(f"_{start}" if term.name == "_" else term.name)


def parse_term(scanner: Scanner) -> Term:
    """Read a term with no variables."""
    start, term = scanner.at, _term(scanner)
    for variable in variables(term):
        raise scanner.error(f"{variable} is a variable, and only rules have those", start, _CAPITAL)
    return term


def _value(scanner: Scanner) -> Belnap:
    scanner.expect(":", "a proposition ends with its value, as in safe:t")
    return Belnap(scanner.choice("t, f, u or i", _VALUES))


def _proposition(scanner: Scanner) -> Proposition:
    if not scanner.keyword("imp"):
        return Fact(_term(scanner), _value(scanner))
    scanner.expect("(", "a rule is imp(a:t, b:t):t")
    with scanner.nested():
        start, antecedent = scanner.at, _proposition(scanner)
        if isinstance(antecedent, Rule):
            hint = "for two conditions write imp(a:t, imp(b:t, c:t):t):t"
            raise scanner.error("an antecedent cannot be a rule", start, hint)
        scanner.expect(",")
        consequent = _proposition(scanner)
    scanner.expect(")")
    start = scanner.at
    if _value(scanner) is not Belnap.T:
        raise scanner.error("a rule has the value t", start)
    return Rule(antecedent, consequent)


def parse_proposition(scanner: Scanner) -> Proposition:
    """Read `term:value` or `imp(antecedent, consequent):t`."""
    start, proposition = scanner.at, _proposition(scanner)
    if any(fact.term.size > MAX_SIZE for fact in facts(proposition)):
        raise scanner.error(f"a term may have at most {MAX_SIZE} names", start)
    try:
        require_sound(proposition)
    except ValueError as error:
        raise scanner.error(str(error), start, _CAPITAL) from None
    return proposition


def show(item: Proposition | Term) -> str:
    """What the parsers here would read back."""
    if isinstance(item, Rule):
        return f"imp({show(item.antecedent)}, {show(item.consequent)}):t"
    if isinstance(item, Fact):
        return f"{show(item.term)}:{item.value}"
    inside = ", ".join(map(_show_argument, item.arguments))
    return quote(item.name, ("imp",)) + (inside and f"({inside})")


def _show_argument(argument: Term | Variable) -> str:
    if isinstance(argument, Variable):
        return argument.name
    text = show(argument)
    return f'"{text}"' if not argument.arguments and is_variable(text) else text
