"""Clauses, indexed for the prover."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rpds import HashTrieMap, HashTrieSet

from bilattice.terms import Term, variables

from .clauses import Clause

_EMPTY: HashTrieSet[Clause] = HashTrieSet()


@lru_cache(maxsize=4096)
def keys(term: Term) -> tuple[Hashable, ...]:
    """The term's predicate, and each argument that is fully known."""
    predicate = term.name, len(term.arguments)
    known = ((predicate, n, x) for n, x in enumerate(term.arguments) if not any(variables(x)))
    return predicate, *known


def rule_key(head: Term) -> Hashable:
    return "<-", head.name, len(head.arguments)


@dataclass(frozen=True, eq=False)
class Theory:
    """Indexed clauses. Negated facts are left out, since only failure proves a negation."""

    index: HashTrieMap[Hashable, HashTrieSet[Clause]] = field(default_factory=HashTrieMap)

    def plus(self, clauses: Iterable[Clause]) -> Theory:
        index = self.index
        for key, clause in entries(clauses):
            index = index.insert(key, index.get(key, _EMPTY).insert(clause))
        return self if index is self.index else Theory(index)

    def minus(self, clauses: Iterable[Clause]) -> Theory:
        index = self.index
        for key, clause in entries(clauses):
            index = index.insert(key, index.get(key, _EMPTY).discard(clause))
        return Theory(index)

    def facts(self, goal: Term) -> Iterable[Clause]:
        """Those that may match."""
        return min((self.index.get(key, _EMPTY) for key in keys(goal)), key=len)

    def rules(self, goal: Term) -> Iterable[Clause]:
        return self.index.get(rule_key(goal), _EMPTY)


def entries(clauses: Iterable[Clause]) -> Iterator[tuple[Hashable, Clause]]:
    for clause in clauses:
        if clause.body:
            yield rule_key(clause.head), clause
        elif clause.is_fact:
            yield from ((key, clause) for key in keys(clause.stored_head))
