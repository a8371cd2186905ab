"""Numbers: decimals are exact, and binary floats tie within 1e-9."""

from decimal import Context, Decimal
from fractions import Fraction

Number = int | Fraction | float

MAX_DIGITS = 100
TOLERANCE = 1e-9


def simplest(number: Fraction) -> int | Fraction:
    """Whole numbers as `int`, which is much the faster."""
    return number.numerator if number.denominator == 1 else number


def exact(text: str) -> int | Fraction:
    """The value of a decimal numeral; `ValueError` if it is none, or past the limit."""
    if len(text) <= MAX_DIGITS and text.isdecimal():
        return int(text)
    mantissa, _, exponent = text.lower().partition("e")
    if len(text) > 2 * MAX_DIGITS or max(len(mantissa), abs(int(exponent or 0))) > MAX_DIGITS:
        raise ValueError(f"a number may have at most {MAX_DIGITS} digits")
    return simplest(Fraction(text))


def difference(a: Number, b: Number) -> Number:
    """`a - b`, which is exact where one is a float and no float can hold the other."""
    try:
        return a - b
    except OverflowError:
        return Fraction(a) - Fraction(b)


def compare(a: Number, b: Number) -> int:
    """-1, 0 or 1, as `a` is less than, tied with or greater than `b`."""
    if (type(a) is float or type(b) is float) and -TOLERANCE <= difference(a, b) <= TOLERANCE:
        return 0
    return 0 if a == b else 1 if a > b else -1


def _decimal(number: Number, digits: int) -> Decimal:
    context, ratio = Context(prec=digits), Fraction(number)
    return context.normalize(context.divide(ratio.numerator, ratio.denominator))


def numeral(number: Number) -> str:
    """A decimal that reads back as the same number, if the number was read from one."""
    if isinstance(number, Fraction):
        return format(_decimal(number, MAX_DIGITS - 2), "f")
    return repr(number)


def rounded(number: Number) -> str:
    """A number for a sentence: short decimals in full, others to six figures."""
    value = _decimal(number, 13)
    if len(value.as_tuple().digits) > 12:
        value = _decimal(number, 6)
    return format(value, "f" if -7 < value.adjusted() < 15 else "g")


def plain(number: Number) -> int | float | str:
    """A number for JSON; as text where no float can hold it."""
    if not -1e300 < number < 1e300:
        return rounded(number)
    if isinstance(number, Fraction):
        return number.numerator if number.denominator == 1 else float(number)
    return number
