"""PWA as the chapter words it: truth tables, every subset, and a recursive procedure."""

from functools import cache
from itertools import combinations
from math import inf

from trace_semantics.syntax.formulas import complement


def atoms(formula):
    return set().union(*map(atoms, formula.parts)) if formula.parts else {formula.name}


class Model:
    def __init__(self, setup):
        self.setup = setup
        known = [setup.topic, *(f for p in setup.players.values() for f in p.beliefs)]
        self.names = sorted(set().union(*map(atoms, known)))
        self.all = (1 << 2 ** len(self.names)) - 1
        for method in ("worlds", "supports", "defeaters", "defended"):
            setattr(self, method, cache(getattr(self, method)))

    def worlds(self, formula):
        if not formula.parts:
            at = self.names.index(formula.name)
            return sum(1 << w for w in range(2 ** len(self.names)) if w >> at & 1)
        first = self.worlds(formula.parts[0])
        return {
            "~": lambda: self.all ^ first,
            "&": lambda: self.meet(formula.parts),
            "|": lambda: self.all ^ self.meet(map(complement, formula.parts)),
            "->": lambda: self.all ^ first | self.worlds(formula.parts[1]),
        }[formula.connective]()

    def meet(self, formulas):
        worlds = self.all
        for formula in formulas:
            worlds &= self.worlds(formula)
        return worlds

    def supports(self, base, formula):
        found = []
        for size in range(len(base) + 1):
            for subset in map(frozenset, combinations(base, size)):
                worlds = self.meet(subset)
                proves = worlds and not worlds & ~self.worlds(formula)
                if proves and not any(other < subset for other in found):
                    found.append(subset)
        return found

    def strength(self, premises):
        return min((self.setup.levels.get(p, 1) for p in premises), default=inf)

    def defeaters(self, base, premises):
        attackers = (s for p in premises for s in self.supports(base, complement(p)))
        return {s for s in attackers if self.strength(s) >= self.strength(premises)}

    def defended(self, base, premises, accepted):
        return all(self.defeaters(base, d) & accepted for d in self.defeaters(base, premises))

    def meets(self, base, attitude, premises):
        if attitude in ("confident", "credulous"):
            return True
        if attitude in ("careful", "cautious"):
            level = self.strength(premises)
            return all(self.strength(d) == level for d in self.defeaters(base, premises))
        every = {premises, *(s for p in base for s in self.supports(base, complement(p)))}
        accepted = frozenset()
        while accepted != (more := frozenset(s for s in every if self.defended(base, s, accepted))):
            accepted = more
        return premises in accepted

    def base(self, agent, moves):
        held = set(self.setup.players[agent].beliefs)
        for speaker, act, content in moves:
            if act != "why" and (speaker == agent or self.setup.reasoning == "shared"):
                held |= content if isinstance(content, frozenset) else {content}
        return frozenset(held)

    def may(self, agent, which, formula, moves):
        base, attitude = self.base(agent, moves), getattr(self.setup.players[agent], which)
        return any(self.meets(base, attitude, s) for s in self.supports(base, formula))

    def dialogues(self, as_printed=False):
        """Each takes what to do `then`. A set's members go in the order of their text."""

        def make(choices, moves, following, then):
            if not (fresh := [move for move in choices if move not in moves]):
                yield from [moves] if as_printed else then(moves)
            for move in fresh:
                yield from following((*moves, move))

        def answer(x, y, p, moves, then):
            def finally_(moves):
                choices = [(y, "concede", p)] * self.may(y, "acceptance", p, moves)
                return make(choices, moves, then, then)

            def each(members, moves):
                if not members:
                    return finally_(moves)
                return answer(x, y, members[0], moves, lambda m: each(members[1:], m))

            def defend(moves):
                choices = [(x, "claim", s) for s in self.supports(self.base(x, moves), p)]
                return make(choices, moves, lambda m: each(sorted(m[-1][2], key=str), m), finally_)

            if self.may(y, "acceptance", p, moves):
                return make([(y, "concede", p)], moves, then, then)
            if self.may(y, "assertion", q := complement(p), moves):
                return make([(y, "claim", q)], moves, lambda m: answer(y, x, q, m, then), then)
            return make([(y, "why", p)], moves, defend, then)

        (white, black), topic = self.setup.players, self.setup.topic
        if not self.may(white, "assertion", topic, ()):
            return {()}
        return set(answer(white, black, topic, ((white, "claim", topic),), lambda m: [m]))
