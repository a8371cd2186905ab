"""What the persuasion systems share: their locutions, and what follows from their commitments."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from ..argument.framework import reply_framework
from ..argument.tree import Link
from ..dialogue import Check, Framework, Move, Protocol, Trace, Views
from ..syntax import Scanner, suggestion
from ..viewing import Frame
from ..viewing.commitments import commitment_frames, folded
from .formulas import LOCUTIONS, Argument, Formula, parse_formula

if TYPE_CHECKING:
    from .structure import Refutation

State = TypeVar("State")


class Reply(NamedTuple):
    """A move's place in the reply tree. One with no `target` is a root.

    `kind` is `attack`, `surrender` (of the whole target), or `concession` (of a part of it).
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


@dataclass(frozen=True)
class Persuasion(Protocol[State]):
    """`since` holds an `Argument`, `resolve` and `say` nothing, and the others a formula."""

    family = "persuasion"
    questions: ClassVar[Mapping[str, str]] = {}
    defeasible: ClassVar[bool] = False
    """Whether formulas may hold defeasible rules and priorities."""

    def formula(self, scanner: Scanner) -> Formula:
        return parse_formula(scanner, rules=self.defeasible)

    def formulas(self, scanner: Scanner) -> tuple[Formula, ...]:
        """A set in the order written, with or without braces."""
        braced = scanner.take("{")
        found = tuple(dict.fromkeys(scanner.listed(lambda: self.formula(scanner))))
        if braced:
            scanner.expect("}")
        return found

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        start, word = scanner.at, scanner.peek()
        if word in LOCUTIONS and word not in self.acts:
            hint = f"it has {', '.join(self.acts)}"
            raise scanner.error(f"{self.name} has no locution {word}", hint=hint)
        if act := scanner.keyword(*(act for act in self.acts if act != "since")):
            content = None if act in ("say", "resolve") else self.formula(scanner)
            if content and "since" in self.acts and scanner.peek() in ("since", "because"):
                hint = f"write {content} since PREMISES, with no {act} before it"
                raise scanner.error("an argument is a move of its own", start, hint)
            return act, content
        conclusion = self.formula(scanner)
        if scanner.peek() == "because" and "since" in self.acts:
            raise scanner.expected("'since'", f"write {conclusion} since PREMISES")
        if not scanner.keyword("since"):
            hint = suggestion(word, self.acts)
            raise scanner.error("expected a locution, or CONCLUSION since PREMISES", start, hint)
        if "since" not in self.acts:
            raise scanner.error(f"{self.name} has no locution since", start)
        return "since", Argument(conclusion, self.formulas(scanner))

    def content(self, act: str, value: Any) -> Any:
        """An argument is given as its whole text, such as "safe since airbag"."""
        content = super().content("" if act == "since" else act, value)
        if act == "since" and not isinstance(content, Argument):
            raise Scanner(str(value)).error("expected CONCLUSION since PREMISES")
        return content

    def show(self, move: Move) -> str:
        if move.act == "since":
            return str(move.content)
        return move.act if move.content is None else f"{move.act} {move.content}"

    @abstractmethod
    def replies(self, trace: Trace) -> Iterable[Reply]:
        """The moves that took effect, in order. A target that is not written is inferred."""

    def checks(self, trace: Trace, *, every_step: bool = False) -> Iterable[Check]:
        return ()

    def stores(self, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
        return folded(trace, at, agents)

    # The modules below read traces of this class, so they are imported late.

    def _structure(self, trace: Trace) -> Mapping[str, Refutation | None]:
        from .structure import structure

        return structure(list(self.replies(trace)))

    def measures(self, trace: Trace) -> Mapping[str, Any]:
        return {
            "structure": {
                name: {"holds": not found, "refuted_by": list(found.times if found else ())}
                for name, found in self._structure(trace).items()
            }
        }

    def columns(self, trace: Trace, checks: Sequence[Check]) -> Mapping[str, Any]:
        details = trace.outcome.details
        winner = {"winner": details["winner"]} if "winner" in details else {}
        return winner | {name: not found for name, found in self._structure(trace).items()}

    def remarks(self, trace: Trace) -> Iterable[str]:
        lines = (
            f"Not {name}: {found.reason}." if found else f"{name.capitalize()}: no move refutes it."
            for name, found in self._structure(trace).items()
        )
        return ["\n".join(lines)] if trace.steps else []

    def framework(self, trace: Trace) -> Framework:
        replies = list(self.replies(trace))
        return reply_framework(links(replies), self.describing(replies))

    def describing(self, replies: Sequence[Reply]) -> Callable[[int], tuple[str, str]]:
        """The text and the speaker of the reply at each time."""
        moves = {reply.move.time: reply.move for reply in replies}
        return lambda time: (self.show(moves[time]), str(moves[time].speaker))

    def views(self) -> Views:
        from .views import VIEWS

        return VIEWS

    def frames(self, trace: Trace, view: str) -> Iterable[Frame]:
        return commitment_frames(trace) if view == "commitments" else super().frames(trace, view)
