"""Theories: what follows from some propositions, and why.

>>> from bilattice import Belnap
>>> T, F = Belnap.T, Belnap.F
>>> rain, wet = Term("rain"), Term("wet")
>>> theory = Theory([Fact(rain, T), Rule(Fact(rain, T), Fact(wet, T)), Fact(wet, F)])
>>> print(theory.derivation(Fact(wet, Belnap.I)))
wet:i
  wet:f
  wet:t
    imp(rain:t, wet:t):t
    rain:t
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import reduce
from heapq import heappop, heappush
from typing import Any, NamedTuple

from .structure import FOUR, Bilattice
from .terms import Fact, Proposition, Rule, Term, facts, match, substituted, variables

MAX_SIZE = 100
MAX_CONCLUSIONS = 50_000


class EndlessClosure(ValueError):
    """The closure passed a limit, as it must if it never ends. `rule` was being applied."""

    def __init__(self, rule: Rule, problem: str) -> None:
        super().__init__(f"the closure does not end within its limits: {rule} {problem}")
        self.rule, self._problem = rule, problem

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rule, self._problem), vars(self)


class Derivation(NamedTuple):
    """A conclusion and what it follows from: a rule and a fact, some facts joined, or nothing."""

    conclusion: Proposition
    premises: tuple[Derivation, ...] = ()

    def __str__(self) -> str:
        lines, seen, stack = [], set[Proposition](), [(0, self)]
        while stack:
            depth, (conclusion, premises) = stack.pop()
            again = conclusion in seen and premises
            lines.append(f"{'  ' * depth}{conclusion}{' (as above)' if again else ''}")
            stack += () if again else [(depth + 1, premise) for premise in reversed(premises)]
            seen.add(conclusion)
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Derivation of {self.conclusion}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # As a flat list, premises first, since a long chain would overflow the stack.
        steps, places, stack = list[_Step](), dict[int, int](), [self]
        while stack:
            if waiting := [each for each in stack[-1].premises if id(each) not in places]:
                stack += waiting
            elif id(step := stack.pop()) not in places:
                places[id(step)] = len(steps)
                steps.append((step.conclusion, [places[id(each)] for each in step.premises]))
        return _linked, (steps,)


_Step = tuple[Proposition, list[int]]


def _linked(steps: Iterable[_Step]) -> Derivation:
    made: list[Derivation] = []
    for conclusion, premises in steps:
        made.append(Derivation(conclusion, tuple(made[place] for place in premises)))
    return made[-1]


class Application(NamedTuple):
    """A rule, a fact that meets its antecedent, and what the two give."""

    rule: Rule
    fact: Fact
    conclusion: Proposition


def require_sound(proposition: Proposition, over: Bilattice[Any] = FOUR) -> None:
    """`ValueError`, unless a theory can hold the proposition."""
    *conditions, conclusion = facts(proposition)
    for fact in (*conditions, conclusion):
        if fact.value not in over.values:
            raise ValueError(f"{fact.value!r} is not a value of this bilattice")
    for fact in conditions:
        if fact.value == over.knowledge.bottom and any(variables(fact.term)):
            raise ValueError(f"{fact} holds of everything, so it cannot give a variable a value")
    bound = {variable for fact in conditions for variable in variables(fact.term)}
    for variable in variables(conclusion.term):
        if variable not in bound:
            where = "no antecedent gives it a value" if conditions else "only rules have those"
            raise ValueError(f"{variable} is a variable, and {where}")


class Theory:
    """cl(propositions): each term has the join of what is held about it, and rules run forward."""

    def __init__(self, propositions: Iterable[Proposition] = (), over: Bilattice[Any] = FOUR):
        self.over, self.given = over, tuple(dict.fromkeys(propositions))
        for proposition in self.given:
            require_sound(proposition, over)
        self._values: dict[Term, Hashable] = {}
        self._held = defaultdict[Term, list[Derivation]](list)
        self._rules: dict[Rule, Derivation] = {}
        self._applications: dict[tuple[Rule, Term], Application] = {}
        self._close()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.given, self.over)  # its derivations share too much to list

    @property
    def values(self) -> Mapping[Term, Any]:
        """Each term about which something is known."""
        return self._values

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(self._rules)

    @property
    def applications(self) -> tuple[Application, ...]:
        """Every way in which a rule applies, even to give what was known."""
        return tuple(self._applications.values())

    @property
    def consistent(self) -> bool:
        """Whether no value says more than its conflation; with none, whether no value is ⊤."""
        order, conflation = self.over.knowledge, self.over.conflation
        if conflation is None:
            return order.top not in self._values.values()
        return all(order.leq(value, conflation[value]) for value in self._values.values())

    def value(self, term: Term) -> Any:
        return self._values.get(term, self.over.knowledge.bottom)

    def derivation(self, proposition: Proposition) -> Derivation:
        """How the proposition follows from those given; `KeyError` if it does not."""
        if proposition not in self:
            raise KeyError(proposition)
        if isinstance(proposition, Rule):
            return self._rules[proposition]
        order, used = self.over.knowledge, list(self._held.get(proposition.term, ()))
        for step in reversed(list(used)):
            others = [other for other in used if other is not step]
            if order.leq(proposition.value, reduce(order.join, map(_value, others), order.bottom)):
                used = others
        same = len(used) == 1 and used[0].conclusion == proposition
        return used[0] if same else Derivation(proposition, tuple(used))

    def __contains__(self, proposition: Proposition) -> bool:
        if isinstance(proposition, Rule):
            return proposition in self._rules
        return self.over.knowledge.leq(proposition.value, self.value(proposition.term))

    def __iter__(self) -> Iterator[Proposition]:
        """The strongest fact about each term, and then the rules."""
        yield from (Fact(term, value) for term, value in self._values.items())
        yield from self._rules

    def __or__(self, more: Iterable[Proposition]) -> Theory:
        return Theory((*self.given, *more), self.over)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Theory) and (self.over, set(self)) == (other.over, set(other))

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return f"Theory({list(self)})"

    def _repr_svg_(self) -> str:
        from .hasse import listed

        return listed([*map(str, self)] or ["nothing is known"])

    def _close(self) -> None:
        # Terms larger than any given go first, so a rule that makes them grow is soon caught.
        agenda = [(0, number, Derivation(given)) for number, given in enumerate(self.given)]
        index, largest = _Index(), max(map(_size, self.given), default=0)
        while agenda:
            step = heappop(agenda)[2]
            if not self._learn(step):
                continue
            for rule, term in index.meetings(step.conclusion):
                if conclusion := self._apply(rule, term):
                    growth = max(0, _size(conclusion.conclusion) - largest)
                    number = len(self.given) + len(self._applications)
                    heappush(agenda, (-growth, number, conclusion))

    def _learn(self, step: Derivation) -> bool:
        proposition = step.conclusion
        if proposition in self:
            return False
        if isinstance(proposition, Rule):
            self._rules[proposition] = step
        else:
            term = proposition.term
            self._values[term] = self.over.knowledge.join(self.value(term), proposition.value)
            self._held[term].append(step)
        return True

    def _apply(self, rule: Rule, term: Term) -> Derivation | None:
        fact = Fact(term, rule.antecedent.value)
        if (rule, term) in self._applications or fact not in self:
            return None
        if (binding := match(rule.antecedent.term, term)) is None:
            return None
        conclusion = substituted(rule.consequent, binding)
        if _size(conclusion) > MAX_SIZE:
            raise EndlessClosure(rule, f"builds a term of more than {MAX_SIZE} names")
        if len(self._applications) >= MAX_CONCLUSIONS:
            raise EndlessClosure(rule, f"takes it past {MAX_CONCLUSIONS:,} conclusions")
        self._applications[rule, term] = Application(rule, fact, conclusion)
        return Derivation(conclusion, (self._rules[rule], self.derivation(fact)))


class _Index:
    """Which rules and terms could meet: a ground antecedent by itself, another by its name."""

    def __init__(self) -> None:
        self.rules = defaultdict[Term | str, list[Rule]](list)
        self.terms = defaultdict[str, dict[Term, None]](dict)

    def meetings(self, new: Proposition) -> list[tuple[Rule, Term]]:
        if isinstance(new, Fact):
            self.terms[new.term.name][new.term] = None
            return [(r, new.term) for key in (new.term, new.term.name) for r in self.rules[key]]
        pattern = new.antecedent.term
        if any(variables(pattern)):
            self.rules[pattern.name].append(new)
            return [(new, term) for term in self.terms[pattern.name]]
        self.rules[pattern].append(new)
        return [(new, pattern)]


def _value(step: Derivation) -> Hashable:
    assert isinstance(step.conclusion, Fact)
    return step.conclusion.value


def _size(proposition: Proposition) -> int:
    return max(fact.term.size for fact in facts(proposition))
