"""What a player is not shown of the others: their values, beliefs, desires and knowledge."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..dialogue import Language, Trace

REVEALING = ("no-backtrack",)
"""The checks that judge one side by the values of another."""
_PRIVATE = frozenset(("private", "beliefs", "rules", "derived", "constructs"))


def stores_seen(stores: Mapping[str, Any], player: str) -> dict[str, Any]:
    """The player's own stores, and the others' public ones, in every episode too."""
    seen = dict(stores)
    seen["agents"] = {
        agent: {
            name: store for name, store in held.items() if agent == player or name not in _PRIVATE
        }
        for agent, held in stores["agents"].items()
    }
    if "episodes" in stores:
        seen["episodes"] = {at: stores_seen(own, player) for at, own in stores["episodes"].items()}
    return seen


def has_secrets(trace: Trace, player: str) -> bool:
    """Whether a picture of everyone's stores would give something away."""
    stores = trace.protocol.family.stores(trace, trace.transcript.end, trace.protocol.agents)
    return stores_seen(stores, player) != stores


def declarations_seen(language: Language, player: str) -> Iterator[str]:
    """All but those that start `KEYWORD AGENT` for another agent."""
    names = (language.quoted(agent) for agent in language.agents if agent != player)
    others = tuple(name + end for name in names for end in ": ")
    return (
        line for line in language.declarations() if not line.partition(" ")[2].startswith(others)
    )
