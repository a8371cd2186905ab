"""Whether an agent privately reverses any of the arrows of its statement about issues.

With an additive utility the likeliest arrow is found issue by issue. With any other, or with an
order, arrows are tried one by one, and too many to try leave the answer `Missing`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from ...syntax.numbers import Number, simplest
from ..language.statements import Limit, Preference, Priority, Ranking
from ..proposal import (
    ND,
    Domain,
    Issues,
    Object,
    Proposal,
    Range,
    Stamped,
    Terms,
    Value,
    size,
    values,
)
from . import space
from .expression import Formula, leaves
from .private import Missing, Private
from .serious import first
from .shape import shape

_FINEST = 400


class Claim(NamedTuple):
    """`sign` is 1 if the items count the speaker's units, and -1 if they count the other's."""

    content: Preference | Limit
    sign: int
    private: Private
    now: int

    def arrow(self, source: Terms) -> tuple[Object, Object]:
        content, less = self.content, Stamped(source, self.now)
        if isinstance(content, Limit):
            return less, ND
        if isinstance(content, Ranking):
            change = {content.issue: content.more}
        else:
            change = {item: int(source[item]) + step for item, step in self.steps().items()}
        return less, Stamped(Terms({**source.values, **change}), self.now)

    def steps(self) -> dict[str, int]:
        if not isinstance(self.content, Priority):
            return {}
        return {self.content.less: -self.sign, self.content.more: self.sign}

    def is_reversed(self, source: Terms) -> bool:
        content = self.content
        if isinstance(content, Limit) and not content.crossed_by(source):
            return False
        return self.private.compare(*self.arrow(source), self.now) > 0

    def merit(self, source: Terms) -> Number:
        """It is greatest where the arrow is likeliest to be reversed."""
        less, more = self.arrow(source)
        worth = self.private.value(less, self.now)
        return worth if more is ND else worth - self.private.value(more, self.now)


def reversed_arrow(claim: Claim, issues: Issues) -> tuple[Object, Object] | None:
    """An arrow of the statement whose source is privately the better; or `Missing`."""
    if (sources := _sources(claim, issues)) is None:
        return None
    private = claim.private
    found: Terms | None
    if private.needs_deal and isinstance(claim.content, Limit):
        found = next(filter(claim.is_reversed, _corners(sources)))
    elif private.utility is None:
        found = _by_order(claim, sources)
    elif space.is_additive(sources, [private]):
        found = _by_issues(claim, sources, private.utility)
    else:
        named = {leaf.issue for leaf in leaves(private.utility.expression)}
        named |= {claim.content.issue} if isinstance(claim.content, Limit) else set()
        varied = {k: d if k in named else (_ends(d)[0],) for k, d in sources.items()}
        found = first(_listed(claim, varied), claim.is_reversed)
    return claim.arrow(found) if found else None


def _sources(claim: Claim, issues: Issues) -> Issues | None:
    """Where its arrows start, with a continuous limit's own bound. `None` if it has none."""
    content = claim.content
    if isinstance(content, Ranking):
        return {**issues, content.issue: (content.less,)}
    if isinstance(content, Limit):
        beyond = _beyond(content, issues[content.issue])
        return {**issues, content.issue: beyond} if beyond else None
    room = dict(issues)
    for item, step in claim.steps().items():
        room[item] = Range(int(step < 0), cast(Range, issues[item]).high - (step > 0))
    return room


def _beyond(limit: Limit, domain: Domain) -> Domain:
    if not isinstance(domain, Range):
        return tuple(filter(limit.excludes, domain))
    low, high, bound = domain.low, domain.high, limit.bound
    if not (limit.excludes(low) or limit.excludes(high)):
        return ()
    if limit.sign == "<=":
        low = max(low, bound if domain.continuous else math.floor(bound) + 1)
    else:
        high = min(high, bound if domain.continuous else math.ceil(bound) - 1)
    return Range(low, high, domain.continuous)


def _ends(domain: Domain) -> Sequence[Value]:
    return (domain.low, domain.high) if isinstance(domain, Range) else domain


def _corners(sources: Issues) -> list[Terms]:
    return [Terms({k: _ends(domain)[end] for k, domain in sources.items()}) for end in (0, -1)]


def _listed(claim: Claim, sources: Issues) -> Iterator[Terms]:
    try:
        yield from space.listed(sources)
    except Missing:
        raise Missing(
            f"{claim.private.agent}'s statement is about too many outcomes to try them all, and "
            "only an additive utility can be searched issue by issue"
        ) from None


def _by_order(claim: Claim, sources: Issues) -> Terms | None:
    """Only what the order names can be reversed. Past those, the first gap leaves it open."""
    claim.private.require_declared(claim.now)
    order = claim.private.order(claim.now)
    keys = order.no_better.objects if order else ()
    named = (key.proposal if isinstance(key, Stamped) else key for key in keys)
    outcomes = (each for each in named if isinstance(each, Terms))
    inside = (each for each in outcomes if all(each[k] in d for k, d in sources.items()))
    return first(inside, claim.is_reversed) or next(
        filter(claim.is_reversed, _listed(claim, sources)), None
    )


def _by_issues(claim: Claim, sources: Issues, utility: Formula) -> Terms | None:
    content, curved, best = claim.content, shape(utility).curved, _corners(sources)[0]
    for issue in sources if isinstance(content, Limit) else curved.intersection(claim.steps()):
        domain = sources[issue]
        tried = values(domain) if issue in curved and size(domain) else _ends(domain)
        best = max(_varied(best, issue, tried), key=claim.merit)
    if not isinstance(content, Limit) or content.crossed_by(best):
        return best if claim.is_reversed(best) else None
    if claim.private.compare(*claim.arrow(best), claim.now) <= 0:
        return None
    # The best is on the bound itself, so some outcome just past it beats no deal too.
    way = 1 if content.sign == "<=" else -1
    near = (simplest(Fraction(content.bound) + Fraction(way, 10**n)) for n in range(_FINEST))
    inside = (value for value in near if value in sources[content.issue])
    return next(filter(claim.is_reversed, _varied(best, content.issue, inside)), None)


def _varied(outcome: Terms, issue: str, tried: Iterable[Value]) -> Iterator[Terms]:
    return (Terms({**outcome.values, issue: value}) for value in tried)


class _Intolerable(Claim):
    """That each outcome is strictly worse than no deal, so that even a tie refutes it."""

    def is_reversed(self, source: Terms) -> bool:
        return self.private.compare(*self.arrow(source), self.now) >= 0


def tolerated(
    private: Private, issues: Issues, issue: str, at: Number, now: int
) -> Proposal | None:
    """An outcome with this value of an issue that is no worse than no deal; or `Missing`."""
    everything = _Intolerable(Limit(issue, "<=", -math.inf), 1, private, now)
    arrow = reversed_arrow(everything, {**issues, issue: (at,)})
    return arrow[0].proposal if arrow and isinstance(arrow[0], Stamped) else None
