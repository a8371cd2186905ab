"""The pictures of a deal dialogue."""

from collections.abc import Callable, Sequence
from functools import partial

from ...dialogue import Step, Trace
from ...syntax.wording import sentence
from ...viewing import Focus, Graph, Panel, View
from ..stores.about_issues import about_issues
from ..stores.categories import legal_steps, proposals_ranked, reversals, rules, stamps, stance
from ..stores.statements import Reversal
from .about_issues import issues_panel
from .heard import Heard, heard
from .marks import marks
from .panels import Nodes, preferences_panel, private_panel, public_panel

MOST_AGENTS = 12
MOST_FRAMES = 8
_FRAME_OBJECTS = 8

LEGEND = {
    "arrow": "to the preferred",
    "level": "equally good",
    "dropped": "dropped by a change of mind",
    "chosen": "the deal",
    "marked": "beats the deal",
    "baseline": "ND: no deal",
    "goal": "FP: future prospects",
    "tentative": "an expected future deal",
    "new": "bold: new in this frame",
}


def stores_view(trace: Trace, focus: Focus) -> View:
    """Each agent's public and private store, side by side."""
    at, agents, _ = focus
    (shown, note), found = cast(trace, at, agents), marks(trace, at)
    beside, panels = not trace.derived(of_issues).isdisjoint(shown), list[Panel]()
    for agent in shown:
        panels += [issues_panel(stance(trace, agent, at), agent)] if beside else []
        panels.append(public_panel(heard(trace, agent, at), found, nodes := Nodes()))
        panels.append(private_panel(trace, agent, at, found, nodes))
    return Graph(f"Stores at time {focus.time}", tuple(panels), LEGEND, 2 + beside, note)


def preferences_view(trace: Trace, focus: Focus) -> View:
    """What each agent has stated that it prefers, with the time stamps forgotten."""
    return preferences_of(trace, focus, partial(heard, trace))


def preferences_of(trace: Trace, focus: Focus, said: Callable[[str, float], Heard]) -> Graph:
    """`said` gives what an agent has said up to a time."""
    at, agents, _ = focus
    (shown, note), found = cast(trace, at, agents), marks(trace, at)
    beside, panels = not trace.derived(of_issues).isdisjoint(shown), list[Panel]()
    for agent in shown:
        panels += [issues_panel(stance(trace, agent, at), agent)] if beside else []
        others = proposals_ranked(trace, agent, at) if beside else ()
        panels.append(preferences_panel(said(agent, at), others, found))
    columns = 2 if beside else _columns(panels)
    return Graph(f"Stated preferences at time {focus.time}", tuple(panels), LEGEND, columns, note)


def of_issues(trace: Trace) -> set[str | None]:
    """Who ever speaks of issues."""
    return {step.move.speaker for step in trace.steps if about_issues(step)}


def filmstrip(trace: Trace, focus: Focus) -> View:
    """The first agent's public store, with a frame for each move that changed it."""
    at, agents, _ = focus
    if not (agents := agents or trace.protocol.agents):
        return Graph("Nobody takes part", (), LEGEND)
    agent = agents[0]
    rules(trace, agent)
    revising = {move.time for move, gone in reversals(trace, agent, at) if _of_store(gone)}
    steps = [s for s in legal_steps(trace, agent, at) if stamps(s) or s.move.time in revising]
    frames = tuple(_frame(trace, agent, step) for step in steps[-MOST_FRAMES:])
    note = _outcome(trace, at)
    if len(steps) > MOST_FRAMES:
        note += f" Only the last {MOST_FRAMES} of {len(steps):,} changes are drawn."
    frames = frames or (Panel(f"Time {focus.time}", (), ()),)
    title = f"The public store of {agent}, up to time {focus.time}"
    return Graph(title, frames, LEGEND, _columns(frames), note.strip())


def _of_store(reversal: Reversal) -> bool:
    return reversal.dropped.rule in ("TS5", "TS7")


def _frame(trace: Trace, agent: str, step: Step) -> Panel:
    time = step.move.time
    deal = marks(trace, time)._replace(better={})  # here a heavy line means new
    _, nodes, edges, note = public_panel(heard(trace, agent, time), deal, Nodes(), _FRAME_OBJECTS)
    new = {node.key for node in nodes if node.stamp == time}
    # An arrow comes with the later of its ends, so the new arrows are those at new objects.
    return Panel(
        f"{time}: {trace.protocol.language.show(step.move)}",
        tuple(node._replace(new=node.key in new) for node in nodes),
        tuple(edge._replace(new=edge.source in new or edge.target in new) for edge in edges),
        note,
    )


def cast(trace: Trace, at: float, agents: Sequence[str]) -> tuple[Sequence[str], str]:
    """The agents to draw, and a note of the outcome and of any agents left out."""
    agents, note = agents or trace.protocol.agents, _outcome(trace, at)
    note = f"{note} {marks(trace, at).failure}".rstrip()
    if len(agents) > MOST_AGENTS:
        note += f" Only the first {MOST_AGENTS} of {len(agents):,} agents are drawn."
    return agents[:MOST_AGENTS], note.strip()


def _outcome(trace: Trace, at: float) -> str:
    time, summary = trace.outcome.time, str(trace.outcome)
    if time is None or time > at:
        return ""
    summary = summary if len(summary) <= 200 else f"{summary[:160]}…{summary[-30:]}"
    return sentence(summary, trace.protocol.agents)


def _columns(panels: Sequence[Panel]) -> int:
    """Rows of at most four, as even as may be."""
    rows = -(-len(panels) // 4)
    return -(-len(panels) // rows) if rows else 1
