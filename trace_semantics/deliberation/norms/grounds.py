"""The sentences that agents are committed to under a protocol file, and a decision's grounds."""

from collections.abc import Iterator

from ...dialogue import Step, Trace
from ...dialogue.commitments import Commitment, Commitments, Decision, How
from ...syntax.formulas import Formula
from ...syntax.wording import listing
from .arguments import BY_NAME, boxes, formula
from .game import NormGoverned, game
from .rules import Rules


def _how(rules: Rules, act: str) -> How | None:
    if not {"sentence", "argument"} & set(rules.locution[act].forms):
        return None
    argues = rules.does(act, "supports") or rules.does(act, "attacks")
    return "claim" if argues else BY_NAME.get(act)


def _made(norms: NormGoverned, step: Step) -> Iterator[Commitment]:
    """An action is no sentence, so an argument for or against one commits only to its premises."""
    move, before, _, breaches = step
    if move.content and not breaches and (how := _how(norms.rules, move.act)):
        head, _, premises = move.content
        actions = before.agreed, *before.live.values()
        is_action = any(head.name in some for some in actions)
        for literal in premises if is_action else (head, *premises):
            yield Commitment(str(move.speaker), formula(literal), how)


def _formulas(norms: NormGoverned) -> bool:
    return any(
        _how(norms.rules, each.name) in ("claim", "concede") for each in norms.rules.locutions
    )


def _decision(trace: Trace) -> Decision | None:
    """An argument stands until its speaker retracts one of its premises."""
    norms = game(trace)
    outcome, _ = norms.close(trace.state(), trace.transcript.end)
    if outcome.status not in ("chosen", "accepted"):
        return None
    actions = outcome.details["actions"]
    retracted = {
        (each.agent, each.formula): step.move.time
        for step in trace.steps
        for each in _made(norms, step)
        if each.how == "retract"
    }
    grounds: dict[Formula, int] = {}
    for move, claims, conclusion, _, _ in boxes(norms.rules, trace.state()):
        if conclusion and conclusion.name in actions and not conclusion.negated:
            premises = list(map(formula, claims))
            if all(retracted.get((str(move.speaker), p), 0) < move.time for p in premises):
                grounds |= dict.fromkeys(premises, move.time)
    return Decision(listing(actions), norms.agents, grounds)


COMMITMENTS = Commitments(_made, formulas=_formulas, decision=_decision)
