"""PPD's rules: those for one move, and those for a whole turn."""

from collections.abc import Iterable, Iterator

from ...dialogue import Breach, Move
from ...syntax.formulas import Formula, complement
from ...syntax.wording import listing
from .logic import CONFLICT
from .state import Assertion, Duty, Player, State, answered, conflicting, subject, unconceded

Option = tuple[str, Formula | Assertion | None]
"""A locution and its content; for `since`, its conclusion."""


def _times(player: Player, formulas: Iterable[Formula]) -> tuple[int, ...]:
    """When the player took on these commitments. The initial ones have no move."""
    stores = player.assertions, player.concessions
    return tuple(sorted({store.get(f, 0) for f in formulas for store in stores} - {0}))


def move_breaches(state: State, move: Move) -> Iterator[Breach]:
    speaker, listener, turn = state.speaker, state.listener, state.turn
    act, formula, me, you = move.act, subject(move), speaker.name, listener.name
    asked = any(duty.kind == "question" for duty in answered(state, move))
    if act in ("why", "concede") and speaker.holds(formula):
        message = (
            f"{me} is already committed to {formula}, so can neither challenge nor concede it."
        )
        yield Breach("own-commitment", message, _times(speaker, [formula]))
    if act == "why" and formula not in listener.assertions:
        message = f"Only assertions can be challenged, and {you} does not assert {formula}."
        yield Breach("not-asserted", message, _times(listener, [formula]))
    if act == "concede" and not (asked or listener.holds(formula)):
        yield Breach("no-commitment", f"{you} is not committed to {formula}, nor asked about it.")
    if act == "retract" and isinstance(move.content, Assertion):
        if formula not in speaker.assertions:
            yield Breach("not-asserted", f"{me} does not assert {formula}.")
    elif act == "retract" and not (asked or speaker.holds(formula)):
        yield Breach("no-commitment", f"{me} is not committed to {formula}, nor asked about it.")
    if act in ("question", "since") and listener.holds(formula):
        message = f"{you} is already committed to {formula}."
        yield Breach("listener-committed", message, _times(listener, [formula]))
    if act == "since" and formula not in speaker.assertions and formula not in turn.premises:
        message = (
            f"There are no counterarguments, and {formula} is neither an assertion of {me} "
            "nor a premise given earlier in this turn."
        )
        yield Breach("counterargument", message)
    if act == "resolve" and not listener.theory.implies(CONFLICT):
        yield Breach("no-conflict", f"No conflict follows from the commitments of {you}.")
    if act == "claim" and not asked:
        yield Breach("unasked", f"A claim only answers a question, and none was put on {formula}.")


def outstanding(state: State) -> Iterator[tuple[int, Duty]]:
    """The speaker's duties, less those that no legal move could meet."""
    speaker, listener, turn = state.speaker, state.listener, state.turn

    def stands(kind: str, formula: Formula) -> bool:
        if kind == "statement":
            exempt = turn.began.holds(formula) or speaker.holds(formula)
            return formula in listener.assertions and not exempt
        if kind == "why":
            return formula in speaker.assertions and not listener.holds(formula)
        if kind == "resolve":
            return turn.began.theory.implies(CONFLICT)
        return not turn.began.holds(formula)

    left = (duty for duty in turn.agenda if duty in speaker.duties and stands(*duty))
    return ((speaker.duties[duty], duty) for duty in left)


def _answers(state: State, duty: Duty) -> list[Option]:
    kind, f = duty
    if kind == "statement":
        return [("concede", f), ("why", f)]
    if kind == "why":
        return [("since", f), ("retract", Assertion(f)), ("retract", f)]
    if kind == "resolve":
        return [("retract", each) for each in conflicting(state.speaker)]
    sides = [(act, side) for act in ("concede", "claim") for side in (f, complement(f))]
    return [*sides, ("retract", f)]


def turn_breaches(state: State) -> Iterator[tuple[Breach, list[Option]]]:
    """What is wrong if the turn ends here, each with the moves that would mend it."""
    speaker, listener, turn = state.speaker, state.listener, state.turn
    theory, me, you = speaker.theory, speaker.name, listener.name
    for time, duty in outstanding(state):
        what = {
            "statement": "conceding or challenging {}",
            "why": "defending or retracting {}",
            "question": "answering the question about {}",
            "resolve": "retracting one of the commitments that conflict",
        }[duty.kind].format(duty.formula)
        rule, evidence = ("unanswered", (time,)) if time else ("opening", ())
        yield Breach(rule, f"{me} ends the turn without {what}.", evidence), _answers(state, duty)

    def following(formula: Formula) -> tuple[str, tuple[int, ...], list[Option]]:
        grounds = sorted(theory.grounds(formula), key=str)
        return listing(grounds), _times(speaker, grounds), [("retract", f) for f in grounds]

    for f in unconceded(state):
        grounds, times, options = following(f)
        message = (
            f"{me} has not conceded {f}, which {you} asserts and which follows from {grounds}."
        )
        yield Breach("implied", message, times), [("concede", f), *options]
    for f, time in sorted(turn.retracted.items(), key=lambda pair: pair[1]):
        if theory.implies(f):
            grounds, times, options = following(f)
            message = f"{me} retracted {f}, but it still follows from {grounds}."
            yield Breach("still-implied", message, tuple(sorted({*times, time}))), options


def options(state: State) -> Iterator[Option]:
    """Candidates for the speaker's next move, with the replies that are due first."""
    for _, duty in outstanding(state):
        yield from _answers(state, duty)
    yield "resolve", None
    for f in state.recent:
        yield from ((act, f) for act in ("why", "concede", "since", "retract"))
        yield "retract", Assertion(f)
