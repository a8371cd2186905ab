"""A dialogue's arguments in the logic: those put forward, and those its commitments raise."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ...category.bitsets import members
from ...dialogue import Framework, Step
from ..formulas import Formula, complement
from .conflicts import STEP
from .logic import Logic
from .procedure import committed


def framework(steps: Iterable[Step], logic: Logic) -> Framework:
    """Of the legal steps. A bare claim is its own premise, and private beliefs stay out."""
    claims = [step for step in steps if step.move.act == "claim"]
    base = logic.base(formula for step in claims for formula in committed(step.move))
    found: dict[tuple[int, Formula], dict[str, Any]] = {}
    for move, before, _, _ in claims:
        premises = sum(1 << base.formulas.index(formula) for formula in committed(move))
        task = before.agenda[0]
        conclusion = task.formula if task.kind == "defend" else move.content
        found.setdefault((premises, conclusion), {"time": move.time, "speaker": move.speaker})
    for premises, at, _ in base.counterarguments:
        found.setdefault((premises, complement(base.formulas[at])), {"time": None, "speaker": None})
    arguments, concluding = {}, defaultdict[Formula, list[tuple[int, float]]](list)
    for number, ((premises, conclusion), origin) in enumerate(found.items(), 1):
        listed, strength = [str(p) for p in base.listed(premises)], base.strength(premises)
        concluding[conclusion].append((number, strength))
        text = f"{conclusion} since {', '.join(listed)}"
        parts = {"conclusion": str(conclusion), "premises": listed, "level": strength}
        arguments[number] = {**origin, "text": text, **parts}
    defeats = []
    for target, (premises, _) in enumerate(found, 1):
        strength = base.strength(premises)
        for at in members(premises):
            attackers = concluding[complement(base.formulas[at])]
            logic.budget.spend(4 * STEP * len(attackers))
            defeats += [(attacker, target) for attacker, level in attackers if level >= strength]
    return Framework(arguments, sorted(set(defeats)))
