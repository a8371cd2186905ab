"""PPD's logic: valid rules of inference that are, on purpose, incomplete.

Each rule gives Horn clauses over the formulas that have come up and their parts. What follows is
kept up to date, so that a move costs only what it changes.

Modus ponens is a rule by default, and modus tollens is not:

>>> from trace_semantics.syntax.formulas import atom, implication
>>> p, q = atom("p"), atom("q")
>>> theory = Theory(DEFAULT_RULES).adding(implication(p, q))
>>> theory.adding(p).implies(q), theory.adding(p).dropping(p).implies(q)
(True, False)
>>> theory.adding(complement(q)).heard(complement(p)).implies(complement(p))
False
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from rpds import HashTrieMap, HashTrieSet, List

from ...syntax.formulas import Formula, complement

CONFLICT = Formula("")
"""Follows from a formula and its negation. It is the one atom that no transcript can name."""


class Clause(NamedTuple):
    premises: tuple[Formula, ...]
    conclusion: Formula


def _syllogisms(f: Formula) -> Iterator[Clause]:
    for part in f.parts:
        yield Clause((f, *(complement(other) for other in f.parts if other != part)), part)


def _double_negation(f: Formula) -> list[Clause]:
    inner = f.parts[0]
    return [Clause((f,), inner.parts[0]), Clause(inner.parts, f)] if inner.connective == "~" else []


RULES: Mapping[str, tuple[str, Callable[[Formula], Iterable[Clause]]]] = {
    "modus-ponens": ("->", lambda f: [Clause((f, f.parts[0]), f.parts[1])]),
    "and-introduction": ("&", lambda f: [Clause(f.parts, f)]),
    "and-elimination": ("&", lambda f: [Clause((f,), part) for part in f.parts]),
    "modus-tollens": (
        "->",
        lambda f: [Clause((f, complement(f.parts[1])), complement(f.parts[0]))],
    ),
    "or-introduction": ("|", lambda f: [Clause((part,), f) for part in f.parts]),
    "disjunctive-syllogism": ("|", _syllogisms),
    "double-negation": ("~", _double_negation),
}
"""Each rule's connective, and its instances for a formula with that connective."""
DEFAULT_RULES = ("modus-ponens", "and-introduction", "and-elimination")

Index: TypeAlias = "HashTrieMap[Formula, List[Clause]]"


def _filed(index: Index, formula: Formula, clause: Clause) -> Index:
    return index.insert(formula, index.get(formula, List()).push_front(clause))


class Theory(NamedTuple):
    """One player's commitments, with what follows from them."""

    rules: tuple[str, ...]
    held: HashTrieSet[Formula] = HashTrieSet()
    reasons: HashTrieMap[Formula, tuple[Formula, ...]] = HashTrieMap()
    """All that follows, each with the premises of one step that gives it."""
    fresh: HashTrieSet[Formula] = HashTrieSet()
    """What has come to follow since the game last looked, or was still to be conceded then."""
    known: HashTrieSet[Formula] = HashTrieSet()
    using: Index = HashTrieMap()
    giving: Index = HashTrieMap()

    def implies(self, formula: Formula) -> bool:
        """Only for a formula that it has `heard`."""
        return formula in self.reasons

    def heard(self, formula: Formula) -> Theory:
        """With the clauses for this formula."""
        known, using, giving = self.known, self.using, self.giving
        waiting, clauses = [formula], list[Clause]()
        for f in waiting:
            if f in known:
                continue
            known = known.insert(f)
            rules = (RULES[name] for name in self.rules)
            new = [c for sign, instances in rules if sign == f.connective for c in instances(f)]
            if f.connective == "~":
                new.append(Clause((f, *f.parts), CONFLICT))
            waiting += f.parts
            for clause in new:
                giving = _filed(giving, clause.conclusion, clause)
                for premise in clause.premises:
                    using = _filed(using, premise, clause)
                waiting += (*clause.premises, clause.conclusion)
            clauses += new
        return self._replace(known=known, using=using, giving=giving)._closed(clauses)

    def adding(self, formula: Formula) -> Theory:
        theory = self.heard(formula)._closed([Clause((), formula)])
        reasons = theory.reasons.insert(formula, ())
        return theory._replace(held=self.held.insert(formula), reasons=reasons)

    def dropping(self, formula: Formula) -> Theory:
        """Delete all that rested on the formula, then derive again what can be."""
        if formula not in self.held:
            return self.heard(formula)
        reasons, lost = self.reasons.remove(formula), [formula]
        for f in lost:
            for premises, conclusion in self.using.get(f, ()):
                if reasons.get(conclusion) == premises:
                    reasons = reasons.remove(conclusion)
                    lost.append(conclusion)
        rest = self._replace(held=self.held.remove(formula), reasons=reasons)
        return rest._closed([clause for f in lost for clause in self.giving.get(f, ())])

    def _closed(self, clauses: list[Clause]) -> Theory:
        reasons, fresh = self.reasons, self.fresh
        for premises, conclusion in clauses:
            if conclusion not in reasons and all(premise in reasons for premise in premises):
                reasons, fresh = reasons.insert(conclusion, premises), fresh.insert(conclusion)
                clauses += self.using.get(conclusion, ())
        return self._replace(reasons=reasons, fresh=fresh)

    def grounds(self, formula: Formula, *, every: bool = False) -> list[Formula]:
        """The commitments in one derivation of a formula, or in `every` step towards it."""
        found, seen = [formula], {formula}
        for f in found:
            steps = [c.premises for c in self.giving.get(f, ())] if every else [self.reasons[f]]
            for premises in steps:
                if all(map(self.implies, premises)):
                    found += [p for p in dict.fromkeys(premises) if p not in seen]
                    seen.update(premises)
        return [f for f in found if f in self.held]
