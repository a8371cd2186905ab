"""What all who remain have said that they prefer, and the proposals that this leaves unbeaten.

The frontier is Definition 5 at any time, with no deal needed:

>>> import trace_semantics as ts
>>> trace = ts.replay(ts.loads('''
...     ann: propose lake
...     bob: propose coast
...     ann: prefer coast over lake
...     bob: prefer coast over lake
... '''))
>>> list(consensus(trace).arrows()), frontier(consensus(trace)), frontier(consensus(trace, 3))
([('lake', 'coast')], ['coast'], ['lake', 'coast'])
"""

from collections.abc import Sequence
from typing import Any

from ...category import Category, join, meet
from ...dialogue import Trace
from ..games.general import General
from ..proposal import Proposal
from .categories import hasse_json, preferences, rules, stores_json


def _table(trace: Trace, at: float | None) -> tuple[list[Proposal], Sequence[str]]:
    """The proposals made so far, and the agents who have entered and not withdrawn."""
    rules(trace := trace.part(General))
    made = [s.move.content for s in trace.until(at) if s.move.act == "propose" and not s.breaches]
    return made, trace.state(at).present


def consensus(trace: Trace, at: float | None = None) -> Category[Proposal]:
    """The meet of the remaining agents' preferences, over all proposals made."""
    made, remaining = _table(trace, at)
    unranked = Category.generated(made)
    orders = []
    for agent in remaining:
        if not any((stated := preferences(trace, agent, at)).rows):
            return unranked  # the usual case in a log, and it spares asking the rest
        orders.append(join(unranked, stated))
    return meet(*orders) if orders else unranked


def frontier(agreed: Category[Proposal]) -> list[Proposal]:
    """The proposals with no arrow out of them in a consensus."""
    return [proposal for proposal, row in zip(agreed.objects, agreed.rows, strict=True) if not row]


def with_consensus(trace: Trace, at: float, agents: Sequence[str]) -> dict[str, Any]:
    """These agents' stores, and then what is common to all who remain, whether shown or not."""
    agreed = consensus(trace, at)
    common = {"consensus": hasse_json(agreed), "frontier": list(map(str, frontier(agreed)))}
    return stores_json(trace, at, agents) | common
