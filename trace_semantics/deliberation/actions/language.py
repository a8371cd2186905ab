"""The declarations and moves of the two games about actions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...dialogue import Language, Move
from ...dialogue.envelope import with_listener
from ...syntax import Declaration, InputError, Scanner, suggestion
from ...syntax.declarations import named
from .clauses import Clause, parse_clause
from .rules import PLAIN_ACTS, Said
from .setup import KEYWORDS, PERSONAL, Setup, parse_setup

ACTS = (*PLAIN_ACTS, "since", "concede-since", "say")


def _reason(scanner: Scanner) -> Clause:
    if not scanner.take("("):
        return parse_clause(scanner, rules=False)
    clause = parse_clause(scanner)
    scanner.expect(")")
    return clause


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

    def parse(self, scanner: Scanner) -> tuple[str, Said | None]:
        """`ACT LITERAL`, `LITERAL since REASONS`, or `concede LITERAL since LITERALS`."""
        start, word = scanner.at, scanner.peek()
        act = scanner.keyword(*PLAIN_ACTS, "concede-since", "say")
        if act == "say":
            return act, None
        literal = parse_clause(scanner, rules=False)
        if not scanner.keyword("since"):
            if act not in PLAIN_ACTS:
                hint = "" if act else suggestion(word, ACTS)
                raise scanner.error("expected an act, or CONCLUSION since REASONS", start, hint)
            return act, Said(literal)
        if act is None:
            reasons = scanner.listed(lambda: _reason(scanner))
        elif act.startswith("concede"):
            reasons = scanner.listed(lambda: parse_clause(scanner, rules=False))
        else:
            hint = f"first {act} it, then write {literal} since …"
            raise scanner.error(f"{act} takes no reasons", start, hint)
        return "concede-since" if act else "since", Said(literal, tuple(dict.fromkeys(reasons)))

    def content(self, act: str, value: Any) -> Any:
        """An act with reasons is given as "CONCLUSION since REASONS"."""
        word = {"since": "", "concede-since": "concede"}.get(act, act)
        if act == "concede-since":  # a table has the whole move, since it starts with no such word
            scanner = Scanner(str(value))
            value = scanner.rest() if scanner.keyword("concede") else value
        said = super().content(word, value)
        if bool(said.reasons) != act.endswith("since"):
            form = "LITERAL" if said.reasons else "LITERAL since REASONS"
            raise InputError(f"{act} takes {form}")
        return said

    def show(self, move: Move) -> str:
        if move.content is None:
            return move.act
        literal, reasons = move.content
        if not reasons:
            return f"{move.act} {literal}"
        given = ", ".join(f"({reason})" if reason.body else str(reason) for reason in reasons)
        # In quotes, a property that is named like an act cannot be taken for one.
        written, name = str(literal), literal.head.name
        if move.act == "since" and name.lower() in ACTS and written.startswith(name):
            written = f'"{name}"{written.removeprefix(name)}'
        return f"{'' if move.act == 'since' else 'concede '}{written} since {given}"

    def addressed(self, move: Move) -> Move:
        return with_listener(move, self.agents, needed=move.act == "since")
