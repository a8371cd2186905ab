"""The minimal inconsistent subsets of some formulas, without trying subsets.

Atoms are resolved away one at a time, as by Davis and Putnam, and each clause remembers the
formulas that it came from. The empty clauses that remain name the conflicts. A formula that bears
on nothing drops out at once, and a chain takes one step a link.

A clause is one integer: a low bit for each formula behind it, then two bits for each atom.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ...dialogue import InputError
from ..formulas import Formula
from .classical import clauses

MAX_WORK = 40_000_000
STEP = 10
"""A unit of work is one comparison of two sets. Handling a literal or a premise is about ten."""


@dataclass
class Meter:
    """Counts work before it is done, so that a refusal is quick and the same on any machine."""

    spent: int = 0

    def charge(self, work: int) -> None:
        self.spent += work
        if self.spent > MAX_WORK:
            message = f"this takes more reasoning than pwa's limit of {MAX_WORK:,} steps"
            hint = (
                "use beliefs with fewer alternative proofs and conflicts; "
                "to explore less, declare `support` or give --depth"
            )
            raise InputError(message, hint=hint)


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask).bit_length() - 1
        mask ^= lowest


def _minimal(sets: Iterable[int], known: Iterable[int], meter: Meter) -> list[int]:
    """Those that include neither another, nor one that is known."""
    smaller = list(known)
    start = len(smaller)
    for _, group in groupby(sorted(sets, key=int.bit_count), int.bit_count):
        alike = list(group)
        meter.charge(len(alike) * len(smaller))
        smaller += [one for one in alike if not any(one | other == one for other in smaller)]
    return smaller[start:]


def conflicts(formulas: Sequence[Formula], meter: Meter) -> list[int]:
    """Each minimal inconsistent subset, as a bitset of positions."""
    width, atoms = len(formulas), dict[str, int]()
    having, empty = defaultdict[int, set[int]](set), set[int]()

    def literals(clause: int) -> Iterator[int]:
        return bits(clause >> width)

    def add(clause: int) -> None:
        held = set(literals(clause))
        meter.charge(STEP * (1 + len(held)))
        if not held:
            empty.add(clause)
        elif not any(literal ^ 1 in held for literal in held):
            for literal in held:
                having[literal].add(clause)

    def take(literal: int) -> list[int]:
        taken = list(having[literal])
        for clause in taken:
            for other in literals(clause):
                having[other].remove(clause)
        return [clause ^ (1 << width + literal) for clause in _minimal(taken, empty, meter)]

    for position, formula in enumerate(formulas):
        for clause in clauses(formula):
            numbers = (2 * atoms.setdefault(name, len(atoms)) + sign for name, sign in clause)
            add(sum(1 << width + number for number in numbers) | 1 << position)
    left = list(range(0, 2 * len(atoms), 2))
    meter.charge(len(left) ** 2)
    while left:
        left.remove(atom := min(left, key=lambda a: len(having[a]) * len(having[a + 1])))
        denying, affirming = take(atom), take(atom + 1)
        meter.charge(STEP * len(denying) * len(affirming))
        for resolvent in {one | other for one in denying for other in affirming}:
            add(resolvent)
    return _minimal(empty, (), meter)
