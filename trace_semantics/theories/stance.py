"""One agent's standing commitments, and the literals that follow from them.

>>> from trace_semantics.syntax.formulas import atom, implication
>>> rain, wet = atom("rain"), atom("wet")
>>> stance, _ = Stance().gaining(implication(rain, wet), 1)
>>> stance, changed = stance.gaining(rain, 2)
>>> changed, stance.value(wet), stance.evidence(wet)
([<rain>, <wet>], t, (1, 2))
>>> stance.losing(rain)[0].value(wet)
u

A *literal* here is a term or its negation. Each remembers one premise, so a retraction looks again
only at what rested on it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from rpds import HashTrieMap

from bilattice import Belnap

from ..syntax.formulas import Formula, complement, plain

Index: TypeAlias = "HashTrieMap[Formula, HashTrieMap[Formula, int]]"
"""For each formula some others, each with a time."""
_NONE: HashTrieMap[Formula, int] = HashTrieMap()
_APPLIED = re.compile(r'[\w-]+\((?:[^\s"]|(?<=,) |"[^"]*")*\)')
_VALUES = (Belnap.U, Belnap.F), (Belnap.T, Belnap.I)


def term_of(literal: Formula) -> Formula:
    return literal.parts[0] if literal.connective == "~" else literal


def sign(literal: Formula) -> Belnap:
    """The value that a literal gives its term."""
    return Belnap.F if literal.connective == "~" else Belnap.T


def by_name(values: Mapping[Formula, Belnap]) -> dict[str, str]:
    """As JSON values, in the order of the alphabet."""
    return dict(sorted((named(term), str(value)) for term, value in values.items()))


def named(term: Formula) -> str:
    """A term as JSON and tables have it: an atom needs no quotes."""
    return str(term) if term.connective else term.name


def spoken(term: Formula) -> str:
    """A formula within a sentence of ours.

    A curly quotation mark needs no backslash there, and a term of a belief game no quotes.

    >>> from trace_semantics.syntax.formulas import atom
    >>> print(spoken(complement(atom("is_a(car, safe)"))), spoken(atom("It is safe (mostly)")))
    ~is_a(car, safe) "It is safe (mostly)"
    """
    if _APPLIED.fullmatch(name := term_of(term).name) and not term_of(term).connective:
        return term.connective + name
    return re.sub(r"(\\\\)|\\([‘’“”])", r"\1\2", str(term))


def is_rule(part: Formula) -> bool:
    """Whether it is an implication between atoms or their negations."""
    return part.connective == "->" and not any(term_of(plain(p)).connective for p in part.parts)


def parts(formula: Formula) -> Iterator[Formula]:
    """The literals and rules that a formula gives."""
    formula = plain(formula)
    if formula.connective == "&":
        for each in formula.parts:
            yield from parts(each)
    else:
        yield Formula("->", tuple(map(plain, formula.parts))) if is_rule(formula) else formula


def _with(index: Index, key: Formula, item: Formula, time: int) -> Index:
    return index.insert(key, index.get(key, _NONE).insert(item, time))


def _without(index: Index, key: Formula, item: Formula) -> Index:
    rest = index[key].remove(item)
    return index.insert(key, rest) if rest else index.remove(key)


def _oldest_first(index: Index, key: Formula) -> list[Formula]:
    """So that the evidence is the same in every run."""
    found = index.get(key)
    return [item for _, item in sorted((t, item) for item, t in found.items())] if found else []


class Stance(NamedTuple):
    """`gaining` and `losing` also return the literals that may have come or gone."""

    standing: HashTrieMap[Formula, int] = _NONE
    sources: Index = HashTrieMap()
    """For each literal or rule, the standing commitments of which it is a part."""
    consequents: Index = HashTrieMap()
    antecedents: Index = HashTrieMap()
    held: HashTrieMap[Formula, Formula | None] = HashTrieMap()
    """Each literal that follows, with its premise unless it was stated."""

    def value(self, term: Formula) -> Belnap:
        return _VALUES[term in self.held][complement(term) in self.held]

    def gives(self, formula: Formula) -> bool:
        """Whether the theory holds every part of a formula."""
        return all(part in self.held or part in self.sources for part in parts(formula))

    def denial(self, formula: Formula) -> Formula | None:
        """The complement of a formula, or of a part of it, if the theory holds that."""
        return next(filter(self.gives, map(complement, (plain(formula), *parts(formula)))), None)

    def evidence(self, formula: Formula) -> tuple[int, ...]:
        """The times of some moves from which a held formula follows."""
        used = []
        for part in parts(formula):
            while (premise := self.held.get(part)) is not None:
                used.append(Formula("->", (premise, part)))
                part = premise
            used.append(part)
        return tuple(sorted({min(self.sources[part].values()) for part in used} - {0}))

    def gaining(self, formula: Formula, time: int) -> tuple[Stance, list[Formula]]:
        if (formula := plain(formula)) in self.standing:
            return self, []
        standing, sources, consequents, antecedents, held = self
        news: list[tuple[Formula, Formula | None]] = []
        for part in parts(formula):
            sources = _with(sources, part, formula, time)
            if is_rule(part):
                premise, conclusion = part.parts
                consequents = _with(consequents, premise, conclusion, time)
                antecedents = _with(antecedents, conclusion, premise, time)
                news += [(conclusion, premise)] if premise in held else []
            elif part not in held:
                news.insert(0, (part, None))
            elif held[part] is not None:
                held = held.insert(part, None)
        stance = Stance(standing.insert(formula, time), sources, consequents, antecedents, held)
        return stance._deriving(news)

    def losing(self, formula: Formula) -> tuple[Stance, list[Formula]]:
        if (formula := plain(formula)) not in self.standing:
            return self, []
        standing, sources, consequents, antecedents, held = self
        doubted = []
        for part in dict.fromkeys(parts(formula)):
            if part in (sources := _without(sources, part, formula)):
                continue
            premise, conclusion = part.parts if is_rule(part) else (None, part)
            if premise is not None:
                consequents = _without(consequents, premise, conclusion)
                antecedents = _without(antecedents, conclusion, premise)
            if conclusion in held and held[conclusion] == premise:
                doubted.append(conclusion)
        for literal in doubted:
            held = held.discard(literal)
            doubted += (c for c in _oldest_first(consequents, literal) if held.get(c) == literal)
        rescued = [(c, p) for c in doubted for p in _oldest_first(antecedents, c) if p in held]
        stance = Stance(standing.remove(formula), sources, consequents, antecedents, held)
        return stance._deriving([*rescued])[0], doubted

    def _deriving(self, news: list[tuple[Formula, Formula | None]]) -> tuple[Stance, list[Formula]]:
        """Apply the rules forward from some literals, each with its premise."""
        held, added = self.held, []
        for literal, premise in news:
            if literal not in held:
                held = held.insert(literal, premise)
                added.append(literal)
                news += ((each, literal) for each in _oldest_first(self.consequents, literal))
        return self._replace(held=held) if added else self, added
