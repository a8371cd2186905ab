"""The minimal inconsistent subsets of some formulas, without trying subsets.

Atoms are resolved away one at a time, as by Davis and Putnam, and each clause remembers the
formulas that it came from. The empty clauses that remain name the conflicts. A formula that bears
on nothing drops out at once, and a chain takes one step a link.

A clause is one integer: a low bit for each formula behind it, then two bits for each atom.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...category.bitsets import members, singles
from ...dialogue.budget import Budget
from ...syntax import InputError
from ...syntax.formulas import Formula
from .classical import clauses

MAX_WORK = 40_000_000
STEP = 15
"""A unit of work is one operation on a bitset. This is for handling a literal or a premise."""


def too_much_reasoning() -> InputError:
    message = f"this takes more reasoning than pwa's limit of {MAX_WORK:,} steps"
    hint = (
        "use beliefs with fewer alternative proofs and conflicts; "
        "to explore less, declare `support` or give --depth"
    )
    return InputError(message, hint=hint)


class Sets:
    """Bitsets, indexed by member so that one pass over the members compares a set with them all."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self.sets, self.holders = budget, list[int](), defaultdict[int, int](int)

    def add(self, one: int) -> None:
        self.budget.spend(one.bit_count() * (STEP + len(self.sets) // 1000))
        for member in singles(one):
            self.holders[member] |= 1 << len(self.sets)
        self.sets.append(one)

    def has_subset_of(self, one: int) -> bool:
        self.budget.spend(len(self.holders) * (1 + len(self.sets) // 1000))
        outside = 0
        for member, holders in self.holders.items():
            if not one & member:
                outside |= holders
        return outside.bit_count() < len(self.sets)


def _minimal(sets: Iterable[int], budget: Budget) -> Sets:
    kept = Sets(budget)
    for one in sorted(sets, key=int.bit_count):
        if not kept.has_subset_of(one):
            kept.add(one)
    return kept


def conflicts(formulas: Sequence[Formula], budget: Budget, known: Sets | None = None) -> Sets:
    """Each minimal inconsistent subset that is not yet `known`, as a bitset of positions."""
    width, atoms = len(formulas), dict[str, int]()
    having, empty = defaultdict[int, set[int]](set), Sets(budget)

    def add(clause: int) -> None:
        held = set(members(clause >> width))
        budget.spend(STEP * (1 + len(held)))
        if any(literal ^ 1 in held for literal in held) or empty.has_subset_of(clause):
            return
        if known and known.has_subset_of(clause):
            return
        if not held:
            empty.add(clause)
        for literal in held:
            having[literal].add(clause)

    def take(literal: int) -> list[int]:
        taken = list(having[literal])
        for clause in taken:
            for other in members(clause >> width):
                having[other].remove(clause)
        return [clause ^ (1 << width + literal) for clause in taken]

    for position, formula in enumerate(formulas):
        for clause in clauses(formula):
            numbers = (2 * atoms.setdefault(name, len(atoms)) + sign for name, sign in clause)
            add(sum(1 << width + number for number in numbers) | 1 << position)
    left = list(range(0, 2 * len(atoms), 2))
    budget.spend(len(left) ** 2)
    while left:
        left.remove(atom := min(left, key=lambda a: len(having[a]) * len(having[a + 1])))
        if all(sides := (take(atom), take(atom + 1))):
            denying, affirming = (_minimal(side, budget).sets for side in sides)
            budget.spend(STEP * len(denying) * len(affirming))
            resolvents = {one | other for one in denying for other in affirming}
            for resolvent in sorted(resolvents, key=int.bit_count):
                add(resolvent)
    return _minimal(empty.sets, budget)
