"""A persuasion move does to the public theories just what it does to its own system's stores."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..dialogue import Step
from ..dialogue.commitments import Commitment
from ..syntax.formulas import Formula, complement


def stated(
    step: Step, formulas: Iterable[Formula], holds: Callable[[Any, str, Formula], bool]
) -> Iterator[Commitment]:
    """Those of a move that took effect. A concession leaves what its own store still `holds`."""
    agent, act = str(step.move.speaker), step.move.act
    for formula in formulas:
        if act == "concede":
            kept = holds(step.after, agent, complement(formula))
            yield Commitment(agent, formula, "admit" if kept else "concede")
        else:
            yield Commitment(agent, formula, "retract" if act == "retract" else "claim")
