"""What is made of a family's traces: checks, measures, stores and views."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from .commitments import Commitments
from .legend import Glossary

if TYPE_CHECKING:
    from ..viewing import Drawing
    from .check import Check
    from .result import Result
    from .said import Said
    from .trace import Trace
    from .transcript import Move


class Change(NamedTuple):
    """Something that a move added to or dropped from a store, and the rule that says so."""

    time: int
    agent: str | None
    store: str
    change: str
    item: str
    rule: str


class Framework(NamedTuple):
    """Numbered arguments, each described by JSON values, and which defeats or supports which."""

    arguments: Mapping[int, Mapping[str, Any]]
    defeats: Sequence[tuple[int, int]]
    supports: Sequence[tuple[int, int]] = ()
    """These change no label: only defeats do."""


class Measure(NamedTuple):
    """`value` is a function of a result, and also of an agent if the measure is `per` agent."""

    name: str
    title: str
    value: Callable[..., Any]
    per: Literal["dialogue", "agent"] = "dialogue"
    summary: Literal["mean", "rate"] | None = None
    least: float = -math.inf
    """No interval for its mean goes below this."""
    applies: Callable[["Result"], object] | None = None
    """Whether a dialogue has the column at all."""
    spread: bool = False
    """Whether each agent's value is also in the dialogue's row, as `AGENT.NAME`."""
    meaning: str = ""
    """What it is, for a legend, where the title does not say."""


@dataclass(frozen=True, repr=False)
class Family:
    """Protocols whose families have the same `name` can read one another's dialogues."""

    name: str
    stores: Callable[["Trace", float, Sequence[str]], dict[str, Any]]
    """These agents' stores at a time as JSON values, each agent's under `agents`."""
    changes: Callable[["Trace"], Iterable[Change]]
    """What each move added to or dropped from the stores."""
    views: Callable[[Any], Mapping[str, "Drawing"]]
    """The pictures that a game has, the default first. It imports them only when called."""
    checks: tuple["Check", ...] = ()
    measures: tuple[Measure, ...] = ()
    details: Callable[["Trace"], Mapping[str, Any]] | None = None
    """The family's own keys in a result, as JSON values."""
    remarks: Callable[["Trace"], Iterable[str]] | None = None
    """What `details` has to say to a reader, a paragraph at a time."""
    framework: Callable[["Trace"], Framework] | None = None
    """The dialogue's arguments and defeats, for an argumentation solver."""
    as_deals: Callable[["Trace"], Iterable["Move"]] | None = None
    """The dialogue in the words of `general`: a move for each of its own, at the same time."""
    parties: Callable[["Trace"], tuple[str, ...]] | None = None
    """The agents of that translation, where a deal does not need them all."""
    store_names: tuple[str, ...] = ("commitments",)
    """Each agent's stores, where they are those of `viewing.commitments`."""
    glossary: Glossary = field(default=Glossary(), compare=False)
    commitments: Commitments = field(default=Commitments(), compare=False)
    """What its agents stand by, from which `theories` makes their public theories."""
    bare: "Family | None" = field(default=None, compare=False)
    """This family before those were added to it, as it is when part of a larger game."""
    parts: Callable[["Trace"], Iterable["Trace"]] | None = field(default=None, compare=False)
    """Of games together, the trace of each: the outermost first, and then the episodes."""
    said: Callable[["Trace"], Iterable["Said"]] | None = field(default=None, compare=False)
    """What its moves say, from which `argument` derives attacks and supports."""
