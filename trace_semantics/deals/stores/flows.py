"""Moving whole units through a small network, which is how a sum of trades is found.

>>> route({"a": 2, "b": -2}, {("a", "b"): 3})
{('a', 'b'): 2}
>>> route({"a": 2, "b": -2}, {("a", "b"): 1}) is None
True
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def route(
    surplus: Mapping[T, int], capacity: Mapping[tuple[T, T], int]
) -> dict[tuple[T, T], int] | None:
    """What each edge carries so that every surplus meets a shortfall. None may run both ways."""
    if sum(surplus.values()):
        return None
    left, room = defaultdict(int, surplus), defaultdict[T, dict[T, int]](dict)
    for (tail, head), most in capacity.items():
        room[tail][head], room[head][tail] = most, 0
    while queue := [node for node, units in left.items() if units > 0]:
        before: dict[T, T] = {node: node for node in queue}
        for end in queue:
            if left[end] < 0:
                break
            ahead = [node for node, free in room[end].items() if free and node not in before]
            before |= dict.fromkeys(ahead, end)
            queue += ahead
        else:
            return None
        path, start = [], end
        while before[start] != start:
            path.append((before[start], start))
            start = before[start]
        units = min(left[start], -left[end], *(room[tail][head] for tail, head in path))
        left[start] -= units
        left[end] += units
        for tail, head in path:
            room[tail][head] -= units
            room[head][tail] += units
    return {(tail, head): room[head][tail] for tail, head in capacity if room[head][tail]}
