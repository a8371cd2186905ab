"""The stores after every move, at a cost for each that does not grow with the dialogue.

A frame is drawn from an agent's latest moves. That loses no arrow among their objects, since only
a newer statement can drop one (TS8). A frame whose finding cites an older move is drawn from the
whole dialogue, for as many findings as a fixed amount of work allows.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from ...dialogue import Step, Trace
from ...viewing import Frame, Graph, Panel
from ...viewing.frames import Cited
from ..proposal import Proposal
from ..stores.about_issues import Stance, about_issues
from ..stores.categories import rules, speaks_of_issues, stamps
from .about_issues import issues_panel
from .marks import Marks, marks
from .panels import MOST_OBJECTS, label, private_panel, public_panel
from .stores import LEGEND, cast

WINDOW = 16
_LINES, _FEWEST = 28, 6
"""A panel has about this many lines of text, unless that would leave too few objects."""
_REREAD, _FEWEST_REREAD = 10_000, 3
"""How many moves are gone through again for old evidence, unless that serves too few frames."""


class Window:
    """The latest steps that put something in one of an agent's stores."""

    def __init__(self, agent: str) -> None:
        self.agent, self.steps, self.since = agent, deque[Step](), 0
        self._offered: dict[Proposal, Step] = {}

    def add(self, step: Step) -> None:
        self.steps.append(step)
        if len(self.steps) > WINDOW:
            old = self.steps.popleft()
            self.since = self.steps[0].move.time
            if old.move.speaker == self.agent and old.move.act == "propose":
                self._offered[old.move.content] = old

    def of(self, trace: Trace) -> Trace:
        """These steps, the earlier offers that TS7 compares them with, and the final state."""
        named = (item.proposal for step in self.steps for item in stamps(step))
        earlier = [self._offered[proposal] for proposal in named if proposal in self._offered]
        steps = {step.move.time: step for step in (*earlier, *self.steps, *trace.steps[-1:])}
        return replace(trace, steps=tuple(steps[time] for time in sorted(steps)))


def store_frames(trace: Trace, cited: Cited) -> Iterator[Frame]:
    agents, most = cast(trace, 0, ())[0], _fitting(trace)
    public, private = ({agent: Window(agent) for agent in agents} for _ in range(2))
    drawn: dict[str, Panel] = {}
    beside = any(speaks_of_issues(trace, agent) for agent in agents)
    stances = {agent: Stance(rules(trace), agent) for agent in agents if beside}
    stated = {agent: issues_panel(stance, agent) for agent, stance in stances.items()}
    struck, far = Marks(), _far_reaching(trace, cited)
    for step in (None, *trace.steps):
        time = step.move.time if step else 0
        revises = False
        if step and not step.breaches and (speaker := str(step.move.speaker)) in stances:
            stance = stances[speaker]
            count = len(stance.dropped)
            stance.hear(step)
            if about_issues(step) or len(stance.dropped) > count:
                stated[speaker] = issues_panel(stance, speaker)
            # What is said about issues can drop an arrow of the store, if it has any.
            revises = step.move.act == "prefer" and bool(stance.order.proposals)
        if step and not step.breaches and (revises or stamps(step)):
            drawn.pop(speaker := str(step.move.speaker), None)
            for agent in agents:
                if agent == speaker:
                    public[agent].add(step)
                if agent == speaker or step.move.act == "propose":
                    private[agent].add(step)
        if (deal := marks(trace, time)._replace(cited=cited.get(time, ()))) != struck:
            drawn, struck = {}, deal
        panels: list[Panel] = []
        for agent in agents:
            said, known = public[agent], private[agent]
            if agent not in drawn:
                part, since = (trace, 0) if time in far else (said.of(trace), said.since)
                drawn[agent] = public_panel(part, agent, time, deal, most, since)
            part, since = (trace, 0) if time in far else (known.of(trace), known.since)
            panels += [stated[agent]] if beside else []
            panels += drawn[agent], private_panel(part, agent, time, deal, most, since)
        drawn = {} if time in far else drawn
        note = cast(trace, time, ())[1]
        yield Frame(time, Graph(f"Stores at time {time}", tuple(panels), LEGEND, 2 + beside, note))


def _far_reaching(trace: Trace, cited: Cited) -> set[int]:
    """The times of the foremost findings whose evidence may have left a window."""
    far = [time for time, evidence in cited.items() if min(evidence) <= time - WINDOW]
    return set(far[: max(_FEWEST_REREAD, _REREAD // (len(trace.steps) + 1))])


def _fitting(trace: Trace) -> int:
    """How many objects a screen has room for. A utility stacks them all, one above another."""
    if not any(private.utility for private in rules(trace).setup.privates.values()):
        return MOST_OBJECTS
    offers = (s.move.content for s in trace.steps if s.move.act == "propose")
    lines = max((label(offer).count("\n") for offer in offers), default=0) + 3
    return min(MOST_OBJECTS, max(_FEWEST, _LINES // lines))
