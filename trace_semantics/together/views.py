"""The parts' pictures. That of an embedded game shows its latest episode."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import cast

from ..dialogue import Trace, replay
from ..viewing import Drawing, Focus, Frame, View
from ..viewing.frames import MOST_FRAMES, Cited
from .game import Together
from .language import OUTER
from .parts import parts


def views(game: Together) -> Mapping[str, Drawing]:
    """A name that is taken gains its game's name in front."""
    found = dict[str, Drawing]()
    for name, own in game.games.items():
        for place, part in enumerate(own):
            for view, drawing in part.family.views(part.game).items():
                draw = partial(_draw, drawing, name, place)
                draw.__doc__ = drawing.purpose + f" Of the embedded {name}." * (name != OUTER)
                frames = partial(_frames, drawing, name, place)
                label = view if view not in found else f"{part.name}-{view}"
                found.setdefault(label, drawing._replace(draw=draw, frames=None, citing=frames))
    return found


def _played(trace: Trace, name: str, place: int) -> list[tuple[int, Trace]]:
    """Each trace of a part, with the time at which it began."""
    traces = parts(trace).traces.items()
    return [(part.since, own) for part, own in traces if (part.game, part.place) == (name, place)]


def _unplayed(trace: Trace, name: str, place: int) -> Trace:
    game = cast(Together, trace.protocol.game)
    return replay(replace(trace.transcript, protocol=game.games[name][place], moves=()))


def _draw(drawing: Drawing, name: str, place: int, trace: Trace, focus: Focus) -> View:
    begun = [own for since, own in _played(trace, name, place) if since <= focus.at]
    return drawing.draw(begun[-1] if begun else _unplayed(trace, name, place), focus)


def _frames(drawing: Drawing, name: str, place: int, trace: Trace, cited: Cited) -> Iterator[Frame]:
    """Of many episodes, evenly spaced ones. One that is interrupted by another gives way to it."""
    played = _played(trace, name, place)
    if name == OUTER:
        yield from drawing.over_time(played[0][1], cited)
        return
    played = played[:: -(-len(played) // (MOST_FRAMES // 4)) or 1]
    for k, (since, own) in enumerate(played):
        frames = {max(time or 0, since): view for time, view in drawing.over_time(own)}
        if frames and k == 0:
            empty = _unplayed(trace, name, place)
            yield Frame(0, drawing.draw(empty, Focus(0, trace.protocol.agents)))
        until = played[k + 1][0] if k + 1 < len(played) else trace.transcript.end + 1
        yield from (Frame(time, view) for time, view in frames.items() if time < until)
