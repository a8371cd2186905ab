"""A theory that grows a proposition at a time, for a dialogue whose terms are not known ahead.

>>> from bilattice import Variable
>>> X, T = Variable("X"), Belnap.T
>>> said, _ = Closure().plus(Rule(Fact(Term("fast", X), T), Fact(Term("fun", X), T)))
>>> said.plus(Fact(Term("fast", "car"), T))[1]
[fast(car):t, fun(car):t]
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from rpds import HashTrieMap, HashTrieSet, List

from bilattice import Belnap, Fact, Proposition, Rule, Term
from bilattice.terms import facts, match, substituted, variables
from bilattice.theory import MAX_CONCLUSIONS, MAX_SIZE

from ..syntax import InputError

T = TypeVar("T")
Index: TypeAlias = "HashTrieMap[Term | str, List[T]]"


def _key(term: Term) -> Term | str:
    """A pattern is filed under its name."""
    return term.name if any(variables(term)) else term


def _filed(index: Index[T], key: Term | str, item: T) -> Index[T]:
    return index.insert(key, index.get(key, List()).push_front(item))


class Closure(NamedTuple):
    held: HashTrieSet[Proposition] = HashTrieSet()
    """Only t and f are kept, since i is both."""
    rules: Index[Rule] = HashTrieMap()
    """By antecedent."""
    terms: Index[Term] = HashTrieMap()
    """By name."""
    given: Index[Proposition] = HashTrieMap()
    """What was added, by the term that it concludes, and again by that term's name and `*`."""

    def value(self, term: Term) -> Belnap:
        t, f = (Fact(term, value) in self.held for value in (Belnap.T, Belnap.F))
        return Belnap.I if t and f else Belnap.T if t else Belnap.F if f else Belnap.U

    def holds(self, proposition: Proposition) -> bool:
        return all(half in self.held for half in _halves(proposition))

    def plus(self, proposition: Proposition) -> tuple[Closure, list[Proposition]]:
        """The closure with it, and all that is new."""
        *_, conclusion = facts(proposition)
        given = _filed(self.given, _key(conclusion.term), proposition)
        closure = self._replace(given=_filed(given, f"{conclusion.term.name} *", proposition))
        agenda, news = _halves(proposition), list[Proposition]()
        while agenda:
            if (new := agenda.pop()) not in closure.held:
                news.append(new)
                if len(news) > MAX_CONCLUSIONS or any(f.term.size > MAX_SIZE for f in facts(new)):
                    raise InputError(f"what follows from {proposition} does not end within limits")
                closure = closure._holding(new)
                agenda += (half for each in closure._following(new) for half in _halves(each))
        return closure, news

    def _holding(self, new: Proposition) -> Closure:
        held, rules, terms, given = self
        if isinstance(new, Rule):
            rules = _filed(rules, _key(new.antecedent.term), new)
        else:
            terms = _filed(terms, new.term.name, new.term)
        return Closure(held.insert(new), rules, terms, given)

    def _following(self, new: Proposition) -> Iterator[Proposition]:
        if isinstance(new, Rule):
            key = _key(new.antecedent.term)
            pairs = [(new, t) for t in (self.terms.get(key, ()) if isinstance(key, str) else [key])]
        else:
            keys = new.term, new.term.name
            pairs = [(rule, new.term) for each in keys for rule in self.rules.get(each, ())]
        for rule, term in pairs:
            binding = match(rule.antecedent.term, term)
            if binding is not None and self.holds(Fact(term, rule.antecedent.value)):
                yield substituted(rule.consequent, binding)


def _halves(proposition: Proposition) -> list[Proposition]:
    if isinstance(proposition, Rule):
        return [proposition]
    values = (v for v in (Belnap.T, Belnap.F) if proposition.value in (v, Belnap.I))
    return [Fact(proposition.term, value) for value in values]


def bearing_on(term: Term, *closures: Closure) -> list[Proposition]:
    """All that was added to them and could take part in a conclusion about a term."""
    goals, seen, found = [term], {term}, dict[Proposition, None]()
    for goal in goals:
        keys: list[Term | str] = [f"{goal.name} *"] if any(variables(goal)) else [goal, goal.name]
        for each in (p for closure in closures for key in keys for p in closure.given.get(key, ())):
            found[each] = None
            new = dict.fromkeys(fact.term for fact in facts(each) if fact.term not in seen)
            goals += new if isinstance(each, Rule) else ()
            seen.update(new if isinstance(each, Rule) else ())
    return list(found)
