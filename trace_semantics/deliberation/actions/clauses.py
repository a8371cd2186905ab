"""Facts, negations and rules, over the terms of `bilattice`.

>>> from trace_semantics.syntax import Scanner
>>> parse_clause(Scanner("best(X) <- good(X), not(good(Y), beats(Y, X))"))
best(X) <- good(X), not(good(Y), beats(Y,X))
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count
from typing import cast

from bilattice.terms import Term, Variable, filled, variables

from ...syntax import Place, Scanner, quote
from ...syntax.errors import NOWHERE
from ...syntax.numbers import Number, exact, numeral
from ...syntax.terms import arguments, is_variable

Value = Term | Variable

NOT, UNKNOWN = "not", ""
"""The names of a negated conjunction, and of the value that a stored `_` stands for."""
BUILT_IN = {"sum": "sum(TOTAL,A,B)", "less": "less(SMALLER,LARGER)"}
MAX_SIZE, MAX_CONDITIONS = 100, 100
BLANK, OPTION = Variable("_"), Variable("X")

CAPITALS = 'a capital starts a variable; write a name in lower case or in "quotes"'


@lru_cache(maxsize=4096)
def number(value: Value) -> Number | None:
    if isinstance(value, Variable) or value.arguments or not value.name:
        return None
    try:
        return exact(value.name) if value.name.lstrip("-").replace(".", "").isdecimal() else None
    except ValueError:
        return None


def text(value: Value) -> str:
    """A term as a transcript has it."""
    if isinstance(value, Variable):
        return value.name
    name = value.name
    if name == UNKNOWN or number(value) is not None:
        return name or "_"
    if name == NOT:
        return f"not({', '.join(map(text, value.arguments))})"
    written = quote(name)
    if written == name and (is_variable(name) or Scanner(name).at_number()):
        written = f'"{name}"'
    return f"{written}({','.join(map(text, value.arguments))})" if value.arguments else written


def option_name(option: Term) -> str:
    return text(option) if option.arguments else option.name


def blanked(value: Value) -> Value:
    """The term with `_` for each variable and unknown value."""
    if isinstance(value, Variable) or value.name == UNKNOWN:
        return BLANK
    return Term(value.name, *map(blanked, value.arguments))


def opened(term: Term, fresh: Iterator[Value] | None = None) -> Term:
    """The term with a variable of its own, or the next fresh value, for each `_`."""
    values = fresh or (Variable(f"_ {n}") for n in count())

    def fill(part: Value) -> Value:
        if isinstance(part, Variable):
            return next(values) if part == BLANK else part
        return Term(part.name, *map(fill, part.arguments)) if part.arguments else part

    return Term(term.name, *map(fill, term.arguments)) if BLANK in variables(term) else term


def canonical(term: Term) -> Term:
    """The same for all terms that differ only in their variables' names."""
    names = dict.fromkeys(variables(term))
    return filled(term, {x: Variable(str(n)) for n, x in enumerate(names)}) if names else term


def atoms(conditions: Sequence[Value]) -> Iterator[Term]:
    """The conditions, from inside any negation."""
    for each in conditions:
        if isinstance(each, Term):
            yield from atoms(each.arguments) if each.name == NOT else (each,)


