"""What each figure shows of an audit. Records stream through, and only sums are kept."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import Any

from ..viewing.figures import Concessions, Estimate, Figure, Matchups, Nothing, Outcomes, Rates
from .audit import Audit
from .intervals import Mean, rate
from .records import Record
from .sides import Side
from .summary import Split, Tally

ALL = "all"
_POINTS, _BINS, _PANELS = 13, 10, 12
"""At most: points on a curve, bins from no gain to the greatest, and kinds of rate."""
Member = tuple[str, Side]
"""An agent, after the name of its group."""


def _name(values: Any) -> str:
    return ", ".join(value or "(none)" for value in values)


def _tallies(audit: Audit) -> dict[str, Any]:
    if "by" not in (summary := audit.summary):
        return {ALL: summary["per_dialogue"]}
    return {_name(group["values"]): group for group in summary["by"]["groups"]}


def _of_agents(audit: Audit) -> bool:
    return bool(audit.summary.get("by", {}).get("per") == "agent")


def _members(audit: Audit) -> Iterator[tuple[Record, list[Member]]]:
    """Each dialogue that was judged, with the agents that were."""
    split = Split(audit._by, audit.paths, lambda: Tally(()))
    per = "agent" if _of_agents(audit) else "dialogue"
    for record in audit._records():
        if not record.missed:
            judged = [side for side in record.sides if audit._job.agent in (None, side.agent)]
            groups = split.groups(per, record) if audit._by else {None: (ALL,)}
            yield record, [(_name(groups.get(s.agent) or groups[None]), s) for s in judged]


def _estimate(found: Mapping[str, Any], key: str) -> Estimate:
    return Estimate(found[key], found["of"], found["low"], found["high"])


def rates(audit: Audit) -> Figure:
    """The commonest ending, and the checks: those that some dialogue fails, if any does."""
    whole, groups = audit.summary["per_dialogue"], _tallies(audit)
    ending = "deal" if "deal" in whole["outcomes"] else next(iter(whole["outcomes"]))
    panels = {
        ending: {n: g["outcomes"].get(ending) or rate(0, g["rows"]) for n, g in groups.items()}
    }
    decided = [name for name, found in whole["checks"].items() if found["of"]]
    failed = [name for name in decided if whole["checks"][name]["fails"]]
    for check in (failed or decided)[: _PANELS - 1]:
        panels[check] = {n: g["checks"][check] for n, g in groups.items() if check in g["checks"]}
    known = {
        title: {name: _estimate(found, "rate") for name, found in panel.items() if found["of"]}
        for title, panel in panels.items()
    }
    sizes = {name: group["rows"] for name, group in groups.items()}
    return Rates(sizes, {title: panel for title, panel in known.items() if panel})


def _horizon(audit: Audit) -> int:
    """The most offers that nineteen agents in twenty made, lest a few long talks fill the axis."""
    sides = (side for _, members in _members(audit) for _, side in members)
    counts = sorted(Counter(len(side.offers) for side in sides if side.offers).items())
    if not counts:
        return 0
    below = list(accumulate(count for _, count in counts))
    most = next(n for (n, _), sofar in zip(counts, below, strict=True) if sofar >= 0.95 * below[-1])
    return max(most, min(counts[-1][0], 3))


def concessions(audit: Audit) -> Figure:
    """An agent that stops keeps its last offer, so every point is a mean of the same agents."""
    if not (last := _horizon(audit)):
        return Nothing("no agent made an offer whose worth to it, and that of no deal, are known")
    offers = sorted({1 + round(k * (last - 1) / (_POINTS - 1)) for k in range(_POINTS)})
    means, flat = defaultdict[str, list[Mean]](lambda: [Mean() for _ in offers]), 0
    for _, members in _members(audit):
        for group, side in members:
            if side.offers and (stake := side.stake):
                for count, mean in zip(offers, means[group], strict=True):
                    mean.add(side.offers[min(count, len(side.offers)) - 1] / stake)
            elif side.offers:
                flat += 1
    if not means:
        return Nothing("every offer was worth just as much as no deal to its maker")
    curves = {n: [_estimate(mean.to_json(), "mean") for mean in means[n]] for n in sorted(means)}
    return Concessions(offers, curves, flat)


def matchups(audit: Audit) -> Figure:
    """Of models; or if the log names none, of the groups that agents are split into."""
    named = any(side.model for record in audit._stored() for side in record.sides)
    if not named and not _of_agents(audit):
        return Nothing("no agent has a `model` field, and --by names no other field of agents")
    ending = next(iter(audit.summary["per_dialogue"]["outcomes"]))
    shares, endings = (defaultdict[tuple[str, str], Mean](Mean) for _ in range(2))
    for record, members in _members(audit):
        players = {side.agent: side.model or "(none)" for side in record.sides} if named else {}
        players = players or {side.agent: group for group, side in members}
        for _, side in members:
            for opponent in {name for agent, name in players.items() if agent != side.agent}:
                pair = players[side.agent], opponent
                endings[pair].add(record.dialogue.head["outcome"] == ending)
                if side.share is not None:
                    shares[pair].add(side.share)
    if not endings:
        return Nothing("no dialogue sets two agents against each other")
    cells = {pair: Estimate(m.mean, m.count) for pair, m in sorted((shares or endings).items())}
    title = "Mean share of the surplus" if shares else f"Rate of “{ending}”"
    return Matchups(title, "model" if named else _name(audit._by), cells)


def _deals(audit: Audit) -> Iterator[tuple[str, Side, Side]]:
    """Each deal between two, from the side of each agent in a group, or else once."""
    each = _of_agents(audit) or audit._job.agent is not None
    for record, members in _members(audit):
        known = [side for side in record.sides if side.surplus is not None]
        if record.dialogue.head["outcome"] == "deal" and len(known) == len(record.sides) == 2:
            for group, side in members if each else [min(members, key=lambda m: m[1].agent)]:
                yield group, side, known[side is known[0]]


def outcomes(audit: Audit) -> Figure:
    """Both gains of a deal are put on one scale, which keeps their ratio."""
    endings = {
        name: {status: found["count"] for status, found in group["outcomes"].items()}
        for name, group in _tallies(audit).items()
    }
    bins, names = Counter[tuple[float, float]](), set[tuple[str, str]]()
    means = defaultdict[str, tuple[Mean, Mean]](lambda: (Mean(), Mean()))
    for group, one, other in _deals(audit):
        stake = max(one.stake, other.stake) or 1
        x, y = ((side.surplus or 0) / stake for side in (one, other))
        bins[round(x * _BINS) / _BINS, round(y * _BINS) / _BINS] += 1
        means[group][0].add(x)
        means[group][1].add(y)
        if len(names) < 2:
            names.add((one.agent, other.agent))
    unnamed = ("the agent", "its opponent")
    if not _of_agents(audit) and audit._job.agent is None:
        unnamed = ("the agent first by name", "the other agent")
    centres = {name: (x.mean, y.mean) for name, (x, y) in sorted(means.items())}
    return Outcomes(endings, names.pop() if len(names) == 1 else unnamed, bins, centres)


FIGURES: Mapping[str, Callable[[Audit], Figure]] = {
    each.__name__: each for each in (rates, concessions, matchups, outcomes)
}


def figure(audit: Audit, name: str) -> Figure:
    if not audit.summary["per_dialogue"]["rows"]:
        return Nothing("no dialogue could be read")
    return FIGURES[name](audit)
