"""A reply tree as a framework for a solver, whose grounded labels are the tree's own."""

from collections.abc import Callable, Sequence

from ..dialogue import Framework
from ..dialogue.said import Said
from .attacks import supports_of
from .tree import Link


def reply_framework(
    links: Sequence[Link], describe: Callable[[int], tuple[str, str]], moves: Sequence[Said]
) -> Framework:
    """The nodes that are in or out. Keys are times; `describe` gives a text and its speaker."""
    described = {link.key: describe(link.key) for link in links if not link.yields}
    arguments = {
        t: {"time": t, "speaker": who, "text": text} for t, (text, who) in described.items()
    }
    surrendered = {link.target for link in links if link.kind == "surrender"}
    attacks = ((link.key, link.target or 0) for link in links if link.attacks)
    defeats = [(a, b) for a, b in attacks if b in arguments and b not in surrendered]
    backing = {(link.key, link.target or 0) for link in links if link.kind == "support"}
    supports = (pair for pair in backing.union(supports_of(moves)) if set(pair) <= arguments.keys())
    return Framework(arguments, defeats, sorted(supports))
