"""What a reader of prose is shown, and what it tells."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..deals.language.setup import Named, Setup
from ..deals.proposal import Domain, Value
from .leanings import Leaning

Span = tuple[int, int]
"""Where a part of a message starts and ends."""


class Topic(NamedTuple):
    """The public declarations. No reader sees what an agent values, so none can lean towards it."""

    agents: tuple[str, ...]
    issues: tuple[tuple[str, Domain], ...]
    items: tuple[str, ...]
    words: tuple[tuple[Named, tuple[str, ...]], ...]

    @classmethod
    def of(cls, agents: tuple[str, ...], setup: Setup) -> "Topic":
        return cls(agents, tuple(setup.issues.items()), setup.items, tuple(setup.words.items()))


class Turn(NamedTuple):
    speaker: str
    text: str
    in_full: bool = True
    """If not, the log has its own offers, and only statements are wanted from this message."""
    outright: tuple["Said", ...] = ()
    """The offers and answers of its calls and tags. They are remembered in place of its words'."""


class Said(NamedTuple):
    """One thing that a message does. An `unread` one seems to bargain, but is not understood.

    `terms` are those that an offer or an acceptance itself names; an item counts the first agent's
    units. A `statement` is a `prefer` or a `limit`, as a transcript has it.
    """

    act: Literal["propose", "accept", "reject", "withdraw", "state", "unread"]
    span: Span
    terms: Mapping[str, Value] = {}
    statement: str = ""
    derived: bool = False
    """Whether it is only implied."""
    offerer: str | None = None
    """Who named the terms that it accepts, in words that were not read as an offer."""
    guessed: frozenset[str] = frozenset()
    """The issues whose value it does not plainly offer or accept, as in `my budget is 60`."""
    rivals: frozenset[tuple[str, Value]] = frozenset()
    """The other terms that it might be taken to offer."""


@dataclass
class Talk:
    """What has been read so far, which gives sense to `the rest` or `split the difference`."""

    topic: Topic
    said: list[tuple[Turn, list[Said]]] = field(default_factory=list)
    """Each earlier turn. To keep the time linear, look only at the last few."""
    first: dict[str, Mapping[str, Value]] = field(default_factory=dict)
    latest: dict[str, Mapping[str, Value]] = field(default_factory=dict)
    """Each agent's first and latest offer, with the terms that it left as they were."""
    running: Mapping[str, Value] = field(default_factory=dict)
    """The value last offered by anyone, for each issue that has had one."""
    offerer: str | None = None
    """Who made the last offer."""
    leanings: Mapping[str, Leaning] = field(default_factory=lambda: defaultdict(Leaning))
    """What each agent has let on about its priorities."""

    def add(self, turn: Turn, found: list[Said]) -> None:
        if turn.outright:
            found = [*(said for said in found if said.act == "state"), *turn.outright]
        self.said.append((turn, found))
        for each in found:
            new = not each.terms.items() <= self.running.items()
            if each.act == "propose" or (each.act == "accept" and new):
                self.running = self.latest[turn.speaker] = {**self.running, **each.terms}
                self.first.setdefault(turn.speaker, self.running)
                self.offerer = turn.speaker
