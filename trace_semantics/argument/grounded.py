"""Dung's grounded semantics: accept what is undefeated, then what that defends, and so on.

>>> grounded("abcd", [("a", "b"), ("b", "c"), ("d", "d")])
{'a': 'in', 'b': 'out', 'c': 'in', 'd': 'undecided'}
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import Literal, TypeVar

T = TypeVar("T", bound=Hashable)
Label = Literal["in", "out", "undecided"]


def grounded(arguments: Iterable[T], defeats: Iterable[tuple[T, T]]) -> dict[T, Label]:
    """Each argument's label, in linear time. Those that are `in` are the grounded extension."""
    labels: dict[T, Label] = dict.fromkeys(arguments, "undecided")
    targets, threats = defaultdict[T, list[T]](list), Counter[T]()
    for attacker, target in defeats:
        if attacker not in labels or target not in labels:
            raise ValueError(f"the defeat of {target!r} by {attacker!r} names an unknown argument")
        targets[attacker].append(target)
        threats[target] += 1
    accepted = [argument for argument in labels if not threats[argument]]
    for argument in accepted:
        labels[argument] = "in"
        for beaten in targets[argument]:
            if labels[beaten] == "out":
                continue
            labels[beaten] = "out"
            for defended in targets[beaten]:
                threats[defended] -= 1
                if not threats[defended]:
                    accepted.append(defended)
    return labels
