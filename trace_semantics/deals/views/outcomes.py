"""The outcomes of a negotiation, plotted by what they are worth."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from random import Random

from ...dialogue import Move, Trace
from ...dialogue.budget import Budget
from ...syntax import InputError
from ...syntax.wording import listing
from ...viewing import Focus, Plot, Point, Series
from ..checks import pareto
from ..proposal import ND, Domain, Issues, Object, Range, Stamped, Terms, Value, size, to_json
from ..stores.categories import rules
from ..utility import space
from ..utility.private import Missing, Private
from ..utility.survey import Gains, undominated

MOST_AGENTS, MOST_OUTCOMES = 8, 1000
_FRONTIER_STEPS, _STOPS = 200_000, 160


def outcomes(trace: Trace, focus: Focus) -> Plot:
    """What each offer is worth: against the Pareto frontier for two agents, else over time."""
    setup, chosen = rules(trace).setup, focus.agents or trace.protocol.agents
    parties = [party for party in map(setup.private, dict.fromkeys(chosen)) if party.utility]
    if not parties:
        raise InputError(f"no utility is declared for {listing(chosen)}, so nothing can be plotted")
    steps = trace.until(focus.at)
    offers = [s.move for s in steps if s.move.act == "propose" and not s.breaches]
    result = pareto.conclusion(trace)
    if result and result.ending.time > focus.at:
        result = None
    now = result.ending.time if result else steps[-1].move.time if steps else 1
    plotter = _Plotter(parties[:MOST_AGENTS], now)
    if len(parties) > MOST_AGENTS:
        plotter.note(f"Only the first {MOST_AGENTS} of {len(parties):,} agents are drawn.")
    if others := [name for name in chosen if not setup.private(name).utility]:
        plotter.note(f"No utility is declared for {listing(others)}.")
    ends = list(_ends(plotter, trace, result)) if result else []
    if len(parties) != 2:
        courses = (_course(plotter, party, offers, ends) for party in plotter.parties)
        series = tuple(chain.from_iterable(courses))
        title = f"What each offer is worth, up to time {now}"
        return Plot(title, "Time", "Utility", series, plotter.notes)
    if len(trace.protocol.agents) > 2 and setup.issues:
        plotter.note("The frontier is for these two agents alone.")
    series = (*_space(plotter, setup.issues), *_plane(plotter, offers, ends))
    x, y = (f"Utility for {party.agent}" for party in parties)
    return Plot(f"Outcomes at time {now}", x, y, series, plotter.notes)


End = tuple[str, str, Stamped]
"""A name, a style and an outcome."""


class _Plotter:
    """Values outcomes for a plot, and keeps notes of what the plot leaves out."""

    def __init__(self, parties: Sequence[Private], now: int) -> None:
        self.parties, self.now = parties, now
        self._notes: dict[str, None] = {}

    @property
    def notes(self) -> str:
        return " ".join(self._notes)

    def note(self, sentence: str) -> None:
        self._notes[sentence] = None

    def utility(self, party: Private, item: Object, now: int) -> float:
        """NaN, where it has no value to plot."""
        try:
            return float(party.value(item, now))
        except (Missing, OverflowError):
            if item is ND and party.no_deal is None:
                self.note(f"{party.agent} has no declared no-deal value.")
            else:
                self.note("Values that are undefined or too large are left out.")
            return math.nan

    def point(self, item: Object, time: int | None = None) -> Point:
        x, y = (self.utility(party, item, self.now) for party in self.parties)
        return Point(x, y, time)

    def series(self, name: str, style: str, points: Sequence[Point], strip: str = "") -> Series:
        known = (p for p in points if not (math.isnan(p.x) or math.isnan(p.y)))
        return Series(name, style, tuple(known), strip)


def _ends(plotter: _Plotter, trace: Trace, result: pareto.Conclusion) -> Iterator[End]:
    """The deal, and the outcome that the `pareto-space` finding names."""
    deal, issues = result.outcome, rules(trace).setup.issues
    if isinstance(deal, Stamped):
        yield _named("the deal", deal), "chosen", deal
        if others := [p.agent for p in plotter.parties if p.agent not in result.names]:
            plotter.note(f"The deal is made without {listing(others)}.")
    else:
        plotter.note(f"It ended with no deal at time {plotter.now}.")
    for finding in judged.findings if (judged := pareto.pareto_space(trace)) else ():
        if not finding.details:
            plotter.note("Whether any outcome beats this ending is not known.")
            continue
        # The finding has rounded its numbers for JSON.
        rivals = pareto.rivals(issues, result.parties, deal, plotter.now)
        terms = next(r.outcome for r in rivals if to_json(r.outcome) == finding.details["better"])
        better = Stamped(terms, plotter.now)
        yield _named("beats no deal" if deal is ND else "beats the deal", better), "better", better


def _named(name: str, outcome: Stamped) -> str:
    terms = pareto.briefly(outcome.proposal)
    return f"{name}: {terms}" if len(terms) <= 160 else name


def _plane(plotter: _Plotter, offers: Sequence[Move], ends: Sequence[End]) -> Iterator[Series]:
    """No deal, the two agents' paths and the ending, all valued at one time."""
    formulas = (f for party in plotter.parties for f in (party.utility, party.no_deal) if f)
    if not all(formula.timeless for formula in formulas):
        plotter.note(f"Utilities change with time: everything is valued at time {plotter.now}.")
    x, y, _ = plotter.point(ND)
    yield plotter.series("no deal", "baseline", [Point(x, -math.inf), Point(x, math.inf)])
    yield plotter.series("no deal", "baseline", [Point(-math.inf, y), Point(math.inf, y)])
    for party, style in zip(plotter.parties, ("first", "second"), strict=True):
        own = (move for move in offers if move.speaker == party.agent)
        path = [plotter.point(Stamped(move.content, move.time), move.time) for move in own]
        yield plotter.series(f"offers by {party.agent}", style, path)
    for name, style, outcome in ends:
        yield plotter.series(name, style, [plotter.point(outcome, plotter.now)])


