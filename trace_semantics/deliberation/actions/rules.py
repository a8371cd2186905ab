"""The eight speech acts: their pre-conditions, their effects, and the two endings."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from rpds import HashTrieMap, HashTrieSet, List

from bilattice.terms import Term

from ...dialogue import Breach, Change, Move
from ...syntax.wording import listing
from .clauses import OPTION, Clause, text
from .prover import Prover
from .setup import Setup
from .theory import Theory

STORE, AGREED = "commitments", "agreed rule"
PLAIN_ACTS = ("claim", "counterclaim", "why", "question", "concede", "retract")
_NOBODY: HashTrieMap[str, int] = HashTrieMap()


class Said(NamedTuple):
    """A move's content. Only `since` and `concede-since` have reasons."""

    literal: Clause
    reasons: tuple[Clause, ...] = ()


@dataclass(frozen=True)
class State:
    holders: HashTrieMap[Clause, HashTrieMap[str, int]] = field(default_factory=HashTrieMap)
    """Who is committed to each clause, and since when."""
    agreed: HashTrieMap[Clause, int] = field(default_factory=HashTrieMap)
    """The conditions of the agreed rule, numbered in order."""
    asked: HashTrieSet[tuple[str, Clause]] = field(default_factory=HashTrieSet)
    unanimous: tuple[Term, ...] = ()
    deal: Term | None = None
    ended: int | None = None
    # The rest only indexes or records the above.
    stores: HashTrieMap[str, Theory] = field(default_factory=HashTrieMap, compare=False)
    facts: Theory = field(default_factory=Theory, compare=False)
    rules: Theory = field(default_factory=Theory, compare=False)
    """With `facts`, the pooled stores, less all that concludes the goal."""
    recent: List[Clause] = field(default_factory=List, compare=False)
    """Each literal, whenever it entered the pool, the latest first."""
    lacking: HashTrieMap[Term, Clause] = field(default_factory=HashTrieMap, compare=False)
    """For a unanimous option, the condition that last kept it from being the deal."""
    changes: tuple[Change, ...] = field(default=(), compare=False)
    """What the last move that took effect did."""
    moved: tuple[Clause, ...] = field(default=(), compare=False)
    """The clauses that it added to a store, or dropped from one."""

    def holding(self, clause: Clause) -> HashTrieMap[str, int]:
        return self.holders.get(clause, _NOBODY)

    def others(self, agent: str, clause: Clause) -> list[str]:
        """The other agents who hold it, the earliest first."""
        held = self.holding(clause)
        return sorted((a for a in held if a != agent), key=lambda a: (held[a], a))

    @property
    def conditions(self) -> list[Clause]:
        return sorted(self.agreed, key=self.agreed.__getitem__)

    @cached_property
    def position(self) -> Hashable:
        held = frozenset((a, clause) for clause, agents in self.holders.items() for a in agents)
        return held, frozenset(self.agreed), self.asked, self.deal


@lru_cache(maxsize=1024)
def _follows(literal: Term, known: Theory, store: Theory) -> bool:
    """Remembered, since an illegal move changes no store, and has many others tried for it."""
    return Prover(known, store).proves(literal)


@lru_cache(maxsize=1024)
def _outlasts(literal: Clause, known: Theory, store: Theory) -> bool:
    """Whether it would still follow, were it retracted."""
    return Prover(known, store.minus([literal])).proves(literal.head)


