"""PPD as a game: its turns and its outcome."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from rpds import List

from ...dialogue import Breach, Change, Move, Outcome, Step, Trace, offering
from ...dialogue.commitments import Commitment
from ...dialogue.envelope import show_move
from ...dialogue.said import Said
from ...syntax.formulas import Argument, Formula, atom
from ...syntax.wording import counted
from ..replies import Reply, System, said_by
from ..topics import Topic, outcome
from .language import STORES, PPDLanguage
from .logic import Theory
from .rules import Option, move_breaches, options, turn_breaches
from .state import Player, State, effect, handed_over, opened, stated, subject


class PPD(System[PPDLanguage, State]):
    """A move that breaks a rule has its usual effect, unless it comes after the last turn."""

    def _declared(self, store: str, agent: str) -> tuple[Formula, ...]:
        return self.language.initial.get((store, agent), ())

    def _player(self, agent: str, other: str) -> Player:
        player = Player(agent, Theory(self.language.inference))
        for formula in self._declared("assertions", agent):
            player = player.asserting(formula, 0)
        for formula in self._declared("concessions", agent):
            player = player.conceding(formula, 0)
        for formula in self._declared("assertions", other):
            player = player.owing("statement", formula, 0)
        return player

    def start(self, absent: Collection[str] = ()) -> State:
        names = self.language.white, self.language.black
        white, black = self._player(*names), self._player(*reversed(names))
        declared = List([*chain(*self.language.initial.values())])
        return State(white, black, opened(1, white), declared)

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        breaches: tuple[Breach, ...] = ()
        if state.stopped or move.speaker != state.speaker.name:
            if not state.turn.last:
                breach = Breach("first-move", f"{self.language.white} is White, and moves first.")
                breaches = offering([breach], self._open(state))
            elif state.turn.number == self.language.turns:
                message = f"The dialogue is over after {counted(state.turn.number, 'turn')}."
                breach = Breach("turn-limit", message, (state.turn.last.time,))
                return state._replace(stopped=True, reply=None), offering([breach], ())
            else:
                breaches = self._unmet(state)
            state = handed_over(state)
        breaches += offering(move_breaches(state, move), self._open(state))
        return effect(state, move), breaches

    def _unmet(self, state: State) -> tuple[Breach, ...]:
        """That a turn has ended shows only later, so each of these names the move to blame."""
        return tuple(
            offered._replace(blames=state.turn.last)
            for breach, mends in (turn_breaches(state) if state.turn.last else ())
            for offered in offering([breach], self._lines(state, mends))
        )

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        initial = self.language.initial
        held = {(agent, f) for (_, agent), formulas in initial.items() for f in formulas}
        topics = [
            Topic(formula, (agent,), (other,), asserted=True)
            for agent, other in (self.agents, self.agents[::-1])
            for formula in self._declared("assertions", agent)
            if (other, formula) not in held
        ]
        last = state.turn.last
        over = bool(last) and state.turn.number == self.language.turns
        found = outcome(topics, state.committed, last.time if last else None, over=over)
        return found, self._unmet(state)

    def _lines(self, state: State, candidates: Iterable[Option]) -> Iterator[str]:
        """The candidates that are legal, each once, as a transcript would have them."""
        seen = set[Option]()
        for act, about in candidates:
            argues = act == "since"
            content = Argument(about, ()) if argues and isinstance(about, Formula) else about
            move = Move(0, state.speaker.name, act, content)
            if (act, about) not in seen and not any(move_breaches(state, move)):
                seen.add((act, about))
                yield show_move(move, self.language, f"{about} since …" if argues else "")

    def _open(self, state: State) -> Iterator[str]:
        yield from self._lines(state, options(state))
        yield f"{self.language.quoted(state.speaker.name)}: question …"

    def replies(self, trace: Trace) -> Iterator[Reply]:
        return (s.after.reply for s in trace.steps if s.after is not s.before and s.after.reply)

    def said(self, trace: Trace) -> Iterator[Said]:
        """`resolve` asks about a conflict, and either kind of retraction ends an assertion."""
        for move, target, _ in self.replies(trace):
            said = said_by(move, self.language.show(move), target)._replace(formula=subject(move))
            if move.act == "resolve":
                said = said._replace(kind="question", formula=atom("the commitments conflict"))
            yield said

    def initial(self) -> Iterator[Commitment]:
        declared = self.language.initial.items()
        return (Commitment(agent, f) for (_, agent), formulas in declared for f in formulas)

    def subjects(self, step: Step) -> tuple[Formula, ...]:
        return (subject(step.move),) if step.move.act == "concede" else stated(step.move)

    def holds(self, state: State, agent: str, formula: Formula) -> bool:
        return state.committed(agent, formula)

    def made(self, step: Step) -> Iterator[Commitment]:
        """Both stores count, so to retract only an assertion changes nothing."""
        move, before, after, _ = step
        if after is before or after.turn.last != move:
            return
        agent, formula = str(move.speaker), subject(move)
        # The conclusion of an inner argument stops being an assertion too.
        given_up = move.act == "retract" or before.committed(agent, formula)
        if given_up and not after.committed(agent, formula):
            yield Commitment(agent, formula, "retract")
        yield from super().made(step)

    def changes(self, trace: Trace) -> Iterator[Change]:
        for (store, agent), formulas in self.language.initial.items():
            yield from (Change(0, agent, store, "added", str(f), "declared") for f in formulas)
        for move, before, after, _ in trace.steps:
            rules = {subject(move): "complex argument" if move.act == "since" else move.act}
            if move.act == "since":
                *premises, hidden = stated(move)
                rules |= {**dict.fromkeys(premises, "premise"), hidden: "hidden premise"}
            for store in STORES:
                old, new = (getattr(s.player(move.speaker), store) for s in (before, after))
                for formula, rule in rules.items():
                    if (formula in old) != (formula in new):
                        change = "added" if formula in new else "dropped"
                        yield Change(move.time, move.speaker, store, change, str(formula), rule)
