"""The declarations and moves of `prakken-2005`, from and to text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ...dialogue import Language
from ...syntax import Declaration
from ...syntax.declarations import require_two
from ...syntax.formulas import Argument, Formula
from ..language import Persuasion
from .logic import follows


@dataclass(frozen=True)
class PrakkenLanguage(Persuasion):
    arguments: tuple[tuple[str, Argument], ...] = ()
    undercuts: tuple[tuple[Formula, Formula], ...] = ()

    acts = ("claim", "why", "since", "concede", "retract", "say")
    personal = ("argument",)
    keywords = ("argument", "undercuts")
    envelope = ("target",)
    defeasible = True

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        arguments, undercuts = [], []
        for keyword, scanner in declarations:
            if keyword == "argument":
                agent = scanner.among("an agent", agents)
                scanner.expect(":")
                start, (act, argument) = scanner.at, self.parse(scanner)
                if act != "since":
                    raise scanner.error("expected CONCLUSION since PREMISES", start)
                if not follows(argument):
                    raise scanner.error("these rules and premises do not give this", start)
                arguments.append((agent, argument))
            else:
                conclusion = self.formula(scanner)
                scanner.expect(":")
                start, rule = scanner.at, self.formula(scanner)
                if rule.connective not in ("", "=>"):
                    raise scanner.error("expected a defeasible rule, or the name of one", start)
                undercuts.append((conclusion, rule))
        between = self._between(agents)
        return replace(between, arguments=tuple(arguments), undercuts=tuple(undercuts))

    def _between(self, agents: tuple[str, ...]) -> Self:
        require_two(self.name, agents)
        return replace(self, agents=agents)

    def declarations(self) -> Iterator[str]:
        yield from (f"argument {self.quoted(a)}: {argument}" for a, argument in self.arguments)
        yield from (f"undercuts {conclusion}: {rule}" for conclusion, rule in self.undercuts)

    def adopt(self, other: Language) -> Self:
        if isinstance(other, Persuasion) and not isinstance(other, type(self)):
            return self._between(other.agents)
        return super().adopt(other)
