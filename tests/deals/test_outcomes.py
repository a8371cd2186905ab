"""The plot of outcomes, with its frontier against brute force."""

from fractions import Fraction
from itertools import product
from math import inf
from pathlib import Path
from random import Random

import pytest

import trace_semantics as ts
from tests.helpers import example
from trace_semantics.deals.views.outcomes import MOST_AGENTS, MOST_OUTCOMES
from trace_semantics.dialogue import traced
from trace_semantics.syntax import InputError
from trace_semantics.viewing import Focus, drawings

DIALOGUES = Path(__file__).parents[2] / "dialogues"
HEAD = "protocol: latest-offer\nagents: a, b\n"
SALE = HEAD + "issue p: 0..10\nutility a: p\nutility b: 10 - p\n"


def plot(dialogue, at=None, agents=()):
    trace = traced(ts.loads(dialogue) if isinstance(dialogue, str) else dialogue)
    focus = Focus(trace.transcript.end if at is None else at, agents)
    return drawings(trace)["outcomes"].draw(trace, focus)


def points(view, style, strip=""):
    return [p for s in view.series if (s.style, s.strip) == (style, strip) for p in s.points]


def places(view, style):
    return [point[:2] for point in points(view, style)]


def unbeaten(pairs):
    pairs = set(pairs)
    return {p for p in pairs if not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in pairs)}


def market(seed, ranges, *, additive=True):
    """A dialogue with two menus and these ranges, and a function for both utilities."""
    rng = Random(seed)
    lines = [HEAD, "issue m: u, v, w", "issue n: u, v, w"]
    lines += [f"issue x{i}: {domain}" for i, domain in enumerate(ranges)]
    weights = []
    for agent in "ab":
        m, n = ({value: rng.randint(-9, 9) for value in "uvw"} for _ in "mn")
        slopes = [rng.randint(-3, 3) for _ in ranges]
        cross = 0 if additive else rng.choice([-1, 1])
        terms = [f"m{m}".replace("'", ""), f"n{n}".replace("'", "")]
        terms += [f"({slope}) * x{i}" for i, slope in enumerate(slopes)]
        terms += [f"({cross}) * x0 * x1"] if cross else []
        lines.append(f"utility {agent}: {' + '.join(terms)}")
        weights.append((m, n, slopes, cross))

    def worth(first, second, *xs):
        return tuple(
            m[first] + n[second] + sum(s * x for s, x in zip(slopes, xs, strict=True))
            + cross * xs[0] * xs[-1]
            for m, n, slopes, cross in weights
        )  # fmt: skip

    return "\n".join([*lines, "a: say hello"]), worth


