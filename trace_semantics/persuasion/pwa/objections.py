"""Why a move is not one that the procedure allows."""

from ...dialogue import Breach, Move
from ...syntax.formulas import Formula, complement
from .classical import entails
from .logic import ATTITUDES
from .procedure import Option, State, Support, identity


def objection(state: State, move: Move) -> Breach | None:
    """The first rule that a move breaks."""
    speaker, act, content = str(move.speaker), move.act, move.content
    if (earlier := state.made.get(identity(speaker, act, content))) is not None:
        return Breach("repetition", f"{speaker} already made this move.", (earlier,))
    if not state.agenda:
        if state.time is None and state.setup.topic:
            return _lacking(state, next(iter(state.setup.players)), "claim", state.setup.topic)
        return Breach("over", "The dialogue has ended.", (state.time or 0,))
    kind, agent, formula, target = state.agenda[0]
    evidence = () if target is None else (target,)
    if speaker != agent:
        return Breach("turn", f"It is {agent}'s move, about {formula}.", evidence)
    if kind == "defend":
        if not isinstance(content, Support):
            message = f"{agent} has to answer the challenge of {formula} with a set in braces."
            return Breach("procedure", message, evidence)
        breach = _flaw(state, agent, content, formula)
        return breach and breach._replace(evidence=evidence)
    if (act, content) in state.options:
        return None
    if kind == "open":
        return Breach("opening", f"The dialogue opens with a claim of the topic, {formula}.")
    # In order of precedence: a player makes the first of these that its attitudes allow.
    answers: list[Option] = [("concede", formula), ("claim", complement(formula)), ("why", formula)]
    if (act, content) not in answers:
        return Breach("procedure", f"{agent} has to answer the claim of {formula}.", evidence)
    due, player = answers.index(state.options[0]), state.setup.players[agent]
    if answers.index((act, content)) < due:
        return _lacking(state, agent, act, content)._replace(evidence=evidence)
    rule = "assertion" if due else "acceptance"
    attitude, (verb, about) = getattr(player, rule), answers[due]
    message = f"{agent} is {attitude} and has an {ATTITUDES[attitude][1]} for {about}"
    return Breach(rule, f"{message}, so has to {verb} it.", evidence)


def _lacking(state: State, agent: str, act: str, formula: Formula) -> Breach:
    rule = "assertion" if act == "claim" else "acceptance"
    attitude = getattr(state.setup.players[agent], rule)
    message = f"{agent} is {attitude} and has no {ATTITUDES[attitude][1]} for {formula}"
    return Breach(rule, f"{message}, so cannot {act} it.")


def _flaw(state: State, agent: str, support: Support, formula: Formula) -> Breach | None:
    base = state.base(agent)
    for member in support.members:
        if member not in base.formulas:
            return Breach("support", f"{member} is not among what {agent} reasons from.")
    premises = sum(1 << base.formulas.index(member) for member in support.members)
    for smaller in base.supports(formula):
        if smaller != premises == smaller | premises:
            message = f"{Support(base.listed(smaller))} is enough for {formula}"
            return Breach("support", f"{message}, and a support is minimal.")
    for conflict in base.conflicts:
        if conflict | premises == premises:
            return Breach("support", f"{Support(base.listed(conflict))} is inconsistent.")
    if not entails(support.members, formula):
        return Breach("support", f"{support} does not entail {formula}.")
    if identity(agent, "claim", support) not in (identity(agent, *o) for o in state.options):
        choices = ", ".join(state.setup.players[agent].support)
        return Breach("support-choice", f"{agent}'s choice of support ({choices}) rules this out.")
    return None
