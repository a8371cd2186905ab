"""GeniusWeb (TU Delft): a session of stacked alternating offers, and the profiles that it names."""

import os
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...deals.notation import observed, to_proposal, to_value
from ...deals.proposal import Domain, Issues, Range, Terms, size, values
from ...deals.utility.private import Private
from ...dialogue import Move, Transcript
from ...syntax import InputError
from ...syntax.numbers import exact, simplest
from ...syntax.scanner import composed
from ..format import Entry, Reading, expecting
from ..source import Source
from .profiles import agrees, constant, formula, latest_offer, number, table, variable

MAX_VALUES = 10_000

_ACTS = {"offer": "propose", "accept": "accept", "endnegotiation": "withdraw"}
_SUMMARY = re.compile(
    r"((session_)?results_summar(y|ies)|tournament_(results|steps))\w*\.(json|csv)"
)
_ROUNDING = 1e-7
"""GeniusWeb rounds an interpolated utility to eight places."""


def recognises(source: Source) -> bool:
    if not source.is_json or '"actions"' not in (head := source.head):
        return False
    return '"partyprofiles"' in head or ('"actor"' in head and '"issuevalues"' in head)


def accompanies(source: Source) -> bool:
    name = source.path.name
    if _SUMMARY.fullmatch(name):
        return not recognises(source)
    if name == "specials.json":
        return source.path.with_name("profileA.json").exists()
    marks = ('"issuesValues"', '"issueUtilities"', '"SAOPSettings"', '"AllPermutationsSettings"')
    marked = source.suffix == ".json" and any(mark in source.head for mark in marks)
    return marked and not recognises(source)


def read(source: Source, reading: Reading) -> Iterator[Entry]:
    name = str(source.path)
    with expecting("this GeniusWeb session", name):
        state = source.json.get("SAOPState", source.json)
        parties = state.get("partyprofiles") or {}
        profiles = {party: _profile(given["profile"], source) for party, given in parties.items()}
    yield Entry(source.id, name, partial(_transcript, state, profiles, source.id, name))


def _profile(address: str, trace: Source) -> Any:
    """A profile's JSON, or why there is none. A path starts wherever the runner was started."""
    if not address.startswith("file:"):
        return f"its profile {address} is not a file"
    path = unquote(address.removeprefix("file:").partition("?")[0])
    for folder in Path(os.path.abspath(trace.path)).parents[:3]:
        if os.path.isfile(folder / path):
            return Source(folder / path).json
    return f"its profile {path} was not found"


def _unwrapped(wrapped: Any) -> tuple[str, Any]:
    """GeniusWeb writes an object as `{its class: its content}`."""
    [(kind, content)] = wrapped.items()
    return kind, content


def _domain(issue: str, given: Any) -> Domain:
    if "values" in given:
        return tuple(dict.fromkeys(map(to_value, given["values"])))
    ends = (given["range"][key] for key in ("low", "high", "step"))
    low, high, step = (exact(str(end)) for end in ends)
    if step <= 0 or high < low:
        raise InputError(f"the range of {issue} is empty")
    count = (high - low) // step + 1
    if step == 1 and isinstance(low, int):
        return Range(low, low + count - 1)
    if count > MAX_VALUES:
        raise InputError(f"{issue} has over {MAX_VALUES:,} values, which is the limit")
    return tuple(simplest(Fraction(low + k * step)) for k in range(count))


def _issues(profiles: Mapping[str, Any]) -> Issues:
    spaces = [_unwrapped(profile)[1] for profile in profiles.values() if isinstance(profile, dict)]
    given = [space["domain"]["issuesValues"] for space in spaces if "domain" in space]
    return {issue: _domain(issue, each) for issue, each in given[0].items()} if given else {}


