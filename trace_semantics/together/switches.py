"""`begin` and `resume`, and which games a protocol has: all that a plain dialogue's reader asks."""

from copy import copy
from typing import TYPE_CHECKING, cast

from ..dialogue import Move, Protocol
from ..dialogue.transcript import Embedded
from ..syntax import Scanner
from ..theories.family import without_theories

if TYPE_CHECKING:
    from .language import Languages

BEGIN, RESUME = SWITCHES = "begin", "resume"
OUTER = ""
"""The name under which the outermost game is kept."""


def game_named(scanner: Scanner) -> str:
    """Read `A` or `A + B`."""
    names = [scanner.name("a protocol")]
    while scanner.take("+"):
        names.append(scanner.name("a protocol"))
    return " + ".join(names).lower()


def at_switch(scanner: Scanner) -> bool:
    """Whether `begin` or `resume` comes next as an act, and not as the atom of an argument."""
    ahead = copy(scanner)
    if (word := ahead.keyword(*SWITCHES)) is None:
        return False
    named = ahead.at_quote() or ahead.peek() not in ("", "since", "and", "or")
    return ahead.done or (word == BEGIN and named)


def is_aside(move: Move) -> bool:
    """Whether a move belongs to an embedded game, or leads into or out of one."""
    return move.act in SWITCHES or type(move.content) is Embedded


def languages(protocol: Protocol) -> "Languages | None":
    """Its language, if it is made of games."""
    return cast("Languages", protocol.language) if protocol.family.parts else None


def outer_parts(protocol: Protocol) -> tuple[Protocol, ...]:
    language = languages(protocol)
    return language.games[OUTER] if language else (without_theories(protocol),)
