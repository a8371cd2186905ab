"""`pareto-space` against brute force."""

import os
from fractions import Fraction
from itertools import combinations, product
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trace_semantics as ts
from trace_semantics.deals.proposal import Range
from trace_semantics.deals.utility import space as search
from trace_semantics.deals.utility.space import listed

EXAMPLES = int(os.environ.get("SPACE_EXAMPLES", "60"))
RANDOM = st.integers(0, 2**32).map(Random)


class Market:
    """Random utilities, each as a formula and as a function, and an ending to judge."""

    def __init__(self, rng, kinds, *, additive=True):
        self.rng, self.kinds, self.domains, self.lines = rng, {}, {}, ["protocol: latest-offer"]
        self.agents = ["ann", "bob", "cat", "dan"][: rng.randint(2, 4)]
        self.lines.append(f"agents: {', '.join(self.agents)}")
        for issue, kind in zip("xyzw", kinds, strict=False):
            self._issue(issue, kind)
        self.now = len(self.agents) if rng.random() < 0.7 else 1
        self.utilities = [self._utility(agent, additive) for agent in self.agents]
        sample = [{k: rng.choice(v) for k, v in self.domains.items()} for _ in range(40)]
        # A good outcome of a few is often optimal, and often only just not.
        deal = max(sample[: rng.choice([1, 40, 40])], key=lambda o: sum(self.worth(o)))
        if self.now > 1:
            self.floors = self.worth(deal)
            self.lines.append("ann: propose {" + ", ".join(f"{k}: {deal[k]}" for k in deal) + "}")
            self.lines += [f"{agent}: accept" for agent in self.agents[1:]]
        else:
            self.floors = [round(value) + rng.randint(-1, 1) for value in self.worth(deal)]
            self.lines += [
                f"no-deal {a}: {v}" for a, v in zip(self.agents, self.floors, strict=True)
            ]
            self.lines.append("end")

    def _issue(self, issue, kind):
        low = self.rng.randint(-5, 5)
        high = low + (self.rng.randint(101, 130) if kind == "long" else self.rng.randint(0, 4))
        domain, text = range(low, high + 1), f"{low}..{high}"
        if kind == "table":
            domain = list("pqrs"[: self.rng.randint(1, 4)])
            text = ", ".join(domain)
        elif kind == "real":
            text = f"{low}.0..{high}.0"
        self.kinds[issue], self.domains[issue] = kind, domain
        self.lines.append(f"issue {issue}: {text}")

    def _part(self, issue):
        rng, kind = self.rng, self.kinds[issue]
        if kind == "table":
            table = {value: rng.randint(-3, 6) for value in self.domains[issue]}
            text = ", ".join(f"{value}: {worth}" for value, worth in table.items())
            return f"{issue}{{{text}}}", lambda o: table[o[issue]]
        k = rng.randint(-4, 4)
        forms = [
            (f"({k}) * {issue}", lambda o: k * o[issue]),
            (f"({k}) * {issue} / 10", lambda o: Fraction(k * o[issue], 10)),
            (f"(0 - ({issue} - ({k}))^2)", lambda o: -((o[issue] - k) ** 2)),
            (f"min({issue}, {k})", lambda o: min(o[issue], k)),
        ]
        return rng.choice(forms[:2] if kind == "real" or rng.random() < 0.7 else forms)

    def _utility(self, agent, additive):
        texts, parts = zip(*map(self._part, self.domains), strict=True)
        text, join = " + ".join(texts), sum
        if not additive:
            forms = [(" * ".join(texts), prod), (f"min({', '.join(texts)})", min), (text, sum)]
            text, join = self.rng.choice([*forms, (f"({text})^2", lambda p: sum(p) ** 2)])
        wrapper, factor = self.rng.choice(
            [("{}", 1), ("({}) * 0.9^t", Fraction(9, 10) ** self.now), ("float({})", 1)]
        )
        self.lines.append(f"utility {agent}: {wrapper.format(text)}")
        return lambda outcome: factor * join(part(outcome) for part in parts)

    def __repr__(self):
        return "\n".join(self.lines)

    def worth(self, outcome):
        return [utility(outcome) for utility in self.utilities]

    def gains(self, outcome):
        return [a - b for a, b in zip(self.worth(outcome), self.floors, strict=True)]

    def candidates(self):
        """Every outcome; of continuous issues, every corner of the region where nobody loses."""
        real = [issue for issue, kind in self.kinds.items() if kind == "real"]
        listed = [issue for issue in self.kinds if issue not in real]
        for choice in product(*(self.domains[issue] for issue in listed)):
            outcome = dict(zip(listed, choice, strict=True))
            if real:
                yield from self._corners(outcome, real)
            else:
                yield outcome

    def _corners(self, outcome, real):
        origin = outcome | dict.fromkeys(real, 0)
        columns = [self.gains(origin | {issue: 1}) for issue in real]
        walls = [
            (base, *(column[i] - base for column in columns))
            for i, base in enumerate(self.gains(origin))
        ]
        ends = {issue: (self.domains[issue][0], self.domains[issue][-1]) for issue in real}
        walls += [(-end, *(int(i == j) for j in real)) for i in real for end in ends[i]]
        if len(real) == 1:
            points = [[Fraction(-c, a)] for c, a in walls if a]
        else:
            points = [
                [Fraction(b * f - c * e, det), Fraction(c * d - a * f, det)]
                for (c, a, b), (f, d, e) in combinations(walls, 2)
                if (det := a * e - b * d)
            ]
        for point in (dict(zip(real, point, strict=True)) for point in points):
            if all(low <= point[issue] <= high for issue, (low, high) in ends.items()):
                yield outcome | point


