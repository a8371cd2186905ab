"""The declarations and moves of the two games about actions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...dialogue import Language, Move
from ...dialogue.envelope import with_listener
from ...syntax import Declaration, InputError, Scanner
from ...syntax.declarations import named
from .setup import KEYWORDS, PERSONAL, Setup, parse_setup
from .syntax import ACTS, parse_move, show_said


@dataclass(frozen=True)
class ActionLanguage(Language):
    """Each move but `say` holds a `Said`."""

    setup: Setup = field(default_factory=Setup)

    acts = ACTS
    keywords = KEYWORDS
    envelope = ("listener",)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        setup = parse_setup(agents, declarations)
        return replace(self, agents=tuple(setup.knows), setup=setup)

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, PERSONAL)

    def declarations(self) -> Iterable[str]:
        return self.setup.lines(self.quoted)

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        return parse_move(scanner)

    def content(self, act: str, value: Any) -> Any:
        """An act with reasons is given as "CONCLUSION since REASONS"."""
        word = {"since": "", "concede-since": "concede"}.get(act, act)
        if act == "concede-since":  # a table has the whole move, since it starts with no such word
            scanner = Scanner(str(value))
            value = scanner.rest() if scanner.keyword("concede") else value
        said = super().content(word, value)
        if bool(said.reasons) != act.endswith("since"):
            raise InputError(
                f"{act} takes {'LITERAL' if said.reasons else 'LITERAL since REASONS'}"
            )
        return said

    def show(self, move: Move) -> str:
        return show_said(move)

    def addressed(self, move: Move) -> Move:
        return with_listener(move, self.agents, needed=move.act == "since")
