"""TS8: keep each statement, newest first, unless those already kept imply its reverse.

Every cycle runs through the `source` of the newest statement. So x → y drops just when, among
those kept, the source reaches x and y reaches the source. Both sets only grow.

Here 2 → 0 at time 3 closes a cycle with 1 → 2 and 0 → 1, of which the older drops:

>>> revise(2, [(3, 2, 1 << 0), (2, 1, 1 << 2), (1, 0, 1 << 1)])
({1: 2}, 6)
"""

from collections.abc import Iterable

from ...category.bitsets import members

Losses = dict[int, int]
"""For each time, the proposals (as bits) to which that move's statements no longer stand."""


def revise(source: int, newest_first: Iterable[tuple[int, int, int]]) -> tuple[Losses, int]:
    """What drops, and what then reaches the source. A move is its time, less, and more as bits."""
    after = before = 1 << source
    loose: dict[int, int] = {}  # what is kept of statements from proposals in neither set yet
    sources = targets = 0  # all that those lead from, and to
    losses: Losses = {}
    for time, low, highs in newest_first:
        if not after & (bit := 1 << low):
            if before & bit:
                continue
            if not highs & before:
                loose[low] = loose.get(low, 0) | highs
                sources, targets = sources | bit, targets | highs
                continue
            lows = [low]
            while lows:
                found = 0
                for each in lows:
                    found |= 1 << each
                    loose.pop(each, None)
                before |= found
                lows = [x for x, row in loose.items() if row & found] if found & targets else []
            continue
        if lost := highs & before:
            losses[time] = lost
        after |= highs ^ lost
        while found := after & sources:
            sources ^= found
            for high in members(found):
                after |= loose.pop(high, 0)
    return losses, before
