"""The players of PPD, and what a move does to them, legal or not."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from rpds import HashTrieMap, HashTrieSet, List

from ...dialogue import Move
from ...syntax.formulas import Formula, complement, conjunction, implication
from ..replies import Reply
from .logic import CONFLICT, Theory

Store: TypeAlias = "HashTrieMap[Formula, int]"
"""Each formula, with the time at which it was last stated."""


class Assertion(NamedTuple):
    """The content of a retraction that keeps the formula as a concession."""

    formula: Formula

    def __str__(self) -> str:
        return f"assertion {self.formula}"


class Duty(NamedTuple):
    """Something to reply to: a `statement`, a `why`, a `question` or a `resolve`."""

    kind: str
    formula: Formula


class Player(NamedTuple):
    name: str
    theory: Theory
    assertions: Store = HashTrieMap()
    concessions: Store = HashTrieMap()
    duties: HashTrieMap[Duty, int] = HashTrieMap()
    """What the player has still to reply to, with the time of each."""

    def holds(self, formula: Formula) -> bool:
        return formula in self.theory.held

    def owing(self, kind: str, formula: Formula, time: int) -> Player:
        duty = Duty(kind, formula)
        # An initial assertion stays one, however it is used in the first turn.
        duties = self.duties if self.duties.get(duty) == 0 else self.duties.insert(duty, time)
        return self._replace(duties=duties, theory=self.theory.heard(formula))

    def asserting(self, formula: Formula, time: int) -> Player:
        assertions = self.assertions.insert(formula, time)
        return self._replace(assertions=assertions, theory=self.theory.adding(formula))

    def conceding(self, formula: Formula, time: int) -> Player:
        concessions = self.concessions.insert(formula, time)
        return self._replace(concessions=concessions, theory=self.theory.adding(formula))

    def unasserting(self, formula: Formula) -> Player:
        theory = self.theory if formula in self.concessions else self.theory.dropping(formula)
        return self._replace(assertions=self.assertions.discard(formula), theory=theory)


class Turn(NamedTuple):
    """`began` is the speaker as they were at its start."""

    number: int
    began: Player
    agenda: tuple[Duty, ...]
    """The duties that it began with, the oldest first."""
    last: Move | None = None
    premises: Store = HashTrieMap()
    """The premises of its arguments, which a later argument in it may support."""
    retracted: Store = HashTrieMap()


def opened(number: int, player: Player) -> Turn:
    duties = player.duties
    agenda = sorted(duties, key=lambda duty: (duties[duty], duty.kind, str(duty.formula)))
    return Turn(number, player, tuple(agenda))


class State(NamedTuple):
    speaker: Player
    listener: Player
    turn: Turn
    recent: List[Formula]
    """What has been stated, the latest first."""
    wholes: HashTrieMap[int, int] = HashTrieMap()
    """For each inner argument, the time of the complex argument's first move."""
    reply: Reply | None = None
    stopped: bool = False

    def player(self, name: str | None) -> Player:
        return self.speaker if name == self.speaker.name else self.listener

    def committed(self, name: str, formula: Formula) -> bool:
        return self.player(name).holds(formula)


def subject(move: Move) -> Formula:
    """The formula that a move is about."""
    formula: Formula = move.content.conclusion if move.act == "since" else move.content or CONFLICT
    return formula.formula if isinstance(formula, Assertion) else formula


def stated(move: Move) -> tuple[Formula, ...]:
    """What a move asserts. An argument's hidden premise comes last."""
    if move.act == "since":
        conclusion, premises = move.content
        return (*premises, implication(conjunction(premises), conclusion))
    return (move.content,) if move.act == "claim" else ()


def conflicting(player: Player) -> list[Formula]:
    return player.theory.grounds(CONFLICT, every=True)


