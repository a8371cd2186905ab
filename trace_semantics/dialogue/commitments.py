"""What a family tells `theories`: who is committed to what, and what a decision rests on."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from bilattice import Belnap

    from ..syntax.formulas import Formula
    from .finding import Outcome
    from .trace import Step, Trace

    Beliefs = Mapping[str, Mapping[Formula, Belnap]]
    """Each agent's private value for each term."""


How = Literal["claim", "concede", "admit", "retract"]


class Commitment(NamedTuple):
    """A `claim` gains a formula and a `retract` loses it, in whichever game it was gained.

    A `concede` gains it, and loses its complement. To `admit` is to concede and lose nothing.
    """

    agent: str
    formula: "Formula"
    how: How = "claim"


class Decision(NamedTuple):
    """A deal or a chosen action. Each of its `grounds` has the time of a move that gave it."""

    name: str
    parties: tuple[str, ...]
    grounds: Mapping["Formula", int]


def _nothing(*_: object) -> tuple[()]:
    return ()


def _none(*_: object) -> None:
    return None


def _never(game: object) -> bool:
    return False


def always(game: object) -> bool:
    return True


class Commitments(NamedTuple):
    """Each function of a game and a step or a state costs no more as the dialogue grows."""

    made: Callable[[Any, "Step"], Iterable[Commitment]] = _nothing
    """What a step, legal or not, does to them."""
    initial: Callable[[Any], Iterable[Commitment]] = _nothing
    """Those that hold from the start."""
    formulas: Callable[[Any], bool] = _never
    """Whether the game's own acts commit anyone to a formula."""
    decision: Callable[["Trace"], Decision | None] = _none
    beliefs: Callable[[Any, Any], "Beliefs | None"] = _none
    """Private beliefs in a state, or `None` if none are declared."""
    may_lie: Callable[[Any], bool] = _never
    """Whether beliefs are declared, and the game lets an agent speak against them."""
    outcome: Callable[[Any, int], "Outcome"] | None = None
    """Of a game that ends as the public theories stand, to which other games may have added."""
    kept: Callable[[Any], Any] | None = None
    """The public theories in a state, if the game keeps them itself: then none are made twice."""
    of_plain_talk: bool = True
    """Whether a `say` with no grounds can commit anyone."""
