"""The dialogue rules (Definitions 1 to 7, and 3.4), over the sets of a `Universe`.

An agent offers what it believes and wants the other to believe, and offers it only once:

>>> from bilattice import Belnap, Fact, Term, Theory
>>> facts = [Fact(Term("safe"), Belnap.T), Fact(Term("safe"), Belnap.F)]
>>> universe = Universe(Theory(facts), ())
>>> safe, unsafe = (universe.set_of([fact]) for fact in facts)
>>> x = Standpoint(believes=safe, desires=safe, mine=Side(), theirs=Side())
>>> universe.listed(offers(universe, x))
[safe:t]
>>> told = updated(universe, x.mine, "offer", safe)
>>> offers(universe, x._replace(mine=told))
0

A listener who believes the opposite is not persuaded, and can only deny it:

>>> y = Standpoint(persuaded(universe, unsafe, safe), desires=0, mine=Side(), theirs=told)
>>> [(act, universe.listed(item)) for act, item in options(universe, y, as_printed=False)]
[('deny', [safe:t])]
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..category.bitsets import singles
from .universe import Universe


class Side(NamedTuple):
    """What one agent has told another. The paper's mirrored constructs change together."""

    said: int = 0
    offered: int = 0
    denied: int = 0
    agreed: int = 0


class Standpoint(NamedTuple):
    """All that decides what a speaker x may say to a listener y."""

    believes: int
    desires: int
    mine: Side
    theirs: Side

    @property
    def wanted(self) -> int:
        return self.desires & ~self.theirs.said

    @property
    def grants(self) -> int:
        """Definitions 2 and 6."""
        return self.theirs.offered & self.believes & ~self.mine.said

    @property
    def denials(self) -> int:
        """Definitions 3 and 7."""
        return self.theirs.offered & ~self.believes & ~self.mine.denied


def offers(universe: Universe, x: Standpoint) -> int:
    """Definitions 1, 4 and 5: what is wanted, and what would complete an earlier offer."""
    fresh, heard = x.believes & ~x.theirs.said & ~x.mine.offered, x.theirs.said
    found, pending = fresh & x.wanted, x.wanted & x.mine.offered
    if pending:
        for q in singles(fresh & ~found & universe.cone(pending)):
            if universe.add(heard, q) & pending:
                found |= q
    return found


def unoffered(universe: Universe, x: Standpoint, term: int, as_printed: bool) -> int:
    """Condition 3: an argument of the speaker's that it has not wholly offered, or 0."""
    if as_printed:
        return x.believes if x.believes & ~x.mine.offered else 0
    return universe.argument(x.believes & 3 * term, x.theirs.said, x.believes, x.mine.offered)


def undenied(universe: Universe, x: Standpoint, term: int, as_printed: bool) -> int:
    """Condition 4: an argument of the listener's that the speaker has not wholly denied, or 0."""
    heard = x.theirs.said
    if as_printed:
        return heard if heard & ~x.mine.denied else 0
    return universe.argument(heard & 3 * term, x.mine.said, heard, x.mine.denied)


def options(universe: Universe, x: Standpoint, as_printed: bool) -> Iterator[tuple[str, int]]:
    """Each legal act, with its proposition or term."""
    for act, items in ("offer", offers(universe, x)), ("grant", x.grants), ("deny", x.denials):
        yield from ((act, item) for item in singles(items))
    known = universe.disputes(x.believes, x.theirs.said)
    for term in singles(known & universe.disputes(x.mine.said, x.theirs.said) & ~x.mine.agreed):
        if not any(test(universe, x, term, as_printed) for test in (unoffered, undenied)):
            yield "disagree", term


def updated(universe: Universe, side: Side, act: str, item: int) -> Side:
    said, offered, denied, agreed = side
    if act in ("offer", "grant"):
        said = universe.add(said, item)
    return Side(
        said,
        offered | item if act == "offer" else offered,
        denied | item if act == "deny" else denied,
        agreed | item if act == "disagree" else agreed,
    )


def persuaded(universe: Universe, believes: int, offer: int) -> int:
    """The listener comes to believe an offer, if that leaves it consistent."""
    more = universe.add(believes, offer)
    return more if universe.consistent(more) else believes