def _course(
    plotter: _Plotter, party: Private, offers: Sequence[Move], ends: Sequence[End]
) -> Iterator[Series]:
    """One agent's strip: what each offer, and no deal, was worth to it at the time."""
    if party.utility and not party.utility.timeless:
        plotter.note("Utilities change with time: each offer is valued when it was made.")
    strip, now = f"Utility for {party.agent}", plotter.now
    times = sorted({1, now, *(move.time for move in offers)})
    floor = [Point(time, plotter.utility(party, ND, time)) for time in times]
    if len({point.y for point in floor}) == 1:
        floor = [Point(end, floor[0].y) for end in (-math.inf, math.inf)]
    yield plotter.series("no deal", "baseline", floor, strip)
    path = [
        Point(m.time, plotter.utility(party, Stamped(m.content, m.time), m.time), m.time)
        for m in offers
    ]
    own = [point for point, move in zip(path, offers, strict=True) if move.speaker == party.agent]
    yield plotter.series("the offer on the table", "course", path, strip)
    yield plotter.series("the agent's own offer", "own", own, strip)
    for name, style, outcome in ends:
        point = Point(now, plotter.utility(party, outcome, now), now)
        yield plotter.series(name, style, [point], strip)


def _space(plotter: _Plotter, issues: Issues) -> Iterator[Series]:
    """The cloud of outcomes, and its Pareto frontier."""
    if not issues:
        return
    total = math.prod(size(domain) or 0 for domain in issues.values())
    whole = 0 < total <= MOST_OUTCOMES
    sample = space.listed(issues) if whole else _sample(issues)
    points = [plotter.point(Stamped(terms, plotter.now)) for terms in sample]
    cloud = plotter.series("possible outcomes", "cloud", points)
    if not whole:
        among = f" from {total:,}" if 0 < total < 10**15 else ""
        plotter.note(f"The outcomes shown are {MOST_OUTCOMES:,} random draws{among}.")
    frontier = None
    if space.is_additive(issues, plotter.parties):
        with suppress(Missing, OverflowError):
            frontier = [Point(float(x), float(y)) for x, y in _frontier(plotter, issues)]
    name = "Pareto frontier"
    if frontier is None:
        frontier = [point for _, point in undominated([(p[:2], p) for p in cloud.points])]
        if not whole:
            name = "frontier of the sample"
            plotter.note("The frontier is from that sample, so the true one may lie beyond it.")
    yield cloud
    yield Series(name, "frontier", tuple(sorted(frontier)))


def _sample(issues: Issues) -> Iterator[Terms]:
    random = Random(0)

    def pick(domain: Domain) -> Value:
        if not isinstance(domain, Range):
            return random.choice(domain)
        if not domain.continuous:
            return random.randint(int(domain.low), int(domain.high))
        return domain.low + (domain.high - domain.low) * Fraction(random.randint(0, 10**4), 10**4)

    for _ in range(MOST_OUTCOMES):
        yield Terms({issue: pick(domain) for issue, domain in issues.items()})


def _frontier(plotter: _Plotter, issues: Issues) -> list[Gains]:
    """Points that no outcome beats: all of them or, along lines, the corners and even stops."""
    budget = Budget(_FRONTIER_STEPS, space.too_long)
    starts, lines = space.efficient(issues, plotter.parties, plotter.now, budget)
    # Set each line where the second agent likes it. The rest is trades, the cheapest first.
    trades: list[tuple[Fraction, Fraction, Fraction, bool]] = []
    for _, domain, (a, b) in lines:
        length = domain.high - domain.low
        if (b, a) > (0, 0):
            starts = [(x + a * length, y + b * length) for x, y in starts]
        if a * b < 0:
            trades.append((abs(Fraction(a)), abs(Fraction(b)), Fraction(length), domain.continuous))
    trades.sort(key=lambda trade: trade[1] / trade[0])
    if not trades:
        return starts

    def best(start: Gains, least: Fraction) -> Iterator[Gains]:
        """The best for the second agent that gives the first at least this, as (second, first)."""
        x, y = (Fraction(utility) for utility in start)
        for gain, cost, length, continuous in trades:
            needed = (max(x, least) - x) / gain
            units = min(length, needed if continuous else Fraction(math.ceil(needed)))
            x, y = x + gain * units, y - cost * units
        if x >= least:
            yield y, x

    corners = layer = [Fraction(x) for x, _ in starts]
    for gain, _, length, _ in trades:
        layer = [x + gain * length for x in layer]
        corners = corners + layer
    low, high = min(corners), max(corners)
    stops = {*corners, *(low + (high - low) * step / _STOPS for step in range(_STOPS))}
    budget.spend(5 * len(stops) * len(starts) * len(trades))
    return list({max(p for start in starts for p in best(start, stop))[::-1] for stop in stops})
