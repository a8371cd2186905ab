"""The little that figures need of each agent, which every audit keeps."""

import math
from typing import Any, NamedTuple

from ..deals.offers import curve
from ..dialogue import Result
from .measures import model


class Side(NamedTuple):
    """Gains are over no deal: the ending's `surplus`, and that of each of the agent's `offers`."""

    agent: str
    model: str
    surplus: float | None
    share: float | None
    offers: tuple[float, ...]

    @property
    def stake(self) -> float:
        """The largest gain or loss, by which gains from games of any scale lie within ±1."""
        return max(map(abs, (self.surplus or 0, *self.offers)))


def _finite(number: Any) -> float | None:
    try:
        return float(number) if math.isfinite(number) else None
    except (TypeError, OverflowError):
        return None


def sides(result: Result, grouped: bool) -> tuple[Side, ...]:
    """Shares are slow, and are drawn only of agents that have models or may be `grouped`."""
    trace = result.trace
    models = {agent: model(trace.transcript, agent) for agent in trace.transcript.agents}
    ours = {measure.name: measure.value for measure in trace.protocol.family.measures}
    if not grouped and not any(models.values()):
        ours.pop("share", None)

    def side(agent: str) -> Side:
        floor, surplus, share = (
            _finite(ours[name](result, agent)) if name in ours else None
            for name in ("no_deal", "surplus", "share")
        )
        gains: tuple[float, ...] = ()
        if floor is not None:
            worths = (worth for worth in curve(trace, agent) if worth is not None)
            gains = tuple(worth - floor for worth in worths if math.isfinite(worth - floor))
        return Side(agent, models[agent], surplus, share, gains)

    return tuple(map(side, models))
