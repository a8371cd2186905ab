"""The operations of utility formulas: exact where they can be, and always bounded."""

import math
from collections.abc import Callable, Mapping
from decimal import Context, Decimal, DecimalException, Underflow
from fractions import Fraction
from functools import lru_cache

from ...syntax.numbers import Number, simplest

_EXACT_BITS = 4096
_MAX_BITS = 100_000
_TOO_LARGE = "a number beyond 10^±10000, which is the limit"
# Ten spare digits, so that 8^(1/3) rounds to 2.
_WORKING, _KEPT = Context(prec=60, Emax=10_000, Emin=-10_000), Context(prec=50)
_WORKING.traps[Underflow] = True


class Undefined(ArithmeticError):
    """A formula has no value here. The message is a noun phrase for what it met."""


def _bits(number: Number) -> int:
    return max(part.bit_length() for part in number.as_integer_ratio())


def _bounded(number: Number) -> Number:
    if type(number) is float:
        if not math.isfinite(number):
            raise Undefined("a number too large for a float")
        return number
    if _bits(number) > _MAX_BITS:
        raise Undefined(_TOO_LARGE)
    return simplest(number) if type(number) is Fraction else number


def _approximate(operation: Callable[..., Decimal], *numbers: Number) -> Number:
    try:
        result = operation(*(_WORKING.divide(*number.as_integer_ratio()) for number in numbers))
        value = simplest(Fraction(_KEPT.plus(result)))
    except (DecimalException, OverflowError) as error:
        beyond = type(error).__name__ in ("Overflow", "Underflow")
        raise Undefined(_TOO_LARGE if beyond else "a root or logarithm with no value") from None
    return float(value) if any(type(number) is float for number in numbers) else value


def _inverse(number: Number) -> Number:
    if number == 0:
        raise Undefined("a division by zero")
    return 1 / number if type(number) is float else _bounded(1 / Fraction(number))


@lru_cache(maxsize=256, typed=True)
def _power(base: Number, exponent: Number) -> Number:
    if base == 0 and exponent < 0:
        raise Undefined("a division by zero")
    if type(exponent) is int and abs(exponent) * _bits(base) <= _EXACT_BITS:
        return _bounded(base**exponent if exponent >= 0 else _inverse(base) ** -exponent)
    return _approximate(_WORKING.power, base, exponent)


def _product(*factors: Number) -> Number:
    result: Number = 1
    for factor in factors:
        result = _bounded(result * factor)
    return result


FUNCTIONS: Mapping[str, Callable[..., Number]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "sqrt": lambda x: _approximate(_WORKING.sqrt, x),
    "exp": lambda x: _approximate(_WORKING.exp, x),
    "log": lambda x: _approximate(_WORKING.ln, x),
    "float": float,
}

OPERATIONS: Mapping[str, Callable[..., Number]] = {
    "sum": lambda *terms: _bounded(sum(terms)),
    "negative": lambda x: -x,
    "product": _product,
    "inverse": _inverse,
    "power": _power,
    **FUNCTIONS,
}


def apply(operation: str, arguments: list[Number]) -> Number:
    """The value of an operation, or `Undefined`."""
    try:
        return OPERATIONS[operation](*arguments)
    except OverflowError:
        raise Undefined("a number too large for a float") from None
