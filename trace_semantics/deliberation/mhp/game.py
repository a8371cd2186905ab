"""The protocol `mhp`: ten locutions, a commitment store for each agent, and eight stages."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, permutations
from typing import Self

from ...dialogue import Breach, Move, Outcome, Searchable, offering
from ...dialogue.breach import MOST_OPEN
from ...dialogue.envelope import show_move
from ...syntax import InputError
from .rules import breach
from .sentences import ENTER, OPEN, WITHDRAW, Locution, MHPLanguage, Preference, Sentence, shown
from .state import State, after, answer, answered, stage_of

MOST_SENTENCES = 200
QUESTION = "what to do"


@dataclass(frozen=True)
class MHP(Searchable[MHPLanguage, State]):
    """A move that breaks a rule has no effect. `justify` is short for an embedded game.

    In `moves`, agents use the declared sentences and those `uttered`. Legality ignores both.
    """

    uttered: tuple[Sentence, ...] = field(default=(), compare=False, repr=False)

    most_states = 5_000

    def start(self, absent: Collection[str] = ()) -> State:
        return State()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        if found := breach(state, move):
            return state, offering([found], self._open(state, move))
        return after(state, move), ()

    def embedding(self, state: State, begin: Move) -> State:
        """It answers one `ask_justify`: the oldest put to whoever begins, or else to anyone."""
        owed = [
            (agent != begin.speaker, time, agent, sentence)
            for agent, asked in state.challenged.items()
            for sentence, time in asked.items()
        ]
        if not owed:
            return state
        _, _, agent, sentence = min(owed)
        return answered(state, Move(begin.time, agent, "justify", sentence), agent)

    def close(self, state: State, time: int) -> tuple[Outcome, tuple[Breach, ...]]:
        """A reply that is still owed breaks no rule, since the dialogue could go on."""
        action = state.decided[0].action.name if state.decided else None
        details = {"question": state.question, "action": action, "closed": bool(state.closed)}
        if state.decided:
            summary = f"decided on {shown(str(action))}"
            return Outcome("decided", state.decided[1], summary, details), ()
        if state.closed:
            return Outcome("undecided", state.closed, "closed with no decision", details), ()
        summary = "still open"
        if motion := state.motion:
            awaited = "confirmation of" if motion.carried else "votes on"
            summary += f", awaiting {awaited} {shown(motion.action.name)}"
        return Outcome("open", None, summary, details), ()

    def _legal(
        self, state: State, time: int, agent: str, sentences: Sequence[Sentence]
    ) -> Iterator[Move]:
        found = _candidates(state, partial(Move, time, agent), sentences)
        return (move for move in found if not breach(state, move))

    def _open(self, state: State, move: Move) -> Iterator[str]:
        """The speaker's moves about what is at stake or was lately said."""
        agent = str(move.speaker)
        at_stake = [state.motion.action] if state.motion else []
        at_stake += sorted(islice(state.challenged.get(agent, ()), MOST_OPEN))
        sentences = list(dict.fromkeys([*at_stake, *islice(state.recent, MOST_OPEN)]))
        for kind in ("fact", "action"):
            if not breach(state, free := Move(move.time, agent, "propose", Sentence(kind, ""))):
                yield show_move(free, self.language, f"propose {kind} …")
        for other in self._legal(state, move.time, agent, sentences):
            yield show_move(other, self.language, f"{OPEN} …" if other.act == OPEN else "")

    def moves(self, state: State, time: int) -> Iterator[Move]:
        sentences = self.uttered or self.language.sentences
        return (m for agent in self.agents for m in self._legal(state, time, agent, sentences))

    def finite(self, moves: Sequence[Move]) -> Self:
        spoken = (move.content for move in moves if move.act in ("propose", "assert"))
        uttered = tuple(dict.fromkeys((*self.language.sentences, *spoken)))
        if len(uttered) > MOST_SENTENCES:
            raise InputError(f"moves are listed for at most {MOST_SENTENCES} sentences")
        return replace(self, uttered=uttered)

    def position(self, state: State, time: int) -> Hashable:
        decided = state.decided and state.decided[0].action
        if state.closed or decided:
            return decided, not state.closed and frozenset(state.present)
        asked = frozenset((agent, s) for agent, owed in state.challenged.items() for s in owed)
        motion = state.motion and state.motion._replace(time=0)
        return frozenset(state.said), state.standing, asked, state.stages, motion

    def choices(self, state: State, time: int) -> Sequence[Move]:
        """Agents enter, give the replies that they owe, and take nothing back unasked."""
        legal = list(self.moves(state, time))
        owed = [
            move
            for move in legal
            if move.act == ENTER
            or answer(move) in state.challenged.get(str(move.speaker), ())
            or (move.act == "assert" and state.awaited(str(move.speaker), move.content))
            or (
                move.act == "reject" and stage_of(state, move._replace(act="assert")) == "Recommend"
            )
        ]
        onward = [move for move in legal if move.act in ("propose", "assert", "prefer", "move")]
        return owed or onward or [move for move in legal if move.act in (OPEN, WITHDRAW)]


def _candidates(state: State, move: partial[Move], sentences: Sequence[Sentence]) -> Iterator[Move]:
    yield from (move(OPEN, QUESTION), move(ENTER))
    for sentence in sentences:
        acts = ("move", "reject") if sentence.type == "action" else ()
        yield from (move(act, sentence) for act in ("justify", "propose", "assert", *acts))
        yield from (move("retract", Locution(act, sentence)) for act in ("assert", *acts[:1]))
        yield from (move("ask_justify", sentence, listener=other) for other in state.entered)
    for pair in permutations([s.name for s in sentences if s.type == "action"], 2):
        yield move("prefer", Preference(*pair))
        yield move("retract", Locution("prefer", Preference(*pair)))
    yield move(WITHDRAW)
