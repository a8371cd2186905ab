"""`agree-to-disagree` as an onlooker hears it. No condition on beliefs or desires is judged."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import reduce
from itertools import product
from typing import NamedTuple

from rpds import HashTrieMap, HashTrieSet

from bilattice import Belnap, EndlessClosure, Fact, Proposition, Term, Theory, disagree

from ..dialogue import Breach, Game, Move, Outcome
from ..syntax import InputError
from ..syntax.wording import listing
from .closure import Closure, bearing_on
from .language import BeliefLanguage
from .objections import Fault, breach
from .rules import Side, Standpoint, undenied
from .syntax import show
from .universe import Universe

_NOTHING = Closure()


class Told(NamedTuple):
    """What one agent has told another: `acts` has each act with its content."""

    said: Closure = _NOTHING
    acts: HashTrieSet[tuple[str, Proposition | Term]] = HashTrieSet()


class Heard(NamedTuple):
    beliefs: HashTrieMap[str, Closure]
    """Any that are declared all the same. Offers change them as usual."""
    told: HashTrieMap[tuple[str, str], Told] = HashTrieMap()
    said: HashTrieMap[str, Closure] = HashTrieMap()
    """All that each agent has said, to anyone."""
    news: tuple[Proposition, ...] = ()
    """What the last legal move added to that."""

    def between(self, x: str, y: str) -> Told:
        return self.told.get((x, y), Told())


class Observed(Game[BeliefLanguage, Heard]):
    amended = True

    def start(self, absent: Collection[str] = ()) -> Heard:
        declared = self.language.setup.beliefs.items()
        beliefs = {a: reduce(lambda c, p: c.plus(p)[0], own, _NOTHING) for a, own in declared}
        return Heard(HashTrieMap(beliefs))

    def step(self, state: Heard, move: Move) -> tuple[Heard, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        x, y, act, content = str(move.speaker), str(move.listener), move.act, move.content
        mine, theirs = state.between(x, y), state.between(y, x)
        if fault := self._fault(mine, theirs, y, act, content):
            return state, (breach(fault, x, act, content),)
        beliefs, told, said, _ = state
        news: list[Proposition] = []
        if act in ("offer", "grant"):
            mine = mine._replace(said=mine.said.plus(content)[0])
            own, news = said.get(x, _NOTHING).plus(content)
            said = said.insert(x, own)
        if act == "offer" and beliefs:
            more, learnt = beliefs.get(y, _NOTHING).plus(content)
            if all(more.value(p.term) is not Belnap.I for p in learnt if isinstance(p, Fact)):
                beliefs = beliefs.insert(y, more)
        told = told.insert((x, y), mine._replace(acts=mine.acts.insert((act, content))))
        return Heard(beliefs, told, said, tuple(news)), ()

    def answers(self, state: Heard, time: int, x: str) -> Iterator[Move]:
        """What an agent might say of what it has heard. Any other legal move is an offer."""
        for y in self.agents:
            mine, theirs = state.between(x, y), state.between(y, x)
            for p in sorted((p for act, p in theirs.acts if act == "offer"), key=show):
                yield from (Move(time, x, act, p, listener=y) for act in ("grant", "deny"))
            for term in sorted({p.term for p in theirs.said.held if isinstance(p, Fact)}, key=show):
                if disagree(mine.said.value(term), theirs.said.value(term)):
                    yield Move(time, x, "disagree", term, listener=y)

    def _fault(self, mine: Told, theirs: Told, y: str, act: str, p: Proposition | Term) -> Fault:
        again = (act, p) in mine.acts
        if isinstance(p, Term):
            if not disagree(mine.said.value(p), theirs.said.value(p)):
                return "Condition 2", f"what it and {y} have told each other does not disagree"
            if missing := self._undenied(mine, theirs, p):
                return "Condition 4", f"has not yet denied {y}'s {missing}"
            return ("Condition 5", "has done so before") if again else None
        if act == "offer":
            if theirs.said.holds(p):
                return "Definition 1", f"already knows that {y} believes it"
            return ("Definition 1", f"has already offered it to {y}") if again else None
        rule = "Definition 2" if act == "grant" else "Definition 3"
        if ("offer", p) not in theirs.acts:
            return rule, f"{y} has not offered it"
        if act == "grant":
            return (rule, f"{y} already knows that") if mine.said.holds(p) else None
        return (rule, "has already denied it") if again else None

    def _undenied(self, mine: Told, theirs: Told, term: Term) -> str:
        """Condition 4, in a universe of just what bears on the term."""
        if self.as_printed:
            missing = [p for p in theirs.said.held if ("deny", p) not in mine.acts]
            return listing(sorted(map(show, missing)), most=6) if missing else ""
        try:
            universe = Universe(Theory(bearing_on(term, mine.said, theirs.said)), ())
        except EndlessClosure as error:
            raise InputError(str(error)) from None
        known = universe.propositions
        said, heard = (universe.set_of(filter(t.said.holds, known)) for t in (mine, theirs))
        denied = universe.set_of(p for p in known if ("deny", p) in mine.acts)
        x = Standpoint(0, 0, Side(said, denied=denied), Side(heard))
        argument = undenied(universe, x, universe.term_set(term), as_printed=False) & ~denied
        return listing(map(show, universe.listed(argument)), most=6) if argument else ""

    def _disputes(self, state: Heard) -> Iterator[tuple[Term, str, str]]:
        sides: dict[Fact, list[str]] = {}
        for agent, said in state.said.items():
            for p in said.held:
                if isinstance(p, Fact) and said.value(p.term) is p.value:
                    sides.setdefault(p, []).append(agent)
        for fact, agents in sides.items():
            others = sides.get(Fact(fact.term, Belnap.F), ()) if fact.value is Belnap.T else ()
            yield from ((fact.term, x, y) for x, y in product(agents, others))

    def close(self, state: Heard, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        disputed, unsettled = set[str](), set[str]()
        for term, x, y in self._disputes(state):
            disputed.add(show(term))
            if any(
                ("disagree", term) not in state.between(*pair).acts for pair in ((x, y), (y, x))
            ):
                unsettled.add(show(term))
        return ended(sorted(disputed), sorted(unsettled), time, []), ()

    def ending(self, state: Heard, time: int) -> None:
        """Nobody can tell that there is no more to say."""


def ended(disputed: list[str], unsettled: list[str], time: int, unmet: list[str]) -> Outcome:
    """The outcome, from the terms in dispute and those on which not both have agreed to differ."""
    about = listing(unsettled or disputed)
    if unsettled:
        status, summary = "disagreement", f"ended in disagreement about {about}"
    elif disputed:
        status, summary = "agreed-to-disagree", f"agreed to disagree about {about}"
    else:
        status, summary = "agreement", "ended with no disagreement"
    return Outcome(status, time, summary, {"unmet": unmet})
