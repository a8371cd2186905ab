"""The protocol `prakken-2005`, which also tells who is winning after each move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...argument.attacks import said_in
from ...argument.framework import reply_framework
from ...argument.picture import LEGEND, reply_panel
from ...argument.tree import labels
from ...dialogue import Framework, Protocol, Trace
from ...viewing import Drawing, Focus, Graph
from ...viewing.commitments import folded
from ..family import PERSUASION, details, remarks
from ..replies import reply_tree, system
from .game import Prakken2005
from .language import PrakkenLanguage
from .rules import defeat_by

MOST_WINNERS = 30


def _stores(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    state = trace.state(at)
    tree, _ = reply_tree(trace, at)
    return {
        **folded(trace, at, agents),
        "labels": {str(time): "in" if is_in else "out" for time, is_in in labels(tree).items()},
        "winner": state.winner,
        "to_move": state.sides[1] if state.sides else None,
        "relevant_targets": sorted(state.tree.targets()) if state.sides else [],
    }


def _details(trace: Trace) -> Mapping[str, Any]:
    undercuts = system(trace).language.undercuts
    counters = (
        {"time": m.time, "target": m.target, "how": defeat_by(state, m, undercuts)}
        for m, _, state, breaches in trace.steps
        if m.act == "since" and not breaches and state.made[m.target].move.act == "since"
    )
    return {
        "winners": [{"time": s.move.time, "winner": s.after.winner} for s in trace.steps],
        "counterarguments": list(counters),
        **details(trace),
    }


def _remarks(trace: Trace) -> Iterator[str]:
    if shown := trace.steps[-MOST_WINNERS:]:
        whole = len(shown) == len(trace.steps)
        which = "each move" if whole else f"each of the last {len(shown)} moves"
        winners = (f"{step.after.winner or 'nobody'} ({step.move.time})" for step in shown)
        yield f"Who was ahead after {which}: {', '.join(winners)}."
    yield from remarks(trace)


def replies(trace: Trace, focus: Focus) -> Graph:
    """Which move replies to which, and whether each is in or out."""
    panel = reply_panel(*reply_tree(trace, focus.at))
    return Graph(f"Replies at time {focus.time}", (panel,), LEGEND, columns=1)


def _views(game: Prakken2005) -> Mapping[str, Drawing]:
    return {**PERSUASION.views(game), "replies": Drawing(replies, ())}


def _framework(trace: Trace) -> Framework:
    """The game allows only replies that attack or surrender, and defines the labels by them."""
    return reply_framework(*reply_tree(trace), said_in(trace))


_FAMILY = replace(
    PERSUASION,
    stores=_stores,
    views=_views,
    details=_details,
    remarks=_remarks,
    framework=_framework,
)
PROTOCOLS = [Protocol(Prakken2005(PrakkenLanguage("prakken-2005")), _FAMILY)]
