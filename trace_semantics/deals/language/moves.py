"""The moves of every deal protocol, from and to text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...dialogue import Language, Move
from ...syntax import Declaration, InputError, Scanner
from ..notation import parse_proposal, to_proposal
from ..proposal import show
from .name_warnings import lookalikes
from .setup import KEYWORDS, Setup, parse_setup, show_setup


@dataclass(frozen=True)
class DealLanguage(Language):
    """`propose` holds a proposal, `accept` and `reject` one or none, `prefer` (less, more)."""

    setup: Setup = field(default_factory=Setup)

    acts = ("propose", "accept", "reject", "prefer", "withdraw", "enter", "say", "end")
    keywords = KEYWORDS

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return replace(self, agents=agents, setup=parse_setup(agents, declarations))

    def declarations(self) -> Iterable[str]:
        return show_setup(self.setup, self.quoted)

    def doubts(self, moves: Sequence[Move]) -> Iterable[str]:
        return lookalikes(self.setup, moves)

    def parse(self, scanner: Scanner) -> tuple[str, Any]:
        act, issues = scanner.choice("an act", self.acts[:-1]), self.setup.issues
        if act == "prefer":
            more = parse_proposal(scanner, issues)
            if not scanner.keyword("over"):
                raise scanner.expected("'over'", "write: prefer THIS over THAT")
            return act, (parse_proposal(scanner, issues), more)
        if act == "propose" or (act in ("accept", "reject") and not scanner.done):
            return act, parse_proposal(scanner, issues)
        return act, None

    def parse_arguments(self, act: str, scanner: Scanner) -> Any:
        proposals = []
        for _ in range({"propose": 1, "accept": 1, "reject": 1, "prefer": 2}.get(act, 0)):
            scanner.expect(",")
            proposals.append(parse_proposal(scanner, self.setup.issues))
        return tuple(proposals) if act == "prefer" else proposals[0] if proposals else None

    def content(self, act: str, value: Any) -> Any:
        if act == "prefer":
            if not isinstance(value, tuple | list) or len(value) != 2:
                raise InputError("prefer takes a pair: the less preferred, then the more")
            return tuple(to_proposal(side, self.setup.issues) for side in value)
        if act == "propose" and value is None:
            raise InputError("propose needs a proposal")
        if act in ("propose", "accept", "reject") and value is not None:
            return to_proposal(value, self.setup.issues)
        if value is not None:
            raise InputError(f"{act} takes no content")
        return None

    def show(self, move: Move) -> str:
        if move.act == "prefer":
            return f"prefer {show(move.content[1])} over {show(move.content[0])}"
        return move.act if move.content is None else f"{move.act} {show(move.content)}"
