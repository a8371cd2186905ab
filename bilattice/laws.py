"""The laws of lattices and bilattices. Each check yields the values that break a law.

>>> fork = Lattice.generated("abc", [("a", "b"), ("a", "c")])
>>> print(next(violations(fork)))
lattice: 'b' and 'c' have no join here
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from .lattice import Lattice
from .structure import Bilattice

LAWS = ("lattice", "interlacing", "distributivity", "negation", "conflation")


class Violation(NamedTuple):
    """A law, the values that break it, and how."""

    law: str
    witness: tuple[Any, ...]
    message: str

    def __str__(self) -> str:
        return f"{self.law}: {self.message}"


def violations(structure: Lattice[Any] | Bilattice[Any], *laws: str) -> Iterator[Violation]:
    """Each breach of these laws: by default, all of a bilattice's, and a lattice's own.

    The other laws rest on meets and joins, so `lattice` is always checked, and first.
    """
    for law in set(laws) - set(LAWS):
        raise ValueError(f"{law!r} is not one of the laws {', '.join(LAWS)}")
    if isinstance(structure, Lattice):
        orders = {"": structure}
        operations = {"∧": structure.meet, "∨": structure.join}
        laws = laws or ("lattice",)
    else:
        truth, knowledge = structure.truth, structure.knowledge
        orders = {"t": truth, "k": knowledge}
        operations = {"∧": truth.meet, "∨": truth.join, "⊗": knowledge.meet, "⊕": knowledge.join}
        laws = laws or LAWS
    if faults := [fault for name, order in orders.items() for fault in _lattice(name, order)]:
        yield from faults
        return
    if "interlacing" in laws:
        yield from _interlacing(orders, operations)
    if "distributivity" in laws:
        yield from _distributivity(next(iter(orders.values())).elements, operations)
    if isinstance(structure, Bilattice):
        for law, turned in ("negation", "t"), ("conflation", "k"):
            if law in laws and (operator := getattr(structure, law)) is not None:
                yield from _involution(law, operator, orders, turned)


Orders = Mapping[str, Lattice[Any]]
Operations = Mapping[str, Callable[[Any, Any], Any]]


def _lattice(name: str, lattice: Lattice[Any]) -> Iterator[Violation]:
    if faults := list(_partial_order(f"≤{name}", lattice)):
        yield from faults
        return
    if not lattice.elements:
        yield Violation("lattice", (), "there are no elements")
    for (a, b), bound in product(combinations(lattice.elements, 2), (lattice.join, lattice.meet)):
        try:
            bound(a, b)
        except ValueError as error:
            yield Violation("lattice", (a, b), f"{error}{name and f', under ≤{name}'}")


def _partial_order(sign: str, lattice: Lattice[Any]) -> Iterator[Violation]:
    leq, elements = lattice.leq, lattice.elements
    for a in elements:
        if not leq(a, a):
            yield Violation("lattice", (a,), f"{a!r} {sign} {a!r} fails")
    for a, b in combinations(elements, 2):
        if leq(a, b) and leq(b, a):
            yield Violation("lattice", (a, b), f"{a!r} {sign} {b!r} {sign} {a!r}, yet they differ")
    for a, b, c in permutations(elements, 3):
        if leq(a, b) and leq(b, c) and not leq(a, c):
            message = f"{a!r} {sign} {b!r} {sign} {c!r}, but not {a!r} {sign} {c!r}"
            yield Violation("lattice", (a, b, c), message)


def _interlacing(orders: Orders, operations: Operations) -> Iterator[Violation]:
    """Each meet and join is monotone in both orders."""
    for (name, order), (sign, operation) in product(orders.items(), operations.items()):
        for (a, b), c in product(order.covers(), order.elements):
            if not order.leq(operation(a, c), operation(b, c)):
                sides = f"{a!r} {sign} {c!r} ≤{name} {b!r} {sign} {c!r}"
                yield Violation("interlacing", (a, b, c), f"{a!r} ≤{name} {b!r}, but not {sides}")


def _distributivity(values: tuple[Any, ...], operations: Operations) -> Iterator[Violation]:
    """Each meet and join distributes over each other."""
    for (times, outer), (plus, inner) in permutations(operations.items(), 2):
        for a, (b, c) in product(values, combinations(values, 2)):
            left, right = outer(a, inner(b, c)), inner(outer(a, b), outer(a, c))
            if left != right:
                whole = f"{a!r} {times} ({b!r} {plus} {c!r})"
                message = f"{whole} is {left!r}, but multiplied out it is {right!r}"
                yield Violation("distributivity", (a, b, c), message)


def _involution(
    law: str, operator: Mapping[Any, Any], orders: Orders, turned: str
) -> Iterator[Violation]:
    """Done twice it changes nothing; it turns one order over and keeps the other."""
    for a in orders[turned].elements:
        if a not in operator or operator.get(operator[a]) != a:
            yield Violation(law, (a,), f"done twice to {a!r}, it does not give {a!r}")
    for name, order in orders.items():
        for a, b in order.covers():
            low, high = (operator.get(x) for x in ((b, a) if name == turned else (a, b)))
            if not order.leq(low, high):
                yield Violation(
                    law, (a, b), f"{a!r} ≤{name} {b!r}, but not {low!r} ≤{name} {high!r}"
                )
