"""What a protocol file says, as values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .subjects import Pattern, Term

ROLES = (
    *("proposes", "withdraws", "accepts", "settles", "rejects", "prefers"),
    *("asks", "supports", "attacks", "skips"),
)
"""All that the engine knows of a locution. It never looks at the name."""


class Locution(NamedTuple):
    name: str
    forms: tuple[str, ...]
    roles: frozenset[str]


class Condition(NamedTuple):
    """`done` is about the last move, and `live` about a live proposal. No `acts` means any."""

    kind: str
    acts: tuple[str, ...]
    subject: Pattern
    agent: Term | None


class Norm(NamedTuple):
    """Definition 1. `modality` is P, O or F; it is active `when` some things hold, `unless` others.

    It addresses `who` (anyone, if none), except `but`. No `acts` means any.
    """

    id: str
    modality: str
    who: Term | None
    but: Term | None
    acts: tuple[str, ...]
    subject: Pattern
    when: tuple[Condition, ...]
    unless: tuple[Condition, ...]

    def covers(self, act: str) -> bool:
        return not self.acts or act in self.acts


class Reply(NamedTuple):
    """A row of the reply table. `kind` is `attack`, `surrender` or `concession`.

    One that is `for_challenged` is open only to the agent whose move the target replied to.
    """

    id: str
    act: str
    subject: Pattern
    kind: str
    target: str
    target_subject: Pattern
    for_challenged: bool


@dataclass(frozen=True)
class Rules:
    """A protocol file, with what it extends folded in. Only a user's own has a `file`."""

    name: str = ""
    file: Path | None = None
    locutions: tuple[Locution, ...] = ()
    norms: tuple[Norm, ...] = ()
    replies: tuple[Reply, ...] = ()
    turns: str = "free"
    outcome: str = "accepted"
    given: Path | None = field(default=None, compare=False)
    """The file as the user named it, where `file` is absolute."""

    @cached_property
    def locution(self) -> Mapping[str, Locution]:
        return {locution.name: locution for locution in self.locutions}

    def does(self, act: str, role: str) -> bool:
        return act in self.locution and role in self.locution[act].roles

    @cached_property
    def replying(self) -> frozenset[str]:
        """The locutions that need a target."""
        return frozenset(reply.act for reply in self.replies)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(c for norm in self.norms for c in (*norm.when, *norm.unless))

    @cached_property
    def recalls_subject(self) -> bool:
        """Whether any norm depends on what the last move was about."""
        return any(c.kind == "done" and c.subject.head for c in self.conditions)

    @cached_property
    def agents(self) -> tuple[str, ...]:
        """Those whom the norms name."""
        terms = [term for norm in self.norms for term in (norm.who, norm.but)]
        terms += [condition.agent for condition in self.conditions]
        return tuple(dict.fromkeys(term.name for term in terms if term and not term.variable))
