"""The trace semantics as a value: ⟨C, M⟩ and the theories, by agent and time.

>>> from trace_semantics import loads
>>> meaning = semantics(loads('''
...     ann: propose tea
...     bob: propose coffee
...     ann: prefer coffee over tea
...     ann: prefer tea over coffee
... '''))
>>> C, M = meaning
>>> list(C["ann", 3].arrows())
[(Stamped(proposal='tea', time=3), Stamped(proposal='coffee', time=3))]

The functors between times compose, until a change of mind leaves none:

>>> C["ann"].functor(1, 2).then(C["ann"].functor(2, 3)) == C["ann"].functor(1, 3)
True
>>> print(C["ann"].obstacle(3, 4).message)
tea^3 → coffee^3 has no image tea^3 → coffee^3
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

from bilattice import Theory

from ..category import Category, Functor, Violation, violations
from ..category.entailment import entailments
from ..deals.games.general import General
from ..deals.proposal import Object, Proposal, Stamped
from ..deals.stores.categories import preferences, private_store, public_store, rules
from ..deals.stores.frontier import consensus, frontier
from ..dialogue import Trace, Transcript, traced
from ..syntax import InputError
from ..syntax.wording import listing
from ..theories.history import public_theory
from .inspect import chosen_agents, chosen_time

V = TypeVar("V", bound=Category[Any] | Theory)


@dataclass(frozen=True)
class Timeline(Generic[V]):
    """One agent's store at each time from 0 to the end. Each is built when it is asked for."""

    trace: Trace
    agent: str
    name: str
    build: Callable[[Trace, str, float], V]

    def __getitem__(self, time: float) -> V:
        """As in a list, -1 is the end."""
        return self.build(self.trace, self.agent, self._moment(time))

    def __len__(self) -> int:
        return self.trace.transcript.end + 1

    def __iter__(self) -> Iterator[V]:
        return (self[time] for time in range(len(self)))

    def __repr__(self) -> str:
        return f"<{self.agent}'s {self.name}, at times 0 to {len(self) - 1}>"

    def functor(self, s: float, t: float) -> Functor[Any, Any]:
        """The inclusion of the store at `s` in that at `t`. An `InputError` says why not."""
        inclusion = self._inclusion(s, t)
        if lost := next(violations(inclusion), None):
            what = " → ".join(map(str, lost.witness))
            raise InputError(
                f"no functor includes {self.agent}'s {self.name} at time {self._moment(s)} "
                f"in that at time {self._moment(t)}, since {what} no longer stands",
                hint="a change of mind (TS8), a retraction or a change of values can drop it; "
                "obstacle(s, t) gives the witness",
            )
        return inclusion

    def obstacle(self, s: float, t: float) -> Violation | None:
        """An object or arrow at `s` that is gone at `t`; `None` if there is a `functor`."""
        return next(violations(self._inclusion(s, t)), None)

    def _moment(self, time: float) -> float:
        if not isinstance(time, int | float):
            raise InputError(f"a time is a number, and {time!r} is not")
        return chosen_time(self.trace, time + len(self) if -len(self) <= time <= -1 else time)

    def _inclusion(self, s: float, t: float) -> Functor[Any, Any]:
        if self._moment(s) > self._moment(t):
            raise InputError(f"functors run forward in time, and {s} is after {t}")
        return Functor.inclusion(_category(self[s]), _category(self[t]))


def _category(store: Category[Any] | Theory) -> Category[Any]:
    return entailments(store) if isinstance(store, Theory) else store


@dataclass(frozen=True)
class Indexed(Generic[V]):
    """`family[agent, time]` is one store, and `family[agent]` a `Timeline` of them."""

    trace: Trace
    name: str
    build: Callable[[Trace, str, float], V]

    @overload
    def __getitem__(self, key: str) -> Timeline[V]: ...
    @overload
    def __getitem__(self, key: tuple[str, float]) -> V: ...
    def __getitem__(self, key: str | tuple[str, float]) -> Timeline[V] | V:
        match key:
            case str():
                return Timeline(
                    self.trace, chosen_agents(self.trace, key)[0], self.name, self.build
                )
            case (str() as agent, time):
                return self[agent][time]
        raise InputError(f"the index is [agent] or [agent, time], and {key!r} is neither")

    def at(self, time: float = -1) -> Mapping[str, V]:
        """Every agent's store at one time; by default, the end."""
        return {agent: self[agent, time] for agent in self}

    def __iter__(self) -> Iterator[str]:
        return iter(self.trace.protocol.agents)

    def __len__(self) -> int:
        return len(self.trace.protocol.agents)

    def __repr__(self) -> str:
        return f"<Each {self.name}, for {_extent(self.trace)}>"


@dataclass(frozen=True)
class Semantics:
    """It unpacks as the pair ⟨C, M⟩. Every dialogue has `theories`; the rest need proposals."""

    trace: Trace

    @property
    def C(self) -> Indexed[Category[Stamped]]:
        return self._of_proposals("public store", public_store)

    @property
    def M(self) -> Indexed[Category[Object]]:
        return self._of_proposals("private store", private_store)

    @property
    def preferences(self) -> Indexed[Category[Proposal]]:
        """C with its times forgotten."""
        return self._of_proposals("order of preference", preferences)

    @property
    def theories(self) -> Indexed[Theory]:
        return Indexed(self.trace, "public theory", public_theory)

    def consensus(self, at: float | None = None) -> Category[Proposal]:
        """What all who remain have said that they prefer, over all proposals made."""
        return consensus(self.trace, chosen_time(self.trace, at))

    def frontier(self, at: float | None = None) -> list[Proposal]:
        """The proposals that the consensus puts below no other."""
        return frontier(self.consensus(at))

    def __iter__(self) -> Iterator[Indexed[Any]]:
        return iter((self.C, self.M))

    def __repr__(self) -> str:
        return f"<Semantics of {self.trace.transcript.id!r}, for {_extent(self.trace)}>"

    def _of_proposals(self, name: str, build: Callable[[Trace, str, float], V]) -> Indexed[V]:
        rules(self.trace.part(General))  # refuses now, and not at the first index
        return Indexed(self.trace, name, build)


def _extent(trace: Trace) -> str:
    return f"{listing(trace.protocol.agents, most=6)}, at times 0 to {trace.transcript.end}"


def semantics(dialogue: Transcript | Trace) -> Semantics:
    """What a dialogue means. Nothing is built until it is asked for."""
    return Semantics(traced(dialogue))
