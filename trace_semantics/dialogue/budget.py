"""A limit on work, counted in steps and not seconds, so that every machine gives one verdict.

>>> budget = Budget(10, lambda: ValueError("too much work"))
>>> budget.spend(10)
>>> budget.spend(1)
Traceback (most recent call last):
ValueError: too much work
"""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Budget:
    """`refusal` makes the error to raise once more than `limit` is spent."""

    limit: float
    refusal: Callable[[], Exception] = field(compare=False, repr=False)
    spent: float = 0

    def spend(self, steps: float, *, on_credit: bool = False) -> None:
        """Count work before doing it. What is `on_credit` is refused only at a later spending."""
        self.spent += steps
        if self.spent > self.limit and not on_credit:
            raise self.refusal()
