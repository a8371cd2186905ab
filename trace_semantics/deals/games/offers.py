"""Protocols with one offer on the table at a time, as real negotiations have."""

from collections.abc import Iterator

from ...dialogue import Breach, Move
from ..proposal import Proposal, show
from .general import General, subject
from .state import Offer, Standing, State, Voices, including, times, without


class LatestOffer(General):
    """Only the latest proposal may be answered, and not by its proposer."""

    def objection(self, state: State, move: Move, agent: str) -> Breach | None:
        if move.act not in ("accept", "reject"):
            return None
        proposal, table = subject(state, move), state.table
        if table and table.proposal == proposal and table.agent != agent:
            return None
        answers = f"{agent} {move.act}s {show(proposal)}"
        if table is None:
            message = f"{answers}, but the last offer was rejected and nothing is on the table."
            return Breach(self.name, message, times(state.against))
        if table.proposal == proposal:
            message = f"{answers}, its own offer, which only the others may answer."
        else:
            message = f"{answers}, but the offer on the table is {show(table.proposal)}."
        return Breach(self.name, message, (table.time,))

    def open_offers(self, state: State, agent: str) -> Iterator[Offer]:
        if state.table and state.table.agent != agent:
            yield state.table

    def carried_over(self, earlier: Standing) -> Voices:
        return ()

    def accept(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        if state.against:
            state = state._replace(against=without(state.against, agent))
        return super().accept(state, proposal, agent, time)

    def reject(self, state: State, proposal: Proposal, agent: str, time: int) -> State:
        against = including(state.against, agent, time)
        willing = len(state.present) - len(against)
        can_pass = willing >= self.quorum(state) and not dict(against).keys() & self.setup.veto
        state = super().reject(state, proposal, agent, time)
        return state._replace(against=against, table=state.table if can_pass else None)

    def indispensable(self, agent: str) -> bool:
        return True


class Alternating(LatestOffer):
    """Anyone may open; then agents move in their declared order. Talk takes no turn."""

    def objection(self, state: State, move: Move, agent: str) -> Breach | None:
        if state.mover is not None and move.act not in ("say", "enter"):
            due = state.present[(state.present.index(state.mover) + 1) % len(state.present)]
            if agent != due:
                return Breach(self.name, f"{agent} moves out of turn: {due} follows {state.mover}.")
        return super().objection(state, move, agent)

    def effect(self, state: State, move: Move) -> State:
        state = super().effect(state, move)
        return state if move.act == "enter" else state._replace(mover=move.speaker)
