"""The declarations of the general framework: topics, roles and initial commitments."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ..syntax import Declaration, InputError, Scanner
from ..syntax.formulas import Formula, complement
from .language import Persuasion
from .topics import Topic


@dataclass(frozen=True)
class GeneralLanguage(Persuasion):
    topics: Mapping[Formula, Mapping[str, str]] = field(default_factory=dict)
    """For each topic, the role of each agent that is given one."""
    neutral: tuple[str, ...] = ()
    """Those who are neutral wherever they are given no role."""
    commitments: Mapping[str, tuple[Formula, ...]] = field(default_factory=dict)

    acts = ("claim", "why", "since", "concede", "retract", "question", "say")
    personal = ("proponent", "opponent", "neutral", "commitments")
    keywords = ("topic", "topics", *personal)
    envelope = ("target",)

    def role(self, agent: str, formula: Formula) -> str | None:
        otherwise = "neutral" if agent in self.neutral else None
        return self.topics.get(formula, {}).get(agent, otherwise)

    def topic(self, formula: Formula, claimant: str | None = None) -> Topic:
        """By default the claimant is the proponent, and all with no role are the opponents."""

        def having(role: str | None) -> tuple[str, ...]:
            return tuple(agent for agent in self.agents if self.role(agent, formula) == role)

        free = having(None)
        proponents = having("proponent") or tuple(a for a in free if a == claimant)
        opponents = having("opponent") or tuple(a for a in free if a not in proponents)
        return Topic(formula, proponents, opponents if proponents else ())

    def declarations(self) -> Iterator[str]:
        if self.topics:
            yield f"topics: {', '.join(map(str, self.topics))}"
        for formula, roles in self.topics.items():
            yield from (f"{role} {self.quoted(agent)}: {formula}" for agent, role in roles.items())
        yield from (f"neutral {self.quoted(agent)}" for agent in self.neutral)
        for agent, held in self.commitments.items():
            yield f"commitments {self.quoted(agent)}: {', '.join(map(str, held))}"

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        topics: dict[Formula, dict[str, str]] = {}
        neutral: dict[str, None] = {}
        held: dict[str, tuple[Formula, ...]] = {}
        written: dict[Formula, Scanner] = {}
        for keyword, scanner in declarations:
            agent = None if keyword.startswith("topic") else scanner.among("an agent", agents)
            if agent and keyword == "neutral" and scanner.done:
                neutral[agent] = None
                continue
            scanner.expect(":", f"write: {keyword}{' AGENT' if agent else ''}: FORMULAS")
            if agent and keyword == "commitments":
                held[agent] = tuple(dict.fromkeys(held.get(agent, ()) + self.formulas(scanner)))
                continue
            for formula in self.formulas(scanner):
                given, written[formula] = topics.setdefault(formula, {}), scanner
                if agent and given.setdefault(agent, keyword) != keyword:
                    raise scanner.error(f"{agent} is already {given[agent]} for {formula}", 0)
        roles = replace(self, agents=agents, topics=topics, neutral=(*neutral,), commitments=held)
        for formula, scanner in written.items():
            for fault in roles._faults(formula):
                raise scanner.error(fault, 0)
        if not topics and len(agents) - len(neutral) < 2:
            hint = "list those who never speak under `agents:`"
            raise InputError("persuasion needs two agents or more who are not neutral", hint=hint)
        return roles

    def _faults(self, formula: Formula) -> Iterator[str]:
        """Definition 4: both sides exist, and nobody starts committed against their own side."""
        free = (agent for agent in self.agents if self.role(agent, formula) is None)
        topic = self.topic(formula, next(free, None))
        if not topic.proponents or not topic.opponents:
            missing = "opponent" if topic.proponents else "proponent"
            yield f"nobody is left to be the {missing} of {formula}"
        topic = self.topic(formula)
        for agent, held in self.commitments.items():
            if agent in topic.proponents and complement(formula) in held:
                yield f"{agent} is a proponent of {formula}, and cannot start with its complement"
            opposes = agent in topic.opponents or self.role(agent, formula) == "opponent"
            if opposes and formula in held:
                yield f"{agent} is an opponent of {formula}, and cannot start committed to it"
