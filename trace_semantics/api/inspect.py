"""Looking into a dialogue at a time: its stores, their changes, and pictures of them."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..dialogue import Change, Trace, Transcript, traced
from ..dialogue.result import JSON_FORMAT
from ..formats.options import PathLike
from ..formats.output import replacing
from ..formats.protocols import protocol_named
from ..formats.translate import pointer
from ..syntax import InputError, suggestion
from ..syntax.wording import listing
from ..theories.history import public_at
from ..viewing import Focus, View, drawings

if TYPE_CHECKING:
    from bilattice import Theory

Agents = str | Sequence[str] | None


def _time(trace: Trace, at: float | None) -> float:
    end = trace.transcript.end
    if at is None:
        return end
    if not (math.isfinite(at) and 0 <= at <= end):
        raise InputError(f"time {at:g} is outside this dialogue, which runs from 0 to {end}")
    return int(at) if at == int(at) else at


def _agents(trace: Trace, chosen: Agents) -> Sequence[str]:
    agents = trace.protocol.agents
    chosen = [chosen] if isinstance(chosen, str) else chosen or agents
    for agent in chosen:
        if agent not in agents:
            raise InputError(f"{agent} is not an agent", hint=suggestion(agent, agents))
    return list(dict.fromkeys(chosen))


def stores(
    dialogue: Transcript | Trace, *, at: float | None = None, agent: Agents = None
) -> dict[str, Any]:
    """What `tracesem stores --json` prints: each agent's stores at a time, by default the end."""
    trace = traced(dialogue)
    time = _time(trace, at)
    content = trace.protocol.family.stores(trace, time, _agents(trace, agent))
    return {"format": JSON_FORMAT, "time": time, **content}


def changes(
    dialogue: Transcript | Trace, *, at: float | None = None, agent: Agents = None
) -> list[Change]:
    """What each move up to a time added to or dropped from the stores, with its rule."""
    trace = traced(dialogue)
    time, agents = _time(trace, at), {None, *_agents(trace, agent)}
    return [c for c in trace.protocol.family.changes(trace) if c.time <= time and c.agent in agents]


def belief_theory(trace: Trace, agent: str, at: float | None = None) -> "Theory":
    """An agent's belief theory at a time, with the derivation of each conclusion.

    It is the agent's private beliefs where any are declared, and otherwise its public theory.
    """
    from ..beliefs.constructs import theory
    from ..beliefs.game import AgreeToDisagree
    from ..theories.public import Public, of_values

    trace = traced(trace)
    game, [agent] = trace.protocol.game, _agents(trace, [agent])
    if game.part(AgreeToDisagree):
        return theory(trace.part(AgreeToDisagree), agent, at)
    beliefs = trace.protocol.family.commitments.beliefs(game, trace.state(at))
    if beliefs is not None:
        return of_values(beliefs.get(agent, {}))
    return (public_at(trace, at) or Public()).as_theory(agent)


def views(dialogue: Transcript | Trace) -> dict[str, str]:
    """The pictures that can be drawn of a dialogue, each with a line on what it shows."""
    return {name: drawing.purpose for name, drawing in drawings(dialogue).items()}


def draw(
    dialogue: object,
    path: PathLike,
    *,
    view: str | None = None,
    at: float | None = None,
    agent: Agents = None,
    term: str | None = None,
    title: bool = True,
    legend: bool = True,
    black_and_white: bool = False,
) -> None:
    """Draw a dialogue, category, functor, bilattice or theory, as the file's extension says."""
    finish = {"title": title, "legend": legend, "black_and_white": black_and_white}
    if not isinstance(dialogue, Transcript | Trace):
        from .values import value_view

        picture = value_view(dialogue, view=view, at=at, agent=agent, term=term)
        write_picture(picture, path, picture_format(path), **finish)
        return
    trace, format = traced(dialogue), picture_format(path)
    drawn = drawings(trace)
    if view is not None and view not in drawn:
        of_deals = view in drawings(Transcript(protocol_named("general")))
        hint = (of_deals and pointer(trace)) or suggestion(view, drawn)
        raise InputError(f"{view} is not a view of this dialogue", hint=hint)
    focus = Focus(_time(trace, at), _agents(trace, agent), term)
    view = view or next(iter(drawn))
    for part, given in (("agent", agent), ("term", term)):
        if given and part not in drawn[view].heeds:
            others = [name for name in drawn if part in drawn[name].heeds]
            hint = f"leave it out, or choose --view {listing(others, 'or')}" if others else ""
            raise InputError(f"--{part} does not apply to the view {view}", hint=hint)
    write_picture(drawn[view].draw(trace, focus), path, format, **finish)


def picture_format(path: PathLike) -> str:
    from ..render.picture import FORMATS

    format = Path(path).suffix.lower().removeprefix(".")
    if format not in (formats := (*FORMATS, "tikzcd")):
        endings = ", ".join(f".{name}" for name in formats)
        raise InputError(f"cannot tell a picture format from {path}", hint=f"end it with {endings}")
    return format


def write_picture(picture: View, path: PathLike, format: str, **finish: bool) -> None:
    from ..render.picture import render

    with replacing(path) as scratch:
        scratch.write_bytes(render(picture, format, **finish))
