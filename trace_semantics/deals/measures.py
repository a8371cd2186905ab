"""What an ending is worth: utilities, surplus, and the value left on the table."""

from contextlib import suppress
from typing import Any

from ..dialogue import Measure, Result, Trace
from ..syntax.numbers import Number, compare, difference, plain
from .checks import pareto
from .proposal import ND, Stamped
from .stores.categories import rules
from .utility.private import Missing, Private
from .utility.serious import first

LOSSES = {"loss": "loss", "left_on_table": "left on table"}
"""The measures whose sum ranks the worst dialogues, with their headings."""
_PARETO = ("pareto-public", "pareto-private", "pareto-space")


def _values(trace: Trace) -> dict[str, tuple[Any, Any]]:
    """For each agent, the ending's worth (the deal's if it is a party) and that of no deal."""
    if (result := trace.derived(pareto.conclusion)) is None:
        return {}
    now, outcome, names = result.ending.time, result.outcome, result.names

    def worth(private: Private, item: Any) -> Number | None:
        try:
            return private.value(item, now)
        except Missing:
            return None

    return {
        agent: (worth(private, outcome if agent in names else ND), worth(private, ND))
        for agent, private in rules(trace).setup.privates.items()
    }


def _surplus(utility: Number | None, no_deal: Number | None) -> Number | None:
    if utility is None or no_deal is None:
        return None
    return difference(utility, no_deal) if compare(utility, no_deal) else 0


def _plain(number: Number | None) -> Any:
    return None if number is None else plain(number)


def utilities(trace: Trace) -> dict[str, Any]:
    """What the ending is worth to each agent with a utility, as a key of a result."""
    values = {a: plain(u) for a, (u, _) in trace.derived(_values).items() if u is not None}
    return {"utilities": values} if values else {}


def left_on_table(result: Result) -> float | None:
    """The most that the parties could have gained in all, with none of them losing."""
    widest = next((c for c in reversed(result.details) if c.name in _PARETO), None)
    if widest is None or widest.verdict == "unknown":
        return None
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
            return first(pareto.rivals(issues, everyone, ND, now), suits) is not None
        return False if protocol.setup.proposals else None
    return None


def _valued(result: Result) -> list[tuple[Any, Any]]:
    return [pair for pair in result.trace.derived(_values).values() if pair[0] is not None]


def loss(result: Result) -> Any:
    """How far the parties fell below no deal, in all."""
    surpluses = [_surplus(*pair) for pair in _valued(result)]
    return None if None in surpluses else plain(sum(-s for s in surpluses if s and s < 0))


def _own(result: Result, agent: str) -> tuple[Any, Any]:
    return result.trace.derived(_values).get(agent, (None, None))


def utility(result: Result, agent: str) -> Any:
    return _plain(_own(result, agent)[0])


def no_deal(result: Result, agent: str) -> Any:
    return _plain(_own(result, agent)[1])


def surplus(result: Result, agent: str) -> Any:
    return _plain(_surplus(*_own(result, agent)))


def _possible(result: Result, agent: str) -> bool | None:
    return result.trace.derived(deal_possible)


MEASURES = (
    Measure(
        "left_on_table",
        "value left on the table",
        left_on_table,
        summary="mean",
        least=0.0,
        applies=_valued,
    ),
    Measure("loss", "loss against no deal", loss, summary="mean", least=0.0, applies=_valued),
    Measure("utility", "worth of the ending", utility, "agent", spread=True),
    Measure("no_deal", "worth of no deal", no_deal, "agent"),
    Measure("surplus", "surplus over no deal", surplus, "agent", "mean"),
    Measure("deal_possible", "a deal suited everyone", _possible, "agent", "rate"),
)