def markets(*layouts, **options):
    return RANDOM.map(lambda rng: Market(rng, rng.choice(layouts).split(), **options))


def space(text):
    result = ts.check(ts.loads(text))
    return result.checks["pareto-space"], [f for f in result.findings if f.check == "pareto-space"]


def agrees(market):
    totals = [sum(g) for g in map(market.gains, market.candidates()) if min(g) >= 0 < max(g)]
    verdict, findings = space(repr(market))
    assert verdict == ("fails" if totals else "holds")
    for finding in findings:
        better = finding.details["better"]
        for issue, value in better.items():
            domain = market.domains[issue]
            if market.kinds[issue] == "real":
                assert domain[0] <= value <= domain[-1]
                better = better | {issue: Fraction(value)}
            else:
                assert value in domain
        gains = [float(gain) for gain in market.gains(better)]
        assert min(gains) > -1e-8
        assert list(finding.details["gains"].values()) == pytest.approx(gains, abs=1e-6)
        most = finding.details.get("most", sum(gains))
        assert most == pytest.approx(float(max(totals)), abs=1e-6)
        assert sum(gains) == pytest.approx(most, rel=1e-4, abs=1e-6)


@settings(max_examples=EXAMPLES * 2)
@given(markets("table", "table table table", "short table", "short short table table"))
def test_additive_utilities(market):
    agrees(market)


@settings(max_examples=EXAMPLES)
@given(markets("long", "long table", "short long"))
def test_long_integer_ranges(market):
    agrees(market)


@settings(max_examples=EXAMPLES * 2)
@given(markets("real", "real table", "real real", "real table real", "short real"))
def test_continuous_issues(market):
    agrees(market)


@settings(max_examples=EXAMPLES)
@given(markets("table table", "short table", "short short table", additive=False))
def test_utilities_that_are_not_additive(market):
    agrees(market)


@pytest.mark.parametrize("seed", range(EXAMPLES * 2))
def test_the_solver_agrees_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr(search, "_QUICK_STEPS", -1)
    monkeypatch.setattr(search, "MAX_STEPS", -1)
    rng = Random(f"solver {seed}")
    layouts = "real real,real table real,short real,long table,short short table table,short short"
    agrees(Market(rng, rng.choice(layouts.split(",")).split()))


