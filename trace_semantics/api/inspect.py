"""Looking into a dialogue at a time: its stores, their changes, and an agent's beliefs."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..dialogue import Change, Trace, Transcript, traced
from ..dialogue.result import JSON_FORMAT
from ..syntax import InputError, suggestion
from ..theories.history import public_theory

if TYPE_CHECKING:
    from bilattice import Theory

Agents = str | Sequence[str] | None


def chosen_time(trace: Trace, at: float | None) -> float:
    end = trace.transcript.end
    if at is None:
        return end
    if not (math.isfinite(at) and 0 <= at <= end):
        raise InputError(f"time {at:g} is outside this dialogue, which runs from 0 to {end}")
    return int(at) if at == int(at) else at


def chosen_agents(trace: Trace, chosen: Agents) -> Sequence[str]:
    agents = trace.protocol.agents
    chosen = [chosen] if isinstance(chosen, str) else chosen or agents
    for agent in chosen:
        if agent not in agents:
            raise InputError(f"{agent} is not an agent", hint=suggestion(agent, agents))
    return list(dict.fromkeys(chosen))


def stores(
    dialogue: Transcript | Trace, *, at: float | None = None, agent: Agents = None
) -> dict[str, Any]:
    """What `tracesem stores --json` prints: each agent's stores at a time, by default the end."""
    trace = traced(dialogue)
    time = chosen_time(trace, at)
    content = trace.protocol.family.stores(trace, time, chosen_agents(trace, agent))
    return {"format": JSON_FORMAT, "time": time, **content}


def changes(
    dialogue: Transcript | Trace, *, at: float | None = None, agent: Agents = None
) -> list[Change]:
    """What each move up to a time added to or dropped from the stores, with its rule."""
    trace = traced(dialogue)
    time, agents = chosen_time(trace, at), {None, *chosen_agents(trace, agent)}
    return [c for c in trace.protocol.family.changes(trace) if c.time <= time and c.agent in agents]


def belief_theory(trace: Trace, agent: str, at: float | None = None) -> "Theory":
    """An agent's belief theory at a time, with the derivation of each conclusion.

    It is the agent's private beliefs where any are declared, and otherwise its public theory.
    """
    from ..beliefs.constructs import theory
    from ..beliefs.game import AgreeToDisagree
    from ..theories.public import of_values

    trace = traced(trace)
    game, [agent] = trace.protocol.game, chosen_agents(trace, [agent])
    if game.part(AgreeToDisagree):
        return theory(trace.part(AgreeToDisagree), agent, at)
    beliefs = trace.protocol.family.commitments.beliefs(game, trace.state(at))
    if beliefs is not None:
        return of_values(beliefs.get(agent, {}))
    return public_theory(trace, agent, at)
