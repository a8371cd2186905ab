"""The pre-conditions L1 to L10, the replies that are owed, and the order of the stages."""

from collections.abc import Iterator

from ...dialogue import Breach, Move
from ...syntax.wording import listing
from .sentences import ENTER, OPEN, WITHDRAW, Sentence, shown
from .state import State, answer, disowns, stage_of

NEEDS = {
    "Inform": ("Open",),
    "Propose": ("Open", "Inform"),
    "Consider": ("Open", "Inform", "Propose"),
    "Revise": ("Open", "Inform", "Propose", "Consider"),
    "Recommend": ("Open", "Inform", "Propose"),
}
"""The stages that must have occurred before each. Only a carried motion leads to Confirm."""


def breach(state: State, move: Move) -> Breach | None:
    """The first rule that the move breaks."""
    rules = (_taking_part, _owed, _preconditions, _stage_order)
    return next((found for rule in rules for found in rule(state, move, str(move.speaker))), None)


def _taking_part(state: State, move: Move, agent: str) -> Iterator[Breach]:
    act, opened = move.act, state.when(None, OPEN)
    if state.closed:
        yield Breach("closed", f"The dialogue closed at time {state.closed}.", (state.closed,))
    if left := state.when(agent, WITHDRAW):
        yield Breach("L10", f"{agent} has withdrawn, and may not move.", (left,))
    if act == OPEN and opened:
        yield Breach("L1", "The dialogue has already been opened.", (opened,))
    if act != OPEN and not opened:
        yield Breach("L1", f"{agent} moves before anybody has opened the dialogue.")
    entered = state.when(agent, ENTER)
    if act == ENTER and entered:
        yield Breach("L2", f"{agent} already takes part.", (entered,))
    if act not in (OPEN, ENTER) and not entered:
        yield Breach("L2", f"{agent} moves without having entered the dialogue.")
    if act in (ENTER, WITHDRAW) and opened and move.content not in (None, state.question):
        message = f"The governing question is {shown(str(state.question))}, and no other."
        yield Breach("L2" if act == ENTER else "L10", message, (opened,))


def _owed(state: State, move: Move, agent: str) -> Iterator[Breach]:
    """Anybody may leave at any time. One who owes two replies may give either first."""
    if move.act == WITHDRAW:
        return
    if state.decided:
        message = f"Everyone has confirmed {state.decided[0].action}, so only Close may follow."
        yield Breach("stage-order", message, (state.decided[1],))
    motion, asked = state.motion, state.challenged.get(agent)
    if motion and motion.carried and agent in motion.heard and disowns(move, motion):
        message = f"{agent} has confirmed {motion.action}, and cannot take that back."
        yield Breach("confirmed", message, (state.when(agent, "assert", motion.action) or 0,))
    if move.act == ENTER or (asked and answer(move) in asked):
        return
    if motion and not motion.carried:
        if agent not in motion.heard:
            if move.act in ("assert", "reject") and move.content == motion.action:
                return
            message = f"{agent} must first vote: assert or reject {motion.action}."
            yield Breach("L7-reply", message, (motion.time,))
        if move.act == "move":
            message = f"The vote on {motion.action} is not over, so nothing else may be moved."
            yield Breach("L7-reply", message, (motion.time,))
    if asked:
        sentence, time = min(asked.items(), key=lambda item: item[1])
        yield Breach("L6-reply", f"{agent} must first justify or retract {sentence}.", (time,))


def _preconditions(state: State, move: Move, agent: str) -> Iterator[Breach]:
    content = move.content
    match move.act:
        case "propose":
            if time := state.when(None, "propose", content):
                yield Breach("L3", f"{agent} proposes {content} a second time.", (time,))
            if content.type == "action" and "Inform" not in state.stages:
                needed = "goal, constraint, perspective or fact"
                yield Breach("L3", f"{agent} proposes an action before any {needed}.")
        case "assert":
            time = state.when(agent, "assert", content)
            if time and not state.awaited(agent, content):
                yield Breach("L4", f"{agent} has already asserted {content}.", (time,))
            if content.type == "evaluation" and not state.named(Sentence("action", content.name)):
                message = f"{agent} evaluates {shown(content.name)}, which nobody has put forward."
                yield Breach("L4", message)
        case "prefer":
            if bare := [a for a in dict.fromkeys(content) if not state.when(None, "evaluated", a)]:
                names = listing(map(shown, bare), "or")
                yield Breach("L5", f"Nobody has asserted an evaluation of {names}.")
        case "ask_justify":
            if move.listener == agent:
                yield Breach("L6", f"{agent} asks for a justification of their own assertion.")
            if (move.listener, "assert", content) not in state.standing:
                yield Breach("L6", f"{move.listener} has no standing assertion of {content}.")
        case "justify":
            if content not in state.challenged.get(agent, ()):
                yield Breach("L6-reply", f"{agent} owes no justification of {content}.")
        case "move":
            if not state.when(None, "propose", content) and not any(
                (who, "assert", content) in state.standing for who in state.entered
            ):
                yield Breach("L7", f"Nobody has proposed {content}, or still asserts it.")
        case "reject":
            if not state.moved_by_another(agent, content):
                yield Breach("L8", f"{agent} rejects {content}, which nobody else has moved.")
        case "retract":
            if (agent, *content) not in state.standing:
                yield Breach("L9", f"{agent} has no standing `{content}` to retract.")


def _stage_order(state: State, move: Move, agent: str) -> Iterator[Breach]:
    stage = stage_of(state, move)
    if missing := [earlier for earlier in NEEDS.get(stage, ()) if earlier not in state.stages]:
        if missing[0] == "Open":
            yield Breach("stage-order", f"{stage} cannot begin until somebody has entered.")
        yield Breach("stage-order", f"{stage} cannot come before {listing(missing)}.")
