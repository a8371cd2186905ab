"""Intervals and tests: against scipy where it has them, and by simulation where it has not."""

import random
from collections import defaultdict

import pytest
from scipy import stats

from trace_semantics.corpus.groups import columns
from trace_semantics.corpus.records import Part
from trace_semantics.corpus.statistics.groups import differences
from trace_semantics.corpus.statistics.tests import holm
from trace_semantics.corpus.tally import Tally
from trace_semantics.dialogue import Measure

OWN = [Measure("x", "x", None, "agent", "mean"), Measure("y", "y", None, "agent", "rate")]


def analysed(dialogues):
    """Each dialogue is a list of (group, x, y). Gives each group's figures, and the tests."""
    tallies, grouped = defaultdict(lambda: Tally(OWN)), []
    for dialogue in dialogues:
        grouped.append(groups := defaultdict(list))
        for group, x, y in dialogue:
            values = {"vacuous": "", "rules": "", "x": x, "y": y}
            groups[group,].append(Part({"outcome": "deal"}, {}, values))
        for group, parts in groups.items():
            tallies[group].add(*parts)
    figures = {group: tally.to_json() for (group,), tally in tallies.items()}
    return figures, differences(columns(list(figures.values()), OWN, ()), tallies, grouped)


@pytest.mark.parametrize("seed", range(8))
def test_independent_rows_get_the_textbook_tests(seed):
    rng, names = random.Random(seed), "abcde"[: 2 + seed % 4]
    xs = [[rng.gauss(k / 3, 1 + k) for _ in range(30 + 7 * k)] for k in range(len(names))]
    ys = [[rng.random() < 0.5 for _ in each] for each in xs]
    rows = zip(names, xs, ys, strict=True)
    figures, tests = analysed([(g, *r)] for g, x, y in rows for r in zip(x, y, strict=True))
    if "equal_var" in stats.f_oneway.__doc__:
        assert tests["x"]["p"] == pytest.approx(stats.f_oneway(*xs, equal_var=False).pvalue)
    ratio, total = stats.f_oneway(*xs).statistic, sum(map(len, xs))
    between = ratio * (len(xs) - 1)
    assert tests["x"]["effect"]["size"] == pytest.approx(between / (between + total - len(xs)))
    counts = [[sum(y), len(y) - sum(y)] for y in ys]
    assert tests["y"]["test"] == "Pearson's chi-squared"
    assert tests["y"]["p"] == pytest.approx(stats.chi2_contingency(counts, False).pvalue)
    assert tests["y"]["effect"]["size"] == pytest.approx(stats.contingency.association(counts))
    wilson = stats.binomtest(sum(ys[0]), len(ys[0])).proportion_ci(method="wilson")
    assert (figures["a"]["y"]["low"], figures["a"]["y"]["high"]) == pytest.approx(wilson)
    student, mean = stats.ttest_1samp(xs[0], 0).confidence_interval(), figures["a"]["means"]["x"]
    assert (mean["low"], mean["high"]) == pytest.approx(student, abs=1e-4)


def test_two_sides_of_each_dialogue_get_the_paired_tests():
    rng = random.Random(1)
    luck = [rng.gauss(0, 3) for _ in range(60)]
    shifts = ("a", 0), ("b", 0.4)
    a, b = ([(g, v + rng.gauss(d, 1), v > rng.gauss(d, 3)) for v in luck] for g, d in shifts)
    _, tests = analysed(zip(a, b, strict=True))
    paired = stats.ttest_rel([x for _, x, _ in a], [x for _, x, _ in b])
    assert tests["x"]["p"] == pytest.approx(paired.pvalue)
    changes = [one[2] - other[2] for one, other in zip(a, b, strict=True)]
    mcnemar = sum(changes) ** 2 / sum(map(abs, changes))
    assert tests["y"]["p"] == pytest.approx(stats.chi2.sf(mcnemar, 1))


def alike(rng, count, models, link, cut=0.3):
    """Models that do not differ. `link` is 1 for agents that fare the same, -1 for opposites."""
    for _ in range(count):
        first = rng.gauss(0, 1)
        second = link * first + (1 - link**2) ** 0.5 * rng.gauss(0, 1)
        yield [(rng.choice(models), x, x > cut) for x in (first, second)]


@pytest.mark.parametrize(("models", "link"), [("a", 1), ("ab", 0.8), ("abc", -0.9), ("abc", 1)])
def test_intervals_cover_and_tests_keep_their_level(models, link):
    rng, runs, rate = random.Random(2), 250, stats.norm.sf(0.3)
    misses, alarms = defaultdict(int), defaultdict(int)
    for _ in range(runs):
        figures, tests = analysed(alike(rng, 50, models, link))
        for name, found, truth in ("x", figures["a"]["means"], 0), ("y", figures["a"], rate):
            misses[name] += not found[name]["low"] <= truth <= found[name]["high"]
            alarms[name] += bool(tests[name]["test"]) and tests[name]["p"] < 0.05
    assert all(0.01 < count / runs < 0.09 for count in misses.values()), misses
    assert all(count / runs < 0.09 for count in alarms.values()), alarms


def test_a_rare_shared_answer_raises_no_false_alarms():
    rng = random.Random(3)
    ps = [analysed(alike(rng, 150, "abcd", 1, 1.7))[1]["y"]["p"] for _ in range(100)]
    assert sum(p is not None for p in ps) > 50
    assert sum(p is not None and p < 0.05 for p in ps) < 9


def test_tiny_groups_are_left_out_or_tested_exactly():
    big = [[(g, k + 20 * (g == "a"), None)] for g in "ab" for k in range(10)]
    tests = analysed([*big, [("c", 99, None)], [("", 5, None)]])[1]
    assert (tests["x"]["differ"], tests["x"]["left_out"]) == (True, 1)
    assert tests["x"]["p"] == analysed(big)[1]["x"]["p"]
    tests = analysed([(g, k, g == "a")] for g in "ab" for k in range(4))[1]
    assert (tests["x"]["why"], tests["deal"]["why"]) == ("too few", "all alike")
    assert tests["y"]["p"] == pytest.approx(stats.fisher_exact([[4, 0], [0, 4]]).pvalue)


def test_groups_without_spread():
    tests = analysed([("a", 0.1, k < 5), ("b", 0.3, k < 5)] for k in range(12))[1]
    assert 0 < tests["x"]["p"] < 0.01
    assert tests["y"]["p"] == pytest.approx(1)


def test_holm_is_its_definition():
    rng = random.Random(4)
    ps = [rng.random() ** 4 for _ in range(12)]
    literal = [max(min(1, q * sum(r >= q for r in ps)) for q in ps if q <= p) for p in ps]
    assert holm(ps) == pytest.approx(literal)
