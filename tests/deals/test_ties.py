"""What is equal ties, however it was rounded; what is not, does not."""

import pickle
from copy import deepcopy
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import trace_semantics as ts
from trace_semantics.syntax.numbers import Approximate

FAULTS = Path(__file__).parents[1] / "faults" / "numbers"


def rational(utility, no_deal, x=1, y=1):
    text = f"issue x: 1..99\nissue y: 1..99\nutility a: {utility}\nno-deal a: {no_deal}\n"
    result = ts.check(ts.loads(f"{text}b: propose {{x: {x}, y: {y}}}\na: accept"))
    return not [f for f in result.findings if f.agent == "a"]


def test_the_reported_tie():
    assert ts.check(ts.load(FAULTS / "tie-sqrt.dlg")).checks["rational"] == "holds"


@pytest.mark.parametrize("scale", ["1", "-1", "10^80", "-(10^-80)"])
@pytest.mark.parametrize(
    ("utility", "same"),
    [
        ("sqrt(x) * sqrt(y)", "sqrt({x} * {y})"),
        ("log(x) + log(y) - log(x * y)", "0"),
        ("exp(log(x) + log(y))", "{x} * {y}"),
        ("(x^(1/3))^3 / sqrt(y)^2", "{x} / {y}"),
        ("sqrt(abs(sqrt(x)^2 - x)) + min(sqrt(y)^2, y)", "{y}"),
    ],
)
def test_identities_tie(utility, same, scale):
    for x, y in product((2, 3, 8), (2, 7)):
        assert rational(f"({utility}) * {scale}", f"({same.format(x=x, y=y)}) * {scale}", x, y)


@pytest.mark.parametrize(
    ("less", "more"),
    [
        ("x", "1 + 10^-90"),
        ("sqrt(4 * x)", "2 + 10^-90"),
        ("sqrt(2 * x)", "sqrt(2) + 10^-40"),
        ("10^70 + sqrt(2 * x)", "10^70 + sqrt(3)"),
        ("sqrt(2 * x) / 10^70", "sqrt(3) / 10^70"),
        ("float(10^12 * x)", "10^12 + 1"),
    ],
)
def test_real_differences_count(less, more):
    assert not rational(less, more)


@pytest.mark.parametrize("power", [0, 6, 9, 15, 40])
def test_floats_tie_at_any_size(power):
    total = f"(float(0.1 * x) + float(0.2 * y)) * 10^{power}"
    assert rational(f"-{total}", f"float(-0.3 * 10^{power})")
    assert rational(f"float(0.3 * x) * 10^{power}", f"float(0.30000000000000004) * 10^{power}")


def space(domain, count, first, second, deal):
    names = [f"x{n}" for n in range(count)]
    lines = [f"issue {name}: {domain}" for name in names]
    for agent, term in ("a", first), ("b", second):
        lines.append(f"utility {agent}: {' + '.join(map(term.format, names))}")
    lines += [f"a: propose {{{', '.join(f'{name}: {deal}' for name in names)}}}", "b: accept"]
    return ts.check(ts.loads("\n".join(lines))).checks["pareto-space"]


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("domain", ["0.0..9.0", "0..9", "0..100000"])
@pytest.mark.parametrize("rounded", ["sqrt(2) * {}", "float(0.1 * {})", "float(10^11 * {} / 3)"])
def test_rounding_invents_no_better_outcome(rounded, domain, count):
    assert space(domain, count, rounded, "-1000000 * {}", 3) == "holds"


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize("domain", ["0.0..9.0", "0..9", "0..100000"])
@pytest.mark.parametrize("sign", ["", "-"])
def test_rounding_hides_no_better_outcome(sign, domain, count):
    assert space(domain, count, sign + "(sqrt(2)^2 - 2) * {}", "{}", 3) == "fails"


def test_an_error_survives_copying():
    number = Approximate(Fraction(1, 3), Fraction(1, 100))
    for copy in pickle.loads(pickle.dumps(number)), deepcopy(number):
        assert (copy, copy.error) == (number, number.error)
