"""Which moves a message adds to a negotiation that is going on, and which it takes back.

A reader of a whole log knows what came next. Here an ending that was read from words stands until
more bargaining reopens it, and a yes to an offer that is not known makes no deal.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self, cast

from ..deals.games.general import General
from ..deals.games.state import State
from ..deals.notation import observed
from ..deals.proposal import Alongside, Stray
from ..dialogue import Finding, Move
from ..prose.alongside import ANSWERS
from ..together.switches import is_aside
from .hearing import Hearing
from .run import Plan, Run, as_talk


class Listener:
    def __init__(self, run: Run) -> None:
        self.game = cast(General, run.replay.game.part(General))
        self.hearing = Hearing(self.game.language)
        self.revocable = dict[int, Move]()
        """The acceptances and withdrawals that rest on words alone, by time."""
        self.offered = dict[str | None, Move | None]()
        """Those who have offered, the latest last, with the move if its terms are not known."""
        suspended = run.replay.game.suspended
        for step in run.replay.steps:
            if not self.game.language.owns(move := step.move) or suspended(step.before):
                continue
            self.hearing.moves(move._replace(words=""), [move], in_doubt=False)
            if move.act in ("propose", *ANSWERS):
                self.revocable = {}
            before = run.bargaining(step.before)
            self._note(move, before, legal=not step.breaches, in_words=_rests_on_words(move))

    def fork(self) -> Self:
        other = copy(self)
        other.hearing = self.hearing.fork()
        other.revocable, other.offered = dict(self.revocable), dict(self.offered)
        return other

    def plan(self, run: Run, talk: Move, given: Sequence[Move]) -> Plan:
        """For a message with the words of `talk`, and moves that it makes outright."""
        if run.replay.game.suspended(run.replay.state) or any(map(is_aside, given)):
            return Plan.of(run, talk, given)
        if any(self._confirms(run, move) for move in given):
            given = [as_talk(move) if self._confirms(run, move) else move for move in given]
            self.revocable = {} if run.bargaining().ending else self.revocable
        in_doubt = self._unclear_to(talk.speaker) is not None
        made, unsaid = self.hearing.moves(talk, given, in_doubt=in_doubt)
        if times := {time for time, move in self.revocable.items() if move.act in unsaid}:
            run = run.again(unsaid=times)
            self.revocable = {t: move for t, move in self.revocable.items() if t not in times}
        state, moves, doubts = run.bargaining(), list[Move](), list[Finding]()
        for place, found in enumerate(made):
            in_words = place < len(made) - len(given)
            if in_words and state.ending:
                continue
            for each in (*self._missed_turn(state, found), found):
                move = each._replace(time=run.time + len(moves) + 1)
                move = move._replace(words="") if in_words or each is not found else move
                move, unknown = self._knowable(state, move)
                if (each.act, move.act) == ("accept", "propose"):  # a later yes is to these terms
                    self.hearing.moves(move._replace(words=""), [move], in_doubt=False)
                own = self.game.language.owns(move)
                after, breaches = self.game.step(state, move) if own else (state, ())
                self._note(move, state, legal=not breaches, in_words=in_words)
                state, moves, doubts = after, [*moves, move], [*doubts, *unknown]
        return Plan.of(run, talk, moves)._replace(doubts=tuple(doubts))

    def _confirms(self, run: Run, move: Move) -> bool:
        """Whether a move only makes formal what words have just settled."""
        state = run.bargaining()
        deal = state.ending.deal if state.ending and self.revocable else None
        if deal and move.act in ("accept", "propose"):
            again = any(each.speaker == move.speaker for each in self.revocable.values())
            return not again and move.content in (None, deal)
        last = run.moves[-1] if run.moves else move
        said = move.act == "propose" and _rests_on_words(last)
        return said and state.table == (move.content, move.speaker, last.time)

    def _unclear_to(self, agent: str | None) -> Move | None:
        return next((m for by, m in reversed(self.offered.items()) if by != agent), None)

    def _note(self, move: Move, before: State, *, legal: bool, in_words: bool) -> None:
        if in_words and legal and move.act in ("accept", "withdraw"):
            self.revocable[move.time] = move
        if move.act == "propose" and before.table:  # to repeat an offer out of turn confirms it
            legal |= (before.table.proposal, before.table.agent) == (move.content, move.speaker)
        lost = move.act == "propose" and not legal and bool(move.span)
        unclear = move.unread or lost or _is_partial(move, before)
        stands_in = move.derived and type(move.content) is Stray
        if unclear or (move.act == "propose" and legal and not stands_in):
            self.offered.pop(move.speaker, None)
            self.offered[move.speaker] = move if unclear else None

    def _missed_turn(self, state: State, move: Move) -> Iterator[Move]:
        """An offer that is not known still took a turn, so one of no known value stands in."""
        unclear = self._unclear_to(move.speaker)
        if not unclear or move.act not in ("propose", *ANSWERS) or self._is_blind(move):
            return
        terms = Stray(dict.fromkeys(self.game.setup.issues, "(unread)"))
        offer = Move(unclear.time, unclear.speaker, "propose", terms, derived=True)
        leaving = Move(unclear.time, move.speaker, "withdraw")  # any move that needs the turn
        in_time = state.latest is None or state.latest.time < unclear.time
        if in_time and self.game.breach(state, leaving):
            after, breaches = self.game.step(state, offer)
            yield from () if breaches or self.game.breach(after, leaving) else [offer]

    def _is_blind(self, move: Move) -> bool:
        """Whether it accepts without saying what."""
        named = move.named.values.keys() if move.named else set()
        return move.act == "accept" and not move.content and named != self.game.setup.issues.keys()

    def _knowable(self, state: State, move: Move) -> tuple[Move, list[Finding]]:
        """The move as it can be recorded, and an `unknown` if its terms are not known."""
        unclear = None if state.ending else self._unclear_to(move.speaker)
        if move.unread or _is_partial(move, state):
            what = "seems to bargain, but cannot be read" if move.unread else "leaves out an issue"
            return move, [_unknown("serious", move, f"{move.speaker}'s message {what}.")]
        if not unclear or move.act != "accept" or move.content:
            return move, []
        if not self._is_blind(move):
            terms = observed(move.named.values, self.game.setup.issues)
            standing = state.table and state.table[:2] == (terms, unclear.speaker)
            return move._replace(act="accept" if standing else "propose", content=terms), []
        why = "was not a legal move" if unclear.act == "propose" else "could not be read in full"
        message = (
            f"{move.speaker} accepts, but {unclear.speaker}'s last offer, at time {unclear.time}, "
            f"{why}. Name the terms, or ask for them."
        )
        doubts = [_unknown(name, move, message, unclear.time) for name in ("serious", "rational")]
        return move._replace(act="say", unread=True), doubts


def _rests_on_words(move: Move) -> bool:
    """A tag stands among the words too, but is not read from them."""
    return bool(move.span) and move.span in move.words and type(move.named) is not Alongside


def _is_partial(move: Move, before: State) -> bool:
    """Whether it names terms that are new, and too few to be an offer."""
    if move.act != "say" or not move.named:
        return False
    return not (before.latest and move.named <= before.latest.proposal)


def _unknown(check: str, move: Move, message: str, *earlier: int) -> Finding:
    evidence = (*earlier, move.time)
    return Finding(check, "unknown", None, move.speaker, move.time, None, evidence, message)
