"""The stores after every move, at a cost for each that does not grow with the dialogue.

A frame is drawn from an agent's latest moves. That loses no arrow among their objects, since only
a newer statement can drop one (TS8). A frame whose finding cites an older move is drawn from the
whole dialogue, for as many findings as a fixed amount of work allows.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from ...dialogue import Step, Trace
from ...viewing import Frame, Graph, Panel
from ...viewing.frames import Cited, sampled
from ..proposal import FP, ND, Object, Proposal, Stamped
from ..stores.about_issues import Stance, about_issues
from ..stores.categories import rules, stamps
from .about_issues import issues_panel
from .heard import Heard, Listener, heard
from .marks import Marks, marks
from .panels import MOST_OBJECTS, Nodes, label, private_panel, public_panel
from .stores import LEGEND, cast, of_issues, preferences_of

WINDOW = 16
_LINES, _FEWEST = 28, 6
"""A panel has about this many lines of text, unless that would leave too few objects."""
_REREAD, _FEWEST_REREAD = 10_000, 3
"""How many moves are gone through again for old evidence, unless that serves too few frames."""


class Window:
    """The latest steps that put something in one of an agent's stores."""

    def __init__(self, agent: str, monotonic: bool) -> None:
        self.agent, self.steps, self.since = agent, deque[Step](), 0
        self._monotonic = monotonic
        self._offered: dict[Proposal, Step] = {}
        self._stamps = deque[tuple[Stamped, ...]](maxlen=WINDOW)

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self._stamps.append(stamps(step))
        if len(self.steps) > WINDOW:
            old = self.steps.popleft()
            self.since = self.steps[0].move.time
            if self._monotonic and old.move.speaker == self.agent and old.move.act == "propose":
                self._offered[old.move.content] = old

    def _with_earlier(self, *more: Step) -> tuple[Step, ...]:
        """These steps, and the earlier offers that TS7 compares them with."""
        named = (item.proposal for item in chain(*self._stamps)) if self._offered else ()
        earlier = [self._offered[proposal] for proposal in named if proposal in self._offered]
        steps = {step.move.time: step for step in (*earlier, *self.steps, *more)}
        return tuple(steps[time] for time in sorted(steps))

    def public_panel(self, trace: Trace, deal: Marks, nodes: Nodes, most: int) -> Panel:
        said = Heard(rules(trace), self.agent, self._with_earlier())
        return public_panel(said, deal, nodes, most, self.since)

    def private_panel(self, trace: Trace, time: int, deal: Marks, nodes: Nodes, most: int) -> Panel:
        """A utility ranks the objects whatever was said, so it needs no more than them."""
        private, held = rules(trace).setup.private(self.agent), list[Object]()
        if time and private.utility and not private.expects:
            held = [ND, FP, *chain(*self._stamps)]
        else:  # the last step has the final state
            trace = replace(trace, steps=self._with_earlier(*trace.steps[-1:]))
        return private_panel(trace, self.agent, time, deal, nodes, most, self.since, held)


def store_frames(trace: Trace, cited: Cited) -> Iterator[Frame]:
    agents, most = cast(trace, 0, ())[0], _fitting(trace)
    monotonic = rules(trace).monotonic
    public, private = ({agent: Window(agent, monotonic) for agent in agents} for _ in range(2))
    drawn: dict[str, Panel] = {}
    beside = not trace.derived(of_issues).isdisjoint(agents)
    stances = {agent: Stance(rules(trace), agent) for agent in agents if beside}
    stated = {agent: issues_panel(stance, agent) for agent, stance in stances.items()}
    struck, far, nodes = Marks(), _far_reaching(trace, cited), Nodes()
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
            panels += [stated[agent]] if beside else []
            if time in far:
                panels.append(public_panel(heard(trace, agent, time), deal, nodes, most))
                panels.append(private_panel(trace, agent, time, deal, nodes, most))
                continue
            if agent not in drawn:
                drawn[agent] = public[agent].public_panel(trace, deal, nodes, most)
            panels += drawn[agent], private[agent].private_panel(trace, time, deal, nodes, most)
        note = cast(trace, time, ())[1]
        yield Frame(time, Graph(f"Stores at time {time}", tuple(panels), LEGEND, 2 + beside, note))


def preference_frames(trace: Trace) -> Iterator[Frame]:
    return sampled(trace, partial(preferences_of, said=Listener(trace)))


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
