"""The declarations of the general framework: topics, roles and initial commitments."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ..syntax import Declaration, InputError, Scanner
from ..syntax.declarations import named
from .formulas import Formula, complement
from .language import Persuasion
from .topics import Topic

ROLES = ("proponent", "opponent", "neutral")
KEYWORDS = ("topic", "topics", *ROLES, "commitments")


@dataclass(frozen=True)
class Roles:
    topics: Mapping[Formula, Mapping[str, str]] = field(default_factory=dict)
    """For each topic, the role of each agent that is given one."""
    neutral: tuple[str, ...] = ()
    """Those who are neutral wherever they are given no role."""
    commitments: Mapping[str, tuple[Formula, ...]] = field(default_factory=dict)

    def role(self, agent: str, formula: Formula) -> str | None:
        otherwise = "neutral" if agent in self.neutral else None
        return self.topics.get(formula, {}).get(agent, otherwise)

    def topic(self, formula: Formula, agents: Sequence[str], claimant: str | None = None) -> Topic:
        """By default the claimant is the proponent, and all with no role are the opponents."""

        def having(role: str | None) -> tuple[str, ...]:
            return tuple(agent for agent in agents if self.role(agent, formula) == role)

        free = having(None)
        proponents = having("proponent") or tuple(a for a in free if a == claimant)
        opponents = having("opponent") or tuple(a for a in free if a not in proponents)
        return Topic(formula, proponents, opponents if proponents else ())

    def lines(self, name: Callable[[str], str]) -> Iterator[str]:
        if self.topics:
            yield f"topics: {', '.join(map(str, self.topics))}"
        for formula, roles in self.topics.items():
            yield from (f"{role} {name(agent)}: {formula}" for agent, role in roles.items())
        yield from (f"neutral {name(agent)}" for agent in self.neutral)
        for agent, held in self.commitments.items():
            yield f"commitments {name(agent)}: {', '.join(map(str, held))}"


def parse_roles(
    agents: Sequence[str],
    declarations: Sequence[Declaration],
    formulas: Callable[[Scanner], tuple[Formula, ...]],
) -> Roles:
    topics: dict[Formula, dict[str, str]] = {}
    neutral, held = dict[str, None](), dict[str, tuple[Formula, ...]]()
    written: dict[Formula, Scanner] = {}
    for keyword, scanner in declarations:
        agent = None if keyword.startswith("topic") else scanner.among("an agent", agents)
        if agent and keyword == "neutral" and scanner.done:
            neutral[agent] = None
            continue
        scanner.expect(":", f"write: {keyword}{' AGENT' if agent else ''}: FORMULAS")
        if agent and keyword == "commitments":
            held[agent] = tuple(dict.fromkeys([*held.get(agent, ()), *formulas(scanner)]))
            continue
        for formula in formulas(scanner):
            given, written[formula] = topics.setdefault(formula, {}), scanner
            if agent and given.setdefault(agent, keyword) != keyword:
                raise scanner.error(f"{agent} is already {given[agent]} for {formula}", 0)
    roles = Roles(topics, tuple(neutral), held)
    for formula, scanner in written.items():
        for fault in _faults(roles, formula, agents):
            raise scanner.error(fault, 0)
    if not topics and len(agents) - len(neutral) < 2:
        hint = "list those who never speak under `agents:`"
        raise InputError("persuasion needs two agents or more who are not neutral", hint=hint)
    return roles


def _faults(roles: Roles, formula: Formula, agents: Sequence[str]) -> Iterator[str]:
    """Definition 4: both sides are there, and nobody starts committed against their own side."""
    free = (agent for agent in agents if roles.role(agent, formula) is None)
    topic = roles.topic(formula, agents, next(free, None))
    if not topic.proponents or not topic.opponents:
        yield f"nobody is left to be the {'op' if topic.proponents else 'pro'}ponent of {formula}"
    topic = roles.topic(formula, agents)
    for agent, held in roles.commitments.items():
        if agent in topic.proponents and complement(formula) in held:
            yield f"{agent} is a proponent of {formula}, and cannot start with its complement"
        if formula in held and (agent in topic.opponents or roles.role(agent, formula) == ROLES[1]):
            yield f"{agent} is an opponent of {formula}, and cannot start committed to it"


@dataclass(frozen=True)
class GeneralLanguage(Persuasion):
    roles: Roles = field(default_factory=Roles)

    acts = ("claim", "why", "since", "concede", "retract", "question", "say")
    keywords = KEYWORDS
    envelope = ("target",)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return replace(self, agents=agents, roles=parse_roles(agents, declarations, self.formulas))

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, (*ROLES, "commitments"))

    def declarations(self) -> Iterable[str]:
        return self.roles.lines(self.quoted)
