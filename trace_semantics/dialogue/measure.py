"""A measure: one column of an audit."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from .result import Result


class Measure(NamedTuple):
    """`value` is a function of a result, and also of an agent if the measure is `per` agent."""

    name: str
    title: str
    value: Callable[..., Any]
    per: Literal["dialogue", "agent"] = "dialogue"
    summary: Literal["mean", "rate"] | None = None
    least: float = -math.inf
    """No interval for its mean goes below this."""
    applies: Callable[[Result], object] | None = None
    """Whether a dialogue has the column at all."""
    spread: bool = False
    """Whether each agent's value is also in the dialogue's row, as `AGENT.NAME`."""
