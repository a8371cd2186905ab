"""Proposals, the issues that they settle, and the objects of stores.

Proposals are equal if they settle each issue alike. One proposal at two times is two objects:

>>> Terms({"price": 100, "days": 3}) == Terms({"days": 3, "price": 100})
True
>>> Stamped("a", 1) == Stamped("a", 2)
False
>>> print(Stamped("a", 1), ND, FP)
a^1 ND FP
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import starmap
from typing import Any, NamedTuple, Self

from ..syntax import quote
from ..syntax.numbers import Number, numeral, plain

Value = str | Number

RESERVED = frozenset({"over", "no-deal"})


class Terms(frozenset[tuple[str, Value]]):
    """A value for each issue. The order of the issues is kept for show, and is not compared.

    >>> Terms({"price": 100, "delivery": "express"})
    {price: 100, delivery: express}
    """

    __slots__ = ("values",)
    values: Mapping[str, Value]

    def __new__(cls, values: Mapping[str, Value] | Iterable[tuple[str, Value]]) -> Self:
        values = dict(values)
        terms = frozenset.__new__(cls, values.items())
        terms.values = values
        return terms

    def __getitem__(self, issue: str) -> Value:
        return self.values[issue]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.values,)

    def __repr__(self) -> str:
        return "{" + ", ".join(starmap(show_issue, self.values.items())) + "}"


class Stray(Terms):
    """An offer in a log that lies outside the declared issues. It stands all the same."""

    __slots__ = ()


class Alongside(Terms):
    """The terms, if any, that a message's words name beside a move that was not read from them."""

    __slots__ = ()


@lru_cache(maxsize=1024, typed=True)
def show_issue(issue: str, value: Value) -> str:
    return f"{quote(issue)}: {show_value(value)}"


Proposal = str | Terms


class Stamped(NamedTuple):
    """α^k: a proposal at a time."""

    proposal: Proposal
    time: int

    def __str__(self) -> str:
        return f"{self.proposal}^{self.time}"


class Distinguished(Enum):
    """The two objects of every private store that are no proposal (TS13, TS14)."""

    ND = "no deal"
    FP = "future prospects"

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__
    __hash__ = object.__hash__  # an Enum's is written in Python, and stores hash these often


ND, FP = Distinguished.ND, Distinguished.FP
Object = Stamped | Distinguished


@dataclass(frozen=True)
class Range:
    """The numbers from `low` to `high`, inclusive: all of them, or only the integers."""

    low: Number
    high: Number
    continuous: bool = False

    def __contains__(self, value: Value) -> bool:
        if isinstance(value, str) or not self.low <= value <= self.high:
            return False
        return self.continuous or value == int(value)

    def __str__(self) -> str:
        ends = (numeral(self.low), numeral(self.high))
        point = ".0" if self.continuous else ""
        return "..".join(end + point if end.lstrip("-").isdecimal() else end for end in ends)


Domain = Range | tuple[Value, ...]
Issues = Mapping[str, Domain]


def size(domain: Domain) -> int | None:
    """How many values an issue has; `None` if it is continuous."""
    if isinstance(domain, tuple):
        return len(domain)
    return None if domain.continuous else int(domain.high - domain.low) + 1


def values(domain: Domain) -> Sequence[Value]:
    """The values of an issue that is not continuous."""
    return domain if isinstance(domain, tuple) else range(int(domain.low), int(domain.high) + 1)


def show_value(value: Value) -> str:
    """An issue's value as a transcript has it."""
    if not isinstance(value, str):
        return numeral(value)
    text = quote(value)
    return f'"{text}"' if text[0].isdecimal() else text


def show_domain(domain: Domain) -> str:
    return ", ".join(map(show_value, domain)) if isinstance(domain, tuple) else str(domain)


def show(proposal: Proposal) -> str:
    """A proposal as a transcript has it."""
    return quote(proposal, RESERVED) if isinstance(proposal, str) else repr(proposal)


def to_json(proposal: Proposal) -> Any:
    if isinstance(proposal, str):
        return proposal
    return {k: v if isinstance(v, str) else plain(v) for k, v in proposal.values.items()}
