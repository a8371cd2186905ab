"""The declarations and moves of `pwa`, from and to text."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...syntax import Declaration, Scanner
from ...syntax.declarations import named
from ..formulas import Formula
from ..language import Persuasion
from .classical import MAX_CLAUSES, clause_counts
from .procedure import Support
from .setup import KEYWORDS, PERSONAL, Setup, parse_setup, show_setup


@dataclass(frozen=True)
class PWALanguage(Persuasion):
    """`claim` holds a formula or a `Support`."""

    setup: Setup = field(default_factory=Setup)

    acts = ("claim", "why", "concede", "say")
    keywords = KEYWORDS

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return replace(self, agents=agents, setup=parse_setup(agents, declarations, self.formula))

    def agents_named(self, declarations: Sequence[Declaration]) -> Iterable[str]:
        return named(declarations, PERSONAL)

    def declarations(self) -> Iterable[str]:
        return show_setup(self.setup, self.quoted)

    def formula(self, scanner: Scanner) -> Formula:
        start, formula = scanner.at, super().formula(scanner)
        if max(clause_counts(formula)) > MAX_CLAUSES:
            message = f"this formula or its negation is over the limit of {MAX_CLAUSES} clauses"
            raise scanner.error(message, start, "split it into smaller formulas")
        return formula

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        ahead = copy(scanner)
        if ahead.keyword("claim") and ahead.take("{"):
            scanner.keyword("claim")
            return "claim", Support(self.formulas(scanner))
        return super().parse(scanner)

    def content(self, act: str, value: Any) -> Any:
        """A support may be given as a list of its members."""
        if isinstance(value, list | tuple) and not isinstance(value, Formula):
            value = Support(tuple(value))
        return super().content(act, value)
