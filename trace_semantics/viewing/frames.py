"""A view over time, for a page to step through."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..dialogue import Trace, Transcript
from .view import Focus, Plot, Table, View

MOST_FRAMES = 120


class Frame(NamedTuple):
    """What to show from a time until the next frame. With no time, it serves for every time."""

    time: int | None
    view: View


def sampled(
    trace: Trace, view: Callable[[Trace, Focus], View], most: int = MOST_FRAMES
) -> Iterator[Frame]:
    """A frame for each time; in a long dialogue, for evenly spaced ones, which keeps it linear.

    A plot, or a table with a row for each time, holds the whole dialogue in one frame.
    """
    agents, end = trace.protocol.agents, trace.transcript.end
    last = view(trace, Focus(end, agents))
    if isinstance(last, Plot) or (isinstance(last, Table) and last.times):
        yield Frame(None, last)
        return
    times = [0, *(step.move.time for step in trace.steps)]
    for time in times[: -1 : -(-len(times) // most)]:
        yield Frame(time, view(trace, Focus(time, agents)))
    yield Frame(end, last)


class Drawing(NamedTuple):
    """A named picture of a family. The first line of `draw`'s docstring says what it shows."""

    draw: Callable[[Trace, Focus], View]
    heeds: tuple[str, ...] = ("agent",)
    """Which of `agent` and `term` narrow it, so that no other choice is silently ignored."""
    frames: Callable[[Trace], Iterable[Frame]] | None = None
    """A better way to step through it than to draw it anew at each time."""

    @property
    def purpose(self) -> str:
        return (self.draw.__doc__ or "").strip().partition("\n")[0]

    def over_time(self, trace: Trace) -> Iterable[Frame]:
        """With no frames, a page leaves the picture out."""
        return self.frames(trace) if self.frames else sampled(trace, self.draw)


def drawings(trace: Trace | Transcript) -> Mapping[str, Drawing]:
    """A dialogue's pictures by name, the default first."""
    return trace.protocol.family.views(trace.protocol.game)
