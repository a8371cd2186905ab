"""PPD's declarations and moves, from and to text."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...syntax import Declaration, InputError, Scanner
from ...syntax.declarations import once, require_two
from ...syntax.formulas import Formula
from ..language import Persuasion
from .logic import DEFAULT_RULES, RULES
from .state import Assertion

STORES = ("assertions", "concessions")


@dataclass(frozen=True)
class PPDLanguage(Persuasion):
    initial: Mapping[tuple[str, str], tuple[Formula, ...]] = field(default_factory=dict)
    """By store and player."""
    white: str = ""
    turns: int | None = None
    inference: tuple[str, ...] = DEFAULT_RULES

    acts = ("why", "since", "concede", "retract", "question", "resolve", "claim", "say")
    personal = STORES
    keywords = (*STORES, "white", "turns", "inference")

    @property
    def black(self) -> str:
        return next(agent for agent in self.agents if agent != self.white)

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        require_two(self.name, agents)
        initial: dict[tuple[str, str], tuple[Formula, ...]] = {}
        settings, seen = dict[str, Any](), dict[str, Scanner]()
        for keyword, scanner in declarations:
            if keyword in STORES:
                key = keyword, scanner.among("an agent", agents)
                scanner.expect(":")
                initial[key] = tuple(dict.fromkeys(initial.get(key, ()) + self.formulas(scanner)))
            else:
                once(seen, keyword, scanner)
                scanner.expect(":")
                settings[keyword] = _setting(keyword, scanner, agents)
        words = replace(self, agents=agents, initial=initial, **{"white": agents[0], **settings})
        if ("assertions", words.black) not in initial:
            hint = f"declare `assertions {self.quoted(words.black)}: FORMULA`, or `white: AGENT`"
            raise InputError(f"{words.black} moves second, so needs an assertion", hint=hint)
        return words

    def declarations(self) -> Iterator[str]:
        if self.white != self.agents[0]:
            yield f"white: {self.quoted(self.white)}"
        if self.turns:
            yield f"turns: {self.turns}"
        if self.inference != DEFAULT_RULES:
            yield f"inference: {', '.join(self.inference) or 'none'}"
        for (store, agent), formulas in self.initial.items():
            yield f"{store} {self.quoted(agent)}: {', '.join(map(str, formulas))}"

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        ahead = copy(scanner)
        kind = ahead.keyword("retract") and ahead.keyword("assertion", "concession")
        if not kind or not _starts_formula(copy(ahead)):
            return super().parse(scanner)
        scanner.move_to(ahead.at)
        formula = self.formula(scanner)
        return "retract", Assertion(formula) if kind == "assertion" else formula


def _starts_formula(scanner: Scanner) -> bool:
    """If not, the word before was itself an atom."""
    if scanner.done or scanner.peek() in ("and", "or"):
        return False
    return bool(scanner.peek()) or scanner.at_quote() or scanner.take("~") or scanner.take("(")


def _setting(keyword: str, scanner: Scanner, agents: Sequence[str]) -> Any:
    if keyword == "white":
        return scanner.among("an agent", agents)
    if keyword == "inference":
        if scanner.keyword("none"):
            return ()
        chosen = scanner.listed(lambda: scanner.choice("a rule of inference", RULES))
        return tuple(name for name in RULES if name in chosen)
    start, turns = scanner.at, scanner.number("a number of turns")
    if not isinstance(turns, int) or turns < 1:
        raise scanner.error("the number of turns is a whole number from 1 up", start)
    return turns
