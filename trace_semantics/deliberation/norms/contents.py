"""What `stores` shows: live proposals and active norms, agent by agent."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...dialogue import Change, Trace
from ...syntax.wording import listing
from .game import game
from .replies import standing
from .state import State
from .store import STORES, store


def contents(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    """Under each norm's id are the moves that it speaks of."""
    rules, state = game(trace).rules, trace.state(at)
    proposals, active, held = state.proposals(), store(rules, state, trace.protocol.agents), {}
    for agent in agents:
        norms = {name: dict[str, dict[str, None]]() for name in STORES.values()}
        for each in (each for each in active if agent in each.agents):
            moves = norms[STORES[each.norm.modality]].setdefault(each.norm.id, {})
            moves.update(dict.fromkeys(each.moves))
        held[agent] = {
            "proposals": [action for _, proponent, action in proposals if proponent == agent],
            **{name: {id: list(moves) for id, moves in own.items()} for name, own in norms.items()},
        }
    return {"agents": held, **({"in": standing(rules, state)} if rules.replies else {})}


def changes(trace: Trace) -> Iterator[Change]:
    """Live proposals and obligations. The other norms would swamp them."""
    rules, agents = game(trace).rules, trace.protocol.agents

    def duties(state: State) -> dict[tuple[str, str], str]:
        active = store(rules, state, agents, "O")
        return {
            (a, listing(each.moves, "or")): each.norm.id for each in active for a in each.agents
        }

    old = duties(trace.start)
    yield from (Change(0, a, "obligations", "added", duty, id) for (a, duty), id in old.items())
    for move, before, after, _ in trace.steps:
        for agent in agents if after.live is not before.live else ():
            action = move.content.head.name
            was, now = (action in state.live.get(agent, ()) for state in (before, after))
            if was != now:
                change = "added" if now else "dropped"
                yield Change(move.time, agent, "proposals", change, action, move.act)
        new = duties(after)
        for change, these, those in (("dropped", old, new), ("added", new, old)):
            for (agent, duty), id in these.items():
                if (agent, duty) not in those:
                    yield Change(move.time, agent, "obligations", change, duty, id)
        old = new
