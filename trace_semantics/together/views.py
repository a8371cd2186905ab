"""The parts' pictures. That of an embedded game shows its latest episode."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import cast

from ..dialogue import Trace, replay
from ..viewing import Drawing, Focus, Frame, View
from ..viewing.commitments import COMMITMENTS
from ..viewing.frames import MOST_FRAMES, Cited, evenly
from .game import Part, Together
from .overheard import among
from .parts import during, parts
from .switches import OUTER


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


def _played(trace: Trace, name: str, place: int) -> list[Part]:
    return [part for part in parts(trace).traces if (part.game, part.place) == (name, place)]


def _shown(drawing: Drawing, trace: Trace, part: Part) -> Trace:
    """A store that other games add to needs rows for their moves too."""
    own = parts(trace).traces[part]
    if drawing is COMMITMENTS and own.protocol.family.commitments.outcome:
        return among(own, trace, during(trace, part))
    return own


def _unplayed(trace: Trace, name: str, place: int) -> Trace:
    game = cast(Together, trace.protocol.game)
    return replay(replace(trace.transcript, protocol=game.games[name][place], moves=()))


def _draw(drawing: Drawing, name: str, place: int, trace: Trace, focus: Focus) -> View:
    begun = [part for part in _played(trace, name, place) if part.since <= focus.at]
    own = _shown(drawing, trace, begun[-1]) if begun else _unplayed(trace, name, place)
    return drawing.draw(own, focus)


def _frames(drawing: Drawing, name: str, place: int, trace: Trace, cited: Cited) -> Iterator[Frame]:
    """Of many episodes, evenly spaced ones. One that is interrupted by another gives way to it."""
    played = _played(trace, name, place)
    if name == OUTER:
        yield from drawing.over_time(_shown(drawing, trace, played[0]), cited)
        return
    played = list(evenly(played, MOST_FRAMES // 4))
    for k, part in enumerate(played):
        since, own = part.since, _shown(drawing, trace, part)
        frames = {max(time or 0, since): view for time, view in drawing.over_time(own)}
        if frames and k == 0:
            empty = _unplayed(trace, name, place)
            yield Frame(0, drawing.draw(empty, Focus(0, trace.protocol.agents)))
        until = played[k + 1].since if k + 1 < len(played) else trace.transcript.end + 1
        yield from (Frame(time, view) for time, view in frames.items() if time < until)
