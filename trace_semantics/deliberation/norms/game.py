"""The one engine behind every protocol file."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Self, cast

from rpds import List

from ...dialogue import Breach, Move, Outcome, Searchable, Trace, offering
from ...dialogue.envelope import show_move
from ...syntax.wording import listing
from .language import NormLanguage
from .replies import invitations, invited, kind_of, misdirected, out_of_turn, standing
from .rules import Rules
from .state import State, Violation, after, utterance
from .store import active, breach, failed
from .subjects import FREE, JOINTS, Subject

ATTENTION = 8
"""In `play`, how many of the latest moves an agent may reply to."""


class NormGoverned(Searchable[NormLanguage, State]):
    """A move that does not comply has no effect but to close the dialogue."""

    most_states = 5_000

    @property
    def rules(self) -> Rules:
        return self.language.rules

    def start(self, absent: Collection[str] = ()) -> State:
        return State()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        instead = (show_move(other, self.language) for other in self._open(state))
        if breaches := offering(self._breaches(state, move), instead):
            violation = Violation(move.time, tuple(each.rule for each in breaches))
            return state._replace(violation=state.violation or violation), breaches
        return self._after(state, move), ()

    def _after(self, state: State, move: Move) -> State:
        return after(self.rules, state, move, kind_of(self.rules, state, move))

    def _breaches(self, state: State, move: Move) -> Iterator[Breach]:
        if state.violation:
            time = state.violation.time
            yield Breach("closed", f"The violation at time {time} closed the dialogue.", (time,))
        elif state.last and state.closed(self.agents):
            message = f"{state.skips} skipped turns in a row closed the dialogue."
            yield Breach("closed", message, (state.last.time,))
        elif not self._speakable(move):
            message = f"{self.name} has no move of the form {self.language.show(move)}."
            yield Breach("locution", message)
        else:
            yield from out_of_turn(self.rules, state, move, self.agents)
            yield from misdirected(self.rules, state, move)
            for norm in failed(self.rules, state, move, self.agents):
                yield breach(norm, state, move, self.agents)

    def _speakable(self, move: Move) -> bool:
        """A move that was read or listed under another protocol may not be."""
        if (locution := self.rules.locution.get(move.act)) is None:
            return False
        if isinstance(move.content, Subject):
            return move.content.fits(locution.forms)
        return move.content is None and not locution.forms

    def _complies(self, state: State, move: Move) -> bool:
        """As `_breaches` for a dialogue that is not closed, without wording the norms."""
        return not (
            any(out_of_turn(self.rules, state, move, self.agents))
            or any(True for _ in failed(self.rules, state, move, self.agents))
            or any(misdirected(self.rules, state, move))
        )

    def _open(self, state: State, among: Sequence[str] = ()) -> Iterator[Move]:
        """The compliant moves over every vocabulary, with a free choice where any name will do.

        With `among`, those about the other live proposals may be left out.
        """
        if state.closed(self.agents):
            return
        rules = self.rules
        unprompted = [each for each in rules.locutions if each.name not in rules.replying]
        for agent in self.agents:
            for act, forms, _ in unprompted:
                free = Move(0, agent, act, _shaped(Subject(FREE), forms))
                if self._complies(state, free):
                    yield free
                    continue
                norms = (n for n in rules.norms if n.subject.head and n.covers(act))
                instances = (each for n in norms for each in active(n, state, self.agents, among))
                named = (each.subject for each in instances if each.subject)
                moves = (Move(0, agent, act, _shaped(s, forms)) for s in dict.fromkeys(named))
                yield from (m for m in moves if self._speakable(m) and self._complies(state, m))
            for target, _ in state.recent if rules.replies else ():
                for act, subject in dict.fromkeys(invited(rules, state, agent, target)):
                    move = Move(0, agent, act, subject, target=target.time)
                    if self._complies(state, move):
                        yield move

    def _goes_on(self, state: State) -> bool:
        """Whether any move complies. Looking near the last first spares trying each proposal."""
        head = (state.last and state.last.content and state.last.content.head) or FREE
        return any(self._open(state, [head.name])) or any(self._open(state))

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        """An obligation binds the next move, so a dialogue that merely stops is open."""
        rules, plan = self.rules, state.plan()
        if state.violation:
            at, norms = state.violation
            summary = f"closed by a violation ({listing(norms)})"
            return Outcome("violation", at, summary, {"norms": list(norms)}), ()
        if state.last is None or self._goes_on(state):
            so_far = f", with {listing(plan)} accepted so far" if plan else ""
            return Outcome("open", None, f"still open{so_far}", {"actions": list(plan)}), ()
        first_in = rules.outcome == "first-in"
        if chosen := standing(rules, state)[:1] if first_in else list(plan):
            status = "chosen" if first_in else "accepted"
            summary = f"{listing(chosen)} {status}"
        elif rules.does(state.last.act, "withdraws"):
            status, summary = "withdrawn", "the proposal withdrawn"
        else:
            status, summary = "undecided", "ended with nothing decided"
        return Outcome(status, state.last.time, summary, {"actions": chosen}), ()

    def ending(self, state: State, time: int) -> Outcome | None:
        """A monitor asks at every move, so an open dialogue is not summed up."""
        if not state.violation and (state.last is None or self._goes_on(state)):
            return None
        return self.close(state, time)[0]

    def moves(self, state: State, time: int) -> Iterator[Move]:
        if state.closed(self.agents):
            return
        for agent in self.agents:
            targets = invitations(self.rules, state, agent)
            for act, forms, _ in self.rules.locutions:
                for subject in dict.fromkeys(self.language.vocabulary.subjects(forms)):
                    times: Iterable[int | None] = [None]
                    if act in self.rules.replying:
                        heads = (FREE, subject.head) if subject else (FREE,)
                        times = sorted({t for head in heads for t in targets.get((act, head), ())})
                    moves = (Move(time, agent, act, subject, target=target) for target in times)
                    yield from (move for move in moves if self._complies(state, move))

    def finite(self, moves: Sequence[Move]) -> Self:
        language = self.language.extended(moves)
        return self if language is self.language else self.set_up(language)

    def successors(self, state: State, time: int) -> Iterator[State]:
        return (self._after(state, move) for move in self.moves(state, time))

    @property
    def unbounded(self) -> bool:
        return bool(self.rules.replies)

    def position(self, state: State, time: int) -> Hashable:
        if state.violation or state.last is None:
            return state.violation and state.violation.norms
        if self.rules.replies:
            return tuple((m.time, *utterance(m), m.target) for m, _ in state.recent)
        last = utterance(state.last)[: 3 if self.rules.recalls_subject else 2]
        live = frozenset((agent, action) for agent, own in state.live.items() for action in own)
        return last, live, state.plan(), state.skips

    def choices(self, state: State, time: int) -> Sequence[Move]:
        """An agent does not repeat itself, and replies only to recent moves."""
        attentive = state._replace(recent=List(list(islice(state.recent, ATTENTION))))
        said = {utterance(m) for m, _ in state.recent if not self.rules.does(m.act, "skips")}
        return [move for move in self.moves(attentive, time) if utterance(move) not in said]

    def described(self, state: State, time: int) -> tuple[str, str]:
        """The text and the speaker of a move that complied."""
        move = state.made[time].move
        return self.language.show(move), str(move.speaker)


def _shaped(subject: Subject, forms: Sequence[str]) -> Subject | None:
    """The subject in a form that the locution takes, with a free choice for the rest."""
    if not forms or subject.fits(forms):
        return subject if forms else None
    for joint in (joint for joint, form in JOINTS.items() if form in forms):
        return Subject(subject.head, joint, (FREE,))
    return Subject(FREE.flipped()) if subject.head == FREE else subject


def game(trace: Trace) -> NormGoverned:
    return cast(NormGoverned, trace.protocol.game)
