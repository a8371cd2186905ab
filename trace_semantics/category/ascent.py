"""Proofs that laws hold, in a few operations for each row. Nothing about the rows is assumed.

A subset is a smaller number, so rows are taken in numerical order, and each proof is an induction.
Where a row includes the one before it, as all do in a ranking, only what it adds is looked at.

>>> is_order([0b110, 0b100, 0b000]), is_order([0b010, 0b100, 0b000]), is_order([0b10, 0b01])
(True, False, False)
>>> preserves([0b10, 0b00], [0, 1], [0b10, 0b00]), preserves([0b10, 0b00], [1, 0], [0b10, 0b00])
(True, False)
"""

from collections.abc import Sequence

from .bitsets import lowest


def _fresh(row: int, previous: int, rows: Sequence[int]) -> tuple[bool, list[int]]:
    """Whether a row includes the previous, and some members that account for the rest of it.

    Each other member is in the row of one of these, which is a smaller number.
    """
    left = row ^ previous
    if row > previous and left == 1 << (member := left.bit_length() - 1):
        return True, [member]
    nested = row | previous == row
    left = left if nested else row
    found: list[int] = []
    while left:
        member = left.bit_length() - 1
        if not (left := left ^ 1 << member):
            return nested, [*found, member]
        # Objects usually come in order, up or down, so one end reaches most of the rest.
        for each in member, lowest(left):
            found.append(each)
            if rows[each] < row:
                left ^= left & rows[each]
        left ^= left & 1 << found[-1]
    return nested, found


def is_order(rows: Sequence[int]) -> bool:
    """Whether every path has its composite, and no arrows run both ways."""
    previous = 0
    for row in sorted(rows):
        if row != previous:
            nested, found = _fresh(row, previous, rows)
            for member in found:
                above = rows[member]
                if not (nested and above is previous) and (above == row or above | row != row):
                    return False
            previous = row
    return True


def preserves(rows: Sequence[int], image: Sequence[int], target: Sequence[int]) -> bool:
    """Whether a map of positions sends each arrow to one of a category's, or to an identity."""
    previous = needed = 0
    for source in sorted(range(len(rows)), key=rows.__getitem__):
        if (row := rows[source]) != previous:
            nested, found = _fresh(row, previous, rows)
            previous, needed = row, needed if nested else 0
            for member in found:
                needed |= 1 << image[member]
        held = target[image[source]]
        if (lacking := (needed | held) ^ held) and lacking != 1 << image[source]:
            return False
    return True
