"""What a persuasion system says of its moves: what each replies to, and commits its speaker to."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple, cast

from ..argument.tree import Link
from ..dialogue import Change, Game, Move, Step, Trace
from ..dialogue.commitments import Commitment
from ..dialogue.game import State, Words
from ..dialogue.said import Kind, Said
from ..syntax.formulas import Formula, complement


class Reply(NamedTuple):
    """A move's place in the reply tree. One with no `target` is a root.

    `kind` is `attack`, `surrender` (of the whole target), or `concession` (of a part of it).
    Any other kind leaves its target as it is.
    """

    move: Move
    target: int | None = None
    kind: str = "attack"


def links(replies: Sequence[Reply]) -> list[Link]:
    """The bare tree. A reply to something that is not in it, such as a declaration, is a root."""
    found: dict[int | None, Link] = {}
    for move, target, kind in replies:
        if target in found:
            found[move.time] = Link(move.time, target, kind)
        else:
            yields = move.act in ("concede", "retract")
            found[move.time] = Link(move.time, None, "concession" if yields else "attack")
    return list(found.values())


def said_by(move: Move, text: str, target: int | None = None) -> Said:
    """For a move whose act is one of the six locutions."""
    formula, premises = move.content if move.act == "since" else (move.content, ())
    kind = cast(Kind, move.act)
    return Said(move.time, str(move.speaker), text, kind, formula, premises, target)


class System(Game[Words, State]):
    """A game with Prakken's reply structure and effect rules."""

    @abstractmethod
    def replies(self, trace: Trace) -> Iterable[Reply]:
        """The moves that took effect, in order. A target that is not written is inferred."""

    @abstractmethod
    def subjects(self, step: Step) -> Iterable[Formula]:
        """What a step commits its speaker to, or retracts. None, if it took no effect."""

    @abstractmethod
    def holds(self, state: State, agent: str, formula: Formula) -> bool:
        """Whether an agent is committed to a formula."""

    def made(self, step: Step) -> Iterator[Commitment]:
        """What a step does to the public theories. A concession leaves what is still held."""
        agent, act = str(step.move.speaker), step.move.act
        for formula in self.subjects(step):
            if act == "concede":
                kept = self.holds(step.after, agent, complement(formula))
                yield Commitment(agent, formula, "admit" if kept else "concede")
            else:
                yield Commitment(agent, formula, "retract" if act == "retract" else "claim")

    def changes(self, trace: Trace) -> Iterator[Change]:
        """What each move added to or dropped from the commitments."""
        for agent, formula, _ in self.initial():
            yield Change(0, agent, "commitments", "added", str(formula), "declared")
        for step in trace.steps:
            move, agent = step.move, str(step.move.speaker)
            for formula in dict.fromkeys(self.subjects(step)):
                held = self.holds(step.after, agent, formula)
                if held != self.holds(step.before, agent, formula):
                    change = "added" if held else "dropped"
                    yield Change(move.time, agent, "commitments", change, str(formula), move.act)

    def initial(self) -> Iterable[Commitment]:
        return ()

    def said(self, trace: Trace) -> Iterable[Said]:
        """What each of the `replies` says."""
        show = self.language.show
        return (said_by(move, show(move), target) for move, target, _ in self.replies(trace))


def system(trace: Trace) -> System[Any, Any]:
    return cast(System[Any, Any], trace.protocol.game)


def reply_tree(
    trace: Trace, at: float = inf
) -> tuple[list[Link], Callable[[int], tuple[str, str]]]:
    """The links up to a time, and a function for the text and the speaker of each."""
    (every, moves), show = trace.derived(_whole_tree), trace.protocol.language.show
    made = [link for link in every if link.key <= at]
    return made, lambda time: (show(moves[time]), str(moves[time].speaker))


def _whole_tree(trace: Trace) -> tuple[list[Link], dict[int, Move]]:
    made = list(system(trace).replies(trace))
    return links(made), {reply.move.time: reply.move for reply in made}
