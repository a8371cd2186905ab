"""The protocol `prakken-2005`, which also tells who is winning after each move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...argument.tree import labels
from ...dialogue import Protocol, Trace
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


_FAMILY = replace(PERSUASION, stores=_stores, details=_details, remarks=_remarks)
PROTOCOLS = [Protocol(Prakken2005(PrakkenLanguage("prakken-2005")), _FAMILY)]
