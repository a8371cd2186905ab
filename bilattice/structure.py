"""Bilattices: one set of values, ordered both by truth and by knowledge.

>>> grades = Lattice.chain(0, 1, 2)
>>> evidence = product(grades, grades)
>>> evidence.knowledge.join((2, 0), (0, 1)), evidence.negate((2, 1)), evidence.conflate((2, 1))
((2, 1), (1, 2), (1, 0))
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, TypeVar

from .lattice import Lattice, V

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)


class Belnap(Enum):
    """True, false, unknown and inconsistent."""

    T = "t"
    F = "f"
    U = "u"
    I = "i"  # noqa: E741

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


@dataclass(frozen=True)
class Bilattice(Generic[V]):
    """`truth` has ∧ and ∨ as its meet and join, and `knowledge` has ⊗ and ⊕."""

    truth: Lattice[V]
    knowledge: Lattice[V]
    negation: Mapping[V, V] | None = field(default=None, hash=False)
    conflation: Mapping[V, V] | None = field(default=None, hash=False)

    def __post_init__(self) -> None:
        if set(self.truth.elements) != set(self.knowledge.elements):
            raise ValueError("the two orders of a bilattice are on the same values")

    def __repr__(self) -> str:
        return f"<Bilattice of {', '.join(map(repr, self.values))}>"

    def _repr_svg_(self) -> str | None:
        from .hasse import svg

        return svg({"knowledge order": self.knowledge, "truth order": self.truth})

    @property
    def values(self) -> tuple[V, ...]:
        return self.truth.elements

    def negate(self, value: V) -> V:
        """¬, which turns the truth order over and keeps the knowledge order."""
        if self.negation is None:
            raise ValueError("this bilattice has no negation")
        return self.negation[value]

    def conflate(self, value: V) -> V:
        """−, which turns the knowledge order over and keeps the truth order."""
        if self.conflation is None:
            raise ValueError("this bilattice has no conflation")
        return self.conflation[value]


def product(
    pro: Lattice[A], con: Lattice[B], complement: Mapping[A, A] | None = None
) -> Bilattice[tuple[A, B]]:
    """Ginsberg's product: pairs of the evidence for and the evidence against.

    It has a negation if the two lattices are the same. It has a conflation too if that lattice
    has a `complement` that turns it over; a chain needs none given.
    """
    values = [(a, b) for a in pro.elements for b in con.elements]
    truth = Lattice.of(values, lambda x, y: pro.leq(x[0], y[0]) and con.leq(y[1], x[1]))
    knowledge = Lattice.of(values, lambda x, y: pro.leq(x[0], y[0]) and con.leq(x[1], y[1]))
    if pro.order != con.order:
        return Bilattice(truth, knowledge)
    negation: dict[Any, Any] = {(a, b): (b, a) for a, b in values}
    turn: Mapping[Any, Any] | None = complement or _reversal(pro)
    conflation = {(a, b): (turn[b], turn[a]) for a, b in values} if turn else None
    return Bilattice(truth, knowledge, negation, conflation)


def _reversal(lattice: Lattice[A]) -> dict[A, A] | None:
    """A chain's one way of turning over."""
    elements = lattice.elements
    if not all(lattice.leq(a, b) or lattice.leq(b, a) for a in elements for b in elements):
        return None
    rising = sorted(elements, key=lambda a: sum(lattice.leq(b, a) for b in elements))
    return dict(zip(rising, reversed(rising), strict=True))


def _four() -> Bilattice[Belnap]:
    t, f, u, i = Belnap
    return Bilattice(
        Lattice.generated(Belnap, [(f, u), (f, i), (u, t), (i, t)]),
        Lattice.generated(Belnap, [(u, f), (u, t), (f, i), (t, i)]),
        negation={t: f, f: t, u: u, i: i},
        conflation={t: t, f: f, u: i, i: u},
    )


FOUR = _four()
"""Belnap's bilattice."""
