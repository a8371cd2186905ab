"""The operations of utility formulas: exact where they can be, and always bounded."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Context, DecimalException, Inexact, Underflow
from fractions import Fraction
from functools import lru_cache, partial

from ...syntax.numbers import (
    Approximate,
    Number,
    blurred,
    centre,
    compare,
    error,
    magnitude,
    settled,
    simplest,
)

_EXACT_BITS = 4096
_MAX_BITS = 100_000
_TOO_LARGE = "a number beyond 10^±10000, which is the limit"
# Ten spare digits, so that 8^(1/3) rounds to 2.
_WORKING, _KEPT = Context(prec=60, Emax=10_000, Emin=-10_000), Context(prec=50)
_WORKING.traps[Underflow] = True
_SHARE, _NEAR_ONE = Fraction(1, 10**45), Fraction(1, 10**55)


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


def _approximate(operation: str, *numbers: Number) -> Number:
    context = _WORKING.copy()
    try:
        arguments = [context.divide(*number.as_integer_ratio()) for number in numbers]
        result = getattr(context, operation)(*arguments)
        value = simplest(Fraction(kept := _KEPT.plus(result)))
    except (DecimalException, OverflowError) as fault:
        beyond = type(fault).__name__ in ("Overflow", "Underflow")
        raise Undefined(_TOO_LARGE if beyond else "a root or logarithm with no value") from None
    if any(type(number) is float for number in numbers):
        return float(value)
    if kept == result and not context.flags[Inexact]:
        return value
    # Near 1, a logarithm is small but keeps all the rounding of its argument.
    return blurred(value, magnitude(value) * _SHARE + (_NEAR_ONE if operation == "ln" else 0))


def _carried(operation: Callable[..., Number], *numbers: Number) -> Number:
    """An operation's value, with an error that allows for those of its arguments."""
    if Approximate not in map(type, numbers):
        return operation(*numbers)
    centres = [settled(number) for number in numbers]
    value = operation(*centres)
    spread = error(value)
    for index, number in enumerate(numbers):
        if error(number):
            with suppress(Undefined):
                moved = [*centres[:index], centres[index] + error(number), *centres[index + 1 :]]
                spread += 2 * magnitude(centre(operation(*moved)) - centre(value))
    return blurred(centre(value), spread)


def _extreme(choose: Callable[..., Number], *numbers: Number) -> Number:
    """The least or greatest, which is no surer than those that it ties with."""
    value = choose(numbers)
    errors = [error(number) for number in numbers if error(number) and not compare(number, value)]
    return blurred(value, max(errors, default=0))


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
    return _approximate("power", base, exponent)


def _product(*factors: Number) -> Number:
    result: Number = 1
    for factor in factors:
        result = _bounded(result * factor)
    return result


FUNCTIONS: Mapping[str, Callable[..., Number]] = {
    "min": partial(_extreme, min),
    "max": partial(_extreme, max),
    "abs": abs,
    "floor": math.floor,
    "sqrt": partial(_carried, partial(_approximate, "sqrt")),
    "exp": partial(_carried, partial(_approximate, "exp")),
    "log": partial(_carried, partial(_approximate, "ln")),
    "float": float,
}

OPERATIONS: Mapping[str, Callable[..., Number]] = {
    "sum": lambda *terms: _bounded(sum(terms)),
    "negative": lambda x: -x,
    "product": _product,
    "inverse": partial(_carried, _inverse),
    "power": partial(_carried, _power),
    **FUNCTIONS,
}


def apply(operation: str, arguments: list[Number]) -> Number:
    """The value of an operation, or `Undefined`."""
    try:
        return OPERATIONS[operation](*arguments)
    except OverflowError:
        raise Undefined("a number too large for a float") from None