def answered(state: State, move: Move) -> list[Duty]:
    """The duties, among those that the turn began with, to which a move is a reply."""
    formula, began = subject(move), state.turn.began
    asked = [Duty("question", formula), Duty("question", complement(formula))]
    duties = {
        "why": [Duty("statement", formula)],
        "concede": [Duty("statement", formula), *asked],
        "claim": asked,
        "since": [Duty("why", formula)],
        "retract": [Duty("why", formula)],
    }.get(move.act, [])
    if move.act == "retract" and not isinstance(move.content, Assertion):
        duties.append(asked[0])
        resolve = Duty("resolve", CONFLICT)
        if resolve in state.speaker.duties and formula in conflicting(began):
            duties.append(resolve)
    return [duty for duty in duties if duty in began.duties]


def unconceded(state: State) -> list[Formula]:
    """The listener's assertions that the speaker's commitments imply but do not contain."""
    speaker, theory = state.speaker, state.speaker.theory
    # Only what either side has just changed can have come to be among them.
    suspects = {*theory.fresh, *(duty.formula for duty in state.turn.began.duties)}
    asserted = (f for f in suspects if f in state.listener.assertions)
    return sorted((f for f in asserted if theory.implies(f) and not speaker.holds(f)), key=str)


def handed_over(state: State) -> State:
    """The next turn begins. What went unanswered is let go, since it is reported only once."""
    theory = state.speaker.theory._replace(fresh=HashTrieSet(unconceded(state)))
    done = state.speaker._replace(duties=HashTrieMap(), theory=theory)
    turn = opened(state.turn.number + bool(state.turn.last), state.listener)
    return state._replace(speaker=state.listener, listener=done, turn=turn)


def effect(state: State, move: Move) -> State:
    speaker, listener, turn = state.speaker, state.listener, state.turn
    recent, wholes = state.recent, state.wholes
    formula, time, duties = subject(move), move.time, answered(state, move)
    for duty in duties:
        speaker = speaker._replace(duties=speaker.duties.discard(duty))
    if move.act == "since" and formula in turn.premises:
        # A premise that is argued for at once is an inner step, not an assertion.
        outer = turn.premises[formula]
        wholes = wholes.insert(time, wholes.get(outer, outer))
        if formula not in turn.began.assertions:
            speaker = speaker.unasserting(formula)
        if listener.duties.get(Duty("statement", formula)):
            listener = listener._replace(duties=listener.duties.remove(Duty("statement", formula)))
    for each in stated(move):
        speaker, listener = speaker.asserting(each, time), listener.owing("statement", each, time)
        recent = recent.push_front(each)
    if move.act == "since":
        for premise in move.content.premises:
            turn = turn._replace(premises=turn.premises.insert(premise, time))
    elif move.act == "concede":
        speaker, recent = speaker.conceding(formula, time), recent.push_front(formula)
    elif move.act == "retract" and isinstance(move.content, Assertion):
        if formula in speaker.assertions:
            speaker = speaker.conceding(formula, time).unasserting(formula)
    elif move.act == "retract":
        speaker = speaker._replace(concessions=speaker.concessions.discard(formula))
        speaker = speaker.unasserting(formula)
        turn = turn._replace(retracted=turn.retracted.insert(formula, time))
    elif move.act != "claim":
        listener = listener.owing(move.act, formula, time)
    reply = _reply(state, move, duties)
    return State(speaker, listener, turn._replace(last=move), recent, wholes, reply)


def _reply(state: State, move: Move, duties: list[Duty]) -> Reply:
    """An attack on any part of a complex argument is an attack on the whole."""
    formula, kind = subject(move), "surrender" if move.act == "retract" else "attack"
    if duties:
        target = state.turn.began.duties[duties[0]]
    elif move.act == "since" and formula in state.turn.premises:
        target, kind = state.turn.premises[formula], "support"
    else:
        target = state.listener.assertions.get(formula, 0) if move.act in ("why", "concede") else 0
    if move.act == "concede":
        asked = bool(duties) and duties[0].kind == "question"
        kind = "surrender" if asked else "concession"
    return Reply(move, state.wholes.get(target, target), kind) if target else Reply(move)
