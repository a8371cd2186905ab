"""A broken rule, and what could have been said instead."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .transcript import Move

MOST_OPEN = 12


class Breach(NamedTuple):
    """A rule that a move breaks, in a sentence, with the times of the moves that show it.

    `instead` has the moves that were open, as a transcript would, with … for a free choice.
    `blames` is an earlier move that is at fault, as when a turn proves to have ended too soon.
    """

    rule: str
    message: str
    evidence: tuple[int, ...] = ()
    instead: tuple[str, ...] | None = None
    blames: Move | None = None


def offering(breaches: Iterable[Breach], open_moves: Iterable[str]) -> tuple[Breach, ...]:
    """The breaches, with the first of the moves that were open. Those are read only if needed."""
    if not (breaches := tuple(breaches)):
        return ()
    first = tuple(islice(open_moves, MOST_OPEN + 1))
    instead = (*first[:MOST_OPEN], "…") if first[MOST_OPEN:] else first
    return tuple(breach._replace(instead=instead) for breach in breaches)
