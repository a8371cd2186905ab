"""What an ending is worth: utilities, surplus, and the value left on the table."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..dialogue import Measure, Result, Trace
from ..syntax.numbers import Number, compare, difference, plain
from . import offers
from .checks import pareto
from .games.general import subject
from .proposal import ND, Stamped
from .stores.categories import rules
from .utility.private import Missing, Private
from .utility.serious import first

LOSSES = {"loss": "loss", "left_on_table": "left on table"}
"""The measures whose sum ranks the worst dialogues, with their headings."""
_PARETO = ("pareto-public", "pareto-private", "pareto-space")


class _Worth(NamedTuple):
    """To one agent, of the ending (the deal, if it is a party) and of no deal, where known."""

    utility: Number | None = None
    no_deal: Number | None = None
    surplus: Number | None = None

    @classmethod
    def of(cls, utility: Number | None, no_deal: Number | None) -> "_Worth":
        if utility is None or no_deal is None:
            return cls(utility, no_deal)
        return cls(
            utility, no_deal, difference(utility, no_deal) if compare(utility, no_deal) else 0
        )


_UNKNOWN = _Worth()


def _values(trace: Trace) -> dict[str, _Worth]:
    if (result := trace.derived(pareto.conclusion)) is None:
        return {}
    now, outcome, names = result.ending.time, result.outcome, result.names

    def worth(private: Private, item: Any) -> Number | None:
        try:
            return private.value(item, now)
        except Missing:
            return None

    return {
        agent: _Worth.of(worth(private, outcome if agent in names else ND), worth(private, ND))
        for agent, private in rules(trace).setup.privates.items()
    }


def utilities(trace: Trace) -> dict[str, Any]:
    """What the ending is worth to each agent with a utility, as a key of a result."""
    values = {a: plain(u) for a, (u, _, _) in trace.derived(_values).items() if u is not None}
    return {"utilities": values} if values else {}


def left_on_table(result: Result) -> float | None:
    """The most that the parties could have gained in all, with none of them losing."""
    widest = next((c for c in reversed(result.details) if c.name in _PARETO), None)
    if widest is None or widest.verdict == "unknown":
        return None
    for finding in widest.findings:
        if "most" in (details := finding.details or {}):
            return float(details["most"])
    gains = [gain for f in widest.findings for gain in (f.details or {}).get("gains", {}).values()]
    return sum(map(float, gains)) if gains or not widest.findings else None


def deal_possible(trace: Trace) -> bool | None:
    """Whether some deal leaves no agent worse off than no deal; `None` if that is not known."""
    protocol, now = rules(trace), trace.outcome.time or trace.transcript.end
    everyone, issues = list(map(protocol.setup.private, protocol.agents)), protocol.setup.issues

    def suits(offer: Stamped) -> bool:
        return first(everyone, lambda party: party.compare(offer, ND, now) < 0) is None

    with suppress(Missing, OverflowError):
        named = (Stamped(p, now) for p in (*trace.state().made, *protocol.setup.proposals))
        if first(named, suits):
            return True
        if issues:
            rivals = pareto.rivals(issues, everyone, ND, now, strict=False)
            found = first((Stamped(each.outcome, now) for each in rivals), suits) is not None
            return None if found and protocol.setup.constrained else found
        return False if protocol.setup.proposals else None
    return None


def _known(trace: Trace) -> dict[str, _Worth]:
    return {agent: w for agent, w in trace.derived(_values).items() if w.utility is not None}


def _valued(result: Result) -> Collection[_Worth]:
    """For the agents that are judged."""
    known = result.trace.derived(_known)
    if result.agent is None:
        return known.values()
    return [known[result.agent]] if result.agent in known else []


def _shared(result: Result) -> bool:
    """What is left on the table is no one side's doing."""
    return result.agent is None and bool(_valued(result))


def loss(result: Result) -> Any:
    """How far the parties fell below no deal, in all."""
    surpluses = [worth.surplus for worth in _valued(result)]
    return None if None in surpluses else plain(sum(-s for s in surpluses if s and s < 0))


def _own(part: str, result: Result, agent: str) -> Any:
    number = getattr(result.trace.derived(_values).get(agent, _UNKNOWN), part)
    return None if number is None else plain(number)


def _surpluses(trace: Trace) -> list[Number]:
    """Those of all the parties; or none, if some side's is not known."""
    if (result := trace.derived(pareto.conclusion)) is None or result.one_sided:
        return []
    values = trace.derived(_values)
    each = [values.get(agent, _UNKNOWN).surplus for agent in result.names]
    known = [surplus for surplus in each if surplus is not None]
    return known if len(known) == len(each) else []


