"""The declarations of a belief transcript: what each agent believes, and wants others to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from bilattice import EndlessClosure, Proposition, Theory

from ..syntax import Declaration, InputError, Scanner
from .syntax import parse_proposition, show
from .universe import Universe

KEYWORDS = ("believes", "wants")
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


def parse_setup(agents: Sequence[str], declarations: Sequence[Declaration]) -> Setup:
    beliefs = defaultdict[str, tuple[Proposition, ...]](tuple)
    desires = defaultdict[tuple[str, str], tuple[Proposition, ...]](tuple)
    written: dict[Proposition, Scanner] = {}
    for keyword, scanner in declarations:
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
    return setup


def _propositions(scanner: Scanner) -> tuple[Proposition, ...]:
    scanner.expect(":")
    return tuple(scanner.listed(partial(parse_proposition, scanner)))


def show_setup(setup: Setup, name: Callable[[str], str]) -> Iterator[str]:
    for agent, held in setup.beliefs.items():
        yield f"believes {name(agent)}: {', '.join(map(show, held))}"
    for (x, y), wanted in setup.desires.items():
        yield f"wants {name(x)} -> {name(y)}: {', '.join(map(show, wanted))}"
