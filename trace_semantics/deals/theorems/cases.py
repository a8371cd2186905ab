"""Every legal dialogue within bounds, each with the profiles under which it is legal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ...category.bitsets import lowest
from ...dialogue import Move, Protocol, Step, Transcript
from ...dialogue.protocol import searchable
from ...syntax import InputError
from ..games.auctions import Dutch, English
from ..games.candidates import candidates
from ..games.general import General, Monotonic
from ..games.offers import Alternating, LatestOffer
from ..games.unvoted import Zeuthen
from ..proposal import Proposal
from ..utility.private import Private
from .profiles import FUTURES, Box, Profiles, StandIn, merged, orders

AGENTS = ("ann", "bob", "cy", "di", "ed", "flo")
PROPOSALS = ("a", "b", "c", "d", "e")
MOST_MOVES = 20


class Bounds(NamedTuple):
    """So many agents and proposals; at most so many moves, and future deals for each agent."""

    agents: int = 2
    proposals: int = 2
    moves: int = 3
    futures: int = 0

    def checked(self) -> "Bounds":
        ranges = (2, len(AGENTS)), (1, len(PROPOSALS)), (0, MOST_MOVES), (0, len(FUTURES))
        for name, value, (low, high) in zip(self._fields, self, ranges, strict=True):
            if type(value) is not int or not low <= value <= high:
                raise InputError(f"{name} is a whole number from {low} to {high}, not {value!r}")
        if self.proposals + self.futures > len(PROPOSALS):
            most = len(PROPOSALS)
            raise InputError(f"a search ranks at most {most} proposals and future deals together")
        return self


class Node(NamedTuple):
    """A dialogue, which stands for `weight` renamings of itself, and its profiles."""

    start: Any
    steps: tuple[Step, ...]
    boxes: list[Box]
    weight: int
    unused: tuple[tuple[Any, ...], ...]
    """For each group of names that can be swapped, those that have not come up."""


def _peers(game: General) -> list[tuple[str, ...]]:
    """The groups of agents that the rules treat alike."""
    agents, setup = game.agents, game.setup
    if isinstance(game, Alternating) and len(agents) > 2:
        return []
    peers = agents[1:] if isinstance(game, Dutch | English) else agents
    peers = tuple(agent for agent in peers if agent not in setup.privates)
    return [tuple(a for a in peers if (a in setup.veto) == veto) for veto in (False, True)]


class Cases:
    """What a protocol leaves undeclared is made up: agents, proposals and private orders."""

    def __init__(self, protocol: Protocol, bounds: Bounds, *, symmetry: bool) -> None:
        self.proposals: Sequence[Proposal] = ()
        self.seats: tuple[str, ...] = ()
        """The agents whose orders vary."""
        self._groups: list[tuple[Any, ...]] = []
        if isinstance(game := protocol.game, General):
            game = game.finite(()) if game.setup.issues else game
            agents, setup = game.agents or AGENTS[: bounds.agents], game.setup
            game = game.set_up(replace(game.language, agents=agents))
            protocol = replace(protocol, game=game)
            named = game.finite(()).setup.proposals if _ranks(game) else setup.proposals
            self.proposals = named or PROPOSALS[: bounds.proposals]
            self.seats = tuple(agent for agent in agents if agent not in setup.privates)
            bounds = bounds._replace(agents=len(agents), proposals=len(self.proposals))
            if self.seats:
                bounds.checked()
            # A user's rule or game may treat any name specially, so only ours are trusted.
            ours = General, Monotonic, LatestOffer, Alternating, Zeuthen, Dutch, English
            if symmetry and type(game) in ours and not protocol.rule:
                self._groups = [*_peers(game), () if named else tuple(self.proposals)]
        elif protocol.agents:
            protocol = protocol.finite(())
            bounds = Bounds(len(protocol.agents), 0, bounds.moves, 0)
        else:
            hint = "pass the protocol of a transcript that declares them: load(path).protocol"
            raise InputError(f"{protocol.name} needs its agents and declarations", hint=hint)
        self.bounds, self._bare = bounds, protocol
        choices = orders(self.proposals, bounds.futures) if self.seats else []
        self.profiles = Profiles(choices, len(self.seats))
        self.protocol = self._with(StandIn(self.profiles, n) for n in range(len(self.seats)))

    def _with(self, profile: Iterable[Any]) -> Protocol:
        bare = self._bare
        if not isinstance(bare.game, General):
            return bare
        privates = {a: Private(a, (order,)) for a, order in zip(self.seats, profile, strict=True)}
        game = bare.game.declaring(privates={**bare.game.setup.privates, **privates})
        return replace(bare, game=game)

    def transcript(self, node: Node, box: Box) -> Transcript:
        """The dialogue with the first profile of the box declared."""
        protocol = self._with(self.profiles.choices[lowest(bits)] for bits in box)
        return Transcript(protocol, tuple(step.move for step in node.steps))

    def roots(self) -> list[Node]:
        starts = self.profiles.split(self.protocol.game.start, [self.profiles.everything])
        return [Node(start, (), [box], 1, tuple(self._groups)) for start, box in starts]

    def children(self, node: Node) -> Iterator[Node]:
        """The dialogues one move longer, in which new names come up in their declared order."""
        if len(node.steps) == self.bounds.moves:
            return
        state = node.steps[-1].after if node.steps else node.start
        for move in self._candidates(state, len(node.steps) + 1):
            weight, unused = node.weight, node.unused
            for index, names in enumerate(unused):
                name = move.content if index == len(unused) - 1 else move.speaker
                if name in names:
                    weight *= len(names) if name == names[0] else 0
                    unused = (*unused[:index], names[1:], *unused[index + 1 :])
            if weight and (found := self._after(state, move, node.boxes)):
                if (rule := self.protocol.rule) and rule(move, [step.move for step in node.steps]):
                    continue
                for after, boxes in found:
                    steps = (*node.steps, Step(move, state, after, ()))
                    yield Node(node.start, steps, boxes, weight, unused)

    def _candidates(self, state: Any, time: int) -> Iterable[Move]:
        if not isinstance(self.protocol.game, General):
            return searchable(self.protocol).moves(state, time)
        return () if state.ending else candidates(self.protocol.agents, self.proposals, state, time)

    def _after(self, state: Any, move: Move, boxes: list[Box]) -> list[tuple[Any, list[Box]]]:
        """Where a move leads under the profiles that allow it."""
        results = self.profiles.split(partial(self.protocol.game.step, state, move), boxes)
        legal = [(after, box) for (after, breaches), box in results if not breaches]
        if len(legal) < 2:
            return [(after, [box]) for after, box in legal]
        reached = defaultdict[Any, list[Box]](list)
        for after, box in legal:
            reached[after].append(box)
        return [(after, merged(parts)) for after, parts in reached.items()]


def _ranks(game: General) -> bool:
    """Whether a declared order already names the proposals."""
    return any(private.orders for private in game.setup.privates.values())