def share(result: Result, agent: str) -> Any:
    """Its surplus over the sum of the parties', where that sum is positive."""
    own = result.trace.derived(_values).get(agent, _UNKNOWN).surplus
    total = _sum(result.trace.derived(_surpluses))
    if own is None or compare(total, 0) <= 0:
        return None
    return plain(Fraction(own) / Fraction(total))


def _sum(numbers: Sequence[Number]) -> Number:
    """Of floats and numbers too large for one, too."""
    total: Number = 0
    for number in numbers:
        total = difference(total, -number)
    return total


def welfare(result: Result) -> Any:
    """What the ending is worth to the agents in all, if that is known for every party."""
    ending, values = result.trace.derived(pareto.conclusion), result.trace.derived(_values)
    known = {agent: worth.utility for agent, worth in values.items() if worth.utility is not None}
    return plain(_sum([*known.values()])) if ending and known.keys() >= {*ending.names} else None


def nash_distance(result: Result) -> float | None:
    """How far the parties' utilities are from those at the nearest Nash bargaining solution."""
    trace, setup = result.trace, rules(result.trace).setup
    ending, reached = trace.derived(pareto.conclusion), trace.derived(_surpluses)
    if ending is None or len(reached) < 2 or not setup.issues or setup.constrained:
        return None
    from .utility.nash import solutions

    floors = tuple([trace.derived(_values)[agent].no_deal or 0 for agent in ending.names])
    best = solutions(setup.issues, ending.parties, floors, ending.ending.time)
    with suppress(OverflowError):
        return min((math.hypot(*map(difference, reached, point)) for point in best), default=None)
    return None


def _possible(result: Result, agent: str) -> bool | None:
    return result.trace.derived(deal_possible)


def _outvoted(trace: Trace) -> dict[str, bool]:
    """For each party to a deal, whether it never proposed or accepted it, or last rejected it."""
    if (result := trace.derived(pareto.conclusion)) is None or result.ending.deal is None:
        return {}
    if rules(trace).setup.vote == "unanimous":
        return dict.fromkeys(result.names, False)
    last = {
        move.speaker: move.act
        for move, before, _, breaches in trace.until(result.ending.time)
        if not breaches
        and move.act in ("propose", "accept", "reject")
        and subject(before, move) == result.ending.deal
    }
    return {agent: last.get(agent, "reject") == "reject" for agent in result.names}


def outvoted(result: Result, agent: str) -> bool | None:
    """Whether others' votes bound an agent to the deal; `None` if it is party to none."""
    return result.trace.derived(_outvoted).get(agent)


_shortfall = partial(Measure, summary="mean", least=0.0, applies=_valued)
_own_mean = partial(Measure, per="agent", summary="mean")
LATER = (
    Measure(
        "welfare",
        "welfare",
        welfare,
        summary="mean",
        applies=_valued,
        meaning="what the ending was worth to all the agents, added up",
    ),
    _shortfall(
        "nash_distance",
        "distance to the Nash solution",
        nash_distance,
        meaning="how far the ending was from the one with the greatest product of gains",
    ),
    _own_mean(
        "share",
        "share of the surplus",
        share,
        meaning="an agent's part of what all gained over no deal; of two, 0.5 is an even split",
    ),
    _own_mean(
        "first_offer",
        "worth of the first offer",
        offers.first_offer,
        meaning="what an agent's first offer was worth to itself",
    ),
    _own_mean(
        "worth_conceded",
        "worth conceded",
        offers.conceded,
        meaning="how much an agent gave up from its first offer to its last, by its own values",
    ),
)
"""These yield their names to a log's fields, and to plug-ins."""
MEASURES = (
    _shortfall(
        "left_on_table",
        "value left on the table",
        left_on_table,
        applies=_shared,
        meaning="the value that a better outcome, worse for nobody, would have added",
    ),
    _shortfall(
        "loss", "loss against no deal", loss, meaning="how much worse the deal was than no deal"
    ),
    Measure("utility", "worth of the ending", partial(_own, "utility"), "agent", spread=True),
    Measure("no_deal", "worth of no deal", partial(_own, "no_deal"), "agent"),
    _own_mean(
        "surplus",
        "surplus over no deal",
        partial(_own, "surplus"),
        meaning="how much better the ending was for an agent than no deal",
    ),
    Measure("deal_possible", "a deal suited everyone", _possible, "agent", "rate"),
    Measure("outvoted", "bound by a deal that it did not choose", outvoted, "agent"),
    *LATER,
)
