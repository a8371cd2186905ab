"""A protocol's state machine, found by running its rules. A state is the last locution."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from .game import NormGoverned
from .state import State
from .store import store
from .subjects import Vocabulary

MOST_POSITIONS, MOST_AGENTS = 1500, 3
START = "(start)"


class Machine(NamedTuple):
    """`steps` has each pair of locutions that can follow one another, and its kind of reply.

    `duties` has the obligations that can be active after each, and `ends` those that can be last.
    """

    steps: dict[tuple[str, str], str | None]
    duties: dict[str, dict[str, None]]
    ends: set[str]
    note: str


def machine(protocol: NormGoverned) -> Machine:
    if protocol.rules.replies:
        # A reply may be to any earlier move, so here a step leads from a reply to its target.
        steps = dict[tuple[str, str], str | None]()
        for row in protocol.rules.replies:
            steps.setdefault((row.act, row.target), row.kind)
        note = "From the reply table: a reply may come at any later time, if the norms allow it."
        return Machine(steps, {}, set(), note)
    named, count = protocol.rules.agents, min(max(len(protocol.agents), 2), MOST_AGENTS)
    others = (f"agent {n}" for n in range(max(count - len(named), 1)))
    language = replace(protocol.language, agents=(*named, *others), declared=Vocabulary())
    return _run(protocol.set_up(language).finite(()))


@lru_cache(maxsize=8)
def _run(protocol: NormGoverned) -> Machine:
    steps, duties = dict[tuple[str, str], str | None](), dict[str, dict[str, None]]()
    states, seen, ends = [State()], {protocol.position(State(), 0)}, set[str]()
    for state in states:
        here, time = (state.last.act, state.last.time + 1) if state.last else (START, 1)
        obliging = store(protocol.rules, state, protocol.agents, "O")
        duties.setdefault(here, {}).update({each.norm.id: None for each in obliging})
        if not (following := list(protocol.successors(state, time))):
            ends.add(here)
        for after in following:
            steps[here, after.made[time].move.act] = None
            if (position := protocol.position(after, time)) not in seen:
                seen.add(position)
                states += [after] if len(states) < MOST_POSITIONS else []
    extent = "all" if len(seen) == len(states) else "the first"
    note = f"From {extent} {len(states):,} positions of {len(protocol.agents)} agents."
    return Machine(steps, duties, ends, note)
