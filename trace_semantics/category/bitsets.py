"""Relations on 0..n-1 as rows of bits: bit j of row i says that i → j, for i ≠ j.

>>> list(members(0b1010)), list(singles(0b1010)), lowest(0b1010)
([1, 3], [2, 8], 1)

From 0 → 1 and 1 → 2 the closure has 0 → 2, and to close it again adds nothing:

>>> closed = closure([0b010, 0b100, 0b000])
>>> list(members(closed[0])), closure(closed) == closed
([1, 2], True)
"""

from collections.abc import Iterator, Sequence


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    digits = bin(bits)[:1:-1]
    position = digits.find("1")
    while position >= 0:
        yield position
        position = digits.find("1", position + 1)


def singles(bits: int) -> Iterator[int]:
    """Each member of a set as a set of its own, lowest first."""
    while bits:
        yield (single := bits & -bits)
        bits ^= single


def lowest(bits: int) -> int:
    """The first of the `members`."""
    return (bits & -bits).bit_length() - 1


def _widest_end(bits: int, sizes: Sequence[int]) -> int:
    # Objects usually come in order, up or down, so one end reaches most of the rest.
    low, high = (bits & -bits).bit_length() - 1, bits.bit_length() - 1
    return low if sizes[low] > sizes[high] else high


def spanning(row: int, rows: Sequence[int], sizes: Sequence[int]) -> Iterator[int]:
    """Some members of `row`, such that each other member is in the shorter row of one of them.

    What holds along these few arrows holds along all, by induction on the size of a row.
    """
    size, left = row.bit_count(), row
    while left:
        member = _widest_end(left, sizes)
        yield member
        left ^= 1 << member
        if sizes[member] < size:
            left ^= left & rows[member]


def _targets_first(rows: Sequence[int]) -> Iterator[int]:
    unseen = (1 << len(rows)) - 1
    path: list[int] = []
    while unseen or path:
        ahead = rows[path[-1]] & unseen if path else unseen
        if ahead:
            path.append(ahead.bit_length() - 1)
            unseen ^= 1 << path[-1]
        else:
            yield path.pop()


def closure(rows: Sequence[int]) -> tuple[int, ...]:
    """The transitive closure, cycles allowed."""
    closed = list(rows)
    if not any(rows):
        return tuple(closed)
    sizes = [-1] * len(rows)  # -1 until the row is closed
    known: dict[tuple[int, int], int] = {}  # with its length: runs of ones have only 61 hashes
    for source in _targets_first(rows):
        reached = known.get(key := (rows[source].bit_length(), rows[source]), 0)
        left = 0 if reached else rows[source]
        while left:
            target = _widest_end(left, sizes)
            reached |= 1 << target | (closed[target] if sizes[target] >= 0 else 0)
            left = (left | closed[target]) & ~reached
        if reached == rows[source]:
            reached = rows[source]  # share the integer: rows are the bulk of the memory
        known[key] = reached
        closed[source] = reached ^ 1 << source if reached >> source & 1 else reached
        sizes[source] = reached.bit_count()
    return tuple(closed)
