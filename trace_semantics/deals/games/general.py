"""Class D of McBurney and Parsons: any earlier proposal may be accepted, and a vote decides.

The other deal protocols are this one with some rules narrowed.
"""

from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from rpds import HashTrieMap

from ...dialogue import Breach, Move, Outcome, Searchable
from ..language.moves import DealLanguage
from ..language.setup import Setup
from ..language.statements import ABOUT_ISSUES
from ..proposal import Proposal, show, to_json
from .candidates import MAX_PROPOSALS, candidates, in_earnest, latest, position, repertoire
from .state import Ending, Offer, Standing, State, Voices, including, times, without

_UNMADE = Standing()
_PATIENCE = 20


def subject(state: State, move: Move) -> Proposal:
    """What a legal `propose`, `accept` or `reject` is about, even if it is bare."""
    if move.content is None and (offer := state.latest_by_other(move.speaker)):
        return offer.proposal
    return move.content  # type: ignore[no-any-return]


def _heard(state: State, support: Voices) -> Voices:
    """The support of those who have not left."""
    return tuple(voice for voice in support if voice[0] in state.present) if state.left else support


class General(Searchable[DealLanguage, State]):
    amended = True
    concessive: ClassVar[bool] = False
    """Whether the game is in class D_M whatever is declared."""

    @cached_property
    def setup(self) -> Setup:
        return self.language.setup

    @cached_property
    def monotonic(self) -> bool:
        """Whether TS7 applies."""
        return self.concessive or self.language.setup.monotonic

    def declaring(self, **changes: Any) -> Self:
        """This game with some of its declarations changed."""
        return self.set_up(replace(self.language, setup=replace(self.setup, **changes)))

    def with_concessions(self) -> Self:
        return self.declaring(monotonic=True)

    def start(self, absent: Collection[str] = ()) -> State:
        return State(tuple(agent for agent in self.agents if agent not in absent), HashTrieMap())

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        """An illegal move changes nothing."""
        if breach := self.breach(state, move):
            return state, (breach,)
        talk = move.act == "say" or type(move.content) in ABOUT_ISSUES
        return (state if talk else self.effect(state, move)), ()

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        ending = self.ending(state, time)
        if ending is None:
            return Outcome("open", None, "still open", {"deal": None}), ()
        if ending.deal is None:
            summary = f"no deal ({ending.cause})"
            return Outcome("no-deal", ending.time, summary, {"deal": None}), ()
        summary = f"deal on {show(ending.deal)}"
        return Outcome("deal", ending.time, summary, {"deal": to_json(ending.deal)}), ()

    def ending(self, state: State, time: int) -> Ending | None:
        """How the dialogue has ended, if the input stops at this time."""
        return state.ending

    def one_sided(self, ending: Ending) -> bool:
        """Whether those whom an ending concerns were dealing with someone who is no agent."""
        return False

    def moves(
        self, state: State, time: int, ranked: Container[Proposal] | None = None
    ) -> Iterable[Move]:
        proposals = self.setup.proposals
        found = () if state.ending else candidates(self.agents, proposals, state, time, ranked)
        return (move for move in found if not self.breach(state, move))

    def finite(self, moves: Sequence[Move]) -> Self:
        if 0 < len(self.setup.proposals) <= MAX_PROPOSALS:
            return self
        return self.declaring(proposals=repertoire(self.setup, moves))

    def position(self, state: State, time: int) -> Hashable:
        return position(state)

    def choices(self, state: State, time: int) -> Sequence[Move]:
        """Agents are serious and sincere where they can be, and in no hurry to walk out."""
        legal = list(self.moves(state, time, latest(state)))
        offers = {agent: list(self.open_offers(state, agent)) for agent in self.agents}
        earnest = [
            move
            for move in legal
            if in_earnest(move, self.setup.private(str(move.speaker)), offers[str(move.speaker)])
        ]
        staying = time <= _PATIENCE and [move for move in earnest if move.act != "withdraw"]
        return staying or earnest or legal

    # Legality

    def breach(self, state: State, move: Move) -> Breach | None:
        """The first rule that the move breaks."""
        agent, act = move.speaker, move.act
        if state.left and agent in (left := dict(state.left)):
            return Breach("withdrawn", f"{agent} has withdrawn, and may not move.", (left[agent],))
        if state.ending:
            if act == "say":
                return None
            message = f"The dialogue ended at time {state.ending.time}; only say may follow."
            return Breach("3.3", message, (state.ending.time,))
        if agent is None:
            return None
        if (agent in state.present) == (act == "enter"):
            problem = "has already entered" if act == "enter" else "moves before entering"
            return Breach(self.name, f"{agent} {problem}.")
        if type(move.content) in ABOUT_ISSUES:  # like talk, it needs no proposal and no turn
            return None
        if act == "prefer":
            for proposal in move.content:
                if proposal not in state.made:
                    message = f"{agent} ranks {show(proposal)}, which nobody has proposed."
                    return Breach("3.2", message)
        elif act in ("accept", "reject"):
            if (proposal := subject(state, move)) is None:
                return Breach("3.1", f"{agent} {act}s, but nobody else has proposed anything.")
            if proposal not in state.made:
                return Breach("3.1", f"{agent} {act}s {show(proposal)}, which nobody has proposed.")
        return self.objection(state, move, agent)

    def objection(self, state: State, move: Move, agent: str) -> Breach | None:
        """The protocol's own rule against a move that Condition 3 allows."""
        return None

    def open_offers(self, state: State, agent: str) -> Iterator[Offer]:
        """The proposals by others that an agent could accept now."""
        for proposal, standing in state.made.items():
            if others := without(standing.proposers, agent):
                yield Offer(proposal, *others[-1])

    # Effects

    def effect(self, state: State, move: Move) -> State:
        time, agent, act = move.time, move.speaker, move.act
        if agent is None:
            return state._replace(ending=Ending(time, cause=move.words or "it was cut short"))
        if act == "prefer":
            return state
        if act == "propose":
            return self.propose(state, Offer(move.content, agent, time))
        if act == "enter":
            present = tuple(a for a in self.agents if a == agent or a in state.present)
            return state._replace(present=present)
        if act == "withdraw":
            present = tuple(a for a in state.present if a != agent)
            state = state._replace(present=present, left=(*state.left, (agent, time)))
            if len(present) < 2 or self.indispensable(agent):
                return state._replace(ending=Ending(time, cause=f"{agent} withdrew"))
            return self.recount(state, time)
        answer = self.accept if act == "accept" else self.reject
        return answer(state, subject(state, move), agent, time)

    def propose(self, state: State, offer: Offer) -> State:
        proposal, agent, time = offer
        earlier = state.made.get(proposal, _UNMADE)
        support = including(self.carried_over(earlier), agent, time)
        proposers = including(earlier.proposers, agent, time)
        made = state.made.insert(proposal, Standing(proposers, support))
        ending = self.decide(state, proposal, support, time)
        previous = state.latest_by_other(agent)
        return State(
            state.present, made, offer, previous, offer, (), state.bids, agent, state.left, ending
        )

    def carried_over(self, earlier: Standing) -> Voices:
        """The support that a proposal keeps when it is made again."""
        return earlier.support

    def accept(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        proposers, support = state.made[proposal]
        support = including(support, agent, time)
        made = state.made.insert(proposal, Standing(proposers, support))
        return state._replace(made=made, ending=self.decide(state, proposal, support, time))

    def reject(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        proposers, support = state.made[proposal]
        made = state.made.insert(proposal, Standing(proposers, without(support, agent)))
        return state._replace(made=made)

    def indispensable(self, agent: str) -> bool:
        """Whether the agent's withdrawal ends the dialogue, however many remain."""
        return False

    def recount(self, state: State, time: int) -> State:
        """After a withdrawal; of proposals that now pass, the most recently supported wins."""
        endings = (self.decide(state, p, s.support, time) for p, s in state.made.items())
        passed = [ending for ending in endings if ending]
        return state._replace(ending=max(passed, key=lambda e: e.evidence[-1], default=None))

    def decide(self, state: State, proposal: Proposal, support: Voices, time: int) -> Ending | None:
        """The deal, if this support carries the vote."""
        if not self.carries(state, support):
            return None
        return Ending(time, proposal, state.present, evidence=times(_heard(state, support)))

    def carries(self, state: State, support: Voices) -> bool:
        if len(support) < 2 and self.setup.vote == "unanimous":  # as after most offers
            return False
        support, veto = _heard(state, support), self.setup.veto
        return len(support) >= self.quorum(state) and not (
            veto and set(veto) - dict(support).keys()
        )

    def quorum(self, state: State) -> int:
        """How many must agree. An agent alone makes no deal."""
        count, vote = len(state.present), self.language.setup.vote
        if count < 2:
            return 2
        return vote if isinstance(vote, int) else count if vote == "unanimous" else count // 2 + 1


class Monotonic(General):
    """Class D_M: each proposal states that the agent prefers its earlier ones (TS7)."""

    concessive = True