def haggle(issues, ann, bob, deal):
    lines = [f"issue {name}: {domain}" for name, domain in issues.items()]
    terms = ", ".join(f"{name}: {value}" for name, value in zip(issues, deal, strict=True))
    lines += [f"utility ann: {ann}", f"utility bob: {bob}", f"ann: propose {{{terms}}}"]
    return space("\n".join([*lines, "bob: accept"]))


@pytest.mark.parametrize(
    ("deal", "expected"), [([0] * 6 + [9] * 6, "holds"), ([9] * 6 + [0] * 6, "fails")]
)
def test_a_trillion_outcomes(deal, expected):
    issues = {f"i{n}": "0..9" for n in range(1, 13)}
    ann = " + ".join(f"{n} * i{n}" for n in range(1, 13))
    bob = " + ".join(f"{13 - n} * (9 - i{n})" for n in range(1, 13))
    assert haggle(issues, ann, bob, deal)[0] == expected


def test_a_trillion_prices():
    issues = {"price": "1..1000000000000"}
    assert haggle(issues, "price", "0 - price", [7])[0] == "holds"
    assert haggle(issues, "price", "1", [7])[1][0].details["better"] == {"price": 10**12}


@pytest.mark.parametrize("domain", ["1..1000000", "1.0..2.0"])
def test_a_search_that_is_too_long_is_unknown_and_says_why(domain):
    verdict, [finding] = haggle({"x": domain, "y": domain}, "x * y", "0 - x * y", [1, 2])
    assert verdict == "unknown"
    assert "outcomes" in finding.message


def test_a_vast_space_still_fails_if_a_better_outcome_turns_up():
    assert haggle({"x": "1..1000000", "y": "1..1000000"}, "x * y", "x * y", [1, 2])[0] == "fails"


@pytest.mark.parametrize(("form", "expected"), [("{}", "fails"), ("float({})", "holds")])
def test_only_floats_tie_within_a_billionth(form, expected):
    ann = form.format("x{p: 1, q: 1.0000000001}")
    assert haggle({"x": "p, q"}, ann, "1", ["p"])[0] == expected


def test_a_float_tie_does_not_hide_an_improvement():
    ann = "float(x{p: 1, q: 0.9999999992})"
    assert haggle({"x": "p, q"}, ann, "x{p: 0, q: 5}", ["p"])[0] == "fails"


def test_a_float_tie_is_not_spent_to_invent_an_improvement():
    assert haggle({"x": "0.0..1.0"}, "float(x)", "float(0 - 100 * x)", [0.5])[0] == "holds"


@pytest.mark.parametrize("seed", [182, 1234536])
def test_rounding_for_one_party_hides_no_gain_from_an_exact_one(seed):
    rng = Random(seed)
    layout = rng.choice(["real", "real table", "real real", "real table real", "short real"])
    market = Market(rng, layout.split())
    assert space(repr(market))[0] == "fails"
    agrees(market)


def test_rounding_cuts_off_no_whole_step():
    rng = Random(559)
    agrees(Market(rng, rng.choice(["long", "long table", "short long"]).split()))


def test_more_outcomes_than_a_float_can_count_are_sampled():
    issues = {name: Range(0, 10**90) for name in "abcd"} | {"e": Range(0, 1, continuous=True)}
    assert dict(next(listed(issues))) == dict.fromkeys(issues, 0)


@given(RANDOM)
def test_the_step_for_two_parties_is_the_general_one(rng):
    def points():
        pairs = [(rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(rng.randint(1, 6))]
        return [(pair, (k,)) for k, pair in enumerate(sorted(pairs, reverse=True))]

    given = points(), points(), (rng.randint(-4, 2), rng.randint(-4, 2))
    assert [*search._extended_for_two(*given).items()] == [*search._extended(*given).items()]
