"""Where a negotiation stands."""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple

from rpds import HashTrieMap

from ..proposal import Proposal, Stamped


class Offer(NamedTuple):
    """A proposal as one agent made it."""

    proposal: Proposal
    agent: str
    time: int


Voices = tuple[tuple[str, int], ...]
"""Agents, each with the time at which it spoke, oldest first."""


class Standing(NamedTuple):
    """Who has proposed a proposal, and who supports it now."""

    proposers: Voices = ()
    support: Voices = ()


class Ending(NamedTuple):
    """A deal between parties, or no deal and the cause."""

    time: int
    deal: Proposal | None = None
    parties: tuple[str, ...] = ()
    cause: str = ""
    evidence: tuple[int, ...] = ()


class State(NamedTuple):
    """Its maps share their structure, so keeping the state after every move costs little."""

    present: tuple[str, ...]
    made: HashTrieMap[Proposal, Standing]
    latest: Offer | None = None
    previous: Offer | None = None
    """The latest offer by anyone but the maker of `latest`."""
    table: Offer | None = None
    """The offer that votes or bids are on, where there is just one."""
    against: Voices = ()
    bids: Voices = ()
    mover: str | None = None
    left: Voices = ()
    ending: Ending | None = None

    def last_made(self) -> list[Stamped]:
        """Each proposal at the time when it was last made, oldest first."""
        made = [Stamped(p, standing.proposers[-1][1]) for p, standing in self.made.items()]
        return sorted(made, key=attrgetter("time"))

    def latest_by_other(self, agent: str | None) -> Offer | None:
        return self.previous if self.latest and self.latest.agent == agent else self.latest

    def latest_by(self, agent: str) -> Offer | None:
        """An agent's latest offer, where at most two agents propose."""
        return next((o for o in (self.latest, self.previous) if o and o.agent == agent), None)


def without(voices: Voices, agent: str) -> Voices:
    return tuple([voice for voice in voices if voice[0] != agent]) if voices else ()


def including(voices: Voices, agent: str, time: int) -> Voices:
    return (*without(voices, agent), (agent, time)) if voices else ((agent, time),)


def times(voices: Voices) -> tuple[int, ...]:
    return tuple([time for _, time in voices])
