"""Whether two thin categories are the same but for the names of their objects.

>>> letters, digits = Category.generated("ab", [("a", "b")]), Category.generated([1, 2], [(2, 1)])
>>> found = isomorphism(letters, digits)
>>> found
<Isomorphism: a ↦ 2, b ↦ 1>
>>> found.forward.then(found.inverse) == Functor.inclusion(letters, letters)
True
>>> isomorphism(letters, Category.generated("xy"))
<No isomorphism: objects with 1 arrow out and 0 in, as a has: the first has 1, and the second 0>

Objects are coloured by their numbers of arrows, and then by their neighbours' colours until nothing
changes. Where a colour still holds a choice, each is tried by giving a pair a colour of its own.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .constructions import opposite, require_thin
from .functor import Functor
from .laws import Violation, two_way_arrows
from .thin import Category

MAX_STEPS = 10_000_000


@dataclass(frozen=True, repr=False)
class Isomorphism:
    """True with a functor and its inverse, or false with the `obstacle` to any."""

    forward: Functor[Any, Any] | None = None
    inverse: Functor[Any, Any] | None = None
    obstacle: Violation | None = None

    def __bool__(self) -> bool:
        return self.obstacle is None

    def __repr__(self) -> str:
        if self.forward is None:
            return f"<No isomorphism: {self.obstacle and self.obstacle.message}>"
        pairs = [f"{a} ↦ {b}" for a, b in self.forward.objects.items()]
        return f"<Isomorphism: {', '.join(pairs[:12])}{', …' * bool(pairs[12:])}>"


def isomorphism(first: Category[Any], second: Category[Any]) -> Isomorphism:
    """A renaming of objects that keeps every arrow both ways, or why there is none."""
    require_thin(first, second)
    size, objects = len(first.objects), (*first.objects, *second.objects)
    if size != len(second.objects):
        return _none((), f"objects: the first has {size}, and the second {len(second.objects)}")
    degrees = [
        (out.bit_count(), into.bit_count())
        for side in (first, second)
        for out, into in zip(side.rows, opposite(side).rows, strict=True)
    ]
    if (odd := _unmatched(colours := _numbered(degrees))) is not None:
        (out, into), kind = degrees[odd], colours[odd]
        return _none(
            (objects[odd],),
            f"objects with {out} arrow{'s' * (out != 1)} out and {into} in, as {objects[odd]} has: "
            f"the first has {colours[:size].count(kind)}, "
            f"and the second {colours[size:].count(kind)}",
        )
    search = _Search(first, second)
    colours = search.refined(colours)
    if (odd := _unmatched(colours)) is None and (images := search.run(colours)) is not None:
        forward = {objects[a]: objects[b] for a, b in sorted(images.items())}
        inverse = {b: a for a, b in forward.items()}
        return Isomorphism(Functor(first, second, forward), Functor(second, first, inverse))
    item = objects[odd or 0]
    return _none((item,), f"wherever {item} is sent, some arrow is left without a counterpart")


def _none(witness: tuple[Hashable, ...], message: str) -> Isomorphism:
    return Isomorphism(obstacle=Violation("isomorphism", witness, message))


def _numbered(kinds: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(kind, len(numbers)) for kind in kinds]


def _unmatched(colours: list[int]) -> int | None:
    """An object of the first category whose colour is commoner there than in the second."""
    size = len(colours) // 2
    surplus = Counter(colours[:size]) - Counter(colours[size:])
    return next((a for a in range(size) if colours[a] in surplus), None)


class _Search:
    """The two categories as one graph, with the first's objects numbered before the second's."""

    def __init__(self, first: Category[Any], second: Category[Any]) -> None:
        self.size, self.steps = len(first.objects), 0
        self.up: list[set[int]] = [set() for _ in range(2 * self.size)]
        self.down: list[set[int]] = [set() for _ in self.up]
        # On a cycle, which arrows `hasse` keeps depends on the order of the objects.
        cyclic = any(any(two_way_arrows(side)) for side in (first, second))
        self.cost = len(self.up)
        for side, offset in (first, 0), (second, self.size):
            for a, b in side.arrows() if cyclic else side.hasse():
                low, high = side.index[a] + offset, side.index[b] + offset
                self.up[low].add(high)
                self.down[high].add(low)
                self.cost += 1

    def refined(self, colours: list[int]) -> list[int]:
        while True:
            self.steps += self.cost
            if self.steps > MAX_STEPS:
                raise ValueError(f"the search for an isomorphism passed {MAX_STEPS:,} steps")
            finer = _numbered(
                (colour, *(tuple(sorted(colours[b] for b in near)) for near in sides))
                for colour, *sides in zip(colours, self.up, self.down, strict=True)
            )
            if len(set(finer)) == len(set(colours)):
                return finer
            colours = finer

    def run(self, start: list[int]) -> dict[int, int] | None:
        stack = [iter([start])]
        while stack:
            if (colours := next(stack[-1], None)) is None:
                stack.pop()
            elif _unmatched(colours) is None:
                # Pairing each colour's objects in order often works, and saves choosing.
                ours = sorted(range(self.size), key=colours.__getitem__)
                theirs = sorted(range(self.size, 2 * self.size), key=colours.__getitem__)
                image = dict(zip(ours, theirs, strict=True))
                wrong = [a for a in ours if {image[b] for b in self.up[a]} != self.up[image[a]]]
                if not wrong:
                    return image
                stack.append(self.choices(colours, wrong[0]))
        return None

    def choices(self, colours: list[int], wrong: int) -> Iterator[list[int]]:
        """Each way to settle an object that was paired badly or, if it is settled, one above it."""
        counts = Counter(colours)
        a = next(a for a in (wrong, *self.up[wrong]) if counts[colours[a]] > 2)
        for b in range(self.size, 2 * self.size):
            if colours[b] == colours[a]:
                yield self.refined([-1 if c in (a, b) else old for c, old in enumerate(colours)])
