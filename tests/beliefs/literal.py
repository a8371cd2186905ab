"""The agree-to-disagree game, written down as it is defined. It shares no code with the package.

A term is a name or a tuple `(functor, *arguments)`, and a capital starts a variable. A proposition
is `(term, value)`; a rule is one whose term is `("imp", antecedent, consequent)`. A theory is the
frozenset of all its propositions, except those with the value u, which every theory has.
"""

import re
from collections import Counter
from itertools import combinations, permutations
from typing import NamedTuple

EMPTY = frozenset()


def read(text):
    """A term or a proposition from its text, as nested tuples."""
    tokens = [None, *reversed(re.findall(r"\w+|\S", text))]

    def item():
        term = tokens.pop()
        if tokens[-1] == "(":
            term = (term,)
            while tokens.pop() != ")":
                term += (item(),)
        if tokens[-1] == ":":
            tokens.pop()
            return Proposition(term, tokens.pop())
        return term

    return item()


class Proposition(NamedTuple):
    term: object
    value: str


def show(item):
    if isinstance(item, Proposition):
        return f"{show(item.term)}:{item.value}"
    return item if isinstance(item, str) else f"{item[0]}({', '.join(map(show, item[1:]))})"


def match(pattern, item, bound):
    """The bindings that make the pattern the item, or None."""
    if isinstance(pattern, str):
        if pattern[0].isupper():
            return {**bound, pattern: item} if bound.get(pattern, item) == item else None
        return bound if pattern == item else None
    if type(pattern) is not type(item) or len(pattern) != len(item):
        return None
    for part, other in zip(pattern, item, strict=True):
        if (bound := match(part, other, bound)) is None:
            return None
    return bound


def substitute(item, bound):
    if isinstance(item, str):
        return bound.get(item, item)
    parts = [substitute(part, bound) for part in item]
    return Proposition(*parts) if isinstance(item, Proposition) else tuple(parts)


def consequences(theory):
    for term, value in theory:
        if value == "i":
            yield from (Proposition(term, "t"), Proposition(term, "f"))
        if value == "t" and (term, "f") in theory:
            yield Proposition(term, "i")
        if value == "t" and isinstance(term, tuple) and term[0] == "imp":
            _, antecedent, consequent = term
            if antecedent.value == "u":
                yield consequent
            for fact in theory:
                if (bound := match(antecedent, fact, {})) is not None:
                    yield substitute(consequent, bound)


def cl(propositions):
    theory = frozenset(p for p in propositions if p.value != "u")
    while new := {p for p in consequences(theory) if p.value != "u"} - theory:
        theory |= new
    return theory


def holds(p, theory):
    return p.value == "u" or p in theory


def strongest(theory, term):
    return next((value for value in "itf" if (term, value) in theory), "u")


def consistent(theory):
    return all(p.value != "i" for p in theory)


def disagree(one, other, term):
    return {strongest(one, term), strongest(other, term)} == {"t", "f"}


def arguments(p, given, pool, minimal=True):
    """The subsets of the pool from which, with what is given, p follows."""
    found = []
    for size in range(len(pool) + 1):
        for subset in map(frozenset, combinations(pool, size)):
            if not (minimal and any(small < subset for small in found)) and p in cl(given | subset):
                found.append(subset)
    return found


class Table(dict):
    """A frozenset for each agent or pair."""

    def __hash__(self):
        return hash(tuple(self.values()))

    def put(self, key, value):
        return Table({**self, key: value})


class State(NamedTuple):
    beliefs: Table
    said: Table
    offered: Table
    denied: Table
    agreed: Table


class Move(NamedTuple):
    speaker: str
    listener: str
    act: str
    content: object

    def __str__(self):
        return f"{self.speaker} -> {self.listener}: {self.act} {show(self.content)}"


class Exploration(NamedTuple):
    states: int
    moves: int
    dialogues: int
    endings: Counter
    """The number of dialogues that end in each state."""


