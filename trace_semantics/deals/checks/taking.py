"""Which offers are there for the taking, as each game's own rules have it.

An offer is there for an agent's taking when it is another's, and the agent's `accept` of it would
be legal and would make the deal at once. So the game is asked what that `accept` would do.
"""

from collections.abc import Sequence
from itertools import starmap
from typing import cast

from ...dialogue import Finding, Move, Observer, Referee, Step
from ..games.general import General, Monotonic, subject
from ..games.offers import LatestOffer
from ..games.state import Offer, State, including
from ..games.unvoted import Unvoted
from ..proposal import Proposal
from .shelf import Shelf
from .values import Valuing

_ON_OFFERS = ("propose", "accept", "reject")


class Taking(Observer):
    """What each agent can take now, and all that it ever could."""

    def __init__(self, name: str, referee: Referee) -> None:
        self.game, self._rule = cast(General, referee.protocol.game), referee.protocol.rule
        self.values = referee.shared(Valuing).values
        self.ever: dict[str, dict[Proposal, Offer]] = {a: {} for a in self.game.agents}
        self.passed_over: Sequence[Offer] = ()
        """The best of what the maker of the proposal just heard could have taken instead."""
        self.just_rejected: dict[Offer, int] = {}
        """The one of those, if any, that it rejected just before, and when."""
        self._voted = not isinstance(self.game, Unvoted)
        self.one_at_a_time = not self._voted or isinstance(self.game, LatestOffer)
        self._shelves = {agent: Shelf(values) for agent, values in self.values.items()}
        self._rejected: dict[str, dict[Offer, int]] = {}
        self._legal: list[Move] = []
        self._by_vote_alone = type(self.game) in (General, Monotonic) and not self._rule
        """Whether anyone present may accept any proposal, so that only the vote is in question."""
        self.acts = None if self._rule else (*_ON_OFFERS, "prefer", "enter", "withdraw", "end")

    def hear(self, step: Step, *, keep: bool) -> Sequence[Finding]:
        move = step.move
        if step.breaches:
            return ()
        if move.act == "propose":
            self._recall(move)
        if keep and self._rule:
            self._legal.append(move)
        if keep and (step.after is not step.before or self._rule):
            self._note_rejection(step)
            self._restock(step)
        return ()

    def _recall(self, move: Move) -> None:
        agent = str(move.speaker)
        self.just_rejected = self._rejected.get(agent, {})
        self.passed_over = [*self._shelves[agent].contenders(move.time), *self.just_rejected]

    def _note_rejection(self, step: Step) -> None:
        """Talk and statements may come between a `reject` and the proposal that follows it."""
        move, agent = step.move, str(step.move.speaker)
        if move.act == "reject":
            offer = self._shelves[agent].offers.get(subject(step.before, move))
            self._rejected = {agent: {offer: move.time}} if offer else {}
        elif move.act not in ("say", "prefer", "limit"):
            self._rejected = {}

    def _restock(self, step: Step) -> None:
        """Where every earlier proposal stays open, a move on one changes the vote on no other."""
        move, state = step.move, step.after
        if self._rule or move.act not in _ON_OFFERS or state.ending:
            self._stock_afresh(step)
        elif not self.one_at_a_time:
            proposal = subject(step.before, move)
            if self._one_short(step.before, proposal):
                for shelf in self._shelves.values():
                    shelf.drop(proposal)
            self._stock_one(proposal, step)
        elif self._voted:
            tables = ((s, s.table.proposal) for s in (step.before, state) if s.table)
            if any(starmap(self._one_short, tables)):
                self._stock_afresh(step)
        elif (state.latest, state.table) != (step.before.latest, step.before.table):
            self._stock_afresh(step)

    def _one_short(self, state: State, proposal: Proposal) -> bool:
        """Whether one more voice could carry a vote. If not, a crowd need not each be tried."""
        standing = state.made.get(proposal)
        return standing is not None and len(standing.support) + 1 >= self.game.quorum(state)

    def _stock_afresh(self, step: Step) -> None:
        state = step.after
        for shelf in self._shelves.values():
            if shelf.offers:
                shelf.clear()
        if state.ending:
            return
        if self.one_at_a_time:
            for agent in state.present:
                for offer in self.game.open_offers(state, agent):
                    self._stock(agent, offer, step)
        else:
            for made in state.last_made():
                self._stock_one(made.proposal, step)

    def _stock_one(self, proposal: Proposal, step: Step) -> None:
        state = step.after
        proposers, support = state.made[proposal]
        if len(support) + 1 < self.game.quorum(state):
            return
        for agent in state.present:
            for maker, time in reversed(proposers):
                if maker != agent:
                    self._stock(agent, Offer(proposal, maker, time), step)
                    break

    def _stock(self, agent: str, offer: Offer, step: Step) -> None:
        if offer.agent != agent and self._makes_deal(step, agent, offer.proposal):
            self._shelves[agent].put(offer)
            self.ever[agent][offer.proposal] = offer

    def _makes_deal(self, step: Step, agent: str, proposal: Proposal) -> bool:
        """Whether the agent's `accept` would, if it came after this step."""
        state, time = step.after, step.move.time + 1
        if self._by_vote_alone:
            support = including(state.made[proposal].support, agent, time)
            return self.game.carries(state, support)
        accept = Move(time, agent, "accept", proposal)
        after, breaches = self.game.step(state, accept)
        if breaches or not after.ending or agent not in after.ending.parties:
            return False
        return not (self._rule and self._rule(accept, self._legal))
