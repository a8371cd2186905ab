"""What all deal protocols share apart from their rules: syntax, checks, stores and views."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from ...dialogue import Change, Check, Move, Protocol, Trace, Views
from ...syntax import Declaration, InputError, Scanner
from ...viewing import Frame
from ..games.state import State
from ..notation import parse_proposal, to_proposal
from ..proposal import show
from .name_warnings import lookalikes
from .setup import KEYWORDS, Setup, parse_setup, show_setup


@dataclass(frozen=True)
class DealLanguage(Protocol[State]):
    """`propose` holds a proposal, `accept` and `reject` one or none, `prefer` (less, more)."""

    setup: Setup = field(default_factory=Setup)

    family = "deals"
    amended = True
    acts = ("propose", "accept", "reject", "prefer", "withdraw", "enter", "say", "end")
    keywords = KEYWORDS
    questions: ClassVar[Mapping[str, str]] = {
        "category-laws": "Is every store a category?",
        "consistent": "Did everyone stand by the preferences that they had stated?",
        "sincere": "Did everyone state only preferences that they held?",
        "serious": "Did everyone bargain seriously, with a private reason for each move?",
        "rationalisable": "Could one fixed order explain each agent whose values are not known?",
        "rational": "Was the deal at least as good as no deal for each party?",
        "pareto-public": "Is the deal unbeaten by any proposal, going by what was said?",
        "pareto-private": "Is the result unbeaten by any proposal, going by private preferences?",
        "pareto-space": "Is the result unbeaten by any possible outcome, proposed or not?",
    }
    collective = ("category-laws", "pareto-public", "pareto-private", "pareto-space")
    concessive: ClassVar[bool] = False
    """Whether the protocol is in class D_M whatever is declared."""

    @property
    def monotonic(self) -> bool:
        """Whether TS7 applies."""
        return self.concessive or self.setup.monotonic

    def declare(self, agents: tuple[str, ...], declarations: Sequence[Declaration]) -> Self:
        return self.set_up(agents, parse_setup(agents, declarations))

    def set_up(self, agents: tuple[str, ...], setup: Setup) -> Self:
        """This protocol for these agents, or an error if it cannot serve them."""
        return replace(self, agents=agents, setup=setup)

    def adopt(self, other: Protocol[Any]) -> Self:
        if isinstance(other, DealLanguage):
            return self.set_up(other.agents, other.setup)
        return super().adopt(other)

    def with_options(self, *, monotonic: bool = False, as_printed: bool = False) -> Self:
        protocol = super().with_options(as_printed=as_printed)
        return (
            replace(protocol, setup=replace(self.setup, monotonic=True)) if monotonic else protocol
        )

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

    # The modules below read traces of this class, so they are imported late.

    def checks(self, trace: Trace, *, every_step: bool = False) -> Iterable[Check]:
        from ..checks.laws import checks

        return checks(trace, every_step=every_step)

    def measures(self, trace: Trace) -> Mapping[str, Any]:
        from ..measures import utilities

        return {"utilities": values} if (values := utilities(trace)) else {}

    def columns(self, trace: Trace, checks: Sequence[Check]) -> Mapping[str, Any]:
        from ..measures import columns

        return columns(trace, checks)

    def agent_columns(self, trace: Trace) -> Mapping[str, Mapping[str, Any]]:
        from ..measures import agent_columns

        return agent_columns(trace)

    def stores(self, trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
        from ..stores.categories import stores_json

        return {"agents": {agent: stores_json(trace, agent, at) for agent in agents}}

    def changes(self, trace: Trace) -> Iterable[Change]:
        from ..stores.changes import changes

        return changes(trace)

    def views(self) -> Views:
        from ..views.outcomes import outcomes
        from ..views.stores import VIEWS

        plotted = sum(private.utility is not None for private in self.setup.privates.values()) > 1
        return {**VIEWS, "outcomes": outcomes} if plotted else VIEWS

    def frames(self, trace: Trace, view: str) -> Iterable[Frame]:
        from ..views.frames import store_frames

        if view == "filmstrip":  # stepping through the stores shows the same
            return ()
        return store_frames(trace) if view == "stores" else super().frames(trace, view)
