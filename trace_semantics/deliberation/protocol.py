"""What the protocols of deliberation share: each can be read as a negotiation."""

from abc import abstractmethod
from collections.abc import Iterable

from ..dialogue import Move, Protocol, Trace
from ..dialogue.protocol import State


class Deliberation(Protocol[State]):
    """A game about what to do, whose proposals have a trace semantics."""

    family = "deliberation"
    most_states = 5_000

    @abstractmethod
    def as_deals(self, trace: Trace) -> Iterable[Move]:
        """The dialogue in the words of `general`: a move for each of its own, at the same time.

        `propose`, `accept` and `reject` hold a name, `prefer` the less and the more preferred, and
        `withdraw` leaves the dialogue. A move that is none of these is `say`.
        """

    def parties(self, trace: Trace) -> tuple[str, ...]:
        """The agents of that translation, all of whom a deal needs."""
        return self.agents
