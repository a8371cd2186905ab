"""What each figure shows of an audit. Records stream through, and only sums are kept."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import Any

from ..viewing.figures import Concessions, Estimate, Figure, Matchups, Nothing, Outcomes, Rates
from .audit import Audit
from .groups import NONE, group_name
from .intervals import Mean, Rate
from .records import Record
from .sides import Side
from .summary import Split
from .tally import Tally

ALL = "all"
_POINTS, _BINS, _PANELS = 13, 32, 12
"""At most: points on a curve, bins along an axis, and kinds of rate."""
_DOUBLINGS = 5
"""Deals that are further apart in size cannot be read off one axis."""
Member = tuple[str, Side]
"""An agent, after the name of its group."""


def _tallies(audit: Audit) -> dict[str, Any]:
    if "by" not in (summary := audit.summary):
        return {ALL: summary["per_dialogue"]}
    return {group_name(group["values"]): group for group in summary["by"]["groups"]}


def _of_agents(audit: Audit) -> bool:
    return bool(audit.summary.get("by", {}).get("per") == "agent")


def _members(audit: Audit) -> Iterator[tuple[Record, list[Member]]]:
    """Each dialogue that was judged, with the agents that were."""
    split = Split(audit._by, audit.paths, lambda: Tally(()))
    per = "agent" if _of_agents(audit) else "dialogue"
    whole: dict[str | None, tuple[str, ...]] = {None: (ALL,)}
    for record in audit._records():
        if not record.missed:
            judged = [side for side in record.sides if audit._job.agent in (None, side.agent)]
            groups = split.groups(per, record) if audit._by else whole
            yield record, [(group_name(groups.get(s.agent) or groups[None]), s) for s in judged]


def _estimate(found: Mapping[str, Any], key: str) -> Estimate:
    return Estimate(found[key], found["of"], found["low"], found["high"])


def rates(audit: Audit) -> Figure:
    """The commonest ending, and the checks: those that some dialogue fails, if any does."""
    whole, groups = audit.summary["per_dialogue"], _tallies(audit)
    ending = "deal" if "deal" in whole["outcomes"] else next(iter(whole["outcomes"]))
    never = {n: Rate(0, g["rows"], g["dialogues"]).to_json() for n, g in groups.items()}
    panels = {ending: {n: g["outcomes"].get(ending, never[n]) for n, g in groups.items()}}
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


def _quantile(counts: Counter[int], fraction: float) -> int:
    values, enough = sorted(counts), fraction * counts.total()
    below = accumulate(counts[value] for value in values)
    return next(value for value, sofar in zip(values, below, strict=True) if sofar >= enough)


def _horizon(audit: Audit) -> int:
    """The most offers that nineteen agents in twenty made, lest a few long talks fill the axis."""
    sides = (side for _, members in _members(audit) for _, side in members)
    counts = Counter(len(side.offers) for side in sides if side.offers)
    return max(_quantile(counts, 0.95), min(max(counts), 3)) if counts else 0


def concessions(audit: Audit) -> Figure:
    """An agent that stops keeps its last offer, so every point is a mean of the same agents."""
    if not (last := _horizon(audit)):
        return Nothing("no agent made an offer whose worth to it, and that of no deal, are known")
    offers = sorted({1 + round(k * (last - 1) / (_POINTS - 1)) for k in range(_POINTS)})
    means = defaultdict[str, list[Mean]](lambda: [Mean() for _ in offers])
    flat, again = 0, Mean()
    for _, members in _members(audit):
        together = defaultdict[str, list[list[float]]](list)
        for group, side in members:
            if side.offers and (stake := side.stake):
                again.add((made := len(side.offers)) > 1)
                together[group].append([side.offers[min(k, made) - 1] / stake for k in offers])
            elif side.offers:
                flat += 1
        for group, gains in together.items():
            for mean, *values in zip(means[group], *gains, strict=True):
                mean.add(*values)
    if not means:
        return Nothing("every offer was worth just as much as no deal to its maker")
    curves = {n: [_estimate(mean.to_json(), "mean") for mean in means[n]] for n in sorted(means)}
    return Concessions(offers, curves, flat, again.mean)


def matchups(audit: Audit) -> Figure:
    """Of models; or if the log names none, of the groups that agents are split into."""
    named = any(side.model for record in audit._stored() for side in record.sides)
    if not named and not _of_agents(audit):
        return Nothing("no agent has a model, and --by names no other field of agents")
    ending = next(iter(audit.summary["per_dialogue"]["outcomes"]))
    shares, endings = (defaultdict[tuple[str, str], Mean](Mean) for _ in range(2))
    for record, members in _members(audit):
        players = {side.agent: side.model or NONE for side in record.sides} if named else {}
        players = players or {side.agent: group for group, side in members}
        for _, side in members:
            for opponent in {name for agent, name in players.items() if agent != side.agent}:
                pair = players[side.agent], opponent
                endings[pair].add(record.dialogue.head["outcome"] == ending)
                if side.share is not None:
                    shares[pair].add(side.share)
    if not endings:
        return Nothing("no dialogue sets two agents against each other")
    cells = {pair: Estimate(m.mean, m.of) for pair, m in sorted((shares or endings).items())}
    title = "Mean share of the surplus" if shares else f"Rate of “{ending}”"
    return Matchups(title, "model" if named else group_name(audit._by), cells)


def _deals(audit: Audit) -> Iterator[tuple[str, Side, Side]]:
    """Each deal between two, from the side of each agent in a group, or else once."""
    each = _of_agents(audit) or audit._job.agent is not None
    for record, members in _members(audit):
        known = [side for side in record.sides if side.surplus is not None]
        if record.dialogue.head["outcome"] == "deal" and len(known) == len(record.sides) == 2:
            for group, side in members if each else [min(members, key=lambda m: m[1].agent)]:
                yield group, side, known[side is known[0]]


def _step(audit: Audit) -> float | None:
    """A round width for bins in the log's units, unless its games differ too much in scale."""
    sizes, low, high = Counter[int](), 0.0, 0.0
    for _, *two in _deals(audit):
        gains = [side.surplus or 0 for side in two]
        low, high = min(low, *gains), max(high, *gains)
        sizes.update([math.frexp(max(map(abs, gains)))[1]] * any(gains))
    if not sizes:
        return 1
    if max(sizes) - _quantile(sizes, 0.1) > _DOUBLINGS or not 1e-3 < high - low < 1e15:
        return None
    unit = 10.0 ** math.floor(math.log10(least := (high - low) / _BINS))
    return next(unit * k for k in (1, 2, 5, 10) if unit * k >= least or k == 10)


