"""Disagreement between truth values (Lebbink, Witteman and Meyer, 3.1 and 3.3).

Of Belnap's four values only t and f disagree, and an agent resolves that by learning the other:

>>> from bilattice import Belnap
>>> [(a, b) for a in Belnap for b in Belnap if disagree(a, b)]
[(t, f), (f, t)]
>>> resolutions(Belnap.T, Belnap.F)
[f]
"""

from typing import Any

from .lattice import V
from .structure import FOUR, Bilattice


def disagree(a: V, b: V, over: Bilattice[Any] = FOUR) -> bool:
    """Whether neither value is below the other in the knowledge order."""
    for value in {a, b}.difference(over.values):
        raise ValueError(f"{value!r} is not a value of this bilattice")
    return not over.knowledge.leq(a, b) and not over.knowledge.leq(b, a)


def resolutions(held: V, other: V, over: Bilattice[Any] = FOUR) -> list[V]:
    """The least information that, added to `held`, ends its disagreement with `other`.

    These are the minimal such values. A distributive bilattice has exactly one.
    """
    order = over.knowledge
    enough = [x for x in over.values if not disagree(order.join(held, x), other, over)]
    return [x for x in enough if not any(y != x and order.leq(y, x) for y in enough)]
