"""What an ending is worth: utilities, surplus, and the value left on the table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..dialogue import Check, Trace
from ..syntax.numbers import Number, compare, difference, plain
from .checks import pareto
from .checks.laws import ending
from .proposal import ND, Stamped
from .stores.categories import rules
from .utility.private import Missing, Private
from .utility.serious import first


def _values(trace: Trace, result: pareto.Result | None) -> dict[str, tuple[Any, Any]]:
    """For each agent, the ending's worth (the deal's if it is a party) and that of no deal."""
    if result is None:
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
    """What the ending is worth to each agent with a utility."""
    values = _values(trace, ending(trace))
    return {agent: plain(utility) for agent, (utility, _) in values.items() if utility is not None}


def left_on_table(checks: Sequence[Check]) -> float | None:
    """The most that the parties could have gained in all, with none of them losing."""
    widest = next((check for check in reversed(checks) if check.name.startswith("pareto")), None)
    if widest is None or widest.verdict == "unknown":
        return None
    gains = [gain for f in widest.findings for gain in (f.details or {}).get("gains", {}).values()]
    return sum(map(float, gains)) if gains or not widest.findings else None


def columns(trace: Trace, checks: Sequence[Check]) -> dict[str, Any]:
    values = {a: pair for a, pair in _values(trace, ending(trace)).items() if pair[0] is not None}
    if not values:
        return {}
    surpluses = [_surplus(*pair) for pair in values.values()]
    losses = (-surplus for surplus in surpluses if surplus is not None and surplus < 0)
    return {
        "left_on_table": left_on_table(checks),
        "loss": None if None in surpluses else plain(sum(losses)),
        **{f"{agent}.utility": plain(utility) for agent, (utility, _) in values.items()},
    }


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


def agent_columns(trace: Trace) -> dict[str, dict[str, Any]]:
    values, possible = _values(trace, ending(trace)), deal_possible(trace)
    pairs = {agent: values.get(agent, (None, None)) for agent in trace.protocol.agents}
    return {
        agent: {
            "utility": _plain(utility),
            "no_deal": _plain(no_deal),
            "surplus": _plain(_surplus(utility, no_deal)),
            "deal_possible": possible,
        }
        for agent, (utility, no_deal) in pairs.items()
    }
