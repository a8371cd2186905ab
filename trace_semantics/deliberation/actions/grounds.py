"""The stores of an action game as formulas, and the grounds of the option that is chosen."""

from collections.abc import Iterator

from ...dialogue import Step, Trace
from ...dialogue.commitments import Commitment, Commitments, Decision, How, always
from ...dialogue.said import Said
from ...syntax import Scanner
from ...syntax.formulas import Formula, atom, complement
from .clauses import Clause, parse_clause, text
from .game import Actions, game
from .points import points


def _formula(clause: Clause) -> Formula:
    """A rule has variables or several conditions, and so is a term of its own."""
    if clause.negative and len(clause.head.arguments) == 1:
        return complement(atom(text(clause.head.arguments[0])))
    return atom(str(clause))


def _made(actions: Actions, step: Step) -> Iterator[Commitment]:
    for change in step.after.changes if step.after is not step.before else ():
        if change.agent is not None:
            clause = parse_clause(Scanner(change.item))
            gained: How = "admit" if change.rule.startswith("concede") else "claim"
            how = gained if change.change == "added" else "retract"
            yield Commitment(change.agent, _formula(clause), how)


def _decision(trace: Trace) -> Decision | None:
    """The points for the option, and the facts given as reasons to accept it, that still stand."""
    if (deal := (state := trace.state()).deal) is None:
        return None
    made = points(trace, trace.transcript.end).get(deal, ())
    grounds = {_formula(literal): move.time for literal, move, pro in made if pro}
    goal = game(trace).setup.acceptable(deal)
    for move, _, _, breaches in trace.steps:
        if move.content and not breaches and move.content.literal == goal:
            facts = (each for each in move.content.reasons if not each.body and state.holding(each))
            grounds |= dict.fromkeys(map(_formula, facts), move.time)
    return Decision(text(deal), trace.protocol.agents, grounds)


def said(trace: Trace) -> Iterator[Said]:
    """Each point is a reason to accept its option, or not to."""
    for option, made in points(trace, trace.transcript.end).items():
        goal = _formula(game(trace).setup.acceptable(option))
        for literal, move, pro in made:
            side, reasons = goal if pro else complement(goal), (_formula(literal),)
            yield Said(move.time, str(move.speaker), str(literal), "since", side, reasons)


COMMITMENTS = Commitments(_made, formulas=always, decision=_decision)
