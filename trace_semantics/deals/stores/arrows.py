"""The arrows of a public store: which are born at a move (TS5 to TS7), and which stand (TS8).

TS5 gives each `prefer` an arrow, and TS6 joins it to each earlier one that ends where it starts:

>>> record = Statements()
>>> record.prefer(1, "a", "b")
>>> record.prefer(2, "b", "c")
>>> for arrow in born(record, 2):
...     print(arrow, arrow.rule)
b^2 → c^2 TS5
a^1 → c^2 TS6

TS7 puts an offer below each earlier one, until a change of mind drops the arrow:

>>> record.propose(3, "x")
>>> record.propose(4, "y")
>>> [concession] = born(record, 4, offered_at=[3])
>>> print(concession, stands(record, concession))
y^4 → x^3 True
>>> reversal = record.prefer(5, "x", "y")
>>> stands(record, concession)
False
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..proposal import Stamped
from .statements import Statements


class Arrow(NamedTuple):
    less: Stamped
    more: Stamped
    rule: str

    def __str__(self) -> str:
        return f"{self.less} → {self.more}"


def born(record: Statements, now: int, offered_at: Iterable[int] = ()) -> Iterator[Arrow]:
    """The arrows of the move just heard. TS7's are many, so only those to offers at these times."""
    name = record.proposals
    if now in record.prefers:
        low, high = record.prefers[now]
        top = Stamped(name[high], now)
        yield Arrow(Stamped(name[low], now), top, "TS5")
        for time, (lower, middle) in record.prefers.items():
            if middle == low:
                yield Arrow(Stamped(name[lower], time), top, "TS6")
    elif now in record.offers:
        low = record.offers[now]
        for time in offered_at:
            if (high := record.offers.get(time, low)) != low:
                yield Arrow(Stamped(name[low], now), Stamped(name[high], time), "TS7")


def stands(record: Statements, arrow: Arrow) -> bool:
    """Whether no change of mind has dropped an arrow since it was born."""
    less, more, rule = arrow
    if rule != "TS7":
        return less.time in record.prefers and more.time in record.prefers
    high = record.numbers[more.proposal]
    return record.last[high] < less.time and high not in record.lost(less.time)


def standing(record: Statements, objects: Sequence[Stamped]) -> list[int]:
    """Every arrow that `stands`, as a row of bits for each object, without listing them."""
    rows = [0] * len(objects)
    if record.offers or record.prefers:
        position = {(record.numbers.get(p), time): at for at, (p, time) in enumerate(objects)}
        onward: dict[int, int] = defaultdict(int)
        for time, (low, high) in reversed(record.prefers.items()):
            top = 1 << position[high, time]
            rows[position[low, time]] = top | onward[high]  # TS5, TS6
            onward[low] |= top
        made: dict[int, list[int]] = {}
        earlier, last = 0, record.last
        for time, low in record.offers.items():  # TS7
            rows[at := position[low, time]] = earlier
            if lost := record.lost(time):
                rows[at] ^= sum([1 << x for high in lost if last[high] < time for x in made[high]])
            made.setdefault(low, []).append(at)
            for each in made[low] if last[low] == time else ():
                earlier |= 1 << each
    return rows
