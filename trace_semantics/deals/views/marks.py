"""What a picture of the stores points out once there is a deal: the deal, and what beats it."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...dialogue import Check, Trace
from ...dialogue.check import AtEnding
from ...dialogue.result import judge
from ...syntax.wording import clipped
from ..checks import pareto
from ..proposal import Proposal, Stamped, show, to_json
from ..stores.categories import rules

_CHECKS = (
    Check("public", "", pareto.ParetoPublic, of_every_move=True),
    Check("private", "", partial(AtEnding, pareto.pareto_private), of_every_move=True),
)
MOST_EVIDENCE, _LONGEST = 8, 60


class Marks(NamedTuple):
    """`times` are those of the moves that made the deal. `better` is by the kind of store.

    `cited` are the times of a finding's evidence, which shortening spares.
    """

    deal: Proposal | None = None
    times: tuple[int, ...] = ()
    parties: Sequence[str] = ()
    better: Mapping[str, Proposal] = {}
    cited: Collection[int] = ()

    def evidence(self, items: Sequence[Stamped]) -> list[Stamped]:
        """The earliest, since the latest are drawn anyway."""
        if not self.cited:
            return []
        found = (item for item in items if item.time in self.cited)
        return sorted(found, key=lambda item: item.time)[:MOST_EVIDENCE]

    def struck(self, items: Sequence[Stamped]) -> list[Stamped]:
        """The one object that stands for the deal. To mention its proposal is not to make it."""
        if not self.times:
            return []
        made = [item for item in items if item.proposal == self.deal and item.time in self.times]
        return sorted(made, key=lambda item: item.time)[-1:]

    def beating(self, store: str, agent: str) -> Proposal | None:
        return self.better.get(store) if agent in self.parties else None

    @property
    def failure(self) -> str:
        """Why the deal is not Pareto optimal, if it is not."""
        names = {store: clipped(show(found), _LONGEST) for store, found in self.better.items()}
        if "public" in names:
            return f"Not Pareto optimal: every party said that it prefers {names['public']}."
        if "private" in names:
            gain = "is better for some party, and worse for none"
            return f"Not Pareto optimal: privately, {names['private']} {gain}."
        return ""


def marks(trace: Trace, at: float) -> Marks:
    """There are none until a deal is struck."""
    ending = rules(trace).ending(trace.state(), trace.transcript.end)
    if ending is None or ending.deal is None or ending.time > at:
        return Marks()
    return Marks(
        ending.deal, (*ending.evidence, ending.time), ending.parties, trace.derived(_better)
    )


def _better(trace: Trace) -> dict[str, Proposal]:
    """What the findings of `pareto-public` and `pareto-private` name."""
    return {
        finding.check.removeprefix("pareto-"): proposal
        for finding in judge(trace, _CHECKS).findings
        if finding.verdict == "fails" and finding.details
        for proposal in trace.state().made
        if to_json(proposal) == finding.details["better"]
    }
