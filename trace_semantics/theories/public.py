"""Everyone's public theory, as one value that a move changes, and the disputes in it.

>>> from trace_semantics.syntax.formulas import atom
>>> dry = atom("dry")
>>> public = Public().after([Commitment("sam", dry)], 1)
>>> public = public.after([Commitment("bea", complement(dry))], 2)
>>> print(*public.disputes(["sam", "bea"]))
sam and bea openly disagree about dry, since time 2: sam holds it true, and bea false.
>>> public.after([Commitment("bea", dry, "concede")], 3).theory("bea")
{'dry': 't'}
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from rpds import HashTrieMap, HashTrieSet

from bilattice import Belnap, Fact, Proposition, Rule, Term, Theory

from ..dialogue.commitments import Commitment
from ..syntax import InputError, Scanner
from ..syntax.formulas import Formula, complement, plain
from ..syntax.terms import arguments
from .stance import Stance, is_rule, named, parts, sign, spoken, term_of

_SILENT = Stance()


class Held(NamedTuple):
    """An agent's value for a term, and the time since which it has not changed."""

    value: Belnap
    since: int


class Shift(NamedTuple):
    agent: str
    term: Formula
    old: Belnap
    new: Belnap


class Dispute(NamedTuple):
    """Two agents, in the dialogue's order, of whom the `proponent` holds t and the other f."""

    since: int
    term: Formula
    agents: tuple[str, ...]
    proponent: str

    def to_json(self) -> dict[str, Any]:
        return {"term": named(self.term), "agents": list(self.agents), "since": self.since}

    def __str__(self) -> str:
        x, y = self.agents
        when = f"time {self.since}" if self.since else "the start"
        sides = f"{self.proponent} holds it true, and {y if x == self.proponent else x} false"
        term = spoken(self.term)
        return f"{x} and {y} openly disagree about {term}, since {when}: {sides}."


_NOBODY: HashTrieMap[str, Held] = HashTrieMap()
_SIDES = Belnap.T, Belnap.F


def _taken(side: Belnap, holders: HashTrieMap[str, Held]) -> bool:
    return any(held.value is side for held in holders.values())


def _opposes(agent: str, value: Belnap, holders: HashTrieMap[str, Held]) -> bool:
    """Of a term in no dispute, on which all who take a side agree: so one speaks for them all."""
    sides = (held.value for a, held in holders.items() if a != agent and held.value in _SIDES)
    return value in _SIDES and next(sides, value) is not value


class Public(NamedTuple):
    stances: HashTrieMap[str, Stance] = HashTrieMap()
    values: HashTrieMap[Formula, HashTrieMap[str, Held]] = HashTrieMap()
    """For each term, those whose value is not u."""
    disputed: HashTrieSet[Formula] = HashTrieSet()
    shifts: tuple[Shift, ...] = ()
    """What the last commitments changed."""

    def stance(self, agent: str) -> Stance:
        return self.stances.get(agent, _SILENT)

    def value(self, agent: str, term: Formula) -> Belnap:
        return self.stance(agent).value(term)

    def after(self, commitments: Iterable[Commitment], time: int) -> Public:
        """The theories once one move has made these commitments."""
        stances, values, disputed, _ = self
        moved: dict[str, Stance] = {}
        touched: dict[tuple[str, Formula], None] = {}
        for agent, formula, how in commitments:
            stance = moved.get(agent) or self.stance(agent)
            lost, gained = list[Formula](), list[Formula]()
            if how in ("retract", "concede"):
                stance, lost = stance.losing(formula if how == "retract" else complement(formula))
            if how != "retract":
                stance, gained = stance.gaining(formula, time)
            moved[agent] = stance
            touched.update({(agent, term_of(literal)): None for literal in (*lost, *gained)})
        shifts = []
        for agent, term in touched:
            if (new := moved[agent].value(term)) is not (old := self.value(agent, term)):
                shifts.append(Shift(agent, term, old, new))
                own = values.get(term, _NOBODY)
                own = own.remove(agent) if new is Belnap.U else own.insert(agent, Held(new, time))
                values = values.insert(term, own) if own else values.remove(term)
                if term not in disputed:
                    if len(own) > 1 and _opposes(agent, new, own):
                        disputed = disputed.insert(term)
                elif old in _SIDES and not all(_taken(side, own) for side in _SIDES):
                    disputed = disputed.remove(term)
        return Public(stances.update(moved), values, disputed, tuple(shifts))

    def changed(
        self, before: Public, made: Iterable[Commitment]
    ) -> Iterator[tuple[str, str, Formula]]:
        """Who has `added` or `dropped` which commitment, by making these."""
        said = [(each.agent, plain(each.formula)) for each in made]
        for agent, formula in dict.fromkeys([*((a, complement(f)) for a, f in said), *said]):
            was, now = (formula in each.stance(agent).standing for each in (before, self))
            if was != now:
                yield agent, "added" if now else "dropped", formula

    def theory(self, agent: str) -> dict[str, str]:
        """As JSON values, by term."""
        terms = sorted((named(t), t) for t in set(map(term_of, self.stance(agent).held)))
        return {name: str(self.value(agent, term)) for name, term in terms}

    def as_theory(self, agent: str) -> Theory:
        """With the derivation of each conclusion."""
        sources = self.stance(agent).sources
        stated = sorted(sources, key=lambda part: (min(sources[part].values()), part))
        return Theory(map(_proposition, stated))

    def disputes(self, agents: Sequence[str]) -> list[Dispute]:
        """The oldest first. Each has run since the later of its two values last changed."""
        at = {agent: k for k, agent in enumerate(agents)}
        found = (
            Dispute(max(a.since, b.since), term, (x, y) if at[x] < at[y] else (y, x), x)
            for term in self.disputed
            for (x, a), (y, b) in product(self._side(term, Belnap.T), self._side(term, Belnap.F))
        )
        return sorted(found, key=lambda d: (d.since, named(d.term), [at[a] for a in d.agents]))

    def _side(self, term: Formula, value: Belnap) -> Iterator[tuple[str, Held]]:
        return (pair for pair in self.values[term].items() if pair[1].value is value)


Minds: TypeAlias = "HashTrieMap[str, HashTrieMap[Formula, Belnap]]"


def convinced(private: Minds, made: Iterable[Commitment]) -> Minds:
    """Private beliefs, once each agent believes what it has conceded."""
    for agent, formula, how in made:
        for part in parts(formula) if how in ("concede", "admit") else ():
            if not is_rule(part):
                own = private.get(agent, HashTrieMap())
                private = private.insert(agent, own.insert(term_of(part), sign(part)))
    return private


def of_values(values: Mapping[Formula, Belnap]) -> Theory:
    return Theory(Fact(_term(term), values[term]) for term in sorted(values))


def _term(term: Formula) -> Term:
    """An atom such as `safe(car)`, from a game whose terms have arguments, gets them back."""
    scanner = Scanner(name := named(term))

    def read(scanner: Scanner) -> Term:
        name = scanner.numeral() if scanner.at_number() else scanner.name()
        return Term(name, *arguments(scanner, read))

    with suppress(InputError):
        if (found := read(scanner)).arguments and scanner.at == len(name):
            return found
    return Term(name)


def _fact(literal: Formula) -> Fact:
    return Fact(_term(term_of(literal)), sign(literal))


def _proposition(part: Formula) -> Proposition:
    return Rule(_fact(part.parts[0]), _fact(part.parts[1])) if is_rule(part) else _fact(part)
