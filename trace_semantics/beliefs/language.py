"""A belief transcript's moves, and its declarations: what each believes, and wants others to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Self

from bilattice import EndlessClosure, Proposition, Theory

from ..dialogue import Language, Move
from ..dialogue.envelope import with_listener
from ..syntax import Declaration, InputError, Scanner
from ..syntax.declarations import named
from .syntax import parse_proposition, parse_term, show
from .universe import Universe

MAX_TERMS = 10_000


@dataclass(frozen=True)
class Setup:
    beliefs: Mapping[str, tuple[Proposition, ...]] = field(default_factory=dict)
    desires: Mapping[tuple[str, str], tuple[Proposition, ...]] = field(default_factory=dict)
    """For (x, y), what x desires that y believe."""

    @cached_property
    def universe(self) -> Universe:
        everything = Theory(p for held in self.beliefs.values() for p in held)
        desired = [p for wanted in self.desires.values() for p in wanted]
        if len(everything.values) + len(everything.rules) + len(desired) > MAX_TERMS:
            raise InputError(f"these beliefs give more than {MAX_TERMS:,} facts and rules")
        return Universe(everything, desired)


def _propositions(scanner: Scanner) -> tuple[Proposition, ...]:
    scanner.expect(":")
    return tuple(scanner.listed(partial(parse_proposition, scanner)))


@dataclass(frozen=True)
class BeliefLanguage(Language):
    """`offer`, `grant` and `deny` hold a proposition, and `disagree` a term."""

    setup: Setup = field(default_factory=Setup)
    observed: bool = False
    """Whether the transcript is only what was heard."""

    acts = ("offer", "grant", "deny", "disagree", "say")
    keywords = ("believes", "wants", "observed")
    later_keywords = ("observed",)
    envelope = ("listener",)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        beliefs = defaultdict[str, tuple[Proposition, ...]](tuple)
        desires = defaultdict[tuple[str, str], tuple[Proposition, ...]](tuple)
        written: dict[Proposition, Scanner] = {}
        observed = False
        for keyword, scanner in declarations:
            if keyword == "observed":
                scanner.expect(":")
                observed = scanner.choice("yes or no", ("yes", "no")) == "yes"
                continue
            agent = scanner.among("an agent", agents)
            if keyword == "believes":
                beliefs[agent] += (held := _propositions(scanner))
                written.update(dict.fromkeys(held, scanner))
                continue
            scanner.expect("->", "write: wants SPEAKER -> LISTENER: PROPOSITIONS")
            start, listener = scanner.at, scanner.among("an agent", agents)
            if listener == agent:
                raise scanner.error(f"{agent}'s desires are about what others believe", start)
            desires[agent, listener] += _propositions(scanner)
        setup = Setup(dict(beliefs), dict(desires))
        try:
            setup.universe  # noqa: B018 (an endless closure is a fault of the declarations)
        except EndlessClosure as error:
            line = written.get(error.rule) or next(iter(written.values()))
            hint = "the beliefs of all agents, taken together, must have a finite closure"
            raise line.error(str(error), 0, hint) from None
        return replace(self, agents=agents, setup=setup, observed=observed)

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterator[str]:
        return named(declarations, ("believes", "wants"))

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        if not (self.observed or self.setup.beliefs):
            yield "no beliefs are declared; if this is only what was heard, add `observed: yes`"

    def declarations(self) -> Iterable[str]:
        if self.observed:
            yield "observed: yes"
        for agent, held in self.setup.beliefs.items():
            yield f"believes {self.quoted(agent)}: {', '.join(map(show, held))}"
        for (x, y), wanted in self.setup.desires.items():
            yield f"wants {self.quoted(x)} -> {self.quoted(y)}: {', '.join(map(show, wanted))}"

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act = scanner.choice("an act", self.acts)
        if act == "say":
            return act, None
        return act, parse_term(scanner) if act == "disagree" else parse_proposition(scanner)

    def show(self, move: Move) -> str:
        return move.act if move.content is None else f"{move.act} {show(move.content)}"

    def addressed(self, move: Move) -> Move:
        return with_listener(move, self.agents, needed=move.act != "say")