@dataclass(frozen=True, eq=False)
class Clause:
    """A rule, or with no body a literal. Variables' names make no difference to equality."""

    head: Term
    body: tuple[Term, ...] = ()
    place: Place = field(default=NOWHERE)

    def __repr__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return text(self.head) + (f" <- {', '.join(map(text, self.body))}" if self.body else "")

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Clause) and self._form == other._form)

    def __hash__(self) -> int:
        return hash(self._form)

    @cached_property
    def _form(self) -> Term:
        return canonical(opened(Term("<-", self.head, *self.body))) if self.body else self.head

    @cached_property
    def stored(self) -> Term:
        """Head and conditions for the prover. Each `_` of the head is a value like no other."""
        head = self.head
        if BLANK in variables(head):
            named = dict.fromkeys(x for x in variables(head) if x != BLANK)
            head = opened(head, (Term(UNKNOWN, f"{self._form} {n}", *named) for n in count()))
        return opened(Term("<-", head, *self.body))

    @property
    def stored_head(self) -> Term:
        return cast(Term, self.stored.arguments[0])

    @property
    def negative(self) -> bool:
        return self.head.name == NOT

    @property
    def is_fact(self) -> bool:
        return not self.body and not self.negative

    @property
    def atom(self) -> Term:
        """The head, from inside any negation. Its name is the literal's property."""
        return next(atoms([self.head]))

    @cached_property
    def option(self) -> Term | None:
        """What a literal is about: its first argument, if that is fully known."""
        first = next(iter(self.atom.arguments), BLANK)
        return first if isinstance(first, Term) and not any(variables(first)) else None

    @property
    def opposite(self) -> Clause:
        return Clause(self.atom if self.negative else Term(NOT, self.head))

    def about(self, option: Value) -> Clause:
        """The literal with another first argument."""
        if not (atom := self.atom).arguments:
            return self
        atom = Term(atom.name, option, *atom.arguments[1:])
        return Clause(Term(NOT, atom) if self.negative else atom)


def parse_value(scanner: Scanner) -> Value:
    if scanner.at_number():
        return Term(numeral(scanner.number()))
    start, quoted = scanner.at, scanner.at_quote()
    name = scanner.name("a name, a number or a variable")
    if name == NOT:
        raise scanner.error("not negates a condition, and cannot be a name", start)
    if not quoted and is_variable(name):
        if scanner.take("("):
            raise scanner.error(f"{name} is a variable, and takes no arguments", start, CAPITALS)
        return Variable(name)
    term = Term(name, *arguments(scanner, parse_value))
    if term.size > MAX_SIZE:
        raise scanner.error(f"a term may have at most {MAX_SIZE} parts", start)
    return term if term.arguments or (value := number(term)) is None else Term(numeral(value))


def _condition(scanner: Scanner) -> Term:
    start = scanner.at
    if scanner.keyword(NOT) or scanner.take("~") or scanner.take("\\+"):
        with scanner.nested():
            if not scanner.take("("):
                return Term(NOT, _condition(scanner))
            parts = scanner.listed(lambda: _condition(scanner))
        scanner.expect(")")
        return Term(NOT, *parts)
    term = parse_value(scanner)
    if isinstance(term, Variable) or number(term) is not None:
        compares = scanner.text.startswith(tuple("<>=+"), scanner.at) or scanner.peek() == "is"
        hint = f"arithmetic is {' and '.join(BUILT_IN.values())}" if compares else CAPITALS
        raise scanner.error(f"expected a property, found {text(term)}", start, hint)
    if term.name in BUILT_IN and len(term.arguments) != BUILT_IN[term.name].count(",") + 1:
        raise scanner.error(f"{term.name} is built in", start, f"write {BUILT_IN[term.name]}")
    return term


def parse_clause(scanner: Scanner, *, rules: bool = True) -> Clause:
    """A literal with no variable but `_`, or a rule."""
    start, head = scanner.at, _condition(scanner)
    body: list[Term] = []
    if scanner.take("<-") or scanner.take(":-"):
        if not rules:
            hint = "only the reasons of a since may be rules, each in brackets"
            raise scanner.error("expected a literal, found a rule", start, hint)
        body = scanner.listed(lambda: _condition(scanner))
        if len(list(atoms(body))) > MAX_CONDITIONS:
            raise scanner.error(f"a rule may have at most {MAX_CONDITIONS} conditions", start)
    clause = Clause(head, tuple(body), scanner.place(start))
    if clause.negative and (body or head.arguments != (clause.atom,)):
        message = "a rule cannot conclude a negation" if body else "a literal negates one fact"
        raise scanner.error(message, start)
    if clause.atom.name in BUILT_IN:
        raise scanner.error(f"{clause.atom.name} is built in, and can only be a condition", start)
    # Most likely a name with a capital, which would quietly match everything.
    known: set[Value] = {BLANK, *(x for condition in body for x in variables(condition))}
    known |= set(head.arguments[:1] if body else ())
    if free := next((x for x in variables(head) if x not in known), None):
        raise scanner.error(f"nothing gives the variable {free} a value", start, CAPITALS)
    return clause
