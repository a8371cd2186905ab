"""Terms, and the propositions made of them: facts and rules.

>>> pattern = Term("is_a", Variable("X"), "ferrari")
>>> match(pattern, Term("is_a", "this_car", "ferrari"))
{X: this_car}
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Variable:
    name: str

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, init=False)
class Term:
    """A name and its arguments, of which a string stands for a constant."""

    name: str
    arguments: tuple[Term | Variable, ...]

    def __init__(self, name: str, *arguments: Term | Variable | str) -> None:
        parts = tuple(Term(part) if isinstance(part, str) else part for part in arguments)
        vars(self).update(name=name, arguments=parts, _hash=hash((name, parts)))

    def __hash__(self) -> int:
        return vars(self)["_hash"]  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[type[Term], tuple[object, ...]]:
        return Term, (self.name, *self.arguments)  # a hash does not carry to another process

    def __repr__(self) -> str:
        inside = ", ".join(map(repr, self.arguments))
        return f"{self.name}({inside})" if inside else self.name

    @cached_property
    def size(self) -> int:
        """How many names and variables it takes to write."""
        return 1 + sum(part.size if isinstance(part, Term) else 1 for part in self.arguments)


@dataclass(frozen=True)
class Fact:
    """`term:value`: the term has at least this value, in the knowledge order."""

    term: Term
    value: Hashable

    def __repr__(self) -> str:
        return f"{self.term}:{self.value}"


@dataclass(frozen=True, eq=False)
class Rule:
    """`imp(antecedent, consequent):t`. Rules that differ only in their variables' names are equal.

    A rule with several conditions has another rule as its consequent.
    """

    antecedent: Fact
    consequent: Fact | Rule

    def __repr__(self) -> str:
        return f"imp({self.antecedent}, {self.consequent}):t"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._form == other._form

    def __hash__(self) -> int:
        return hash(self._form)

    @cached_property
    def _form(self) -> tuple[Fact, ...]:
        names = dict.fromkeys(x for fact in facts(self) for x in variables(fact.term))
        numbered = {name: Variable(str(number)) for number, name in enumerate(names)}
        return tuple(facts(substituted(self, numbered)))


Proposition = Fact | Rule
Binding = Mapping[Variable, Term | Variable]


def facts(proposition: Proposition) -> Iterator[Fact]:
    """Its conditions in order, and then its conclusion."""
    while isinstance(proposition, Rule):
        yield proposition.antecedent
        proposition = proposition.consequent
    yield proposition


def variables(term: Term | Variable) -> Iterator[Variable]:
    if isinstance(term, Variable):
        yield term
    else:
        for argument in term.arguments:
            yield from variables(argument)


def match(pattern: Term, ground: Term) -> dict[Variable, Term | Variable] | None:
    """The values of the pattern's variables that make it the ground term, if there are any."""
    binding: dict[Variable, Term | Variable] = {}

    def fits(part: Term | Variable, value: Term | Variable) -> bool:
        if isinstance(part, Variable):
            return binding.setdefault(part, value) == value
        return (
            isinstance(value, Term)
            and (part.name, len(part.arguments)) == (value.name, len(value.arguments))
            and all(map(fits, part.arguments, value.arguments))
        )

    return binding if fits(pattern, ground) else None


def filled(term: Term, binding: Binding) -> Term:
    """The term with values for its variables."""
    if not term.arguments:
        return term
    parts = (
        filled(x, binding) if isinstance(x, Term) else binding.get(x, x) for x in term.arguments
    )
    return Term(term.name, *parts)


def substituted(proposition: Proposition, binding: Binding) -> Proposition:
    if isinstance(proposition, Fact):
        return Fact(filled(proposition.term, binding), proposition.value)
    antecedent = Fact(filled(proposition.antecedent.term, binding), proposition.antecedent.value)
    return Rule(antecedent, substituted(proposition.consequent, binding))
