"""The protocol `pwa`, whose arguments are those of its own logic."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from ...category.bitsets import members
from ...dialogue import Framework, Protocol, Trace
from ...syntax.formulas import Formula, complement
from ..family import PERSUASION
from .conflicts import STEP
from .game import PWA, effective
from .language import PWALanguage
from .logic import Logic
from .procedure import committed


def framework(trace: Trace) -> Framework:
    """The arguments put forward in legal moves, and those that their commitments raise.

    A bare claim is its own premise, and private beliefs stay out.
    """
    logic = Logic(trace.protocol.game.language.setup.levels)
    claims = [step for step in effective(trace) if step.move.act == "claim"]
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
    defeats, supports = [], set[tuple[int, int]]()
    bare = {n for n, about in arguments.items() if about["premises"] == [about["conclusion"]]}
    for target, (premises, _) in enumerate(found, 1):
        strength = base.strength(premises)
        for at in members(premises):
            attackers = concluding[complement(base.formulas[at])]
            logic.budget.spend(4 * STEP * len(attackers))
            defeats += [(attacker, target) for attacker, level in attackers if level >= strength]
            backers = concluding[base.formulas[at]]
            logic.budget.spend(STEP * len(backers))
            supports |= {(a, target) for a, _ in backers if a != target and a not in bare}
    return Framework(arguments, sorted(set(defeats)), sorted(supports))


PROTOCOLS = [Protocol(PWA(PWALanguage("pwa")), replace(PERSUASION, framework=framework))]
