"""Numbers and amounts of money, as people and spreadsheets write them.

>>> amount("$1,500"), amount("1.200 €", Marks(",")), amount("USD 2.5k"), amount("express")
(1500, 1200, 2500, None)
"""

import re
from functools import cache
from typing import NamedTuple

from ..deals.proposal import Domain, Range
from ..syntax import InputError
from ..syntax.numbers import Number, exact, numeral, simplest

# Currencies whose users write a decimal point, and those that may come with either mark.
_POINTED = (
    r"(?:US|U\.S\.|CA?|AU?|NZ|HK|SG?|NT|MX)?\$(?:US|CAD?)?|(?:GB)?£|(?:JP|CN)?¥|[₹₩₪₱฿₦円元]"
    r"|USD|GBP|CAD|AUD|NZD|HKD|SGD|TWD|MXN|JPY|CNY|RMB|INR|KRW|ILS|THB|MYR|NGN|PKR|KES|Rs\.?"
    r"|(?:US )?dollars?|bucks|pounds?|quid|yen|yuan|rupees?"
)
_EITHER = (
    r"[A-Z]{1,3}\$|[₠-⃀]|EUR|CHF|SEK|NOK|DKK|ISK|PLN|CZK|HUF|BGN|RUB|UAH|BRL|ARS|CLP|IDR|VND|ZAR"
    r"|AED|SAR|EGP|BTC|(?-i:TRY|RON|COP|PHP|TL|Ft)|S?Fr\.?|kr\.?|zł|Kč|Rp\.?"
    r"|euros?|francs?|pesos?|reais|kron[aeo]r?|r[o]?ubles?"
)
_CURRENCY = f"(?:{_POINTED}|{_EITHER})"
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "mio": 6, "million": 6, "bn": 9, "billion": 9}
_DIGITS = r"[.,]?\d(?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d+)?"
_BARE = re.compile(rf"[-+]?{_DIGITS}")
_POINT = re.compile(
    r"(?:\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.\d+)?(?:[eE][-+]?\d+)?",
)
_LAKHS = re.compile(r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?")
_SWAPPED = str.maketrans(",.", ".,")
_PLAIN = str.maketrans("−－–．，＄￡￥０１２３４５６７８９", "---.,$£¥0123456789")
_FAR = 100
"""An offer may stray outside its range, but hardly to this many times its end."""


class Marks(NamedTuple):
    """The decimal mark that the user named, and whether the file may well have decimal commas."""

    decimal: str | None = None
    commas: bool = False


UNMARKED = Marks()


@cache
def _money() -> re.Pattern[str]:
    return re.compile(
        rf"(?P<sign>[-+]?)\s?(?P<before>(?:{_CURRENCY}\s*+){{0,2}})(?P<inner>[-+]?)"
        rf"(?P<digits>{_DIGITS})(?:[.,]--?)?\s*+(?P<scale>{'|'.join(_SCALES)})?"
        rf"(?P<after>(?:\s*+{_CURRENCY}){{0,2}})[.!]?",
        re.I,
    )


def mentions_money(text: str) -> bool:
    """Whether a name has an amount in it, as `$40 a month` does."""
    unit = rf"(?<![a-z]){_CURRENCY}(?![a-z])"
    found = re.search(rf"{unit}\s?[-.]?\d|\d[km]?\s?(?:{unit}|¢)", text.translate(_PLAIN), re.I)
    return found is not None


def amount(text: str, marks: Marks = UNMARKED, domain: Domain | None = None) -> Number | None:
    """The number that the text is, if it is one. An error names both readings of one in doubt."""
    if len(text) >= 400:
        return None
    plain = text.translate(_PLAIN)
    if _BARE.fullmatch(plain):
        sign, digits = -1 if plain[0] == "-" else 1, plain.lstrip("-+")
        readings: dict[str, Number] = {mark: sign * n for mark, n in _readings(digits).items()}
        usual = not marks.commas and "," not in digits
        if usual and not marks.decimal:
            return readings.get(".", readings.get(","))
        return _settled(text, readings, marks.decimal, domain)
    if not any(map(str.isdecimal, plain)):
        return None
    plain = plain.strip("*")  # bold, in a chat
    owed = plain.startswith("(") and plain.endswith(")")  # as accountants write a negative
    if not (found := _money().fullmatch(plain[1:-1] if owed else plain)):
        return None
    units, scale = (found["before"] + found["after"]).strip(), (found["scale"] or "").lower()
    if not units and (owed or scale not in ("", "k") or not isinstance(domain, Range)):
        return None  # 4k and 5m may be names
    if len(signs := found["sign"] + found["inner"] + "-" * owed) > 1:
        return None
    factor, digits = (-1 if signs == "-" else 1) * 10 ** _SCALES.get(scale, 0), found["digits"]
    digits = digits.replace(",", "") if _LAKHS.fullmatch(digits) else digits
    readings = {mark: simplest(factor * n) for mark, n in _readings(digits).items()}
    pointed = re.fullmatch(rf"(?:(?:{_POINTED})\s*)+", units, re.I) or not (units or "," in digits)
    custom = "." if pointed and not (marks.commas and "." in digits) else None
    if isinstance(domain, Range) and len(readings) == 2:
        small, large = sorted(readings.values(), key=_size)
        if small in domain and _size(large) <= _FAR * max(domain.high, -domain.low):
            domain = None  # the large reading may be a stray offer
    return _settled(text, readings, marks.decimal or custom, domain)


def _size(number: Number) -> Number:
    return max(number, -number)


def _readings(digits: str) -> dict[str, Number]:
    """The number under each decimal mark that the digits allow."""
    forms = {".": digits, ",": digits.translate(_SWAPPED)}
    try:
        return {
            mark: exact(re.sub(r"[,'’\s]", "", form))
            for mark, form in forms.items()
            if _POINT.fullmatch(form)
        }
    except ValueError as error:
        raise InputError(str(error)) from None


def _settled(
    text: str, readings: dict[str, Number], decimal: str | None, domain: Domain | None
) -> Number | None:
    if len(numbers := set(readings.values())) < 2:
        return next(iter(numbers), None)
    if decimal:
        return readings[decimal]
    if domain is not None and len(fitting := [n for n in numbers if n in domain]) == 1:
        return fitting[0]
    small, large = map(numeral, sorted(numbers, key=_size))
    point, comma = numeral(readings["."]), numeral(readings[","])
    hint = f"--decimal point reads {point}, and --decimal comma {comma}"
    raise InputError(f"{text} could be {large} or {small}", hint=hint)