@dataclass(frozen=True)
class Rules:
    """The rules of a persuasion by `proponent`, or with none, of a deliberation."""

    setup: Setup
    proponent: str | None

    def start(self) -> State:
        return State(stores=HashTrieMap({agent: Theory() for agent in self.setup.knows}))

    def _proves(self, state: State, agent: str, literal: Clause) -> bool:
        return _follows(literal.head, self.setup.theories[agent], state.stores[agent])

    def preferable(self, state: State, agent: str, option: Term | None) -> bool:
        return option is not None and (
            option == self.setup.favours.get(agent)
            or self._proves(state, agent, self.setup.acceptable(option))
        )

    def allows(self, state: State, move: Move) -> bool:
        return next(self.breaches(state, move), None) is None

    def about(self, s: State, time: int, agent: str, literals: Iterable[Clause]) -> Iterator[Move]:
        """The agent's legal moves on these literals that take no reasons."""
        said = map(Said, dict.fromkeys(literals))
        moves = (Move(time, agent, act, x) for x in said for act in self._apt(s, agent, x.literal))
        return (move for move in moves if self.allows(s, move))

    def _apt(self, state: State, agent: str, literal: Clause) -> Iterator[str]:
        """The acts that are not ruled out by who holds the literal, which takes no proof."""
        if not (held := state.holding(literal)):
            yield from ("claim", "counterclaim", "question")
        if len(held) > (agent in held):
            yield from ("why", "concede")
        if agent in held and literal not in self.setup.knows[agent]:
            yield "retract"

    def breaches(self, state: State, move: Move) -> Iterator[Breach]:
        if state.ended is not None:
            yield Breach("ended", "An option is agreed, so the dialogue is over.", (state.ended,))
            return
        agent, said = str(move.speaker), move.content
        if move.act == "since":
            yield from self._since(state, agent, str(move.listener), said)
        elif move.act == "concede-since":
            yield from self._concede_since(state, agent, said)
        else:
            yield from self._common(state, agent, move.act, said.literal)
            if agent != self.proponent:
                yield from self._bound(state, agent, move.act, said.literal)

    def _common(self, state: State, agent: str, act: str, literal: Clause) -> Iterator[Breach]:
        held = state.holding(literal)
        if act in ("claim", "counterclaim") and not self._proves(state, agent, literal):
            yield Breach("not-provable", f"{agent} cannot prove {literal}.")
        if act in ("why", "question") and self._proves(state, agent, literal):
            yield Breach("provable", f"{agent} can prove {literal}, so has no need to ask.")
        if act in ("claim", "counterclaim", "question") and held:
            first = min(held, key=lambda a: (held[a], a))
            message = f"{first} is already committed to {literal}."
            yield Breach("already-committed", message, (held[first],))
        if act in ("why", "concede") and all(other == agent for other in held):
            yield Breach("no-other-committed", f"No other agent is committed to {literal}.")
        if act == "concede" and agent in (opposed := state.holding(literal.opposite)):
            message = f"{agent} is committed to its opposite, {literal.opposite}."
            yield Breach("opposite", message, (opposed[agent],))
        if act == "retract" and agent not in held:
            yield Breach("not-committed", f"{agent} is not committed to {literal}.")
        if act == "retract" and _outlasts(literal, self.setup.theories[agent], state.stores[agent]):
            yield Breach("provable", f"{agent} would still prove {literal}.")

    def _bound(self, state: State, agent: str, act: str, literal: Clause) -> Iterator[Breach]:
        if act in ("claim", "counterclaim"):
            option = text(literal.option) if literal.option else f"The subject of {literal}"
            preferable = self.preferable(state, agent, literal.option)
            if act == "claim" and not preferable:
                message = f"{option} is neither {agent}'s favourite nor acceptable to {agent}."
                yield Breach("not-preferable", message)
            if act == "counterclaim" and preferable:
                message = f"{option} is preferable to {agent}, who cannot speak against it."
                yield Breach("preferable", message)
        elif not self.proponent or act not in ("question", "concede"):
            return
        name = literal.atom.name
        if name not in self.setup.criteria[agent] and (act, name) != ("concede", self.setup.goal):
            yield Breach("not-a-criterion", f"{name} is not one of {agent}'s criteria.")

    def _since(self, state: State, agent: str, hearer: str, said: Said) -> Iterator[Breach]:
        literal, reasons = said
        if agent not in state.holding(literal):
            yield Breach("not-committed", f"{agent} is not committed to {literal}.")
        if foreign := [reason for reason in reasons if reason not in self.setup.knows[agent]]:
            yield Breach("not-known", f"{agent}'s knowledge base lacks {listing(foreign)}.")
        elif not Prover(state.stores[hearer].plus(self._own(agent, reasons))).proves(literal.head):
            message = f"The reasons and {hearer}'s commitments do not prove {literal}."
            yield Breach("not-provable", message)

    def _concede_since(self, state: State, agent: str, said: Said) -> Iterator[Breach]:
        literal, reasons = said
        if self.proponent:
            yield Breach("deliberation-only", "Only in a deliberation has a concession reasons.")
            return
        mind = Prover(self.setup.theories[agent], state.stores[agent], Theory().plus(reasons))
        if not mind.proves(literal.head):
            yield Breach("not-provable", f"{agent} cannot prove {literal} even with the reasons.")
        sources = state.others(agent, reasons[0])
        if not any(all(other in state.holding(r) for r in reasons) for other in sources):
            message = f"No one other agent is committed to {listing(reasons)}."
            yield Breach("no-other-committed", message)

    def _own(self, agent: str, reasons: Sequence[Clause]) -> list[Clause]:
        return [self.setup.knows[agent][reason] for reason in reasons]

    def after(self, state: State, move: Move) -> State:
        """The state after a legal move."""
        agent, act, (literal, reasons) = str(move.speaker), move.act, move.content
        state = replace(state, changes=(), moved=())
        if act == "why":
            return replace(state, asked=state.asked.insert((agent, literal)))
        if act == "retract":
            return self._judged(self._dropped(state, move.time, agent, literal), move.time)
        if act == "since":
            for each in (agent, str(move.listener)):
                state = self._added(state, move.time, each, self._own(agent, reasons), act)
            return self._judged(state, move.time)
        literals = reasons or (literal,)
        if act != "question":
            state = self._added(state, move.time, agent, literals, act)
        if act == "claim" and agent != self.proponent:
            goal = self.setup.acceptable(literal.option)
            if self._proves(state, agent, goal):
                state = self._added(state, move.time, agent, [goal], "acceptable")
        if act.startswith("concede") and not self.proponent:
            state = self._extended(state, move, literals)
        if agent != self.proponent and (self.proponent or act != "question"):
            rules = [rule for each in literals for rule in self.setup.disclosed(agent, each)]
            state = self._added(state, move.time, agent, rules, "disclosure")
        return self._judged(state, move.time)

    def _added(self, s: State, time: int, agent: str, some: Sequence[Clause], why: str) -> State:
        for clause in some:
            if agent in (held := s.holding(clause)):
                continue
            pooled = [] if held or clause.head.name == self.setup.goal else [clause]
            option = self.setup.accepted(clause) if len(held) + 1 == len(s.stores) else None
            s = replace(
                s,
                holders=s.holders.insert(clause, held.insert(agent, time)),
                unanimous=(*s.unanimous, option) if option else s.unanimous,
                stores=s.stores.insert(agent, s.stores[agent].plus([clause])),
                facts=s.facts if clause.body else s.facts.plus(pooled),
                rules=s.rules.plus(pooled) if clause.body else s.rules,
                recent=s.recent if held or clause.body else s.recent.push_front(clause),
                changes=(*s.changes, Change(time, agent, STORE, "added", str(clause), why)),
                moved=(*s.moved, clause),
            )
        return s

    def _dropped(self, s: State, time: int, agent: str, literal: Clause) -> State:
        held = s.holding(literal).remove(agent)
        return replace(
            s,
            holders=s.holders.insert(literal, held) if held else s.holders.remove(literal),
            unanimous=tuple(o for o in s.unanimous if o != self.setup.accepted(literal)),
            stores=s.stores.insert(agent, s.stores[agent].minus([literal])),
            facts=s.facts if held else s.facts.minus([literal]),
            changes=(Change(time, agent, STORE, "dropped", str(literal), "retract"),),
            moved=(literal,),
        )

    def _extended(self, s: State, move: Move, literals: Sequence[Clause]) -> State:
        for condition in (literal.about(OPTION) for literal in literals):
            if condition.atom.name != self.setup.goal and condition not in s.agreed:
                change = Change(move.time, None, AGREED, "added", str(condition), move.act)
                agreed = s.agreed.insert(condition, len(s.agreed))
                s = replace(s, agreed=agreed, changes=(*s.changes, change))
        return s

    def unmet(self, state: State, option: Term) -> Iterator[Clause]:
        """The conditions of the agreed rule that the pooled stores do not prove of an option."""
        pool = Prover(state.facts, state.rules)
        return (c for c in state.conditions if not pool.proves(c.about(option).head))

    def _judged(self, state: State, time: int) -> State:
        for option in state.unanimous:
            if self.proponent:
                won = option == self.setup.favours[self.proponent]
            elif lacking := self._lacking(state, option):
                state, won = replace(state, lacking=state.lacking.insert(option, lacking)), False
            else:
                won = bool(state.agreed)
            if won:
                return replace(state, deal=option, ended=time)
        return state

    def _lacking(self, state: State, option: Term) -> Clause | None:
        """Some unmet condition. Trying the last one found spares proving all the rest again."""
        last = state.lacking.get(option)
        if last and not _follows(last.about(option).head, state.facts, state.rules):
            return last
        return next(self.unmet(state, option), None)
