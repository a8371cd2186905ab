"""The protocol `mhp`: ten locutions, a commitment store for each agent, and eight stages."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, islice, permutations
from textwrap import fill
from typing import Any, ClassVar, Self

from ...dialogue import Breach, Change, Check, Move, Outcome, Trace, Views, offering
from ...dialogue.breach import MOST_OPEN
from ...dialogue.envelope import show_move, with_listener
from ...syntax import Declaration, InputError, Scanner
from ...viewing import Frame
from ...viewing.commitments import commitment_frames, folded
from ..protocol import Deliberation
from .deals import as_deals
from .rules import breach
from .sentences import (
    ENTER,
    LOCUTIONS,
    OPEN,
    WITHDRAW,
    Locution,
    Preference,
    Sentence,
    parse_content,
    parse_sentence,
    shown,
)
from .state import State, after, answer, stage_of
from .views import VIEWS, stage_frames

MOST_RUNS, MOST_SENTENCES = 40, 200
QUESTION = "what to do"


@dataclass(frozen=True)
class MHP(Deliberation[State]):
    """A move that breaks a rule has no effect. `justify` stands for an embedded persuasion.

    `sentences` and `uttered` are what agents can use in `moves`. Legality ignores them.
    """

    sentences: tuple[Sentence, ...] = ()
    uttered: tuple[Sentence, ...] = field(default=(), compare=False, repr=False)

    name = "mhp"
    acts = (*LOCUTIONS, "justify", "say")
    keywords = ("sentences",)
    questions: ClassVar[Mapping[str, str]] = {}
    envelope = ("listener",)

    # Syntax

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        sentences = []
        for _, scanner in declarations:
            scanner.expect(":")
            sentences += scanner.listed(partial(parse_sentence, scanner))
        return replace(self, agents=agents, sentences=tuple(dict.fromkeys(sentences)))

    def declarations(self) -> Iterable[str]:
        return [f"sentences: {sentence}" for sentence in self.sentences]

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act = scanner.choice("a locution", self.acts)
        return act, parse_content(act, scanner)

    def show(self, move: Move) -> str:
        return str(Locution(move.act, move.content))

    def addressed(self, move: Move) -> Move:
        """To question oneself is a breach of L6, and no slip of the pen."""
        if move.listener == move.speaker:
            return move
        return with_listener(move, self.agents, needed=move.act == "ask_justify")

    # The game

    def start(self, moves: Sequence[Move]) -> State:
        return State()

    def step(self, state: State, move: Move) -> tuple[State, tuple[Breach, ...]]:
        if move.act == "say":
            return state, ()
        if found := breach(state, move):
            return state, offering([found], self._open(state, move))
        return after(state, move), ()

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
                yield show_move(free, self, f"propose {kind} …")
        for other in self._legal(state, move.time, agent, sentences):
            yield show_move(other, self, f"{OPEN} …" if other.act == OPEN else "")

    def moves(self, state: State, time: int) -> Iterator[Move]:
        sentences = self.uttered or self.sentences
        return (m for agent in self.agents for m in self._legal(state, time, agent, sentences))

    def finite(self, moves: Sequence[Move]) -> Self:
        spoken = (move.content for move in moves if move.act in ("propose", "assert"))
        if len(uttered := tuple(dict.fromkeys((*self.sentences, *spoken)))) > MOST_SENTENCES:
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
            or (move.act == "reject" and _voting(state, move))
        ]
        onward = [move for move in legal if move.act in ("propose", "assert", "prefer", "move")]
        return owed or onward or [move for move in legal if move.act in (OPEN, WITHDRAW)]

    # Reading a trace

    def checks(self, trace: Trace, *, every_step: bool = False) -> Iterable[Check]:
        return ()

    def stores(self, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
        stage = trace.state(at).stage
        return folded(trace, at, agents) | ({"stage": stage} if stage else {})

    def changes(self, trace: Trace) -> Iterator[Change]:
        for move, before, state, _ in trace.steps:
            for change, entry in state.effects if state is not before else ():
                yield Change(move.time, move.speaker, "commitments", change, str(entry), move.act)

    def measures(self, trace: Trace) -> Mapping[str, Any]:
        return {"stages": [{"time": time, "stage": stage} for time, stage in _stages(trace)]}

    def columns(self, trace: Trace, checks: Sequence[Check]) -> Mapping[str, Any]:
        return {"action": trace.outcome.details["action"], "last_stage": trace.state().stage}

    def remarks(self, trace: Trace) -> Iterable[str]:
        runs = []
        for stage, run in groupby(_stages(trace), lambda each: each[1]):
            first, *rest = (time for time, _ in run)
            runs.append(f"{stage}_{first}–{rest[-1]}" if rest else f"{stage}_{first}")
        more = f", and {len(runs) - MOST_RUNS:,} more" if runs[MOST_RUNS:] else ""
        text = fill(f"Stages: {', '.join(runs[:MOST_RUNS])}{more}.", 100)
        return [text.replace("_", " ")] if runs else []  # a stage and its times stay on one line

    def as_deals(self, trace: Trace) -> Iterable[Move]:
        return as_deals(trace, self.parties(trace))

    def parties(self, trace: Trace) -> tuple[str, ...]:
        """One who is declared and never comes has no vote."""
        speakers = {step.move.speaker for step in trace.steps}
        return tuple(agent for agent in self.agents if agent in speakers)

    def views(self) -> Views:
        return VIEWS

    def frames(self, trace: Trace, view: str) -> Iterable[Frame]:
        return stage_frames(trace) if view == "stages" else commitment_frames(trace)


def _voting(state: State, move: Move) -> bool:
    asserted = move._replace(act="assert")
    return stage_of(state, asserted) == "Recommend"


def _stages(trace: Trace) -> Iterator[tuple[int, str]]:
    """Talk and illegal moves belong to no stage."""
    return ((s.move.time, s.after.stage) for s in trace.steps if s.after is not s.before)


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
