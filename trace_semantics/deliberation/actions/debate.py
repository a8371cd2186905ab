"""Sensible agents. The protocol lets anyone concede anything, so playing needs a policy.

An agent is *convinced* of an option if its own rules prove it acceptable from all the facts that
it knows or has heard. It concedes only when convinced, and only the facts that it needs. Every
move adds a commitment, a condition or a `why` that is new, so no dialogue goes round in a loop.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import cast

from bilattice.terms import Term

from ...dialogue import Move
from .clauses import Clause, blanked, canonical, opened
from .prover import Prover
from .rules import Rules, Said, State
from .theory import Theory

Tried = dict[Term, tuple[Clause, ...]]


@lru_cache(maxsize=4096)
def _tried(goal: Term, *theories: Theory) -> Tried:
    """Each goal that comes up in trying to prove this one, with the facts that answer it."""
    prover = Prover(*theories)
    prover.answers(goal)
    return {
        each: tuple(sorted(set(map(_fact, answers)), key=str))
        for each, answers in prover.table.items()
    }


@lru_cache(maxsize=4096)
def _fact(answer: Term) -> Clause:
    return Clause(cast(Term, blanked(answer)))


@lru_cache(maxsize=2048)
def _without(store: Theory, fact: Clause) -> Theory:
    return store.minus([fact])


def _fewest(clauses: Sequence[Clause], enough: Callable[[Theory], bool]) -> list[Clause]:
    """Drop the clauses that can be spared, the earlier first, in ever smaller runs."""
    kept, size = list(clauses), len(clauses)
    while size:
        at = 0
        while at < len(kept):
            if enough(Theory().plus(rest := kept[:at] + kept[at + size :])):
                kept = rest
            else:
                at += size
        size //= 2
    return kept


class Debate:
    """What is worth saying next about one option."""

    def __init__(self, rules: Rules, state: State, option: Term, time: int) -> None:
        self.rules, self.state, self.option, self.time = rules, state, option, time
        self.agents: Iterable[str] = rules.setup.knows
        self.goal = rules.setup.acceptable(option)

    def _own(self, agent: str) -> tuple[Theory, Theory]:
        """Having called the option acceptable is no ground for thinking it so."""
        return self.rules.setup.theories[agent], _without(self.state.stores[agent], self.goal)

    def _wonders(self, agent: str) -> Tried:
        return _tried(self.goal.head, *self._own(agent), self.state.facts)

    def convinced(self, agent: str) -> bool:
        return bool(self._wonders(agent)[self.goal.head])

    @property
    def doubted(self) -> bool:
        """Whether what has been heard defeats someone's own proof that the option is acceptable."""
        goal = self.goal.head
        return any(_tried(goal, *self._own(a))[goal] and not self.convinced(a) for a in self.agents)

    def _legal(self, agent: str, act: str, said: Said, to: str | None = None) -> Iterator[Move]:
        move = Move(self.time, agent, act, said, listener=to)
        if self.rules.allows(self.state, move):
            yield move

    def _stated(self, agent: str, literals: Iterable[Clause]) -> Iterator[Move]:
        for literal in literals:
            if not self.state.holding(literal) and literal.atom.name != self.goal.head.name:
                pro = self.rules.preferable(self.state, agent, literal.option)
                yield from self._legal(agent, "claim" if pro else "counterclaim", Said(literal))

    def case(self, agent: str) -> Iterator[Move]:
        """The agent's own grounds for the option."""
        met = _tried(self.goal.head, *self._own(agent)).values()
        facts = [fact for answers in met for fact in answers if fact.option == self.option]
        return self._stated(agent, [*facts, *self.rules.setup.wished(agent, self.option)])

    def _opening(self) -> Iterator[Move]:
        """Whoever favours the option and has not spoken of it."""
        state, favours = self.state, self.rules.setup.favours
        for agent in (a for a in favours if favours[a] == self.option):
            if not any(c.option == self.option and agent in state.holding(c) for c in state.recent):
                if agent == self.rules.proponent:
                    yield from self._legal(agent, "claim", Said(self.goal))
                yield from self.case(agent)

    @cached_property
    def _questions(self) -> dict[tuple[Term, tuple[Clause, ...]], set[str]]:
        """Each goal with the answers that someone has, and who. Many agents have the same."""
        found: dict[tuple[Term, tuple[Clause, ...]], set[str]] = {}
        for agent in self.agents:
            for question in self._wonders(agent).items():
                found.setdefault(question, set()).add(agent)
        return found

    def _news(self, agent: str) -> Iterator[Clause]:
        """What the agent can prove that bears on another's view, or on the agreed rule."""
        criteria, free = self.rules.setup.criteria[agent], agent == self.rules.proponent
        own = self._own(agent)
        for (goal, known), askers in self._questions.items():
            if (free or goal.name in criteria) and askers != {agent}:
                yield from (answer for answer in _tried(goal, *own)[goal] if answer not in known)
        yield from self._unmet

    @cached_property
    def _unmet(self) -> list[Clause]:
        return [each.about(self.option) for each in self.rules.unmet(self.state, self.option)]

    def _proposal(self) -> Iterator[Move]:
        """A bound agent can commit to an option first only by a claim, so one must be saved."""
        for agent in filter(self.convinced, self.agents):
            news = (fact for fact in self._news(agent) if fact.option == self.option)
            points = self._legal(agent, "claim", Said(self.goal))
            point = next(points, None) or next(self._stated(agent, news), None)
            point = point or next(self.case(agent), None)
            if point or agent == self.rules.proponent:
                yield from self._learning(agent)
                yield from [point] if point else []

    def _objections(self) -> Iterator[Move]:
        """An unconvinced agent names one wish that nobody has met."""
        for agent in (a for a in self.agents if not self.convinced(a)):
            wonders = self._wonders(agent)
            lacking = [
                wish.opposite
                for wish in self.rules.setup.wished(agent, self.option)
                if wish.is_fact and wonders.get(canonical(opened(wish.head))) == ()
            ]
            if not any(map(self.state.holding, lacking)):
                yield from (m for m in self._stated(agent, lacking) if m.act == "counterclaim")

    def _learning(self, agent: str) -> Iterator[Move]:
        """Take on the facts that a convinced agent has heard and needs."""
        state, goal, own = self.state, self.goal, self._own(agent)
        if _tried(goal.head, *own)[goal.head]:
            return
        met = dict.fromkeys(fact for answers in self._wonders(agent).values() for fact in answers)
        heard = [f for f in reversed(met) if f.head.name != goal.head.name and state.holding(f)]
        heard.sort(key=lambda fact: fact.option == self.option)
        needed = _fewest(heard, lambda more: Prover(*own, more).proves(goal.head))[::-1]
        if needed and all(fact.option == self.option for fact in needed):
            yield from self._legal(agent, "concede-since", Said(goal, tuple(needed)))
        for fact in needed:
            # Conceding a fact about something else would make it a condition on every option.
            if fact.option == self.option or self.rules.proponent:
                yield from self._legal(agent, "concede", Said(fact))
            if (agent, fact) not in state.asked:
                yield from self._legal(agent, "why", Said(fact))
            else:
                yield from self._explanations(agent, fact)

    def _explanations(self, hearer: str, fact: Clause) -> Iterator[Move]:
        """Nobody's rules for the goal are pressed on another."""
        store, setup = self.state.stores[hearer], self.rules.setup
        for agent in self.state.others(hearer, fact):
            known = [clause for clause in setup.knows[agent] if clause.head.name != setup.goal]
            reasons = _fewest(known, lambda more: Prover(store, more).proves(fact.head))
            if any(hearer not in self.state.holding(reason) for reason in reasons):
                yield from self._legal(agent, "since", Said(fact, tuple(reasons)), hearer)

    def _concessions(self) -> Iterator[Move]:
        state, goal = self.state, self.goal
        for agent in (a for a in self.agents if a not in state.holding(goal) and self.convinced(a)):
            yield from self._learning(agent)
            if _tried(goal.head, *self._own(agent))[goal.head]:
                yield from self._legal(agent, "concede", Said(goal))
        # An empty rule proves nothing, so those who agreed all along still name a ground.
        if self.option in state.unanimous and not state.agreed:
            grounds = [c for c in state.recent if c.option == self.option and c != goal]
            for literal in sorted(grounds, key=lambda literal: literal.negative):
                for agent in (a for a in self.agents if a not in state.holding(literal)):
                    yield from self._legal(agent, "concede", Said(literal))

    def moves(self) -> Iterator[Move]:
        """The most pressing first. All that bears on the option is heard before it is conceded."""
        proponent, favours = self.rules.proponent, self.rules.setup.favours
        if proponent and self.option != favours[proponent]:
            yield from self._opening()
            return
        if not (proposed := self.state.holding(self.goal)):
            yield from self._proposal()
        yield from self._opening()
        for agent in self.agents:
            yield from self._stated(agent, self._news(agent))
        yield from self._objections()
        if proposed and not self.doubted:
            yield from self._concessions()
