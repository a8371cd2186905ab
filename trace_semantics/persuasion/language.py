"""The locutions that the persuasion systems share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..dialogue import Language, Move
from ..syntax import Declaration, Scanner, suggestion
from ..syntax.declarations import named
from ..syntax.formulas import LOCUTIONS, Argument, Formula, parse_formula


@dataclass(frozen=True)
class Persuasion(Language):
    """`since` holds an `Argument`, `resolve` and `say` nothing, and the others a formula."""

    defeasible: ClassVar[bool] = False
    """Whether formulas may hold defeasible rules and priorities."""
    personal: ClassVar[tuple[str, ...]] = ()
    """The keywords of the declarations that name an agent."""

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, self.personal)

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