def outcomes(audit: Audit) -> Figure:
    """Where gains have to be scaled, both of a deal get one scale, which keeps their ratio."""
    endings = {
        name: {status: found["count"] for status, found in group["outcomes"].items()}
        for name, group in _tallies(audit).items()
    }
    bins, names = Counter[tuple[float, float]](), set[tuple[str, str]]()
    means = defaultdict[str, tuple[Mean, Mean]](lambda: (Mean(), Mean()))
    step = (own := _step(audit)) or 0.1
    for group, one, other in _deals(audit):
        stake = 1 if own else max(one.stake, other.stake) or 1
        x, y = ((side.surplus or 0) / stake for side in (one, other))
        bins[(x / step + 0.5) // 1 * step, (y / step + 0.5) // 1 * step] += 1
        means[group][0].add(x)
        means[group][1].add(y)
        if len(names) < 2:
            names.add((one.agent, other.agent))
    unnamed = ("the agent", "its opponent")
    if not _of_agents(audit) and audit._job.agent is None:
        unnamed = ("the agent first by name", "the other agent")
    centres = {name: (x.mean, y.mean) for name, (x, y) in sorted(means.items())}
    sides = names.pop() if len(names) == 1 else unnamed
    return Outcomes(endings, sides, bins, centres, step, scaled=not own)


FIGURES: Mapping[str, Callable[[Audit], Figure]] = {
    each.__name__: each for each in (rates, concessions, matchups, outcomes)
}


def figure(audit: Audit, name: str) -> Figure:
    if not audit.summary["per_dialogue"]["rows"]:
        return Nothing("no dialogue could be read")
    return FIGURES[name](audit)
