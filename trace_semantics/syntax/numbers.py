"""Numbers: decimals are exact, and what was rounded ties with whatever it might equal."""

from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, Self

Number = int | Fraction | float

MAX_DIGITS = 100
_FLOAT_TIE, _FLOAT_SHARE, _FLOAT_NOISE = 1e-9, 1e-13, 1e-14


class Approximate(Fraction):
    """A rounded root or logarithm, or a result of one, with a bound on how far out it is.

    >>> third = Approximate(Fraction(333, 1000), Fraction(1, 1000))
    >>> compare(3 * third - 1, 0), compare(third, Fraction(33, 100))
    (0, 1)
    """

    __slots__ = ("error",)
    error: Number

    def __new__(cls, value: Number, error: Number) -> Self:
        number = super().__new__(cls, *value.as_integer_ratio())
        number.error = error
        return number

    def __reduce__(self) -> Any:
        return Approximate, (Fraction(self), self.error)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __add__(self, other: Any) -> Any:
        return blurred(Fraction.__add__(self, other), self.error + error(other))

    def __mul__(self, other: Any) -> Any:
        spread = self.error * magnitude(other)
        if error(other):
            spread += other.error * (magnitude(self) + self.error)
        return blurred(Fraction.__mul__(self, other), spread)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __neg__(self) -> "Approximate":
        return Approximate(Fraction.__neg__(self), self.error)

    def __abs__(self) -> "Approximate":
        return -self if self < 0 else self

    __radd__, __rmul__ = __add__, __mul__


def blurred(value: Number, error: Number) -> Number:
    """A value that may be out by so much. Floats have a tolerance of their own."""
    return Approximate(value, error) if error and type(value) is not float else value


def error(number: Number) -> Number:
    return number.error if type(number) is Approximate else 0


def centre(number: Number) -> Number:
    """The number without its error."""
    return Fraction(number) if type(number) is Approximate else number


def magnitude(number: Number) -> Number:
    return -centre(number) if number < 0 else centre(number)


def settled(number: Number) -> Number:
    """0 for what is only rounding away from it; otherwise the number without its error."""
    return 0 if type(number) is Approximate and abs(number) <= number.error else centre(number)


def tolerance(number: Number) -> float:
    """How near to a number a float ties with it: 1e-9, or 13 figures if that is wider."""
    return max(_FLOAT_TIE, _FLOAT_SHARE * min(magnitude(number), 1e308))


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
    if type(a) is int and type(b) is int:
        return (a > b) - (a < b)
    if type(a) is float or type(b) is float:
        if magnitude(difference(a, b)) <= tolerance(max(magnitude(a), magnitude(b))):
            return 0
    elif type(a) is Approximate or type(b) is Approximate:
        a, b = settled(a - b), 0
    return 0 if a == b else 1 if a > b else -1


def _decimal(number: Number, digits: int) -> Decimal:
    context, ratio = Context(prec=digits), Fraction(settled(number))
    return context.normalize(context.divide(ratio.numerator, ratio.denominator))


def numeral(number: Number) -> str:
    """A decimal that reads back as the same number, if the number was read from one."""
    if type(number) is not int and isinstance(number, Fraction):
        return format(_decimal(number, MAX_DIGITS - 2), "f")
    return repr(number)


def _is_short_and_whole(number: Number) -> bool:
    return type(number) is int and abs(number) < 10**12


def rounded(number: Number) -> str:
    """A number for a sentence: short decimals in full, others to six figures."""
    if _is_short_and_whole(number):
        return str(number)
    value = _decimal(number, 13)
    if len(value.as_tuple().digits) > 12:
        value = _decimal(number, 6)
    return format(value, "f" if -7 < value.adjusted() < 15 else "g")


def brief(number: Number, beside: Number | None = None) -> str:
    """A worth or a gain for a sentence: four figures or two decimals, whichever says more.

    It has as many more as tell it from the number that it stands `beside`.

    >>> brief(0.2982035022), brief(1234.5678), brief(0.50000012, beside=0.5)
    ('0.2982', '1234.57', '0.5000001')
    """
    if _is_short_and_whole(number):
        return str(number)
    fewest = max(4, _decimal(number, 13).adjusted() + 3)
    for digits in range(fewest, 14):
        value = _decimal(number, digits)
        if beside is None or not compare(number, beside) or value != _decimal(beside, digits):
            return format(value, "f" if value.adjusted() > -7 else "g")
    return rounded(number)


def plain(number: Number) -> int | float | str:
    """A number for JSON; as text where no float can hold it.

    A float that is only rounding away from a short decimal is that decimal.

    >>> plain(0.1 + 0.2), plain(0.85 - 0.8), plain(1 / 3)
    (0.3, 0.05, 0.3333333333333333)
    """
    if not -1e300 < number < 1e300:
        return rounded(number)
    if type(number) is not int and isinstance(number := settled(number), Fraction):
        return number.numerator if number.denominator == 1 else float(number)
    if type(number) is float and not number.is_integer():
        short = float(f"{number:.10g}")
        return short if abs(short - number) <= _FLOAT_NOISE * abs(number) else number
    return number