class Game(NamedTuple):
    beliefs: dict
    desires: dict
    as_printed: bool = False

    @property
    def pairs(self):
        return list(permutations(self.beliefs, 2))

    def text(self, moves=()):
        def listed(propositions):
            return ", ".join(sorted(map(show, propositions)))

        return "\n".join([
            "protocol: agree-to-disagree",
            f"agents: {', '.join(self.beliefs)}",
            *(f"believes {x}: {listed(held)}" for x, held in self.beliefs.items() if held),
            *(f"wants {x} -> {y}: {listed(ps)}" for (x, y), ps in self.desires.items() if ps),
            *map(str, moves),
        ])  # fmt: skip

    def start(self):
        empty = Table.fromkeys(self.pairs, EMPTY)
        return State(Table({x: cl(held) for x, held in self.beliefs.items()}), *[empty] * 4)

    def wanted(self, state, x, y):
        return {p for p in self.desires.get((x, y), ()) if not holds(p, state.said[y, x])}

    def legal(self, state, move):
        x, y, act, p = move
        mine, heard, offered = state.beliefs[x], state.said[y, x], state.offered[x, y]
        if act == "offer":
            if not holds(p, mine) or holds(p, heard) or p in offered:
                return False
            wanted = self.wanted(state, x, y)
            return p in wanted or any(goal in cl(heard | {p}) for goal in wanted & offered)
        if act == "grant":
            return p in state.offered[y, x] and p in mine and p not in state.said[x, y]
        if act == "deny":
            return p in state.offered[y, x] and p not in mine and p not in state.denied[x, y]
        term, told, minimal = p, state.said[x, y], not self.as_printed
        p, opposite = (Proposition(term, strongest(theory, term)) for theory in (mine, heard))
        return (
            disagree(mine, heard, term)
            and p in told
            and term not in state.agreed[x, y]
            and all(phi <= offered for phi in arguments(p, heard, mine, minimal))
            and all(psi <= state.denied[x, y] for psi in arguments(opposite, told, heard, minimal))
        )

    def candidates(self, state):
        for x, y in self.pairs:
            yield from (Move(x, y, "offer", p) for p in state.beliefs[x])
            yield from (Move(x, y, a, p) for p in state.offered[y, x] for a in ("grant", "deny"))
            yield from (Move(x, y, "disagree", t) for t in {p.term for p in state.said[x, y]})

    def moves(self, state):
        return [move for move in self.candidates(state) if self.legal(state, move)]

    def update(self, state, move):
        x, y, act, p = move
        beliefs, said, offered, denied, agreed = state
        if act in ("offer", "grant"):
            said = said.put((x, y), cl(said[x, y] | {p}))
        if act == "offer":
            offered = offered.put((x, y), offered[x, y] | {p})
            if consistent(more := cl(beliefs[y] | {p})):
                beliefs = beliefs.put(y, more)
        if act == "deny":
            denied = denied.put((x, y), denied[x, y] | {p})
        if act == "disagree":
            agreed = agreed.put((x, y), agreed[x, y] | {p})
        return State(beliefs, said, offered, denied, agreed)

    def history(self, moves):
        """The state at each time from 0. An illegal move changes nothing."""
        states = [state := self.start()]
        for move in moves:
            states.append(state := self.update(state, move) if self.legal(state, move) else state)
        return states

    def explore(self, state=None, limit=None):
        """Count what can follow a state; None if that is more states than the limit."""
        endings, moves = {}, 0

        def visit(state):
            nonlocal moves
            if state not in endings:
                if len(endings) == limit:
                    raise OverflowError
                endings[state] = Counter()
                following = [self.update(state, move) for move in self.moves(state)]
                moves += len(following)
                for ends in map(visit, following) if following else [{state: 1}]:
                    endings[state].update(ends)
            return endings[state]

        try:
            ends = visit(state or self.start())
        except OverflowError:
            return None
        return Exploration(len(endings), moves, ends.total(), ends)


def real(state, x, y, term):
    return disagree(state.beliefs[x], state.beliefs[y], term)


def aware(state, x, y, term):
    return disagree(state.beliefs[x], state.said[y, x], term)


def second_order(state, x, y, term):
    return disagree(state.said[x, y], state.said[y, x], term)


def load(text, as_printed=False):
    """The game and the moves of a plainly written transcript."""
    beliefs, desires, moves = {}, {}, []
    for line in text.splitlines():
        head, _, rest = line.partition("#")[0].partition(":")
        match head.split():
            case ["agents"]:
                beliefs = dict.fromkeys(rest.replace(",", " ").split(), EMPTY)
            case ["believes", x]:
                beliefs[x] |= frozenset(read(f"all({rest})")[1:])
            case ["wants", x, "->", y]:
                desires[x, y] = desires.get((x, y), EMPTY) | frozenset(read(f"all({rest})")[1:])
            case [x, "->", y]:
                act, content = rest.split(maxsplit=1)
                moves.append(Move(x, y, act, read(content)))
    return Game(beliefs, desires, as_printed), moves