@pytest.mark.parametrize("additive", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_the_frontier_is_every_outcome_that_none_beats(seed, additive):
    text, worth = market(seed, ["0..3", "1..4"], additive=additive)
    every = [worth(*outcome) for outcome in product("uvw", "uvw", range(4), range(1, 5))]
    view = plot(text)
    assert sorted(places(view, "cloud")) == sorted(every)
    assert places(view, "frontier") == sorted(unbeaten(every))


@pytest.mark.parametrize("seed", range(10))
def test_a_long_issue_is_solved_for_and_not_sampled(seed):
    text, worth = market(seed, ["5..125"])
    best = unbeaten(worth(*outcome) for outcome in product("uvw", "uvw", range(5, 126)))
    view = plot(text)
    found = set(places(view, "frontier"))
    assert {min(best), max(best)} <= found <= best
    assert f"{MOST_OUTCOMES:,} random draws from 1,089" in view.note


@pytest.mark.parametrize("seed", range(10))
def test_a_continuous_frontier_is_unbeaten_and_bounds_a_grid(seed):
    text, worth = market(seed, ["0.0..2.0", "0.0..2.0"])
    grid = [Fraction(n, 2) for n in range(5)]
    best = unbeaten(tuple(map(float, worth(*o))) for o in product("uvw", "uvw", grid, grid))
    found = places(plot(text), "frontier")
    assert (found[0], found[-1]) == (min(best), max(best))
    assert not any(q != p and q[0] >= p[0] and q[1] >= p[1] for p in found for q in best)
    gap = (found[-1][0] - found[0][0]) / 100
    assert all(any(x >= u - gap and y >= v for x, y in found) for u, v in best)


def test_a_frontier_from_a_sample_says_so():
    text, _ = market(0, ["0.0..2.0", "0.0..2.0"], additive=False)
    view = plot(text)
    assert "frontier of the sample" in [series.name for series in view.series]
    assert set(places(view, "frontier")) == unbeaten(places(view, "cloud"))


def test_the_view_needs_two_utilities():
    assert "outcomes" in ts.views(ts.loads(SALE + "a: say hello"))
    assert "outcomes" not in ts.views(ts.loads(HEAD + "issue p: 0..9\nutility a: p\na: say hello"))
    assert "outcomes" not in ts.views(example("dinner"))


def test_offers_no_deal_and_the_deal_are_where_their_utilities_put_them():
    view = plot(example("job-offer"))
    assert points(view, "first") == [(29, 56, 1), (19, 66, 5)]
    assert points(view, "second") == [(9, 73, 3)]
    assert places(view, "baseline") == [(8, -inf), (8, inf), (-inf, 58), (inf, 58)]
    assert points(view, "chosen") == [(19, 66, 6)]


@pytest.mark.parametrize("name", ["job-offer", "supply-contract", "time-out"])
def test_the_star_is_the_outcome_that_the_check_names(name):
    view = plot(example(name))
    (finding,) = (f for f in ts.check(example(name)).findings if f.check == "pareto-space")
    (star,) = (series for series in view.series if series.style == "better")
    assert finding.message.startswith(star.name.partition(": ")[2] + " beats")
    (x, y), *_ = places(view, "chosen") or [(0, 0)]
    across, up = finding.details["gains"].values()
    assert places(view, "better") == [(x + across, y + up)]


def test_nothing_is_drawn_before_it_happens():
    view = plot(example("job-offer"), at=3)
    assert {p.time for series in view.series for p in series.points} == {None, 1, 3}


def test_an_undeclared_no_deal_value_is_noted_and_not_drawn():
    view = plot(SALE + "no-deal a: 2\na: propose {p: 5}\nb: accept")
    assert places(view, "baseline") == [(2, -inf), (2, inf)]
    assert "b has no declared no-deal value" in view.note
    assert not points(view, "better")


def test_more_agents_get_a_strip_each():
    view = plot(example("wind-farm"))
    strip = "Utility for fishers"
    assert len({series.strip for series in view.series}) == 6
    assert [p.y for p in points(view, "course", strip)] == [31, 30, 74, 61, 66, 32, 24]
    assert points(view, "own", strip) == [(3, 74, 3)]
    assert points(view, "chosen", strip) == [(12, 24, 12)]
    assert {p.y for p in points(view, "baseline", strip)} == {45}


def test_any_two_of_them_get_a_plane():
    view = plot(example("wind-farm"), agents=["fishers", "builder"])
    assert (view.x, view.y) == ("Utility for fishers", "Utility for builder")
    assert places(view, "chosen") == [(24, 54)]
    assert "for these two agents alone" in view.note


def crowd(size, valued):
    names = [f"a{n}" for n in range(size)]
    lines = ["protocol: latest-offer", f"agents: {', '.join(names)}", "issue p: 0..9"]
    return "\n".join([*lines, *(f"utility {a}: p" for a in names[:valued]), "a0: propose {p: 1}"])


def test_a_crowd_is_cut_with_a_note():
    view = plot(crowd(20, 20))
    assert len({series.strip for series in view.series}) == MOST_AGENTS
    assert f"first {MOST_AGENTS} of 20" in view.note


def test_choosing_only_agents_without_utilities_is_refused():
    with pytest.raises(InputError, match="no utility is declared for a2"):
        plot(crowd(3, 2), agents=["a2"])