def _term(issue: str, domain: Domain, given: Any) -> str:
    if "valueUtilities" in given:
        if (size(domain) or 0) > MAX_VALUES:
            raise InputError(f"{issue} has over {MAX_VALUES:,} values, which is the limit")
        worth: dict[Any, Any] = {
            composed(name): amount for name, amount in given["valueUtilities"].items()
        }
        return table(issue, ((v, worth.get(v, 0)) for v in values(domain)))
    low, high = number(given["lowValue"]), number(given["highValue"])
    start, end = number(given["lowUtility"]), number(given["highUtility"])
    along = f"({variable(issue)} - {constant(low)}) / {constant(high - low)}"
    return f"({constant(start)} + {constant(end - start)} * {along})"


def _private(party: str, profile: Any, issues: Issues, recorded: Any) -> Private | str:
    """What a party privately holds, or why that is unknown."""
    if isinstance(profile, str):
        return profile
    kind, space = _unwrapped(profile)
    if kind != "LinearAdditiveUtilitySpace":
        return f"no formula expresses a {kind}"
    terms = {
        issue: f"{constant(space['issueWeights'][issue])} * "
        + _term(issue, domain, _unwrapped(space["issueUtilities"][issue])[1])
        for issue, domain in issues.items()
    }
    utility = formula(" + ".join(terms.values()), issues)
    if not agrees(utility, recorded, _ROUNDING):
        return "its profile does not give the utilities that the trace records"
    if not space.get("reservationBid"):
        return Private(party, utility=utility, needs_deal=True)
    # The bid may be partial, and an issue that it leaves out is worth nothing.
    worth = Fraction()
    for issue, value in space["reservationBid"]["issuevalues"].items():
        bid: Any = to_proposal({issue: value}, {issue: issues[issue]})
        worth += Fraction(formula(terms[issue], issues)(bid.values, 0))
    return Private(party, utility=utility, no_deal=formula(constant(worth), {}))


def _transcript(state: Any, profiles: Mapping[str, Any], id: str, source: str) -> Transcript:
    with expecting("this GeniusWeb session", source):
        issues, actions = _issues(profiles), list(map(_unwrapped, state["actions"]))
        actors = [action["actor"] for _, action in actions]
        parties = list(dict.fromkeys([*(state.get("connections") or ()), *profiles, *actors]))
        moves = [_move(time, *action, issues) for time, action in enumerate(actions, 1)]
        privates, warnings = [], []
        for party in parties:
            recorded = {
                move.content: action["utilities"][party]
                for move, (_, action) in zip(moves, actions, strict=True)
                if type(move.content) is Terms and party in action.get("utilities", ())
            }
            private = _private(party, profiles.get(party, "it has no profile"), issues, recorded)
            if isinstance(private, str):
                warnings.append(f"{party}'s utility is unknown: {private}")
            else:
                privates.append(private)
        last = [move.act for move in moves[-max(1, len(parties) - 1) :]]
        if "withdraw" not in last and set(last) != {"accept"}:
            why = "error" if state.get("error") else "timedout"
            moves.append(Move(len(moves) + 1, None, "end", None, why))
        fields = {
            f"{party}.model": re.split("[.:/]", given["party"]["partyref"])[-1]
            if given["party"]["partyref"].startswith(("pythonpath:", "classpath:"))
            else given["party"]["partyref"].rpartition("/")[2]
            for party, given in (state.get("partyprofiles") or {}).items()
        }
        protocol = latest_offer(parties, issues, privates)
        return Transcript(protocol, tuple(moves), id, fields, "", source, tuple(warnings))


def _bid(given: Mapping[str, Any], issues: Issues) -> Terms:
    if not given:
        raise InputError("the bid is empty")
    return observed({composed(issue, issues): to_value(v) for issue, v in given.items()}, issues)


def _move(time: int, kind: str, action: Any, issues: Issues) -> Move:
    if (act := _ACTS.get(kind.lower())) is None:
        raise InputError(f"action {time} is a {kind}, which the protocol SAOP does not have")
    try:
        bid = None if act == "withdraw" else _bid(action["bid"]["issuevalues"], issues)
    except InputError as error:
        raise InputError(f"action {time}: {error.message}", hint=error.hint) from None
    return Move(time, action["actor"], act, bid)
