"""A view over time, for a page to step through."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from ..dialogue import Trace, Transcript
from ..syntax import InputError
from .view import Focus, View, spans_time

MOST_FRAMES, MOST_CITED = 120, 6

T = TypeVar("T")
Cited = Mapping[int, Collection[int]]
"""The times of findings, the foremost first, each with the times of its evidence."""


class Frame(NamedTuple):
    """What to show from a time until the next frame. With no time, it serves for every time."""

    time: int | None
    view: View


def evenly(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, evenly spaced, from the first."""
    return items[:: -(-len(items) // most) or 1]


def sampled(
    trace: Trace, view: Callable[[Trace, Focus], View], most: int = MOST_FRAMES
) -> Iterator[Frame]:
    """A frame for each time; in a long dialogue, for evenly spaced ones, which keeps it linear.

    A view that spans time holds the whole dialogue in one frame.
    """
    agents, end = trace.protocol.agents, trace.transcript.end
    last = view(trace, Focus(end, agents))
    if spans_time(last):
        yield Frame(None, last)
        return
    times = [0, *(step.move.time for step in trace.steps)]
    for time in evenly(times, most):
        if time != times[-1]:
            yield Frame(time, view(trace, Focus(time, agents)))
    yield Frame(end, last)


class Drawing(NamedTuple):
    """A named picture of a family. The first line of `draw`'s docstring says what it shows."""

    draw: Callable[[Trace, Focus], View]
    heeds: tuple[str, ...] = ("agent",)
    """Which of `agent` and `term` narrow it, so that no other choice is silently ignored."""
    frames: Callable[[Trace], Iterable[Frame]] | None = None
    """A better way to step through it than to draw it anew at each time."""
    citing: Callable[[Trace, Cited], Iterable[Frame]] | None = None
    """The same, where it can keep the evidence of findings in a shortened picture."""

    @property
    def purpose(self) -> str:
        return (self.draw.__doc__ or "").strip().partition("\n")[0]

    def over_time(self, trace: Trace, cited: Cited = MappingProxyType({})) -> Iterable[Frame]:
        """With no frames, a page leaves the picture out."""
        if self.citing:
            return self.citing(trace, cited)
        frames = list(self.frames(trace) if self.frames else sampled(trace, self.draw))
        if not frames or any(time is None or spans_time(view) for time, view in frames):
            return frames
        # Evenly spaced frames can miss a finding's move, and with it the evidence.
        drawn = {time for time, _ in frames}
        for time in [time for time in cited if time not in drawn][:MOST_CITED]:
            with suppress(InputError):
                frames.append(Frame(time, self.draw(trace, Focus(time, trace.protocol.agents))))
        return sorted(frames, key=lambda frame: frame.time or 0)


def drawings(trace: Trace | Transcript) -> Mapping[str, Drawing]:
    """A dialogue's pictures by name, the default first."""
    return trace.protocol.family.views(trace.protocol.game)
